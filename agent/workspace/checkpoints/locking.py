"""Who may touch the checkpoints when: one look at a time for each workspace, and none while they are pruned."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from board.home import Home


def notes(home: Home, workspace: str) -> Path:
    """Where a workspace's latest snapshot is kept."""
    return home.root / "checkpoints" / f"{hashlib.sha256(os.fsencode(workspace)).hexdigest()[:32]}.json"


@contextmanager
def of(home: Home, workspace: str) -> Iterator[None]:
    """Subagents and other processes take turns with a workspace's snapshot."""
    folder = home.folder("checkpoints")
    while True:
        with FileLock(notes(home, workspace).with_suffix(".lock")):
            if not (folder / "closed").exists():
                yield
                return
        with FileLock(folder / "gate"):
            (folder / "closed").unlink(missing_ok=True)  # Still there only if whoever closed it has died.


@contextmanager
def of_all(home: Home) -> Iterator[None]:
    """Hold back new turns, and wait for those under way."""
    folder = home.folder("checkpoints")
    with FileLock(folder / "gate"):
        (folder / "closed").touch()
        try:
            for each in list(folder.glob("*.lock")):
                with FileLock(each):
                    pass
            yield
        finally:
            (folder / "closed").unlink(missing_ok=True)
