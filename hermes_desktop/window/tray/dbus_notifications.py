"""Notifications on Linux, by org.freedesktop.Notifications. Unlike Qt's, each one knows its own card."""

import html
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, HeaderFields, MatchRule, MessageType, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from PySide6.QtCore import QObject, QSocketNotifier, Signal

import resources
from hermes_desktop.window.single_instance import TOKEN
from hermes_desktop.wording.language import tr

_NAME = "org.freedesktop.Notifications"
_SERVICE = DBusAddress("/org/freedesktop/Notifications", _NAME, _NAME)


class BusNotifications(QObject):
    """No reply is waited for, since the service may be slow to start."""

    activated = Signal(int)  # A card, or 0.
    undelivered = Signal(str, str, int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._bus: Any = None
        self._awaited: dict[int, tuple[Callable[[Any], object], Callable[[], object]]] = {}
        self._cards: dict[tuple[str, int], int] = {}  # By service and number: a new service counts from 1 again.

    def show(self, heading: str, text: str, card: int) -> None:
        def failed() -> None:
            self.undelivered.emit(heading, text, card)

        def notify(capabilities: Any) -> None:
            body = html.escape(text, quote=False) if "body-markup" in capabilities.body[0] else text
            icon = str(resources.ROOT / "icons" / "app.svg")
            values: tuple[object, ...] = ("Hermes Desktop", 0, icon, heading, body, ["default", tr("Open")], {}, -1)
            self._call(new_method_call(_SERVICE, "Notify", "susssasa{sv}i", values), shown, failed)

        def shown(reply: Any) -> None:
            self._cards[_key(reply)] = card

        self._call(new_method_call(_SERVICE, "GetCapabilities"), notify, failed)

    def withdraw(self, card: int) -> None:
        for key in [key for key, shown in self._cards.items() if shown == card]:
            del self._cards[key]
            shown_by = DBusAddress(_SERVICE.object_path, key[0], _NAME)
            self._call(new_method_call(shown_by, "CloseNotification", "u", (key[1],)), bool, bool)

    def close(self) -> None:
        if self._bus:
            self._notifier.setEnabled(False)
            self._notifier.deleteLater()
            self._bus.close()
            self._bus = None
            self._awaited.clear()

    def _call(self, message: Any, then: Callable[[Any], object], failed: Callable[[], object]) -> None:
        try:
            self._connect()
            serial = next(self._bus.outgoing_serial)
            self._bus.send(message, serial=serial)
        except (OSError, KeyError, ValueError, RuntimeError):
            self.close()
            failed()
        else:
            self._awaited[serial] = (then, failed)

    def _connect(self) -> None:
        if self._bus is None:
            self._bus = open_dbus_connection("SESSION")
            self._notifier = QSocketNotifier(self._bus.sock.fileno(), QSocketNotifier.Type.Read, self)
            self._notifier.activated.connect(self._read)
            self._bus.send(message_bus.AddMatch(MatchRule(type="signal", sender=_NAME, interface=_NAME)))

    def _read(self) -> None:
        try:
            with suppress(TimeoutError):
                while self._bus:
                    self._receive(self._bus.receive(timeout=0))
        except OSError:
            self.close()

    def _receive(self, message: Any) -> None:
        fields = message.header.fields
        if awaited := self._awaited.pop(fields.get(HeaderFields.reply_serial), None):
            then, failed = awaited
            if message.header.message_type is MessageType.error:
                failed()
            else:
                then(message)
        elif fields.get(HeaderFields.interface) == _NAME and _key(message) in self._cards:
            match fields[HeaderFields.member]:
                case "ActivationToken":
                    os.environ[TOKEN] = message.body[1]
                case "ActionInvoked":
                    self.activated.emit(self._cards[_key(message)])
                case "NotificationClosed":
                    del self._cards[_key(message)]


def _key(message: Any) -> tuple[str, int]:
    return message.header.fields[HeaderFields.sender], message.body[0]
