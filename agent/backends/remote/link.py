"""The little that a place must offer to be a backend."""

import base64
import hashlib
from typing import Protocol

from agent.backends.base import BackendSpec, ConnectionLost, Output
from board.translatable import Text

# Scripts travel on standard input, so that no secret is on a command line and no login shell misreads their quoting.
BASH = ["bash", "-c", 'read -r script && eval "$(printf %s "$script" | base64 -d)"']


class Channel(Protocol):
    """One program that runs on the far side."""

    def send(self, data: bytes) -> None:
        """Queue this for its standard input, in order. Never blocks or raises. It is ASCII, at times many megabytes."""

    async def wait(self) -> str:
        """Return once it has ended or the link has broken, after its last output, with any complaint for the person."""

    async def close(self) -> None:
        """End its standard input, at which it ends by itself, and let go of it. Never raises; may be called twice."""


class Link(Protocol):
    """A way to run programs on a Linux system that has bash, and GNU coreutils, findutils, grep and tar.

    A program must get its input, and we its output, while it runs. Where an SDK has no standard input, append what is
    sent to a file that `tail -f` pipes to the program; where it has no streaming, send the output to a file and poll
    that. Exit codes and standard error are not needed, and no program may be given a time limit or our environment.
    """

    name: str  # For people and the model: "the container", "build.example.org".
    mounted: bool  # Whether the far side sees the workspace itself. If not, files are copied there and back.
    heartbeat_timeout: int  # The seconds of silence that mean our process has died; 0 if that ends a program's input.

    async def open(self) -> str:
        """Start or find the far side, and return the workspace's absolute path there, which need not exist yet.

        Raises a `Problem` with the remedy. Called before each run, and again if the backend is used after `close`.
        """

    async def spawn(self, argv: list[str], output: Output, mark: str = "") -> Channel:
        """Start a program in any folder, and pass its standard output on, in order. May raise `ConnectionLost`.

        A client process on this machine may carry the `mark` in `MARK_VARIABLE`; other links ignore it.
        """

    async def close(self) -> None:
        """A run is over and its files are back. Other runs, and background commands, may still be using the place."""


class LinkBroke(ConnectionLost):
    def __init__(self, link: Link, why: str) -> None:
        self.event = Text(
            "The link to {name} broke ({why})" if why else "The link to {name} broke", name=link.name, why=why
        )
        super().__init__("{event}, so the outcome is unknown", "check before trying again", event=self.event)


def line(data: bytes | str) -> bytes:
    return base64.b64encode(data.encode(errors="surrogateescape") if isinstance(data, str) else data) + b"\n"


def label(spec: BackendSpec, *more: str) -> str:
    """A name that stays the same for a workspace, and is safe as a folder's or a container's."""
    facts = "\0".join([str(spec.home), spec.workspace, *more])
    return "hermes-desktop-" + hashlib.sha256(facts.encode(errors="surrogateescape")).hexdigest()[:16]
