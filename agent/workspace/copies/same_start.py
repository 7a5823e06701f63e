"""Starting a card from the files that an alternative to it began with, whatever the person has changed since."""

import time
from dataclasses import replace

from agent.workspace.copies import stacking, starts
from agent.workspace.copies.bare_repository import BareRepository
from board import cards
from board.cards import CardSummary, copies, run_state
from board.cards.copies import Copy
from board.db.store import Store
from board.translatable import Text


def as_its_alternative(store: Store, card: CardSummary, fresh: Copy) -> tuple[Copy, str]:
    """For a copy that has just been made, and has no earlier step's work yet. With a note for the person."""
    found = filter(None, (copies.find(store, other) for other in card.alternatives))
    if (earlier := next((other for other in found if _can_be_had(store, card, fresh, other)), None)) is None:
        return fresh, Text("Starts from your folder as it is now, as no other attempt's starting files can be used")
    if not _is_there_already(store, fresh, earlier):
        rewound = starts.rewind(store.home, fresh, store.home, replace(earlier, inherited=None))
        fresh = replace(rewound, ready_at=time.time())
    return fresh, Text("Starts from the same files as #{id}", id=earlier.card)


def _can_be_had(store: Store, card: CardSummary, fresh: Copy, earlier: Copy) -> bool:
    """And would lack nothing of the cards that it comes after."""
    bare = BareRepository(store.home, earlier)
    return (
        (earlier.original, earlier.target, bool(earlier.branch)) == (fresh.original, fresh.target, bool(fresh.branch))
        and not (earlier.final or earlier.is_behind or earlier.updating or earlier.merged)
        and all(cards.summary(store, step).moved_at < earlier.ready_at for step in card.after)
        and set(earlier.step_ids) == {step.card for step in stacking.steps_to_take(store, fresh)}
        and bare.folder.is_dir()
        and all(bare.git.commit_of(commit) for commit in (earlier.head, earlier.base))
    )


def _is_there_already(store: Store, fresh: Copy, earlier: Copy) -> bool:
    """After a revert, a branch of the person's may still hold the other's work."""
    own, other = (BareRepository(store.home, copy).git.tree_of(copy.base) for copy in (fresh, earlier))
    has_its_history = fresh.head == earlier.head and not run_state.get(store, earlier.card, "reverted")
    return own == other and (has_its_history or not fresh.branch)
