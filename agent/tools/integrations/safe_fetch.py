"""Fetching from an address that a model or a page chose, without reaching this machine or its network."""

import asyncio
import zlib
from dataclasses import dataclass

import httpx

from agent.config.config_file import Config
from agent.providers import http
from agent.system import ip_addresses
from agent.system.ip_addresses import IpAddress
from board.errors import ToolError

SECONDS = 60
MOST_REDIRECTS = 10
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; HermesDesktop)", "Accept-Encoding": "gzip"}


@dataclass(frozen=True)
class Fetched:
    url: str  # After redirects.
    content_type: str  # The whole header, with its charset.
    data: bytes


async def check(configured: Config, url: str) -> list[IpAddress]:
    """Where it leads. Raises `Problem` unless that is public, or `web.allow_private` lists its host."""
    return await _checked(configured, _parsed(url))


async def fetch(configured: Config, url: str, most_bytes: int) -> Fetched:
    """Each hop is checked, and goes straight to an address that was checked: a proxy would look the name up again."""
    target, cookies = _parsed(url), httpx.Cookies()  # Many sites set one and redirect, to see it come back.
    try:
        async with asyncio.timeout(SECONDS):
            for _ in range(MOST_REDIRECTS + 1):
                found = await _get(target, await _checked(configured, target), most_bytes, cookies)
                if isinstance(found, Fetched):
                    return found
                target = _parsed(found, target)
    except TimeoutError as error:
        raise ToolError(f"{target.host} gave no whole answer in time; try again later.") from error
    except http.BadSetup as error:
        raise ToolError(str(error)) from error
    except (httpx.HTTPError, httpx.InvalidURL, zlib.error, UnicodeError) as error:
        raise ToolError(f"{target.host} sent a broken answer ({type(error).__name__}); try another source.") from error
    raise ToolError(f"{target.host} redirects more than {MOST_REDIRECTS} times; try another source.")


def _parsed(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url.strip())
        # A browser reads a backslash as a slash, and so would go to another host than the one checked.
        is_plain = "\\" not in url.partition("?")[0].partition("#")[0]
        if is_plain and parsed.scheme in ("http", "https") and parsed.host and 0 <= (parsed.port or 0) < 65536:
            return parsed
    except (httpx.InvalidURL, ValueError):
        pass
    raise ToolError(f"“{url[:200]}” is not a web address; give one that starts with http:// or https://.")


async def _checked(configured: Config, url: httpx.URL) -> list[IpAddress]:
    host = url.raw_host.decode()
    try:
        found = await ip_addresses.of(host)
    except (OSError, ValueError) as error:
        raise ToolError(f"The name {url.host} was not found; check the address and the connection.") from error
    allowed = {host.lower().strip("[]").rstrip(".") for host in configured.web_allow_private or ()}
    if not all(map(ip_addresses.is_public, found)) and allowed.isdisjoint({host.lower().rstrip("."), url.host}):
        remedy = "the person can list it in web.allow_private"
        raise ToolError(f"{url.host} is a private address, so it was not opened; {remedy}.")
    return found


async def _get(url: httpx.URL, found: list[IpAddress], most_bytes: int, cookies: httpx.Cookies) -> Fetched | str:
    """The page, or where it redirects to."""
    by_name = httpx.Request("GET", url, headers=_HEADERS, cookies=cookies)
    headers, named = by_name.headers, {"sni_hostname": url.raw_host.decode()}
    trusted, timeout, why = await asyncio.to_thread(http.tls), httpx.Timeout(None, connect=8), ""
    async with httpx.AsyncClient(verify=trusted, trust_env=False, timeout=timeout, headers=headers) as client:
        for address in found:
            try:
                async with client.stream("GET", url.copy_with(host=str(address)), extensions=named) as reply:
                    if reply.has_redirect_location:
                        cookies.extract_cookies(httpx.Response(200, headers=reply.headers, request=by_name))
                        return str(reply.headers["location"])
                    if not reply.is_success:
                        remedy = "try again later" if reply.status_code in (429, 503) else "try another source"
                        raise ToolError(f"{url.host} answered {reply.status_code}; {remedy}.")
                    data = await _body(reply, url.host, most_bytes)
                    return Fetched(str(url), reply.headers.get("content-type", ""), data)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                why = " (its certificate is not trusted)" if http.is_untrusted(error) else ""
    raise ToolError(f"{url.host} cannot be reached{why}; check the address and the connection.")


async def _body(reply: httpx.Response, host: str, most_bytes: int) -> bytes:
    """Unpacked here, as httpx unpacks each piece whole, however large that makes it."""
    packing = reply.headers.get("content-encoding", "").strip().lower()
    if packing in ("br", "zstd") or "," in packing:
        raise ToolError(f"{host} packed its answer in a way that was not asked for; try another source.")
    unpacker = zlib.decompressobj(32 + zlib.MAX_WBITS) if packing in ("gzip", "x-gzip", "deflate") else None
    body = bytearray()
    async for piece in reply.aiter_raw():
        body += unpacker.decompress(piece, most_bytes + 1 - len(body)) if unpacker else piece
        if len(body) > most_bytes:
            raise ToolError(f"{host} sent more than {most_bytes:,} bytes; download it with a command instead.")
        if unpacker and unpacker.eof:
            break
    if unpacker and body and not unpacker.eof:
        raise ToolError(f"{host} broke off its answer; try again.")
    return bytes(body)
