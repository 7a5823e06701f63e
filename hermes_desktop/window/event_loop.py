"""asyncio on Qt's event loop, for the window's own I/O."""

import asyncio
import math
import sys
from collections.abc import AsyncGenerator, Callable
from contextvars import Context
from functools import cached_property, partial
from typing import Any, cast

import qasync
from PySide6.QtCore import QObject, QTimerEvent
from PySide6.QtWidgets import QApplication


class _Timer(asyncio.Handle):
    on_cancel: Callable[[], object]

    def cancel(self) -> None:
        super().cancel()
        self.on_cancel()


class _Timers(QObject):
    """qasync lets a cancelled timer run out. httpx sets one for each read, so those of a large download would fall due
    together five minutes later, and Qt goes through all its timers for each."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__()
        self._loop, self._waiting = loop, dict[int, _Timer]()

    def start(self, timer: _Timer, seconds: float) -> None:
        number = self.startTimer(math.ceil(seconds * 1000))
        self._waiting[number], timer.on_cancel = timer, partial(self._stop, number, timer)

    def timerEvent(self, event: QTimerEvent) -> None:
        self._stop(event.timerId(), timer := self._waiting[event.timerId()])
        if not self._loop.is_closed():
            timer._run()

    def _stop(self, number: int, timer: _Timer) -> None:
        if self._waiting.get(number) is timer:  # Qt gives a number out again.
            del self._waiting[number]
            self.killTimer(number)


class _Loop(qasync.QEventLoop):  # type: ignore[misc]
    @cached_property
    def _timers(self) -> _Timers:
        return _Timers(self)

    def call_later(
        self, delay: float, callback: Callable[..., object], *args: object, context: Context | None = None
    ) -> asyncio.Handle:
        if delay <= 0:
            return cast(asyncio.Handle, super().call_later(0, callback, *args, context=context))
        self._timers.start(timer := _Timer(callback, args, self, context), delay)
        return timer


def attach(app: QApplication, already_running: bool = False) -> asyncio.AbstractEventLoop:
    loop: asyncio.AbstractEventLoop = _Loop(app, already_running=already_running)
    asyncio.set_event_loop(loop)

    # asyncio closes abandoned async generators and qasync 0.28 does not; httpx leaves some with every stream.
    def close(generator: AsyncGenerator[Any, Any]) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(asyncio.ensure_future, generator.aclose())

    sys.set_asyncgen_hooks(finalizer=close)
    return loop


def drain(loop: asyncio.AbstractEventLoop) -> None:
    """Call once `run_forever` has returned."""
    if tasks := asyncio.all_tasks(loop):
        for task in tasks:
            task.cancel()
        loop.run_until_complete(asyncio.wait(tasks))
