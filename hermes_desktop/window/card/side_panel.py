"""What the panels of a task and of a proposal share: one open card, whose typed text is never lost."""

import time

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QFrame, QLayout, QWidget

from board import cards
from board.cards import Card
from hermes_desktop.window.card.composer import Composer
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

WIDTH, NARROWEST = 430, 380
SECONDS_TO_SEE = 0.5  # A key that comes sooner was meant for what was there before.
WIDE = 700  # From here on, its buttons stand beside its title.


class SidePanel(QFrame):
    close_requested = Signal()
    fill_requested = Signal(bool)  # To fill the window, or no longer.
    dragged = Signal(int)  # Its left edge, to there in the window.

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._card: Card | None = None
        self._changed_at = 0.0
        self.composer = Composer()
        self.composer.submitted.connect(self.send)
        self._comment = Draft(controller, self, self.composer.toPlainText)
        self.composer.textChanged.connect(self._comment.touch)
        self.composer.passes_keys = True
        self.position = common.label("", "small")
        self.is_full = False
        self.filler = common.button("", lambda: self.fill_requested.emit(not self.is_full), "quiet")
        self.edge = _Edge(self)
        self.show_place(False, False, "")
        common.styled(self, role="panel")
        controller.draft_savers.append(self._save_drafts)

    @property
    def card(self) -> Card | None:
        return self._card

    @card.setter
    def card(self, card: Card | None) -> None:
        before, after = (each and (each.id, each.status, each.wait) for each in (self._card, card))
        self._card, self._changed_at = card, self._changed_at if before == after else time.monotonic()

    @property
    def has_been_seen(self) -> bool:
        """Whether the card, and what it asks, have been in sight for long enough to be decided by a key."""
        return time.monotonic() - self._changed_at >= SECONDS_TO_SEE

    def show_card(self, card_id: int | None) -> bool:
        """Show a card, or none. False if the open one has an edit that cannot be saved, and so stays."""
        if self.card and self.card.id == card_id:
            return True
        if not self.save():
            return False
        self._comment.close()
        self.card = None
        self.composer.setPlainText("" if card_id is None else self._comment.open(f"comment:{card_id}") or "")
        self.composer.moveCursor(QTextCursor.MoveOperation.End)
        self._open(None if card_id is None else cards.get(self._controller.store, card_id))
        return True

    def show_place(self, is_full: bool, can_resize: bool, position: str) -> None:
        self.is_full = is_full
        self.filler.setText(tr("Shrink") if is_full else tr("Expand"))
        self.filler.setToolTip(common.tip(f"{self.filler.text()} (F11)"))
        self.edge.setVisible(can_resize)
        common.show_text(self.position, position)

    def say_yes(self) -> None:
        """Do what its first button does; or with a comment typed, send that."""
        raise NotImplementedError

    def say_no(self) -> None:
        raise NotImplementedError

    def take_typing(self, event: QKeyEvent) -> None:
        """A printable key that nothing else wanted."""
        if self.composer.isVisible() and event.text().strip():
            self.composer.setFocus()
            self.composer.insertPlainText(event.text())

    def turn_page(self, pages: int) -> None:
        """The tallest thing in sight that can."""
        areas = (area for area in self.findChildren(QAbstractScrollArea) if area.isVisible())
        bars = [area.verticalScrollBar() for area in areas if area.verticalScrollBar().maximum()]
        if bar := max(bars, key=lambda bar: bar.height(), default=None):
            bar.triggerAction(
                QAbstractSlider.SliderAction.SliderPageStepAdd
                if pages > 0
                else QAbstractSlider.SliderAction.SliderPageStepSub
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.edge.setGeometry(0, 0, 6, self.height())
        self.edge.raise_()

    def drop(self) -> None:
        """Let go of a card that is no more, and of whatever was typed on it."""
        self.composer.clear()
        self.card = None
        self._open(None)

    def save(self) -> bool:
        raise NotImplementedError

    def send(self) -> bool:
        card, text = self.card, self.composer.toPlainText()
        if card is None or not text.strip():
            return True
        if sent := self._controller.run(lambda actions: actions.comment(card.id, text)):
            self.composer.clear()
            self._comment.store()
            if card.wait and card.wait.kind == "question":
                self._controller.history.record_for_good(card.id)
        return sent

    def _open(self, card: Card | None) -> None:
        raise NotImplementedError

    def _top(self, line: QWidget) -> QLayout:
        closer = common.button("✕", self.close_requested.emit, "quiet", tr("Close the card"))
        return common.row(line, self.position, self.filler, closer, gap=4, grow=0)

    def _save_drafts(self, card_id: int) -> bool:
        return self.card is None or self.card.id != card_id or (self.save() and self.send())


class _Edge(QWidget):
    def __init__(self, panel: SidePanel) -> None:
        super().__init__(panel)
        self._panel = panel
        self.setCursor(Qt.CursorShape.SplitHCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._panel.dragged.emit(self.mapTo(self.window(), event.position().toPoint()).x())
