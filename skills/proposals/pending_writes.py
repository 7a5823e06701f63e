"""Changing the files so that a crash cannot leave it half done: the intent is stored, carried out, then closed."""

from dataclasses import replace

from board import cards
from board.cards import workflow
from board.db import events
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import StateError, Store
from board.errors import Problem
from board.statuses import Status
from board.translatable import Text, restore
from skills import memory
from skills.library import document, folders, skill_index, sync
from skills.library.folders import MAIN
from skills.proposals import changes, queue
from skills.proposals.changes import Change


def add(store: Store, actor: Actor, change: Change, why: str, card: int | None = None, is_undo: bool = False) -> None:
    """`finish` carries it out, once this transaction has committed."""
    change = changes.rebased(store, change).checked()
    store.execute("DELETE FROM intents WHERE card_id = ?", card)
    skill = skill_index.find(store, change.name) if change.kind == "skill" else None
    if skill and card and not is_undo and MAIN in change.before and MAIN in change.after:
        change = replace(change, after=change.after | {MAIN: _numbered(change, skill.version)})
    store.insert("intents", actor=actor, why=why, card_id=card, is_undo=is_undo, change=change.dump(store))


def any_open(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM intents"))


def finish(store: Store) -> list[str]:
    """Carry out every stored intent, whoever stored it. Returns why any could not be; its card then says so too."""
    failures: list[str] = []
    while any_open(store) and not store.is_writing:
        with store.write():
            for row in store.rows("SELECT * FROM intents ORDER BY id LIMIT 1"):
                store.execute("DELETE FROM intents WHERE id = ?", row["id"])
                try:
                    _carry_out(store, row)
                except StateError:
                    raise
                except Problem as problem:
                    failures.append(str(problem))
                    if row["card_id"]:
                        cards.set_warning(store, row["card_id"], str(problem))
                    events.note(store, row["card_id"], str(problem))
    return failures


def _numbered(change: Change, version: int) -> bytes:
    """A skill whose own version number has kept step with its history goes on doing so."""
    before, after = document.text_of(change.before[MAIN]), document.text_of(change.after[MAIN])
    if document.with_version(before, version) != before or (new := document.with_version(after, version + 1)) == after:
        return change.after[MAIN]
    return document.saved_like(change.after[MAIN], new)


def _carry_out(store: Store, row: sqlite3.Row) -> None:
    change, actor, card_id = Change.load(store, row["change"]), Actor(row["actor"]), row["card_id"]
    why, is_undo = restore(row["why"], row["why_template"]), row["is_undo"]
    if change.kind == "memory":
        _write_memory(store, change, why, card_id)
    elif change.paths:
        _write_skill(store, change, why, card_id)
    for name in (*change.archives, *change.restores):
        if (skill := skill_index.find(store, name)) and skill.state != "removed":
            skill_index.mark(store, actor, skill, state="archived" if name in change.archives else "active")
    if card_id:
        store.update("proposals", card_id, applied=None if is_undo else row["change"], rejected=False, behind=None)
        cards.set_warning(store, card_id, None)
        workflow.move(store, cards.summary(store, card_id), Status.REVIEW if is_undo else Status.DONE, actor)
    if card_id and not is_undo:
        queue.next_in_line(store, card_id)
    queue.recheck(store)


def _write_memory(store: Store, change: Change, why: str, card_id: int | None) -> None:
    held = memory.entries(store.home, change.name)
    if (new := memory.changed(held, change.dropped, change.added)) != held:
        memory.record_change(store, change.name)
        memory.write(store.home, change.name, new)
    memory.record_change(store, change.name, why, card_id)


def _write_skill(store: Store, change: Change, why: str, card_id: int | None) -> None:
    root, skill = skill_index.root(store.home), skill_index.find(store, change.name)
    folder = skill.folder if skill else change.name
    remedy = Text("choose another name")
    if (other := skill_index.in_folder(store, folder)) and other != skill:
        raise Problem("The folder {path} holds the skill {name}", remedy, path=root / folder, name=other.name)
    inside = "SELECT 1 FROM skills WHERE instr(folder, ? || '/') = 1 AND state != 'removed'"
    if change.is_new_skill and store.value(inside, folder):
        raise Problem("The folder {path} is a category that holds other skills", remedy, path=root / folder)
    on_disk = folders.read(root, folder) if folders.stamp(root, folder) else {}
    left = changes.onto(change, on_disk).checked()
    if any(on_disk.get(path) not in (change.before.get(path), change.after.get(path)) for path in change.paths):
        sync.record_change(store, folder)
    folders.write(root, folder, left.after, remove=[path for path in left.before if path not in left.after])
    sync.record_change(store, folder, why, card_id)
