"""Keeping a workspace's snapshot up to date. While a card runs, only the paths that have changed are looked at."""

import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from agent.system import disk
from agent.workspace import listing
from agent.workspace.checkpoints import contents, locking, snapshot, unchanged_files
from agent.workspace.checkpoints.snapshot import Snapshot, Stamp
from agent.workspace.checkpoints.watcher import Watcher
from agent.workspace.listing import Listing
from board import text
from board.cards.copies import Copy
from board.home import Home
from board.runs.edits import Changes, Entry

LARGEST_FILE = 20_000_000  # In the app's own folders. Of the person's, a file of any size is kept.
MOST_ENTRIES = 300_000
FRESH = 50_000_000  # Nanoseconds. A file this new can change again without its times showing it.
_DRAFT = re.compile(r"(?:^|/)\.writing-\w{8}$")  # Of a file that a subagent's tool is writing just now.

Found = dict[str, os.stat_result | None]  # None for what is gone.
_following: dict[tuple[Path, str], list["Tracker"]] = {}  # Each tracker once for each run that uses it.


@dataclass(frozen=True)
class Place:
    workspace: str
    copy: Copy | None = None
    git_folder: str | None = None  # Of the repository that it works in, if that lies outside the workspace.


@contextmanager
def following(home: Home, place: Place) -> Iterator["Tracker"]:
    """For a run. Subagents that run side by side share one."""
    users = _following.setdefault(key := (home.root, place.workspace), [])
    users.append(tracker := users[0] if users else Tracker(home, place, watches=True))
    try:
        yield tracker
    finally:
        users.pop()
        if not users:
            del _following[key]
            tracker.close()


