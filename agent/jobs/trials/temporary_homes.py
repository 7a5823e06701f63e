"""Trials' temporary homes: each is locked while it is in use, and any process clears away one that is not."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from filelock import FileLock, Timeout

from agent.system import processes
from board.cards import running_commands
from board.db.store import Store
from board.errors import Problem
from board.home import OUTER, Home

log = logging.getLogger(__name__)

FOLDER = "trials"


@contextmanager
def temporary(real: Home) -> Iterator[Home]:
    home = Home(real.folder(FOLDER) / os.urandom(4).hex())
    with _lock(home):
        try:
            create(home, real)
            yield home
        finally:
            _remove(home)


def create(home: Home, real: Home) -> None:
    """A home that uses the real one's keys and built-in model."""
    home.create()
    # The sandbox hides whatever a link in its home leads to: here, all that it hides of the real one.
    (home.root / OUTER).symlink_to(real.root)
    for link in (path for path in real.root.iterdir() if path.is_symlink()):
        (home.root / f"{OUTER}-{link.name}").symlink_to(link)


def sweep(real: Home) -> None:
    """Clear away what a crash has left. It blocks."""
    for home in {Home(path.with_suffix("")) for path in (real.root / FOLDER).glob("*")}:
        with suppress(Timeout), _lock(home).acquire(blocking=False):
            _remove(home)


def _lock(home: Home) -> FileLock:
    return FileLock(home.root.with_suffix(".lock"))


def _remove(home: Home) -> None:
    if home.state.exists():
        with suppress(Problem), closing(Store(home)) as store:
            for row in store.rows("SELECT id FROM cards"):
                running_commands.mark_for_kill(store, card_id=row["id"])
        processes.kill_stopped(home)
    try:
        for folder, names, _ in os.walk(home.root):  # Commands may have left folders that cannot be written.
            for path in (os.path.join(folder, name) for name in names):
                if not os.path.islink(path):
                    os.chmod(path, 0o700)
        with suppress(FileNotFoundError):
            shutil.rmtree(home.root)
        home.root.with_suffix(".lock").unlink(missing_ok=True)
    except (OSError, RecursionError) as error:
        log.warning("%s could not be removed: %s", home.root, error)
