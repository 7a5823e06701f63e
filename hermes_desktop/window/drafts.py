"""What a person has typed and not sent, kept in the state file a moment after each key."""

import json
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QWidget

from board.db import key_values
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.widgets import common

DELAY_MS = 300


class Draft(QObject):
    def __init__(self, controller: BoardController, owner: QWidget, read: Callable[[], object]) -> None:
        """`read` gives what is typed now, fit for JSON; anything empty means that there is no draft."""
        super().__init__(owner)
        self._controller, self._read = controller, read
        self._name: str | None = None
        self._stored: str | None = None
        self._has_failed = False
        self._timer = common.timer(self, DELAY_MS, self.store, once=True)
        owner.installEventFilter(self)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._hurry)

    def open(self, name: str) -> Any:
        """Keep the draft of this name from now on. Returns what it holds, or None."""
        self._name = f"draft:{name}"
        self._stored = key_values.get(self._controller.store, self._name)
        return json.loads(self._stored or "null")

    def close(self) -> None:
        self.store()
        self._name = None

    def touch(self) -> None:
        if self._name and not self._timer.isActive():  # Not started again, or steady typing would never be stored.
            self._timer.start()

    def store(self) -> None:
        self._timer.stop()
        store, typed = self._controller.store, self._read()
        text = json.dumps(typed) if typed else None
        if self._name is None or text == self._stored:
            return
        try:
            with store.write(durable=False):
                if text is None:
                    key_values.remove(store, self._name)
                else:
                    key_values.put(store, self._name, text, durable=False)
        except Problem as problem:
            if not self._has_failed:
                self._controller.toast(message_of(problem))
            self._has_failed = True
        else:
            self._stored, self._has_failed = text, False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._hurry()
        return False

    def _hurry(self) -> None:
        if self._timer.isActive():
            self.store()
