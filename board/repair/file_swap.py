"""Putting another state file in the place of the live one, wholly or not at all.

The new file and a copy of the old are made in `run/mending`. The change counts once that copy is in `set-aside`; until
then, whoever finds the marker saying that a swap had begun puts the old files back.
"""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from board.db import errors as db_errors
from board.db import event_index
from board.db.sqlite import sqlite3
from board.errors import Problem
from board.home import Home
from board.translatable import Text

CLOSE_TIMEOUT = 10  # Seconds for other processes to let go.
ORIGINAL = "original"  # In the scratch home, the folder with the copy of the old files.
_BEGUN = b"swapping"
_OPEN_MARK = 128  # The byte of the -shm file on which every open connection holds a shared lock.


@contextmanager
def locked(home: Home) -> Iterator[None]:
    """One process at a time, which first clears up after any that was interrupted."""
    try:
        with FileLock(home.folder("run") / "mending.lock"):
            _clear_up(home)
            yield
    except (OSError, sqlite3.OperationalError, db_errors.DiskFull) as error:
        code = getattr(error, "errno", None)
        if isinstance(error, db_errors.DiskFull) or code in (errno.ENOSPC, errno.EDQUOT):
            raise db_errors.DiskFull(home) from error
        if not isinstance(error, OSError):
            raise db_errors.explain(home, error) from error
        if code == errno.EROFS or not os.access(home.root, os.W_OK):
            raise db_errors.ReadOnly(home) from error
        cause = Text("{path} cannot be replaced ({why})", path=home.state, why=error.strerror)
        raise Problem(cause, "close whatever has it open") from error


@contextmanager
def replacing(home: Home, why: str, backup: Path | None) -> Iterator[tuple[Path, Home]]:
    """Under `locked`. Yields where the original will be kept, and the scratch home for the new file."""
    was_noted, draft = db_errors.is_noted(home), _draft(home)
    db_errors.note_damage(home)
    db_errors.release_reserve(home)
    try:
        _wait_until_closed(home)
        needed = 5 * sum(path.stat().st_size for path in _files(home) if path.exists())
        if db_errors.free_bytes(home) < needed + 2 * (backup.stat().st_size if backup else 0):
            raise db_errors.DiskFull(home)
        original = draft.folder(ORIGINAL)
        for path in _files(home):
            copy = original / path.name
            shutil.copyfile(path, copy) if path.exists() else copy.touch()
            _sync(copy)
        kept = home.folder("set-aside") / f"{why}-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"
        yield kept, draft
        _swap(home, draft, kept)
        was_noted = False
    finally:
        _clear_up(home)
        if not was_noted:
            db_errors.forget_damage(home)
    db_errors.keep_reserve(home)


def log_of(state: Path) -> Path:
    return Path(f"{state}-wal")


def has_log(state: Path) -> bool:
    return log_of(state).exists() and log_of(state).stat().st_size > 0


def _swap(home: Home, draft: Home, kept: Path) -> None:
    if has_log(draft.state):  # There was no room to write it back.
        raise db_errors.DiskFull(home)
    _sync(draft.state)
    event_index.path(draft).touch()
    Path(f"{home.state}-shm").unlink(missing_ok=True)
    db_errors.damage_marker(home).write_bytes(_BEGUN)
    _sync(db_errors.damage_marker(home))
    log_of(home.state).unlink(missing_ok=True)
    os.replace(draft.state, home.state)
    os.replace(event_index.path(draft), event_index.path(home))
    os.rename(draft.root / ORIGINAL, kept)
    for path in kept.iterdir():
        if not path.stat().st_size:
            path.unlink()


def _clear_up(home: Home) -> None:
    draft, marker = _draft(home), db_errors.damage_marker(home)
    if marker.exists() and marker.read_bytes() == _BEGUN:
        for path in _files(home):
            is_as_it_was = path == home.state and draft.state.exists()
            if (copy := draft.root / ORIGINAL / path.name).exists() and not is_as_it_was:
                os.replace(copy, path)
        marker.write_bytes(b"")
    shutil.rmtree(draft.root, ignore_errors=True)


def _draft(home: Home) -> Home:
    return Home(home.root / "run" / "mending")


def _files(home: Home) -> list[Path]:
    return [log_of(home.state), event_index.path(home), home.state]


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _wait_until_closed(home: Home) -> None:
    """On Windows, a file that is open cannot be replaced anyway."""
    if sys.platform != "win32":
        import fcntl

        deadline = time.monotonic() + CLOSE_TIMEOUT
        with suppress(FileNotFoundError), open(f"{home.state}-shm", "r+b") as shared:
            while True:
                with suppress(BlockingIOError, PermissionError):
                    fcntl.lockf(shared, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _OPEN_MARK)
                    return
                if time.monotonic() > deadline:
                    raise Problem("Another program has {path} open", "quit it, then try again", path=home.state)
                time.sleep(0.05)
