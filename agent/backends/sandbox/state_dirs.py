"""What the sandbox keeps in the app's home, for each card and for each workspace."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from agent.backends.base import BackendSpec
from board import text

MOST_ATTACHED = 50


def of_workspace(home: Path, workspace: str) -> Path:
    return home / "sandbox" / "workspaces" / hashlib.sha256(os.fsencode(os.path.realpath(workspace))).hexdigest()[:16]


class StateDirs:
    def __init__(self, spec: BackendSpec) -> None:
        home, card = spec.home.resolve(), spec.scratch.name
        own = home / "sandboxes" / card
        shared = own.with_name(str(spec.root or card))  # With its subagents.
        self.tmp, self.cache = shared / "tmp", shared / "cache"
        self.downloads = own / "downloads"  # The caches that start as the person's. An overlay serves one sandbox.
        self.layers = own / "layers"  # What it has changed of the person's package caches.
        self.git_settings, self.git_ignore = own / "gitconfig", own / "gitignore"
        self.agents = own / "agents"  # A home folder for each other agent that has worked the card.
        self.git_alternates = own / "alternates"
        self._shared = of_workspace(home, spec.workspace)
        self._old_notes = self._shared / "notes" / f"{card}.json"  # It tells that the card has run with that `tmp`.
        self._attached = self._shared / "attached"

    def prepare(self) -> None:
        """It blocks."""
        for folder in (self.cache, self.downloads, self._shared):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._old_notes.exists() and not self.tmp.exists():
            with suppress(OSError):  # State format 15 kept one for each workspace.
                (self._shared / "tmp").rename(self.tmp)
        self.tmp.mkdir(mode=0o700, exist_ok=True)
        self.git_settings.touch()
        self.git_ignore.touch()

    def attached(self) -> list[str]:
        """The folders of attachments that cards in this workspace were given."""
        try:
            return os.fsdecode(self._attached.read_bytes()).split("\0")
        except FileNotFoundError:
            return []

    def note_attached(self, folder: str) -> None:
        if folder not in (known := self.attached()):
            text.replace_file(self._attached, os.fsencode("\0".join([*known, folder][-MOST_ATTACHED:])), 0o600)
