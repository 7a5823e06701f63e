"""Removing a card, or only its conversation, for good. Only a person can ask for this."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from board import cards
from board.cards import Card, CardSummary, plans, run_state, workflow
from board.db import errors as db_errors
from board.db import event_index, events, key_values
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.repair import backups
from board.runs import scheduled_runs
from board.search import search_index
from board.statuses import Status
from board.translatable import Text

WORTH_COMPACTING = 10_000_000  # Bytes of free pages.
_PENDING = "removing:"  # Each holds what is left to do outside the state file.
_AMONG = "IN (SELECT value FROM json_each(?))"
_GOES_TOO = {("events", "card_id"), ("letters", "card_id"), ("edits", "call_id")}  # Though they could do without it.
_EVENTS_TO_REMOVE = f"""SELECT id FROM events WHERE card_id {_AMONG}
OR card_id = ? AND kind IN ('session', 'message', 'call', 'comment', 'note', 'offer', 'plan')
OR kind = 'proposed' AND json_extract(data, '$.proposal') {_AMONG}"""
_USING_A_BLOB = """SELECT 1 FROM skill_versions WHERE instr(files, ?1)
UNION ALL SELECT 1 FROM marks WHERE instr(value, ?1)
UNION ALL SELECT 1 FROM intents WHERE instr(change, ?1)
UNION ALL SELECT 1 FROM proposals WHERE instr(change, ?1) OR instr(applied, ?1)"""


def remove(store: Store, actor: Actor, card_id: int, only_conversation: bool = False) -> None:
    """With its subagents, and the folders that the app made for it. A folder of the person's is never touched."""
    if actor is not Actor.PERSON:
        raise BadInput("Only a person can remove a card for good", "ask them to")
    db_errors.release_reserve_if_full(store.home)
    with store.write():
        card = _removable(store, card_id)
        tree = store.column("SELECT id FROM cards WHERE root = ?1 OR id = ?1", card_id)
        gone = [member for member in tree if member != card_id or not only_conversation or card.is_chat]
        folders = [folder for member in tree for folder in store.home.card_folders(member)]
        folders += _folders(store, card) if card_id in gone else []
        removed_events = store.column(_EVENTS_TO_REMOVE, gone, card_id, gone)
        store.execute("PRAGMA defer_foreign_keys = ON")
        store.execute(f"DELETE FROM events WHERE id {_AMONG}", removed_events)
        proposed = f"SELECT id FROM cards WHERE source {_AMONG}"
        store.execute(f"UPDATE proposals SET steps = '[]', unproven = '[]' WHERE id IN ({proposed})", tree)
        _forget_seconding(store, gone)
        drafted = _forget_proposal(store, card) if card.is_proposal and card_id in gone else []
        steps = plans.held_steps(store, card_id) if card_id in gone else []
        _cascade(store, "cards", gone)
        workflow.release_steps(store, steps)
        for digest in drafted:
            store.execute(f"DELETE FROM blobs WHERE digest = ?1 AND NOT EXISTS ({_USING_A_BLOB})", digest)
        if card_id not in gone:
            _forget_conversation(store, card)
        for member in tree:
            store.execute("DELETE FROM marks WHERE name GLOB 'draft:*:' || ?", member)
        store.execute(f"DELETE FROM live WHERE card_id {_AMONG}", tree)
        store.execute("UPDATE letters SET text = '' WHERE card_id IS NULL AND state != 'waiting'")  # They may quote it.
        search_index.reset(store)  # It cannot let go of single words.
        events.append(store, None, actor, events.Removed(cards=tree))
        rest = [removed_events, [(folder.parent.name, folder.name) for folder in folders]]
        key_values.put(store, f"{_PENDING}{events.last_id(store)}", json.dumps(rest))
    finish(store)
    if left := [folder for folder in folders if os.path.lexists(folder)]:
        cause = Text("Card {id} is removed, but not all of {folder} could be", id=card_id, folder=left[0])
        raise Problem(cause, "delete that folder by hand")


def finish(store: Store) -> None:
    """What follows a removal's commit. After a crash, the next process does it."""
    for name, stored in store.rows("SELECT name, value FROM marks WHERE name GLOB ?", f"{_PENDING}*"):
        removed_events, folders = json.loads(stored)
        event_index.mark_removed(store.home, removed_events)
        for parent, own in folders:
            delete_folder(store.home.root / parent / own)
        with suppress(db_errors.DiskFull):
            key_values.remove(store, name)
            _compact(store)


