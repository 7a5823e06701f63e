"""Holding off idle sleep while cards run on mains power. Each system lets go by itself if this process dies."""

import ctypes
import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress

import psutil

from board.translatable import Text

log = logging.getLogger(__name__)

POLL_SECONDS = 30.0  # Between checks of the battery.
_WHO, _WHY = "Hermes Desktop", Text("Cards are running")
_ES_CONTINUOUS, _ES_SYSTEM_REQUIRED = 0x80000000, 0x1
_GNOME_SUSPEND = 4


class KeepAwake:
    """The system is asked on a thread of its own, since it may be slow to answer."""

    def __init__(self) -> None:
        self._wanted = self._closed = False
        self._changed = threading.Event()
        self._thread: threading.Thread | None = None
        self._on_mains, self._checked_at = True, -POLL_SECONDS

    def set(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._changed.set()
            if self._thread is None:
                self._thread = threading.Thread(target=self._follow, name="awake", daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._closed = True
        self._changed.set()
        if self._thread:
            self._thread.join(0.5)

    def _follow(self) -> None:
        holding = False
        with ExitStack() as held:
            while True:
                self._changed.clear()
                if self._closed:
                    return
                needed = self._wanted and self._is_on_mains()
                if needed and not holding:
                    _hold(held)
                elif not needed:
                    held.close()
                holding = needed
                self._changed.wait(POLL_SECONDS if self._wanted else None)

    def _is_on_mains(self) -> bool:
        if time.monotonic() - self._checked_at >= POLL_SECONDS:
            self._checked_at = time.monotonic()
            with suppress(OSError, ValueError, RuntimeError):
                battery = psutil.sensors_battery()
                self._on_mains = battery is None or battery.power_plugged is not False
        return self._on_mains


def _hold(held: ExitStack) -> None:
    if sys.platform == "win32":
        ask = ctypes.windll.kernel32.SetThreadExecutionState
        ask(ctypes.c_uint(_ES_CONTINUOUS | _ES_SYSTEM_REQUIRED))
        held.callback(ask, ctypes.c_uint(_ES_CONTINUOUS))
    elif sys.platform == "darwin":
        with suppress(OSError):
            command = ["/usr/bin/caffeinate", "-i", "-w", str(os.getpid())]
            held.callback(held.enter_context(subprocess.Popen(command, stdin=subprocess.DEVNULL)).terminate)
    elif sys.platform == "linux":
        logind = ("org.freedesktop.login1", "org.freedesktop.login1.Manager")
        _inhibit(held, "SYSTEM", *logind, "ssss", ("idle", _WHO, _WHY, "block"))
        gnome = "org.gnome.SessionManager"  # It suspends by a timer of its own, whatever logind was told of idling.
        _inhibit(held, "SESSION", gnome, gnome, "susu", (_WHO, 0, _WHY, _GNOME_SUSPEND))


def _inhibit(held: ExitStack, bus: str, name: str, interface: str, signature: str, body: tuple[object, ...]) -> None:
    """logind's lock lasts as long as the descriptor that it returns, and GNOME's as long as the connection."""
    from jeepney import DBusAddress, DBusErrorResponse, FileDescriptor, MessageFlag, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    call = new_method_call(DBusAddress(f"/{name.replace('.', '/')}", name, interface), "Inhibit", signature, body)
    call.header.flags |= MessageFlag.no_auto_start
    try:
        connection = held.enter_context(open_dbus_connection(bus, enable_fds=True))
        [lock] = unwrap_msg(connection.send_and_get_reply(call, timeout=5))
    except (OSError, KeyError, ValueError, RuntimeError, DBusErrorResponse) as error:
        log.debug("%s does not hold off sleep: %r", name, error)
        return
    if isinstance(lock, FileDescriptor):
        held.enter_context(lock)
