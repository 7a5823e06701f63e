"""Named secrets: stored, listed by name and removed, and never shown."""

import os
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QLayout, QLineEdit

from agent.actions.cards import Actions
from agent.config import keys
from agent.config.config_file import Config
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.settings.layout import ListPart
from hermes_desktop.window.settings.rows import Choices
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


class KeysPart(ListPart):
    def __init__(self, controller: BoardController, names: list[str], any_name: bool = False) -> None:
        """For these names; with `any_name`, they are only suggestions."""
        about = tr("A key goes to the system's keyring, or else to a private file. It is never shown again.")
        super().__init__(controller, *names, tr("Keys"), tr("API key"), about)
        self._names, self._any_name, self.is_busy = names, any_name, False
        self.name: QComboBox = Choices()
        self.name.setEditable(any_name)
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.addItems(names)
        if editor := self.name.lineEdit():
            self.name.setCurrentIndex(-1)
            editor.setPlaceholderText(tr("Choose or type a name"))
        self.value = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.value.returnPressed.connect(lambda: self._add())
        self.adder = common.button(tr("Save key"), self._add)
        self.error = common.Message()
        name, value = common.titled(tr("Key name"), self.name), common.titled(tr("Key"), self.value, self.adder)
        form = common.row(name, value, grow=1)
        self.setLayout(common.stack(form, common.paragraph(about, "small"), self.error, self._list))

    def show_config(self, configured: Config) -> None:
        try:
            kept = keys.saved(self._home)
        except Problem as problem:
            self.error.say(message_of(problem))
            return
        places = {name: None for name in self._names if os.environ.get(name)}
        stored = {name: in_keyring for name, in_keyring in kept.items() if self._any_name or name in self._names}
        self._show_list(sorted((places | stored).items()), self._line)

    def save(self) -> bool:
        """A key that is pasted and not yet stored would be lost with the window."""
        if self.value.text():
            self._add(background=False)
        return self.is_busy or not self.value.text()

    def _line(self, name: str, in_keyring: bool | None) -> QLayout:
        place = {True: tr("In the keyring"), False: tr("In .env"), None: tr("From the environment")}[in_keyring]
        line = common.row(common.Line(name), common.label(place, "small"), grow=0)
        if in_keyring is not None:
            remove = partial(self._start, lambda _: keys.remove_named(self._home, name), is_typed=False)
            line.addWidget(common.button(tr("Remove"), remove, "quiet", tr("Remove {name}", name=name)))
        return line

    def _add(self, background: bool = True) -> None:
        name, value = self.name.currentText().strip(), self.value.text()
        self._start(lambda _: keys.save_named(self._home, name, value), is_typed=True, background=background)

    def _start(self, work: Callable[[Actions], object], is_typed: bool, background: bool = True) -> None:
        """In the background, as a keyring may wait to be unlocked."""

        def stored(_: object) -> None:
            self.error.say("")
            if is_typed:
                self.value.setText("")  # Unlike clear(), this cannot be undone.
            self.changed.emit()

        if not self.is_busy:
            self._set_busy(True)
            self._controller.run(work, stored, self.error.say, partial(self._set_busy, False), background)

    def _set_busy(self, is_busy: bool) -> None:
        self.is_busy = is_busy
        self.value.setReadOnly(is_busy)
