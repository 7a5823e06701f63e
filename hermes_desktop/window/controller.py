"""What every part of the window shares: the board to read, and the one way to run an action."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from agent.actions.cards import Actions
from board import cards, remedies
from board.cards import CardSummary, merge_queue
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from hermes_desktop.window import undo_history
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.event_feed import EventFeed
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

Result = TypeVar("Result")


class BoardController(QObject):
    toast_requested = Signal(str, object)  # A message, and a Choice or None.
    open_requested = Signal(int)
    chat_requested = Signal(int)
    restore_requested = Signal(object)  # The path of a backup.
    step_requested = Signal(int, int)  # A card, and one of its calls.
    new_card_requested = Signal(bool)  # With a schedule, or without.
    schedule_requested = Signal(int)
    folder_requested = Signal(int)  # The card whose folder is too large to copy.
    budget_requested = Signal(int)  # The card that a budget has stopped.
    acceptance_requested = Signal(int, bool)  # A card to accept in a dialog, and whether that is an override.
    attempt_requested = Signal(int)  # The card to try with another agent.
    comparison_requested = Signal(int)  # A card to show beside its alternatives.
    model_requested = Signal(int)  # The card to retry once a model is chosen, or 0.
    page_requested = Signal(str)
    settings_requested = Signal(str)  # A section.
    settings_changed = Signal()
    taking_over = Signal(str)  # From this engine.
    _returned = Signal(object)  # What a background thread leaves for the window's to call.

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.store, self.home = store, store.home
        self.actions = Actions(store, delivers=False)  # Outside `run`, only to ask what an action would do.
        self.feed, self.history = EventFeed(store, self), undo_history.History()
        self.draft_savers: list[Callable[[int], bool]] = []  # Each stores what the person has typed on a card.
        self.approved_at = 0.0
        self.is_acting = False  # The events that are being read come of what the person has just done here.
        self._is_syncing = False
        self._queued: dict[int, merge_queue.Mode] = {}  # The cards whose outcome is still to be told.
        self.feed.happened.connect(self._follow_the_queue)
        self._returned.connect(self._call)

    def run(
        self,
        work: Callable[[Actions], Result],
        success: Callable[[Result], object] | None = None,
        failure: Callable[[str], object] | None = None,
        finished: Callable[[], object] = lambda: None,
        background: bool = False,
    ) -> bool:
        """Run an action, or a slow read. Returns whether it worked; in the `background`, True at once.

        `success` gets the result, once the effect is on screen. `failure` gets the message of a `Problem`, which is
        otherwise shown as a toast. Any other error goes to the error handler too. `finished` always comes last.
        """

        def conclude(get_result: Callable[[], Result]) -> bool:
            try:
                result = get_result()
            except Problem as problem:
                if failure:
                    failure(message_of(problem))
                else:
                    self.report(problem)
                return False
            except Exception:
                if failure:
                    failure(tr("It did not finish."))
                raise
            else:
                self.is_acting = not background
                try:
                    if not background:
                        self.deliver_accepted()
                    self.feed.read()
                finally:
                    self.is_acting = False
                if success:
                    success(result)
                return True
            finally:
                finished()

        def in_thread() -> None:
            outcome = Future[Result]()
            try:
                outcome.set_result(work(self.actions))
            except Exception as error:  # noqa: BLE001  It is raised again on the window's thread.
                outcome.set_exception(error)
            self.store.close()
            with suppress(RuntimeError):  # The window has closed.
                self._returned.emit(partial(conclude, outcome.result))

        if not background:
            return conclude(partial(work, self.actions))
        threading.Thread(target=in_thread, daemon=True).start()
        return True

    def toast(self, message: str, choice: Choice | None = None) -> None:
        self.toast_requested.emit(message, choice)

    def report(self, problem: Problem) -> None:
        """As a toast, with a button if its remedy has one."""
        card_id = problem.cause.values.get("id")
        button = self.remedy_button(str(problem), card_id if isinstance(card_id, int) else 0)
        self.toast(message_of(problem), button)

    def remedy_button(self, error: str | None, card_id: int = 0) -> Choice | None:
        """It leads to where the error is mended."""
        place = found.place if (found := remedies.find(error)) else ""
        if place == remedies.MODEL_DIALOG:
            return Choice(tr("Choose model"), partial(self.model_requested.emit, 0))
        if place == remedies.ACCEPT_DIALOG:
            accept = partial(self.acceptance_requested.emit, card_id, True)
            return Choice(tr("Accept anyway…"), accept) if card_id else None
        if place == remedies.SCHEDULES_PAGE:
            return Choice(tr("Open Schedules"), partial(self.page_requested.emit, "Schedules"))
        return Choice(tr("Open Settings"), partial(self.settings_requested.emit, place)) if place else None

    def opener(self, card_id: int) -> Callable[[], None]:
        return partial(self.open_requested.emit, card_id)

    def sync_files(self) -> None:
        """Notice skills and memories that were edited on disk. Whatever is found comes back as events."""
        if not self._is_syncing:
            self._is_syncing, finished = True, partial(setattr, self, "_is_syncing", False)
            self.run(_refresh_skills, finished=finished, background=True)

    def deliver_accepted(self) -> None:
        """Start on the merge queue, and follow the cards in it."""
        if new := [card for card in merge_queue.card_ids(self.store) if card not in self._queued]:
            from agent.workspace.accepting.queue import Worker

            self._queued |= {card: request.mode for card in new if (request := merge_queue.find(self.store, card))}
            self.run(lambda _: Worker(self.store).finish(), background=True)

    def latest_acceptance(self) -> int | None:
        """The card that is still in the merge queue, if accepting it is the last thing that the person did."""
        requests = filter(None, (merge_queue.find(self.store, card) for card in reversed(self._queued)))
        latest = next(
            (each for each in requests if each.actor is Actor.PERSON and each.mode not in ("revert", "check")), None
        )
        return latest.card if latest and latest.at > self.history.recorded_at else None

    def _follow_the_queue(self, news: list[events.Event]) -> None:
        for event in news:
            if isinstance(event, events.LeftQueue) and event.card in self._queued:
                mode = self._queued.pop(event.card)
                if event.actor is Actor.PERSON and mode != "check":
                    self._tell_outcome(cards.summary(self.store, event.card), mode)
        if any(isinstance(event, events.LeftQueue) for event in news):
            self.deliver_accepted()  # Such as the steps of a plan whose end has been delivered.

    def _tell_outcome(self, card: CardSummary, mode: merge_queue.Mode) -> None:
        show = Choice(tr("Show"), self.opener(card.id))
        if card.warning:
            what = tr("#{id} was not reverted. {why}" if mode == "revert" else "#{id} was not accepted. {why}")
            self.toast(what.format(id=card.id, why=sentence(card.warning)), show)
        elif mode == "revert":
            self.toast(f"#{card.id}: {sentence(card.delivery or '')}")
        elif card.accepted:
            description = tr("Accepted #{id}.", id=card.id)
            self.history.record(description, [undo_history.delivery(card)])
            self.toast(f"#{card.id}: {card_wording.delivery(card)}", show)

    def _call(self, callback: Callable[[], object]) -> None:
        callback()


def _refresh_skills(actions: Actions) -> None:
    from agent.actions import skills as skill_actions  # Not at the window's start.

    skill_actions.refresh(actions.store)
