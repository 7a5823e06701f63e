"""What a person does to cards, on top of `BoardController.run`: with undo, and with what they typed saved first."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QWidget

from agent.actions.cards import Actions
from board import cards
from board.cards import CardSummary, copies, line_comments, workflow
from board.cards.ordering import Place
from board.db.store import Store
from board.errors import BadInput, Problem
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window import undo_history
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.undo_history import Step
from hermes_desktop.window.widgets import dialogs
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr, trn

CardAction = Callable[[Actions, int], object]
AT_ONCE = 20  # More steps than this are done in the background.


def save_drafts(controller: BoardController, card_id: int) -> bool:
    """Before a card goes on, store what the person has typed on it. False if that failed."""
    return all(save(card_id) for save in controller.draft_savers)


def edit(controller: BoardController, card_id: int, attach: Iterable[str] = (), **fields: Any) -> bool:
    step = undo_history.edit(card_id, fields, tuple(attach))
    return undoable(controller, [step], lambda _: tr("Edited #{id}.", id=card_id))


def edit_all(controller: BoardController, card_ids: list[int], **fields: Any) -> None:
    if len(card_ids) == 1:
        edit(controller, card_ids[0], (), **fields)
    else:
        steps = [undo_history.edit(card_id, fields) for card_id in card_ids]
        undoable(controller, steps, lambda count: trn("Edited {count} card.", "Edited {count} cards.", count))


def move_to_board(controller: BoardController, card_ids: list[int], board: str) -> None:
    steps = [undo_history.edit(card_id, {"board": board}) for card_id in card_ids]
    undoable(controller, steps, partial(_moved_several, board))


def move(controller: BoardController, card: CardSummary, target: Status, place: Place | None = None) -> None:
    is_starting = target in (Status.READY, Status.RUNNING) and target is not card.status
    if card.is_proposal and target is not card.status:
        review(controller, card, lambda actions: actions.move(card.id, target), target)
    elif target is Status.DONE and needs_override(controller, card):
        controller.acceptance_requested.emit(card.id, True)
    elif target is Status.DONE and _has_unsent_comments(controller.store, card.id):
        controller.acceptance_requested.emit(card.id, False)
    elif not (is_starting or (card.timing and card.status is Status.REVIEW)) or save_drafts(controller, card.id):
        undoable(controller, [undo_history.move(card.id, target, place)], lambda _: _moved(card, target))


def needs_override(controller: BoardController, card: CardSummary) -> bool:
    return not (card.accepted or card.parent) and workflow.needs_override(controller.store, card) is not None


def move_all(controller: BoardController, card_ids: list[int], target: Status, place: Place | None = None) -> None:
    """A proposal is never approved in a batch, as each has to be read."""
    if len(card_ids) == 1:
        move(controller, cards.summary(controller.store, card_ids[0]), target, place)
        return
    unread = {card.id for kind in cards.PROPOSALS for card in cards.select(controller.store, Status.REVIEW, kind)}
    wanted = [card_id for card_id in card_ids if card_id not in unread or target is Status.ARCHIVED]
    if not wanted:
        controller.toast(tr("Open a proposal to decide on it."))
    elif all(save_drafts(controller, card_id) for card_id in wanted):
        goes_on_top = target in (Status.RUNNING, Status.DONE, Status.ARCHIVED) and place is None
        steps = [_move_in_a_batch(card_id, target, place) for card_id in (wanted[::-1] if goes_on_top else wanted)]
        undoable(controller, steps, partial(_moved_several, sentence(target.column)))


def review(controller: BoardController, shown: CardSummary, how: Callable[[Actions], object], target: Status) -> None:
    """Decide on a proposal as it was on screen, with the person's own edits. If that fails, its panel says why."""
    if not (
        _decide(controller, shown, lambda actions, card_id: None)
        and save_drafts(controller, shown.id)
        and undoable(controller, [undo_history.move(shown.id, target, how=how)], lambda _: _moved(shown, target))
    ):
        controller.open_requested.emit(shown.id)


def start(controller: BoardController, card: CardSummary, action: CardAction) -> None:
    if save_drafts(controller, card.id):
        controller.run(lambda actions: action(actions, card.id))


def approve(controller: BoardController, card: CardSummary, decision: CardAction = Actions.approve) -> None:
    # Between the clicks of a double click, the next request can take this one's place under the pointer.
    is_double_click = time.monotonic() - controller.approved_at <= QApplication.doubleClickInterval() / 1000
    if not is_double_click and save_drafts(controller, card.id):
        controller.approved_at = time.monotonic()
        _decide_for_good(controller, card, decision)


def deny(controller: BoardController, card: CardSummary) -> None:
    if save_drafts(controller, card.id):
        _decide_for_good(controller, card, Actions.reject)


def answer(controller: BoardController, card: CardSummary, text: str) -> None:
    if _decide_for_good(controller, card, lambda actions, card_id: actions.comment(card_id, text)):
        save_drafts(controller, card.id)  # What was typed beside the choice follows it.


def duplicate(controller: BoardController, card: CardSummary) -> None:
    if save_drafts(controller, card.id):
        controller.run(lambda actions: actions.duplicate(card.id).id, controller.open_requested.emit)


def revert(controller: BoardController, card: CardSummary) -> None:
    undoable(controller, [undo_history.delivery(card)], lambda _: tr("Reverting #{id}.", id=card.id))


