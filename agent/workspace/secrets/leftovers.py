"""Finding the files in which a card has left a placeholder or a mask, which must not reach the person. It blocks."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from agent.config.keys import HIDDEN
from agent.workspace.checkpoints import diffs
from agent.workspace.secrets import secret_file
from agent.workspace.secrets.card_secrets import CardSecrets
from board.cards import CardSummary, copies
from board.db.store import Store
from board.runs import changed_files

PIECE = 1_000_000
MOST_READ = 50  # Pieces of one file.


def find(store: Store, card: CardSummary, secrets: CardSecrets, has_seen_a_mask: bool) -> list[str]:
    """As paths in the workspace. In a copy only what would be delivered counts, and so no build."""
    workspace, copy = Path(card.workspace or "").resolve(), copies.find(store, card.root)
    placeholders = secrets.values.keys()
    marks = {*placeholders, *([HIDDEN] if has_seen_a_mask else [])}
    paths = (
        path for path in changed_files.of(store, card.id) if not secrets.may_hold_placeholders(str(workspace / path))
    )
    suspects = {path: found for path in paths if (found := _marks_in(workspace / path, marks))}
    spans, spoiled = diffs.of(store, card) if suspects else {}, []
    for path, found in suspects.items():
        span = spans.get(Path(copy.inner, path).as_posix() if copy else path)
        if not found.isdisjoint(placeholders):
            spoiled += [path] if span or not copy else []
        elif span:  # The file may always have had that word.
            counts = (
                line.text.count(HIDDEN) * {"+": 1, "-": -1}.get(line.sign, 0)
                for line in diffs.lines(store.home, span) or ()
            )
            spoiled += [path] if sum(counts) > 0 else []
    return spoiled


def _marks_in(path: Path, marks: Collection[str]) -> set[str]:
    found, end = set[str](), b""
    with suppress(OSError), open(secret_file.open_safely(path, os.O_RDONLY), "rb") as file:
        for _ in range(MOST_READ):
            if not (piece := file.read(PIECE)):
                break
            found |= {mark for mark in marks if mark.encode() in end + piece}
            end = piece[-64:]
    return found
