"""What a card's calls did to the files of its workspace. A subagent's edits are its root card's."""

import json
from collections.abc import Container
from dataclasses import dataclass
from typing import Literal, NamedTuple

from board.cards import run_state
from board.db.store import Store


class Entry(NamedTuple):
    kind: Literal["file", "link", "folder", "other"]
    mode: int
    content: str  # A file's digest, or a link's target. For a file too large to keep, "?" and its size and time.
    size: int

    @property
    def is_kept(self) -> bool:
        return self.kind in ("link", "folder") or (self.kind == "file" and not self.content.startswith("?"))


Changes = dict[str, tuple[Entry | None, Entry | None]]  # Each path before and after.


@dataclass(frozen=True)
class Span:
    """One path, over a stretch of edits."""

    before: Entry | None
    after: Entry | None
    is_own: bool  # Nobody else can have had a hand in it.


def add(
    store: Store, card_id: int, call: int | None, workspace: str, changes: Changes, doubtful: Container[str] = ()
) -> None:
    """With no call, they are an undo's."""
    for path, (before, after) in changes.items():
        sides = (None if side is None else json.dumps(side) for side in (before, after))
        values = (card_id, call, path not in doubtful, workspace, json.dumps(path), *sides)
        store.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", *values)


def entry(stored: str | None) -> Entry | None:
    return None if stored is None else Entry(*json.loads(stored))


def spans(store: Store, card_id: int, workspace: str, first: int = 0) -> dict[str, Span]:
    """From an edit on, leaving out what has come back to how it was."""
    found: dict[str, Span] = {}
    doubted: set[str] = set()  # Undoing and redoing does not make a file the card's.
    sql = "SELECT * FROM edits WHERE card_id = ? AND workspace = ? AND id >= ? ORDER BY id"
    for row in store.rows(sql, card_id, workspace, first):
        path, before, after = json.loads(row["path"]), entry(row["before"]), entry(row["after"])
        earlier = found.get(path) or Span(before, before, bool(row["call_id"]) or path not in doubted)
        is_own = earlier.is_own and bool(row["is_sure"]) and earlier.after == before
        found[path] = Span(earlier.before, after, is_own)
        if earlier.before == after:
            del found[path]
            doubted.discard(path) if is_own else doubted.add(path)
    return dict(sorted(found.items()))


def first_of(store: Store, card_id: int, call: int) -> int | None:
    first: int | None = store.value("SELECT min(id) FROM edits WHERE card_id = ? AND call_id = ?", card_id, call)
    return first


def begin_undo(store: Store, card_id: int) -> None:
    run_state.put(store, card_id, "undo", last_id(store, card_id) + 1)


def last_undo(store: Store, card_id: int) -> int | None:
    """Where the latest undo's edits begin, unless the card has made more of its own since."""
    first = run_state.get(store, card_id, "undo")
    own = store.value("SELECT max(id) FROM edits WHERE card_id = ? AND call_id IS NOT NULL", card_id) or 0
    return int(first) if first and int(first) > own else None


def last_id(store: Store, card_id: int, workspace: str | None = None) -> int:
    sql = "SELECT max(id) FROM edits WHERE card_id = ?1 AND (?2 IS NULL OR workspace = ?2)"
    return int(store.value(sql, card_id, workspace) or 0)


def is_pruned(store: Store, card_id: int) -> bool:
    return bool(run_state.get(store, card_id, "pruned"))


def mark_pruned(store: Store, card_id: int) -> None:
    run_state.put(store, card_id, "pruned", True)
