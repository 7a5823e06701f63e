"""What a vendor's SDK is asked to do."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Protocol

from agent.backends.base import BackendError, BackendSpec
from agent.system import extras
from board import text
from board.translatable import Text

LEASE_SECONDS = 900  # The service itself stops a sandbox that gets no request from us for this long.
KEPT_SECONDS = 30 * 24 * 3600  # The life of a snapshot.


class SandboxRecord:
    """What we know about a sandbox, in a file that other engines read too."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, name: str) -> str:
        return self._read().get(name, "")

    async def update(self, **facts: str) -> None:
        await asyncio.to_thread(text.replace_file, self.path, json.dumps(self._read() | facts).encode(), 0o600)

    def _read(self) -> dict[str, str]:
        try:
            return dict(json.loads(self.path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}


@dataclass(frozen=True)
class SandboxRequest:
    name: str
    image: str
    network: bool
    credentials: dict[str, str]
    record: SandboxRecord


@dataclass(frozen=True)
class Program:
    output: AsyncIterator[bytes]  # Ends when the program does.
    write: Callable[[bytes], Awaitable[None]]
    end_input: Callable[[], Awaitable[None]]


class Service(Protocol):
    """One sandbox. It is constructed in a thread, and its methods raise the SDK's own errors."""

    async def start(self) -> None:
        """Find it running, or start it with the files that it had, or make it; with the network as requested."""

    async def run(self, argv: list[str]) -> Program: ...

    async def renew(self) -> None:
        """Give it a full lease again."""

    async def stop(self) -> None:
        """Stop it and keep its files. May follow a `start` that failed."""

    async def disconnect(self) -> None: ...

    def is_refusal(self, error: Exception) -> bool:
        """Whether the error says that the credentials are no good."""


@dataclass(frozen=True)
class Vendor:
    name: str
    extra: str
    credentials: tuple[str, ...]
    image_setting: str
    image: str

    @property
    def blanks(self) -> dict[str, str]:
        """For the templates that speak of it."""
        keys = " and ".join(self.credentials)
        return {"vendor": self.name, "extra": self.extra, "setting": self.image_setting, "keys": keys}

    async def service(self, spec: BackendSpec, name: str, record: SandboxRecord) -> Service:
        try:
            module = await asyncio.to_thread(import_module, f"agent.backends.cloud.{self.extra}_service")
        except ImportError as error:
            remedy = Text("{remedy}, then retry", remedy=extras.remedy(self.extra))
            raise BackendError("{vendor}'s SDK is not installed", remedy, vendor=self.name) from error
        credentials = {key: spec.secret(key) for key in self.credentials}
        if unset := [key for key, value in credentials.items() if not value]:
            file = spec.home / ".env"
            remedy = Text("set them in {file}, then retry" if unset[1:] else "set it in {file}, then retry", file=file)
            raise BackendError("{vendor} needs {keys}", remedy, vendor=self.name, keys=" and ".join(unset))
        image = spec.settings.get(self.image_setting) or self.image
        request = SandboxRequest(name, image, spec.grants.network, credentials, record)
        service: Service = await asyncio.to_thread(module.Sandbox, request)
        return service


def summary_of(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")[:300]
