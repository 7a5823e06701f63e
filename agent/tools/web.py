"""The `web` toolset."""

import asyncio
from urllib.parse import urlsplit

from agent.tools import registry
from agent.tools.context import Context
from agent.tools.registry import Failed, tool
from board.errors import Problem, ToolError

MOST_URLS = 10
MOST_BYTES = 30_000_000
AT_ONCE = 3
_OFFICE = {"wordprocessingml": "Word", "spreadsheetml": "Excel"}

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
    context.require_network()
    if not 0 < len(urls) <= MOST_URLS:
        raise ToolError(f"Give from 1 to {MOST_URLS} addresses.")
    urls = list(dict.fromkeys(urls))
    # Each page has an equal share of the room, and a longer one is kept whole in a file of its own.
    slots, room = asyncio.Semaphore(AT_ONCE), (context.room - 300) // len(urls)

    async def one(number: int, url: str) -> tuple[bool, str]:
        try:
            async with slots:
                page = await _read(context, url)
        except Problem as error:
            return False, f"# {url}\nError: {error}"
        return True, context.fitted(context.mask(page), room, f"page-{context.call_id}-{number}")

    pages = await asyncio.gather(*(one(number, url) for number, url in enumerate(urls, 1)))
    whole = "\n\n".join(page for _, page in pages)
    return whole if any(worked for worked, _ in pages) else Failed(whole)


async def _read(context: Context, url: str) -> str:
    from agent.tools.integrations import readers, safe_fetch

    got = await safe_fetch.fetch(context.configured, url, MOST_BYTES)
    stated = next((kind for word, kind in _OFFICE.items() if word in got.content_type), None)
    if kind := readers.kind_of(urlsplit(got.url).path, got.data) or stated:
        content = await readers.document(kind, got.data)
    else:
        content = await readers.in_subprocess("pages", got.data, url=got.url, content_type=got.content_type)
    return f"# {got.url}\n{content if content.strip() else '(empty page)'}"
