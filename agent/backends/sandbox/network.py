"""A sandbox's network: the proxy that leads out, ports that are forwarded in, and the way to its own servers."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import resources
from agent.backends.base import BackendError
from agent.backends.sandbox.outbound import Outbound
from agent.backends.sandbox.platforms import jail
from agent.backends.sandbox.sandbox import Sandbox
from agent.system import relays
from agent.system.relays import Connection, Listener, Serve
from board.cards.addresses import Address

PROXY_PORT = 61080  # Above the ports that Linux hands out.
MOST_SERVERS = 20
NODE_PROXY = resources.ROOT / "shell" / "node-proxy.cjs"
_OWN = "localhost,127.0.0.1,::1,0.0.0.0,.localhost"


class Network:
    def __init__(self, sandbox: Sandbox, outbound: Outbound) -> None:
        self.outbound, self._sandbox = outbound, sandbox
        self._inside: list[Listener] = []
        self._forwarded: dict[Address, int] = {}
        self._servers: dict[int, Listener] = {}
        self._published: dict[int, int] = {}
        self._proxy_port = 0

    @property
    def has_own_ports(self) -> bool:
        """Whether the model has been told of a port that another sandbox would not have."""
        return any(not address.is_loopback or address.port != port for address, port in self._forwarded.items())

    async def open(self) -> None:
        proxy = await self.listen(PROXY_PORT if jail.HAS_NAMESPACES else 0, relays.proxying(self._connect))
        self._proxy_port = proxy.port

    async def close(self) -> None:
        self._publish({})
        await asyncio.gather(*(listener.close() for listener in (*self._inside, *self._servers.values())))

    def with_proxy(self, variables: dict[str, str]) -> dict[str, str]:
        """What sends each kind of program to the proxy, in place of the person's own settings."""
        given = {name: value for name, value in variables.items() if not name.upper().endswith("_PROXY")}
        url, port = f"http://127.0.0.1:{self._proxy_port}", self._proxy_port
        proxies = {"http_proxy": url, "https_proxy": url, "all_proxy": url, "no_proxy": _OWN}
        given |= proxies | {name.upper(): value for name, value in proxies.items()}
        options = {
            "JAVA_TOOL_OPTIONS": " ".join(
                f"-D{kind}.proxyHost=127.0.0.1 -D{kind}.proxyPort={port}" for kind in ("http", "https")
            ),
            "MAVEN_OPTS": "-Daether.connector.http.useSystemProperties=true",
            "NODE_OPTIONS": f'--require "{NODE_PROXY}"',
        }
        given |= {name: f"{given.get(name, '')} {added}".strip() for name, added in options.items()}
        return given | {"NODE_USE_ENV_PROXY": "1", "YARN_HTTPS_PROXY": url}

    async def forward(self, address: Address) -> int:
        """A port of loopback keeps its number, if that is to be had. No other host may take that: a program that asks
        for the local database must never get another."""
        assert address.port is not None
        if address.is_loopback and not jail.HAS_NAMESPACES:
            return address.port
        address = Address("localhost", address.port) if address.is_loopback else address
        if address not in self._forwarded:
            wanted = address.port if address.is_loopback else None
            self._forwarded[address] = await self._forward(wanted or 0, partial(self._connect_outside, address))
        return self._forwarded[address]

    async def _forward(self, wanted: int, connect: Callable[[], Awaitable[Connection]]) -> int:
        serve = relays.forwarding(connect)
        try:
            port = (await self.listen(wanted, serve)).port
        except OSError:
            port = (await self.listen(0, serve)).port
        with suppress(OSError):  # `localhost` may be looked up as this first.
            await self.listen(port, serve, socket.AF_INET6)
        return port

    async def _connect_outside(self, address: Address) -> Connection:
        """For a subagent, a server of its parent's comes before a service of the person's."""
        here = self.outbound.spec.network.parents_servers().get(address.port or 0) if address.is_loopback else None
        return (here and await relays.connect_to_any(["127.0.0.1"], here)) or await self.outbound.connect(address)

    async def follow_servers(self) -> None:
        """Give each port on which a command listens a port on this machine."""
        listening = await asyncio.to_thread(jail.listening, self._sandbox.record)
        ports = sorted(listening - {listener.port for listener in self._inside})[:MOST_SERVERS]
        if not self._sandbox.is_running:
            return
        if not jail.HAS_NAMESPACES:
            self._publish({port: port for port in ports})
            return
        # Never the same number: a card could then pose as a service of the person's that is not running.
        for port in set(ports) - self._servers.keys():
            self._servers[port] = Listener.on_loopback(relays.forwarding(partial(self._connect_inside, port)))
        self._publish({port: self._servers[port].port for port in ports})
        # One that has gone keeps its number for a while, as servers restart when their files change.
        for port in [port for port in self._servers if port not in ports][:-MOST_SERVERS]:
            await self._servers.pop(port).close()

    def _publish(self, ports: dict[int, int]) -> None:
        if ports != self._published:
            self._published = ports
            self.outbound.spec.network.serving(self._sandbox.mark, ports)

    async def listen(self, port: int, serve: Serve, family: int = socket.AF_INET) -> Listener:
        listening = await self._sandbox.socket(family, port)
        if not self._sandbox.is_running:
            listening.close()
            raise BackendError("The sandbox has ended", "try again")
        self._inside.append(Listener(listening, serve))
        return self._inside[-1]

    async def _connect(self, host: str, port: int, is_tunnel: bool) -> Connection:
        address = Address.parse(str(Address(host, port)))
        if address.is_loopback and port in jail.listening(self._sandbox.record) - {own.port for own in self._inside}:
            return await self._connect_inside(port)  # A client that ignores NO_PROXY.
        return await self.outbound.connect(address, is_tunnel)

    async def _connect_inside(self, port: int) -> Connection:
        for family, host in ((socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1")):
            with suppress(OSError):
                inside = await self._sandbox.socket(family)
                try:
                    inside.setblocking(False)
                    await asyncio.get_running_loop().sock_connect(inside, (host, port))
                except BaseException:
                    inside.close()
                    raise
                return Connection(*await asyncio.open_connection(sock=inside))
        raise BackendError("{address} cannot be reached", address=Address("localhost", port))
