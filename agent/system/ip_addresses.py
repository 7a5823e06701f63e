"""Where a host's name leads, and whether that is on the public internet."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import psutil

IpAddress = IPv4Address | IPv6Address
_CARRY_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
_PUBLIC_IPV6 = ip_network("2000::/3")
_SERVE_THE_HOST = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))  # `is_global` lets these through.


async def of(host: str) -> list[IpAddress]:
    """Raises OSError or ValueError for a name that is not found."""
    if host == "localhost":  # Some containers have no hosts file.
        return [ip_address("127.0.0.1"), ip_address("::1")]
    return _literal(host) or [ip_address(resolved) for resolved in await resolve(host)]


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(info[4][0]) for info in found))


def is_public(address: IpAddress) -> bool:
    """With IPv6, or on a server, this machine and its neighbours have global addresses too."""
    return _is_global(address) and not any(address in network for network in _own_networks())


def _own_networks() -> Iterator[IPv4Network | IPv6Network]:
    for own in (own for addresses in psutil.net_if_addrs().values() for own in addresses):
        with suppress(ValueError):  # Such as a hardware address.
            address = ip_address(own.address.partition("%")[0])
            bits = int(ip_address(own.netmask)).bit_count() if own.netmask else 0
            yield ip_network(f"{address}/{bits if bits >= 16 else address.max_prefixlen}", strict=False)


def _is_global(address: IpAddress) -> bool:
    if isinstance(address, IPv4Address):
        serves_the_host = any(address in network for network in _SERVE_THE_HOST)
        return address.is_global and not address.is_multicast and not serves_the_host
    if any(address in network for network in _CARRY_IPV4):
        return is_public(IPv4Address(address.packed[-4:]))
    return address in _PUBLIC_IPV6 and address.is_global and not address.sixtofour


def _literal(host: str) -> list[IpAddress]:
    with suppress(ValueError):
        return [ip_address(host)]
    with suppress(OSError):  # 0x7f.1 and 2130706433, which resolvers and browsers do not all read alike.
        return [IPv4Address(socket.inet_aton(host.rstrip(".")))]
    return []
