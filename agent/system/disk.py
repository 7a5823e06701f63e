"""Keeping room on the disk, so that the board can still store that a card has stopped."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from board.errors import Problem
from board.translatable import Text

KEPT_FREE = 500_000_000  # Bytes.
LEAST = 2_000_000
FASTEST = 4_000_000_000  # Bytes a second that a command may write.


class LowDisk(Problem):
    def __init__(self, path: str | Path, needed: int = 0) -> None:
        sizes = {"path": path, "free": _free(path) // 1_000_000, "needed": needed // 1_000_000 + 1}
        cause = Text("The disk of {path} is nearly full, with {free:,} MB left", **sizes)
        if needed:
            cause = Text(
                "A copy of its files needs {needed:,} MB, and the disk of {path} has {free:,} MB left", **sizes
            )
        super().__init__(cause, "free some space, then retry")


def room(path: str | Path) -> int:
    """How many bytes may be written there. It is below 0 on a disk that is low."""
    return _free(path) - _kept_free(path)


def require(path: str | Path, size: int) -> None:
    if size and size > room(path):
        raise LowDisk(path, size)


class DiskGuard:
    """For one run. One that a person has retried on a low disk gets half of what is left, so that it can clear up."""

    def __init__(self, folders: Iterable[str | Path], is_retry: bool = False) -> None:
        self._floors = {folder: _kept_free(folder) for folder in folders}
        if is_retry:
            self._floors = {
                folder: min(floor, max(_free(folder) // 2, LEAST)) for folder, floor in self._floors.items()
            }
        self._shortage: LowDisk | None = None

    def shortage(self) -> LowDisk | None:
        """Once there has been one it stays, as ending a command may free its files."""
        for folder, floor in self._floors.items():
            if self._shortage is None and _free(folder) < floor:
                self._shortage = LowDisk(folder)
        return self._shortage

    def safe_seconds(self) -> float:
        """How long nobody needs to look."""
        least = min(_free(folder) - floor for folder, floor in self._floors.items())
        return min(max(least / FASTEST, 0.005), 1)


def _free(path: str | Path) -> int:
    try:
        return shutil.disk_usage(path).free
    except OSError:  # The folder is gone, which is reported elsewhere.
        return 1 << 60


def _kept_free(path: str | Path) -> int:
    try:
        return min(KEPT_FREE, shutil.disk_usage(path).total // 5)
    except OSError:
        return 0
