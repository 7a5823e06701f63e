"""The Inbox's list. Only the rows in sight are read from the board, and painted."""

import time
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from board import cards
from board.cards import CardSummary
from board.cards.inbox import Item
from board.db.store import Store
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.window.widgets.plain_text import plain
from hermes_desktop.wording import inbox_wording
from hermes_desktop.wording.inbox_wording import Piece
from hermes_desktop.wording.language import tr

ROW, HEADING, LEFT, RIGHT = 52, 34, 30, 18
_ROOT = QModelIndex()
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Items(QAbstractListModel):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.items: list[Item] = []
        self._read: dict[int, tuple[CardSummary, list[Piece]]] = {}

    def show(self, items: list[Item]) -> None:
        self.layoutAboutToBeChanged.emit()
        self.items, self._read = items, {}
        self.layoutChanged.emit()

    def card_at(self, row: int) -> tuple[CardSummary, list[Piece]]:
        if (card_id := self.items[row].card) not in self._read:
            card = cards.summary(self._store, card_id)
            self._read[card_id] = card, inbox_wording.detail(self._store, card, plain)
        return self._read[card_id]

    def begins_a_group(self, row: int) -> bool:
        return row == 0 or self.items[row].group != self.items[row - 1].group

    def rowCount(self, parent: common.Index = _ROOT) -> int:
        return len(self.items)

    def data(self, index: common.Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        card, detail = self.card_at(index.row())
        unread = tr("Unread") if self.items[index.row()].is_unread else ""
        return ". ".join(filter(None, [unread, card.title, *(piece.text for piece in detail), card.board]))


class ItemList(QListView):
    chosen = Signal(int)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.items, self.current = Items(store), 0
        self.setModel(self.items)
        self.setItemDelegate(_Rows(self))
        self.setAccessibleName(tr("Inbox"))
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        common.styled(self, role="cards")
        self.pressed.connect(lambda index: self.chosen.emit(self.items.items[index.row()].card))

    def mark(self, card_id: int) -> None:
        is_another, self.current = card_id != self.current, card_id
        row = next((row for row, item in enumerate(self.items.items) if item.card == card_id), None)
        if is_another and row is not None:
            self.setCurrentIndex(self.items.index(row))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The window's commands take it.


class _Rows(QStyledItemDelegate):
    def __init__(self, view: ItemList) -> None:
        super().__init__(view)
        self._view, self._items = view, view.items

    def sizeHint(self, option: QStyleOptionViewItem, index: common.Index) -> QSize:
        return QSize(100, ROW + (HEADING if self._items.begins_a_group(index.row()) else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: common.Index) -> None:
        item, (card, detail), whole = self._items.items[index.row()], self._items.card_at(index.row()), option.rect
        box = QRect(whole.x(), whole.bottom() + 1 - ROW, whole.width(), ROW)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if whole != box:
            heading = QRect(18, whole.y() + 10, whole.width() - 36, 22)
            _write(painter, heading, [Piece(tr(inbox_wording.HEADINGS[item.group]))], theme.font(12, 600))
        if item.card == self._view.current:
            painter.fillRect(box, theme.colour("tint"))
            painter.fillRect(QRect(0, box.y(), 3, ROW), theme.colour("accent"))
        if item.is_unread:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent"))
            painter.drawEllipse(QPointF(LEFT - 11, box.y() + 17), 3.5, 3.5)
        first, small = QRect(LEFT, box.y() + 7, box.width() - LEFT - RIGHT, 20), theme.font(12)
        age = inbox_wording.waited(time.time() - item.since)
        age_width = QFontMetrics(small).horizontalAdvance(age) + 1
        _write(painter, first.adjusted(first.width() - age_width, 0, 0, 0), [Piece(age)], small)
        title = [Piece(inbox_wording.kind(card), "purple"), Piece(card.title, "text")]
        _write(
            painter,
            first.adjusted(0, 0, -age_width - 10, 0),
            title,
            theme.font(13, 600 if item.is_unread else 400),
            " ",
        )
        second = first.translated(0, 19)
        board = QFontMetrics(small).elidedText(card.board, Qt.TextElideMode.ElideRight, 110)
        room = QFontMetrics(small).horizontalAdvance(f" · {board}") + 1
        end = _write(painter, second.adjusted(0, 0, -room, 0), detail, small)
        _write(painter, QRect(end, second.y(), room, second.height()), [Piece(f" · {board}")], small)


def _write(painter: QPainter, box: QRect, pieces: list[Piece], font: QFont, between: str = " · ") -> int:
    """On one line, as far as they fit. Returns where they end."""
    metrics, left = QFontMetrics(font), box.x()
    painter.setFont(font)
    shown = [piece for piece in pieces if piece.text]
    for text, colour in (
        part for piece in shown for part in ([Piece(between), piece] if piece is not shown[0] else [piece])
    ):
        fitting = metrics.elidedText(text, Qt.TextElideMode.ElideRight, max(box.right() + 1 - left, 0))
        painter.setPen(theme.colour(colour))
        painter.drawText(QRect(left, box.y(), box.right() + 2 - left, box.height()), _MIDDLE, fitting)
        left += metrics.horizontalAdvance(fitting)
        if fitting != text:
            break
    return left
