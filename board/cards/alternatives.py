"""Alternatives: cards that attempt the same task, and of which only one is accepted."""

from board import cards
from board.cards import Card, CardSummary, copies, merge_queue, plans
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text


def add(store: Store, actor: Actor, card_id: int, beside: CardSummary) -> None:
    """Make a new card an alternative to that one, and to those that it has."""
    for earlier in (beside.id, *beside.alternatives):
        store.insert("alternatives", card_id=card_id, earlier_id=earlier)
        events.note(store, earlier, Text("#{id} is another attempt at this task", id=card_id), actor)
    events.note(store, card_id, Text("Another attempt at the task of #{id}", id=beside.id), actor)


def of(store: Store, card: CardSummary) -> list[CardSummary]:
    return [cards.summary(store, other) for other in card.alternatives if cards.exists(store, other)]


def attempts(store: Store, card_id: int) -> list[Card]:
    """The card and its alternatives, the oldest first."""
    return [cards.get(store, each) for each in sorted([card_id, *cards.get(store, card_id).alternatives])]


def hidden_from(store: Store, card_id: int) -> set[int]:
    """The cards whose work this one's agent is not shown: its alternatives, with their subagents."""
    others = cards.summary(store, cards.summary(store, card_id).root).alternatives
    return {*others, *store.column("SELECT id FROM cards WHERE root IN (SELECT value FROM json_each(?))", others)}


def another_was_chosen(store: Store, card: CardSummary) -> BadInput | None:
    """Why the card cannot be accepted: an alternative is, or is about to be, or has work in the person's folder."""
    for other in of(store, card):
        names = {"id": card.id, "other": other.id}
        request, copy = merge_queue.find(store, other.id), copies.find(store, other.id)
        if request and request.mode not in ("check", "revert"):
            cause = Text("#{other}, an alternative to card {id}, is being accepted", **names)
            return BadInput(cause, "take that out of the merge queue first")
        if other.can_revert or (copy and copy.merged):
            cause = Text("#{other}, an alternative to card {id}, has been delivered", **names)
            return BadInput(cause, "revert that first")
        if other.accepted:
            cause = Text("#{other}, an alternative to card {id}, has been accepted", **names)
            return BadInput(cause, "move that to Backlog first")
    return None


def is_contested(store: Store, card: CardSummary) -> bool:
    """Whether accepting it would be a choice between attempts, which only a person makes."""
    is_one_open = any(other.status is not Status.ARCHIVED for other in of(store, card))
    return is_one_open or another_was_chosen(store, card) is not None


def require_copy(store: Store, card: CardSummary) -> None:
    """Work in place would reach the person's folder whichever attempt they accept."""
    if is_contested(store, card):
        remedy = Text("let it work on a copy, or reject the other attempts first")
        raise BadInput("Card {id} has an alternative, so it cannot work in place", remedy, id=card.id)


def hand_over_later_cards(store: Store, chosen: CardSummary) -> list[int]:
    """What came after its alternatives now comes after it, unless that makes a cycle. Returns those cards."""
    before_it, moved = plans.with_earlier(store, chosen.id), []
    for other in chosen.alternatives:
        later = store.column("SELECT card_id FROM links WHERE after_id = ?", other)
        if later and plans.is_accepting(store, other):
            store.update("cards", chosen.id, accepts_steps=True)
        for card in (cards.summary(store, card_id) for card_id in later):
            after = {*card.after, *([] if card.id in before_it else [chosen.id])} - {other}
            plans.link(store, Actor.RULE, card, list(after))
        moved += later
    return moved


def set_aside_from(store: Store, card: CardSummary) -> Status | None:
    """Where it was, if the acceptance of an alternative has archived it."""
    last = events.select(store, "card_id = ? AND kind = 'moved' ORDER BY id DESC LIMIT 1", card.id)
    moves = (event for event in last if isinstance(event, events.Moved) and event.actor is Actor.RULE)
    return next((move.source for move in moves if move.target is Status.ARCHIVED and not card.is_held), None)
