"""The `browser` toolset."""

import asyncio
import re
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from agent.config import tool_proxy
from agent.config.config_file import Config
from agent.tools import permission, registry, requirements
from agent.tools.context import Context
from agent.tools.registry import Ask, tool
from board.cards import network
from board.home import Home
from board.translatable import Text

if TYPE_CHECKING:
    from agent.tools.integrations.browser.tab import Tab

SERVER_TRIES = 50


def _needs(home: Home, configured: Config) -> str | None:
    if missing := requirements.extra("browser", "playwright"):
        return missing
    if tool_proxy.is_used(configured, "browser"):
        return tool_proxy.missing_requirement(home, configured)
    missing = Text("Chromium or Chrome; install one, or name it under Settings › Web")
    return None if requirements.browser_program(configured) else missing


registry.describe(
    "browser",
    on="preset",
    about="Uses web pages in your Chromium or Chrome, in a profile of its own.",
    tried="Real Chromium on local pages; the gateway and the vision model only as stand-ins.",
    needs=_needs,
)


async def _tab(context: Context, opens: bool = False) -> "Tab":
    context.require_network()
    browser = await asyncio.to_thread(import_module, "agent.tools.integrations.browser.browser_process")
    tab: Tab = await browser.tab_of(context, opens)
    return tab


async def _guard(context: Context, arguments: dict[str, Any]) -> Ask | None:
    if permission.may_act(context, "browser", "browser_click" if "ref" in arguments else "browser_press"):
        return None
    doing = await (await _tab(context)).consequence(arguments.get("ref"), arguments.get("key"))
    return Ask("approval", Text("Asks to act on a web page"), doing) if doing else None


@tool("browser", doing="Opening {url}", did="Opened {url}", untrusted=True)
async def browser_navigate(context: Context, url: str) -> str:
    """Open a page. Gives its outline, in which each element has a ref."""
    from agent.tools.integrations import safe_fetch

    context.require_network()
    if (own := await _on_its_own_server(context, url)) is None:
        await safe_fetch.check(context.configured, url)
    return await (await _tab(context, opens=True)).go(own or url)


async def _on_its_own_server(context: Context, url: str) -> str | None:
    """For an address on the sandbox's loopback, the one that leads there from the browser."""
    from agent.tools.integrations.browser import proxy

    servers = partial(network.servers, context.store, context.journal.card_id)
    name = proxy.name_for(context.home, context.journal.card_id, servers)
    hosts = "|".join(map(re.escape, (name, "localhost", "127.0.0.1", "0.0.0.0", "[::1]")))
    if not (found := re.fullmatch(rf"(?is)(https?://)(?:{hosts}):(\d+)([/?#].*)?", url.strip())):
        return None
    for _ in range(SERVER_TRIES if context.is_sandboxed and context.jobs else 1):  # It may just have been started.
        if int(found[2]) in servers():
            return f"{found[1]}{name}:{found[2]}{found[3] or ''}"
        await asyncio.sleep(0.1)
    return None


@tool("browser", doing="Looking at the page", did="Looked at the page", reads=True, untrusted=True)
async def browser_snapshot(context: Context) -> str:
    """Give the page's outline as it is now."""
    return await (await _tab(context)).outline()


@tool("browser", doing="Clicking {ref}", did="Clicked {ref}", guard=_guard, untrusted=True)
async def browser_click(context: Context, ref: str) -> str:
    """Click an element."""
    return await (await _tab(context)).click(ref)


@tool("browser", doing="Typing into {ref}", did="Typed into {ref}", untrusted=True)
async def browser_type(context: Context, ref: str, text: str) -> str:
    """Replace a field's text, or choose a list's option by its label."""
    return await (await _tab(context)).fill(ref, text)


@tool("browser", doing="Scrolling {direction}", did="Scrolled {direction}", untrusted=True)
async def browser_scroll(context: Context, direction: Literal["up", "down"]) -> str:
    """Scroll by a screen, to load more."""
    return await (await _tab(context)).scroll(1 if direction == "down" else -1)


@tool("browser", doing="Pressing {key}", did="Pressed {key}", guard=_guard, untrusted=True)
async def browser_press(context: Context, key: str) -> str:
    """Press a key, such as Enter or Tab."""
    return await (await _tab(context)).press(key)


@tool("browser", doing="Going back", did="Went back", untrusted=True)
async def browser_back(context: Context) -> str:
    """Go back a page."""
    return await (await _tab(context)).back()


@tool("browser", doing="Looking at a screenshot", did="Looked at a screenshot", untrusted=True)
async def browser_vision(context: Context, question: str) -> str:
    """Answer a question from a screenshot of the page."""
    from agent.tools.integrations import media_files, vision

    path = await media_files.save(context, "page", picture := await (await _tab(context)).screenshot())
    return f"{await vision.ask(context, [picture], question)}\nThe screenshot is {path}."
