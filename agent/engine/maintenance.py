"""Maintenance of the state file, by whichever process gets to it first."""

import logging
import os
import time
from contextlib import suppress

from board.db.store import Store
from board.errors import Problem
from board.repair import backups, moved_home

log = logging.getLogger(__name__)

KEPT_SECONDS = 14 * 24 * 3600
_KEEPS_ITS_SANDBOX = """
SELECT 1 FROM cards WHERE id = ?1
AND (status IN ('ready', 'running', 'blocked') OR status IN ('backlog', 'review') AND moved_at > ?2)
"""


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


def remove_closed_sandboxes(store: Store) -> None:
    """The package caches and temporary files of cards that are closed, or have long been still. It blocks."""
    from board.repair import deletion

    top = store.home.root / "sandboxes"
    for folder in top.glob("[0-9]*"):
        if folder.name.isdigit() and not store.value(_KEEPS_ITS_SANDBOX, int(folder.name), time.time() - KEPT_SECONDS):
            with suppress(OSError), store.write(durable=False):  # So that it cannot start again meanwhile.
                if not store.value(_KEEPS_ITS_SANDBOX, int(folder.name), time.time() - KEPT_SECONDS):
                    folder.rename(top / f"removed-{os.urandom(6).hex()}")
    # State format 15 had one cache for all cards.
    for folder in (*top.glob("removed-*"), *store.home.root.glob("sandbox/cache")):
        deletion.delete_folder(folder)
