"""Talking to a file worker, and the small pool of them that an engine's cards share outside the sandbox."""

import asyncio
import json
import sys
import time
from asyncio.subprocess import PIPE
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from agent.backends.base import BackendError, FileMissing
from board.translatable import restored

MOST_AT_ONCE = 4
SECONDS = 60  # A pattern that backtracks, or a dead network drive, must not hold a card for good.
IDLE_SECONDS = 30.0
LARGEST_ANSWER = 200_000_000
PROGRAM = (sys.executable, "-P", "-m", "agent.backends.local.file_worker")


@dataclass
class Worker:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    kill: Callable[[], Awaitable[None]]
    used_at: float = 0

    @property
    def is_usable(self) -> bool:
        return not (self.reader.at_eof() or self.writer.is_closing())

    async def ask(self, request: dict[str, Any], data: bytes) -> tuple[Any, bytes]:
        try:
            async with asyncio.timeout(SECONDS):
                answer, data = await self._exchange(request, data)
        except BaseException as error:
            await self.stop()
            if isinstance(error, TimeoutError):
                raise BackendError(
                    "That took over {limit} seconds and was stopped", "narrow it down", limit=SECONDS
                ) from error
            if isinstance(error, EOFError | OSError | ValueError):
                raise BackendError("The process that handles files ended unexpectedly", "try again") from error
            raise
        self.used_at = time.monotonic()
        if "error" in answer:
            raise (FileMissing if answer["missing"] else BackendError)(answer["error"], answer.get("remedy", ""))
        return answer["value"], data

    async def stop(self) -> None:
        self.writer.close()
        await self.kill()

    async def _exchange(self, request: dict[str, Any], data: bytes) -> tuple[dict[str, Any], bytes]:
        for part in (json.dumps(request).encode(), data):
            self.writer.write(len(part).to_bytes(8) + part)
        await self.writer.drain()
        return restored(json.loads(await self._part())), await self._part()

    async def _part(self) -> bytes:
        if (size := int.from_bytes(await self.reader.readexactly(8))) > LARGEST_ANSWER:
            raise EOFError
        return await self.reader.readexactly(size)


class _Pool:
    def __init__(self) -> None:
        self.slots = asyncio.Semaphore(MOST_AT_ONCE)
        self.idle: list[Worker] = []
        self._reaper = asyncio.create_task(self._reap())

    async def take(self) -> Worker:
        while self.idle:
            if (worker := self.idle.pop()).is_usable:
                return worker
        process = await asyncio.create_subprocess_exec(*PROGRAM, stdin=PIPE, stdout=PIPE)
        assert process.stdin and process.stdout

        async def kill() -> None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

        return Worker(process.stdout, process.stdin, kill)

    async def _reap(self) -> None:
        """Let all workers but one go when they have long been idle, and all of them when the event loop ends."""
        try:
            while True:
                await asyncio.sleep(IDLE_SECONDS)
                while len(self.idle) > 1 and self.idle[0].used_at < time.monotonic() - IDLE_SECONDS:
                    await self.idle.pop(0).stop()
        finally:
            _pools.pop(asyncio.get_running_loop(), None)
            for worker in self.idle:
                await worker.stop()


_pools: WeakKeyDictionary[asyncio.AbstractEventLoop, _Pool] = WeakKeyDictionary()


async def ask(request: dict[str, Any], data: bytes) -> tuple[Any, bytes]:
    loop = asyncio.get_running_loop()
    pool = _pools.get(loop) or _pools.setdefault(loop, _Pool())
    async with pool.slots:
        worker = await pool.take()
        try:
            return await worker.ask(request, data)
        finally:
            if worker.is_usable:
                pool.idle.append(worker)
