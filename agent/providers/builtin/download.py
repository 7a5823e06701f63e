"""Fetching one file from the model hub: resumed where it broke off, and checked before it gets its name."""

import asyncio
import hashlib
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import httpx

from agent.providers import http
from agent.providers.builtin.catalog import BuiltInModel, HubFile
from board.errors import Problem
from board.translatable import Text

HUB = "https://huggingface.co"
BLOCK = 1 << 20
REDIRECTS = 10
PAUSES = (0.2, 1.0, 3.0)  # Before each new attempt, while attempts bring nothing.


class Unavailable(Problem):
    """The hub cannot be reached, or does not deliver."""


class Refused(Unavailable):
    """The hub answered, and will not give us this model."""


class _Interrupted(Exception):
    """This attempt failed, but another may not."""


def hub() -> str:
    return (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")


@dataclass
class Download:
    model: BuiltInModel
    file: HubFile
    folder: Path
    report: Callable[[int, int], None]  # Bytes here, and bytes in all (0 if nobody says).
    reserve: int = 0  # Room that must be left on the disk afterwards.

    def __post_init__(self) -> None:
        self._part = self.folder / f"{self.file.name}.part"
        self._size = self.file.size
        self._sha256 = self.file.sha256

    async def run(self) -> Path:
        target = self.folder / self.file.name
        if target.exists():
            return target
        resumed = self._stored() > 0
        whole = await self._fetch_and_check()
        if not whole and resumed:  # The old part may be from an earlier version of the file.
            whole = await self._fetch_and_check()
        if not whole:
            cause = Text("{name} arrived damaged and was discarded", name=self.file.name)
            raise Problem(cause, "try again, or on another network")
        return self._part.replace(target)

    def _stored(self) -> int:
        return self._part.stat().st_size if self._part.exists() else 0

    async def _fetch_and_check(self) -> bool:
        await self._fetch()
        whole = self._size in (0, self._stored()) and (not self._sha256 or await _sha256(self._part) == self._sha256)
        if not whole:
            await asyncio.to_thread(self._part.unlink, missing_ok=True)
        return whole

    async def _fetch(self) -> None:
        pauses, furthest = list(PAUSES), self._stored()
        while True:
            try:
                return await self._attempt()
            except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
                raise Problem("“{hub}” is not a web address", "correct or unset HF_ENDPOINT", hub=hub()) from error
            except http.BadSetup as error:
                raise Problem(error.cause, error.remedy) from error
            except (httpx.HTTPError, _Interrupted) as error:
                if self._stored() > furthest:
                    pauses, furthest = list(PAUSES), self._stored()
                offline = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
                if not pauses or (offline and not furthest):
                    raise self._failure(error, offline) from error
                await asyncio.sleep(pauses.pop(0))

    def _failure(self, error: Exception, offline: bool) -> Unavailable:
        names = {"hub": hub(), "title": self.model.title}
        if http.is_untrusted(error):
            remedy = Text("point SSL_CERT_FILE at your network's")
            return Unavailable("The certificate of {hub} is not trusted", remedy, **names)
        if offline:
            remedy = Text("go online, then retry" if hub() == HUB else "go online or correct HF_ENDPOINT, then retry")
            return Unavailable("{hub} cannot be reached to download {title}", remedy, **names)
        why = error if isinstance(error, _Interrupted) else Text("the connection keeps breaking")
        return Unavailable("The download of {title} stopped ({why})", "try again, and it will resume", why=why, **names)

    async def _attempt(self) -> None:
        url = httpx.URL(f"{hub()}/{self.model.repository}/resolve/{self.model.revision}/{self.file.name}")
        origin = url.netloc
        offset = self._stored()
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={offset}-"} if offset else {})
        for _ in range(REDIRECTS):
            # A client for each hop, since proxies and certificates depend on the address. The first is slow to make.
            client = await asyncio.to_thread(http.client, str(url))
            async with client, client.stream("GET", url, headers=headers, timeout=http.REMOTE_TIMEOUT) as response:
                if url.netloc == origin:
                    self._check_hub_answer(response)
                if not response.has_redirect_location:
                    return await self._receive(response, offset)
                url = url.join(response.headers["location"])
        raise _Interrupted(Text("too many redirects"))

    def _check_hub_answer(self, response: httpx.Response) -> None:
        """Only the hub's own answers count here: a storage server's ETag can look like a SHA-256 and not be one."""
        if response.status_code in (401, 403, 404):
            cause = Text("{hub} refused {title} ({code})", hub=hub(), title=self.model.title, code=response.status_code)
            raise Refused(cause, "try again later, or use a GGUF file of your own")
        tag = response.headers.get("x-linked-etag") or (response.is_success and response.headers.get("etag")) or ""
        if not self.file.sha256 and (digest := re.fullmatch(r'(?:W/)?"?([0-9a-f]{64})"?', tag)):
            self._sha256 = digest[1]

    async def _receive(self, response: httpx.Response, offset: int) -> None:
        span = re.fullmatch(r"bytes (?:(\d+)-\d+|\*)/(\d+)", response.headers.get("content-range", ""))
        if response.status_code == 200:  # Also the answer of a server that ignores Range.
            offset, size = 0, int(response.headers.get("content-length", 0))
        elif response.status_code == 206 and span and span[1] == str(offset):
            size = int(span[2])
        elif response.status_code == 416 and span:  # Nothing is left to fetch; the checks decide.
            self._size = self.file.size or int(span[2])
            return
        else:
            if response.status_code in (206, 416):  # It cannot continue our part.
                self._part.unlink(missing_ok=True)
            raise _Interrupted(Text("the server answered {code}", code=response.status_code))
        self._size = self.file.size or size
        self._need_room(self._size - self._stored() + self.reserve)
        await self._store(response, offset)
        if self._stored() < min(size, self._size):
            raise _Interrupted(Text("the server sent only a part"))

    def _need_room(self, needed: int) -> None:
        if (free := shutil.disk_usage(self.folder).free) < needed:
            sizes = {"needed": f"{needed / 1e9:.1f}", "free": f"{free / 1e9:.1f}"}
            names = {"title": self.model.title, "folder": self.folder.parent}
            cause = Text("{title} needs {needed} GB on the disk of {folder}, which has {free} GB free", **sizes | names)
            raise Problem(cause, "make room, then try again")

    async def _store(self, response: httpx.Response, offset: int) -> None:
        self.report(offset, self._size)
        pending = bytearray()
        with await asyncio.to_thread(lambda: self._part.open("ab") if offset else self._part.open("wb")) as file:
            try:
                async for chunk in response.aiter_bytes():
                    pending += chunk
                    offset += len(chunk)
                    if 0 < self._size < offset:  # Too long to be right, and it might never end.
                        break
                    if len(pending) >= BLOCK:
                        block, pending = pending, bytearray()
                        await asyncio.to_thread(file.write, block)
                        self.report(offset, self._size)
            finally:
                file.write(pending)
        self.report(min(offset, self._size or offset), self._size)


async def _sha256(path: Path) -> str:
    """Hashed in a thread, a block at a time, so that cancelling takes effect at once."""
    digest = hashlib.sha256()
    buffer = memoryview(bytearray(4 * BLOCK))  # One for all, as each thread's allocator would keep a block it had made.
    with path.open("rb") as file:
        while size := await asyncio.to_thread(file.readinto, buffer):
            await asyncio.to_thread(digest.update, buffer[:size])
    return digest.hexdigest()
