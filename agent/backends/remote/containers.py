"""What Docker and Singularity share: a container for each workspace, started when needed and stopped when idle."""

import asyncio
import os
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from agent.backends.base import BackendError, BackendSpec, Output
from agent.backends.remote import client, mounts
from agent.backends.remote.client import Client
from agent.backends.remote.link import label
from board.translatable import Text

IDLE_SECONDS = 300.0

_started: dict[tuple[type, str], tuple["Runtime", "ContainerUsers"]] = {}


async def shut_down() -> None:
    await asyncio.gather(*(_started.pop(key)[1].end() for key in list(_started)))


class Runtime(NamedTuple):
    program: str
    is_podman: bool = False  # It may be installed under Docker's name.
    rootless: bool = False


class ContainerLink(ABC):
    """One card's `Link` to its workspace's container."""

    name: str = Text("the container")
    mounted, heartbeat_timeout = True, 0
    SETTING: str  # Names the image.
    OFFLINE: tuple[str, ...]  # The options that turn the network off.
    STOP: tuple[str, ...]  # The runtime's command that stops a container.

    def __init__(self, spec: BackendSpec, image: str, variables: dict[str, str] | None = None) -> None:
        self._spec, self._image, self._variables = spec, image, variables

    async def open(self) -> str:
        if self._image.startswith("-"):
            remedy = Text("correct terminal.{setting}", setting=self.SETTING)
            raise BackendError("“{image}” is not the name of an image", remedy, image=self._image)
        self._options = [word for mount in mounts.of(self._spec) for word in ("--mount", mount.option)]
        self._options += () if self._spec.grants.network else self.OFFLINE
        # A container's reach is fixed when it is made, so other grants or another image mean another container.
        self._id = label(self._spec, self._image, *self._options)
        self._key, self._folder = (type(self), self._id), self._spec.home / "backends" / self._id
        try:
            await self._ensure_running()
        except BaseException:
            await self.close()
            raise
        return mounts.folder(self._spec)

    async def spawn(self, argv: list[str], output: Output, mark: str = "") -> Client:
        if self._users.may_have_stopped():
            await self._ensure_running()
        return self._users.add(await self._exec(argv, output, mark))

    async def close(self) -> None:
        mounts.tidy(self._spec)
        if self._key in _started:
            _started[self._key][1].release(self)

    @abstractmethod
    async def _find_runtime(self) -> Runtime: ...

    @abstractmethod
    async def _is_running(self) -> bool: ...

    @abstractmethod
    async def _start(self) -> None:
        """Another engine may have started it, or may do so meanwhile."""

    @abstractmethod
    async def _exec(self, argv: list[str], output: Output, mark: str) -> Client: ...

    async def _ensure_running(self) -> None:
        async with client.start_lock(self._id):
            if is_known := self._key in _started:
                self._runtime, self._users = _started[self._key]
                self._users.join(self)
                if await self._is_running():
                    return
            self._runtime = await self._find_runtime()
            if not is_known:
                stop = partial(client.run, [self._runtime.program, *self.STOP, self._id], None, 20, self._variables)
                self._users = ContainerUsers(self._id, self._folder / "users", stop)
                self._users.join(self)
            _started[self._key] = self._runtime, self._users
            await self._start()

    async def _ask(self, *words: str) -> tuple[bool, str]:
        return await client.run([self._runtime.program, *words], variables=self._variables)

    async def _ask_with_status(self, doing: Text, *words: str) -> tuple[bool, str]:
        """With no time limit, and its progress on the card."""
        status, argv = self._spec.status, [self._runtime.program, *words]
        status(doing)
        outcome = await client.run(argv, lambda line: status(doing + f": {line}"), None, self._variables)
        status("")
        return outcome


class ContainerUsers:
    """This engine's use of one container. Each card may have its own, so they cannot all stay up until it exits."""

    def __init__(self, name: str, users: Path, stop: Callable[[], Awaitable[object]]) -> None:
        self._name, self._users, self._stop = name, users, stop
        self._runs: set[object] = set()
        self._clients: list[Client] = []
        self._is_joined = False
        self._idling: asyncio.Task[None] | None = None

    def join(self, run: object) -> None:
        """Call it holding the container's `start_lock`, before starting the container."""
        self._users.mkdir(parents=True, exist_ok=True)
        (self._users / str(os.getpid())).touch()
        self._runs.add(run)
        self._is_joined = True

    def add(self, program: Client) -> Client:
        self._clients.append(program)
        return program

    def may_have_stopped(self) -> bool:
        """Whether a program in it has ended badly since this was last asked."""
        ended_badly = any(program.code for program in self._clients)
        self._clients = [program for program in self._clients if program.code is None]
        return ended_badly

    def release(self, run: object) -> None:
        self._runs.discard(run)
        if self._idling:
            self._idling.cancel()
        self._idling = asyncio.create_task(self._idle())

    async def end(self) -> None:
        if self._idling:
            self._idling.cancel()
        await self._leave()

    async def _idle(self) -> None:
        while self._is_joined and not self._runs:
            await asyncio.sleep(IDLE_SECONDS)
            async with client.start_lock(self._name):
                if not self._runs and all(program.code is not None for program in self._clients):
                    await self._leave()

    async def _leave(self) -> None:
        """The last engine to leave stops it."""
        for user in self._users.glob("[0-9]*"):
            if int(user.name) == os.getpid() or not psutil.pid_exists(int(user.name)):
                user.unlink(missing_ok=True)
        if self._is_joined and not any(self._users.glob("[0-9]*")):
            await self._stop()
        self._is_joined = False
