"""The app's life with its window closed. It is never out of reach: without a tray, the window comes back."""

import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QSystemTrayIcon

from board.db import key_values
from hermes_desktop import notices
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.tray.notifier import Notifier
from hermes_desktop.window.tray.tray_add import TrayAdd
from hermes_desktop.window.tray.tray_icon import TrayIcon
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

GRACE_SECONDS = 5  # Without a tray. One may still be starting at login, or restarting.
_EXPLAINED = "tray.told"


class Tray(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._store = window, window.controller.store
        self._missed = 0
        self.icon = TrayIcon(window.controller, self)
        self.notifier = Notifier(window.controller, self.icon, window.watched_card)
        self.adder = TrayAdd(window.controller)
        self._watch = common.timer(self, 1000, self._check_the_tray)
        self.icon.open_requested.connect(window.reveal)
        self.icon.add_requested.connect(lambda: self.adder.begin(window.columns.board.name))
        self.icon.quit_requested.connect(window.quit)
        self.icon.activated.connect(self._clicked)
        self.notifier.activated.connect(window.reveal)
        window.columns.selection.changed.connect(self.notifier.withdraw)
        window.goes_to_tray = self._takes_the_window
        window.put_away.connect(self._put_away)
        self.icon.show()
        self._watch.start()

    def close(self) -> None:
        self._watch.stop()
        self.notifier.close()
        self.adder.hide()
        self.icon.hide()

    def _takes_the_window(self) -> bool:
        return notices.settings(self._store).desktop_close_to_tray and self.icon.isSystemTrayAvailable()

    def _put_away(self) -> None:
        self._missed = 0
        self._watch.start()
        QTimer.singleShot(300, self, self._explain)  # A logout closes the window too, and has ended the app by then.

    def _explain(self) -> None:
        if not key_values.get(self._store, _EXPLAINED):
            key_values.put(self._store, _EXPLAINED, "yes")
            text = tr("Cards and schedules keep running in the tray. To stop them, choose Quit in its menu.")
            self.notifier.show(tr("Hermes Desktop is still running"), text)

    def _check_the_tray(self) -> None:
        if self._window.isVisible():
            self._watch.stop()
            return
        self._missed = 0 if self.icon.isSystemTrayAvailable() else self._missed + 1
        if self._missed >= GRACE_SECONDS:
            self._window.reveal()

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":  # There it opens the menu.
            self._window.reveal()
