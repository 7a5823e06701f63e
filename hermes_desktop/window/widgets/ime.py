"""The Enter that ends an input method's composition submits nothing. Only the focused field is watched."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

# Korean input methods commit the syllable first, and then pass on the Enter that ended it.
ECHO_MS = 40


def guard(app: QApplication) -> None:
    if app.findChild(Guard) is None:
        Guard(app)


class Guard(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._is_composing = self._saw_enter = False
        self.echo = QTimer(self, singleShot=True, interval=ECHO_MS)
        app.focusChanged.connect(self._follow)
        self._follow(None, app.focusWidget())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent):
            was_composing, self._is_composing = self._is_composing, bool(event.preeditString())
            if was_composing and not self._is_composing and not self._saw_enter:
                self.echo.start()
            self._saw_enter = False
        elif isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                return False
            if self._is_composing or (self.echo.isActive() and not _breaks_the_line(watched, event)):
                event.accept()  # Of a ShortcutOverride, this keeps the key from every shortcut.
                if event.type() == QEvent.Type.KeyPress:
                    self._saw_enter = self._is_composing
                    self.echo.stop()
                    QApplication.inputMethod().commit()
                return True
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        self._is_composing = self._saw_enter = False
        self.echo.stop()
        if old:
            old.removeEventFilter(self)
        if new and new.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            new.installEventFilter(self)  # The last to be installed is asked first.
            if isinstance(new, QLineEdit) and (completer := new.completer()) and (popup := completer.popup()):
                popup.installEventFilter(self)  # While it is open, it gets the keys.


def _breaks_the_line(field: QObject, event: QKeyEvent) -> bool:
    """A text box in which a plain Enter submits says so with the property `submits`."""
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    is_plain = not held and not field.property("submits")
    return isinstance(field, QPlainTextEdit) and (is_plain or held == Qt.KeyboardModifier.ShiftModifier)
