"""A card and its alternatives side by side, kept up to date while they run."""

from itertools import zip_longest

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from board import cards
from board.cards import alternatives
from board.db.events import Event
from board.statuses import Status
from hermes_desktop.window.attempts.attempt_column import DIFF_ROW, AttemptColumn
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.toast import Toast
from hermes_desktop.wording.language import tr


class Comparison(dialogs.Dialog):
    """It is reused, and so are its columns, as a diff may arrive after it has closed."""

    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent, tr("Compare attempts"), is_reused=True)
        self._controller, self._window = controller, parent
        self._ids: list[int] = []
        self.columns: list[AttemptColumn] = []
        self.title = common.Line(role="muted")
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 4, 0, 0)
        self._grid.setHorizontalSpacing(24)
        self._grid.setVerticalSpacing(10)
        self._grid.setRowStretch(DIFF_ROW, 1)
        self._grid.setRowMinimumHeight(DIFF_ROW, 200)
        scroller = common.Scroller(self._grid)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        rule = common.Line(tr("Once the one that you accept is delivered, the others are archived."), "small")
        foot = common.row(rule, common.button(tr("Close"), self.reject), grow=0)
        self.lay_out(common.row(self.heading, self.title, gap=12, grow=1), scroller, foot, gap=10)
        self.toast = Toast(self, self.rect)  # The window's own is covered.
        self._clock = common.timer(self, 1000, self._tick)
        controller.toast_requested.connect(self._tell)
        controller.open_requested.connect(self.hide)
        controller.feed.happened.connect(self._happened)
        controller.feed.removed.connect(self._refresh_if_open)

    def begin(self, card_id: int) -> None:
        self._ids = [card_id]
        for column in self.columns:
            column.changes.invalidate()
        self._refresh()
        self.toast.hide()
        self.resize(self._window.size() - QSize(40, 40))
        self.open()
        self.setFocus()  # Not on a button that accepts.
        self._clock.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._clock.stop()
        super().hideEvent(event)

    def _refresh(self) -> None:
        store = self._controller.store
        with store.snapshot():
            remaining = next((card_id for card_id in self._ids if cards.exists(store, card_id)), None)
            compared = alternatives.attempts(store, remaining) if remaining else []
        self._ids = [card.id for card in compared]
        while len(self.columns) < len(compared):
            self.columns.append(AttemptColumn(self._controller, self._grid, len(self.columns)))
        for column, card in zip_longest(self.columns, compared):
            column.show_for(card)
        if compared:
            self.title.setText(compared[0].title)
        else:
            self.reject()

    def _refresh_if_open(self) -> None:
        if self.isVisible():
            self._refresh()

    def _happened(self, news: list[Event]) -> None:
        """A card that waits or has subagents also changes with other cards."""
        shown = [column.card for column in self.columns if column.card]
        follows_others = any(card.subagents or card.status is Status.READY for card in shown)
        if follows_others or any(event.card in self._ids for event in news):
            self._refresh_if_open()

    def _tick(self) -> None:
        for column in self.columns:
            if column.card and column.card.status is Status.RUNNING:
                column.show_figures()

    def _tell(self, message: str, choice: Choice | None) -> None:
        if self.isVisible():
            self.toast.tell(message, choice)
