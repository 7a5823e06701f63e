"""The folder with a card's files. All that a result shows is read through it, and it reads nothing outside."""

import os
import posixpath
import re
import stat
import sys
from dataclasses import dataclass
from io import FileIO
from pathlib import Path, PurePath
from urllib.parse import unquote, urlsplit

from agent.system import files
from board.cards import CardSummary, copies
from board.db.store import Store
from board.errors import BadInput, unreadable

_IN_A_CONTAINER = "/workspace"
_LINE_NUMBER = re.compile(r"(?<=\w)(:\d+)+$")


@dataclass(frozen=True)
class CardFolder:
    root: Path | None  # None until the card has run.
    home: Path  # The app's own files, which a folder such as the person's home would hold too.
    known_as: tuple[str, ...] = ()  # The paths by which the card may name it.
    leftovers: tuple[Path, ...] = ()  # What stayed in its removed copy, as it was never delivered.
    removed_copy: Path | None = None

    @classmethod
    def of(cls, store: Store, card: CardSummary) -> "CardFolder":
        home, paths = store.home.root.resolve(), tuple(filter(None, (card.workspace, card.folder)))
        copy = copies.find(store, card.id) or copies.find(store, card.root)
        if copy is None or copy.workspace != card.workspace:
            return cls(Path(card.workspace).resolve() if card.workspace else None, home, (*paths, _IN_A_CONTAINER))
        # `inner` is not resolved: the card could have put a link in its place.
        top, original = Path(copy.root).resolve(), Path(copy.original).resolve() / copy.inner
        paths += (str(original), posixpath.join(_IN_A_CONTAINER, copy.inner))
        if copy.final:
            return cls(original, home, paths, tuple(top / path for path in copy.left), top / copy.inner)
        return cls(top / copy.inner, home, paths)

    def name_of(self, target: str, beside: str = "") -> str | None:
        """The file that a link in the file `beside` stands for, if its path is inside. It does not touch the disk."""
        try:
            url = urlsplit(target := _LINE_NUMBER.sub("", target))
        except ValueError:
            return None
        is_drive = len(url.scheme) == 1
        if self.root is None or url.netloc or not url.path or not (is_drive or url.scheme in ("", "file", "sandbox")):
            return None
        path = PurePath(unquote(target if is_drive else url.path))
        if not path.anchor:
            path = PurePath(beside).parent / path
        elif top := next(filter(path.is_relative_to, self.known_as), None):
            path = path.relative_to(top)
        name = posixpath.normpath(path.as_posix())
        return None if path.anchor or name.partition("/")[0] == ".." or "\0" in name else name

    def path(self, name: str = "") -> Path:
        """Where a file or folder really is. A link may lead to another place inside."""
        root = self.root
        if self.removed_copy and any(map((self.removed_copy / name).is_relative_to, self.leftovers)):
            root = self.removed_copy
        if root is None:
            raise BadInput("The card has no folder yet")
        path = Path(os.path.realpath(root / name))
        if not path.is_relative_to(root) or (path.is_relative_to(self.home) and not root.is_relative_to(self.home)):
            raise BadInput("{name} is outside the card's folder, so it is not opened", name=name or root)
        if not os.path.isdir(root):
            raise BadInput("{path} is no longer there", path=root)
        if not os.path.exists(path):
            raise BadInput("{name} is not in the card's folder", name=name)
        if not (path.is_file() or path.is_dir()):
            raise BadInput("{name} is not an ordinary file", name=name)
        return path

    def open(self, name: str) -> FileIO:
        path = self.path(name)
        if path.is_dir():
            raise BadInput("{name} is a folder", name=name)
        try:
            file = _open_without_links(path)
        except OSError as error:
            raise unreadable(name, error) from error
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            file.close()
            raise BadInput("{name} is not an ordinary file", name=name)
        return file

    def read(self, name: str, most_mb: int) -> bytes:
        with self.open(name) as file:
            if (size := os.fstat(file.fileno()).st_size) > most_mb * 1_000_000:
                raise BadInput("{name} is too large to preview (over {mb} MB)", name=name, mb=most_mb)
            try:
                return file.read(size)
            except OSError as error:
                raise unreadable(name, error) from error


def _open_without_links(path: Path) -> FileIO:
    """A folder at a time, as a running card could swap one for a link after the path was checked."""
    if sys.platform == "win32":
        return files.opened(path)
    as_folder = os.O_DIRECTORY | os.O_NOFOLLOW | getattr(os, "O_PATH", os.O_RDONLY)
    folder = os.open(path.anchor, as_folder)
    try:
        for part in path.parts[1:-1]:
            parent, folder = folder, os.open(part, as_folder, dir_fd=folder)
            os.close(parent)
        return FileIO(os.open(path.name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder))
    finally:
        os.close(folder)
