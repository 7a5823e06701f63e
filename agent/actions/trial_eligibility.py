"""Which proposals can be tried."""

from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from board import cards, remedies
from board.cards import Card, CardSummary
from board.db.store import Store
from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text
from skills.proposals import proposals

_JUDGE = Text("judge the proposal by its text")


def source(store: Store, proposal: CardSummary) -> Card:
    """What a subagent learned is tried on the card that it worked for."""
    assert proposal.source is not None
    return cards.get(store, cards.summary(store, proposal.source).root)


def refusal(store: Store, card: CardSummary) -> str | None:
    problem = obstacle(store, card)
    return None if problem is None else str(problem)


def obstacle(store: Store, card: CardSummary) -> BadInput | None:
    """Why it cannot be tried; None if it can."""
    if card.kind != "skill":
        return BadInput("Card {id} is not a skill proposal, so it cannot be tried", remedies.SEE_PROPOSALS, id=card.id)
    if card.status is not Status.REVIEW:
        return BadInput("Proposal {id} is not in Review, so it cannot be tried", "move it back there first", id=card.id)
    if card.source is None:
        return BadInput("This proposal comes from no card, so there is nothing to run again", "judge it by its text")
    ran = source(store, card)
    if (name := ran.settings.backend) is None:
        return BadInput("#{id} has no run to repeat in a trial", _JUDGE, id=ran.id)
    if name not in ON_THIS_MACHINE:
        return BadInput("#{id} ran on a remote host ({name}), which a trial cannot copy", _JUDGE, id=ran.id, name=name)
    if proposals.current(store, proposals.get(store, card.id)).conflict:
        return BadInput("A proposal in conflict cannot be tried", "settle the conflict first")
    return None
