"""MCP servers' tools, as tools of ours. Past a budget they are found by search, and called through one tool."""

import asyncio
import hashlib
import json
import re
from collections import Counter
from importlib import import_module
from typing import Annotated, Any

from agent.config import mcp_servers
from agent.config.config_file import Config
from agent.config.mcp_servers import Listed, Server
from agent.config.mcp_sign_ins import SignIn
from agent.tools import registry
from agent.tools.context import Context, RunContext
from agent.tools.registry import Failed, Tool
from board.cards.transcripts import Session
from board.errors import Problem, ToolError
from board.home import Home
from board.translatable import Text, texts

BUDGET = 8_000  # Bytes of schemas, for all servers together.
LONGEST_NAME = 64  # That every provider accepts.
FOUND = 5
CALL = {
    "name": "mcp_call",
    "description": "Call a tool that mcp_search found.",
    "parameters": {
        "type": "object",
        "properties": {"name": {"type": "string"}, "arguments": {"type": "object"}},
        "required": ["name"],
    },
}


def of(home: Home, server: Server) -> dict[str, Tool]:
    made = (_tool(server, listed) for listed in mcp_servers.tools(home, server) or [])
    return {tool.name: tool for tool in made}


def find(context: RunContext, name: str) -> Tool | None:
    """Any tool, the registry's or a server's, whether it is on or not."""
    if tool := registry.every().get(name):
        return tool
    if name == "mcp_search":
        return next((_searcher(server) for server in _servers(context)), None)
    servers = mcp_servers.every(context.configured).values() if name.startswith("mcp__") else ()
    return next(filter(None, (of(context.home, server).get(name) for server in servers)), None)


def is_offered(session: Session, tool: Tool) -> bool:
    """Directly, or through `mcp_call`."""
    return session.offers(tool.name) or (tool.given is not None and session.offers("mcp_call"))


def unwrapped(name: str, arguments: Any) -> tuple[str, Any]:
    """The call that one of `mcp_call` stands for."""
    if name != CALL["name"]:
        return name, arguments
    if not (isinstance(arguments, dict) and str(arguments.get("name")).startswith("mcp__")):
        raise ToolError("mcp_call needs the whole name of a tool, as mcp_search gives it.")
    return arguments["name"], arguments.get("arguments") or {}


def specs(context: RunContext, room: int) -> list[dict[str, Any]]:
    """The smallest servers' tools, as far as they fit; for the others, the two that reach them.

    Those two also reach a server whose tools are unknown until a sign-in, as a session's own tools never change.
    """
    home, servers = context.home, _servers(context)
    left = {server.name: found for server in servers if (found := [tool.spec() for tool in of(home, server).values()])}
    waiting = [server.name for server in servers if server.name not in left and _is_signed_out(home, server)]
    room = min(room, BUDGET)
    if waiting or (left and _size([spec for listed in left.values() for spec in listed]) > room):
        room -= _size(_reaching(servers[0], left, waiting))
    given = []
    for name in sorted(left, key=lambda name: _size(left[name])):
        if (room := room - _size(left[name])) >= 0:
            given += left.pop(name)
    return given + (_reaching(servers[0], left, waiting) if left or waiting else [])


async def prepare(context: RunContext) -> None:
    """Ask the card's servers for their tools, where that is not known. The card goes on without one that fails."""
    for failure in await _ask_for_tools(context.home, _servers(context)):
        context.journal.note(context.mask(failure))


def names(home: Home, configured: Config, toolset: str) -> list[str]:
    """The tools of any toolset."""
    if server := mcp_servers.every(configured).get(toolset):
        return list(of(home, server))
    return [tool.name for tool in registry.every().values() if tool.toolset == toolset]


async def mcp_search(context: Context, query: Annotated[str, "Empty lists all names"] = "") -> str:
    home, servers = context.home, _servers(context)
    signing_in = [server for server in servers if mcp_servers.sign_in(home, server) != SignIn()]
    failures = await _ask_for_tools(home, signing_in)
    tools = [tool for server in servers for tool in of(home, server).values()]
    return "\n".join([*failures, _search(context, tools, query)] if tools else failures) or "There are no more tools."


