"""One column: its head, which folds it away, and a place to drop cards and files."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QDragLeaveEvent, QDropEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from board import cards
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.board.card_list import GUTTER, MIME, CardList
from hermes_desktop.window.board.selection import Selection
from hermes_desktop.window.card import attachment_input
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import later, sentence, tr

NARROWEST = 136
EMPTY = 108  # Or what its head needs. It is still easy to drop a card there.
FOLDED = 40
_WIDEST = 400
_AROUND_THE_HEAD = 54  # Its dot, gaps and margins.
_HINTS = {
    Status.READY: later("Drag a card here, and the agent starts on it."),
    Status.RUNNING: later("The agent's progress shows here."),
    Status.BLOCKED: later("Questions and requests wait here."),
    Status.REVIEW: later("Drag a result to Done to accept it."),
    Status.ARCHIVED: later("Nothing is archived. A card that you archive or reject is kept here."),
}


class Column(QFrame):
    folded = Signal()
    dragged_over = Signal(QPoint)
    files_dropped = Signal(object)  # Paths, away from any card.

    def __init__(
        self, controller: BoardController, status: Status, selection: Selection, below: QWidget | None = None
    ) -> None:
        super().__init__()
        self._controller, self.status, self._selection = controller, status, selection
        self._dragged: list[int] = []
        self.is_folded = self.is_under_drag = self._is_narrow = False
        self.list = CardList(controller, status, selection)
        self.count = common.Line("0", "muted")
        self._hint = common.paragraph(tr(_HINTS[status]) if status in _HINTS else "", "small")
        self._hint.setContentsMargins(3, 2, GUTTER, 0)
        self.marker = common.styled(QFrame(self), role="marker")
        self.marker.hide()
        self._name = common.label(sentence(status.column), "strong")
        self.head = common.button("", lambda: self.fold(not self.is_folded), "head")
        dot = common.Dot(theme.STATUS_COLOURS.get(status, "muted"))
        self.head.setLayout(common.row(dot, 1, self._name, self.count, None, gap=6, margins=(4, 0, 0, 0)))
        self.head.setFixedHeight(28)
        body = common.stack(self.list, self._hint, *filter(None, [below]), gap=0)
        body.setStretchFactor(self.list, 1000)
        body.addStretch(1)
        self._body = common.frame("", body)
        layout = common.stack(common.row(self.head, margins=(0, 2, GUTTER, 6)), self._body, gap=0, margins=(4, 0, 0, 4))
        layout.setStretchFactor(self._body, 1000)
        layout.addStretch(1)
        self.setLayout(layout)
        self.setAcceptDrops(True)
        common.styled(self, role="column")
        self.fold(False)

    def fold(self, folded: bool) -> None:
        self.is_folded = folded and self.status is not Status.ARCHIVED
        for widget in (self._body, self._name, self.count):
            widget.setVisible(not self.is_folded)
        self._limit_width()
        name = sentence(self.status.column)
        self.head.setAccessibleName(
            tr("Expand {column}", column=name) if folded else tr("Collapse {column}", column=name)
        )
        self.head.setToolTip(self.head.accessibleName())
        self.folded.emit()

    def set_narrow(self, is_narrow: bool) -> None:
        self._is_narrow = is_narrow
        self._limit_width()

    def show_count(self, count: int, shown: int, limit: int | None, hints: bool) -> None:
        text = f"{count:,}" if shown == count else tr("{shown} of {count}", shown=f"{shown:,}", count=f"{count:,}")
        self.count.setText(f"{text} / {limit}" if limit else text)
        common.styled(self.count, role="warning" if limit and count >= limit else "muted")
        self._hint.setVisible((hints or self.status is Status.ARCHIVED) and not count and bool(self._hint.text()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.is_folded:
            with QPainter(self) as painter:
                painter.translate(FOLDED - 12, 40)
                painter.rotate(90)
                painter.setFont(theme.font(13, 600))
                painter.setPen(theme.colour("muted"))
                title = f"{self._name.text()}  {self.count.text()}"
                painter.drawText(QRect(0, 0, 300, 30), Qt.AlignmentFlag.AlignVCenter, title)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.is_folded:
            self.fold(False)

    def dragEnterEvent(self, event: QDropEvent) -> None:
        if event.source() is not None and event.mimeData().hasFormat(MIME):  # Another window's ids are not ours.
            self._dragged = list(map(int, bytes(event.mimeData().data(MIME).data()).split()))
            first = cards.summary(self._controller.store, self._dragged[0])
            common.styled(self, drop="no" if self._controller.actions.refusal(first, self.status) else "yes")
            event.acceptProposedAction()  # Even where it will be refused, so that the drop can say why.
        else:
            attachment_input.welcome(event)
        self.is_under_drag = event.isAccepted()

    def dragMoveEvent(self, event: QDropEvent) -> None:
        if self._dragged:
            self.dragged_over.emit(self.mapToGlobal(event.position().toPoint()))
            self.mark(self._in_list(event).y())
            event.acceptProposedAction()
        else:
            card = self.list.card_at(self._in_list(event))
            self._selection.focus(card.id if card else None)
            attachment_input.welcome(event)

    def mark(self, y: int) -> None:
        gap = min(max(self.list.gap_at(y)[1], -4), self.list.height())
        corner = self.list.mapTo(self, QPoint(0, gap - 1))
        self.marker.setGeometry(corner.x(), corner.y(), self.list.width() - GUTTER, 3)
        self.marker.setVisible(self.property("drop") == "yes" and not self.is_folded)
        self.marker.raise_()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.end_drag()

    def dropEvent(self, event: QDropEvent) -> None:
        dragged, at = self._dragged, self._in_list(event)
        self.end_drag()
        if dragged:
            event.acceptProposedAction()
            below = self.list.gap_at(at.y())[0]
            if len(dragged) > 1 and below in (moving := set(dragged)):
                ids = self.list.cards.ids()
                below = next((card_id for card_id in ids[ids.index(below) :] if card_id not in moving), None)
            self._selection.clear()
            operations.move_all(self._controller, dragged, self.status, None if self.is_folded else below or "bottom")
        elif attachment_input.welcome(event) and (card := self.list.card_at(at)):
            attachment_input.take(self._controller, card, event.mimeData())
        else:
            self.files_dropped.emit(attachment_input.paths(event.mimeData()))

    def end_drag(self) -> None:
        self._dragged, self.is_under_drag = [], False
        self.marker.hide()
        common.styled(self, drop="")

    def _limit_width(self) -> None:
        narrowest = NARROWEST
        if self._is_narrow:
            head = self._name.sizeHint().width() + self.count.sizeHint().width() + _AROUND_THE_HEAD
            narrowest = min(max(EMPTY, head), NARROWEST)
        self.setMinimumWidth(FOLDED if self.is_folded else narrowest)
        self.setMaximumWidth(FOLDED if self.is_folded else 760 if self.status is Status.ARCHIVED else _WIDEST)

    def _in_list(self, event: QDropEvent) -> QPoint:
        return self.list.viewport().mapFrom(self, event.position().toPoint())
