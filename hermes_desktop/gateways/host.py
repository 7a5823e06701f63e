"""Keeping the gateways going beside an engine. Of all the processes on a home, one holds them."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from agent.config import config_file
from agent.config.options.messaging import PLATFORMS
from agent.system import locks
from board.db.change_listener import listening
from board.db.store import Store
from board.errors import Problem
from board.messaging import outbox
from hermes_desktop.gateways import outbound, sender, status

if TYPE_CHECKING:
    from hermes_desktop.gateways.connection import Connection

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0  # Between checks of the settings, and of what is due.
KEYRING_RETRY = 120.0  # Seconds between tries of a keyring that would not open, which may ask the person each time.


async def serve(store: Store) -> None:
    """Until it is cancelled."""
    lock = status.host_lock(store)
    while not locks.take(lock):
        await asyncio.sleep(POLL_SECONDS)
    host = _Host(store)
    try:
        with listening(store, with_steps=False) as changed:
            while True:
                changed.clear()
                try:
                    await host.step()
                except Exception:
                    log.exception("The gateways met an error; trying again")
                    await asyncio.sleep(POLL_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await changed.wait()
                await asyncio.sleep(0.05)  # A burst of commits makes one step, and the engine comes first.
    finally:
        await host.stop()
        lock.release()


class _Host:
    def __init__(self, store: Store) -> None:
        self._store, self._reader = store, outbound.Reader(store)
        self._connections: dict[str, Connection] = {}
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._stamp: object = None
        self._retry_at = math.inf

    async def step(self) -> None:
        await self._follow_settings()
        await self._reader.catch_up()
        self._sending = {address: task for address, task in self._sending.items() if not task.done()}
        for message in outbox.next_for_each_address(self._store):
            connection = self._connections.get(message.address.partition(":")[0])
            if message.address not in self._sending and sender.is_due(message, connection):
                self._sending[message.address] = asyncio.create_task(sender.send(self._store, message, connection))

    async def stop(self) -> None:
        if self._sending:  # One that is cut off would be sent again.
            await asyncio.wait(self._sending.values(), timeout=2)
        await _end(*self._sending.values(), *(connection.task for connection in self._connections.values()))

    async def _follow_settings(self) -> None:
        home = self._store.home
        stamp = [path.exists() and path.stat().st_mtime_ns for path in (home.config, home.secrets)]
        if stamp == self._stamp and time.monotonic() < self._retry_at:
            return
        self._stamp, self._retry_at = stamp, math.inf
        with suppress(Problem):  # While a file is broken, the bots go on as they were.
            configured = config_file.load(home)
            for name in (bot for bot in PLATFORMS if configured[f"{bot}.enabled"] or bot in self._connections):
                from hermes_desktop.gateways.connection import Connection, credentials  # Only once a bot is on.

                try:
                    wanted = await asyncio.to_thread(credentials, home, configured, name)
                except Problem as problem:
                    self._retry_at = time.monotonic() + KEYRING_RETRY
                    if name not in self._connections:
                        status.record(self._store, name, str(problem))
                    continue
                if (connection := self._connections.get(name)) and connection.access != wanted:
                    await _end(self._connections.pop(name).task)
                    status.record(self._store, name, "")
                if wanted and name not in self._connections:
                    self._connections[name] = Connection(self._store, name, wanted)


async def _end(*tasks: asyncio.Task[None]) -> None:
    """A library can swallow a cancellation that comes as a request completes, so it is repeated."""
    while left := [task for task in tasks if task.cancel()]:
        await asyncio.wait(left, timeout=2)
