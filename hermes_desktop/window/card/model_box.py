"""The boxes for a card's model and reasoning effort. Each offers a list, and takes whatever is typed."""

import asyncio
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit

from agent.config import config_file
from agent.providers.builtin import catalog
from board.errors import Problem
from board.home import Home
from hermes_desktop.window.card.card_fields import Picker
from hermes_desktop.window.controller import BoardController
from hermes_desktop.wording.language import tr


class OpenPicker(Picker):
    def __init__(self, placeholder: str, offered: Iterable[str] = ()) -> None:
        super().__init__()
        self.line = QLineEdit(placeholderText=placeholder)
        self.setLineEdit(self.line)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completing in the field would turn a typed name into a longer one that begins with it.
        completer = QCompleter(self.model(), self)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(completer)
        self.offer(offered)

    def offer(self, names: Iterable[str]) -> None:
        """What is typed stays as it is."""
        typed, cursor = self.line.text(), self.line.cursorPosition()
        self.clear()
        self.addItems(list(names))
        self.setCurrentIndex(self.findText(typed))
        self.line.setText(typed)
        self.line.setCursorPosition(cursor)


class ModelBox(OpenPicker):
    """The server is asked only once the person turns to the box."""

    def __init__(self, controller: BoardController) -> None:
        super().__init__(tr("Default"))
        self._controller = controller
        self._asked: config_file.Config | None = None  # The settings that the list is for.
        self._is_list_wanted, self._offers_ours = False, True

    def offer_ours(self, offers: bool) -> None:
        """Another agent has models of its own."""
        self._offers_ours = offers
        if not offers and self._asked:
            self._asked = None
            self.offer([])

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._ask()

    def showPopup(self) -> None:
        self._ask()
        self._is_list_wanted = not self.count()
        super().showPopup()

    def _ask(self) -> None:
        home = self._controller.home
        try:
            configured = config_file.load(home)
        except Problem:  # The status bar says so.
            return
        if self._offers_ours and configured.has_model and configured != self._asked:
            self._asked = configured
            self.offer([])
            answered, failed = partial(self._answered, configured), partial(self._failed, configured)
            self._controller.run(lambda _: _models(home, configured), answered, failed, background=True)

    def _answered(self, configured: config_file.Config, names: list[str]) -> None:
        if configured is self._asked:
            self.offer(names)
            if self._is_list_wanted and self.hasFocus():
                super().showPopup()
            self._is_list_wanted = False

    def _failed(self, configured: config_file.Config, message: str) -> None:
        if configured is self._asked:
            if self._is_list_wanted:
                self._controller.toast(message)
            self._asked, self._is_list_wanted = None, False


def _models(home: Home, configured: config_file.Config) -> list[str]:
    from agent.providers import discovery  # It brings httpx, which a start has no use for.

    if (model := configured.model()).built_in:
        installed = [known.name for known in catalog.MODELS if catalog.installed(home, known)]
        return list(dict.fromkeys([*installed, model.name]))
    return asyncio.run(discovery.available(home, model.base_url, model.api_mode))
