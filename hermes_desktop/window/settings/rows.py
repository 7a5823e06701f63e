"""One setting as a row: its title, help, control and default. A change is stored as it is made."""

import re
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from agent.config import config_file, keys, option_index
from agent.config.config_file import Config
from agent.config.options import Option, parsers
from board.errors import Problem
from board.home import Home
from board.translatable import Text
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.settings.layout import Part
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import sentence, tr

WIDE, NARROW = 230, 130
_ONLY_A_VARIABLE = re.compile(r"(Bearer |Basic )?\$\{\w+\}")


class Choices(QComboBox):
    """Scrolling the page past it changes nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(WIDE)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Row(Part):
    def __init__(self, home: Home, name: str, option: Option, control: QWidget, *beside: QWidget) -> None:
        title, about = tr(option.title), tr(option.help)
        super().__init__(name, option.title, title, about)
        self._home, self.name, self.option, self.control = home, name, option, control
        self.error = common.Message()
        self.default = common.label(tr("Default: {value}", value=self._default()), "small")
        self.resetter = common.button(
            tr("Reset"), self._reset, "quiet", tr("Reset {setting} to its default", setting=title)
        )
        control.setAccessibleName(title)
        self._about = about
        self._say("")
        heading = common.row(common.Line(title), self.default, None, gap=10)
        words = common.stack(heading, common.paragraph(about, "small"), gap=2)
        line = common.row(words, self.resetter, control, *beside, grow=0)
        line.setAlignment(words, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(common.stack(line, self.error, gap=4))
        self.setTabOrder(control, self.resetter)

    def show_config(self, configured: Config) -> None:
        self._show(configured[self.name])
        self.resetter.setVisible(configured[self.name] != self.option.default or bool(self.error.text()))

    def _show(self, value: Any) -> None:
        raise NotImplementedError

    def _default(self) -> str:
        return option_index.shown(self.option.default) or (tr(self.option.unset) if self.option.unset else tr("None"))

    def _store(self, value: Any) -> bool:
        try:
            config_file.change(self._home, {self.name: None if value in (None, "") else self.option.read(value)})
        except Problem as problem:
            self._say(message_of(problem))
        except ValueError as error:
            self._say(tr("Not saved: it must be {wanted}.", wanted=sentence(str(error))))
        else:
            self._say("")
        return not self.error.text()

    def _choose(self, value: Any) -> None:
        self._store(value)
        self.changed.emit()

    def _reset(self) -> None:
        self.control.setFocus()
        self._choose(None)

    def _say(self, error: str) -> None:
        self.error.say(error)
        self.control.setAccessibleDescription(error or self._about)


class SwitchRow(Row):
    def __init__(self, home: Home, name: str, option: Option) -> None:
        self.box = QCheckBox()
        super().__init__(home, name, option, self.box)
        self.box.clicked.connect(self._choose)

    def _show(self, value: Any) -> None:
        self.box.setChecked(bool(value))

    def _default(self) -> str:
        return tr("On") if self.option.default else tr("Off")


class ChoiceRow(Row):
    def __init__(self, home: Home, name: str, option: Option) -> None:
        unset = [(None, tr(option.unset) if option.unset else tr("None"))] if option.default is None else []
        self.box = common.offer(Choices(), [*unset, *((value, tr(title)) for value, title in option.choices.items())])
        super().__init__(home, name, option, self.box)
        self.words += " " + " ".join(map(tr, option.choices.values()))
        self.box.activated.connect(lambda: self._choose(self.box.currentData()))

    def _show(self, value: Any) -> None:
        if value is not None and self.box.findData(value) < 0:  # One that another package adds.
            self.box.addItem(option_index.shown(value), value)
        self.box.setCurrentIndex(max(self.box.findData(value), 0))

    def _default(self) -> str:
        return self.box.itemText(max(self.box.findData(self.option.default), 0))


class TextRow(Row):
    """Stored on Enter, or on leaving the field. Until then, what is typed outlasts a change on disk."""

    def __init__(self, home: Home, name: str, option: Option, *beside: QWidget) -> None:
        self.field = QLineEdit()
        self.field.setFixedWidth(WIDE)
        self._stored = ""
        super().__init__(home, name, option, self.field, *beside)
        self.field.setPlaceholderText(option_index.shown(option.default))
        self.field.editingFinished.connect(self.save)

    def save(self) -> bool:
        if self.field.text() == self._stored:
            self._say("")
        elif self._store(self.field.text().strip()):
            self._stored = self.field.text()
        self.changed.emit()
        return not self.error.text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.field.text() != self._stored:
            self.field.setText(self._stored)
            self.save()
        else:
            event.ignore()

    def _show(self, value: Any) -> None:
        shown = "" if value == self.option.default else option_index.shown(value)
        if self.field.text() == self._stored != shown:
            self.field.setText(shown)
        self._stored = shown

    def _reset(self) -> None:
        self.field.setText(self._stored)
        super()._reset()


class NumberRow(TextRow):
    """Not a spin box, which cannot be left empty."""

    def __init__(self, home: Home, name: str, option: Option) -> None:
        super().__init__(home, name, option)
        self.field.setFixedWidth(NARROW)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.field.setInputMethodHints(Qt.InputMethodHint.ImhFormattedNumbersOnly)


class PathRow(TextRow):
    def __init__(self, home: Home, name: str, option: Option) -> None:
        browser = common.button(tr("Choose…"), lambda: self._browse())
        browser.setAccessibleName(tr("Choose {setting}", setting=tr(option.title)))
        super().__init__(home, name, option, browser)
        self.field.setFixedWidth(WIDE - browser.sizeHint().width() - 8)

    def _browse(self) -> None:
        mode = dialogs.FOLDER if self.option.read is parsers.folder else dialogs.FILE
        dialog = dialogs.file_dialog(self, tr(self.option.title), mode, self.field.setText, self.field.text())
        dialog.fileSelected.connect(self.save)
        dialog.open()


class HeadersRow(Row):
    """Stored on leaving the field. A stored value is hidden, unless it only names a variable."""

    def __init__(self, home: Home, name: str, option: Option) -> None:
        self.field = QPlainTextEdit(placeholderText="X-Team=${TEAM_ID}")
        self.field.setFixedSize(WIDE, 70)
        self.field.setTabChangesFocus(True)
        self._stored: dict[str, str] = {}
        self._shown = ""
        super().__init__(home, name, option, self.field)
        self.field.installEventFilter(self)

    def save(self) -> bool:
        if (typed := self.field.toPlainText()) == self._shown:
            self._say("")
            return True
        try:
            headers = {name: self._revealed(name, value) for name, value in parsers.headers(typed).items()}
        except ValueError as error:
            self._say(tr("Not saved: it must be {wanted}.", wanted=sentence(str(error))))
        else:
            if self._store(headers or None):
                self._shown = typed
        self.changed.emit()
        return not self.error.text()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() != Qt.FocusReason.PopupFocusReason:
            self.save()
        return False

    def _revealed(self, name: str, value: str) -> str:
        if value == keys.HIDDEN and name not in self._stored:
            raise ValueError(Text("typed anew for {name}, whose value is not stored", name=name))
        return self._stored[name] if value == keys.HIDDEN else value

    def _show(self, value: Any) -> None:
        hidden = {name: text if _ONLY_A_VARIABLE.fullmatch(text) else keys.HIDDEN for name, text in value.items()}
        shown = "\n".join(f"{name}={text}" for name, text in hidden.items())
        if self.field.toPlainText() == self._shown != shown:
            self.field.setPlainText(shown)
        self._stored, self._shown = value, shown

    def _reset(self) -> None:
        self.field.setPlainText(self._shown)
        super()._reset()


def row_for(home: Home, name: str, option: Option) -> Row:
    if option.read is parsers.switch:
        return SwitchRow(home, name, option)
    if option.read is parsers.headers:
        return HeadersRow(home, name, option)
    if option.choices:
        return ChoiceRow(home, name, option)
    if option.read in (parsers.whole, parsers.count, parsers.dollars):
        return NumberRow(home, name, option)
    return (PathRow if option.read in (parsers.path, parsers.folder) else TextRow)(home, name, option)