class Tracker:
    def __init__(self, home: Home, place: Place, watches: bool = False) -> None:
        self.snapshot = Snapshot()
        self.is_the_persons = not Path(place.workspace).is_relative_to(home.root.resolve())
        self._home, self._place, self._watches = home, place, watches
        self._file = locking.snapshot_file(home, place.workspace)
        self._watcher: Watcher | None = None
        self._pinned = set[str]()  # Paths that file tools wrote, and that no listing keeps.
        self._saved: object = None  # What `_version` was when the file last held `snapshot`.

    def close(self) -> None:
        self._watches, self._saved = False, None
        if self._watcher:
            self._watcher.close()

    @property
    def is_up_to_date(self) -> bool:
        """Whether a look would find nothing. It needs no lock: a look drops `_saved` before it asks the watcher."""
        is_quiet = self._watcher is not None and self._watcher.is_quiet and not self._pinned
        return is_quiet and self._saved is not None and self._saved == self._version()

    @contextmanager
    def look(self, keeps: str | None = None) -> Iterator[Changes]:
        """What has changed since the last snapshot. The new one is stored once the caller has recorded that.

        It `keeps` that file even where others cannot be. Call it holding the workspace's lock. It blocks.
        """
        is_current = self._saved is not None and self._saved == self._version()
        self._saved, has_earlier = None, True
        if not is_current:
            stored = snapshot.last(self._home, self._place.workspace)
            self.snapshot, has_earlier = stored or Snapshot(), stored is not None and not stored.is_too_large
        left_out, is_whole = set(self.snapshot.left_out), False
        if is_current and self.snapshot.is_too_large:
            found = Found()
        elif is_current and self._watcher and (dirty := self._watcher.changed()) is not None:
            found = self._scan(dirty)
        else:
            found, is_whole = self._scan_all(), True
            if not has_earlier and self._place.copy:
                self._take_unchanged(found, self._place.copy)
        pinned = self._to_pin(keeps) - self._pinned if keeps else set()
        self._pinned |= pinned
        found |= {path: self._info(path) for path in self._pinned}
        before = self._take({path: info for path, info in found.items() if not _DRAFT.search(path)}, keeps)
        # What only came into sight, or left it, has not changed.
        revealed = tuple(path for path in left_out - self.snapshot.left_out if path.endswith("/") or not path)
        changes = {
            path: (old, new)
            for path, old in (before if has_earlier else {}).items()
            if not (path in pinned or (old is None and path.startswith(revealed)))
            and ((new := self.snapshot.entries.get(path)) or not self._info(path))
        }
        if self._place.copy:
            changes = unchanged_files.fetched(self._home, self._place.copy, changes)
        yield {path: sides for path, sides in sorted(changes.items()) if sides[0] != sides[1]}
        if not is_current or (is_whole and self.snapshot.is_too_large):
            text.replace_file(self._file, snapshot.dump(self.snapshot), 0o600)
        elif before or left_out != self.snapshot.left_out:
            with self._file.open("ab") as file:
                file.write(snapshot.dump_change(self.snapshot, before))
        self._saved = self._version()

    def _to_pin(self, file: str) -> set[str]:
        """What must be followed by name, so that this file is kept."""
        way, taken = [*listing.above(file), file], self.snapshot
        is_unseen = taken.is_too_large or file in taken.left_out or any(f"{path}/" in taken.left_out for path in way)
        return set(way) if is_unseen else set()

    def _version(self) -> object:
        """It changes if another process writes the snapshot, or if the folder is replaced."""
        with suppress(OSError):
            info = self._file.stat()
            return info.st_ino, info.st_size, info.st_mtime_ns, os.stat(self._place.workspace).st_ino
        return None

    def _listing(self) -> Listing:
        assert self._watcher is not None
        home = os.path.realpath(self._home.root)
        return Listing(self._place.workspace, home, self.is_the_persons, before_listing=self._watcher.watch)

    def _scan_all(self) -> Found:
        if self._watcher:
            self._watcher.close()
        self._watcher = Watcher(self._place.workspace, self._watches)
        found, listed = Found(dict.fromkeys(self.snapshot.entries)), self._listing()
        starts = ["", *filter(None, [self._place.git_folder])]
        for count, (path, info) in enumerate(pair for start in starts for pair in listed.walk(start)):
            found[path] = info
            if count >= MOST_ENTRIES:
                self._watcher.close()
                self.snapshot, self._pinned = Snapshot(is_too_large=True), set()
                return {}
        self.snapshot.is_too_large = False
        self.snapshot.left_out = listed.left_out | (self.snapshot.left_out & self.snapshot.entries.keys())
        return found

    def _scan(self, dirty: set[str]) -> Found:
        """These paths, and all that is below them."""
        entries, left_out, listed, found = self.snapshot.entries, self.snapshot.left_out, self._listing(), Found()
        parents = {path.rpartition("/")[0] for path in dirty}
        marked = {path.rpartition("/")[0] for path in dirty if path.rpartition("/")[2] in listing.MARKERS}
        marked |= {folder for folder in parents if f"{folder}/" in left_out or f"{folder}/pyvenv.cfg" in entries}
        dirty = dirty | (marked - {""})  # Whether these count as generated may have changed.
        tops = [
            path
            for path in dirty
            if dirty.isdisjoint(folders := listing.above(path))
            and left_out.isdisjoint(f"{folder}/" for folder in folders)
            and (not folders or folders[-1] in entries or folders[-1] == self._place.git_folder)
        ]
        if below := tuple(f"{path}/" for path in tops if f"{path}/" in left_out or _is_folder(entries.get(path))):
            found |= dict.fromkeys(path for path in entries if path.startswith(below))
            left_out -= {path for path in left_out if path.startswith(below) and path.endswith("/")}
        for path in tops:
            found[path] = info = self._info(path)
            if info and stat.S_ISDIR(info.st_mode) and listed.leaves_out(path):
                found[path] = None
                left_out.add(f"{path}/")
            elif info and stat.S_ISDIR(info.st_mode):
                found.update(listed.walk(path))
        left_out |= listed.left_out
        if linked := {
            info.st_ino for info in found.values() if info and info.st_nlink > 1 and stat.S_ISREG(info.st_mode)
        }:
            twins = [path for path, stamp in self.snapshot.stamps.items() if stamp and stamp[0] in linked]
            found = {path: self._info(path) for path in twins} | found  # Only the name that was written is told of.
        return found

    def _info(self, path: str) -> os.stat_result | None:
        with suppress(OSError):
            if listing.is_reachable(self._place.workspace, path):
                return os.lstat(os.path.join(self._place.workspace, path))
        return None

    def _take_unchanged(self, found: Found, copy: Copy) -> None:
        """A copy's starting files are in git already, so they are not read until they change."""
        for path, (content, size) in unchanged_files.of(self._home, copy).items():
            if (info := found.get(path)) and stat.S_ISREG(info.st_mode) and info.st_size == size:
                self.snapshot.put(path, Entry("file", stat.S_IMODE(info.st_mode), content, size), _stamp(info))

    def _take(self, found: Found, wanted: str | None) -> dict[str, Entry | None]:
        """Put what was found in the snapshot. Returns what those paths that have changed were before."""
        taken, settled = self.snapshot, time.time_ns() - FRESH
        largest = float("inf") if self.is_the_persons else LARGEST_FILE
        before = {path: taken.entries[path] for path, info in found.items() if info is None and path in taken.entries}
        changed = dict[str, Entry | None](before)
        for path in before:
            taken.put(path, None)
        unknown = {
            path: info
            for path, info in found.items()
            if info and (taken.stamps.get(path) != _stamp(info) or (path in taken.left_out and info.st_size <= largest))
        }
        size = listing.size_of((info for info in unknown.values() if info.st_size <= largest), listing.MOST_SECONDS)
        room = max(disk.room(self._home.root), disk.LEAST // 2) if unknown else 0
        keeps_all = size.seconds <= listing.MOST_SECONDS and size.bytes <= room
        for path, info in unknown.items():
            keeps = info.st_size <= largest and (keeps_all or (path == wanted and info.st_size <= room))
            old, new = (
                taken.entries.get(path),
                contents.entry(self._home, f"{self._place.workspace}/{path}", info, keeps),
            )
            if old != new:
                changed[path] = new if taken.stamps.get(path) == _stamp(info) else old  # It may only be newly kept.
            taken.put(path, new, _stamp(info) if info.st_ctime_ns < settled else (info.st_ino,))
        return changed


def _stamp(info: os.stat_result) -> Stamp:
    return info.st_ino, info.st_mode, info.st_size, info.st_mtime_ns, info.st_ctime_ns


def _is_folder(entry: Entry | None) -> bool:
    return entry is not None and entry.kind == "folder"
