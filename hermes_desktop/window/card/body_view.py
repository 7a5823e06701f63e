"""A card's Markdown body, with a real check box for each item of its checklists."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QTextBlock, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QCheckBox

from board import cards
from board.cards import Card, checklists
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import MARKDOWN, TextView
from hermes_desktop.wording.language import tr

MOST_BOXES = 500  # Further ones are only drawn.
_NEAREST = 20
_Marker = QTextBlockFormat.MarkerType


class Body(TextView):
    def __init__(self, controller: BoardController) -> None:
        self.boxes: list[QCheckBox] = []
        self._places: list[int] = []  # Where each box's item starts in the document.
        super().__init__(markdown=True)
        self._controller, self._card_id = controller, 0
        self.setAccessibleName(tr("The card's text"))
        self.document().documentLayout().documentSizeChanged.connect(self._place)
        self.hide()

    def show_for(self, card: Card) -> None:
        self._card_id = card.id
        self.set_text(card.body)
        self.setVisible(bool(card.body.strip()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place()

    def _fill(self, shown: str) -> None:
        self._places = []
        super()._fill(shown)
        items = _items(self.document())[:MOST_BOXES]
        while len(self.boxes) > len(items):
            common.discard(self.boxes.pop())
        while len(self.boxes) < len(items):  # Those that are there stay, and so does the focus.
            self._add_box()
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        for box, item in zip(self.boxes, items, strict=True):
            box.setChecked(item.blockFormat().marker() == _Marker.Checked)
            box.setAccessibleName(item.text())
            if listed := item.textList():
                listed.remove(item)  # It keeps its indent, and loses the mark that Qt would draw.
        editing.endEditBlock()
        self._places = [item.position() for item in items]
        self._place()

    def _add_box(self) -> None:
        box = QCheckBox(self.viewport())
        box.setFixedSize(18, 18)
        box.setCursor(Qt.CursorShape.PointingHandCursor)
        box.clicked.connect(partial(self._tick, len(self.boxes)))
        self.setTabOrder(self.boxes[-1] if self.boxes else self, box)
        self.boxes.append(box)
        box.show()

    def _place(self) -> None:
        for box, position in zip(self.boxes, self._places, strict=False):
            cursor = QTextCursor(self.document())
            cursor.setPosition(position)
            start = self.cursorRect(cursor)
            is_reversed = cursor.block().textDirection() == Qt.LayoutDirection.RightToLeft
            box.move(start.left() + (4 if is_reversed else -20), start.center().y() - 8)

    def _tick(self, number: int, _: bool = False) -> None:
        body = cards.get(self._controller.store, self._card_id).body
        new = _toggled(body, number) if body == self.text else None
        if new is None:
            self._controller.toast(tr("That box could not be ticked here; edit the text under Details."))
        if new is not None and operations.edit(self._controller, self._card_id, (), body=new):
            body = new
        else:
            self.boxes[number].toggle()
        self.set_text(body)


def _items(document: QTextDocument) -> list[QTextBlock]:
    found, block = [], document.begin()
    while block.isValid():
        if block.textList() and block.blockFormat().marker() != _Marker.NoMarker:
            found.append(block)
        block = block.next()
    return found


def _ticks(body: str) -> list[bool]:
    document = QTextDocument()
    document.setMarkdown(body, MARKDOWN)
    return [item.blockFormat().marker() == _Marker.Checked for item in _items(document)]


def _toggled(body: str, shown: int) -> str | None:
    """Qt and the board can count boxes differently, as in indented code, so the edit is checked by its effect."""
    wanted = [ticked != (number == shown) for number, ticked in enumerate(_ticks(body))]
    nearest = sorted(range(len(checklists.boxes(body))), key=lambda number: abs(number - shown))[:_NEAREST]
    return next((new for new in map(partial(checklists.toggled, body), nearest) if _ticks(new) == wanted), None)
