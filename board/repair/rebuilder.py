"""A new state file from a damaged one and a backup, with an account of what it lacks."""

import math
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from board.db import event_index, migrations, tables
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
_OWNERS = {
    **dict.fromkeys(("cards", "card_texts", "schedules", "proposals", "clones", "trials"), "id > ? AND id < ?"),
    **dict.fromkeys(
        ("sessions", "messages", "calls", "run_state", "seen", "files", "edits"), _HAS_HAD.format("'session'")
    ),
    **dict.fromkeys(("attachments", "attachment_data"), _HAS_HAD.format("'attached'")),
    **dict.fromkeys(("labels", "links", "comments"), "1"),
    "firings": "run_of OR kind = 'recurring'",
}
# A row is stored just before its event. Its id says nothing, as that may have been given again since.
_AS_OLD = "card_id = ?2 AND at <= (SELECT at FROM events WHERE id = ?1 AND kind = '{}')"
_STRUCK_WITH_AN_EVENT = (
    f"DELETE FROM messages WHERE session_id IN (SELECT id FROM sessions WHERE {_AS_OLD.format('session')})",
    f"DELETE FROM sessions WHERE {_AS_OLD.format('session')}",
    f"DELETE FROM comments WHERE {_AS_OLD.format('comment')}",
)
_ACCOUNTED = ("events",)  # The witness knows each of its rows.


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
    """The `home` has the witness."""
    witnessed, last_witnessed = event_index.read(home), event_index.last(home)
    account, latest = Losses(), len(migrations.STEPS)
    with closing(DamagedFile(damaged, target.with_name("wreck.db"), backup)) as wreck:
        target.write_bytes(tables.blank(wreck.format))
        with closing(sqlite3.connect(target)) as new:
            new.execute("PRAGMA synchronous = OFF")
            gaps = {name: _take(new, wreck, each) for name, each in wreck.tables.items() if name not in TRANSIENT}
            new.commit()
            tables.create(new, wreck.format, latest)
            backed_up = _fill_in(new, backup, target.with_name("spare.db"), gaps, account) if backup else 0
            for name in _READABLE_IN_PART:
                stripped = (
                    [each.rstrip("\0") if isinstance(each, str) else each for each in row] for row in gaps[name].garbled
                )
                _put(new, wreck.tables[name], (tuple(row) for row in stripped if wreck.tables[name].is_sound(row[1:])))
            _leave_out_the_removed(new, witnessed, event_index.removed(home))
            account.unreadable = [name for name, each in gaps.items() if each.spans and name not in _ACCOUNTED]
            account.incomplete = orphans.patch(new)
            changed = _compare(new, witnessed, backed_up, account)
            account.doubtful = (changed & _may_have_had_rows(new, gaps)) - account.incomplete
            _number_on(new, witnessed, last_witnessed)
            new.commit()
    return account


def _take(new: sqlite3.Connection, wreck: DamagedFile, table: Table) -> Gaps:
    new.execute(f"DELETE FROM {table.name}")
    _put(new, table, wreck.rows(table, gaps := Gaps()))
    return gaps


def _put(new: sqlite3.Connection, table: Table, rows: Iterable[Row]) -> None:
    blanks = ", ".join("?" * (len(table.columns) + table.has_rowid))
    new.executemany(f"INSERT OR IGNORE INTO {table.name} ({_listed(table)}) VALUES ({blanks})", rows)


def _listed(table: Table) -> str:
    return "rowid, " * table.has_rowid + table.listed


def _fill_in(new: sqlite3.Connection, backup: Path, copy: Path, gaps: dict[str, Gaps], account: Losses) -> int:
    """Only where rows could not be read, as any other row that is absent was deleted. Returns its last event."""
    with closing(sqlite3.connect(shutil.copyfile(backup, copy))) as spare:
        spare.execute("PRAGMA synchronous = OFF")
        tables.create(spare, tables.format_of(spare), len(migrations.STEPS))
    new.execute("ATTACH ? AS spare", [str(copy)])
    last, own = (
        new.execute(f"SELECT coalesce(max(id), 0) FROM {each}.events").fetchone()[0] for each in ("spare", "main")
    )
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
            account.rows_from_backup += new.execute(f"INSERT OR IGNORE {copying}", span).rowcount
    return int(last)


def _leave_out_the_removed(new: sqlite3.Connection, witnessed: dict[int, int | None], removed: set[int]) -> None:
    """What the person removed for good does not come back with a backup."""
    struck = [each for each in new.execute("SELECT id, card_id FROM events") if each[0] in removed]
    for sql in _STRUCK_WITH_AN_EVENT:
        new.executemany(sql, (each for each in struck if each[1]))
    new.executemany("DELETE FROM events WHERE id = ?", ([event] for event, _ in struck))
    for card in {card for _, card in struck} - set(witnessed.values()) - {None}:
        for table, column in (("messages", "card_id"), ("card_texts", "id"), ("cards", "id")):
            new.execute(f"DELETE FROM {table} WHERE {column} = ?", [card])


def _compare(new: sqlite3.Connection, witnessed: dict[int, int | None], backed_up: int, account: Losses) -> set[int]:
    """Returns the cards that had changed since the backup."""
    kept = dict(new.execute("SELECT id, card_id FROM events").fetchall())
    present = {card for [card] in new.execute("SELECT id FROM cards")}
    gone = [card for event, card in witnessed.items() if event not in kept]
    account.events_lost, account.of_the_board = len(gone), gone.count(None)
    account.lost = {card for card in witnessed.values() if card} - present
    account.incomplete = (account.incomplete | set(filter(None, gone))) & present
    return {card for event, card in (witnessed | kept).items() if event > backed_up and card} & present


def _may_have_had_rows(new: sqlite3.Connection, gaps: dict[str, Gaps]) -> set[int]:
    """The cards that could own something in the parts that were not read."""
    found = set()
    for name, whose in _OWNERS.items():
        for span in gaps.get(name, Gaps()).spans:
            found |= {card for [card] in new.execute(f"SELECT id FROM cards WHERE {whose}", span * ("?" in whose))}
    return found


def _number_on(new: sqlite3.Connection, witnessed: dict[int, int | None], last: int) -> None:
    """No number is given out again: folders are named after cards, and readers remember events."""
    for table, used in (("events", last), ("cards", max(filter(None, witnessed.values()), default=0))):
        [highest] = new.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()
        new.execute("DELETE FROM main.sqlite_sequence WHERE name = ?", [table])
        new.execute("INSERT INTO main.sqlite_sequence VALUES (?, ?)", [table, max(used, highest)])
