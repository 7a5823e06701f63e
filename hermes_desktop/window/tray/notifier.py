"""Showing notices as the system's own notifications, a burst as one."""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QSystemTrayIcon

from board.db.events import Event
from hermes_desktop import notices
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common

if TYPE_CHECKING:
    from hermes_desktop.window.tray.dbus_notifications import BusNotifications

GATHER = 1.0  # Seconds that the first of a burst waits for the rest.
GAP = 5.0  # The least between two notifications.
QUIET_CHECK = 20.0  # Between checks of the clock, while quiet hours hold something back.


class Notifier(QObject):
    activated = Signal(int)  # A card, or 0.

    def __init__(self, controller: BoardController, icon: QSystemTrayIcon, watched: Callable[[], int | None]) -> None:
        super().__init__(icon)
        self._icon, self._watched = icon, watched
        self._reader = notices.Reader(controller.store, "desktop")
        self._last_card, self._shown_at = 0, -GAP
        self._soon, self._later = (common.timer(self, 0, self._notify, once=True) for _ in range(2))
        self._bus: BusNotifications | None = None
        icon.messageClicked.connect(self._clicked)
        controller.feed.happened.connect(self._happened)
        self._gather()  # What came up while the app was not running.

    def show(self, heading: str, text: str, card: int = 0) -> None:
        if sys.platform == "linux":
            self._bus = self._bus or self._open_the_bus()
            self._bus.show(heading, text, card)
        else:
            self._show_by_the_icon(heading, text, card)

    def withdraw(self) -> None:
        """Take away what tells of the card that is being looked at, as it may lie over that card's buttons."""
        if self._bus and (card := self._watched()):
            self._bus.withdraw(card)

    def close(self) -> None:
        self._soon.stop()
        self._later.stop()
        if self._bus:
            self._bus.close()

    def _open_the_bus(self) -> "BusNotifications":
        from hermes_desktop.window.tray.dbus_notifications import BusNotifications  # Not at the window's start.

        bus = BusNotifications(self)
        bus.activated.connect(self.activated)
        bus.undelivered.connect(self._show_by_the_icon)
        return bus

    def _happened(self, news: list[Event]) -> None:
        if any(map(notices.may_matter, news)):
            self._gather()

    def _gather(self) -> None:
        if not self._soon.isActive():
            self._soon.start(int(max(GATHER, self._shown_at + GAP - time.monotonic()) * 1000))

    def _notify(self) -> None:
        now = datetime.now().time()
        if self._reader.is_quiet(now):
            self._later.start(int(QUIET_CHECK * 1000))
        elif found := self._reader.take(now, self._watched()):
            self._shown_at = time.monotonic()
            self.show(*notices.fold(found), found[0].card)

    def _show_by_the_icon(self, heading: str, text: str, card: int) -> None:
        self._last_card = card  # Qt does not say which message was clicked.
        if sys.platform == "linux":  # Qt shows it as text, or hands it on as markup, and does not say which.
            text = text.replace("<", "‹").replace(">", "›")
        self._icon.showMessage(heading, text or " ", self._icon.icon())

    def _clicked(self) -> None:
        self.activated.emit(self._last_card)
