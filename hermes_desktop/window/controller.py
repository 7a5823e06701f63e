"""What every part of the window shares: the board to read, and the one path by which it acts."""

import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from agent.actions import skills as skill_actions
from agent.actions.cards import Actions
from board import cards
from board.cards import CardSummary, clones
from board.cards.ordering import Place
from board.db.store import Store
from board.errors import Problem
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window import undo_history
from hermes_desktop.window.event_feed import EventFeed
from hermes_desktop.window.undo_history import Entry, History, Step
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr, trn

Result = TypeVar("Result")
AT_ONCE = 20  # More steps than this are done off the window's thread.


class BoardController(QObject):
    told = Signal(str, object)  # A sentence for the person, and a Choice or None.
    open_requested = Signal(int)
    chat_requested = Signal(int)
    restore_requested = Signal(object)  # The path of a backup.
    step_requested = Signal(int, int)  # A card, and one of its calls.
    new_card_requested = Signal(bool)  # With a schedule, or without.
    schedule_requested = Signal(int)
    model_requested = Signal(int)  # The card to retry once a model is chosen, or 0.
    limits_requested = Signal()
    settings_changed = Signal()
    page_requested = Signal(str)
    taking_over = Signal(str)  # From this engine.
    _returned = Signal(object)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.store = store
        self.actions = Actions(store, delivers=False)
        self.feed = EventFeed(store, self)
        self.history = History()
        self.keepers: list[Callable[[int], bool]] = []  # Of what a person has typed on a card, and not yet stored.
        self._approved_at = 0.0
        self._is_looking = False
        self._delivering: set[int] = set()
        self.batches = 0  # That are being done off the window's thread.
        self._held: list[Callable[[], None]] = []  # Undo and redo wait for those.
        self._returned.connect(self._go_on)

    def hand_in(self, card_id: int) -> bool:
        """Before a card goes on, store what the person has typed on it. False if that failed."""
        return all(keep(card_id) for keep in self.keepers)

    def aside(self, work: Callable[[], Result], then: Callable[[Result | None], object]) -> None:
        """Do something slow off the window's thread. If it fails, the person is told, and `then` gets None."""

        def run() -> None:
            result, failure = None, None
            try:
                result = work()
            except Exception as error:  # noqa: BLE001
                failure = error
            self.store.close()
            with suppress(RuntimeError):  # The window has closed.
                self._returned.emit(partial(self._came_back, then, result, failure))

        threading.Thread(target=run, daemon=True).start()

    def look_at_files(self) -> None:
        """Notice skills and memories that were edited on disk. Whatever is found comes back as events."""
        if not self._is_looking:
            self._is_looking = True
            self.aside(partial(skill_actions.refresh, self.store), lambda _: setattr(self, "_is_looking", False))

    def act(self, action: Callable[[Actions], object]) -> bool:
        """True, with the effect already on screen; or False, and the person has been told why."""
        try:
            action(self.actions)
        except Problem as problem:
            self.told.emit(sentence(str(problem)), None)
            return False
        self._catch_up()
        return True

    def perform(self, steps: list[Step], said: Callable[[int], str]) -> bool:
        """Do what can be undone, and say so: `said` gets the number of steps that worked. False if one is refused."""

        def record(back: list[Step], refusal: str) -> None:
            if back:
                self.history.record(entry := Entry(said(len(back)), back))
                self.told.emit(f"{entry.said} {refusal}".strip(), Choice(tr("Undo"), self.undo))

        return self._perform(steps, record)

    def undo(self) -> None:
        self._travel(self.history.done, self.history.undone, tr("Undone: {what}"), Choice(tr("Redo"), self.redo))

    def redo(self) -> None:
        self._travel(self.history.undone, self.history.done, "{what}", Choice(tr("Undo"), self.undo))

    def edit(self, card_id: int, attach: Iterable[str] = (), **fields: Any) -> bool:
        """`Actions.edit`, so that it can be undone."""
        return self.perform(
            [undo_history.edit(card_id, fields, tuple(attach))], lambda _: tr("Edited #{id}.", id=card_id)
        )

    def edit_all(self, card_ids: list[int], **fields: Any) -> None:
        if len(card_ids) == 1:
            self.edit(card_ids[0], (), **fields)
        else:
            steps = [undo_history.edit(each, fields) for each in card_ids]
            self.perform(steps, lambda count: trn("Edited {count} card.", "Edited {count} cards.", count))

    def move_to_board(self, card_ids: list[int], board: str) -> None:
        steps = [undo_history.edit(each, {"board": board}) for each in card_ids]
        self.perform(
            steps, lambda count: trn("Moved {count} card to {to}.", "Moved {count} cards to {to}.", count, to=board)
        )

    def move(self, card: CardSummary, target: Status, place: Place | None = None) -> None:
        is_starting = target in (Status.READY, Status.RUNNING) and target is not card.status
        if card.is_proposal and target is not card.status:
            self.review(card, lambda actions: actions.move(card.id, target), target)
        elif not (is_starting or (card.timing and card.status is Status.REVIEW)) or self.hand_in(card.id):
            self.perform([undo_history.move(card.id, target, place)], lambda _: undo_history.moved(card, target))

    def move_all(self, card_ids: list[int], target: Status, place: Place | None = None) -> None:
        """A proposal is never approved in a batch, as each has to be read."""
        if len(card_ids) == 1:
            self.move(cards.summary(self.store, card_ids[0]), target, place)
            return
        unread = {each.id for kind in cards.PROPOSALS for each in cards.select(self.store, Status.REVIEW, kind)}
        wanted = [each for each in card_ids if each not in unread or target is Status.ARCHIVED]
        if not wanted:
            self.told.emit(tr("Open a proposal to decide on it."), None)
        elif all(map(self.hand_in, wanted)):
            goes_on_top = target in (Status.RUNNING, Status.DONE, Status.ARCHIVED) and place is None
            steps = [undo_history.move(each, target, place) for each in (wanted[::-1] if goes_on_top else wanted)]
            column = sentence(target.column)
            self.perform(
                steps,
                lambda count: trn("Moved {count} card to {to}.", "Moved {count} cards to {to}.", count, to=column),
            )

    def review(self, shown: CardSummary, decision: Callable[[Actions], object], target: Status = Status.DONE) -> bool:
        """Decide on a proposal as it was on screen, with the person's own edits. If that fails, its panel says why."""

        def unchanged(actions: Actions) -> None:
            with actions.still_waiting(shown):
                pass

        step = undo_history.move(shown.id, target, how=decision)
        decided = (
            self.act(unchanged)
            and self.hand_in(shown.id)
            and self.perform([step], lambda _: undo_history.moved(shown, target))
        )
        if not decided:
            self.open_requested.emit(shown.id)
        return decided

    def duplicate(self, card: CardSummary) -> None:
        if self.hand_in(card.id):
            self.act(lambda actions: self.open_requested.emit(actions.duplicate(card.id).id))

    def update_clone(self, card: CardSummary) -> None:
        """For a person who resolves a conflict themselves."""
        from agent.workspace.clones import deliveries

        def updated(clone: clones.Clone | None) -> None:
            self.feed.read()
            if clone:
                said = tr("The conflicts are marked in the card's folder; resolve them there, then accept it.")
                self.told.emit(said if clone.marked else tr("It now builds on your newer work."), None)

        self.aside(partial(deliveries.update, self.store, self.actions.actor, card.id), updated)

    def take_over(self, card: CardSummary) -> None:
        self.act(lambda actions: actions.move(card.id, Status.READY, "top"))
        self.taking_over.emit(card.engine)

    def edit_schedule(self, card: CardSummary) -> None:
        if self.hand_in(card.id):
            self.schedule_requested.emit(
                card.run_of if card.run_of and schedules.find(self.store, card.run_of) else card.id
            )

    def begin(self, card: CardSummary, action: Callable[[Actions, int], CardSummary]) -> None:
        if self.hand_in(card.id):
            self.act(lambda actions: action(actions, card.id))

    def approve(self, card: CardSummary, decision: Callable[[Actions, int], CardSummary] = Actions.approve) -> None:
        # Between the clicks of a double click, the next request can take this one's place under the pointer.
        if time.monotonic() - self._approved_at > QApplication.doubleClickInterval() / 1000 and self.hand_in(card.id):
            self._approved_at = time.monotonic()
            self._decide(card, decision)

    def deny(self, card: CardSummary) -> None:
        if self.hand_in(card.id):
            self._decide(card, Actions.reject)

    def answer(self, card: CardSummary, answer: str) -> None:
        self._decide(card, lambda actions, card_id: actions.comment(card_id, answer))

    def _decide(self, shown: CardSummary, decision: Callable[[Actions, int], CardSummary]) -> None:
        """A click counts only for what was on screen, as something else may have taken its place."""

        def decide(actions: Actions) -> None:
            with actions.still_waiting(shown):
                decision(actions, shown.id)

        self.act(decide)

    def _travel(self, source: list[Entry], target: list[Entry], said: str, offer: Choice) -> None:
        def record(back: list[Step], refusal: str) -> None:
            if back:
                target.append(Entry(entry.said, back))
                self.told.emit(f"{said.format(what=entry.said)} {refusal}".strip(), offer)

        if self.batches:
            self._held.append(partial(self._travel, source, target, said, offer))
        elif source:
            self._perform((entry := source.pop()).steps, record)

    def _perform(self, steps: list[Step], then: Callable[[list[Step], str], None]) -> bool:
        """`then` gets the steps that lead back, and why the first one that was refused was."""

        def work() -> tuple[list[Step], str]:
            back, refusal = [], ""
            for step in steps:
                try:
                    back.append(step.do(self.actions))
                except Problem as problem:
                    refusal = refusal or sentence(str(problem))
            return list(filter(None, reversed(back))), refusal

        def done(outcome: tuple[list[Step], str] | None) -> bool:
            self._catch_up()
            if outcome and outcome[1]:
                self.told.emit(outcome[1], None)
            then(*outcome or ([], ""))
            return not (outcome and outcome[1])

        def done_aside(outcome: tuple[list[Step], str] | None) -> None:
            self.batches -= 1
            done(outcome)
            while self._held and not self.batches:
                self._held.pop(0)()

        if len(steps) <= AT_ONCE:
            return done(work())
        self.batches += 1
        self.aside(work, done_aside)
        return True

    def _catch_up(self) -> None:
        self.feed.read()
        if accepted := set(clones.undelivered(self.store)) - self._delivering:
            from agent.workspace.clones import deliveries

            self._delivering |= accepted
            self.aside(partial(deliveries.finish, self.store), lambda _: self._delivered(accepted))

    def _delivered(self, accepted: set[int]) -> None:
        self._delivering -= accepted
        self.feed.read()
        for card in (cards.summary(self.store, each) for each in sorted(accepted)):
            if card.accepted:
                self.history.record(Entry("", [undo_history.delivery(card.id)]))
                self.told.emit(f"#{card.id}: {sentence(card.delivery or '')}", None)
            elif card.warning:
                self.told.emit(tr("#{id} was not accepted. {why}", id=card.id, why=sentence(card.warning)), None)
                self.open_requested.emit(card.id)

    def _came_back(self, then: Callable[[Any], object], result: object, failure: Exception | None) -> None:
        if isinstance(failure, Problem):
            self.told.emit(sentence(str(failure)), None)
        elif failure:
            sys.excepthook(type(failure), failure, failure.__traceback__)
        then(result)

    def _go_on(self, then: Callable[[], object]) -> None:
        then()
