"""Talking to MCP servers. An engine keeps one connection to each, which all its cards share."""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.oauth import OAuthError
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, RequestTimeoutError

from agent.backends.base import ConnectionLost
from agent.backends.local import environment
from agent.config import keys, mcp_servers
from agent.config.mcp_servers import Listed, Server
from agent.providers import http
from agent.tools import registry
from agent.tools.context import Context
from agent.tools.integrations import mcp_content, mcp_resources
from agent.tools.integrations.mcp_oauth import Account, SignInNeeded
from agent.tools.registry import Failed
from board.errors import Problem, ToolError, cause_of
from board.home import Home
from board.translatable import Text

IDLE = 600  # Seconds without a call, after which a server is let go.
PULSE = 5  # Seconds in which an idle server must answer, or be started again.
SKIPPED = 60  # Seconds for which starting cards do not wait again for a server that would not start.
MOST_TOOLS = 2_000
LONGEST_DESCRIPTION = 2_000
LARGEST_LOG = 1_000_000


class _Link:
    """One connection. The SDK must open and close it in one task, so it has a task of its own."""

    def __init__(self, home: Home, server: Server) -> None:
        self._home, self._server = home, server
        self._log = home.folder("logs") / f"mcp-{server.name}.log"
        self._opened = asyncio.Future[Client | Problem]()  # Or why it did not start.
        self.account: Account | None = None
        self.mask, self._status = keys.Mask([]), 0
        self.calls, self.used_at = 0, time.monotonic()
        self.task = asyncio.create_task(self._hold())

    @property
    def never_started(self) -> bool:
        return self._opened.done() and isinstance(self._opened.result(), Problem)

    @property
    def is_skipped(self) -> bool:
        """Never for want of a sign-in, which may have been made since."""
        is_recent = time.monotonic() - self.used_at < SKIPPED
        return self.never_started and is_recent and not isinstance(self._opened.result(), SignInNeeded)

    async def client(self) -> Client:
        if isinstance(opened := await asyncio.shield(self._opened), Problem):
            raise type(opened)(opened.cause, opened.remedy)
        return opened

    async def is_sound(self) -> bool:
        if not self._opened.done() or (self.calls and not self.task.done()):
            return True  # Many servers do one thing at a time, so silence now would prove nothing.
        try:
            async with asyncio.timeout(PULSE):
                client = await self.client()
                await (client.list_resources() if client.server_capabilities.tools is None else client.list_tools())
        except Exception:  # noqa: BLE001
            return False
        return not self.task.done()

    async def end(self) -> None:
        if not self.task.cancelling():
            self.task.cancel()
        await asyncio.wait([self.task])

    async def _hold(self) -> None:
        failure = self._not_started(Text("it was stopped"))
        try:
            async with AsyncExitStack() as stack, asyncio.timeout(self._server.connect_timeout) as starting:
                transport = await self._transport(stack)
                client = await stack.enter_async_context(Client(transport, cache=None, validate_tool_results=False))
                mcp_servers.remember(self._home, self._server, await _listed(client))
                if self.account:
                    await self.account.note_started()
                starting.reschedule(None)
                self._opened.set_result(client)
                while self.calls or time.monotonic() - self.used_at < IDLE:
                    await asyncio.sleep(IDLE / 10)
        except Exception as error:  # noqa: BLE001  The SDK raises groups of whatever its transports do.
            failure = self._failure(error)
        finally:
            if not self._opened.done():
                self.used_at = time.monotonic()
                self._opened.set_result(failure)

    async def _transport(self, stack: AsyncExitStack) -> Any:
        if missing := mcp_servers.missing_setting(self._home, self._server):
            raise Problem("it needs {missing}", missing=missing)
        server, self.mask = await asyncio.to_thread(mcp_servers.with_keys, self._home, self._server)
        if server.can_sign_in:
            self.account = Account(self._home, self._server, server, self.mask)
            await self.account.store.open()
        auth, largest = self.account.auth if self.account else None, 2 * mcp_content.LARGEST  # As JSON, it is longer.
        if server.url and server.transport == "sse":
            return sse_client(server.url, server.headers, auth=auth, max_sse_event_size=largest)
        if server.url:
            timeout, is_remote = httpx2.Timeout(server.connect_timeout, read=None), not http.is_local(server.url)
            web = httpx2.AsyncClient(
                headers=server.headers, auth=auth, verify=http.tls(), trust_env=is_remote, timeout=timeout
            )
            web.event_hooks["response"].append(self._note_status)
            await stack.enter_async_context(web)
            return streamable_http_client(server.url, http_client=web, max_sse_event_size=largest)
        started = StdioServerParameters(
            command=os.path.expanduser(server.command or ""),
            args=server.args,
            env={"PATH": await asyncio.to_thread(environment.path)} | server.env,
            cwd=Path(server.cwd or "~").expanduser(),
            encoding_error_handler="replace",
        )
        is_full = self._log.exists() and self._log.stat().st_size > LARGEST_LOG
        return stdio_client(started, stack.enter_context(self._log.open("w" if is_full else "a")))

    async def _note_status(self, response: httpx2.Response) -> None:
        self._status = response.status_code

    def _failure(self, error: BaseException) -> Problem:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if self.account and isinstance(error, OAuthError):
            try:
                return self.account.refusal(error, is_starting=True)
            except Problem as problem:
                return problem
        return self._not_started(self._cause(error))

    def _not_started(self, cause: str) -> Problem:
        return Problem("The MCP server {name} did not start: {cause}", name=self._server.name, cause=self.mask(cause))

    def _cause(self, error: BaseException) -> str:
        if isinstance(error, Problem):
            return cause_of(error)
        if isinstance(error, TimeoutError):
            return Text("it gave no answer in {seconds} s", seconds=self._server.connect_timeout)
        if self._status in (401, 403):
            return Text("it refused the key; check its headers")
        if self._status >= 300:
            return Text("it answered {status}; check its address", status=self._status)
        if isinstance(error, FileNotFoundError | PermissionError):
            path = error.filename or self._server.command
            return Text("{path} cannot be used ({why})", path=path, why=error.strerror)
        if isinstance(error, ConnectionClosedError) and not self._server.url:
            return Text("it ended at once; see {log}", log=self._log)
        return " ".join(str(error).split()).rstrip(".")[:300] or type(error).__name__


