"""What can be wrong with the state file, told apart, each with its remedy."""

import os
from contextlib import suppress
from pathlib import Path

from board import remedies
from board.db.sqlite import sqlite3
from board.errors import Problem
from board.home import Home
from board.translatable import Text

LEAST_FREE = 1_000_000  # Bytes. With less, nothing new is started.
RESERVE = 1_000_000  # Kept back, so that a full disk still has room to open the file and remove something.
CORRUPT_VTAB = 267  # Only Python's own module gives such extended codes.
_GARBLED_MESSAGES = (
    "Could not decode to UTF-8",
    "no such table",
    "no such column",
    "unsupported file format",
    "vtable",
)


class StateError(Problem):
    """The state file cannot be read or written."""


class Busy(StateError):
    def __init__(self, home: Home) -> None:
        super().__init__("Another program keeps {path} locked", "close it, then retry", path=home.state)


class DiskFull(StateError):
    def __init__(self, home: Home) -> None:
        super().__init__("The disk of {path} is full", "free some space, and work goes on where it was", path=home.root)


class ReadOnly(StateError):
    def __init__(self, home: Home) -> None:
        remedy = Text("check the permissions of it, its folder and its disk")
        super().__init__("{path} cannot be written", remedy, path=home.state)


class Damaged(StateError):
    def __init__(self, home: Home, cause: str) -> None:
        super().__init__("{path} is damaged ({cause})", remedies.REPAIR, path=home.state, cause=cause)
        self.fault = cause


class IndexDamaged(Damaged):
    """Nothing is lost, as the index can be made again."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, Text("in its search index"))


class TooNew(Problem):
    def __init__(self, path: Path) -> None:
        super().__init__("{path} was written by a newer Hermes Desktop", "upgrade to open it", path=path)


def explain(home: Home, error: BaseException) -> StateError:
    code, message = _first_code(error), " ".join(str(error).split())[:80]
    kind = code & 0xFF
    if kind in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
        return Busy(home)
    if kind == sqlite3.SQLITE_FULL or (kind in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and is_full(home)):
        return DiskFull(home)
    if kind in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN):
        return ReadOnly(home)
    if code == CORRUPT_VTAB:
        return IndexDamaged(home)
    if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged(home, message)
    if message.startswith(_GARBLED_MESSAGES):
        return Damaged(home, Text("a part of it makes no sense"))
    return StateError("The state file {path} cannot be used ({why})", "check its disk", path=home.state, why=message)


def is_in_the_index(fault: str) -> bool:
    """Of the first that `PRAGMA integrity_check` finds. It checks the search index last, so then all else is sound."""
    return "fts5" in fault.lower()


def free_bytes(home: Home) -> int:
    import shutil  # Slow to import, and few commands need it.

    return shutil.disk_usage(home.root).free


def is_full(home: Home) -> bool:
    try:
        return free_bytes(home) < LEAST_FREE
    except OSError:
        return False


def keep_reserve(home: Home) -> None:
    with suppress(OSError):
        if not (path := home.folder("run") / "reserve").exists() and free_bytes(home) > 4 * RESERVE:
            path.write_bytes(os.urandom(RESERVE))


def release_reserve(home: Home) -> None:
    with suppress(OSError):
        (home.root / "run" / "reserve").unlink()


def release_reserve_if_full(home: Home) -> None:
    if is_full(home):
        release_reserve(home)


def damage_marker(home: Home) -> Path:
    return home.root / "run" / "damaged"


def note_damage(home: Home) -> None:
    """Every process then closes the file, and the next to open it repairs it."""
    with suppress(OSError):
        home.folder("run")
        damage_marker(home).touch()


def is_noted(home: Home) -> bool:
    return os.path.exists(damage_marker(home))


def forget_damage(home: Home) -> None:
    damage_marker(home).unlink(missing_ok=True)


def _first_code(error: BaseException) -> int:
    """A failed rollback can stand in front of the error that called for it."""
    code, cause = 0, error
    while cause is not None and (cause is error or type(cause).__module__ in (sqlite3.Error.__module__, "peewee")):
        code = getattr(cause, "sqlite_errorcode", None) or code
        cause = cause.__context__  # type: ignore[assignment]
    return code
