"""Removing the copies whose work has been delivered. Their diffs stay, and so does all that was not delivered."""

import os
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from agent.workspace import listing
from agent.workspace.copies import bare_repository, folder_details, left_behind, stacking, starts
from agent.workspace.copies.bare_repository import FINAL, BareRepository
from agent.workspace.copies.git import OURS
from board import cards
from board.cards import CardSummary, copies, deliveries, run_state
from board.cards.copies import Copy
from board.db.store import Store
from board.errors import Problem
from board.repair import deletion
from board.runs import edits
from board.statuses import Status

_CLOSED = """
SELECT id, run_of IS NOT NULL AND json_extract(verdict, '$.changed_nothing') AND NOT EXISTS (
    SELECT 1 FROM cards AS proposal WHERE proposal.source = cards.id AND proposal.status NOT IN ('done', 'archived')
) FROM clones JOIN cards USING (id) WHERE status IN ('done', 'archived')
AND NOT EXISTS (SELECT 1 FROM run_state WHERE card_id = id AND name = 'copy_settled' AND value + 0 >= moved_at)
"""
_WENT_ON_IN = """
SELECT accepted FROM clones JOIN cards USING (id), json_each(data, '$.continues') AS earlier WHERE earlier.value = ?
"""


def remove_unneeded(store: Store, needed: Callable[[], Collection[int] | None] | None) -> None:
    """Those of idle scheduled runs; and of closed cards that are not `needed`, if that is given and names any."""
    closed = store.pairs(_CLOSED)
    kept = needed() if closed and needed else None
    for card_id, is_idle in closed.items():
        if (is_idle or (kept is not None and card_id not in kept)) and (copy := copies.find(store, card_id)):
            with bare_repository.locked(store.home, copy.original), suppress(Problem, OSError):
                _settle(store, cards.summary(store, card_id), bool(is_idle))
    if needed:
        starts.forget_old(store)


def discard(store: Store, copy: Copy) -> None:
    """One that was never used; or what is left of a removed one, but for its undelivered files."""
    deletion.delete_folder(bare_repository.folder_of(store.home, copy))
    if not copy.left:
        deletion.delete_folder(Path(copy.root))


def _settle(store: Store, card: CardSummary, is_idle: bool) -> None:
    """The removal is stored first, so the next pass finishes it after a crash."""
    copy = copies.find(store, card.id)
    if copy is None or card.status not in (Status.DONE, Status.ARCHIVED):
        return
    end = copies.find(store, copy.delivered_with or 0)
    if copy.is_held or (end and not end.final) or card.is_delivering:
        return  # A later step may have to take its work again.
    later = store.column(_WENT_ON_IN, card.id)
    if later and not (card.accepted or any(later)):
        return  # Its work is not delivered yet, but may be.
    removed = copy if copy.final else _without_files(store, card, copy, any(later))
    with store.write():
        if cards.summary(store, card.id).moved_at != card.moved_at:
            return
        if removed:
            copies.save_unnoticed(store, removed)
            edits.mark_pruned(store, card.id)
    vault = bare_repository.folder_of(store.home, copy)
    if removed:
        _delete_all_but(Path(copy.root), [path.rstrip("/") for path in removed.left])
        _delete_all_but(vault, [FINAL, starts.FOLDER])
    with store.write():
        if removed and is_idle and not (removed.left or removed.continues):  # There is nothing to show.
            deletion.delete_folder(vault)
            copies.forget(store, card.id)
            cards.set_workspace(store, card.id, card.folder)
        elif removed or not is_idle:
            run_state.put(store, card.id, "copy_settled", time.time())


def _without_files(store: Store, card: CardSummary, copy: Copy, is_superseded: bool) -> Copy | None:
    """As it will be stored, with a small repository for its diff and Revert. None if it holds undelivered work."""
    bare = BareRepository(store.home, copy)
    git, result = bare.git, bare.result()
    is_untouched = result in (git.tree_of(copy.base), copy.inherited) and not copy.tip
    is_untouched = is_untouched and bool(copy.branch or not folder_details.Changes.of(bare, copy))
    is_delivered = result in (copy.delivered, copy.merged, copy.branched and git.tree_of(copy.branched))
    if not (is_untouched or (is_superseded and result == copy.passed_on) or (card.accepted and is_delivered)):
        return None
    if card.id in starts.latest_cards(store):
        starts.keep(store.home, copy)
    changes = git.changes(stacking.own_start(copy) if copy.delivered_with else copy.base, result)
    before = git.changed(None, (change.taken_back() for change in changes))
    base = git.with_env(**OURS).commit(before, "What the card changed")
    final = git.changed(None, changes)
    small = BareRepository(store.home, replace(copy, final=final))
    deletion.delete_folder(small.folder)
    small.create()
    revertible = (tree for delivered in deliveries.of(store, card.id) for tree in delivered.trees)
    git.send(small.git, [base, final, *revertible], None, even_borrowed=True)
    work = [path for path in left_behind.of(store, copy, result) if not _can_be_made_again(copy, path.rstrip("/"))]
    return replace(copy, base=base, final=final, tip=None, left=work)


def _can_be_made_again(copy: Copy, path: str) -> bool:
    return path in copy.overlaid or listing.is_installed(Path(copy.root, path))


def _delete_all_but(folder: Path, kept: Collection[str]) -> None:
    if not kept:
        deletion.delete_folder(folder)
    for entry in list(os.scandir(folder)) if kept and folder.is_dir() else []:
        if entry.name in kept:
            continue
        if entry.is_dir(follow_symlinks=False):
            inside = f"{entry.name}/"
            _delete_all_but(Path(entry.path), [path.removeprefix(inside) for path in kept if path.startswith(inside)])
        else:
            os.unlink(entry.path)
