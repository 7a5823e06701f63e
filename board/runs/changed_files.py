"""The files that a card made, changed or deleted."""

import json
from collections.abc import Iterable
from typing import Literal

from board.cards import run_state
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import edits

Change = Literal["made", "changed", "deleted"]


def of(store: Store, card_id: int) -> dict[str, Change]:
    """By path: relative to the workspace, or absolute outside it."""
    return store.pairs("SELECT path, change FROM files WHERE card_id = ? ORDER BY path", card_id)


def note(store: Store, card_id: int, changes: dict[str, Change]) -> None:
    """Fold further changes into the list, which always compares with the folder before the card."""
    for path, change in changes.items():
        earlier = store.value("SELECT change FROM files WHERE card_id = ? AND path = ?", card_id, path)
        if (earlier, change) == ("made", "deleted"):
            store.execute("DELETE FROM files WHERE card_id = ? AND path = ?", card_id, path)
        elif earlier != "made":
            net = "changed" if earlier and change == "made" else change
            store.execute("REPLACE INTO files (card_id, path, change) VALUES (?, ?, ?)", card_id, path, net)
    if changes:
        run_state.remove(store, card_id, "file_count")
        events.append(store, card_id, Actor.AGENT, events.FilesChanged(count=len(changes)))


def forget(store: Store, card_id: int, paths: Iterable[str]) -> None:
    run_state.remove(store, card_id, "file_count")
    for path in paths:
        store.execute("DELETE FROM files WHERE card_id = ? AND path IN (?, ?)", card_id, path, f"{path}/")


def forget_unchanged(store: Store, card_id: int, workspace: str) -> None:
    """Those that were edited, and have come back to how they were."""
    sql = "SELECT DISTINCT path FROM edits WHERE card_id = ? AND workspace = ?"
    edited = set(map(json.loads, store.column(sql, card_id, workspace)))
    forget(store, card_id, edited.intersection(of(store, card_id)) - edits.spans(store, card_id, workspace).keys())


def set_count(store: Store, card_id: int, count: int) -> None:
    """How many files its diff has. The card shows that in place of the list's length, until the list changes."""
    run_state.put(store, card_id, "file_count", count)


def saw(store: Store, card_id: int, path: str, digest: str) -> None:
    """Remember what a file held when the card last read or wrote it."""
    store.execute("REPLACE INTO seen VALUES (?, ?, ?)", card_id, path, digest)


def last_seen(store: Store, card_id: int, path: str) -> str | None:
    digest: str | None = store.value("SELECT digest FROM seen WHERE card_id = ? AND path = ?", card_id, path)
    return digest


def seen_in_tree(store: Store, root: int, path: str) -> bool:
    """Whether any card of a tree of subagents has read or written the file."""
    sql = "SELECT 1 FROM seen WHERE path = ? AND card_id IN (SELECT ? UNION SELECT id FROM cards WHERE root = ?)"
    return bool(store.value(sql, path, root, root))
