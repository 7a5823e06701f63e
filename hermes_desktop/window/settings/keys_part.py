"""Named secrets: stored, listed by name and removed, and never shown."""

import os
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QLayout, QLineEdit

from agent.config import keys
from agent.config.config_file import Config
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.parts import ErrorLine, Part
from hermes_desktop.window.settings.rows import Choices
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr


class KeysPart(Part):
    def __init__(self, controller: BoardController, names: list[str], any_name: bool = False) -> None:
        """For these names; with `any_name`, they are only suggestions."""
        about = tr("A key goes to the system's keyring, or else to a private file. It is never shown again.")
        super().__init__(*names, tr("Keys"), tr("API key"), about)
        self._controller, self._names, self._any_name = controller, names, any_name
        self._listed: dict[str, str] | None = None
        self.is_busy = False
        self.name: QComboBox = Choices()
        self.name.setEditable(any_name)
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.addItems(names)
        if editor := self.name.lineEdit():
            self.name.setCurrentIndex(-1)
            editor.setPlaceholderText(tr("Choose or type a name"))
        self.value = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.value.returnPressed.connect(self._add)
        self.adder = common.button(tr("Store"), self._add)
        self.error = ErrorLine()
        self._list = common.stack(gap=4)
        form = common.row(common.titled(tr("Key's name"), self.name), common.titled(tr("Key"), self.value, self.adder))
        form.setStretch(1, 1)
        self.setLayout(common.stack(form, common.label(about, "small", wrap=True), self.error, self._list))

    def show_config(self, configured: Config) -> None:
        try:
            kept = keys.saved(self._controller.store.home)
        except Problem as problem:
            self.error.say(sentence(str(problem)))
            return
        listed = {name: "environment" for name in self._names if os.environ.get(name)} | {
            name: "keyring" if in_keyring else "file"
            for name, in_keyring in kept.items()
            if self._any_name or name in self._names
        }
        if listed != self._listed:
            self._listed = listed
            common.clear(self._list)
            for name in sorted(listed):
                self._list.addLayout(self._line(name, listed[name]))

    def save(self) -> bool:
        """A key that is pasted and not yet stored would be lost with the window."""
        if self.value.text() and not self.is_busy:
            home, name = self._controller.store.home, self.name.currentText().strip()
            self._done(_refusal(partial(keys.save_named, home, name, self.value.text())), True)
        return self.is_busy or not self.value.text()

    def _line(self, name: str, where: str) -> QLayout:
        said = {"keyring": tr("In the keyring"), "file": tr("In .env"), "environment": tr("From the environment")}
        line = common.row(common.Line(name), common.label(said[where], "small"))
        line.setStretch(0, 1)
        if where != "environment":
            removal = partial(keys.remove_named, self._controller.store.home, name)
            remover = common.button(tr("Remove"), partial(self._start, removal, False), "quiet")
            remover.setAccessibleName(tr("Remove {name}", name=name))
            line.addWidget(remover)
        return line

    def _add(self) -> None:
        name = self.name.currentText().strip()
        self._start(partial(keys.save_named, self._controller.store.home, name, self.value.text()), True)

    def _start(self, work: Callable[[], object], is_typed: bool) -> None:
        """Off the window's thread, as a keyring may wait to be unlocked."""
        if not self.is_busy:
            self.is_busy = True
            self.value.setReadOnly(True)
            self._controller.aside(partial(_refusal, work), lambda refusal: self._done(refusal, is_typed))

    def _done(self, refusal: str | None, is_typed: bool) -> None:
        self.is_busy = False
        self.value.setReadOnly(False)
        self.error.say(sentence(refusal) if refusal else "")
        if refusal == "":
            if is_typed:
                self.value.setText("")  # Unlike clear(), this cannot be undone.
            self.changed.emit()


def _refusal(work: Callable[[], object]) -> str:
    try:
        work()
    except Problem as problem:
        return str(problem)
    return ""
