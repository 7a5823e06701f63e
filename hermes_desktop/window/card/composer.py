"""The box in which a person writes a comment or a message."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from board.cards import CardSummary
from board.statuses import Status
from hermes_desktop.window.card.attachment_input import TextBox
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

_PASSED_ON = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Composer(TextBox):
    """Enter sends, and Shift+Enter starts a new line. An answer on a card is a decision, so that takes Ctrl+Enter."""

    submitted = Signal()
    passed_on = Signal(QKeyEvent)  # A key that means nothing in an empty box, if it `passes_keys`.

    def __init__(self) -> None:
        super().__init__(takes_files=False)
        self.setAccessibleName(tr("Comment"))
        self.setProperty("submits", True)
        self.passes_keys = self._is_an_answer = False
        self.setFixedHeight(56)

    def show_for(self, card: CardSummary) -> None:
        self._is_an_answer = self.passes_keys and card.wait is not None and card.wait.kind == "question"
        hint = tr("Tell the agent something. It reads this before its next step.")
        if card.timing:
            hint = tr("Every later run gets this comment.")
        elif self._is_an_answer:
            hint = tr("Type your answer. Ctrl+Enter sends it.")
        elif card.wait and card.wait.kind == "question":
            hint = tr("Type your answer, and press Enter.")
        elif card.status is Status.REVIEW:
            hint = tr("Say what to change. Ctrl+Enter sends it back with that.")
        elif card.wait and card.wait.is_a_request and self.passes_keys:
            hint = tr("Say what to do instead. Ctrl+Enter denies it with that.")
        elif card.status is Status.BLOCKED and self.passes_keys:
            hint = tr("Say what to try. Ctrl+Enter retries with that.")
        elif card.status not in (Status.READY, Status.RUNNING):
            hint = tr("Add a comment. The agent reads it if the card runs again.")
        self.setPlaceholderText(hint)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_undo = event.matches(QKeySequence.StandardKey.Undo) and not self.document().isUndoAvailable()
        is_a_plain_arrow = event.key() in _PASSED_ON and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        is_a_new_line = event.modifiers() & Qt.KeyboardModifier.ShiftModifier or (
            self._is_an_answer and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        )
        if event.key() in common.ENTER and not is_a_new_line:
            self.submitted.emit()
        elif self.passes_keys and self.document().isEmpty() and (is_undo or is_a_plain_arrow):
            self.passed_on.emit(event)
        else:
            super().keyPressEvent(event)
