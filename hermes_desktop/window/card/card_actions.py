"""What a person can do with a card now. Its face, its panel and the palette all offer these."""

from functools import partial

from agent.actions.cards import Actions
from board import cards
from board.cards import CardSummary
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, tr

_MOVES = {
    Status.BACKLOG: [(later("Start"), Status.READY)],
    Status.READY: [(later("Hold"), Status.BACKLOG)],
    Status.RUNNING: [(later("Stop"), Status.BACKLOG)],
    Status.BLOCKED: [(later("Stop"), Status.BACKLOG)],
    Status.REVIEW: [(later("Accept"), Status.DONE), (later("Send back"), Status.READY)],
    Status.DONE: [(later("Reopen"), Status.READY)],
    Status.ARCHIVED: [(later("Restore"), Status.BACKLOG)],
}


def remedies(controller: BoardController, card: CardSummary) -> list[Choice]:
    """The ways to give a card in Needs you what it needs."""
    if card.wait is None:
        return []
    kind, approve = card.wait.kind, partial(controller.approve, card)
    if kind == "question":
        return [Choice(answer, partial(controller.answer, card, answer)) for answer in card.wait.choices]
    if kind == "approval":
        is_scheduled = (
            schedules.find(controller.store, cards.summary(controller.store, card.root).run_of or 0) is not None
        )
        return [
            Choice(tr("Allow"), approve, True),
            *[Choice(tr("Always"), partial(approve, Actions.always_allow))] * (is_scheduled or card.wait.outside),
            Choice(tr("Deny"), partial(controller.deny, card)),
        ]
    retry = Choice(tr("Retry"), partial(controller.move, card, Status.READY), primary=True)
    if kind in ("model", "account"):
        return [retry, Choice(tr("Choose model"), partial(controller.model_requested.emit, card.id))]
    return [Choice(tr(card_wording.LIFTS[kind]), approve, True)] if kind in card_wording.LIFTS else [retry]


def moves(controller: BoardController, card: CardSummary) -> list[Choice]:
    """The moves that make most sense from where the card is."""
    move = partial(controller.move, card)
    if card.timing:
        return _for_a_schedule(controller, card, card.timing.state)
    if card.waits_until:
        return [
            Choice(tr("Retry now"), partial(controller.act, lambda actions: actions.move(card.id, Status.READY))),
            Choice(tr("Choose model"), partial(controller.model_requested.emit, card.id)),
            Choice(tr("Stop"), partial(move, Status.BACKLOG)),
        ]
    if card.is_chat and card.status is not Status.ARCHIVED:
        return [Choice(tr("Open the chat"), partial(controller.chat_requested.emit, card.id), primary=True)]
    if card.is_delivering:
        return []
    if card.conflicts and card.status is Status.REVIEW:
        return [
            Choice(tr("Send back"), partial(move, Status.READY), primary=True),
            Choice(tr("Resolve it myself"), partial(controller.update_clone, card)),
        ]
    if card.status is Status.BACKLOG and card.waits_for:
        return [Choice(tr("Start the plan"), partial(controller.begin, card, Actions.start_plan), primary=True)]
    if card.status is Status.ARCHIVED and card.accepted:
        return [Choice(tr("Restore"), partial(move, Status.DONE))]
    found = [Choice(tr(text), partial(move, to), text in ("Start", "Accept")) for text, to in _MOVES[card.status]]
    if card.status is Status.BACKLOG and not card.parent:
        found.append(Choice(tr("Break down"), partial(controller.begin, card, Actions.break_down)))
    return found


def _for_a_schedule(controller: BoardController, card: CardSummary, state: str) -> list[Choice]:
    move, editor = partial(controller.move, card), Choice(tr("Schedule…"), partial(controller.edit_schedule, card))
    if card.status is Status.REVIEW:
        return [
            Choice(tr("Approve"), partial(move, Status.DONE), True),
            editor,
            Choice(tr("Reject"), partial(move, Status.ARCHIVED)),
        ]
    run = Choice(tr("Run now"), partial(move, Status.READY))
    if state == "ended":
        return [run, editor]
    if state == "active":
        return [
            run,
            Choice(tr("Pause"), partial(controller.act, lambda actions: actions.schedules.pause(card.id))),
            editor,
        ]
    resume = partial(controller.act, lambda actions: actions.schedules.resume(card.id))
    return [run, Choice(tr("Resume"), resume, True), editor]
