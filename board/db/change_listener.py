"""Waiting in asyncio for the change signal."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from board.db.change_signal import Subscription
from board.db.store import Store


@contextmanager
def listening(store: Store, with_steps: bool = True) -> Iterator[asyncio.Event]:
    """An event that is set after every commit. Clear it, then read, then wait for it again."""
    loop = asyncio.get_running_loop()
    changed = asyncio.Event()
    subscription = Subscription(store.home, with_steps)
    version = store.version()
    timer: asyncio.TimerHandle

    def on_signal() -> None:
        subscription.drain()
        changed.set()

    def poll() -> None:
        nonlocal timer, version
        timer = loop.call_later(subscription.interval, poll)
        seen, version = version, store.version()
        if version != seen or subscription.descriptor is None:  # Only a pipe tells of our own commits.
            changed.set()

    timer = loop.call_later(subscription.interval, poll)
    if subscription.descriptor is not None:
        loop.add_reader(subscription.descriptor, on_signal)
    try:
        yield changed
    finally:
        timer.cancel()
        if subscription.descriptor is not None:
            loop.remove_reader(subscription.descriptor)
        subscription.close()
