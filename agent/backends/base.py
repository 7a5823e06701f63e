"""The interface through which all of a tool's file and command I/O runs, outside the engine's process."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from agent.system import plugins
from agent.system.relays import Listener, Serve
from board.cards.addresses import Address
from board.errors import Problem
from board.runs.changed_files import Change
from board.translatable import Text

NAMES = ("sandbox", "local", "docker", "ssh", "singularity", "modal", "daytona", "vercel_sandbox")
Output = Callable[[bytes], None]  # Takes what a program prints, as it comes.


class BackendError(Problem):
    """A file or a command could not be reached."""


class FileMissing(BackendError):
    """There is no such file."""


class ConnectionLost(BackendError):
    """The link to a backend broke in mid-call, so the call's outcome is unknown."""


@dataclass(frozen=True)
class Grants:
    """What a card's profile lets it reach beyond its workspace."""

    network: bool = True
    variables: tuple[str, ...] = ()  # Names in our environment.
    files: tuple[str, ...] = ()  # To read.
    folders: tuple[str, ...] = ()  # To write.
    hosts: tuple[Address, ...] | None = None  # If given, the network leads only to these.


class NetworkLog:
    """What a sandbox's network asks of its card, and tells it. This one allows nothing, and keeps nothing."""

    def allowed(self) -> list[Address]:
        """The local and private addresses that the person has allowed."""
        return []

    def parents_servers(self) -> dict[int, int]:
        """For a subagent: the ports on which its ancestors listen, as `serving` has them."""
        return {}

    def refused(self, address: Address) -> None:
        """It is local or private, and the person could allow it."""

    def reached(self, host: str) -> None: ...

    def serving(self, mark: str, ports: dict[int, int]) -> None:
        """For each port on which the sandbox with that mark listens, the port of this machine that leads there."""


@dataclass(frozen=True)
class Layered:
    """A folder of the person's that a copy has copy-on-write."""

    path: str  # In both.
    layers: tuple[Path, ...]  # Each keeps one card's changes: its ancestors' first, and its own last.


@dataclass(frozen=True)
class CopySpec:
    """The copy that a workspace is, or lies in."""

    root: str
    original: str
    is_at_original_path: bool = False  # Commands and file tools see it there.
    objects: tuple[str, ...] = ()  # The folders from which its git borrows.
    overlaid: tuple[Layered, ...] = ()
    dependencies: tuple[str, ...] = ()


@dataclass(frozen=True)
class Checkout:
    """The repository in which a card works in place, where the workspace does not hold its `.git` folder."""

    top: str
    git_folder: str  # Of this working tree.
    common_folder: str  # With the objects and branches.
    secrets: tuple[str, ...] = ()  # Files outside the workspace.


@dataclass(frozen=True)
class AgentSpec:
    """What another agent gets of this machine. Its files are listed by their paths in a home folder."""

    name: str
    program: tuple[str, ...] = ()  # What it is made of.
    settings: Mapping[str, str] = field(default_factory=dict)  # To read.
    login: Mapping[str, str] = field(default_factory=dict)  # To change too.
    addresses: tuple[Address, ...] = ()  # Local and private ones that the person has named for it.


@dataclass(frozen=True)
class BackendSpec:
    """What a backend is told about the card that it serves."""

    workspace: str
    scratch: Path  # A folder in the home, for this card's long outputs and the backend's own notes.
    hidden: frozenset[str]  # Variables that commands must not see.
    record: Callable[[str, int], None]  # Stores a command's mark and process id. Called before the command may run.
    forget_pid: Callable[[str], None]  # Called when a command has left nothing running under that id.
    grants: Grants = field(default_factory=Grants)
    settings: Mapping[str, Any] = field(default_factory=dict)  # The `terminal.*` settings, by their last name.
    secret: Callable[[str], str] = lambda name: ""  # A variable of our environment, or of the home's `.env`.
    status: Callable[[str], None] = lambda line: None  # Shows on the card, as while an image is pulled.
    note: Callable[[str], None] = lambda text: None  # Stays on the card.
    network: NetworkLog = field(default_factory=NetworkLog)
    stand_ins: Callable[[], Mapping[str, str]] = dict  # By each file of secrets, the file to show in its place.
    tool_folders: tuple[str, ...] = ()  # The project's own programs, from the workspace. They go first on PATH.
    memory: int | None = None  # The most bytes that its commands may hold.
    root: int | None = None  # For a subagent, the card whose temporary folder it shares.
    copy: CopySpec | None = None
    checkout: Checkout | None = None
    identity: Mapping[str, str] = field(default_factory=dict)  # Git's `user.name` and `user.email` in that folder.
    guards_git: bool = True  # Its repository's hooks and settings are read-only.
    agent: AgentSpec | None = None

    @property
    def home(self) -> Path:
        return self.scratch.parents[1]

    def as_seen(self, path: str) -> str:
        """A path of this machine, as commands see it."""
        return moved(path, self.copy.root, self.copy.original) if self.copy and self.copy.is_at_original_path else path

    def in_copy(self, path: str) -> str:
        """For a path in the person's folder, the one on this machine that stands for it in the copy."""
        if self.copy is None or Path(path).is_relative_to(self.home):
            return path
        return moved(path, self.copy.original, self.copy.root)


