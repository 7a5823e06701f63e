"""A card's files: chips for a few, and a list for many."""

from PySide6.QtCore import QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QSizePolicy, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import tr

MOST_CHIPS = 8
_CHIP_HEIGHT, _ROW_HEIGHT, _GAP, _PADDING, _WIDEST_CHIP, _TALLEST = 31, 24, 6, 12, 260, 120
State = QStyle.StateFlag


class FileChips(QListView):
    chosen = Signal(str)
    dragged = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self._model = _Names(self)
        common.styled(common.named(self, tr("Files")), role="cards")
        self.setAccessibleDescription(tr("The arrow keys choose a file to preview."))
        self.setModel(self._model)
        self.setItemDelegate(_Chip(self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMouseTracking(True)
        self.setDragEnabled(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._choose_current)

    def show_names(self, names: list[str]) -> None:
        if names != self.names:
            self.names, are_chips = names, len(names) <= MOST_CHIPS
            self.setUniformItemSizes(not are_chips)
            self.setFlow(self.Flow.LeftToRight if are_chips else self.Flow.TopToBottom)
            self.setWrapping(are_chips)
            self._model.setStringList(names)
            self._fit()

    def mark(self, name: str | None) -> None:
        if name in self.names:
            self.setCurrentIndex(self._model.index(self.names.index(name)))
        else:
            self.clearSelection()

    def width_in_one_row(self) -> int:
        return sum(self.chip_width(name) for name in self.names[:MOST_CHIPS]) + 2

    def chip_width(self, name: str) -> int:
        return min(self.fontMetrics().horizontalAdvance(name) + 2 * _PADDING + 2, _WIDEST_CHIP) + _GAP

    def startDrag(self, actions: Qt.DropAction) -> None:
        self.dragged.emit(self.names[self.currentIndex().row()])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() in (*common.ENTER, Qt.Key.Key_Space) and not event.modifiers():
            self._choose_current()
        elif event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                self._choose_current()

    def _choose_current(self) -> None:
        if self.currentIndex().isValid():
            self.chosen.emit(self.names[self.currentIndex().row()])

    def _fit(self) -> None:
        rows, used = 1, 0
        for width in map(self.chip_width, self.names[:MOST_CHIPS]):
            rows, used = (rows + 1, width) if used and used + width >= self.width() else (rows, used + width)
        height = rows * (_CHIP_HEIGHT + _GAP) if self.isWrapping() else _TALLEST
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if height < _TALLEST else policy.ScrollBarAsNeeded)
        self.setFixedHeight(min(height, _TALLEST))


class _Names(QStringListModel):
    def flags(self, index: common.Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class _Chip(QStyledItemDelegate):
    def __init__(self, view: FileChips) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: common.Index) -> QSize:
        if self._view.isWrapping():
            return QSize(self._view.chip_width(index.data()), _CHIP_HEIGHT + _GAP)
        return QSize(1, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: common.Index) -> None:
        is_chip, state = self._view.isWrapping(), option.state
        gap, is_chosen = _GAP if is_chip else 0, state & State.State_Selected
        box = QRectF(option.rect).adjusted(0.5, 0.5, -gap - 0.5, -gap - 0.5)
        is_outlined = state & State.State_HasFocus or (is_chosen and is_chip)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.colour("accent" if is_outlined else "border" if is_chip else "surface"))
        painter.setBrush(
            theme.colour("tint" if is_chosen else "subtle" if state & State.State_MouseOver else "surface")
        )
        painter.drawRoundedRect(box, 7, 7)
        box.adjust(_PADDING, 0, 2 - _PADDING, 0)
        name = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideMiddle, int(box.width()))
        painter.setPen(theme.colour("text"))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, name)
        painter.restore()
