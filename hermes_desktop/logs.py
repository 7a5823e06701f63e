"""Log files, in the home."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from board.home import Home


class _Log(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # As on a full disk.
            super().emit(record)


def start(home: Home, name: str) -> None:
    with suppress(OSError):  # Opening the state file then says what is wrong.
        home.folder("logs")
    handler = _Log(home.root / "logs" / f"{name}.log", "a", 2_000_000, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(name)s %(message)s"))
    logging.raiseExceptions = False
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
