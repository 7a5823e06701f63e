"""Writing one backup of the state file."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from board.db import errors as db_errors
from board.db import integrity
from board.db.errors import Damaged, DiskFull
from board.errors import BadInput, Problem
from board.home import Home


def write(home: Home, copy_to: Callable[[str], None], name: str, target: Path | None = None) -> Path:
    """The copy is checked before it counts, so a damaged file never takes a good backup's place."""
    if target and target.exists() and not target.is_dir():
        raise BadInput("{path} exists already", "choose another name", path=target)
    try:
        path = target or home.folder("backups")
        path = _unused(path / f"{name}-{time.strftime('%Y-%m-%d-%H%M%S')}.db") if path.is_dir() else path
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".writing-")
    except OSError as error:
        if target is None:
            raise (DiskFull(home) if db_errors.is_full(home) else db_errors.ReadOnly(home)) from error
        raise BadInput(
            "{path} cannot be written ({why})", "choose another place", path=target, why=error.strerror
        ) from error
    try:
        os.close(descriptor)
        copy_to(draft)
        if damage := integrity.find_damage(Path(draft)):
            db_errors.note_damage(home)
            raise Damaged(home, damage)
        os.replace(draft, path)
    except DiskFull:
        if target is None:
            raise
        raise Problem("The disk of {path} is full", "choose another", path=path.parent) from None
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(draft + suffix).unlink(missing_ok=True)
    return path


def _unused(path: Path) -> Path:
    return _unused(path.with_stem(f"{path.stem}+")) if path.exists() else path
