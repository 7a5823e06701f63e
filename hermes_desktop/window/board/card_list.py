"""The view of one column's cards: scrolling through any number of them, clicks, and the start of a drag."""

from itertools import accumulate

from PySide6.QtCore import QMimeData, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QDrag, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication, QListView, QSizePolicy

from board import cards
from board.cards import CardSummary
from board.cards.filters import Filter
from board.statuses import Status
from hermes_desktop.window.board.card_model import HELD, LOWEST_CARD, SPACING, CardDelegate, CardModel
from hermes_desktop.window.board.selection import Selection
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence

MIME = "application/x-hermes-desktop-card"
GUTTER = 8  # Between columns; the scroll bar appears in it, so that cards keep their width.
SLIDE = 8  # Cards that are read at a time while scrolling.


class CardList(QListView):
    dragging = Signal(bool)
    menu_requested = Signal(QPoint)

    def __init__(self, controller: BoardController, status: Status, selection: Selection) -> None:
        super().__init__()
        common.own_viewport(self)
        self._controller, self._selection = controller, selection
        self._pressed: tuple[CardSummary, QPoint, Choice | None] | None = None
        self._heights: list[int] = []
        self._was_skipping = False
        self.cards = CardModel(controller, status, selection, self)
        self.tiles = CardDelegate(self.cards, self)
        self.setModel(self.cards)
        self.setItemDelegate(self.tiles)
        common.styled(self, role="cards")
        self.setAccessibleName(sentence(status.column))
        self.setMouseTracking(True)
        self.setAutoScroll(False)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        bar = self.verticalScrollBar()
        bar.setSingleStep(20)
        bar.actionTriggered.connect(self._slide, Qt.ConnectionType.QueuedConnection)
        bar.sliderReleased.connect(self._slide, Qt.ConnectionType.QueuedConnection)
        self.tiles.outgrown.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        selection.changed.connect(self.viewport().update)

    def load(self, board: int, only: Filter) -> None:
        if self.cards.aim(board, only):
            self.verticalScrollBar().setValue(0)
        self._reload()

    def refresh(self, changed: set[int]) -> None:
        """Repaint cards that have stayed in place. The list is measured again only if a height has changed."""
        for row, card in enumerate(self.cards.cards):
            if card.id in changed:
                self.tiles.forget(card.id)
                self.cards.cards[row] = cards.summary(self._controller.store, card.id)
                self.update(self.cards.index(row))
        self._fit()

    def repaint_cards(self, card_ids: set[int]) -> None:
        for row in (row for row, card in enumerate(self.cards.cards) if card.id in card_ids):
            self.update(self.cards.index(row))

    def reveal(self, card_id: int) -> bool:
        """Scroll to a card, however far down it is. False if the column does not show it."""
        row = self.cards.row_of(card_id)
        if row is None or not 2 <= row < len(self.cards.cards) - 2:
            if card_id not in (ids := self.cards.ids()):
                return False
            self.cards.skip = max(0, min(ids.index(card_id) - self.cards.held // 2, len(ids) - self.cards.held))
            self._reload()
        if (row := self.cards.row_of(card_id)) is not None:
            self.setCurrentIndex(self.cards.index(row))
            self.scrollTo(self.cards.index(row))
        return row is not None

    def card_near(self, y: int) -> int | None:
        below = self.gap_at(y - LOWEST_CARD // 2)[0]
        return below or next((card.id for card in self.cards.cards[-1:]), None)

    def box_of(self, card_id: int | None) -> tuple[int, int]:
        """The heights of its top and its middle in the viewport."""
        box = self.visualRect(self.cards.index(self.cards.row_of(card_id) or 0))
        return box.top(), box.center().y()

    def card_at(self, at: QPoint) -> CardSummary | None:
        return hit[0] if (hit := self._hit(at)) else None

    def gap_at(self, y: int) -> tuple[int | None, int]:
        """The gap nearest to a height in the viewport: the card below it, if any, and its own height."""
        top = -self.verticalScrollBar().value()
        for card, height in zip(self.cards.cards, self._heights, strict=True):
            if y < top + height // 2:
                return card.id, top - SPACING // 2
            top += height
        return None, top - SPACING // 2

    def sizeHint(self) -> QSize:
        return QSize(100, sum(self._heights))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.tiles.width != self.width() - GUTTER:
            row = self.cards.row_of(self._selection.focused)
            is_in_sight = row is not None and 0 <= self.box_of(self._selection.focused)[1] < self.height()
            self.tiles.width = self.width() - GUTTER
            self._lay_out()
            if is_in_sight:
                self.scrollTo(self.cards.index(row or 0))
        if self.cards.held < (needed := max(HELD, 3 * self.window().height() // LOWEST_CARD)):
            self.cards.held = needed
            self._reload()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        is_by_tab = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if is_by_tab and self.cards.row_of(self._selection.focused) is None:
            self._selection.focus(self.card_near(LOWEST_CARD // 2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.window().setFocus()  # Away from a field, so that the board's keys work.
        self._pressed = self._hit(event.position().toPoint()) if event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed = None  # The first click may have put another card's Allow under the pointer.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._pressed is None:
            shape, hit = Qt.CursorShape, self._hit(at)
            self.viewport().setCursor(shape.PointingHandCursor if hit and hit[2] else shape.ArrowCursor)
        elif (at - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance():
            (card, start, _), self._pressed = self._pressed, None
            self._drag(card, start)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        (card, _, choice), self._pressed = self._pressed or (None, None, None), None
        if card is None:
            return
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._selection.toggle(card.id)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            ids = self.cards.ids()
            ends = sorted(ids.index(end) for end in (card.id, self._selection.focused) if end in ids)
            self._selection.pick(ids[ends[0] : ends[-1] + 1] if ends else [])
            self._selection.focus(card.id)
        elif choice:
            choice.do()
        else:
            self._selection.clear()
            self._controller.open_requested.emit(card.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The window's commands take it.

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            event.ignore()
        elif card := self.card_at(event.pos()):
            if card.id not in self._selection.picked:
                self._selection.clear()
            self._selection.focus(card.id)
            self.menu_requested.emit(event.globalPos())

    def _hit(self, at: QPoint) -> tuple[CardSummary, QPoint, Choice | None] | None:
        if not (index := self.indexAt(at)).isValid():
            return None
        card, inside = self.cards.cards[index.row()], at - self.visualRect(index).topLeft()
        targets = self.tiles.tile(card).targets
        return card, at, next((choice for box, choice in targets if box.contains(inside)), None)

    def _drag(self, card: CardSummary, start: QPoint) -> None:
        ids = list(self._selection.picked) if card.id in self._selection.picked else [card.id]
        scale = self.devicePixelRatioF()
        picture = QPixmap(QSize(self.tiles.width, self.tiles.tile(card).height) * scale)
        picture.setDevicePixelRatio(scale)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            self.tiles.paint_card(painter, card, "accent", str(len(ids)) if len(ids) > 1 else "")
        data = QMimeData()
        data.setData(MIME, " ".join(map(str, ids)).encode())
        drag = QDrag(self)
        drag.setMimeData(data)
        drag.setPixmap(picture)
        drag.setHotSpot(start - self.visualRect(self.indexAt(start)).topLeft())
        self.tiles.dragged = set(ids)
        self.viewport().update()
        self.dragging.emit(True)
        drag.exec(Qt.DropAction.MoveAction)
        self.tiles.dragged = set()
        self.viewport().update()
        self.dragging.emit(False)

    def _reload(self) -> None:
        """Someone who has scrolled down goes on seeing the same cards, whatever has come or gone above them."""
        bar, before = self.verticalScrollBar(), self._tops()
        scrolled, is_held = bar.value(), bar.value() > 0 or self._was_skipping
        self.cards.load()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.cards.cards else Qt.FocusPolicy.NoFocus)
        self._lay_out()
        after, self._was_skipping = self._tops(), self.cards.skip > 0
        seen = (card_id for card_id, top in before.items() if top >= scrolled and card_id in after)
        if (anchor := next(seen, None)) and (is_held or self._was_skipping):
            scrolled += after[anchor] - before[anchor]
        bar.setValue(scrolled)
        if (row := self.cards.row_of(self._selection.focused)) is not None:
            self.setCurrentIndex(self.cards.index(row))

    def _tops(self) -> dict[int, int]:
        return dict(zip((card.id for card in self.cards.cards), accumulate([0, *self._heights]), strict=False))

    def _measure(self) -> list[int]:
        return [self.tiles.height(card) for card in self.cards.cards]

    def _fit(self) -> None:
        if self._measure() != self._heights:
            self._lay_out()

    def _lay_out(self) -> None:
        self._heights = self._measure()
        self.doItemsLayout()
        self.updateGeometry()

    def _slide(self) -> None:
        bar, model = self.verticalScrollBar(), self.cards
        if bar.isSliderDown():
            return
        near = min(bar.pageStep() // 2, bar.maximum() // 4)
        if len(model.cards) == model.held and bar.value() >= bar.maximum() - near:
            model.skip += SLIDE
        elif model.skip and bar.value() <= near:
            model.skip = max(0, model.skip - SLIDE)
        else:
            return
        self._reload()
