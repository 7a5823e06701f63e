"""All that the browser fetches goes through here, so that no redirect, script or picture reaches a private address."""

import os
from collections.abc import Callable

from agent.config import config_file
from agent.system import relays
from agent.system.relays import Connection, Listener
from agent.tools.integrations import safe_fetch
from board.cards.addresses import Address
from board.errors import Problem, ToolError
from board.home import Home

Servers = Callable[[], dict[int, int]]  # For each port of a card's sandbox, the port here that leads to it.
_names: dict[tuple[Home, int], str] = {}
_servers: dict[str, Servers] = {}


def name_for(home: Home, card_id: int, servers: Servers) -> str:
    """The host under which the browser finds a card's own servers. Another card, or a page, cannot guess it."""
    name = _names.setdefault((home, card_id), f"card-{os.urandom(6).hex()}.localhost")
    _servers[name] = servers
    return name


class Proxy:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.refusals: list[str] = []  # The latest last.
        self._listener = Listener.on_loopback(relays.proxying(self._connect))
        self.address = f"http://127.0.0.1:{self._listener.port}"

    async def close(self) -> None:
        await self._listener.close()

    async def _connect(self, host: str, port: int, is_tunnel: bool) -> Connection:
        try:
            if servers := _servers.get(host):
                connection = port in servers() and await relays.connect_to_any(["127.0.0.1"], servers()[port])
            else:
                found = await safe_fetch.check(config_file.load(self._home), f"http://{Address(host, port)}/")
                connection = await relays.connect_to_any(found, port) or False
            if not connection:
                raise ToolError(f"{host} cannot be reached; check the address and the connection.")
        except Problem as problem:
            self.refusals[:] = [*self.refusals[-9:], str(problem)]
            raise
        return connection
