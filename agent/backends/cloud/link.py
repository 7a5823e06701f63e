"""One card's `Link` to its workspace's sandbox."""

import asyncio
from collections.abc import Callable

from agent.backends.base import Backend, BackendSpec, ConnectionLost
from agent.backends.cloud.lifecycle import ManagedSandbox
from agent.backends.cloud.service import Vendor, cause
from agent.backends.remote.backend import Remote
from agent.backends.remote.link import Channel, label
from agent.backends.remote.worker import dropped
from board.errors import Problem
from board.translatable import Text

_rentals: dict[Vendor, dict[str, ManagedSandbox]] = {}


def attach(maker: Vendor, site: BackendSpec) -> Backend:
    return Remote(site, CloudLink(maker, site))


async def shut_down(maker: Vendor) -> None:
    await asyncio.gather(*(rental.end() for rental in _rentals.pop(maker, {}).values()))


class CloudLink:
    mounted = False
    patience = 120

    def __init__(self, maker: Vendor, site: BackendSpec) -> None:
        self.name: str = Text("the {name} sandbox", name=maker.name)
        self._maker, self._site = maker, site

    async def open(self) -> str:
        name, rentals = label(self._site, self._maker.extra), _rentals.setdefault(self._maker, {})
        self._rental = rentals.get(name) or rentals.setdefault(name, ManagedSandbox(self._maker, self._site, name))
        await self._rental.need(self._site)
        self._rental.runs.add(self)
        self._losses = self._rental.losses
        return self._rental.folder

    async def spawn(self, argv: list[str], output: Callable[[bytes], None], mark: str = "") -> Channel:
        try:
            return await self._spawn(argv, output)
        except ConnectionLost:  # The service may have stopped it. A program does nothing until it is sent its script.
            return await self._spawn(argv, output)

    async def close(self) -> None:
        self._rental.runs.discard(self)
        self._rental.touch()

    async def _spawn(self, argv: list[str], output: Callable[[bytes], None]) -> Channel:
        try:
            service = await self._rental.need(self._site)
        except Problem as error:
            raise ConnectionLost(str(error)) from error
        if self._losses != self._rental.losses:
            raise ConnectionLost(
                "The {name} sandbox ended and lost this run's files",
                "retry the card to start from yours",
                name=self._maker.name,
            )
        try:
            return await self._rental.run(service, argv, output)
        except Exception as error:
            raise dropped(self, cause(error)) from error