_links: dict[tuple[Home, str], _Link] = {}
_locks: dict[tuple[Home, str], asyncio.Lock] = {}


@asynccontextmanager
async def _linked(home: Home, server: Server, is_patient: bool = True) -> AsyncIterator[tuple[Client, _Link]]:
    registry.at_shut_down(shut_down)
    async with _locks.setdefault(key := (home, server.fingerprint), asyncio.Lock()):
        link = _links.get(key)
        if link and (is_patient or not link.is_skipped) and not await link.is_sound():
            await link.end()
            link = None
        link = _links[key] = link or _Link(home, server)
        link.calls += 1
    try:
        yield await link.client(), link
    finally:
        link.calls -= 1
        link.used_at = link.used_at if link.never_started else time.monotonic()


async def shut_down() -> None:
    links = list(_links.values())
    _links.clear()
    _locks.clear()
    await asyncio.gather(*(link.end() for link in links))


async def list_tools(home: Home, server: Server, is_patient: bool = True) -> list[Listed]:
    async with _linked(home, server, is_patient) as (client, _):
        if mcp_servers.tools(home, server, mcp_servers.FRESH) is None:
            with suppress(MCPError, OAuthError, TimeoutError):
                async with asyncio.timeout(server.connect_timeout):
                    mcp_servers.remember(home, server, await _listed(client))
    return mcp_servers.tools(home, server) or []


def check(home: Home, server: Server) -> list[Listed]:
    """Start it, ask for its tools, and let it go. For a process that hosts no engine; it blocks."""

    async def once() -> list[Listed]:
        link = _Link(home, server)
        try:
            await link.client()
        finally:
            await link.end()
        return mcp_servers.tools(home, server) or []

    return asyncio.run(once())


async def call(context: Context, server: Server, tool: Listed, arguments: dict[str, Any]) -> str | Failed:
    for _ in range(2 if tool["reads"] else 1):
        async with _linked(context.home, server) as (client, link):
            try:
                result = await _ask(client, server, tool, arguments)
            except OAuthError as error:
                assert link.account
                raise link.account.refusal(error, is_starting=False) from None
            except ConnectionClosedError as error:
                if "byte limit" in str(error):
                    failure = mcp_content.too_large()
                    break
                failure = f"The MCP server {server.name} ended in mid-call; the next call starts it again."
                continue
            except (RequestTimeoutError, TimeoutError):
                failure = f"The MCP server {server.name} gave no answer in {server.timeout} s."
                break
            except MCPError as error:
                return Failed(link.mask(str(error)))
        name = arguments["uri"] if tool.get("resources") == "read" else tool["name"]
        text = "\n".join([await mcp_content.text(context, link.mask(name), block) for block in result.content])
        if not text.strip() and result.structured_content is not None:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        text = link.mask(text.strip()) or "It answered with nothing."
        return Failed(text) if result.is_error else text
    raise ToolError(failure) if tool["reads"] else ConnectionLost(failure)


async def _ask(client: Client, server: Server, tool: Listed, arguments: dict[str, Any]) -> types.CallToolResult:
    if "resources" not in tool:
        return await client.call_tool(tool["name"], arguments, read_timeout_seconds=server.timeout)
    async with asyncio.timeout(server.timeout):
        return await (mcp_resources.read if tool["resources"] == "read" else mcp_resources.listing)(client, arguments)


async def _listed(client: Client) -> list[Listed]:
    found, cursor = list[types.Tool](), None
    while client.server_capabilities.tools is not None and len(found) < MOST_TOOLS:
        page = await client.list_tools(cursor=cursor)
        found += page.tools
        if not (page.tools and (cursor := page.next_cursor)):
            break
    return [*map(_summary, found), *await mcp_resources.tools(client, {tool.name for tool in found})]


def _summary(tool: types.Tool) -> Listed:
    description = " ".join((tool.description or "").split())[:LONGEST_DESCRIPTION]
    reads = bool(tool.annotations and tool.annotations.read_only_hint)
    return Listed(name=tool.name, description=description, parameters=tool.input_schema, reads=reads)
