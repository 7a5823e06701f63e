"""A card's changes, file by file, for people."""

import difflib
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from agent.workspace.checkpoints import recording, snapshot
from agent.workspace.clones import clone_diffs
from board import text
from board.cards import CardSummary, clones
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import edits
from board.runs.edits import Entry, Span
from board.translatable import Text

LARGEST = 500_000  # Bytes of a file that is compared line by line.


@dataclass(frozen=True)
class Line:
    sign: str  # A space, + or -; or "…" between stretches.
    number: int  # In the new file, or for a line that was taken out, in the old.
    text: str


def of(store: Store, card: CardSummary) -> dict[str, Span]:
    """Without the folders. For a card with a clone, this is what accepting delivers; that runs git, and blocks."""
    clone = clones.find(store, card.root)
    spans = clone_diffs.spans(store.home, clone) if clone else edits.spans(store, card.root, card.workspace or "")
    return {
        os.fsencode(path).decode(errors="replace"): span
        for path, span in spans.items()
        if any(each and each.kind != "folder" for each in (span.before, span.after))
    }


def footnote(store: Store, card: CardSummary, shown: Collection[str]) -> str:
    """What the diff leaves out."""
    clone = clones.find(store, card.root)
    return clone_diffs.footnote(store, clone, shown) if clone else recording.limits(store, card)


def remark(span: Span) -> str:
    old, new = span.before, span.after
    said = ["made" if old is None else "deleted" if new is None else "changed"]
    said += (
        [Text("mode {mode} to {other}", mode=f"{old.mode:o}", other=f"{new.mode:o}")]
        if old and new and old.kind == new.kind and old.mode != new.mode
        else []
    )
    said += [Text("link to {content}", content=new.content)] if new and new.kind == "link" else []
    said += [Text("too large to keep")] * any(each and not each.is_kept for each in (old, new))
    return " · ".join([*said, *[Text("may not be its work alone")] * (not span.is_own)])


def lines(home: Home, span: Span) -> list[Line] | None:
    """None for a file that is binary or huge."""
    read = span.read if isinstance(span, clone_diffs.GitSpan) else partial(snapshot.content, home)
    old, new = _text(read, span.before), _text(read, span.after)
    if old is None or new is None:
        return None
    found: list[Line] = []
    for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(3):
        found += [Line("…", 0, "")] * bool(found)
        for kind, start, end, first, last in group:
            found += [Line("-", at + 1, old[at]) for at in range(start, end) if kind != "equal"]
            found += [Line(" " if kind == "equal" else "+", at + 1, new[at]) for at in range(first, last)]
    return found


def _text(read: Callable[[Entry], bytes], entry: Entry | None) -> list[str] | None:
    if entry is None or entry.kind != "file" or not entry.size:
        return []
    try:
        whole = text.decode(read(entry))[0] if entry.is_kept and entry.size <= LARGEST else None
    except (OSError, Problem, text.NotText):
        return None
    return None if whole is None else text.unix(whole).removesuffix("\n").split("\n")
