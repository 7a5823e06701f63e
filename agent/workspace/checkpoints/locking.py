"""Who may touch the checkpoints when: one snapshot at a time for each workspace, and none during pruning."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from board.home import Home


def snapshot_file(home: Home, workspace: str) -> Path:
    """Where a workspace's latest snapshot is kept."""
    return home.root / "checkpoints" / f"{hashlib.sha256(os.fsencode(workspace)).hexdigest()[:32]}.json"


@contextmanager
def of(home: Home, workspace: str) -> Iterator[None]:
    """Lock a workspace's snapshot against subagents and other processes."""
    folder = home.folder("checkpoints")
    while True:
        with FileLock(snapshot_file(home, workspace).with_suffix(".lock")):
            if not (folder / "closed").exists():
                yield
                return
        with FileLock(folder / "gate"):
            (folder / "closed").unlink(missing_ok=True)  # Still there only if whoever closed it has died.


@contextmanager
def of_all(home: Home) -> Iterator[None]:
    """Hold back new locks, and wait for those that are held."""
    folder = home.folder("checkpoints")
    with FileLock(folder / "gate"):
        (folder / "closed").touch()
        try:
            for path in list(folder.glob("*.lock")):
                with FileLock(path):
                    pass
            yield
        finally:
            (folder / "closed").unlink(missing_ok=True)
