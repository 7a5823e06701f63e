"""The `web` toolset."""

from agent.tools import registry
from agent.tools.context import Context
from agent.tools.registry import Failed, tool
from board.errors import ToolError

MOST_URLS = 10

registry.describe(
    "web",
    about="Searches the web, with or without a key, and reads pages and PDFs.",
    tried="Only against local stand-ins and pages, never a live search service.",
)


# It does not only read, since a service may charge for each search.
@tool("web", doing="Searching the web for {query}", did="Searched the web for {query}", untrusted=True)
async def web_search(context: Context, query: str, limit: int = 5) -> str:
    """Search the web."""
    from agent.tools.integrations import web_search as search_service

    context.require_network()
    if not query.strip():
        raise ToolError("The query is empty; give some words to search for.")
    return await search_service.search(context, query.strip(), min(max(limit, 1), 20))


@tool("web", doing="Reading {urls}", did="Read {urls}", reads=True, untrusted=True)
async def web_extract(context: Context, urls: list[str]) -> str | Failed:
    """Read web pages or PDFs as text."""
    from agent.tools.integrations import web_extract as extraction

    context.require_network()
    if not 0 < len(urls) <= MOST_URLS:
        raise ToolError(f"Give from 1 to {MOST_URLS} addresses.")
    return await extraction.extract(context, list(dict.fromkeys(urls)))