def _search(context: Context, tools: list[Tool], query: str) -> str:
    wanted, stems = _stems(query), [(_stems(tool.name), _stems(tool.spec()["description"])) for tool in tools]
    spread = Counter(stem for name, about in stems for stem in name | about)
    scores = [
        sum((3 * (stem in name) + (stem in about)) / spread[stem] for stem in wanted & (name | about))
        + 10 * tool.name.endswith(f"__{query.strip().rpartition('__')[2]}")
        for tool, (name, about) in zip(tools, stems, strict=True)
    ]
    best = [tool for score, tool in sorted(zip(scores, tools, strict=True), key=lambda pair: -pair[0]) if score]
    if not best:
        return f"Search for one of these to get its arguments: {', '.join(tool.name for tool in tools)}"
    shown = [json.dumps(tool.spec(), ensure_ascii=False) for tool in best[:FOUND]]
    while len(shown) > 1 and len("\n".join(shown).encode()) > context.room - 1_000:
        shown.pop()
    others = ", ".join(tool.name for tool in best[len(shown) : len(shown) + 10])
    return "\n".join([*shown, f"Also: {others}"] if others else shown)


async def _ask_for_tools(home: Home, servers: list[Server]) -> list[str]:
    """Those whose tools are not known, or that were signed out. Returns why some could not be asked."""

    async def ask(server: Server) -> str | None:
        try:
            await (await _client()).list_tools(home, server, is_patient=False)
        except Problem as problem:
            return str(problem)
        return None

    def is_known(server: Server) -> bool:
        return mcp_servers.tools(home, server, mcp_servers.FRESH) is not None and not _is_signed_out(home, server)

    return list(filter(None, await asyncio.gather(*(ask(server) for server in servers if not is_known(server)))))


def _is_signed_out(home: Home, server: Server) -> bool:
    return mcp_servers.sign_in(home, server).needed == "to_start"


def _servers(context: RunContext) -> list[Server]:
    servers = mcp_servers.every(context.configured)
    return [servers[name] for name in sorted(context.toolsets() & set(servers))] if servers else []


def _searcher(server: Server) -> Tool:
    doing, did = texts("Looking for tools: {query}", "Looked for tools: {query}")
    return Tool(mcp_search, server.toolset, doing, did, reads=True, untrusted=True)


def _reaching(any_server: Server, left: dict[str, list[dict[str, Any]]], waiting: list[str]) -> list[dict[str, Any]]:
    counted = (f"{name} ({len(tools)})" for name, tools in left.items())
    held = ", ".join([*counted, *(f"{name} (once the person has signed in)" for name in waiting)])
    return [_searcher(any_server).spec() | {"description": f"Find more tools, and their arguments, in: {held}."}, CALL]


def _tool(server: Server, listed: Listed) -> Tool:
    async def call(context: Context, /, **arguments: Any) -> str | Failed:
        client = await _client()
        try:
            outcome: str | Failed = await client.call(context, server, listed, arguments)
        except client.SignInNeeded as problem:
            context.journal.note(str(problem))
            raise ToolError(f"{problem} Only the person can do that: tell them, and go on without it.") from None
        return outcome

    name = re.sub(r"[^A-Za-z0-9_-]", "_", whole := f"mcp__{server.name}__{listed['name']}")
    if name != whole or len(name) > LONGEST_NAME:
        name = f"{name[: LONGEST_NAME - 7]}_{hashlib.sha256(whole.encode(errors='replace')).hexdigest()[:6]}"
    doing = Text("Using {tool} of {server}", tool=listed["name"], server=server.name)
    did, reads = Text("Used {tool} of {server}", **doing.values), listed["reads"]
    spec = {"name": name, "description": listed["description"], "parameters": listed["parameters"]}
    return Tool(call, server.toolset, doing, did, reads, acts=not (reads or server.trusted), untrusted=True, given=spec)


async def _client() -> Any:
    """The SDK takes most of a second to load."""
    return await asyncio.to_thread(import_module, "agent.tools.integrations.mcp_client")


def _size(tools: list[dict[str, Any]]) -> int:
    return len(json.dumps(tools)) if tools else 0


def _stems(words: str) -> set[str]:
    return {word.lower().removesuffix("s")[:6] for word in re.findall(r"[A-Z]?[^\W_A-Z]+|[A-Z]+", words)}
