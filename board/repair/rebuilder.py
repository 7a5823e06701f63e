"""Building a new state file from a damaged one and a backup, with a record of what is missing."""

import math
import shutil
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from board.db import event_index, migrations, tables
from board.db.sqlite import sqlite3
from board.db.tables import Table
from board.home import Home
from board.repair import orphans
from board.repair.salvage import DamagedFile, Gaps, Row

TRANSIENT = ("engines", "leases", "live", "commands")
# An old copy of these would bring back a right that was taken away, or do something a second time.
NOT_FROM_A_BACKUP = (
    "people", "permissions", "jobs", "intents", "deliveries", "letters", "letter_parts", "holds", "timed_holds",
)  # fmt: skip
_READABLE_IN_PART = ("card_texts", "comments", "messages")
_HAS_HAD = "id IN (SELECT card_id FROM events WHERE kind IN ({}))"
_RUN_TABLES = ("sessions", "messages", "calls", "run_state", "seen", "files", "edits")
_OWNERS = {
    **dict.fromkeys(("cards", "card_texts", "schedules", "proposals", "clones", "trials"), "id > ? AND id < ?"),
    **dict.fromkeys(_RUN_TABLES, _HAS_HAD.format("'session'")),
    **dict.fromkeys(("attachments", "attachment_data"), _HAS_HAD.format("'attached'")),
    **dict.fromkeys(("labels", "links", "alternatives", "comments"), "1"),
    "replays": "id IN (SELECT id FROM trials)",
    "firings": "run_of OR kind = 'recurring'",
}
# A row is stored just before its event. Its id says nothing, as that may have been given again since.
_AS_OLD = "card_id = ?2 AND at <= (SELECT at FROM events WHERE id = ?1 AND kind = '{}')"
_REMOVED_WITH_AN_EVENT = (
    f"DELETE FROM messages WHERE session_id IN (SELECT id FROM sessions WHERE {_AS_OLD.format('session')})",
    "DELETE FROM run_state WHERE name = 'summary' AND card_id IN"
    f" (SELECT card_id FROM sessions WHERE {_AS_OLD.format('session')})",
    f"DELETE FROM sessions WHERE {_AS_OLD.format('session')}",
    f"DELETE FROM comments WHERE {_AS_OLD.format('comment')}",
)
_INDEXED = ("events",)  # The event index knows each of its rows.


@dataclass
class Losses:
    lost: set[int] = field(default_factory=set)  # Cards of which nothing is left.
    incomplete: set[int] = field(default_factory=set)  # Cards that are known to lack something.
    doubtful: set[int] = field(default_factory=set)  # Cards that may lack what was written since the backup.
    unreadable: list[str] = field(default_factory=list)  # Tables with a part that could not be read.
    events_lost: int = 0
    of_the_board: int = 0  # Of those, the ones about no card.
    rows_from_backup: int = 0


def rebuild(damaged: Path, backup: Path | None, target: Path, home: Home) -> Losses:
    """The `home` has the event index."""
    indexed, last_indexed = event_index.read(home), event_index.last(home)
    losses, latest = Losses(), len(migrations.STEPS)
    with closing(DamagedFile(damaged, target.with_name("wreck.db"), backup)) as source:
        target.write_bytes(tables.blank(source.format))
        with closing(sqlite3.connect(target)) as new:
            new.execute("PRAGMA synchronous = OFF")
            gaps = {
                name: _copy_table(new, source, table) for name, table in source.tables.items() if name not in TRANSIENT
            }
            new.commit()
            tables.create(new, source.format, latest)
            backed_up = _fill_in(new, backup, target.with_name("spare.db"), gaps, losses) if backup else 0
            for name in _READABLE_IN_PART:
                rows = map(_without_trailing_zeros, gaps[name].garbled)
                _insert(new, source.tables[name], (row for row in rows if source.tables[name].is_sound(row[1:])))
            _leave_out_the_removed(new, indexed, event_index.removed(home))
            losses.unreadable = [name for name, gap in gaps.items() if gap.spans and name not in _INDEXED]
            losses.incomplete = orphans.patch(new)
            changed = _compare(new, indexed, backed_up, losses)
            losses.doubtful = (changed & _may_have_had_rows(new, gaps)) - losses.incomplete
            _continue_numbering(new, indexed, last_indexed)
            new.commit()
    return losses


def _without_trailing_zeros(row: Row) -> Row:
    return tuple(value.rstrip("\0") if isinstance(value, str) else value for value in row)


