"""How much of what a card did in place to a `.git` folder, or its like, an undo takes back."""

import os
from collections import defaultdict
from pathlib import Path

from agent.workspace import listing
from agent.workspace.checkpoints import contents
from board.cards import CardSummary
from board.db.store import Store
from board.runs.edits import Span

_VITAL = ("HEAD", "refs", "objects", "requires", "store", "wc.db")
_POINTERS = ("HEAD", "packed-refs", "refs/heads/**/*", "refs/tags/**/*", "refs/stash", "worktrees/*/HEAD")
_BEGAN = "SELECT min(at) FROM sessions WHERE card_id = ?"


def to_take_back(store: Store, card: CardSummary, spans: dict[str, Span]) -> dict[str, Span]:
    """All of it, unless someone has used the repository since; then it only gets back the objects that it has lost."""
    chosen, by_history = {}, defaultdict[str, dict[str, Span]](dict)
    for path, span in spans.items():
        if history := listing.history_of(path):
            by_history[history][path] = span
        else:
            chosen[path] = span
    root = Path(card.workspace or "")
    for history, own in by_history.items():
        vital = own.keys() & {f"{history}/{name}" for name in _VITAL}
        is_broken = any(own[path].before and not os.path.lexists(root / path) for path in vital)
        has_news = any(
            not (path.endswith("/index") or "/objects/" in path) for path in own
        )  # Looking rewrites the index.
        is_whole = is_broken or (has_news and not _was_used_since(store, card, history, own))
        is_new = history in own and own[history].before is None
        for path, span in own.items():
            is_lost, is_added = ("/objects/" in path and side is None for side in (span.after, span.before))
            if is_lost or (
                is_whole and (is_new or not is_added)
            ):  # Later commits may build on an object that it added.
                chosen[path] = span
    return chosen


def _was_used_since(store: Store, card: CardSummary, history: str, own: dict[str, Span]) -> bool:
    """Whether a branch, or the like, is not as the card left it."""
    root, began = Path(card.workspace or ""), store.value(_BEGAN, card.id) or 0
    for file in (file for pattern in _POINTERS for file in (root / history).glob(pattern) if file.is_file()):
        span, info = own.get(f"{history}/{file.relative_to(root / history).as_posix()}"), file.lstat()
        if contents.entry(store.home, file, info) != span.after if span else info.st_ctime > began:
            return True
    return False
