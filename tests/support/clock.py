"""A wall clock that tests move. Timers do not notice it, just as they do not notice a machine's sleep."""

import asyncio
from datetime import datetime

from board.schedules import schedules


def at(text):
    return datetime.fromisoformat(text).timestamp()


async def tick(store, *schedulers):
    """What engines do once a second. They all look before any has fired."""
    for scheduler in schedulers:
        scheduler.sync(schedules.due_times(store))
    for _ in range(6):
        await asyncio.sleep(0)
