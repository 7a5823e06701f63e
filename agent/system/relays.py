"""Passing connections on: from a port, and as an HTTP proxy. Where they may go is the caller's to decide."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from board.errors import Problem

CONNECT_SECONDS = 8
MOST_CONNECTIONS = 200  # To one port at a time. Each takes two of the engine's file descriptors.


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    proxy_headers: tuple[str, ...] | None = None  # If it leads to another HTTP proxy, and not to the host itself.


class Refused(Problem):
    """The address may not be reached."""


Serve = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]
Connect = Callable[[str, int, bool], Awaitable[Connection]]  # A host, a port, and whether it is for a tunnel.


class Listener:
    """Serves a listening socket until it is closed, which also ends its connections."""

    def __init__(self, listening: socket.socket, serve: Serve) -> None:
        self.port: int = listening.getsockname()[1]
        self._socket, self._serve = listening, serve
        self._connections: set[asyncio.Task[None]] = set()
        listening.setblocking(False)
        self._accepting = asyncio.create_task(self._accept())

    @classmethod
    def on_loopback(cls, serve: Serve) -> "Listener":
        return cls(socket.create_server(("127.0.0.1", 0)), serve)

    async def close(self) -> None:
        for task in (tasks := [self._accepting, *self._connections]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._socket.close()

    async def _accept(self) -> None:
        while True:
            if len(self._connections) >= MOST_CONNECTIONS:
                await asyncio.wait(self._connections, return_when=asyncio.FIRST_COMPLETED)
            try:
                accepted, _ = await asyncio.get_running_loop().sock_accept(self._socket)
            except OSError:  # Most likely there is no file descriptor to spare.
                await asyncio.sleep(0.2)
                continue
            self._connections.add(task := asyncio.create_task(self._handle(accepted)))
            task.add_done_callback(self._connections.discard)

    async def _handle(self, accepted: socket.socket) -> None:
        with suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError, Problem):
            reader, writer = await asyncio.open_connection(sock=accepted)
            with closing(writer):
                await self._serve(reader, writer)


def forwarding(connect: Callable[[], Awaitable[Connection]]) -> Serve:
    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await _join(reader, writer, await connect())

    return serve


def proxying(connect: Connect) -> Serve:
    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        first, *headers = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
        method, target, version = first.split(" ")
        place = urlsplit(f"//{target}" if method == "CONNECT" else target)
        try:
            if method != "CONNECT" and place.scheme != "http":
                raise Problem("This proxy takes http:// addresses, and CONNECT for all others")
            far = await connect(place.hostname or "", place.port or 80, method == "CONNECT")
        except Problem as problem:
            status, body = "403 Refused" if isinstance(problem, Refused) else "502 Failed", f"{problem}\n".encode()
            head = f"HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {len(body)}"
            writer.write(f"{head}\r\nConnection: close\r\n\r\n".encode() + body)
            return
        if method == "CONNECT":
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await _join(reader, writer, far)
            return
        # One request to a connection, as the next may be for another host.
        kept = [header for header in headers if not header.lower().startswith(("proxy-", "connection:"))]
        if far.proxy_headers is None:
            target = "/" + target[len(f"http://{place.netloc}") :].removeprefix("/")
        lines = [f"{method} {target} {version}", *kept, *(far.proxy_headers or ()), "Connection: close", "", ""]
        far.writer.write("\r\n".join(lines).encode("latin-1"))
        with closing(far.writer):
            sending = asyncio.create_task(
                _pump(reader, far.writer) if far.proxy_headers is None else _body(headers, reader, far.writer)
            )
            try:
                await _pump(far.reader, writer)
            finally:
                sending.cancel()

    return serve


async def connect_to_any(addresses: Iterable[object], port: int) -> Connection | None:
    for address in addresses:
        with suppress(OSError):
            return Connection(*await asyncio.wait_for(asyncio.open_connection(str(address), port), CONNECT_SECONDS))
    return None


async def _body(headers: list[str], reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Just this request's. Another proxy would take what follows it for a request that nobody has judged."""
    values = {name.lower(): value.strip() for name, _, value in (header.partition(":") for header in headers)}
    with suppress(OSError, EOFError, ValueError):
        if "transfer-encoding" not in values:
            await _pump(reader, writer, int(values.get("content-length", 0)))
            return
        size = -1
        while size:
            size = int((await reader.readline()).partition(b";")[0], 16)
            writer.write(b"%x\r\n" % size)
            await _pump(reader, writer, size + 2)


async def _join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, far: Connection) -> None:
    with closing(far.writer):
        await asyncio.gather(_pump(reader, far.writer), _pump(far.reader, writer))


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, size: int | None = None) -> None:
    """That many bytes, or all. The end of one direction is passed on, and leaves the other open."""
    try:
        while data := await reader.read(65_536 if size is None else max(min(size, 65_536), 0)):
            size = size and size - len(data)
            writer.write(data)
            await writer.drain()
        if size is None:
            writer.write_eof()
    except OSError:
        writer.close()
