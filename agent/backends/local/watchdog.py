"""Noticing commands that take too much memory, or start too many processes, before the desktop suffers."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import psutil

from agent.system import processes
from board.cards.running_commands import Command
from board.translatable import Text

MOST_PROCESSES = 1024
MOST_THREADS = 8192
EVERY = 0.1  # Seconds between looks at the machine's totals, which are cheap.
MEASURE_EVERY = 5.0  # The processes themselves are measured when those totals move, and this often.
SHARE_KEPT_FREE = 0.05  # Of the machine's memory.


class Runaway(NamedTuple):
    cause: str
    heaviest: psutil.Process | None = None  # None if there are too many to pick one.


def default_memory() -> int:
    return psutil.virtual_memory().total // 2


async def watch(
    command: Command, memory: int, is_running: Callable[[], bool], end: Callable[[Runaway], Awaitable[None]]
) -> None:
    """`memory` is the most bytes that the command and all that it started may hold."""
    free, count, due = 0, 0, 0.0
    await asyncio.sleep(EVERY)
    while is_running():
        totals, running = psutil.virtual_memory(), len(psutil.pids())
        has_moved = free - totals.available > min(memory, free) / 16 or running - count > MOST_PROCESSES / 16
        free, count = max(free, totals.available), min(count, running)
        if has_moved or time.monotonic() > due:
            free, count, due = totals.available, running, time.monotonic() + MEASURE_EVERY
            is_scarce = totals.available < totals.total * SHARE_KEPT_FREE
            if runaway := await asyncio.to_thread(_measure, command, memory, is_scarce):
                await end(runaway)
                due = 0
        await asyncio.sleep(EVERY)


def over_memory(limit: int) -> str:
    return Text("the card's commands took over {size:,} MB of memory", size=limit // 1_000_000)


def notice(cause: str) -> bytes:
    """For the end of a command's output."""
    return f"\n[The app ended this, as {cause}.]\n".encode()


def for_the_person(cause: str) -> str:
    return Text("A command was ended, as {cause}.", cause=cause)


def _measure(command: Command, limit: int, is_scarce: bool) -> Runaway | None:
    members, held = processes.members([command]), dict[psutil.Process, int]()
    if len(members) > MOST_PROCESSES:
        return Runaway(Text("the card's commands ran over {count:,} processes at once", count=MOST_PROCESSES))
    for process in members:
        with suppress(psutil.Error):
            used = process.memory_info()
            held[process] = used.rss - getattr(used, "shared", 0)
    if sum(held.values()) > limit:
        cause = over_memory(limit)
    elif is_scarce and sum(held.values()) > limit / 8:
        cause = Text("the machine was running out of memory")
    else:
        return None
    return Runaway(cause, max(held, key=held.__getitem__))
