"""The stretch of one column that is near the screen, and the delegate that paints its cards."""

import time
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from board import cards
from board.cards import CardSummary
from board.cards.filters import EVERYTHING, Filter
from board.statuses import Status
from hermes_desktop.window.board import card_tile
from hermes_desktop.window.board.selection import Selection
from hermes_desktop.window.board.tile_layout import TileLayout
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import tr

HELD = 48  # Cards; more on a screen that shows over a third of that.
SPACING = 8
LOWEST_CARD = 66
_ROOT = QModelIndex()


class CardModel(QAbstractListModel):
    def __init__(self, controller: BoardController, status: Status, selection: Selection, parent: QObject) -> None:
        super().__init__(parent)
        self.controller, self.status, self.selection = controller, status, selection
        self.cards: list[CardSummary] = []
        self.board, self.only = 0, EVERYTHING
        self.skip, self.held = 0, HELD

    def aim(self, board: int, only: Filter) -> bool:
        """Whether that is another list than before."""
        is_other = (board, only) != (self.board, self.only)
        self.board, self.only, self.skip = board, only, 0 if is_other else self.skip
        return is_other

    def load(self) -> None:
        found = self._read()
        if self.skip and len(found) < self.held:  # The column has shrunk, or this is its end.
            self.skip = max(0, len(self.ids()) - self.held)
            found = self._read()
        self.beginResetModel()
        self.cards = found
        self.endResetModel()

    def ids(self) -> list[int]:
        """Of the whole column."""
        return cards.ids_in(self.controller.store, self.board, self.status, self.only)

    def row_of(self, card_id: int | None) -> int | None:
        return next((row for row, card in enumerate(self.cards) if card.id == card_id), None)

    def rowCount(self, parent: common.Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: common.Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        card = self.cards[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            words = " ".join(card_tile.draw(card, 4000, self.controller).words)
            return f"{words} {tr('Selected')}" if card.id in self.selection.picked else words
        if role == Qt.ItemDataRole.ToolTipRole and len(card.title) > 50:
            return common.tip(card.title)
        return card.title if role == Qt.ItemDataRole.DisplayRole else None

    def _read(self) -> list[CardSummary]:
        return cards.column(self.controller.store, self.board, self.status, self.held, self.only, self.skip)


class CardDelegate(QStyledItemDelegate):
    outgrown = Signal()  # A tile that was laid out again has another height.

    def __init__(self, model: CardModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        self._layouts: dict[int, tuple[tuple[object, ...], TileLayout]] = {}
        self.width = 0  # Until its list has one.
        self.dragged: set[int] = set()

    def tile(self, card: CardSummary) -> TileLayout:
        """The card's tile, laid out again only when something that it shows has changed."""
        is_dated = card.timing or card.due
        shown = (card, self.width, card_tile.passing(card, self._model.controller), is_dated and time.time() // 900)
        if (old := self._layouts.get(card.id)) is None or old[0] != shown:
            if len(self._layouts) > 3 * self._model.held:
                self._layouts = {held.id: kept for held in self._model.cards if (kept := self._layouts.get(held.id))}
            self._layouts[card.id] = (shown, card_tile.draw(card, self.width, self._model.controller))
            if old and old[1].height != self._layouts[card.id][1].height:
                self.outgrown.emit()
        return self._layouts[card.id][1]

    def height(self, card: CardSummary) -> int:
        """With the gap below it. The clock and the model's status count only once the card is painted."""
        if not self.width:
            return LOWEST_CARD
        kept = self._layouts.get(card.id)
        return (kept[1] if kept and kept[0][:2] == (card, self.width) else self.tile(card)).height + SPACING

    def forget(self, card_id: int) -> None:
        self._layouts.pop(card_id, None)

    def sizeHint(self, option: QStyleOptionViewItem, index: common.Index) -> QSize:
        return QSize(self.width, self.height(self._model.cards[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: common.Index) -> None:
        card, selection = self._model.cards[index.row()], self._model.selection
        outline = "strong_border" if option.state & QStyle.StateFlag.State_MouseOver else "border"
        outline = {selection.opened: "muted", selection.focused: "accent"}.get(card.id, outline)
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.setOpacity(0.35 if card.id in self.dragged else 1)
        self.paint_card(painter, card, outline)
        painter.restore()

    def paint_card(self, painter: QPainter, card: CardSummary, outline: str, badge: str = "") -> None:
        tile, is_picked = self.tile(card), card.id in self._model.selection.picked
        pen = 2.0 if outline == "accent" else 1.0
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("accent" if is_picked else outline), pen))
        painter.setBrush(theme.colour("tint" if is_picked else "surface"))
        painter.drawRoundedRect(QRectF(pen / 2, pen / 2, self.width - pen, tile.height - pen), 8, 8)
        tile.paint(painter)
        if badge := badge or ("✓" if is_picked else ""):
            box = QRectF(0, 0, 10 + 7 * len(badge), 17)
            box.moveBottomRight(QPointF(self.width - 6, tile.height - 6))
            theme.fill(painter, box, "accent", 8.5)
            painter.setFont(theme.font(11, 600))
            painter.setPen(theme.colour("on_accent"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, badge)