def _copy_table(new: sqlite3.Connection, source: DamagedFile, table: Table) -> Gaps:
    new.execute(f"DELETE FROM {table.name}")
    _insert(new, table, source.rows(table, gaps := Gaps()))
    return gaps


def _insert(new: sqlite3.Connection, table: Table, rows: Iterable[Row]) -> None:
    blanks = ", ".join("?" * (len(table.columns) + table.has_rowid))
    new.executemany(f"INSERT OR IGNORE INTO {table.name} ({_listed(table)}) VALUES ({blanks})", rows)


def _listed(table: Table) -> str:
    return f"rowid, {table.listed}" if table.has_rowid else table.listed


def _fill_in(new: sqlite3.Connection, backup: Path, copy: Path, gaps: dict[str, Gaps], losses: Losses) -> int:
    """Only where rows could not be read, as any other row that is absent was deleted. Returns its last event."""
    with closing(sqlite3.connect(shutil.copyfile(backup, copy))) as spare:
        spare.execute("PRAGMA synchronous = OFF")
        tables.create(spare, tables.format_of(spare), len(migrations.STEPS))
    new.execute("ATTACH ? AS spare", [str(copy)])
    last, own = _last_id(new, "spare.events"), _last_id(new, "main.events")
    is_behind = own < last and not any(end == math.inf for _, end in gaps["events"].spans)
    for name, table in tables.of_format(len(migrations.STEPS)).items():
        if name in TRANSIENT or name in NOT_FROM_A_BACKUP:
            new.execute(f"DELETE FROM main.{name} WHERE ?", [is_behind])
            continue
        if is_behind:  # It has lost its log, and the backup is the later of the two.
            new.execute(f"DELETE FROM main.{name}")
        for span in [(0, math.inf)] if is_behind else gaps.get(name, Gaps()).spans:
            within = "rowid > ? AND rowid < ?" if table.has_rowid else "? < ?"
            copying = f"INTO main.{name} ({_listed(table)}) SELECT {_listed(table)} FROM spare.{name} WHERE {within}"
            losses.rows_from_backup += new.execute(f"INSERT OR IGNORE {copying}", span).rowcount
    return last


def _last_id(new: sqlite3.Connection, table: str) -> int:
    return int(new.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()[0])


def _leave_out_the_removed(new: sqlite3.Connection, indexed: dict[int, int | None], removed: set[int]) -> None:
    """What the person removed for good does not come back with a backup."""
    restored = [row for row in new.execute("SELECT id, card_id FROM events") if row[0] in removed]
    for sql in _REMOVED_WITH_AN_EVENT:
        new.executemany(sql, (row for row in restored if row[1]))
    new.executemany("DELETE FROM events WHERE id = ?", ([event] for event, _ in restored))
    for card in {card for _, card in restored} - set(indexed.values()) - {None}:
        for table, column in (("messages", "card_id"), ("card_texts", "id"), ("cards", "id")):
            new.execute(f"DELETE FROM {table} WHERE {column} = ?", [card])


def _compare(new: sqlite3.Connection, indexed: dict[int, int | None], backed_up: int, losses: Losses) -> set[int]:
    """Returns the cards that had changed since the backup."""
    kept = dict(new.execute("SELECT id, card_id FROM events").fetchall())
    present = {card for [card] in new.execute("SELECT id FROM cards")}
    gone = [card for event, card in indexed.items() if event not in kept]
    losses.events_lost, losses.of_the_board = len(gone), gone.count(None)
    losses.lost = {card for card in indexed.values() if card} - present
    losses.incomplete = (losses.incomplete | set(filter(None, gone))) & present
    return {card for event, card in (indexed | kept).items() if event > backed_up and card} & present


def _may_have_had_rows(new: sqlite3.Connection, gaps: dict[str, Gaps]) -> set[int]:
    """The cards that could own something in the parts that were not read."""
    found = set()
    for name, whose in _OWNERS.items():
        for span in gaps.get(name, Gaps()).spans:
            values = span if "?" in whose else ()
            found |= {card for [card] in new.execute(f"SELECT id FROM cards WHERE {whose}", values)}
    return found


def _continue_numbering(new: sqlite3.Connection, indexed: dict[int, int | None], last: int) -> None:
    """No number is given out again: folders are named after cards, and readers remember events."""
    for table, used in (("events", last), ("cards", max(filter(None, indexed.values()), default=0))):
        new.execute("DELETE FROM main.sqlite_sequence WHERE name = ?", [table])
        new.execute("INSERT INTO main.sqlite_sequence VALUES (?, ?)", [table, max(used, _last_id(new, table))])
