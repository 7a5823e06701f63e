"""The shell that touches files on the far side. It is kept for a moment between calls, as starting one is slow."""

import asyncio
import base64
import shlex
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import resources
from agent.backends.base import BackendError, ConnectionLost, FileMissing
from agent.backends.local.folder_scan import MOST_WATCHED, SKIPPED
from agent.backends.remote.link import BASH, Channel, Link, line
from board.translatable import Text

SECONDS = 300
IDLE_SECONDS = 20
LONGEST_ANSWER = 300_000_000
NO_SUCH_FILE = b"44"


@dataclass(frozen=True)
class Entry:
    kind: str  # As find has it: "f" for a file, "l" for a link, "d" for an empty folder.
    size: int
    stamp: str  # Differs once it has been changed.


def dropped(link: Link, complaint: str) -> ConnectionLost:
    cause = f" ({complaint.rstrip('.')})" if complaint else ""
    return ConnectionLost(
        "The link to {name} broke{cause}, so the outcome is unknown",
        "check before trying again",
        name=link.name,
        cause=cause,
    )


def joined(names: list[str]) -> bytes:
    return "".join(f"{name}\0" for name in names).encode(errors="surrogateescape")


def split(data: bytes) -> list[str]:
    return data.decode(errors="surrogateescape").split("\0")[:-1]


class Worker:
    def __init__(self, link: Link, root: str) -> None:
        self._link, self._root = link, root
        self._turn = asyncio.Lock()
        self._shell: _Shell | None = None

    async def ask(self, *call: str, data: bytes = b"") -> bytes:
        """Call a function of remote-files.bash."""
        if any("\0" in word for word in call):
            raise BackendError("A path or a pattern cannot hold a NUL character")
        async with self._turn:
            if self._shell is None or self._shell.over:
                await self.close()
                self._shell = await _Shell().start(self._link, self._root)
            try:
                async with asyncio.timeout(SECONDS):
                    answer = await self._shell.exchange(shlex.join(call), data)
            except BaseException as error:
                await self.close()
                if isinstance(error, TimeoutError):
                    raise dropped(self._link, Text("no answer in {seconds} seconds", seconds=SECONDS)) from error
                raise
        try:
            output, code, complaint = answer.split(b" ")
            if code == b"0":
                return base64.b64decode(output)
            said = base64.b64decode(complaint).decode(errors="replace").strip().rpartition("\n")[2]
        except ValueError as error:
            raise dropped(self._link, Text("its answer was garbled")) from error
        raise (FileMissing if code == NO_SUCH_FILE else BackendError)(
            said or Text("That failed on {name}.", name=self._link.name)
        )

    async def entries(self, top: str = ".", whole: bool = False) -> dict[str, Entry]:
        """What is below, without following links or entering what tools generate."""
        rows = [row.split(" ", 3) for row in split(await self.ask("list", top, str(MOST_WATCHED)))]
        if whole and len(rows) >= MOST_WATCHED:
            raise BackendError(
                "{root} on {name} has over {watched:,} files",
                "remove some there",
                root=self._root,
                name=self._link.name,
                watched=MOST_WATCHED,
            )
        try:
            found = {path: Entry(kind, int(size), f"{size} {stamp}") for kind, size, stamp, path in rows if path != "."}
        except ValueError as error:
            raise dropped(self._link, Text("its answer was garbled")) from error
        environments = tuple({path.removesuffix("pyvenv.cfg") for path in found if path.endswith("/pyvenv.cfg")})
        environments = tuple(folder for folder in environments if folder != f"{top}/")
        return {path.removeprefix("./"): each for path, each in found.items() if not path.startswith(environments)}

    async def close(self) -> None:
        shell, self._shell = self._shell, None
        if shell:
            await shell.close()


class _Shell:
    def __init__(self) -> None:
        self.over = False
        self._heard = bytearray()
        self._answer: asyncio.Future[bytes] | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def start(self, link: Link, root: str) -> "_Shell":
        self._link = link
        self._channel: Channel = await link.spawn(BASH, self._hear)
        skipped = " -o ".join(f"-name {name}" for name in sorted(SKIPPED))
        script = resources.text("shell/remote-files.bash")
        self._channel.send(line(f"root={shlex.quote(root)} skipped=({skipped})\n{script}"))
        self._keeper = asyncio.create_task(self._keep())
        await asyncio.sleep(0)  # A task that is cancelled before its first step would not close the channel.
        return self

    async def exchange(self, call: str, data: bytes) -> bytes:
        loop = asyncio.get_running_loop()
        if self._idle:
            self._idle.cancel()
        self._answer, sent = loop.create_future(), line(data) if data else b""
        self._channel.send(b"%d " % len(sent) + line(call) + sent)
        ends: list[asyncio.Future[Any]] = [self._answer, self._keeper]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        if not self._answer.done():
            raise dropped(self._link, "" if self._keeper.cancelled() else self._keeper.result())
        self._idle = loop.call_later(IDLE_SECONDS, self._dismiss)
        return self._answer.result()

    async def close(self) -> None:
        self._dismiss()
        await asyncio.wait([self._keeper])

    def _dismiss(self) -> None:
        if not self.over:
            self.over = True
            self._keeper.cancel()

    async def _keep(self) -> str:
        try:
            with suppress(ConnectionLost):
                return await self._channel.wait()
            return ""
        finally:
            self.over = True
            await self._channel.close()

    def _hear(self, data: bytes) -> None:
        self._heard += data
        if len(self._heard) > LONGEST_ANSWER:
            self._heard.clear()
            self._dismiss()
        elif b"\n" in data:
            *lines, self._heard = self._heard.split(b"\n")
            for each in lines:  # A login script may print too.
                if each.startswith(b"@") and self._answer and not self._answer.done():
                    self._answer.set_result(bytes(each[1:]))
