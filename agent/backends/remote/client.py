"""Reaching the far side through a program of this machine, such as `ssh` or `docker`."""

import asyncio
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from typing import cast
from weakref import WeakValueDictionary

from agent.backends.base import BackendError, Output
from agent.backends.local import environment
from board.cards.running_commands import MARK_VARIABLE
from board.translatable import Text

CLOSING_SECONDS = 3

_start_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def start_lock(name: str) -> asyncio.Lock:
    """Held while something of this name is started, as cards may ask for it together."""
    return _start_locks.setdefault(name, asyncio.Lock())


async def find(*names: str) -> str | None:
    path = await asyncio.to_thread(environment.path)
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


async def spawn(argv: list[str], output: Output, mark: str = "", variables: dict[str, str] | None = None) -> "Client":
    given = dict(os.environ if variables is None else variables)
    given |= {"PATH": await asyncio.to_thread(environment.path), MARK_VARIABLE: mark}
    client = Client(output)
    try:
        await asyncio.get_running_loop().subprocess_exec(lambda: client, *argv, env=given, **environment.DETACHED)
    except OSError as error:
        cause = Text("{program} could not be started ({why})", program=argv[0], why=error.strerror)
        raise BackendError(cause, "install it, then retry") from error
    return client


async def run(
    argv: list[str],
    progress: Callable[[str], None] | None = None,
    seconds: float | None = 120,
    variables: dict[str, str] | None = None,
) -> tuple[bool, str]:
    """Whether the program succeeded, and what it printed or else its complaint. `progress` gets its latest line."""
    printed = bytearray()
    client = await spawn(argv, printed.extend, variables=variables)
    client.progress = progress
    try:
        complaint = await asyncio.wait_for(client.wait(), seconds)
    except TimeoutError:
        return False, Text("no answer in {seconds} seconds", seconds=seconds)
    finally:
        await client.close()
    return (True, printed.decode(errors="replace").strip()) if client.code == 0 else (False, complaint)


def _last_line(data: bytes) -> str:
    return "".join(data.decode(errors="replace").strip().splitlines()[-1:]).strip().rstrip(".")[:300]


class Client(asyncio.SubprocessProtocol):
    """A `Channel`. The far side's input ends with this process, and this process's with ours."""

    def __init__(self, output: Output) -> None:
        self.code: int | None = None
        self.errors = b""
        self.progress: Callable[[str], None] | None = None
        self._output = output
        self._exited, self._drained = asyncio.Event(), asyncio.Event()

    def send(self, data: bytes) -> None:
        if not self._input.is_closing():
            self._input.write(data)

    async def wait(self) -> str:
        await self._exited.wait()
        with suppress(TimeoutError):  # Something that it started may hold its pipes.
            await asyncio.wait_for(self._drained.wait(), 0.5)
        fatal = [line for line in self.errors.splitlines() if line.startswith(b"FATAL:")]  # Apptainer's first says why.
        return _last_line(fatal[0].removeprefix(b"FATAL:") if fatal else self.errors)

    async def close(self) -> None:
        self._input.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._exited.wait(), CLOSING_SECONDS)
        finally:
            self._transport.close()
        await self._exited.wait()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self._input = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes)
        if fd == 1:
            self._output(data)
        else:
            self.errors = (self.errors + data)[-8000:]
        if self.progress and (latest := _last_line(data)):
            self.progress(latest)

    def connection_lost(self, exc: Exception | None) -> None:
        self._drained.set()

    def process_exited(self) -> None:
        self.code = self._transport.get_returncode()
        self._exited.set()
