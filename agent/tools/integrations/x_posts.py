"""Searching X with the tool that is built into xAI's Responses API."""

import asyncio
from datetime import date
from typing import Any

from agent.config.options.web import XAI_KEY
from agent.providers.http import bearer
from agent.tools.context import Context
from agent.tools.integrations import service
from board.errors import ToolError


def filters(allowed: list[str], excluded: list[str], first: str, last: str) -> dict[str, Any]:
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


async def search(context: Context, query: str, only: dict[str, Any]) -> str:
    configured, key = context.configured, await asyncio.to_thread(context.secret, XAI_KEY)
    body = {
        "model": configured.x_search_model,
        "input": [{"role": "user", "content": query}],
        "tools": [{"type": "x_search", **only}],
        "store": False,
    }
    url = f"{configured.x_search_base_url}/responses"
    reply = await service.json("xAI", "POST", url, json=body, headers=bearer(key), seconds=180)
    if isinstance(reply, dict) and reply.get("error"):
        raise ToolError(f"xAI could not search ({str(reply['error'])[:200]}); try again later.")
    messages = [item for item in _objects(reply, "output") if item.get("type") == "message"]
    parts = [part for message in messages for part in _objects(message, "content")]
    if not (answer := "\n".join(str(part["text"]) for part in parts if part.get("text"))):
        return "Nothing found."
    notes = (note for part in parts for note in _objects(part, "annotations"))
    sources = dict.fromkeys(str(note["url"]) for note in notes if "url" in note)
    return "\n".join([answer, "", "Sources:" if sources else "No post was cited, so this may not be from X.", *sources])


def _objects(parent: Any, name: str) -> list[dict[str, Any]]:
    found = parent.get(name) if isinstance(parent, dict) else None
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []
