"""The undo history, and the steps that it is made of."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from agent.actions.boards import IN_SETTINGS
from agent.actions.cards import Actions
from board import cards
from board.cards import CardSummary, ordering, plans
from board.cards.ordering import Place
from board.errors import BadInput
from board.statuses import Status

REMEMBERED = 100
Step = Callable[[Actions], "Step | None"]  # Doing it gives the step that takes it back, if there is one.
Entry = tuple[str, list[Step]]  # What was done, in words, and the steps that reverse it.


class History:
    def __init__(self) -> None:
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        self.recorded_at = 0.0  # When the person last did something else than accept a card.
        self.batches = 0  # That are running in the background.
        self.waiting: list[Callable[[], None]] = []  # Undo and redo wait for those.

    def record(self, description: str, back: list[Step]) -> None:
        self.done[:] = [*self.done[1 - REMEMBERED :], (description, back)]
        self.undone.clear()

    def record_for_good(self, card_id: int) -> None:
        """So that Undo says so, and does not take back the decision before it."""

        def refuse(actions: Actions) -> None:
            raise BadInput("The agent of card {id} already has your answer", "stop the card, or comment", id=card_id)

        self.record("", [refuse])
        self.recorded_at = time.time()

    def end_batch(self) -> None:
        self.batches -= 1
        while self.waiting and not self.batches:
            self.waiting.pop(0)()


def move(
    card_id: int, target: Status, place: Place | None = None, how: Callable[[Actions], object] | None = None
) -> Step:
    """`how` makes the move, if it is more than a drag."""

    def do(actions: Actions) -> Step | None:
        seen, stood = cards.summary(actions.store, card_id), ordering.of(actions.store, card_id)
        how(actions) if how else actions.move(card_id, target, place)
        now = cards.summary(actions.store, card_id)
        is_delivery = now.is_delivering or (now.has_copy and now.accepted and not seen.accepted)
        if is_delivery or (now.status, now.position) == (seen.status, seen.position):
            return None
        left_in = Status.READY if target in (Status.READY, Status.RUNNING) and not seen.timing else now.status
        return partial(back, seen, stood, now.status if now.status is seen.status else left_in)

    def back(seen: CardSummary, stood: Place, left_in: Status, actions: Actions) -> Step:
        actions.put_back(seen, stood, left_in)
        if seen.timing and seen.timing.state == "active":
            actions.schedules.resume(card_id)
        return do

    return do


def edit(card_id: int, fields: dict[str, Any], attach: tuple[str, ...] = (), expected: object = None) -> Step:
    def do(actions: Actions) -> Step | None:
        before = _values(actions, card_id, fields)
        if expected not in (None, before):
            raise BadInput("Card {id} has been edited since", "change it by hand", id=card_id)
        actions.edit(card_id, attach, **fields)
        after = _values(actions, card_id, fields)
        return None if after == before else edit(card_id, before, expected=after)

    return do


def delivery(card: CardSummary) -> Step:
    """The step that takes back the acceptance of a card with a copy."""

    def back(actions: Actions) -> Step:
        if card.can_revert:
            actions.accepting.revert(card.id)
        else:
            actions.accepting.take_back(card.id)
        return move(card.id, Status.DONE)

    return back


def _values(actions: Actions, card_id: int, names: dict[str, Any]) -> dict[str, Any]:
    card = cards.get(actions.store, card_id)
    known = vars(card) | {name: getattr(card.settings, name) for name in IN_SETTINGS}
    known["accepts_steps"] = "accepts_steps" in names and plans.is_accepting(actions.store, card_id)
    return {name: known[name] for name in names}
