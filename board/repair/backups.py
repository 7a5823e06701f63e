"""Copies of the state file, in the home's `backups` folder."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from board.db import errors as db_errors
from board.db import events
from board.db.store import Store
from board.home import Home


@dataclass(frozen=True)
class Backup:
    path: Path
    at: float
    size: int


def every(home: Home) -> list[Backup]:
    """The newest first."""
    found = []
    for path in (home.root / "backups").glob("[!.]*.db"):
        with suppress(OSError):
            found.append(Backup(path, (facts := path.stat()).st_mtime, facts.st_size))
    return sorted(found, key=lambda backup: (backup.at, backup.path), reverse=True)


def make(store: Store, name: str, target: Path | None = None) -> Path:
    from board.db import backup_file  # Every command asks whether one is due, and few make one.

    return backup_file.write(store.home, store.copy_to, name, target)


def is_due(home: Home) -> bool:
    """It costs one `stat`."""
    try:
        return time.localtime(_marker(home).stat().st_mtime)[:3] != time.localtime()[:3]
    except OSError:
        return True


def daily(store: Store, keep: int) -> None:
    """Once on each day on which the board has changed. It is left out where it would all but fill the disk."""
    home = store.home
    if not is_due(home) or not (last := events.last_id(store)):
        return
    with suppress(OSError):
        marker, earlier = _marker(home), [backup for backup in every(home) if backup.path.name.startswith("daily-")]
        if db_errors.free_bytes(home) < 2 * home.state.stat().st_size + 4 * db_errors.RESERVE:
            return
        home.folder("run")
        if not (earlier and marker.exists() and marker.read_text() == str(last)):
            make(store, "daily")
            for backup in earlier[keep - 1 :]:
                backup.path.unlink(missing_ok=True)
        marker.write_text(str(last))
        os.utime(marker, (now := time.time(), now))
        db_errors.keep_reserve(home)
        for draft in (home.root / "backups").glob(".writing-*"):
            if draft.stat().st_mtime < now - 3600:
                draft.unlink()


def _marker(home: Home) -> Path:
    return home.root / "run" / "backed-up"
