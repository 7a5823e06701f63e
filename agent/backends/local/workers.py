"""A small pool of file workers, shared by every card of an engine."""

import asyncio
import json
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from agent.backends.base import BackendError, FileMissing
from board.translatable import restored

MOST_AT_ONCE = 4
SECONDS = 60  # A pattern that backtracks, or a dead network drive, must not hold a card for good.
MOST_IDLE = 8
IDLE_SECONDS = 30.0
PROGRAM = (sys.executable, "-P", "-m", "agent.backends.local.file_worker")


@dataclass(frozen=True)
class Kind:
    """How a worker is started. It serves only requests for an equal kind."""

    key: object = None
    variables: dict[str, str] | None = None
    # Gives the arguments that go before the program's own, and the open files that it inherits.
    launch: Callable[[], AbstractContextManager[tuple[list[str], tuple[int, ...]]]] = field(
        default=lambda: nullcontext(([], ())), compare=False
    )


PLAIN = Kind()


class _Idle(NamedTuple):
    worker: Process
    kind: Kind
    since: float


class _Pool:
    def __init__(self) -> None:
        self.slots = asyncio.Semaphore(MOST_AT_ONCE)
        self.idle: list[_Idle] = []
        self._reaper = asyncio.create_task(self._reap())

    async def take(self, kind: Kind) -> Process:
        for idle in self.idle[::-1]:
            if idle.kind == kind:
                self.idle.remove(idle)
                if idle.worker.returncode is None:
                    return idle.worker
        while len(self.idle) >= MOST_IDLE:
            await _stop(self.idle.pop(0).worker)
        with kind.launch() as (before, held):
            return await asyncio.create_subprocess_exec(
                *before, *PROGRAM, stdin=PIPE, stdout=PIPE, env=kind.variables, pass_fds=held
            )

    def _spare(self) -> _Idle | None:
        """One that has been idle for long. The last plain one is kept."""
        kept = [idle for idle in self.idle if idle.kind == PLAIN][-1:]
        stale = time.monotonic() - IDLE_SECONDS
        return next((idle for idle in self.idle if idle.since < stale and idle not in kept), None)

    async def _reap(self) -> None:
        """Let spare workers go now and then, and all of them when the event loop ends."""
        try:
            while True:
                await asyncio.sleep(IDLE_SECONDS)
                while spare := self._spare():
                    self.idle.remove(spare)
                    await _stop(spare.worker)
        finally:
            _pools.pop(asyncio.get_running_loop(), None)
            for idle in self.idle:
                await _stop(idle.worker)


_pools: WeakKeyDictionary[asyncio.AbstractEventLoop, _Pool] = WeakKeyDictionary()


async def ask(request: dict[str, Any], data: bytes, kind: Kind = PLAIN) -> tuple[Any, bytes]:
    loop = asyncio.get_running_loop()
    pool = _pools.get(loop) or _pools.setdefault(loop, _Pool())
    async with pool.slots:
        worker = await pool.take(kind)
        try:
            async with asyncio.timeout(SECONDS):
                answer, data = await _exchange(worker, request, data)
        except BaseException as error:
            await _stop(worker)
            if isinstance(error, TimeoutError):
                raise BackendError(
                    "That took over {limit} seconds and was stopped", "narrow it down", limit=SECONDS
                ) from error
            if isinstance(error, asyncio.IncompleteReadError | OSError):
                raise BackendError("The process that handles files ended unexpectedly", "try again") from error
            raise
        pool.idle.append(_Idle(worker, kind, time.monotonic()))
    if "error" in answer:
        raise (FileMissing if answer["missing"] else BackendError)(answer["error"], answer.get("remedy", ""))
    return answer["value"], data


async def _exchange(worker: Process, request: dict[str, Any], data: bytes) -> tuple[dict[str, Any], bytes]:
    assert worker.stdin and worker.stdout
    for part in (json.dumps(request).encode(), data):
        worker.stdin.write(len(part).to_bytes(8) + part)
    await worker.stdin.drain()
    head, body = [await worker.stdout.readexactly(int.from_bytes(await worker.stdout.readexactly(8))) for _ in range(2)]
    return restored(json.loads(head)), body


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    assert worker.stdin
    worker.stdin.close()  # For one in a sandbox that was killed while still being set up.
    await worker.communicate()
