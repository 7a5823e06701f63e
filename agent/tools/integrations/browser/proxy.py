"""All that the browser fetches goes through here, so that no redirect, script or picture reaches a private address."""

import asyncio
from contextlib import closing, suppress
from urllib.parse import urlsplit

from agent.config import config_file
from agent.tools.integrations import safe_fetch
from board.errors import Problem, ToolError
from board.home import Home

_REFUSED = b"HTTP/1.1 502 Refused\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n"


class Proxy:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._serving: set[asyncio.Task[None]] = set()
        self.refusals: list[str] = []  # The latest last.

    async def start(self) -> str:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def close(self) -> None:
        self._server.close()
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._serving.add(task := asyncio.create_task(self._serve(reader, writer)))
        task.add_done_callback(self._serving.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError):
            first, *headers = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
            method, target, version = first.split(" ")
            place = urlsplit(f"//{target}" if method == "CONNECT" else target)
            try:
                far_reader, far_writer = await self._connect(f"http://{place.netloc}/", place.port or 80)
            except Problem as problem:
                self.refusals[:] = [*self.refusals[-9:], str(problem)]
                writer.write(_REFUSED + str(problem).encode())
                return
            with closing(far_writer):
                if method == "CONNECT":
                    writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                else:  # One request to a connection, as the next may be for another host.
                    kept = [header for header in headers if not header.lower().startswith(("proxy-", "connection:"))]
                    path = target[len(f"{place.scheme}://{place.netloc}") :]
                    lines = [f"{method} {path} {version}", *kept, "Connection: close", "", ""]
                    far_writer.write("\r\n".join(lines).encode("latin-1"))
                await asyncio.gather(_pump(reader, far_writer), _pump(far_reader, writer))

    async def _connect(self, url: str, port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        for address in await safe_fetch.check(config_file.load(self._home), url):
            with suppress(OSError):
                return await asyncio.wait_for(asyncio.open_connection(str(address), port), 8)
        raise ToolError(f"{urlsplit(url).hostname} cannot be reached; check the address and the connection.")


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
            await writer.drain()
