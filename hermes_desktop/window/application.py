"""The window, the tray and the engine of one home. The first two are made anew when the language changes."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from agent.config import config_file
from agent.engine import maintenance
from board.db import errors as db_errors
from board.db.errors import Damaged
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import leases
from hermes_desktop import notices
from hermes_desktop.window import translator
from hermes_desktop.window.engine_process import EngineProcess
from hermes_desktop.window.error_handler import ErrorHandler, message_of
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.tray.tray import Tray
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.window_factory import create_window
from hermes_desktop.wording.language import tr

SETTINGS_POLL_MS = 1000


class Application(QObject):
    ended = Signal()

    def __init__(self, home: Home, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__()
        self._home, self._was_full = home, False
        self.failure: Problem | None = None  # That has ended the app.
        self._errors = ErrorHandler(home, loop)
        self.engine = EngineProcess(home, self)
        self._open()
        self._settings = notices.settings(self._store)
        self._regularly = common.timer(self, SETTINGS_POLL_MS, self.check_settings)
        self._regularly.start()

    def close(self) -> None:
        self._regularly.stop()
        if not self.failure:
            self.window.save()
            self._hide()
        self.engine.stop()
        self._store.close()

    def check_state_file(self) -> None:
        """Whichever process has met damage or is restoring a backup, this one has to let go."""
        if db_errors.is_noted(self._home):
            self._reopen()
        if (is_full := db_errors.is_full(self._home)) and not self._was_full:
            details = Choice(tr("Show disk usage"), partial(self.window.show_settings, "data"))
            self.window.raise_alarm(message_of(db_errors.DiskFull(self._home)), details)
        elif self._was_full and not is_full:
            self.window.alarm.hide()
        self._was_full = is_full

    def check_settings(self) -> None:
        """Follow a change to `config.yaml` from outside, once no dialog or menu is open that it could close."""
        if self.failure or QApplication.activeModalWidget() or QApplication.activePopupWidget():
            return
        with suppress(Problem):
            if (now := config_file.load(self._home)) != self._settings:
                self._settings = now
                self.window.controller.settings_changed.emit()

    def _open(self) -> None:
        for is_last_try in (False, True):
            try:
                self._store = Store(self._home)
                maintenance.catch_up(self._store)
                translator.apply(notices.settings(self._store).display_language)
                self._create_window()
                return
            except Damaged:
                if is_last_try:
                    raise
                from board.repair import recovery

                self._close_windows()
                recovery.repair(self._home)

    def _close_windows(self) -> None:
        """A window that failed as it was being made is still there, and so is its feed."""
        for window in QApplication.topLevelWidgets():
            if isinstance(window, MainWindow):
                common.discard(window)
                if hasattr(window, "controller"):
                    window.controller.feed.close()
                    window.controller.store.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _reopen(self, backup: Path | None = None) -> None:
        from board.repair import recovery

        was_shown, message = self.window.isVisible(), ""
        with suppress(Problem):
            self.window.save()
        self._hide()
        self.engine.stop()
        self._close_windows()
        try:
            if backup:
                kept_in = recovery.restore(self._home, backup)
                message = tr("Restored. The previous state is kept in {path}.", path=kept_in)
        except Problem as problem:
            message = message_of(problem)
        try:
            self._open()
        except Problem as problem:
            self.failure = problem
            self.ended.emit()
            return
        self.engine.start()
        if was_shown:
            self.window.reveal()
        if message:
            self.window.raise_alarm(message)

    def _create_window(self) -> None:
        self.window = window = create_window(self._store)
        self._tray = Tray(window)
        window.ended.connect(self.ended)
        window.controller.taking_over.connect(lambda silent: self.engine.replace_if(leases.pid_of(self._store, silent)))
        window.controller.settings_changed.connect(self._follow_the_language, Qt.ConnectionType.QueuedConnection)
        window.controller.restore_requested.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        self.engine.failing.connect(window.raise_alarm)
        self._errors.happened.connect(window.raise_alarm)

    def _hide(self) -> None:
        self.window.hide()
        self._tray.close()
        self.window.controller.feed.close()

    def _follow_the_language(self) -> None:
        choice, was_shown = notices.settings(self._store).display_language, self.window.isVisible()
        if translator.would_change(choice) and self.window.save():
            translator.apply(choice)
            self._hide()
            self.window.deleteLater()
            self._create_window()
            if was_shown:
                self.window.reveal()
