"""Waiting for the bell in asyncio."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from board.db.change_signal import Subscription
from board.db.store import Store


@contextmanager
def listening(store: Store) -> Iterator[asyncio.Event]:
    """An event that is set after every commit. Clear it, then read, then wait for it again."""
    loop = asyncio.get_running_loop()
    rung = asyncio.Event()
    ear = Subscription(store.home)
    version = store.version()
    timer: asyncio.TimerHandle

    def heard() -> None:
        ear.drain()
        rung.set()

    def look() -> None:
        nonlocal timer, version
        timer = loop.call_later(ear.interval, look)
        seen, version = version, store.version()
        if version != seen or ear.descriptor is None:  # Without a pipe, this connection's own commits go unheard.
            rung.set()

    timer = loop.call_later(ear.interval, look)
    if ear.descriptor is not None:
        loop.add_reader(ear.descriptor, heard)
    try:
        yield rung
    finally:
        timer.cancel()
        if ear.descriptor is not None:
            loop.remove_reader(ear.descriptor)
        ear.close()
