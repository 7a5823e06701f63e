"""Which proposals can be tried."""

from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from board import cards
from board.cards import Card, CardSummary
from board.db.store import Store
from board.statuses import Status
from board.translatable import Text
from skills.proposals import proposals


def source(store: Store, proposal: CardSummary) -> Card:
    """What a subagent learned is tried on the card that it worked for."""
    assert proposal.source is not None
    return cards.get(store, cards.summary(store, proposal.source).root)


def refusal(store: Store, card: CardSummary) -> str | None:
    """Why not; None if it can."""
    if card.kind != "skill":
        return Text(
            "Card {id} is not a skill proposal, so it cannot be tried; `list --kind skill` shows those.", id=card.id
        )
    if card.status is not Status.REVIEW:
        return Text("Proposal {id} is not in Review, so it cannot be tried; move it back there first.", id=card.id)
    if card.source is None:
        return Text("This proposal comes from no card, so there is nothing to run again; judge it by its text.")
    ran = source(store, card)
    if (backend := ran.settings.backend) is None:
        return Text("#{id} has no run to repeat in a trial; judge the proposal by its text.", id=ran.id)
    if backend not in ON_THIS_MACHINE:
        return Text(
            "#{id} ran on a remote host ({backend}), which a trial cannot copy; judge the proposal by its text.",
            id=ran.id,
            backend=backend,
        )
    if proposals.current(store, proposals.get(store, card.id)).conflict:
        return Text("A proposal in conflict cannot be tried; settle the conflict first.")
    return None
