"""Running a card's task again on another agent or model, as an alternative to it."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from agent.actions.boards import fields_of
from board import cards
from board.cards import Card, CardSummary, alternatives, attachments, comments, line_comments, plans, run_state
from board.cards.run_settings import OUR_AGENT
from board.db.store import Store
from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text

if TYPE_CHECKING:
    from agent.actions.cards import Actions


def refusal(store: Store, card: CardSummary) -> BadInput | None:
    """Why the card cannot be tried again; None if it can."""
    if card.parent:
        return BadInput("Card {id} is a subagent", "try card {root} instead", id=card.id, root=card.root)
    if card.is_proposal:
        return BadInput("Card {id} is a proposal", "edit what it proposes, or comment on it", id=card.id)
    if card.is_chat:
        return BadInput("Card {id} is a chat", "add a card for the task, and try that", id=card.id)
    if card.timing or card.run_of:  # The next run would build on its work, whichever attempt was accepted.
        remedy = Text("duplicate it, and try the duplicate")
        return BadInput("Card {id} is a recurring card, or a run of one", remedy, id=card.id)
    if card.can_revert or card.accepted:
        remedy = Text("revert that first" if card.can_revert else "duplicate it, and try the duplicate")
        return BadInput("Card {id} has been accepted", remedy, id=card.id)
    if card.is_delivering:
        return BadInput("Card {id} is in the merge queue", "wait for that, or take it out", id=card.id)
    if card.folder and not card.has_copy and (not card.is_apart or plans.works_in_place(store, card)):
        cause = Text("Card {id} works in place, so another attempt would start from its changes", id=card.id)
        return BadInput(cause, "reject it, and start a duplicate")
    if card.status not in (Status.REVIEW, Status.BLOCKED):
        remedy = Text("try it again once it is in Review or Needs you")
        return BadInput("Card {id} is in {column}", remedy, id=card.id, column=card.status.column)
    return alternatives.another_was_chosen(store, card)


def start(actions: "Actions", card_id: int, agent: str | None = None, model_name: str | None = None) -> Card:
    """The new card, in Ready. With no agent it has the first one's, and with no model, its agent's default."""
    from agent.actions import card_model  # These bring YAML.
    from agent.config import config_file

    store = actions.store
    actions.require_person(Text("start another attempt"))
    with actions.skills.changing():
        card = cards.get(store, card_id)
        if error := refusal(store, card):
            raise error
        agent, model_name = (agent or "").strip(), (model_name or "").strip()
        if not (agent or model_name):
            raise BadInput("Another attempt needs an agent or a model", "name one, or both")
        agent = agent or card_model.agent_of(store, config_file.load(store.home), card) or OUR_AGENT
        worker = {"agent": agent, "model_name": model_name, "reasoning_effort": None}
        place = {"board": card.board, "after": card.after, "due": card.due, "base": card.base, "in_place": False}
        fields: dict[str, Any] = {**fields_of(card), **place, **worker}
        made = actions.add(**fields)
        actions.edit(made.id, folder=card.folder)  # With none, it was given its board's.
        alternatives.add(store, actions.actor, made.id, card)
        _give_the_same_inputs(actions, card, made.id)
        return actions.move(made.id, Status.READY)


def _give_the_same_inputs(actions: "Actions", card: Card, made: int) -> None:
    """But for the comments on lines, which quote the first one's work."""
    store = actions.store
    attachments.copy(store, card.id, made)
    for text in comments.all_from_person(store, card.id):
        if not line_comments.were_sent_as(store, card.id, text):
            comments.add(store, made, actions.actor, text)
    for toolset in card.settings.turned_on:
        with suppress(BadInput):  # It has since been turned off for every card.
            actions.profiles.turn_on(made, toolset)
    if card.has_copy:
        run_state.put(store, made, "copies_anyway", card.folder)
