"""Connections out of a sandbox: which may be made, and making them, through the person's own proxy if they have one."""

import asyncio
import base64
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from agent.backends.base import BackendSpec
from agent.system import ip_addresses, relays
from agent.system.ip_addresses import IpAddress
from agent.system.relays import Connection, Refused
from board.cards.addresses import Address
from board.errors import Problem, cause_of

# The clouds' libraries try these by themselves, so a card asks about them only when its model names one.
METADATA_SERVICES = {"169.254.169.254", "169.254.170.2", "fd00:ec2::254", "metadata.google.internal"}
_PROXY_PORTS = {"http": 80, "socks4": 1080, "socks5": 1080}


@dataclass
class Outbound:
    spec: BackendSpec
    configured: list[Address]  # The person's registries, and what they have named for an agent.
    proxies: Mapping[str, str]  # The person's, by "http", "https", "all" and "no".

    async def is_private(self, address: Address) -> bool:
        return not self._is_allowed(address, await self._resolve(address))

    async def connect(self, address: Address, is_tunnel: bool = True) -> Connection:
        """It goes to an IP address that was judged: a second look-up could give another."""
        assert address.port is not None
        if not self._is_allowed(address, found := await self._resolve(address)):
            if not METADATA_SERVICES.intersection([address.host, *map(str, found)]):
                self.spec.network.refused(address)
            raise Refused("{address} is a local or private address, which only the person can allow", address=address)
        is_local = any(ip.is_loopback for ip in found)
        if not is_local and (proxy := self._proxy_for(address, is_tunnel)):
            connection = await _through(proxy, address, is_tunnel)
        elif direct := await relays.connect_to_any(found, address.port):
            connection = direct
        else:
            raise Problem("{address} cannot be reached", address=address)
        self.spec.network.reached(address.host if address.port in (80, 443) else str(address))
        return connection

    async def _resolve(self, address: Address) -> list[IpAddress]:
        """Nothing is looked up for a host that the profile leaves out, as a name can carry data too."""
        grants = self.spec.grants
        if not grants.network or not (grants.hosts is None or any(entry.covers(address) for entry in grants.hosts)):
            raise Refused("The card's profile does not let it reach {address}", address=address)
        try:
            found = await ip_addresses.of(address.host)
        except (OSError, ValueError) as error:
            is_local = address.host.endswith("localhost") or "." not in address.host
            if self._proxy_for(address, True) and not is_local:  # Often only the proxy can look names up.
                return []
            raise Problem("The name {host} was not found", host=address.host) from error
        if all(ip.is_unspecified for ip in found):  # As ad blockers answer. It would lead to this machine.
            raise Refused("{address} leads nowhere", address=address)
        return found

    def _is_allowed(self, address: Address, found: list[IpAddress]) -> bool:
        private = [Address(str(ip), address.port) for ip in found if not ip_addresses.is_public(ip)]
        named = [entry for entry in self.spec.grants.hosts or () if not entry.host.startswith("*.")]
        if not private or any(entry.covers(address) for entry in (*self.configured, *named)):
            return True
        allowed = self.spec.network.allowed()
        is_named = any(entry.covers(address) for entry in allowed)
        return is_named or all(any(entry.covers(ip) for entry in allowed) for ip in private)

    def _proxy_for(self, address: Address, is_tunnel: bool) -> str | None:
        if urllib.request.proxy_bypass_environment(str(address), self.proxies):  # type: ignore[attr-defined]
            return None
        return self.proxies.get("https" if is_tunnel else "http") or self.proxies.get("all")


def proxies_in(variables: Mapping[str, str]) -> dict[str, str]:
    kinds = ("http", "https", "all", "no")
    found = {kind: variables.get(f"{kind}_proxy") or variables.get(f"{kind.upper()}_PROXY") for kind in kinds}
    return {kind: value for kind, value in found.items() if value}


async def _through(proxy: str, address: Address, is_tunnel: bool) -> Connection:
    from python_socks import ProxyError, ProxyType
    from python_socks.async_.asyncio import Proxy

    assert address.port is not None
    try:
        url = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        scheme = {"socks": "socks5", "socks5h": "socks5", "socks4a": "socks4"}.get(url.scheme, url.scheme)
        if scheme not in _PROXY_PORTS:
            raise Problem("Your proxy is reached by {scheme}, which the sandbox cannot speak", scheme=scheme)
        host, port = url.hostname or "", url.port or _PROXY_PORTS[scheme]
        user, password = unquote(url.username or ""), unquote(url.password or "")
        if scheme == "http" and not is_tunnel:  # Many proxies make tunnels only to port 443.
            reader, writer = await asyncio.wait_for(asyncio.open_connection(host, port), relays.CONNECT_SECONDS)
            token = base64.b64encode(f"{user}:{password}".encode()).decode()
            return Connection(reader, writer, (f"Proxy-Authorization: Basic {token}",) if user else ())
        client = Proxy(ProxyType[scheme.upper()], host, port, user, password, rdns=True)
        return Connection(*await asyncio.open_connection(sock=await client.connect(address.host, address.port, 30)))
    except (OSError, ValueError, ProxyError) as error:
        raise Problem("Your proxy did not lead to {address} ({why})", address=address, why=cause_of(error)) from error
