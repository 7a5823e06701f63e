"""The box in which a person writes a comment or a message."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from board.cards import CardSummary
from board.statuses import Status
from hermes_desktop.window.card.attachment_input import TextBox
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


class Composer(TextBox):
    """Enter sends, and Shift+Enter starts a new line."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__(takes_files=False)
        self.setAccessibleName(tr("Comment"))
        self.setProperty("submits", True)
        self.setFixedHeight(64)

    def show_for(self, card: CardSummary) -> None:
        hint = tr("Tell the agent something. It reads this before its next step.")
        if card.timing:
            hint = tr("Every later run gets this comment.")
        elif card.wait and card.wait.kind == "question":
            hint = tr("Type your answer, and press Enter.")
        elif card.status is Status.REVIEW:
            hint = tr("Say what to change, then press Send back.")
        self.setPlaceholderText(hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in common.ENTER and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.submitted.emit()
        else:
            super().keyPressEvent(event)
