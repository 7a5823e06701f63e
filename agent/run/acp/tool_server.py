"""Our tools for skills, memory and the board, served to another agent over MCP."""

import asyncio
import hmac
import logging
import os
import secrets
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any, cast

from acp import schema
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from agent.backends.base import RunsAgents
from agent.backends.local import bridge
from agent.backends.sandbox.toolchains import OUR_CODE
from agent.run.acp.steps import RESULT_BYTES, Used
from agent.system.relays import Listener
from agent.tools import registry
from agent.tools.context import RunContext
from agent.tools.registry import Ask, Failed, GaveUp
from board.db.store import StateError
from board.errors import LeaseLost, Problem, ToolError

log = logging.getLogger(__name__)

Outcome = str | Failed | Ask | GaveUp
NAME = "hermes"
TOOLSETS = ("skills", "memory", "kanban", "session_search", "clarify")


@dataclass(frozen=True)
class ToolRequest:
    """The run answers it, as only that may write the card."""

    name: str
    arguments: dict[str, Any]
    answer: asyncio.Future[str | Failed] = field(default_factory=asyncio.Future)


def specs(toolsets: set[str]) -> list[dict[str, Any]]:
    return [tool.spec() for tool in registry.every().values() if tool.toolset in toolsets.intersection(TOOLSETS)]


async def carry_out(context: RunContext, name: str, given: dict[str, Any]) -> tuple[Outcome, Used | None]:
    used = None
    try:
        tool = registry.every().get(name)
        if not (tool and context.session.offers(name) and tool.toolset in context.toolsets()):
            raise ToolError(f"The card has no tool “{name}”.")
        used = tool, tool.parameters.read(given)
        for_call = context.for_call(context.state.last_call, RESULT_BYTES)
        if tool.touches_only_the_board:
            with context.journal.write():
                outcome = tool.function(for_call, **used[1])
        else:
            outcome = await tool.function(for_call, **used[1])
    except (LeaseLost, StateError):
        raise
    except Exception as error:
        if not isinstance(error, Problem):
            log.exception("The tool %s failed", name)
        return Failed(context.mask(str(error))), used
    return context.mask(outcome) if isinstance(outcome, str) else outcome, used


class ToolServer:
    def __init__(self, tools: list[dict[str, Any]], events: asyncio.Queue[object]) -> None:
        self._tools, self._events, self._token = tools, events, secrets.token_hex(16)
        self._listener: Listener | None = None

    async def open(self, backend: RunsAgents) -> schema.McpServerStdio:
        """Every agent can start a program as a server, so one joins that to the engine."""
        self._listener = await backend.listen(self._serve)
        variables = {bridge.TOKEN_VARIABLE: self._token, "PYTHONPATH": OUR_CODE}
        variables |= {name: os.environ[name] for name in ("LD_LIBRARY_PATH", "SYSTEMROOT") if name in os.environ}
        return schema.McpServerStdio(
            name=NAME,
            command=sys.executable,
            args=["-P", "-m", bridge.__name__, str(self._listener.port)],
            env=[schema.EnvVariable(name=name, value=value) for name, value in variables.items()],
        )

    async def close(self) -> None:
        if self._listener:
            await self._listener.close()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if hmac.compare_digest((await reader.readline()).strip(), self._token.encode()):
            server, lines = Server(NAME, on_list_tools=self._list, on_call_tool=self._call), _Lines(reader, writer)
            async with stdio_server(cast(Any, lines), cast(Any, lines)) as (incoming, outgoing):
                await server.run(incoming, outgoing, server.create_initialization_options())

    async def _list(self, context: object, params: object) -> types.ListToolsResult:
        listed = [
            types.Tool(
                name=spec["name"],
                description=spec["description"],
                input_schema=spec["parameters"],
                annotations=types.ToolAnnotations(
                    read_only_hint=registry.every()[spec["name"]].reads, destructive_hint=False, open_world_hint=False
                ),
            )
            for spec in self._tools
        ]
        return types.ListToolsResult(tools=listed)

    async def _call(self, context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        self._events.put_nowait(request := ToolRequest(params.name, params.arguments or {}))
        outcome = await asyncio.shield(request.answer)
        content = types.TextContent(type="text", text=registry.text_of(outcome))
        return types.CallToolResult(content=[content], is_error=isinstance(outcome, Failed))


@dataclass
class _Lines:
    """A connection, as the files that the SDK's transport reads and writes."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def __aiter__(self) -> AsyncIterator[str]:
        unread = b""
        while len(unread) < 20_000_000 and (data := await self.reader.read(65_536)):
            *lines, unread = (unread + data).split(b"\n")
            for line in lines:
                yield line.decode(errors="replace")

    async def write(self, text: str) -> None:
        self.writer.write(text.encode())

    async def flush(self) -> None:
        await self.writer.drain()
