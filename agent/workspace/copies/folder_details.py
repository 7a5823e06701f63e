"""What git does not hold of a plain folder: permissions, empty folders, and where its `.git` folders are."""

import json
import os
import stat
from collections.abc import Collection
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
    details = read(str(root))
    for path in details.histories:
        details.histories[path] = os.urandom(8).hex()
        (root / path / MARK).unlink(missing_ok=True)
        (root / path / MARK).write_text(details.histories[path])
    _start_file(bare).write_text(json.dumps(vars(details)))


def folders_at_the_start(bare: BareRepository) -> list[str]:
    return list(json.loads(_start_file(bare).read_bytes())["folders"])


@dataclass(frozen=True)
class Changes:
    """From one state of a folder to another."""

    modes: dict[str, list[int]]  # The old one and the new.
    made: dict[str, int]  # Folders, each with its mode.
    gone: dict[str, int]
    old_histories: dict[str, str]
    new_histories: dict[str, str]

    @classmethod
    def of(cls, bare: BareRepository, copy: Copy, without: Collection[str] = ()) -> "Changes":
        """Since the copy was made."""
        given = {*copy.copied, *copy.dependencies, *without}
        set_up = {folder for path in (*copy.set_up, *without) for folder in listing.above(path)}
        start, now = Details(**json.loads(_start_file(bare).read_bytes())), read(copy.root)
        then = start.files | start.folders
        modes = {
            path: [then[path], mode]
            for path, mode in (now.files | now.folders).items()
            if then.get(path, mode) != mode
            and (path in start.files) == (path in now.files)
            and not trees.is_within(path, given)
        }
        made, gone = (
            {
                path: one.folders[path]
                for path in sorted(one.folders.keys() - other.folders - set_up)
                if not trees.is_within(path, given)
            }
            for one, other in ((now, start), (start, now))
        )
        histories = {path: mark for path, mark in start.histories.items() if not trees.is_within(path, without)}
        return cls(modes, made, gone, histories, now.histories)

    def __bool__(self) -> bool:
        return bool(self.modes or self.made or self.gone)

    def taken_back(self) -> "Changes":
        modes = {path: pair[::-1] for path, pair in self.modes.items()}
        return Changes(modes, self.gone, self.made, self.new_histories, self.old_histories)

    def deliver(self, root: Path) -> list[str]:
        """After the files. Returns the folders that the card deleted or moved, and that are still in their place."""
        for path, mode in self.made.items():
            if (place := _place(root, path)) and not place.is_symlink() and not place.is_file():
                place.mkdir(parents=True, exist_ok=True)
                if mode not in _USUAL:
                    place.chmod(place.stat().st_mode & (mode | 0o7000))
        unmoved = self._move_histories(root)
        for path, (old, new) in self.modes.items():
            if (place := _place(root, path)) and place.exists() and not place.is_symlink():
                mode = stat.S_IMODE(place.stat().st_mode)
                if mode & 0o666 == old & 0o666:  # Else the person has changed it too. Git may have set the rest.
                    place.chmod(mode & 0o7000 | new)
        for place in filter(None, (_place(root, path) for path in reversed(self.gone))):
            with suppress(OSError):
                place.rmdir()
        left = {
            path for path in self.gone if (place := _place(root, path)) and place.is_dir() and not place.is_symlink()
        }
        return [f"{path}/" for path in sorted(left | unmoved) if left.isdisjoint(listing.above(path))]

    def _move_histories(self, root: Path) -> set[str]:
        """It is the person's own that moves, so nothing that the card did in its copy of one comes along.

        Returns those that cannot, as another is in their new place.
        """
        now, unmoved = {mark: path for path, mark in self.new_histories.items()}, set()
        for path, mark in self.old_histories.items():
            old, new = _place(root, path), _place(root, now.get(mark, path))
            if old and new and self.new_histories.get(path) != mark and old != new and old.is_dir():
                if path in self.new_histories or os.path.lexists(new) or not new.parent.is_dir():
                    unmoved.add(path)
                else:
                    old.rename(new)
        return unmoved


def _place(root: Path, path: str) -> Path | None:
    return root / path if listing.is_reachable(root, path) else None


def _start_file(bare: BareRepository) -> Path:
    return bare.folder / "details.json"


def read(root: str) -> Details:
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
