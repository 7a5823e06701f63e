"""One window for each home. The first launch holds an OS file lock; a later one leaves a request file."""

import ctypes
import os
import sys
import time
from contextlib import suppress

from filelock import FileLock, Timeout

from board import text
from board.errors import Problem
from board.home import Home

TIMEOUT_SECONDS = 20.0  # The first may be starting, or stopping its engine.
TOKEN = "XDG_ACTIVATION_TOKEN"  # Wayland's permission to take the focus, which Qt reads from the environment.


class SingleInstance:
    def __init__(self, home: Home) -> None:
        self.folder = home.folder("run", "door")
        self._lock = FileLock(home.folder("run") / "window.lock", blocking=False)
        self._request = self.folder / "knock"

    def acquire(self, raise_other: bool = True) -> bool:
        """True if this launch is to be the window. False if another is, and has answered the request to show itself."""
        if self._try_the_lock():
            return True
        if not raise_other:
            return False
        if sys.platform == "win32":
            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        text.replace_file(self._request, os.fsencode(os.environ.get(TOKEN, "")), 0o600)  # It is read as it appears.
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._request.exists():
            if self._try_the_lock():
                self.answer()
                return True
            if time.monotonic() > deadline:
                raise Problem("Hermes Desktop is open on this home but does not answer", "end it, then try again")
            time.sleep(0.05)
        return False

    def answer(self) -> bool:
        """Whether another launch has left a request since the last answer."""
        with suppress(OSError):
            token = self._request.read_bytes()
            self._request.unlink()
            if token:
                os.environ[TOKEN] = os.fsdecode(token)
            return True
        return False

    def close(self) -> None:
        self._lock.release()

    def _try_the_lock(self) -> bool:
        try:
            self._lock.acquire()
        except Timeout:
            return False
        return True
