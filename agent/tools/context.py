"""What a run works with, and what each call of a tool is handed."""

import asyncio
import codecs
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import resources
from agent.backends.base import Backend, BackendSpec, ListsChanges, Process, ShellState
from agent.config import config_file
from agent.config.keys import Mask
from agent.system.disk import DiskGuard
from agent.system.long_output import Output
from agent.tools import toolsets
from agent.tools.token_budget import SharedRoom
from agent.workspace.checkpoints import recording, snapshot
from agent.workspace.checkpoints.tracker import Tracker
from agent.workspace.secrets.card_secrets import CardSecrets
from board import cards
from board.cards import CardSummary
from board.cards.run_settings import ModelChoice, RunSettings
from board.cards.transcripts import Session
from board.db.store import Store
from board.errors import ToolError
from board.home import Home
from board.runs.journal import Journal


@dataclass(frozen=True)
class Job:
    """A command that runs in the background."""

    command: str
    process: Process
    output: Output
    is_outside: bool = False
    start: ShellState | None = None  # If it was asked for in the background, and so is safe to run again by itself.


@dataclass
class RunState:
    """What one call leaves for the next."""

    tracker: Tracker
    shell: ShellState | None = None  # As the last command left it. What is stored has its secrets hidden.
    last_call: int = 0
    is_watching_files: bool = False
    has_snapshot: bool = False
    has_run_a_command: bool = False
    instructed_folders: set[str] = field(default_factory=set)  # Those that were searched for instructions.
    tells_date: bool = False  # A chat's model is told of each new day, unless it is tiny.


@dataclass(frozen=True)
class RunContext:
    """What lasts for a whole run."""

    journal: Journal
    settings: RunSettings
    backend: Backend
    spec: BackendSpec
    mask: Mask
    jobs: dict[str, Job]
    state: RunState
    secrets: CardSecrets
    disk: DiskGuard

    def for_call(self, call_id: int, room: int) -> "Context":
        self.state.last_call, self.secrets.call_began_at = call_id, time.time()
        return Context(**vars(self), call_id=call_id, room=room)

    @property
    def store(self) -> Store:
        return self.journal.store

    @property
    def home(self) -> Home:
        return self.store.home

    @property
    def card(self) -> CardSummary:
        """Read from the store on each use."""
        return self.journal.summary()

    @property
    def session(self) -> Session:
        assert self.journal.session is not None
        return self.journal.session

    @property
    def model(self) -> ModelChoice:
        assert self.settings.model is not None
        return self.settings.model

    @property
    def scratch(self) -> Path:
        """Where texts too long for the model are kept."""
        return self.spec.scratch

    @property
    def is_sandboxed(self) -> bool:
        return self.settings.backend == "sandbox"

    @property
    def has_a_tiny_model(self) -> bool:
        return self.session.system.startswith(resources.text("prompts/tiny.md").strip())

    @property
    def configured(self) -> config_file.Config:
        """As it is now."""
        return config_file.load(self.home)

    def store_settings(self, **changes: Any) -> None:
        """Change the card's stored settings, inside a transaction. `self.settings` stays as it is."""
        cards.set_settings(self.store, self.journal.card_id, replace(self.card.settings, **changes))

    def secret(self, name: str) -> str:
        """A key from the keyring, `.env` or the environment; empty if there is none."""
        return self.spec.secret(name)

    def require_network(self) -> None:
        if not self.spec.grants.network:
            raise ToolError("This card's profile has the network off; do without it, or tell the person.")

    def require_room(self) -> None:
        if shortage := self.disk.shortage():
            raise shortage

    async def update_secrets(self, paths: Collection[str] = (), are_its_own: bool = False) -> None:
        if self.secrets.is_outdated(paths):
            await asyncio.to_thread(self.secrets.update, paths, are_its_own)

    @property
    def has_seen_a_mask(self) -> bool:
        """Whether a secret has been masked in anything that the model was given."""
        return self.mask.has_hidden or bool(self.journal.recall("saw_mask"))

    def toolsets(self) -> set[str]:
        """What the card may use right now, so that turning a toolset off works at once."""
        return toolsets.of_card(self.configured, self.settings)

    def fitted(self, text: str, room: int, name: str) -> str:
        """The text, if it fits in that many bytes; else its head and tail, and the path of a file with all of it."""
        if len(data := text.encode(errors="replace")) <= room:
            return text
        output = Output(room, self.scratch / f"{name}.txt")
        output.add(data)
        return output.text()

    async def checkpoint(self, is_own: bool, only: str | None = None, next_file: str | None = None) -> None:
        """Keep the workspace as it is now. `recording.Step` says what the arguments are."""
        await self.update_secrets()
        if self.settings.backend in snapshot.ON_THIS_MACHINE:
            await self.update_secrets(await self._snapshot(is_own, only, next_file), are_its_own=is_own)

    async def watch_files(self) -> None:
        """Call before a command. What changed while the card was not running is someone else's doing."""
        if not (self.state.has_snapshot or self.state.is_watching_files):
            await self.changed_files(is_own=False)
        self.state.is_watching_files = True

    async def note_files(self) -> list[str]:
        """Put on the card what commands have done to the workspace. Returns the paths."""
        self.state.is_watching_files = True
        if self.secrets.stand_ins() and self.secrets.is_outdated():
            await asyncio.to_thread(self.secrets.write_back)
        if changed := await self.changed_files(is_own=True):
            await self.update_secrets(changed, are_its_own=True)
        return changed

    async def changed_files(self, is_own: bool) -> list[str]:
        """Since the workspace was last looked at. They are put on the card if that `is_own` work."""
        if self.settings.backend in snapshot.ON_THIS_MACHINE:
            return await self._snapshot(is_own)
        changes = await self.backend.changes() if isinstance(self.backend, ListsChanges) else {}
        if changes and is_own:
            self.journal.note_files(changes)
        return list(changes)

    async def _snapshot(self, is_own: bool, only: str | None = None, next_file: str | None = None) -> list[str]:
        if self.state.has_snapshot and next_file is None and self.state.tracker.is_up_to_date:
            return []
        step = recording.Step(self.state.last_call, is_own, only, next_file, not self.state.has_snapshot)
        changed = await asyncio.to_thread(recording.take_snapshot, self.store, self.card, self.state.tracker, step)
        self.state.has_snapshot = True
        return changed


@dataclass(frozen=True)
class Context(RunContext):
    """What one call of a tool is handed."""

    call_id: int
    room: int  # The most bytes of its result that fit in the model's context window.
    show: Callable[[str], None] = lambda text: None  # Puts output on the card while the call runs.
    is_in_a_script: bool = False  # Its result is for a program of the model's.
    shared_room: SharedRoom | None = None
    reads_a_file: bool = False

    async def with_room_for(self, size: int) -> "Context":
        """With more room, if its result is that long and the calls beside it need less than their share."""
        if self.shared_room is None:
            return self
        return replace(self, room=await self.shared_room.granted(self.call_id, size, self.reads_a_file))

    def capture(self) -> tuple[Output, Callable[[bytes], None]]:
        """A process's output, and the function that adds to it, with secrets masked, and shows it on the card."""
        output = Output(self.room, self.scratch / f"output-{self.call_id}.txt")
        decoder = codecs.getincrementaldecoder("utf-8")("replace")

        def add(data: bytes) -> None:
            whole, output.held = self.mask.split(output.held + data)
            output.add(whole)
            if text := decoder.decode(data):
                self.show(text)

        return output, add