def delete_folder(folder: Path) -> None:
    """Also what a tool has made read-only. No link is followed."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.is_dir() and not folder.is_symlink():
        for parent, inner, files in os.walk(folder):
            for name in (".", *inner, *(files if os.name == "nt" else [])):
                if not os.path.islink(path := os.path.join(parent, name)):
                    with suppress(OSError):
                        os.chmod(path, 0o700)
        shutil.rmtree(folder, ignore_errors=True)


def _removable(store: Store, card_id: int) -> Card:
    card = cards.get(store, card_id)
    if card.parent:
        raise BadInput("Card {id} is a subagent", "it goes with card {root}", id=card_id, root=card.root)
    if card.status in (Status.READY, Status.RUNNING, Status.BLOCKED) or card.is_delivering:
        raise BadInput("Card {id} is under way", "stop it first", id=card_id)
    if store.value("SELECT 1 FROM commands WHERE card_id = ?1 UNION SELECT 1 FROM intents WHERE card_id = ?1", card_id):
        raise BadInput("Something of card {id} is still running", "stop it, and try again in a moment", id=card_id)
    if runs := scheduled_runs.unfinished(store, card_id):
        raise BadInput("Card {run}, a run of card {id}, is under way", "stop it first", run=runs[-1].id, id=card_id)
    sql = "SELECT card_id FROM links JOIN cards ON id = card_id WHERE after_id = ? AND status IN ('ready', 'blocked')"
    if not card.accepted and (later := store.value(sql, card_id)):
        cause = Text("Card {later} waits for card {id}, and would start", later=later, id=card_id)
        raise BadInput(cause, "move it to Backlog first")
    if card.is_held and card.accepted and (ends := plans.open_later(store, card_id)):
        cause = Text("Card {later} builds on the work of card {id}", later=ends[-1].id, id=card_id)
        raise BadInput(cause, "accept or reject that first")
    return card


def _cascade(store: Store, table: str, ids: list[int]) -> None:
    """Delete rows, and whatever cannot be without them."""
    references = store.rows(
        'SELECT own.name, keys."from", columns."notnull" OR columns.pk FROM sqlite_master AS own,'
        " pragma_foreign_key_list(own.name) AS keys, pragma_table_info(own.name) AS columns"
        ' WHERE own.type = \'table\' AND keys."table" = ? AND columns.name = keys."from"',
        table,
    )
    for other, column, is_needed in references if ids else []:
        if not (is_needed or (other, column) in _GOES_TOO):
            store.execute(f"UPDATE {other} SET {column} = NULL WHERE {column} {_AMONG}", ids)
        elif store.value("SELECT 1 FROM pragma_table_info(?) WHERE name = 'id'", other):
            _cascade(store, other, store.column(f"SELECT id FROM {other} WHERE {column} {_AMONG}", ids))
        else:
            store.execute(f"DELETE FROM {other} WHERE {column} {_AMONG}", ids)
    store.execute(f"DELETE FROM {table} WHERE id {_AMONG}", ids)


def _forget_conversation(store: Store, card: CardSummary) -> None:
    """The card keeps its words, its result, and the way to undo its edits."""
    store.execute("UPDATE edits SET call_id = NULL WHERE card_id = ?", card.id)
    for table in ("sessions", "letters", "comments", "jobs", "replays"):
        _cascade(store, table, store.column(f"SELECT id FROM {table} WHERE card_id = ?", card.id))
    for name in (
        "shell",
        "summary",
        "reflected",
        "retooled",
        "memories",
        "line_comments",
        "dev_server",
        "checked_again",
    ):
        run_state.remove(store, card.id, name)
    without_reason = "json_remove(json_set(data, '$.reason', NULL), '$.reason_template', '$.allowed')"
    store.execute(f"UPDATE events SET data = {without_reason} WHERE card_id = ? AND kind = 'moved'", card.id)
    store.update("cards", card.id, plan=[], reason=None)
    without_commands = (
        "json_set(json_remove(verdict, '$.failed_command', '$.failed_command_template'), '$.running', json('[]'))"
    )
    store.execute(f"UPDATE cards SET verdict = {without_commands} WHERE id = ?", card.id)


def _forget_proposal(store: Store, card: CardSummary) -> list[str]:
    """The next in line takes its place. Returns the digests of the files that it proposed."""
    for [following] in store.rows("SELECT id FROM proposals WHERE behind = ? ORDER BY id LIMIT 1", card.id):
        store.execute("UPDATE proposals SET behind = nullif(?, id) WHERE behind = ?", following, card.id)
        workflow.move(store, cards.summary(store, following), Status.REVIEW, Actor.RULE)
    others = "SELECT json_group_array(value) FROM json_each(cards) WHERE value != ?"
    store.execute(f"UPDATE curations SET cards = ({others})", card.id)
    return re.findall("[0-9a-f]{64}", store.value("SELECT change FROM proposals WHERE id = ?", card.id) or "")


def _forget_seconding(store: Store, gone: list[int]) -> None:
    for proposal, seconded in store.rows("SELECT id, seconded FROM proposals WHERE seconded != '[]'"):
        store.update("proposals", proposal, seconded=[entry for entry in json.loads(seconded) if entry[0] not in gone])
    others = f"SELECT json_group_array(value) FROM json_each(further_sources) WHERE value NOT {_AMONG}"
    store.execute(f"UPDATE proposals SET further_sources = ({others}) WHERE further_sources != '[]'", gone)


def _folders(store: Store, card: CardSummary) -> list[Path]:
    """What it replaced; and its own folders and copies, also earlier ones, unless another card uses them."""
    root, others = (
        store.home.root,
        "SELECT 1 FROM cards WHERE coalesce(root, id) != ?1 AND instr(workspace || '/', ?2 || '/') = 1",
    )
    names = {
        path.name
        for name in (f"{card.id}", f"{card.id}-*")
        for parent in ("vaults", "workspaces")
        for path in root.glob(f"{parent}/{name}")
    }
    if card.workspace and not card.folder and Path(card.workspace).parent.resolve() == (root / "workspaces").resolve():
        names.add(Path(card.workspace).name)
    unused = [name for name in names if not store.value(others, card.id, str((root / "workspaces").resolve() / name))]
    return [
        store.home.replaced_by(card.id),
        *(root / parent / name for name in unused for parent in ("workspaces", "vaults")),
    ]


def _compact(store: Store) -> None:
    free, pages, size = (store.value(f"PRAGMA {name}") for name in ("freelist_count", "page_count", "page_size"))
    if free * size > WORTH_COMPACTING and db_errors.free_bytes(store.home) > 4 * pages * size:
        store.execute("VACUUM")
        backups.make(store, "daily")  # Salvage may need one that has its tables in the same places.
    store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
