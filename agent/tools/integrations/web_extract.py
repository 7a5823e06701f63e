"""Reading several addresses at once."""

import asyncio
from urllib.parse import urlsplit

from agent.tools.context import Context
from agent.tools.integrations import readers, safe_fetch
from agent.tools.registry import Failed
from board.errors import Problem

MOST_BYTES = 30_000_000
AT_ONCE = 3
_OFFICE = {"wordprocessingml": "Word", "spreadsheetml": "Excel"}


async def extract(context: Context, urls: list[str]) -> str | Failed:
    """Each page has an equal share of the room, and a longer one is kept whole in a file of its own."""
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
    got = await safe_fetch.fetch(context.configured, url, MOST_BYTES)
    stated = next((kind for word, kind in _OFFICE.items() if word in got.content_type), None)
    if kind := readers.kind_of(urlsplit(got.url).path, got.data) or stated:
        content = await readers.document(kind, got.data)
    else:
        content = await readers.in_subprocess("pages", got.data, url=got.url, content_type=got.content_type)
    return f"# {got.url}\n{content if content.strip() else '(empty page)'}"
