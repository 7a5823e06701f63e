"""Receiving the browser's redirect at the end of an OAuth sign-in, on this machine only."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from board.errors import Problem

WAIT_MINUTES = 10
_RECEIVED = b"HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\nCache-Control: no-store\r\n\r\nGo back to Hermes Desktop."


@dataclass
class Listener:
    path: str
    address: str = ""
    state: str = field(default_factory=secrets.token_urlsafe)  # A redirect without it is not ours, and is ignored.
    _answers: asyncio.Queue[dict[str, str]] = field(default_factory=asyncio.Queue)

    async def answer(self) -> dict[str, str]:
        """The redirect's query."""
        try:
            return await asyncio.wait_for(self._answers.get(), WAIT_MINUTES * 60)
        except TimeoutError:
            raise Problem("Nobody signed in within {minutes} minutes", "sign in again", minutes=WAIT_MINUTES) from None

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError):
            head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
            path, _, query = head.removeprefix("GET ").partition(" ")[0].partition("?")
            given = dict(parse_qsl(query))
            if path == self.path and secrets.compare_digest(given.get("state", "").encode(), self.state.encode()):
                writer.write(_RECEIVED)
                self._answers.put_nowait(given)
            else:
                writer.write(b"HTTP/1.0 404 Not Found\r\n\r\n")


@asynccontextmanager
async def listening(path: str) -> AsyncIterator[Listener]:
    listener = Listener(path)
    try:
        server = await asyncio.start_server(listener.serve, "127.0.0.1", 0)
    except OSError as error:
        raise Problem(
            "No port can be opened for the sign-in ({why})", "check the firewall", why=error.strerror
        ) from error
    with closing(server):
        listener.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}{path}"
        yield listener
