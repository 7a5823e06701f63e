"""Reading and comparing all that the Changes tab shows. It is done off the window's thread."""

import posixpath
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from agent.workspace.checkpoints import diffs, line_diff
from board import cards
from board.cards import CardSummary, copies, line_comments
from board.cards.line_comments import LineComment
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.runs import reviews
from board.runs.edits import Span
from board.statuses import Status
from hermes_desktop.window.diff import pictures
from hermes_desktop.window.diff.file_diff import NEW, OLD, FileDiff


class Place(NamedTuple):
    """A line, from 0."""

    path: str
    side: int
    line: int


@dataclass(frozen=True)
class Loaded:
    files: list[FileDiff] = field(default_factory=list)
    footnote: str = ""
    has_earlier_review: bool = False
    moved: dict[int, Place] = field(default_factory=dict)  # The comments that were made on other versions of files.


def load(
    store: Store, card: CardSummary, step: CardSummary | None, since_review: bool, known: list[FileDiff]
) -> Loaded:
    """Of the `known` files, those that have not changed are used again."""
    owner, copy = step or card, copies.find(store, card.root)
    spans = diffs.of(store, owner, only_its_own=bool(step))
    changes = diffs.files(store, owner, spans)
    since = None if step or (copy and copy.final) else reviews.since_last(store, card, spans)
    if not step:
        _note_seen(store, card, spans, len(changes))
    if since_review and since is not None:
        changes = diffs.files(store, card, since)
    changes.sort(key=lambda change: posixpath.split(change.path))
    compared = {_identity(file.change): file for file in known}
    fresh = [change for change in changes if _identity(change) not in compared]
    found = diffs.read(
        store, owner, (side for change in fresh for side in (change.span.before, change.span.after) if side)
    )
    compared |= {_identity(change): _compare(change, found) for change in fresh}
    files = [compared[_identity(change)] for change in changes]
    return Loaded(files, diffs.footnote(store, card), since is not None, _follow_comments(store, card, files))


def _identity(change: diffs.File) -> object:
    return change.path, change.renamed_from, change.span.before, change.span.after


def _note_seen(store: Store, card: CardSummary, spans: dict[str, Span], count: int) -> None:
    """The person may have edited its copy, or undone a part of its work, since it was handed in."""
    if card.status is not Status.REVIEW or not diffs.is_recorded(store, card):
        return
    if card.files == count and reviews.is_submitted(store, card, spans):
        return
    with suppress(Problem), store.write(durable=False):  # The diff can be read on a full disk too.
        now = cards.summary(store, card.id)
        if (now.status, now.usage.steps) == (card.status, card.usage.steps):
            diffs.note_in_review(store, card, spans, count)
            if now.files != count:
                events.append(store, card.id, Actor.RULE, events.DiffChanged())


def _compare(change: diffs.File, found: dict[str, bytes]) -> FileDiff:
    sides = change.span.before, change.span.after
    before, after = (pictures.decode(found.get(side.content, b"")) if side else None for side in sides)
    if before or after:
        return FileDiff(change, is_text=False, pictures=(before, after))
    old, new = (diffs.text_of(side, found) for side in sides)
    return FileDiff(change, is_text=False) if old is None or new is None else FileDiff(change, (old, new))


def _follow_comments(store: Store, card: CardSummary, files: list[FileDiff]) -> dict[int, Place]:
    by_path = {path: file for file in files for path in (file.change.renamed_from, file.path)}
    groups: dict[tuple[FileDiff, int, str], list[LineComment]] = {}
    for comment in line_comments.every(store, card.id):
        if file := by_path.get(comment.path):
            side = OLD if comment.is_old else NEW
            side = side if file.lines[side] else 1 - side
            if file.lines[side]:
                groups.setdefault((file, side, comment.version), []).append(comment)
    versions = diffs.read_versions(store, card, [name for file, side, name in groups if name != file.version(side)])
    moved = {}
    for (file, side, version), comments in groups.items():
        now = file.lines[side]
        then = diffs.decoded(versions[version]) if version in versions else None
        stretches = line_diff.compare(then, now) if then else []
        for comment in comments:
            line = line_diff.follow(comment.line - 1, then, now, stretches) if then else _nearest(comment, now)
            moved[comment.id] = Place(file.path, side, line)
    return moved


def _nearest(comment: LineComment, lines: list[str]) -> int:
    """By its text alone."""
    at = min(comment.line, len(lines)) - 1
    if line_comments.quote(lines[at]) == comment.code:
        return at
    same = (line for line, text in enumerate(lines) if line_comments.quote(text) == comment.code)
    return min(same, key=lambda line: abs(line - at), default=at)
