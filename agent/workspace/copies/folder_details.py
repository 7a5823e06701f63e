"""What git does not hold of a plain folder: permissions, empty folders, and where its `.git` folders are."""

import json
import os
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from agent.system import files
from agent.workspace import listing
from agent.workspace.copies import trees
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.listing import Listing
from board.cards.copies import Copy

MARK = "hermes-desktop-mark"
_USUAL = (0o755, 0o775)  # Of a folder.


@dataclass(frozen=True)
class Details:
    files: dict[str, int]  # The mode of each.
    folders: dict[str, int]
    histories: dict[str, str]  # Each with the mark in it, by which it is known after a move.


def note_start(bare: BareRepository, root: Path) -> None:
    details = _read(str(root))
    for path in details.histories:
        details.histories[path] = os.urandom(8).hex()
        (root / path / MARK).unlink(missing_ok=True)
        (root / path / MARK).write_text(details.histories[path])
    _start_file(bare).write_text(json.dumps(vars(details)))


class Changes:
    """Since the copy was made."""

    def __init__(self, bare: BareRepository, copy: Copy) -> None:
        given = {*copy.copied, *copy.dependencies}
        set_up = {folder for path in copy.set_up for folder in listing.above(path)}
        self._start, self._now = start, now = Details(**json.loads(_start_file(bare).read_bytes())), _read(copy.root)
        then = start.files | start.folders
        self.modes = {
            path: (then[path], mode)
            for path, mode in (now.files | now.folders).items()
            if then.get(path, mode) != mode
            and (path in start.files) == (path in now.files)
            and not trees.is_within(path, given)
        }
        self.files = {path: modes for path, modes in self.modes.items() if path in now.files}
        self._made, self._gone = (
            sorted(path for path in one.folders.keys() - other.folders - set_up if not trees.is_within(path, given))
            for one, other in ((now, start), (start, now))
        )

    def __bool__(self) -> bool:
        return bool(self.modes or self._made or self._gone)

    def deliver(self, root: Path) -> list[str]:
        """After the files. Returns the folders that the card deleted or moved, and that are still in their place."""
        self._root = root
        for path in self._made:
            if (place := self._place(path)) and not place.is_symlink() and not place.is_file():
                place.mkdir(parents=True, exist_ok=True)
                if (mode := self._now.folders[path]) not in _USUAL:
                    place.chmod(place.stat().st_mode & (mode | 0o7000))
        unmoved = self._move_histories()
        for path, (old, new) in self.modes.items():
            if (place := self._place(path)) and place.exists() and not place.is_symlink():
                mode = stat.S_IMODE(place.stat().st_mode)
                if mode & 0o666 == old & 0o666:  # Else the person has changed it too. Git may have set the rest.
                    place.chmod(mode & 0o7000 | new)
        for place in filter(None, map(self._place, reversed(self._gone))):
            with suppress(OSError):
                place.rmdir()
        left = {
            path for path in self._gone if (place := self._place(path)) and place.is_dir() and not place.is_symlink()
        }
        return [f"{path}/" for path in sorted(left | unmoved) if left.isdisjoint(listing.above(path))]

    def _move_histories(self) -> set[str]:
        """It is the person's own that moves, so nothing that the card did in its copy of one comes along.

        Returns those that cannot, as another is in their new place.
        """
        now, unmoved = {mark: path for path, mark in self._now.histories.items()}, set()
        for path, mark in self._start.histories.items():
            old, new = self._place(path), self._place(now.get(mark, path))
            if old and new and self._now.histories.get(path) != mark and old != new and old.is_dir():
                if path in self._now.histories or os.path.lexists(new) or not new.parent.is_dir():
                    unmoved.add(path)
                else:
                    old.rename(new)
        return unmoved

    def _place(self, path: str) -> Path | None:
        return self._root / path if listing.is_reachable(self._root, path) else None


def _start_file(bare: BareRepository) -> Path:
    return bare.folder / "details.json"


def _read(root: str) -> Details:
    details, listed = Details({}, {}, {}), Listing(root)
    for path, info in listed.walk():
        if stat.S_ISDIR(info.st_mode):
            details.folders[path] = info.st_mode & 0o777
        elif stat.S_ISREG(info.st_mode):
            details.files[path] = info.st_mode & 0o777
    for path in (path.rstrip("/") for path in listed.left_out):
        details.folders.pop(path, None)
        if listing.history_of(path):
            details.histories[path] = ""
            with suppress(OSError), files.opened(f"{root}/{path}/{MARK}") as file:
                details.histories[path] = (file.read(16) or b"").decode(errors="replace")
    return details
