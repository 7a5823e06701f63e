"""Copying the person's files into a card's copy, and asking first where that would not fit or would take minutes."""

import os
import stat
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from agent.system import disk, files
from agent.workspace import listing
from agent.workspace.listing import Listing
from board.errors import Problem
from board.translatable import Text

Files = Mapping[str, os.stat_result]  # By path. A folder comes before what it holds.


class NeedsAChoice(Problem):
    """No copy is made unless the person says so."""


class TooSlow(NeedsAChoice):
    def __init__(self, size: listing.Size) -> None:
        amount = Text("{size:,} MB", size=size.bytes // 1_000_000)
        if size.files / listing.FILES_A_SECOND > size.seconds / 2:
            amount = Text("{count:,} files", count=size.files)
        cause = Text("Its folder would take minutes to copy, as it holds {amount} or more", amount=amount)
        super().__init__(cause, "give the card a smaller folder, have it work in place, or copy it anyway")


@dataclass(frozen=True)
class Copier:
    original: str
    home: Path
    progress: Callable[[int, int], None]  # Takes how many files are done, of how many. It may raise, to stop.
    takes_its_time: bool = False

    def measured(self, found: Iterable[tuple[str, os.stat_result]], times: int = 1) -> Files:
        """Raises `NeedsAChoice` as soon as they are too many. They need room for that many copies."""
        size, listed = listing.Size(), {}
        for path, info in found:
            listed[path] = info
            size.add(info)
            if size.seconds > listing.MOST_SECONDS and not self.takes_its_time:
                self._require_room(size.bytes * times)
                raise TooSlow(size)
        self._require_room(size.bytes * times)
        return listed

    def measured_paths(self, paths: Iterable[str]) -> Files:
        """Those that are there, and not through a link."""
        reachable: dict[str, bool] = {}

        def found() -> Iterable[tuple[str, os.stat_result]]:
            for path in paths:
                if (parent := path.rpartition("/")[0]) not in reachable:
                    reachable[parent] = listing.is_reachable(self.original, path)
                with suppress(OSError):
                    yield from [(path, os.lstat(f"{self.original}/{path}"))] if reachable[parent] else []

        return self.measured(found())

    def copy(self, listed: Files, root: Path) -> list[str]:
        """Returns those that could not be read."""
        return _copy(self.original, root, listed, self.progress)

    def _require_room(self, needed: int) -> None:
        if needed and needed > disk.room(self.home):
            cause = disk.LowDisk(self.home, needed).cause
            raise NeedsAChoice(
                cause, "free some space and retry, give the card a smaller folder, or have it work in place"
            )


def add(original: Path, root: Path, path: str) -> None:
    """A file or a whole folder, unless the copy has something there. A link to a file is followed."""
    if not may_add(root, path):
        return
    if (source := original / path).is_dir():
        (root / path).mkdir()
        _copy(str(source), root / path, dict(Listing(str(source), with_history=True, with_generated=True).walk()))
    elif source.is_file():
        files.copy_entry(source.resolve(), root / path)


def may_add(root: Path, path: str) -> bool:
    """If so, its folder is made."""
    if may := listing.is_reachable(root, path) and not os.path.lexists(root / path):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
    return may


def _copy(
    original: str, root: Path, listed: Files, progress: Callable[[int, int], None] = lambda *_: None
) -> list[str]:
    made, unread = {""}, []
    for done, (path, info) in enumerate(listed.items()):
        progress(done, len(listed))
        is_folder = stat.S_ISDIR(info.st_mode)
        if (folder := path if is_folder else path.rpartition("/")[0]) not in made:
            os.makedirs(f"{root}/{folder}", exist_ok=True)
            made.add(folder)
        try:
            if is_folder:  # Its owner can always write in it, or nothing could be put there.
                os.chmod(f"{root}/{path}", info.st_mode & 0o777 | 0o700)
            elif stat.S_ISREG(info.st_mode) or stat.S_ISLNK(info.st_mode):
                files.copy_entry(f"{original}/{path}", f"{root}/{path}")
        except FileNotFoundError:
            continue
        except PermissionError:
            unread.append(path)
    return unread
