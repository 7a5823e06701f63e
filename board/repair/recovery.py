"""Repairing the state file, and restoring a backup. The file that was there is set aside, and never deleted."""

import shutil
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from board import cards, remedies
from board.cards import transcripts, workflow
from board.db import errors as db_errors
from board.db import event_index, events, integrity, key_values, tables
from board.db.errors import Damaged
from board.db.events import Actor
from board.db.store import LAST_EVENT, Store
from board.errors import BadInput, Problem
from board.home import Home
from board.repair import backups, file_swap, rebuilder
from board.repair.report import Report
from board.runs import scheduled_runs
from board.statuses import Status
from board.translatable import Text

UNSURE = "The record of this call was lost or put back, so its outcome is unknown. Check before you repeat it."
_RIGHTS = {"people": "platform, user", "permissions": "board_id, command"}
# What a backup must not turn back: a message would be acted on again.
_CARRIED_ON = {
    "SELECT platform, ref FROM heard": "INSERT OR IGNORE INTO heard VALUES (?, ?)",
    "SELECT last_heard, chat, platform, user FROM people": (
        "UPDATE people SET last_heard = ?, chat = ? WHERE platform = ? AND user = ?"
    ),
}


def find_damage(home: Home) -> str | None:
    """After reading all of it. A file that has been in use is only read, so that it can be kept just as it is."""
    if not (last_indexed := event_index.last(home)):
        try:
            Store(home, checks_damage_marker=False).close()
        except Damaged as error:
            return error.fault
    if not (home.state.exists() and home.state.stat().st_size):
        return Text("it is empty or gone")
    if damage := integrity.find_damage(home.state, is_live=True):
        return damage
    with closing(tables.reading(home.state, is_live=True)) as connection:
        [last], [mode] = (connection.execute(sql).fetchone() for sql in (LAST_EVENT, "PRAGMA journal_mode"))
    return Text("its latest changes are gone") if mode == "wal" and last < last_indexed else None


def repair(home: Home) -> Report | None:
    """None if there is nothing to repair. This process must not have the file open."""
    with file_swap.locked(home):
        if find_damage(home) is None:
            db_errors.forget_damage(home)
            return None
        db_errors.note_damage(home)
        good = next((backup for backup in backups.every(home) if _is_good(backup.path)), None)
        with file_swap.replacing(home, "damaged", spare := good.path if good else None) as (kept, draft):
            original = draft.root / file_swap.ORIGINAL
            losses = rebuilder.rebuild(original / "state.db", spare, draft.state, home)
            report = Report(kept, good, losses)
            with closing(Store(draft)) as store, store.write():
                reason = Text("Stopped, as the state file was damaged")
                _stop_unsure_cards(store, losses.incomplete | losses.doubtful, reason)
                for card_id in sorted(losses.incomplete):
                    events.note(store, card_id, Text("A part of this card was lost when the state file was damaged."))
                key_values.put(store, key_values.REPAIR_REPORT, report.text())
            (original / "report.txt").write_text(report.text() + "\n", encoding="utf-8")
        return report


def check_backup(path: Path) -> None:
    if not path.is_file():
        raise BadInput("{path} is not a file", remedies.CHOOSE_BACKUP, path=path)
    if not file_swap.has_log(path):  # With one, only a copy can be read without changing it.
        _refuse(path, integrity.find_damage(path))


def restore(home: Home, path: Path) -> Path:
    """Returns the folder that holds the file as it was. Nothing in the backup starts by itself."""
    if path.exists() and home.state.exists() and path.samefile(home.state):
        raise BadInput("That is the state file itself", "choose a backup")
    check_backup(path)
    with file_swap.locked(home):
        with suppress(Damaged):
            Store(home, checks_damage_marker=False).close()  # One from a newer version is refused.
        with file_swap.replacing(home, "replaced", path) as (kept, draft):
            shutil.copyfile(path, draft.state)
            if file_swap.has_log(path):
                shutil.copyfile(file_swap.log_of(path), file_swap.log_of(draft.state))
                _refuse(path, integrity.find_damage(draft.state, is_live=True))
            present = shutil.copytree(draft.root / file_swap.ORIGINAL, draft.root / "present") / "state.db"
            with closing(Store(draft)) as store, store.write():
                _keep_later_changes(store, home, present)
                _stop_everything(store)
        with suppress(Problem), closing(Store(home)) as store:
            backups.make(store, "restored")  # Or the next repair would draw on what has just been given up.
    return kept


