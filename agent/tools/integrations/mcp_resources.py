"""An MCP server's resources, which a card lists and reads through two more tools of that server."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from mcp import Client, types
from mcp.client.oauth import OAuthError
from mcp.shared.exceptions import MCPError

from agent.config.mcp_servers import Listed
from board.errors import ToolError

PROBE = 5  # Seconds in which a starting server says whether it has any. A slower one is taken to have some.
MOST_TEMPLATES = 200
LONGEST_DESCRIPTION = 200
_LIST = Listed(
    name="list_resources",
    description="List this server's resources (documents and data) and its URI templates, a page at a time.",
    parameters={"type": "object", "properties": {"cursor": {"type": "string"}}},
    reads=True,
    resources="list",
)
_READ = Listed(
    name="read_resource",
    description="Read a resource by its URI, or by a template with its {parts} filled in.",
    parameters={"type": "object", "properties": {"uri": {"type": "string"}}, "required": ["uri"]},
    reads=True,
    resources="read",
)


async def tools(client: Client, taken: Collection[str]) -> list[Listed]:
    """Empty for a server without resources. A name that one of its own tools has `taken` gets a prefix."""
    if client.server_capabilities.resources is None:
        return []
    with suppress(TimeoutError, OAuthError):
        async with asyncio.timeout(PROBE):
            if not await _has_any(client):  # Many announce resources only because their library does.
                return []
    return [tool | {"name": f"mcp_{tool['name']}"} if tool["name"] in taken else tool for tool in (_LIST, _READ)]


async def listing(client: Client, arguments: dict[str, Any]) -> types.CallToolResult:
    """One page. The templates come with the first."""
    cursor = str(arguments.get("cursor") or "") or None
    templates = [] if cursor else await _templates(client)
    try:
        page = await client.list_resources(cursor=cursor)
    except MCPError as error:
        if error.code != types.METHOD_NOT_FOUND:
            raise
        page = types.ListResourcesResult(resources=[])
    lines = [_line(f"Template {template.uri_template}", template) for template in templates]
    lines += [_line(resource.uri, resource) for resource in page.resources]
    if page.next_cursor:
        lines.append(f"There are more; list again with this cursor: {page.next_cursor}")
    return types.CallToolResult(content=[types.TextContent(text="\n".join(lines) or "It has no resources.")])


async def read(client: Client, arguments: dict[str, Any]) -> types.CallToolResult:
    if not (isinstance(uri := arguments.get("uri"), str) and uri.strip()):
        raise ToolError("Give the uri of a resource, as the server's list has it.")
    parts = (await client.read_resource(uri.strip())).contents
    return types.CallToolResult(content=[types.EmbeddedResource(resource=part) for part in parts])


async def _has_any(client: Client) -> bool:
    with suppress(MCPError):
        page = await client.list_resources()
        if page.resources or page.next_cursor:
            return True
    return bool(await _templates(client))


async def _templates(client: Client) -> list[types.ResourceTemplate]:
    found, cursor = list[types.ResourceTemplate](), None
    with suppress(MCPError):  # A server need not have this method.
        while len(found) < MOST_TEMPLATES:
            page = await client.list_resource_templates(cursor=cursor)
            found += page.resource_templates
            if not (page.resource_templates and (cursor := page.next_cursor)):
                break
    return found[:MOST_TEMPLATES]


def _line(address: str, entry: types.Resource | types.ResourceTemplate) -> str:
    size = f"{entry.size:,} bytes" if isinstance(entry, types.Resource) and entry.size is not None else None
    facts = [entry.title or entry.name, entry.mime_type, size, entry.description]
    return " | ".join([address, *(" ".join(fact.split())[:LONGEST_DESCRIPTION] for fact in facts if fact)])
