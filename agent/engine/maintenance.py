"""Maintenance of the state file, by whichever process gets to it first."""

import logging
from contextlib import suppress

from board.db.store import Store
from board.errors import Problem
from board.repair import backups, moved_home

log = logging.getLogger(__name__)


def catch_up(store: Store) -> None:
    """On opening: the home may have been moved, or a removal cut off."""
    moved_home.update_paths(store)
    if store.value("SELECT 1 FROM marks WHERE name GLOB 'removing:*'"):
        from board.repair import deletion

        deletion.finish(store)


def back_up(store: Store) -> None:
    """It blocks. Damage that it finds is noted, and so repaired."""
    if not backups.is_due(store.home):
        return
    from filelock import FileLock, Timeout

    from agent.config import config_file

    try:
        keep = config_file.load(store.home).backups_keep
    except Problem:
        keep = 10**6  # While the settings cannot be read, none is thrown away.
    try:
        with suppress(Timeout), FileLock(store.home.folder("run") / "backup.lock", blocking=False):
            backups.daily(store, keep)
    except (Problem, OSError) as problem:
        log.warning("The daily backup was put off: %s", problem)
