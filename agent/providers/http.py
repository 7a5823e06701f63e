"""HTTP for providers: cheap clients and server-sent events."""

import ipaddress
import json
import os
import re
import ssl
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx
import socksio
import truststore

from board.errors import Problem
from board.translatable import Text

# A local model may read a long prompt for many minutes before it sends a byte.
LOCAL_TIMEOUT = httpx.Timeout(10, read=1800)
REMOTE_TIMEOUT = httpx.Timeout(20, read=300)

_kept: ContextVar[dict[str, httpx.AsyncClient]] = ContextVar("kept")


class BadSetup(Problem, httpx.TransportError):
    """A variable for proxies or certificates cannot be used."""


class _Transport(httpx.AsyncHTTPTransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        try:
            return await super().handle_async_request(request)
        except socksio.SOCKSError as error:  # httpx lets these through.
            raise httpx.ProxyError("The proxy did not answer as a SOCKS5 proxy does") from error


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def tls() -> ssl.SSLContext:
    """Trusts the system's certificate store, unless a variable names other certificates."""
    if not (os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")):
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        raise BadSetup("SSL_CERT_FILE does not name a file of certificates", "correct it, or unset it") from error


def is_untrusted(error: BaseException) -> bool:
    """Whether a connection failed on the server's certificate. Windows and macOS say so in the person's language."""
    if isinstance(error, ssl.SSLCertVerificationError) or "CERTIFICATE" in str(error).upper():
        return True
    cause = error.__cause__ or error.__context__
    return cause is not None and is_untrusted(cause)


@cache
def _no_tls() -> ssl.SSLContext:
    """Trusts nobody, and so skips loading the certificates that plain HTTP has no use for."""
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def client(url: str) -> httpx.AsyncClient:
    """A client for this address."""
    local = is_local(url)
    transport = _Transport(verify=_no_tls() if local and url.startswith("http:") else tls(), proxy=proxy(url))
    return httpx.AsyncClient(transport=transport, trust_env=False, timeout=LOCAL_TIMEOUT if local else REMOTE_TIMEOUT)


def proxy(url: str) -> httpx.Proxy | None:
    """Never for this machine, or a proxy would see local keys.

    httpx would fail on any proxy variable that it cannot use, even one that does not apply to this address.
    """
    if is_local(url):
        return None
    proxies, target = urllib.request.getproxies(), httpx.URL(url)
    kind = target.scheme if proxies.get(target.scheme) else "all"
    if not (address := proxies.get(kind)):
        return None
    host = f"{target.host}:{target.port}" if target.port else target.host
    if urllib.request.proxy_bypass_environment(host, proxies):  # type: ignore[attr-defined]
        return None
    try:  # Desktops write socks:// for SOCKS5.
        return httpx.Proxy(re.sub(r"^socks://", "socks5://", address) if "://" in address else f"http://{address}")
    except (ValueError, httpx.InvalidURL):
        remedy = Text("give an http://, https:// or socks5:// address")
        raise BadSetup("The proxy in {scheme}_PROXY cannot be used", remedy, scheme=kind.upper()) from None


@asynccontextmanager
async def connection_pool() -> AsyncIterator[None]:
    """Within it, requests to one HTTPS address share a connection, which spares each step a handshake."""
    token = _kept.set(clients := dict[str, httpx.AsyncClient]())
    try:
        yield
    finally:
        _kept.reset(token)
        while clients:
            await clients.popitem()[1].aclose()


def pooled_client(url: str) -> httpx.AsyncClient | None:
    """Never for plain HTTP: llama.cpp's server often drops a connection that is used again after a stream."""
    if (clients := _kept.get(None)) is None or not url.startswith("https:"):
        return None
    return clients.get(url) or clients.setdefault(url, client(url))


def bearer(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def merged(usual: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    """Headers, whose names may differ in case. Those in `own` win."""
    replaced = {name.lower() for name in own}
    return {name: value for name, value in usual.items() if name.lower() not in replaced} | own


def encode(body: dict[str, Any]) -> bytes:
    """JSON with every script written as itself, not as escapes."""
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


async def lines(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Split as bytes, because httpx also splits text at U+2028."""
    pending = bytearray()
    async for chunk in chunks:
        pending += chunk
        if b"\n" in chunk:
            *whole, pending = pending.split(b"\n")
            for line in whole:
                yield bytes(line)
    if pending:
        yield bytes(pending)


async def events(chunks: AsyncIterator[bytes]) -> AsyncIterator[str]:
    """The data of each server-sent event."""
    data: list[str] = []
    async for line in lines(chunks):
        if line.startswith(b"data:"):
            data.append(line[5:].strip().decode(errors="replace"))
        elif not line.strip() and data:
            yield "\n".join(data)
            data = []
    if data:
        yield "\n".join(data)
