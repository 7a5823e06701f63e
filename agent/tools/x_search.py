"""The `x_search` toolset."""

import asyncio
from datetime import date
from typing import Annotated, Any

from agent.config.options.web import XAI_KEY
from agent.tools import registry, requirements
from agent.tools.context import Context
from agent.tools.registry import tool
from board.errors import ToolError

registry.describe(
    "x_search",
    on="named",
    about="Searches posts on X, through xAI.",
    tried="Only against a local stand-in, never the live service.",
    needs=lambda home, configured: requirements.key(home, XAI_KEY, "console.x.ai"),
)


@tool("x_search", doing="Searching X for {query}", did="Searched X for {query}", untrusted=True)
async def x_search(
    context: Context,
    query: str,
    allowed_x_handles: list[str] | None = None,
    excluded_x_handles: list[str] | None = None,
    from_date: Annotated[str, "YYYY-MM-DD"] = "",
    to_date: str = "",
) -> str:
    """Search posts on X. Gives a summary with its sources."""
    from agent.providers import http
    from agent.tools.integrations import service

    context.require_network()
    filters = _filters(allowed_x_handles or [], excluded_x_handles or [], from_date, to_date)
    configured, key = context.configured, await asyncio.to_thread(context.secret, XAI_KEY)
    body = {
        "model": configured.x_search_model,
        "input": [{"role": "user", "content": query}],
        "tools": [{"type": "x_search", **filters}],
        "store": False,
    }
    url = f"{configured.x_search_base_url}/responses"
    reply = await service.json("xAI", "POST", url, json=body, headers=http.bearer(key), seconds=180)
    if isinstance(reply, dict) and reply.get("error"):
        raise ToolError(f"xAI could not search ({str(reply['error'])[:200]}); try again later.")
    messages = [item for item in _objects(reply, "output") if item.get("type") == "message"]
    parts = [part for message in messages for part in _objects(message, "content")]
    if not (answer := "\n".join(str(part["text"]) for part in parts if part.get("text"))):
        return "Nothing found."
    notes = (note for part in parts for note in _objects(part, "annotations"))
    sources = dict.fromkeys(str(note["url"]) for note in notes if "url" in note)
    return "\n".join([answer, "", "Sources:" if sources else "No post was cited, so this may not be from X.", *sources])


def _filters(allowed: list[str], excluded: list[str], first: str, last: str) -> dict[str, Any]:
    if allowed and excluded:
        raise ToolError("Give handles to allow or handles to exclude, not both.")
    try:
        first, last = (day and date.fromisoformat(day).isoformat() for day in (first, last))
    except ValueError as error:
        raise ToolError("Give dates as YYYY-MM-DD.") from error
    if first and last and first > last:
        raise ToolError("from_date is after to_date; swap them.")
    allowed, excluded = ([handle.strip().lstrip("@") for handle in handles] for handles in (allowed, excluded))
    given = {"allowed_x_handles": allowed, "excluded_x_handles": excluded, "from_date": first, "to_date": last}
    return {name: value for name, value in given.items() if value}


def _objects(parent: Any, name: str) -> list[dict[str, Any]]:
    found = parent.get(name) if isinstance(parent, dict) else None
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []
