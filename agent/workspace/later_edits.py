"""What the person has changed in a card's delivered lines since. It blocks."""

import os
from pathlib import Path

from agent.workspace import listing
from agent.workspace.checkpoints import diffs, line_diff
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.secrets import formats
from board.cards import CardSummary, copies
from board.db.store import Store
from board.runs import changed_files

MOST_FILES = 50
_BY_LATER_CARDS = """
SELECT path FROM files JOIN cards ON cards.id = card_id
WHERE folder = ? AND card_id != ? AND moved_at > ? AND (accepted OR NOT apart)
"""


def last_saved(store: Store, card: CardSummary) -> float | None:
    """When one of its files was last saved, if that was after it was accepted. It reads none of them."""
    if not (card.accepted and card.folder):
        return None
    files = (Path(card.folder, path) for path in list(changed_files.of(store, card.id))[:MOST_FILES])
    saved = max((file.stat().st_mtime for file in files if file.is_file()), default=0)
    return saved if saved > card.moved_at else None


def of(store: Store, card: CardSummary) -> str:
    """As a diff. Files that a later card changed are left out, as is a folder that is on another branch."""
    copy = copies.find(store, card.id)
    if not (card.folder and last_saved(store, card) and diffs.is_recorded(store, card)):
        return ""
    if copy and (not copy.merged or (card.commit and not BareRepository(store.home, copy).holds("HEAD", card.commit))):
        return ""
    top = copy.original if copy else card.folder
    theirs = {Path(card.folder, path) for path in store.column(_BY_LATER_CARDS, card.folder, card.id, card.moved_at)}
    found = []
    for path, span in list(diffs.of(store, card).items())[:MOST_FILES]:
        file = Path(top, path)
        if file in theirs or not (span.after and _is_readable(top, path)) or file.stat().st_mtime <= card.moved_at:
            continue
        data = diffs.read(store, card, filter(None, (span.before, span.after)))
        old, delivered = diffs.text_of(span.before, data), diffs.text_of(span.after, data)
        if old is not None and delivered and (now := diffs.decoded(file.read_bytes())) is not None:
            found += _edits(path, old, delivered, now)
    return "\n".join(found)


def _is_readable(top: str, path: str) -> bool:
    file = Path(top, path)
    is_plain = listing.is_reachable(top, path) and file.is_file() and not file.is_symlink()
    return is_plain and file.stat().st_size <= 1_000_000 and not formats.is_secret_name(os.path.basename(path))


def _edits(path: str, old: list[str], delivered: list[str], now: list[str]) -> list[str]:
    """Only those in or beside a line that the card wrote: the rest is other work."""
    written = {line for is_changed, _, added in line_diff.compare(old, delivered) if is_changed for line in added}
    lines = []
    for is_changed, removed, added in line_diff.compare(delivered, now):
        if is_changed and not written.isdisjoint(removed or range(removed.start - 1, removed.start + 1)):
            lines += [*(f"-{delivered[line]}" for line in removed), *(f"+{now[line]}" for line in added)]
    return [f"{path}:", *lines] if lines else []
