"""Searching public search pages. ddgs blocks and cannot be cancelled, so it too runs in the child."""

from typing import Any

from ddgs import DDGS
from ddgs.engines.duckduckgo import Duckduckgo
from ddgs.exceptions import DDGSException

from board.errors import ToolError


def read(query: bytes, limit: int, address: str | None) -> list[dict[str, Any]]:
    if address:
        Duckduckgo.search_url = address
    try:
        return DDGS(timeout=10).text(query.decode(), max_results=limit, backend="duckduckgo" if address else "auto")
    except DDGSException as error:
        if str(error).startswith("No results"):  # ddgs says the same when the pages refuse to answer.
            return []
        raise ToolError(
            "The public search pages cannot be reached; try again later, or the person can set up a service"
            " under Settings › Web."
        ) from error
