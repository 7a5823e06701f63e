"""Who uses a container, so that it is stopped when nobody does."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from weakref import WeakValueDictionary

import psutil

from agent.backends.remote.client import Client

IDLE_SECONDS = 300.0

_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def locked(name: str) -> asyncio.Lock:
    """Held while something of this name is started, as cards may ask for it together."""
    return _turns.setdefault(name, asyncio.Lock())


class ContainerUsers:
    """This engine's use of one container. Each card may have its own, so they cannot all stay up until it exits."""

    def __init__(self, name: str, users: Path, stop: Callable[[], Awaitable[object]]) -> None:
        self._name, self._users, self._stop = name, users, stop
        self._runs: set[object] = set()
        self._clients: list[Client] = []
        self._is_joined = False
        self._idling: asyncio.Task[None] | None = None

    def join(self, run: object) -> None:
        """Call it holding the container's `locked`, before starting the container."""
        self._users.mkdir(parents=True, exist_ok=True)
        (self._users / str(os.getpid())).touch()
        self._runs.add(run)
        self._is_joined = True

    def add(self, client: Client) -> Client:
        self._clients.append(client)
        return client

    def may_have_stopped(self) -> bool:
        """Whether a program in it has ended badly since this was last asked."""
        ended_badly = any(each.code for each in self._clients)
        self._clients = [each for each in self._clients if each.code is None]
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
            async with locked(self._name):
                if not self._runs and all(each.code is not None for each in self._clients):
                    await self._leave()

    async def _leave(self) -> None:
        """The last engine to leave stops it."""
        for user in self._users.glob("[0-9]*"):
            if int(user.name) == os.getpid() or not psutil.pid_exists(int(user.name)):
                user.unlink(missing_ok=True)
        if self._is_joined and not any(self._users.glob("[0-9]*")):
            await self._stop()
        self._is_joined = False
