"""A card's own pictures, as data URLs: those attached to it, and those that its tools made."""

import base64
from pathlib import Path
from urllib.parse import unquote

import filetype  # type: ignore[import-untyped]

from board.cards import Card, attachments
from board.db.store import Store
from board.runs import changed_files

_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_MOST_BYTES, _MOST_BYTES_IN_ALL = 10_000_000, 50_000_000


class Budget:
    """Of one report."""

    left = _MOST_BYTES_IN_ALL


class Pictures:
    def __init__(self, store: Store, card: Card, budget: Budget) -> None:
        self._store, self._budget = store, budget
        self._attached = {file.name: file for file in attachments.of(store, card.id)}
        self._workspace = Path(card.workspace) if card.workspace else None
        self._folder = card.folder  # In a sandbox, its copy appears there.
        self._made = {path for path, change in changed_files.of(store, card.id).items() if change != "deleted"}
        self.shown: set[str] = set()

    def named(self, target: str) -> str | None:
        """One that the card's text shows."""
        name = unquote(target).removeprefix("./")
        if top := next(
            (top for top in (self._workspace, self._folder) if top and Path(name).is_relative_to(top)), None
        ):
            name = Path(name).relative_to(top).as_posix()
        found = self.made(name) or self.attached(name.removeprefix("attachments/"))
        self.shown.update([name.removeprefix("attachments/")] if found else [])
        return found

    def attached(self, name: str) -> str | None:
        found = self._attached.get(name)
        if not found or not name.lower().endswith(_SUFFIXES) or found.size > min(_MOST_BYTES, self._budget.left):
            return None
        return self._url(attachments.data(self._store, found))

    def made(self, name: str) -> str | None:
        return self._file(self._workspace / name, self._workspace) if self._workspace and name in self._made else None

    def media(self, path: str) -> str | None:
        return self._file(Path(path), self._store.home.root)

    def _file(self, path: Path, within: Path) -> str | None:
        """A link that leads out of the folder is not followed."""
        try:
            path = path.resolve()
            if path.suffix.lower() not in _SUFFIXES or not path.is_relative_to(within.resolve()) or not path.is_file():
                return None
            if path.stat().st_size > min(_MOST_BYTES, self._budget.left) or path.stat().st_nlink > 1:
                return None
            return self._url(path.read_bytes())
        except (OSError, ValueError, RuntimeError):
            return None

    def _url(self, data: bytes) -> str | None:
        if (kind := filetype.guess_mime(data)) not in _TYPES:
            return None
        self._budget.left -= len(data)
        return f"data:{kind};base64,{base64.b64encode(data).decode()}"
