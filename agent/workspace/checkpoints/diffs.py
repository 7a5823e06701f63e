"""A card's changes, file by file, for people."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from agent.workspace import listing
from agent.workspace.checkpoints import contents, line_diff, recording, renames
from agent.workspace.copies import copy_diffs
from board import cards, text
from board.cards import CardSummary, copies
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import changed_files, edits, reviews
from board.runs.edits import Entry, Span
from board.translatable import Text, join

LARGEST = 10_000_000  # Bytes of a file that is compared.
MOST_READ = 100_000_000  # Bytes that are read at once.
CONTEXT = 3  # Lines on each side of a change.


@dataclass(frozen=True)
class Line:
    sign: str  # A space, + or -; or "…" between stretches.
    number: int  # In the new file, or for a line that was taken out, in the old.
    text: str


@dataclass(frozen=True)
class File:
    path: str
    span: Span
    renamed_from: str | None = None


def of(store: Store, card: CardSummary, only_its_own: bool = False) -> dict[str, Span]:
    """Without the folders. For a card with a copy, this is what accepting delivers; that runs git, and blocks."""
    copy = copies.find(store, card.root)
    only_its_own = only_its_own or bool(copy and _is_a_part(card, copy))
    spans = (
        copy_diffs.spans(store.home, copy, only_its_own)
        if copy
        else edits.spans(store, card.root, card.workspace or "")
    )
    return {
        os.fsencode(path).decode(errors="replace"): span
        for path, span in spans.items()
        if any(side and side.kind != "folder" for side in (span.before, span.after)) and not listing.history_of(path)
    }


def files(store: Store, card: CardSummary, spans: dict[str, Span]) -> list[File]:
    """A file that was renamed is one, under its new path."""
    old_paths = renames.find(spans, partial(read, store, card))
    moved = set(old_paths.values())
    return [
        File(path, replace(span, before=spans[old].before), old) if (old := old_paths.get(path)) else File(path, span)
        for path, span in spans.items()
        if path not in moved
    ]


def is_recorded(store: Store, card: CardSummary) -> bool:
    """Whether it has a diff of its own. A subagent has none, nor has work in place on another machine."""
    return not card.parent and bool(card.has_copy or edits.last_id(store, card.id, card.workspace))


def note_in_review(store: Store, card: CardSummary, spans: dict[str, Span], count: int) -> None:
    """Keep the number of files for the card's face, and the diff for “Since my last review”."""
    changed_files.set_count(store, card.id, count)
    reviews.note_submitted(store, card, spans)


def parts(store: Store, card: CardSummary) -> list[CardSummary]:
    """For the end of a plan: the steps whose work its diff holds, and then itself."""
    copy = copies.find(store, card.root)
    if copy is None or copy.final or _is_a_part(card, copy):
        return []
    steps = [step for step in copy.step_ids if copies.find(store, step)]
    return [cards.summary(store, step) for step in (*steps, copy.card)] if steps else []


def footnote(store: Store, card: CardSummary) -> str:
    """What the diff leaves out."""
    copy = copies.find(store, card.root)
    return copy_diffs.footnote(store, copy) if copy else recording.limits(store, card)


def remark(span: Span, renamed_from: str | None = None) -> str:
    old, new = span.before, span.after
    parts = [Text("made" if old is None else "deleted" if new is None else "changed")]
    if renamed_from:
        parts = [Text("renamed from {path}", path=renamed_from)]
    if old and new and old.kind == new.kind and old.mode != new.mode:
        parts.append(Text("mode {old} to {new}", old=f"{old.mode:o}", new=f"{new.mode:o}"))
    if new and not old and new.kind == "file" and new.mode & stat.S_IXUSR:
        parts.append(Text("executable"))
    if new and new.kind == "link":
        parts.append(Text("link to {target}", target=new.content))
    if any(side and not side.is_kept for side in (old, new)):
        parts.append(Text("too large to keep"))
    return join(" · ", parts)


def read(store: Store, card: CardSummary, entries: Iterable[Entry]) -> dict[str, bytes]:
    """By their `content`; without those that are huge or gone, or that come after `MOST_READ` bytes."""
    wanted, room = [], MOST_READ
    for entry in dict.fromkeys(entries):
        if entry.kind == "file" and entry.is_kept and 0 < entry.size <= min(LARGEST, room):
            wanted.append(entry.content)
            room -= entry.size
    return read_versions(store, card, wanted)


def read_versions(store: Store, card: CardSummary, names: list[str]) -> dict[str, bytes]:
    if names and (copy := copies.find(store, card.root)):
        return copy_diffs.read(store.home, copy, names)
    found = {}
    for name in names:
        with suppress(OSError):
            found[name] = contents.place(store.home, name).read_bytes()
    return found


def _is_a_part(card: CardSummary, copy: copies.Copy) -> bool:
    """Of the diff of its plan's end."""
    return card.accepted and bool(copy.is_held or copy.delivered_with)


def text_of(entry: Entry | None, found: dict[str, bytes]) -> list[str] | None:
    """Its lines, from what `read` has found. None for a file that is binary or huge."""
    if entry is None or entry.kind != "file" or not entry.size:
        return []
    return decoded(found[entry.content]) if entry.content in found else None


def decoded(data: bytes) -> list[str] | None:
    try:
        return text.unix(text.decode(data)[0]).removesuffix("\n").split("\n")
    except text.NotText:
        return None


def lines(home: Home, span: Span) -> list[Line] | None:
    """The changed lines, with their context. None for a file that is binary or huge."""
    read_one = span.read if isinstance(span, copy_diffs.GitSpan) else partial(contents.read, home)
    sides = (side for side in (span.before, span.after) if side and side.kind == "file" and side.is_kept)
    try:
        data = {side.content: read_one(side) for side in sides if 0 < side.size <= LARGEST}
    except (OSError, Problem):
        return None
    old, new = text_of(span.before, data), text_of(span.after, data)
    if old is None or new is None:
        return None
    found: list[Line] = []
    stretches = line_diff.compare(old, new)
    for at, (is_changed, removed, added) in enumerate(stretches):
        if is_changed:
            found += [Line("-", line + 1, old[line]) for line in removed]
            found += [Line("+", line + 1, new[line]) for line in added]
            continue
        above = added[:CONTEXT] if at else added[:0]
        below = added[len(above) :][-CONTEXT:] if at < len(stretches) - 1 else added[:0]
        found += [Line(" ", line + 1, new[line]) for line in above]
        if above and below and above.stop < below.start:
            found.append(Line("…", 0, ""))
        found += [Line(" ", line + 1, new[line]) for line in below]
    return found
