"""Undo and redo of what a person does to cards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from agent.actions.boards import IN_SETTINGS
from agent.actions.cards import Actions
from board import cards
from board.cards import CardSummary, ordering, plans
from board.cards.ordering import Place
from board.errors import BadInput
from board.statuses import Status
from hermes_desktop.wording.language import sentence, tr

REMEMBERED = 100


@dataclass(frozen=True)
class Step:
    """Doing it gives the step that takes it back, if there is one."""

    do: Callable[[Actions], "Step | None"]


@dataclass(frozen=True)
class Entry:
    said: str
    steps: list[Step]


class History:
    def __init__(self) -> None:
        self.done: list[Entry] = []
        self.undone: list[Entry] = []

    def record(self, entry: Entry) -> None:
        self.done[:] = [*self.done[1 - REMEMBERED :], entry]
        self.undone.clear()


def move(
    card_id: int, target: Status, place: Place | None = None, how: Callable[[Actions], object] | None = None
) -> Step:
    """`how` makes the move, if it is more than a drag."""

    def do(actions: Actions) -> Step | None:
        seen, stood = cards.summary(actions.store, card_id), ordering.of(actions.store, card_id)
        how(actions) if how else actions.move(card_id, target, place)
        now = cards.summary(actions.store, card_id)
        is_delivery = now.is_delivering or (now.branch and now.accepted and not seen.accepted)
        if is_delivery or (now.status, now.position) == (seen.status, seen.position):
            return None
        left_in = Status.READY if target in (Status.READY, Status.RUNNING) and not seen.timing else now.status
        return Step(partial(back, seen, stood, now.status if now.status is seen.status else left_in))

    def back(seen: CardSummary, stood: Place, left_in: Status, actions: Actions) -> Step:
        actions.put_back(seen, stood, left_in)
        if seen.timing and seen.timing.state == "active":
            actions.schedules.resume(card_id)
        return Step(do)

    return Step(do)


def edit(card_id: int, fields: dict[str, Any], attach: tuple[str, ...] = (), expected: object = None) -> Step:
    def do(actions: Actions) -> Step | None:
        before = _values(actions, card_id, fields)
        if expected not in (None, before):
            raise BadInput("Card {id} has been edited since", "change it by hand", id=card_id)
        actions.edit(card_id, attach, **fields)
        after = _values(actions, card_id, fields)
        return None if after == before else edit(card_id, before, expected=after)

    return Step(do)


def delivery(card_id: int) -> Step:
    """It holds a merge's place, so that Undo does not take back some earlier thing instead."""

    def refuse(actions: Actions) -> None:
        raise BadInput("The work of #{id} is in your repository now", "take it back with git", id=card_id)

    return Step(refuse)


def moved(card: CardSummary, target: Status) -> str:
    if card.is_proposal and card.status is Status.REVIEW and target is not card.status:
        said = {Status.DONE: tr("Applied #{id}."), Status.ARCHIVED: tr("Rejected #{id}.")}
        return said.get(target, tr("The agent is revising #{id}.")).format(id=card.id)
    if target is Status.ARCHIVED:
        return tr("Archived #{id}.", id=card.id)
    if target is card.status or card.timing:
        return tr("Moved #{id}.", id=card.id)
    return tr(
        "Moved #{id} to {to}.", id=card.id, to=sentence((Status.READY if target is Status.RUNNING else target).column)
    )


def _values(actions: Actions, card_id: int, names: dict[str, Any]) -> dict[str, Any]:
    card = cards.get(actions.store, card_id)
    known = vars(card) | {name: getattr(card.settings, name) for name in IN_SETTINGS}
    known["accepts_steps"] = "accepts_steps" in names and plans.is_accepting(actions.store, card_id)
    return {name: known[name] for name in names}
