"""One comment under its line, to read or to write."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from board import limits
from board.cards.line_comments import LineComment
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import tr

MOST_SHOWN = 4_000  # Characters.


def _is_enter(event: QKeyEvent) -> bool:
    return event.key() in common.ENTER and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier


class _Editor(QPlainTextEdit):
    """Enter and Escape both keep what is written, and Shift+Enter starts a new line."""

    finished = Signal()

    def event(self, event: QEvent) -> bool:
        """Here Ctrl+Enter saves the comment too, and never accepts the card."""
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and _is_enter(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_enter(event) or event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)


class CommentBox(QFrame):
    edit_requested = Signal()
    delete_requested = Signal()

    def __init__(self, parent: QWidget, comment: LineComment) -> None:
        super().__init__(parent)
        self.comment = comment
        self.caption, self._quote, self.text = common.Line(role="small"), common.Line(role="muted"), common.paragraph()
        self._quote.setFont(theme.font(12, mono=True))
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setMinimumWidth(10)
        self.editor = common.named(_Editor(placeholderText=tr("Say what to change here")), tr("Comment on this line"))
        self.editor.setTabChangesFocus(True)
        self.editor.setFixedHeight(72)
        self.editor.setProperty("submits", True)
        self._edit = common.button(tr("Edit"), self.edit_requested.emit, "link")
        self._save = common.button(tr("Save draft"), self.editor.finished.emit, "link")
        self._delete = common.button(tr("Delete"), self.delete_requested.emit, "link")
        head = common.row(self.caption, self._edit, self._save, self._delete, grow=0)
        self.setLayout(common.stack(head, self._quote, self.text, self.editor, gap=3, margins=(12, 7, 12, 9)))
        self.setCursor(Qt.CursorShape.ArrowCursor)

    def show_at(self, line: int | None, has_changed: bool, is_editing: bool) -> None:
        """With no `line`, if the diff in sight does not have it."""
        comment = self.comment
        if line is None:
            caption = tr("Draft, on {path}, line {number}", path=comment.path, number=comment.line)
        elif comment.is_old:
            caption = tr("Sent, on old line {number}" if comment.is_sent else "Draft, on old line {number}")
        else:
            caption = tr("Sent, on line {number}" if comment.is_sent else "Draft, on line {number}")
        if line is not None:
            caption = caption.format(number=line) + (f" · {tr('it has changed since')}" if has_changed else "")
        self.caption.setText(caption)
        common.show_text(self._quote, comment.code if line is None or has_changed else "")
        common.show_text(self.text, "" if is_editing else limits.shortened(comment.text, MOST_SHOWN))
        self.editor.setVisible(is_editing)
        self._save.setVisible(is_editing)
        self._edit.setVisible(not (comment.is_sent or is_editing))
        self._delete.setVisible(not comment.is_sent)
        common.styled(self, role="line_comment", sent=comment.is_sent)
