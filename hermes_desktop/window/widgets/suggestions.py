"""A list of suggestions for what is being typed in a text field, of one line or many."""

import re

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QStringListModel, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit, QListView, QPlainTextEdit, QStyledItemDelegate

from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

SHOWN = 8
WIDTH = 420
Field = QLineEdit | QPlainTextEdit


class Suggestions(QObject):
    """Enter or Tab takes the chosen one, and Esc closes the list. While it is closed, the field gets every key."""

    def __init__(self, field: Field, trigger: re.Pattern[str]) -> None:
        """`trigger` is looked for in the line up to the cursor. Its first group is what a suggestion replaces."""
        super().__init__(field)
        self._field, self._trigger = field, trigger
        self._insertions: dict[str, str] = {}
        self._is_wanted = False
        self._rows, self.list = QStringListModel(self), common.named(QListView(), tr("Suggestions"))
        self._completer = QCompleter(self._rows, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(SHOWN)
        self._completer.setPopup(common.styled(self.list, role="suggestions"))
        self._completer.setWidget(field)
        self.list.setUniformItemSizes(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setItemDelegate(QStyledItemDelegate(self.list))  # The completer's own ignores the style sheet.
        self.list.installEventFilter(self)  # After the completer, and so asked before it.
        self.list.clicked.connect(self._take)
        (field.textEdited if isinstance(field, QLineEdit) else field.textChanged).connect(self._edited)
        field.cursorPositionChanged.connect(self._moved, Qt.ConnectionType.QueuedConnection)

    def matches(self, typed: str) -> dict[str, str]:
        """Each row's text, the best first, with what it inserts."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the matches anew, unless the person has closed the list or gone elsewhere."""
        has_focus = self._field.isVisible() and self._field.window().focusWidget() is self._field
        typed = self._typed() if self._is_wanted and has_focus else ""
        self._insertions = self.matches(typed) if typed else {}
        if not self._insertions:
            self.list.hide()
            return
        self._rows.setStringList(list(self._insertions))
        self._completer.complete(self._anchor())
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        key = common.pressed_key(event)
        if key == Qt.Key.Key_Escape:
            self._close()
        elif key in (*common.ENTER, Qt.Key.Key_Tab):
            self._take(self.list.currentIndex())
        else:
            return False
        return True

    def _edited(self) -> None:
        self._is_wanted = True
        self.refresh()

    def _moved(self) -> None:
        if self.list.isVisible():
            self.refresh()

    def _close(self) -> None:
        self._is_wanted = False
        self.list.hide()

    def _take(self, row: common.Index) -> None:
        if insertion := self._insertions.get(row.data()):
            replacement, length = QInputMethodEvent(), len(self._typed().encode("utf-16-le")) // 2
            replacement.setCommitString(insertion, -length, length)
            QApplication.sendEvent(self._field, replacement)
        self._close()

    def _typed(self) -> str:
        if isinstance(self._field, QLineEdit):
            line, at = self._field.text(), self._field.cursorPosition()
        else:
            line, at = self._field.textCursor().block().text(), self._field.textCursor().positionInBlock()
        before = line.encode("utf-16-le", "replace")[: 2 * at].decode("utf-16-le", "replace")  # As Qt counts.
        return found[1] if (found := self._trigger.search(before[-300:])) else ""

    def _anchor(self) -> QRect:
        """What the list opens under: the field, or in one of many lines, the cursor's line."""
        line = self._field.rect()
        if isinstance(self._field, QPlainTextEdit):
            line = self._field.cursorRect().translated(self._field.viewport().pos() + QPoint(0, 4))
        return QRect(0, line.top(), WIDTH, line.height() + 2)