def _refuse(backup: Path, damage: str | None) -> None:
    if damage:
        raise BadInput("{path} cannot be restored, as {why}", "choose another backup", path=backup, why=damage)


def _keep_later_changes(store: Store, home: Home, present: Path) -> None:
    """A backup gives back no right that has been taken away since."""
    for table, columns in _RIGHTS.items():
        held = [row[0] for row in _read(present, f"SELECT json_array({columns}) FROM {table}")]
        store.execute(f"DELETE FROM {table} WHERE json_array({columns}) NOT IN (SELECT value FROM json_each(?))", held)
    for reading, writing in _CARRIED_ON.items():
        for row in _read(present, reading):
            store.execute(writing, *row)
    given = dict(_read(present, "SELECT name, seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'"))
    given |= {"events": event_index.last(home)}
    given["cards"] = max([given.get("cards", 0), *filter(None, event_index.read(home).values())])
    for table in ("cards", "events", "letters"):
        own = store.value("SELECT seq FROM sqlite_sequence WHERE name = ?", table) or 0
        store.execute("DELETE FROM sqlite_sequence WHERE name = ?", table)
        store.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", table, max(own, given.get(table, 0)))


def _read(present: Path, sql: str) -> list[Any]:
    with suppress(Exception), closing(tables.reading(present, is_live=True)) as connection:
        return connection.execute(sql).fetchall()
    return []


def _stop_everything(store: Store) -> None:
    for table in ("live", "leases", "engines", "commands", "jobs", "intents", "deliveries"):
        store.execute(f"DELETE FROM {table}")
    store.execute("UPDATE letters SET state = 'dropped' WHERE state = 'waiting'")
    store.execute("DELETE FROM marks WHERE name IN ('pairing', ?)", key_values.REPAIR_REPORT)
    _stop_unsure_cards(store, set(store.column("SELECT id FROM cards")), Text("Stopped, as a backup was restored"))


def _is_good(backup: Path) -> bool:
    try:
        return integrity.find_damage(backup) is None
    except Problem:
        return False


def _stop_unsure_cards(store: Store, unsure: set[int], reason: str) -> None:
    """A card whose record may be behind what it really did must not go on unwatched."""
    under_way = "SELECT id FROM cards WHERE status IN ('ready', 'running', 'blocked') AND kind IN ('task', 'chat')"
    for [card_id] in store.rows(f"{under_way} ORDER BY id DESC"):
        card = cards.summary(store, card_id)
        if card_id in unsure or card.root in unsure:
            workflow.move(store, card, Status.BACKLOG, Actor.RULE, reason=reason)
        elif card.status is Status.RUNNING:
            workflow.move(store, card, Status.READY, Actor.RULE, place="top")
    revising = "SELECT id FROM cards WHERE status IN ('ready', 'running') AND kind IN ('skill', 'memory')"
    for [card_id] in store.rows(f"{revising} AND id NOT IN (SELECT card_id FROM jobs)"):
        workflow.move(store, cards.summary(store, card_id), Status.REVIEW, Actor.RULE)
    for card_id in sorted(unsure.intersection(store.column("SELECT id FROM cards WHERE status = 'backlog' AND steps"))):
        transcripts.abandon_calls(store, card_id, Actor.RULE, UNSURE)
    for card_id in unsure.intersection(store.column("SELECT id FROM schedules WHERE state = 'active'")):
        scheduled_runs.set_state(store, card_id, "paused", time.time())
    for [reader] in store.rows("SELECT name FROM marks WHERE name GLOB 'notices.*' UNION SELECT 'letters'"):
        key_values.put(store, reader, str(events.last_id(store)))  # Old events are not sent again.
