"""After an @, a text field offers the files of a folder."""

import heapq
import re
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit
from shiboken6 import isValid

from board import text
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets.suggestions import Field, Suggestions

MOST_LISTED = 50_000
MOST_OFFERED = 50
FRESH_SECONDS = 10  # After that, the folder is listed again.
_MENTION = re.compile(r"(?<![^\s(\"“])(@[^\s@]*)$")  # Not in an e-mail address.


class FileCompleter(Suggestions):
    def __init__(self, controller: BoardController, field: Field, folder: Callable[[], str | None]) -> None:
        """The field owns it. `folder` is asked at each key after an @."""
        super().__init__(field, _MENTION)
        self._controller, self._folder = controller, folder
        self._listed: str | None = None
        self._listed_at, self._is_listing = 0.0, False
        self._paths: list[str] = []

    def matches(self, typed: str) -> dict[str, str]:
        if not (folder := self._folder()):
            return {}
        if not self._is_listing and (folder != self._listed or time.monotonic() - self._listed_at > FRESH_SECONDS):
            self._is_listing = True
            self._controller.run(lambda _: files_in(folder), partial(self._keep, folder), background=True)
        found = best_matches(self._paths, typed[1:]) if folder == self._listed else []
        return {path: f"{self._quoted(path)} " for path in found}

    def _keep(self, folder: str, paths: list[str]) -> None:
        has_changed = (folder, paths) != (self._listed, self._paths)
        self._listed, self._paths, self._listed_at, self._is_listing = folder, paths, time.monotonic(), False
        if has_changed and isValid(self):
            self.refresh()

    def _quoted(self, path: str) -> str:
        if isinstance(self._field, QPlainTextEdit):  # It holds Markdown, where __init__.py would turn bold.
            return f"`{path}`"
        return f'"{path}"' if " " in path else path


def files_in(folder: str) -> list[str]:
    """Those that the agent's own search finds: none that is ignored. The shallowest come first."""
    from agent.backends.local import searching  # Not at the window's start.

    root = text.user_path(folder).absolute()
    try:
        paths, _, _ = searching.search(
            root, root, pattern="*", target="files", file_glob="", context=0, offset=0, limit=MOST_LISTED
        )
    except (OSError, ValueError):
        return []
    return sorted(filter(str.isprintable, paths), key=lambda path: (path.startswith("."), path.count("/")))


def best_matches(paths: list[str], typed: str) -> list[str]:
    """Names that start with the text, then names that hold it, then paths that do."""
    wanted = typed.casefold()

    def rank(path: str) -> tuple[bool, bool]:
        name = path.rpartition("/")[2].casefold()
        return not name.startswith(wanted), wanted not in name

    return heapq.nsmallest(MOST_OFFERED, (path for path in paths if wanted in path.casefold()), key=rank)
