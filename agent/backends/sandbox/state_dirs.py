"""What the sandbox keeps in the app's home: one package cache, and a few things for each workspace."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from board import text

KEPT_SECONDS = 14 * 24 * 3600
MOST_ATTACHED = 50


class StateDirs:
    def __init__(self, home: Path, workspace: str) -> None:
        self._top = home / "sandbox"
        self._own = self._top / "workspaces" / hashlib.sha256(os.fsencode(workspace)).hexdigest()[:16]
        self.cache = self._top / "cache"
        self.tmp = self._own / "tmp"
        self.notes = self._own / "notes"  # For the engine alone.
        self.git_settings = self._own / "gitconfig"
        self._attached = self._own / "attached"

    def prepare(self, git_settings: str) -> None:
        """It blocks."""
        for folder in (self.cache, self.tmp, self.notes):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.utime(self._own)
        if not self.git_settings.exists() or self.git_settings.read_bytes() != git_settings.encode():
            text.replace_file(self.git_settings, git_settings.encode(), 0o600)
        _clear_unused(self._own.parent)

    def attached(self) -> list[str]:
        """The folders of attachments that cards in this workspace were given."""
        try:
            return os.fsdecode(self._attached.read_bytes()).split("\0")
        except FileNotFoundError:
            return []

    def note_attached(self, folder: str) -> None:
        if folder not in (known := self.attached()):
            text.replace_file(self._attached, os.fsencode("\0".join([*known, folder][-MOST_ATTACHED:])), 0o600)


@cache
def _clear_unused(folder: Path) -> None:
    """Once in an engine's life, remove the temporary folders of workspaces that have long been unused."""
    for workspace in folder.iterdir():
        with suppress(OSError):
            if workspace.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(workspace / "tmp", ignore_errors=True)
