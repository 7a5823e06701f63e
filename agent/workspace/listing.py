"""Listing a folder's files, without what tools generate; and how long copying them would take."""

import os
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from agent.backends.local.folder_scan import SKIPPED

HISTORIES = {".git", ".hg", ".svn"}
CACHES = SKIPPED - HISTORIES - {"node_modules", ".venv"}
MARKERS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}
_OF_AN_ENVIRONMENT = {
    "bin",
    "lib",
    "lib64",
    "include",
    "share",
    "etc",
    "man",
    "scripts",
    ".gitignore",
    ".lock",
    ".ds_store",
}
FILES_A_SECOND, BYTES_A_SECOND = 5_000, 100_000_000  # Of copying, on a modest disk.
MOST_SECONDS = 60.0  # A copy that would take longer is not made unasked.


@dataclass
class Size:
    files: int = 0
    bytes: int = 0

    def add(self, info: os.stat_result) -> None:
        self.files += 1
        self.bytes += info.st_size

    @property
    def seconds(self) -> float:
        return self.files / FILES_A_SECOND + self.bytes / BYTES_A_SECOND


def size_of(infos: Iterable[os.stat_result], most_seconds: float) -> Size:
    """It stops counting once that time is passed."""
    size = Size()
    for info in infos:
        size.add(info)
        if size.seconds > most_seconds:
            break
    return size


@dataclass
class Listing:
    """Paths count from `root`, with forward slashes. No link is followed."""

    root: str
    home: str = ""  # The app's, which is left out.
    with_history: bool = False
    with_generated: bool = False
    before_listing: Callable[[str], None] = lambda folder: None
    left_out: set[str] = field(default_factory=set)  # Folders that are not entered, each with a final slash.

    def walk(self, start: str = "") -> Iterator[tuple[str, os.stat_result]]:
        """All that is below a folder; a folder comes before what it holds."""
        folders = [start and f"{start}/"]
        while folders:
            folder = folders.pop()
            try:
                self.before_listing(folder)
                listed = _entries(os.path.join(self.root, folder))
            except OSError:
                self.left_out.add(folder)
                continue
            if folder and not self.with_generated and is_generated(listed):
                self.left_out.add(folder)
                continue
            for name, info in listed.items():
                if stat.S_ISDIR(info.st_mode):
                    if self.leaves_out(folder + name):
                        self.left_out.add(f"{folder}{name}/")
                        continue
                    folders.append(f"{folder}{name}/")
                yield folder + name, info

    def leaves_out(self, folder: str) -> bool:
        """By its name alone."""
        name = folder.rpartition("/")[2]
        if name in HISTORIES:
            return not self.with_history
        return (name in SKIPPED and not self.with_generated) or os.path.join(self.root, folder) == self.home


def is_generated(names: Collection[str]) -> bool:
    """Of a folder that holds these. A project in which someone has run `venv .` is not."""
    if "pyvenv.cfg" in names:
        return all(name in MARKERS or name.lower() in _OF_AN_ENVIRONMENT for name in names)
    return not MARKERS.isdisjoint(names)


def is_installed(folder: str | os.PathLike[str]) -> bool:
    """Whether it holds dependencies or a build, and nothing else."""
    with suppress(OSError):
        if (name := os.path.basename(folder)) not in CACHES:
            return name in ("node_modules", ".venv") or is_generated(os.listdir(folder))
    return False


def history_of(path: str) -> str | None:
    """The `.git` folder, or its like, that the path is or lies in."""
    parts = path.split("/")
    for depth, name in enumerate(parts, 1):
        if name in HISTORIES or (parts[0] == ".." and name.endswith(".git")):
            return "/".join(parts[:depth])
    return None


def above(path: str) -> list[str]:
    """The folders on the way to it, the outermost first."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def is_reachable(root: str | os.PathLike[str], path: str) -> bool:
    """Not through a link, which a command may have put in a folder's place."""
    parent = os.path.dirname(path)
    return os.path.realpath(os.path.join(root, parent)) == os.path.normpath(
        os.path.join(os.path.realpath(root), parent)
    )


def _entries(folder: str) -> dict[str, os.stat_result]:
    """Where it can, it spares the system from following the whole path again for each name."""
    handle = os.open(folder, os.O_RDONLY | getattr(os, "O_DIRECTORY", 0)) if os.listdir in os.supports_fd else None
    try:
        found = {}
        for name in os.listdir(folder if handle is None else handle):
            try:
                found[name] = os.lstat(folder + name if handle is None else name, dir_fd=handle)
            except FileNotFoundError:
                continue
        return found
    finally:
        if handle is not None:
            os.close(handle)
