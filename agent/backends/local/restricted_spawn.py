"""Starting a program under a restriction that it inherits, on Linux.

`preexec_fn` would make Python copy the whole engine for each command. Landlock restricts only the thread that asks, so
the program is started from a thread that is made for that.
"""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


async def start(
    protocol: asyncio.SubprocessProtocol, arguments: list[str], restrict: Callable[[], None], **options: Any
) -> asyncio.SubprocessTransport:
    """As `loop.subprocess_exec`, with one pipe for both of its outputs."""
    started: Future[subprocess.Popen[bytes]] = Future()

    def run() -> None:
        try:
            restrict()
            started.set_result(subprocess.Popen(arguments, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options))
        except Exception as error:  # noqa: BLE001
            started.set_exception(error)

    threading.Thread(target=run).start()
    transport = _Transport(started.result(), protocol)  # It takes a millisecond, and the caller then closes its files.
    try:
        await transport.connect()
    except BaseException:
        transport.close()
        raise
    return transport


class _Output(asyncio.Protocol):
    def __init__(self, protocol: asyncio.SubprocessProtocol) -> None:
        self._protocol = protocol

    def data_received(self, data: bytes) -> None:
        self._protocol.pipe_data_received(1, data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.pipe_connection_lost(1, exc)


class _Transport(asyncio.SubprocessTransport):
    def __init__(self, process: "subprocess.Popen[bytes]", protocol: asyncio.SubprocessProtocol) -> None:
        super().__init__()
        self._process, self._protocol, self._loop = process, protocol, asyncio.get_running_loop()
        self._pipes: list[asyncio.BaseTransport] = []

    async def connect(self) -> None:
        loop, process = self._loop, self._process
        self._pipes.append((await loop.connect_write_pipe(asyncio.BaseProtocol, process.stdin))[0])
        self._pipes.append((await loop.connect_read_pipe(lambda: _Output(self._protocol), process.stdout))[0])
        self._protocol.connection_made(self)
        if sys.platform == "linux":
            loop.add_reader(watch := os.pidfd_open(process.pid), self._exited, watch)

    def get_pid(self) -> int:
        return self._process.pid

    def get_returncode(self) -> int | None:
        return self._process.returncode

    def get_pipe_transport(self, fd: int) -> asyncio.BaseTransport:
        return self._pipes[fd]

    def close(self) -> None:
        for pipe in self._pipes:
            pipe.close()
        self._process.kill()

    def _exited(self, watch: int) -> None:
        self._loop.remove_reader(watch)
        os.close(watch)
        self._process.wait()
        self._protocol.process_exited()
