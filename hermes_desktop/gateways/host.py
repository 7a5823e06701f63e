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
from board.db import key_values
from board.db.change_listener import listening
from board.db.store import Store
from board.errors import Problem
from board.messaging import outbox
from hermes_desktop.gateways import outbound, sender, status

if TYPE_CHECKING:
    from hermes_desktop.gateways.connection import Connection

log = logging.getLogger(__name__)

LOOK_AROUND = 1.0  # Seconds between looks at the settings, and at what is due.
LOCKED_OUT = 120.0  # Seconds between tries of a keyring that would not open, which may ask the person each time.


async def serve(store: Store) -> None:
    """Until it is cancelled."""
    lock = status.host_lock(store)
    while not locks.take(lock):
        await asyncio.sleep(LOOK_AROUND)
    host = _Host(store)
    try:
        with listening(store) as rung:
            while True:
                rung.clear()
                try:
                    await host.turn()
                except Exception:
                    log.exception("The gateways met an error; trying again")
                    await asyncio.sleep(LOOK_AROUND)
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_AROUND):
                        await rung.wait()
                await asyncio.sleep(0.05)  # A burst of commits makes one turn, and the engine comes first.
    finally:
        await host.stop()
        lock.release()


class _Host:
    def __init__(self, store: Store) -> None:
        self._store, self._reader = store, outbound.Reader(store)
        self._lines: dict[str, Connection] = {}
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._stamp: object = None
        self._retry_at = math.inf

    async def turn(self) -> None:
        await self._follow_settings()
        await self._reader.catch_up()
        self._sending = {address: task for address, task in self._sending.items() if not task.done()}
        for letter in outbox.next_for_each_address(self._store):
            line = self._lines.get(letter.address.partition(":")[0])
            if letter.address not in self._sending and sender.is_due(letter, line):
                self._sending[letter.address] = asyncio.create_task(sender.send(self._store, letter, line))

    async def stop(self) -> None:
        if self._sending:  # One that is cut off would be sent again.
            await asyncio.wait(self._sending.values(), timeout=2)
        await _end(*self._sending.values(), *(each.task for each in self._lines.values()))

    async def _follow_settings(self) -> None:
        home = self._store.home
        stamp = [path.exists() and path.stat().st_mtime_ns for path in (home.config, home.secrets)]
        if stamp == self._stamp and time.monotonic() < self._retry_at:
            return
        self._stamp, self._retry_at = stamp, math.inf
        with suppress(Problem):  # While a file is broken, the bots go on as they were.
            configured = config_file.load(home)
            for name in (each for each in PLATFORMS if configured[f"{each}.enabled"] or each in self._lines):
                from hermes_desktop.gateways.connection import Connection, credentials

                try:
                    wanted = await asyncio.to_thread(credentials, home, configured, name)
                except Problem as problem:
                    self._retry_at = time.monotonic() + LOCKED_OUT
                    if name not in self._lines:
                        key_values.put(self._store, f"gateway.{name}", str(problem), durable=False)
                    continue
                if (line := self._lines.get(name)) and line.access != wanted:
                    await _end(self._lines.pop(name).task)
                    key_values.remove(self._store, f"gateway.{name}")
                if wanted and name not in self._lines:
                    self._lines[name] = Connection(self._store, name, wanted)


async def _end(*tasks: asyncio.Task[None]) -> None:
    """A library can swallow a cancellation that comes as a request completes, so it is repeated."""
    while left := [each for each in tasks if each.cancel()]:
        await asyncio.wait(left, timeout=2)