def update_copy(controller: BoardController, card: CardSummary) -> None:
    """For a person who resolves a conflict themselves."""
    from agent.workspace.copies import updating

    def updated(copy: copies.Copy) -> None:
        marked = tr("The conflicts are marked in the card's folder; resolve them there, then accept it.")
        controller.toast(marked if copy.marked else tr("The card now has your latest changes."))

    controller.run(
        lambda actions: updating.by_the_person(actions.store, actions.actor, card.id), updated, background=True
    )


def choose_smaller_folder(controller: BoardController, window: QWidget, card_id: int) -> None:
    """And start the card in it."""

    def chosen(folder: str) -> None:
        controller.run(lambda actions: actions.move(actions.edit(card_id, folder=folder).id, Status.READY))

    now = cards.summary(controller.store, card_id).folder or ""
    dialogs.file_dialog(window, tr("Choose a smaller folder"), dialogs.FOLDER, chosen, now).open()


def take_over(controller: BoardController, card: CardSummary) -> None:
    controller.run(lambda actions: actions.move(card.id, Status.READY, "top"))
    controller.taking_over.emit(card.engine)


def edit_schedule(controller: BoardController, card: CardSummary) -> None:
    if save_drafts(controller, card.id):
        is_run = card.run_of and schedules.find(controller.store, card.run_of)
        controller.schedule_requested.emit(card.run_of if is_run else card.id)


def undoable(controller: BoardController, steps: list[Step], describe: Callable[[int], str]) -> bool:
    """Do the steps, and offer Undo. `describe` gets the number that worked. False if one is refused."""

    def record(back: list[Step]) -> tuple[str, Choice]:
        controller.history.record(description := describe(len(back)), back)
        controller.history.recorded_at = time.time()
        return description, Choice(tr("Undo"), partial(undo, controller))

    return _run_steps(controller, steps, record)


def undo(controller: BoardController, redo: bool = False) -> None:
    history = controller.history
    source, target = (history.undone, history.done) if redo else (history.done, history.undone)

    def record(back: list[Step]) -> tuple[str, Choice]:
        target.append((description, back))
        reverse = Choice(tr("Undo") if redo else tr("Redo"), partial(undo, controller, not redo))
        return description if redo else tr("Undone: {what}", what=description), reverse

    if not redo and (queued := controller.latest_acceptance()):
        message = tr("Took #{id} out of the merge queue.", id=queued)
        controller.run(lambda actions: actions.accepting.cancel(queued), lambda _: controller.toast(message))
    elif history.batches:
        history.waiting.append(partial(undo, controller, redo))
    elif source:
        description, steps = source.pop()
        _run_steps(controller, steps, record)


def _has_unsent_comments(store: Store, card_id: int) -> bool:
    return bool(line_comments.drafts(store, card_id)) and cards.summary(store, card_id).awaits_review


def _move_in_a_batch(card_id: int, target: Status, place: Place | None) -> Step:
    def do(actions: Actions) -> Step | None:
        if target is Status.DONE and _has_unsent_comments(actions.store, card_id):
            raise BadInput("Card {id} has comments that were not sent", "send it back, or accept it alone", id=card_id)
        return undo_history.move(card_id, target, place)(actions)

    return do


def _run_steps(
    controller: BoardController, steps: list[Step], record: Callable[[list[Step]], tuple[str, Choice]]
) -> bool:
    """A refused step does not stop the rest. `record` gets the steps that lead back, and returns the toast."""
    refusals: list[Problem] = []

    def work(actions: Actions) -> list[Step]:
        back = []
        for step in steps:
            try:
                back.append(step(actions))
            except Problem as problem:
                refusals.append(problem)
        return list(filter(None, reversed(back)))

    def report(back: list[Step]) -> None:
        controller.deliver_accepted()
        if back:
            description, choice = record(back)
            controller.toast(" ".join([description, *map(message_of, refusals[:1])]), choice)
        elif refusals:
            controller.report(refusals[0])

    if len(steps) <= AT_ONCE:
        return controller.run(work, report) and not refusals
    controller.history.batches += 1
    return controller.run(work, report, finished=controller.history.end_batch, background=True)


def _decide_for_good(controller: BoardController, shown: CardSummary, decision: CardAction) -> bool:
    if is_decided := _decide(controller, shown, decision):
        controller.history.record_for_good(shown.id)
    return is_decided


def _decide(controller: BoardController, shown: CardSummary, decision: CardAction) -> bool:
    """A click counts only for what was on screen, as something else may have taken its place."""

    def decide(actions: Actions) -> None:
        with actions.still_waiting(shown):
            decision(actions, shown.id)

    return controller.run(decide)


def _moved(card: CardSummary, target: Status) -> str:
    if card.is_proposal and card.status is Status.REVIEW and target is not card.status:
        outcomes = {Status.DONE: tr("Approved #{id}."), Status.ARCHIVED: tr("Rejected #{id}.")}
        return outcomes.get(target, tr("The agent is revising #{id}.")).format(id=card.id)
    if target is Status.ARCHIVED:
        return tr("Archived #{id}.", id=card.id)
    if target is card.status or card.timing:
        return tr("Moved #{id}.", id=card.id)
    column = (Status.READY if target is Status.RUNNING else target).column
    return tr("Moved #{id} to {to}.", id=card.id, to=sentence(column))


def _moved_several(to: str, count: int) -> str:
    return trn("Moved {count} card to {to}.", "Moved {count} cards to {to}.", count, to=to)
