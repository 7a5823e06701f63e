"""What a card's calls did to the files of its workspace. A subagent's edits are its root card's."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import groupby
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
    is_own: bool  # Nobody else is known, or likely, to have had a hand in it.
    sources: frozenset[str] = frozenset()  # Files from before the stretch that may live on in it, as after `mv`.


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


def likeness(path: str, of: Entry) -> tuple[str, str]:
    """What stays the same when it is moved. All empty files and folders are alike, so those go by their names."""
    return of.kind, of.content if of.size or of.kind == "link" else path.rpartition("/")[2]


def spans(store: Store, card_id: int, workspace: str, first: int = 0) -> dict[str, Span]:
    """From an edit on, leaving out what has come back to how it was."""
    found: dict[str, Span] = {}
    doubted: set[str] = set()  # Undoing and redoing does not make a file the card's.
    sql = "SELECT * FROM edits WHERE card_id = ? AND workspace = ? AND id >= ? ORDER BY id"
    for call, group in groupby(store.rows(sql, card_id, workspace, first), lambda row: row["call_id"]):
        step = [(json.loads(row["path"]), entry(row["before"]), entry(row["after"]), row["is_sure"]) for row in group]
        moved, consumed = _sources(found, step) if call else ({}, _FRESH)
        for path, before, after, is_sure in step:
            earlier = found.get(path) or Span(before, before, bool(call) or path not in doubted)
            origin = moved.get(likeness(path, after), _FRESH if before else consumed) if after else _FRESH
            is_own = earlier.is_own and bool(is_sure) and earlier.after == before and origin.is_own
            found[path] = Span(earlier.before, after, is_own, _union([earlier.sources, origin.sources]))
            if earlier.before == after:
                del found[path]
                doubted.discard(path) if is_own else doubted.add(path)
    return dict(sorted(found.items()))


class _Origin(NamedTuple):
    is_own: bool
    sources: frozenset[str]


_FRESH = _Origin(True, frozenset())


def _sources(
    found: dict[str, Span], step: list[tuple[str, Entry | None, Entry | None, int]]
) -> tuple[dict[tuple[str, str], _Origin], _Origin]:
    """Where a call's files may come from: those that it moved, by likeness; and those that it used up, as gzip does."""
    arrived = {likeness(path, after) for path, _, after, _ in step if after}
    parts: dict[tuple[str, str] | None, list[_Origin]] = defaultdict(list)
    for path, before, after, _ in step:
        if before and before.kind == "file" and not (after and after.content == before.content):
            span, key = found.get(path) or Span(before, before, True), likeness(path, before)
            if key in arrived or not after:
                sources = span.sources | {path} if span.before else span.sources
                parts[key if key in arrived else None].append(_Origin(span.is_own and span.after == before, sources))
    joined = {
        key: _Origin(all(own for own, _ in some), _union(sources for _, sources in some)) for key, some in parts.items()
    }
    return {key: origin for key, origin in joined.items() if key}, joined.get(None, _FRESH)


def _union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    """Without a copy where one will do, as thousands of files may share it."""
    distinct = set(filter(None, sets))
    return distinct.pop() if len(distinct) == 1 else frozenset().union(*distinct)


def has_written(store: Store, card_id: int, workspace: str, path: str) -> bool:
    sql = "SELECT 1 FROM edits WHERE card_id = ? AND workspace = ? AND path = ? AND is_sure LIMIT 1"
    return bool(store.value(sql, card_id, workspace, json.dumps(path)))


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
