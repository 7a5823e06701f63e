"""What the panels of a task and of a proposal share: one open card, whose typed text is never lost."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from board import cards
from board.cards import Card
from hermes_desktop.window.card.composer import Composer
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

WIDTH = 430


class SidePanel(QFrame):
    close_requested = Signal()

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self.card: Card | None = None
        self.composer = Composer()
        self.composer.submitted.connect(self.send)
        self._comment = Draft(controller, self, self.composer.toPlainText)
        self.composer.textChanged.connect(self._comment.touch)
        common.styled(self, role="panel")
        controller.draft_savers.append(self._save_drafts)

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
        return sent

    def _open(self, card: Card | None) -> None:
        raise NotImplementedError

    def _top(self, line: QWidget) -> QLayout:
        return common.row(line, common.button("✕", self.close_requested.emit, "quiet", tr("Close the card")), grow=0)

    def _save_drafts(self, card_id: int) -> bool:
        return self.card is None or self.card.id != card_id or (self.save() and self.send())
