"""The shell that touches files on the far side. It is kept for a moment between calls, as starting one is slow."""

import asyncio
import base64
import shlex
from dataclasses import dataclass
from typing import Any

import resources
from agent.backends.base import BackendError, FileMissing
from agent.backends.local.folder_scan import MOST_WATCHED, SKIPPED
from agent.backends.remote.link import BASH, Channel, Link, LinkBroke, line
from board.translatable import Text

SECONDS = 300
IDLE_SECONDS = 20
LONGEST_ANSWER = 300_000_000
NO_SUCH_FILE = b"44"
_GARBLED = Text("its answer was garbled")


@dataclass(frozen=True)
class Entry:
    kind: str  # As find has it: "f" for a file, "l" for a link, "d" for an empty folder.
    size: int
    stamp: str  # Differs once it has been changed.


def joined(names: list[str]) -> bytes:
    return "".join(f"{name}\0" for name in names).encode(errors="surrogateescape")


def split(data: bytes) -> list[str]:
    return data.decode(errors="surrogateescape").split("\0")[:-1]


class Worker:
    def __init__(self, link: Link, root: str) -> None:
        self._link, self._root = link, root
        self._lock = asyncio.Lock()
        self._shell: _Shell | None = None

    async def ask(self, *call: str, data: bytes = b"") -> bytes:
        """Call a function of remote-files.bash."""
        if any("\0" in word for word in call):
            raise BackendError("A path or a pattern cannot hold a NUL character")
        async with self._lock:
            if self._shell is None or self._shell.is_closed:
                await self.close()
                self._shell = await _Shell().start(self._link, self._root)
            try:
                async with asyncio.timeout(SECONDS):
                    answer = await self._shell.exchange(shlex.join(call), data)
            except BaseException as error:
                await self.close()
                if isinstance(error, TimeoutError):
                    raise LinkBroke(self._link, Text("no answer in {seconds} seconds", seconds=SECONDS)) from error
                raise
        try:
            output, code, complaint = answer.split(b" ")
            if code == b"0":
                return base64.b64decode(output)
            message = base64.b64decode(complaint).decode(errors="replace").strip().rpartition("\n")[2]
        except ValueError as error:
            raise LinkBroke(self._link, _GARBLED) from error
        failure = FileMissing if code == NO_SUCH_FILE else BackendError
        raise failure(message or Text("That failed on {name}", name=self._link.name))

    async def entries(self, top: str = ".", whole: bool = False) -> dict[str, Entry]:
        """What is below, without following links or entering what tools generate."""
        rows = [row.split(" ", 3) for row in split(await self.ask("list", top, str(MOST_WATCHED)))]
        if whole and len(rows) >= MOST_WATCHED:
            cause = Text(
                "{root} on {name} has over {limit:,} files", root=self._root, name=self._link.name, limit=MOST_WATCHED
            )
            raise BackendError(cause, "remove some there")
        try:
            found = {path: Entry(kind, int(size), f"{size} {stamp}") for kind, size, stamp, path in rows if path != "."}
        except ValueError as error:
            raise LinkBroke(self._link, _GARBLED) from error
        environments = tuple({path.removesuffix("pyvenv.cfg") for path in found if path.endswith("/pyvenv.cfg")})
        environments = tuple(folder for folder in environments if folder != f"{top}/")
        return {path.removeprefix("./"): entry for path, entry in found.items() if not path.startswith(environments)}

    async def close(self) -> None:
        shell, self._shell = self._shell, None
        if shell:
            await shell.close()


class _Shell:
    def __init__(self) -> None:
        self.is_closed = False
        self._received = bytearray()
        self._answer: asyncio.Future[bytes] | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def start(self, link: Link, root: str) -> "_Shell":
        self._link = link
        self._channel: Channel = await link.spawn(BASH, self._receive)
        skipped = " -o ".join(f"-name {name}" for name in sorted(SKIPPED))
        script = resources.text("shell/remote-files.bash")
        self._channel.send(line(f"root={shlex.quote(root)} skipped=({skipped})\n{script}"))
        self._watcher = asyncio.create_task(self._watch())
        await asyncio.sleep(0)  # A task that is cancelled before its first step would not close the channel.
        return self

    async def exchange(self, call: str, data: bytes) -> bytes:
        loop = asyncio.get_running_loop()
        if self._idle:
            self._idle.cancel()
        self._answer, sent = loop.create_future(), line(data) if data else b""
        self._channel.send(b"%d " % len(sent) + line(call) + sent)
        ends: list[asyncio.Future[Any]] = [self._answer, self._watcher]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        if not self._answer.done():
            raise LinkBroke(self._link, "" if self._watcher.cancelled() else self._watcher.result())
        self._idle = loop.call_later(IDLE_SECONDS, self._stop)
        return self._answer.result()

    async def close(self) -> None:
        self._stop()
        await asyncio.wait([self._watcher])

    def _stop(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self._watcher.cancel()

    async def _watch(self) -> str:
        try:
            return await self._channel.wait()
        finally:
            self.is_closed = True
            await self._channel.close()

    def _receive(self, data: bytes) -> None:
        self._received += data
        if len(self._received) > LONGEST_ANSWER:
            self._received.clear()
            self._stop()
        elif b"\n" in data:
            *lines, self._received = self._received.split(b"\n")
            for reply in lines:  # A login script may print too.
                if reply.startswith(b"@") and self._answer and not self._answer.done():
                    self._answer.set_result(bytes(reply[1:]))
