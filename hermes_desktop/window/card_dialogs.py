"""The dialogs that a card's choices ask for. Each is imported when it is first wanted, to keep the start quick."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from board import cards
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController

if TYPE_CHECKING:
    from hermes_desktop.window.attempts.comparison import Comparison
    from hermes_desktop.window.attempts.try_dialog import TryDialog


class CardDialogs(QObject):
    def __init__(self, controller: BoardController, window: QWidget) -> None:
        super().__init__(window)
        self._controller, self._window = controller, window
        controller.schedule_requested.connect(self._edit_schedule)
        controller.folder_requested.connect(partial(operations.choose_smaller_folder, controller, window))
        controller.acceptance_requested.connect(self._accept)
        controller.attempt_requested.connect(self._try_again)
        controller.comparison_requested.connect(self._compare)
        controller.budget_requested.connect(self._raise_budget)

    @cached_property
    def try_dialog(self) -> "TryDialog":
        from hermes_desktop.window.attempts.try_dialog import TryDialog

        return TryDialog(self._controller, self._window)

    @cached_property
    def comparison(self) -> "Comparison":
        from hermes_desktop.window.attempts.comparison import Comparison

        return Comparison(self._controller, self._window)

    def _edit_schedule(self, card_id: int) -> None:
        from hermes_desktop.window.schedules.schedule_dialog import ScheduleDialog

        ScheduleDialog(self._controller, cards.summary(self._controller.store, card_id), self._window).open()

    def _accept(self, card_id: int, is_override: bool) -> None:
        from hermes_desktop.window.card.accept_dialog import AcceptDialog

        if operations.save_drafts(self._controller, card_id):
            AcceptDialog(self._controller, self._window, card_id, is_override).open()

    def _try_again(self, card_id: int) -> None:
        if operations.save_drafts(self._controller, card_id):
            self.try_dialog.begin(cards.summary(self._controller.store, card_id))

    def _compare(self, card_id: int) -> None:
        self.comparison.begin(card_id)

    def _raise_budget(self, card_id: int) -> None:
        from hermes_desktop.window.card.budget_dialog import BudgetDialog

        if (card := cards.summary(self._controller.store, card_id)).wait and card.wait.raise_to:
            BudgetDialog(self._controller, card, self._window).open()
