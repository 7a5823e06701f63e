"""Looking after the state file, for whichever process gets to it first."""

import logging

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
    """It blocks. Damage that it finds is noted, and so mended."""
    if not backups.is_due(store.home):
        return
    from filelock import FileLock

    from agent.config import config_file
    from agent.system import locks

    try:
        keep = config_file.load(store.home).backups_keep
    except Problem:
        keep = 10**6  # While the settings cannot be read, none is thrown away.
    try:
        if locks.take(lock := FileLock(store.home.folder("run") / "backup.lock")):
            try:
                backups.daily(store, keep)
            finally:
                lock.release()
    except (Problem, OSError) as problem:
        log.warning("The daily backup was put off: %s", problem)
