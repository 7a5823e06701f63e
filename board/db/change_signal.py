"""The signal that a commit sends: every listener has a named pipe in the home, and a writer puts a byte in each."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from board.home import Home

SLOW_CHECK = 1.0  # Seconds between polls of the file itself, for a writer that died before it signalled.
POLL = 0.025  # The same where there are no named pipes, as on Windows.
_WITHOUT_STEPS = "moves-"  # Begins the name of a pipe whose listener has no use for the steps of a run.


def notify(home: Home, is_a_step: bool = False) -> None:
    if sys.platform != "win32":
        with suppress(OSError), os.scandir(home.root / "run" / "bell") as pipes:
            for pipe in pipes:
                if not (pipe.name.startswith(".") or (is_a_step and pipe.name.startswith(_WITHOUT_STEPS))):
                    _signal(pipe.path)


def _signal(path: str) -> None:
    if sys.platform != "win32":
        try:
            descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno == errno.ENXIO:  # Nobody reads it: its listener died.
                Path(path).unlink(missing_ok=True)
            return
        with suppress(OSError):  # A full pipe has been signalled already.
            os.write(descriptor, b".")
        os.close(descriptor)


class Subscription:
    """A listener's end. `descriptor` becomes readable at a signal; poll the file every `interval` seconds as well."""

    def __init__(self, home: Home, with_steps: bool = True) -> None:
        self.descriptor: int | None = None
        if sys.platform != "win32":
            self._path = home.folder("run", "bell") / f"{'' if with_steps else _WITHOUT_STEPS}{os.urandom(8).hex()}"
            hidden = self._path.with_name(f".{self._path.name}")  # Until it is open, a writer would think it dead.
            with suppress(OSError):
                os.mkfifo(hidden, 0o600)
                self.descriptor = os.open(hidden, os.O_RDWR | os.O_NONBLOCK)
                hidden.rename(self._path)
        self.interval = POLL if self.descriptor is None else SLOW_CHECK

    def drain(self) -> None:
        if self.descriptor is not None:
            with suppress(BlockingIOError):
                os.read(self.descriptor, 1 << 16)

    def close(self) -> None:
        if sys.platform != "win32" and self.descriptor is not None:
            self._path.unlink(missing_ok=True)
            os.close(self.descriptor)
            self.descriptor = None