def moved(path: str, folder: str, to: str) -> str:
    """The same path under another folder, if it is under this one."""
    return to + path[len(folder) :] if f"{path}{os.sep}".startswith(f"{folder}{os.sep}") else path


@dataclass(frozen=True)
class Located:
    path: str  # Absolute, with links followed.
    inside: str | None  # Relative to the workspace, with forward slashes; None if it lies outside.


@dataclass(frozen=True)
class ShellState:
    """What carries over from one command to the next."""

    directory: str | None = None
    script: str = ""  # Restores the variables and functions.


@dataclass(frozen=True)
class Search:
    pattern: str
    path: str
    target: Literal["content", "files"]
    file_glob: str
    context: int
    offset: int
    limit: int


class Found(NamedTuple):
    hits: list[str]  # One page.
    more: bool
    skipped: Sequence[str] = ()  # What was not searched. A folder ends in a slash.


class Process(Protocol):
    exit_code: int | None

    @property
    def is_running(self) -> bool:
        """Whether anything of it is left, as `server &` leaves its server."""

    async def wait(self, seconds: float) -> bool:
        """Whether it ended in time."""

    async def end(self) -> None:
        """End it, and all that it started."""

    def send(self, data: bytes) -> None: ...

    def close_input(self) -> None: ...

    def shell_state(self) -> ShellState | None:
        """The state in which it left its shell, if it ended in a way that tells."""


class Backend(Protocol):
    """Relative paths start at the workspace."""

    description: str  # The system and the shell, for the model.
    folder: str  # The workspace, as commands see it.

    async def check(self) -> None:
        """Raise a `Problem` unless the workspace can be used."""

    async def close(self) -> None:
        """The run is giving up its slot: bring its results back to the workspace. Background commands may go on."""

    async def locate(self, paths: list[str]) -> list[Located]: ...

    async def read(self, path: str) -> bytes: ...

    async def write(self, path: str, data: bytes, over: str | None = None) -> None:
        """With `over`, only if the file still has that SHA-256 ("" for no file); checking and writing are one step."""

    async def bring(self, folder: str, paths: list[str] | None, spare: str) -> list[str]:
        """Copy these files, or all, from a folder of this machine into the workspace, and return where they are.

        Nothing is overwritten: a file that would clash goes under the folder `spare`.
        """

    async def absent(self, names: list[str]) -> list[str]:
        """The names that are neither a file nor the end of the path of one in the workspace."""

    async def search(self, search: Search) -> Found: ...

    async def start(self, text: str, state: ShellState, output: Output) -> Process: ...


@runtime_checkable
class ListsChanges(Protocol):
    """A backend whose files may be on another machine, where no checkpoint sees them."""

    async def changes(self) -> dict[str, Change]:
        """What happened to the workspace's files since this was last called. The first call finds nothing."""


@runtime_checkable
class HasOwnNetwork(Protocol):
    """A backend whose commands cannot reach this machine's network by themselves."""

    async def is_private(self, address: Address) -> bool:
        """Whether only a person can allow it. Raises a `Problem` if nobody can."""

    async def forward(self, address: Address) -> int:
        """The port on the backend's own loopback that leads there from now on."""


@runtime_checkable
class RunsAgents(Protocol):
    """A backend on this machine, whose commands can call the engine back."""

    temporary: str  # A folder that its commands can write.

    async def listen(self, serve: Serve) -> Listener:
        """On the loopback that its commands have."""


def attach(name: str, spec: BackendSpec) -> Backend:
    module = plugins.find("backends", name)
    if not hasattr(module, "attach"):
        raise Problem("There is no backend “{name}”", "choose from {known}", name=name, known=", ".join(NAMES))
    backend: Backend = module.attach(spec)
    return backend


async def shut_down() -> None:
    """The engine is ending. A backend that has started something, such as a container, offers `shut_down()` too."""
    for name in NAMES:
        if stop := getattr(sys.modules.get(f"agent.backends.{name}"), "shut_down", None):
            await stop()


def name_paths(paths: list[str]) -> str:
    """The first few, for a person."""
    names = os.fsencode(", ".join(paths[:5])).decode(errors="replace")
    return Text("{names} and {count:,} more", names=names, count=len(paths) - 5) if len(paths) > 5 else names
