"""The `x_search` toolset."""

from typing import Annotated

from agent.config.options.web import XAI_KEY
from agent.tools import registry, requirements
from agent.tools.context import Context
from agent.tools.registry import tool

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
    from agent.tools.integrations import x_posts

    context.require_network()
    filters = x_posts.filters(allowed_x_handles or [], excluded_x_handles or [], from_date, to_date)
    return await x_posts.search(context, query, filters)
