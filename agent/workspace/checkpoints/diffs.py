"""A card's changes, file by file, for people."""

import difflib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from agent.workspace import listing
from agent.workspace.checkpoints import contents, recording
from agent.workspace.copies import copy_diffs
from board import cards, text
from board.cards import CardSummary, copies
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import edits
from board.runs.edits import Entry, Span
from board.translatable import Text, join

LARGEST = 500_000  # Bytes of a file that is compared line by line.


@dataclass(frozen=True)
class Line:
    sign: str  # A space, + or -; or "…" between stretches.
    number: int  # In the new file, or for a line that was taken out, in the old.
    text: str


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


def remark(span: Span) -> str:
    old, new = span.before, span.after
    parts = [Text("made" if old is None else "deleted" if new is None else "changed")]
    if old and new and old.kind == new.kind and old.mode != new.mode:
        parts.append(Text("mode {old} to {new}", old=f"{old.mode:o}", new=f"{new.mode:o}"))
    if new and new.kind == "link":
        parts.append(Text("link to {target}", target=new.content))
    if any(side and not side.is_kept for side in (old, new)):
        parts.append(Text("too large to keep"))
    return join(" · ", parts)


def lines(home: Home, span: Span) -> list[Line] | None:
    """None for a file that is binary or huge."""
    read = span.read if isinstance(span, copy_diffs.GitSpan) else partial(contents.read, home)
    old, new = _text(read, span.before), _text(read, span.after)
    if old is None or new is None:
        return None
    found: list[Line] = []
    for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(3):
        if found:
            found.append(Line("…", 0, ""))
        for kind, start, end, first, last in group:
            found += [Line("-", at + 1, old[at]) for at in range(start, end) if kind != "equal"]
            found += [Line(" " if kind == "equal" else "+", at + 1, new[at]) for at in range(first, last)]
    return found


def _is_a_part(card: CardSummary, copy: copies.Copy) -> bool:
    """Of the diff of its plan's end."""
    return card.accepted and bool(copy.is_held or copy.delivered_with)


def _text(read: Callable[[Entry], bytes], entry: Entry | None) -> list[str] | None:
    if entry is None or entry.kind != "file" or not entry.size:
        return []
    try:
        whole = text.decode(read(entry))[0] if entry.is_kept and entry.size <= LARGEST else None
    except (OSError, Problem, text.NotText):
        return None
    return None if whole is None else text.unix(whole).removesuffix("\n").split("\n")
