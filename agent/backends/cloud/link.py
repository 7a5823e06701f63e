"""One card's `Link` to its workspace's sandbox."""

import asyncio
from collections.abc import Callable

from agent.backends.base import Backend, BackendSpec, ConnectionLost, Output
from agent.backends.cloud.lifecycle import ManagedSandbox
from agent.backends.cloud.service import Vendor, summary_of
from agent.backends.remote.backend import Remote
from agent.backends.remote.link import Channel, LinkBroke, label
from board.errors import Problem
from board.translatable import Text

_sandboxes: dict[str, ManagedSandbox] = {}


def attach_to(vendor: Vendor) -> Callable[[BackendSpec], Backend]:
    return lambda spec: Remote(spec, CloudLink(vendor, spec))


async def shut_down() -> None:
    await asyncio.gather(*(_sandboxes.pop(name).end() for name in list(_sandboxes)))


class CloudLink:
    mounted, heartbeat_timeout = False, 120

    def __init__(self, vendor: Vendor, spec: BackendSpec) -> None:
        self.name: str = Text("the {vendor} sandbox", vendor=vendor.name)
        self._vendor, self._spec = vendor, spec

    async def open(self) -> str:
        name = label(self._spec, self._vendor.extra)
        if name not in _sandboxes:
            _sandboxes[name] = ManagedSandbox(self._vendor, self._spec, name)
        self._sandbox = _sandboxes[name]
        await self._sandbox.ensure_running(self._spec)
        self._sandbox.runs.add(self)
        self._losses = self._sandbox.losses
        return self._sandbox.folder

    async def spawn(self, argv: list[str], output: Output, mark: str = "") -> Channel:
        try:
            return await self._spawn(argv, output)
        except ConnectionLost:  # The service may have stopped it. A program does nothing until it is sent its script.
            return await self._spawn(argv, output)

    async def close(self) -> None:
        self._sandbox.runs.discard(self)
        self._sandbox.touch()

    async def _spawn(self, argv: list[str], output: Output) -> Channel:
        try:
            service = await self._sandbox.ensure_running(self._spec)
        except Problem as error:
            raise ConnectionLost(error.cause, error.remedy) from error
        if self._losses != self._sandbox.losses:
            remedy = Text("retry the card to start from yours")
            raise ConnectionLost("The {vendor} sandbox ended and lost this run's files", remedy, **self._vendor.blanks)
        try:
            return await self._sandbox.run(service, argv, output)
        except Exception as error:
            raise LinkBroke(self, summary_of(error)) from error
