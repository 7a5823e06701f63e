"""One web search, by whichever service is set up."""

import asyncio
import html
from typing import Any

from agent.config import tool_proxy
from agent.config.config_file import Config
from agent.config.options.web import KEYS, NAMES
from agent.providers.http import bearer
from agent.tools.context import Context
from agent.tools.integrations import readers, service
from board.errors import ToolError

_NO_JSON = "SearXNG refused; the person can add json to search.formats in its settings.yml."


async def search(context: Context, query: str, limit: int) -> str:
    configured = context.configured
    route = await asyncio.to_thread(tool_proxy.route, context.home, configured, "web")
    name, url, key = ("firecrawl", route.url, route.token) if route else await asyncio.to_thread(_chosen, context)
    if name == "ddgs":
        address = configured.web_duckduckgo_url
        found = await readers.in_subprocess("keyless", query.encode(errors="replace"), limit=limit, address=address)
        return _listed(found, limit) or "Nothing found, or the public search pages are limiting requests."
    found = await _ask("The gateway" if route else NAMES[name], name, url, key, query, limit)
    return _listed(found, limit) or "Nothing found."


def _chosen(context: Context) -> tuple[str, str, str]:
    """The service, its address and its key."""
    configured = context.configured
    choice = configured.web_backend
    for name in [name for name in NAMES if choice in ("auto", name)]:
        key = context.secret(KEYS[name]) if name in KEYS else ""
        if key or _is_own_server(configured, name):
            return name, str(configured[f"web.{name}_url"]), key
    if choice in NAMES:
        missing = f"{KEYS[choice]} under Settings › Keys" if choice in KEYS else "its address under Settings › Web"
        raise ToolError(f"{NAMES[choice]} is the chosen search service, and needs {missing}. Tell the person.")
    return "ddgs", "", ""


def _is_own_server(configured: Config, name: str) -> bool:
    setting = f"web.{name}_url"
    return name in ("searxng", "firecrawl") and configured[setting] != Config({})[setting]


async def _ask(title: str, name: str, url: str, key: str, query: str, limit: int) -> list[Any]:
    options: dict[str, Any] = {"headers": bearer(key)}
    if name == "searxng":
        method, path, inside = "GET", "/search", ["results"]
        options["params"] = {"q": query, "format": "json"}
    elif name == "brave":
        method, path, inside = "GET", "/res/v1/web/search", ["web", "results"]
        options["headers"] = {"X-Subscription-Token": key, "Accept": "application/json"}
        options["params"] = {"q": query, "count": limit, "text_decorations": "false"}
    elif name == "tavily":
        method, path, inside = "POST", "/search", ["results"]
        options["json"] = {"query": query, "max_results": limit}
    else:
        method, path, inside = "POST", "/v2/search", ["data", "web"]
        options["json"] = {"query": query, "limit": limit}
    try:
        found = await service.json(title, method, url + path, **options)
    except service.ServiceError as error:
        if name == "searxng" and error.status == 403:
            raise ToolError(_NO_JSON) from error
        raise
    if isinstance(found, dict) and found.get("success") is False:
        raise ToolError(f"{title} could not search ({_line(found.get('error'), 200)}); try again later.")
    for step in inside:
        found = found.get(step) if isinstance(found, dict) else found
    if found and not isinstance(found, list):
        raise ToolError(f"{title} answered with something other than results; check its address.")
    return found or []


def _listed(found: list[Any], limit: int) -> str:
    hits = [hit for hit in found if isinstance(hit, dict) and (hit.get("url") or hit.get("href"))]
    return "\n\n".join(
        f"{number}. {_line(hit.get('title'), 200)}\n{hit.get('url') or hit['href']}\n"
        f"{_line(hit.get('description') or hit.get('content') or hit.get('body'), 500)}".rstrip()
        for number, hit in enumerate(hits[:limit], 1)
    )


def _line(value: Any, most: int) -> str:
    return " ".join(html.unescape(str(value or "")[:most]).split())
