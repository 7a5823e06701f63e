"""The `computer_use` toolset: the person's own screen, pointer and keyboard."""

import asyncio
import json
import os
import sys
from typing import Annotated, Any, Literal

from agent.config.config_file import Config
from agent.tools import permission, registry, requirements
from agent.tools.context import Context
from agent.tools.registry import Ask, tool
from board.errors import ToolError
from board.home import Home
from board.translatable import Text


def _needs(home: Home, configured: Config) -> str | None:
    if sys.platform == "linux" and (os.environ.get("WAYLAND_DISPLAY") or not os.environ.get("DISPLAY")):
        return Text("an X11 desktop; log in to one, as Wayland lets no program see or use other windows")
    return requirements.extra("computer", "mss", "pynput")


registry.describe(
    "computer_use",
    on="named",
    about="Takes screenshots of your desktop, clicks and types. It always asks.",
    tried="A real window under X11; never macOS or Windows.",
    needs=_needs,
)


async def _always(context: Context, arguments: dict[str, Any]) -> Ask:
    call = permission.describe_call(registry.every()["computer_use"], arguments)
    return Ask("approval", Text("Asks to use your screen, pointer or keyboard"), call, always=True)


@tool("computer_use", doing="On your desktop: {action}", did="On your desktop: {action}", guard=_always, untrusted=True)
async def computer_use(
    context: Context,
    action: Literal["screenshot", "click", "double_click", "right_click", "type", "key", "scroll"],
    coordinate: Annotated[list[int] | None, "[x, y]. To type or press a key, where to click first"] = None,
    text: Annotated[str, "What to type; keys, as ctrl+s; up or down; or a question about the screenshot"] = "",
) -> str:
    """Use the person's desktop. Each call waits for them, and their answer takes the keyboard from other windows."""
    from agent.tools.integrations import child_process, media_files, vision

    try:
        async with asyncio.timeout(120):
            request = json.dumps([action, coordinate, text]).encode()
            printed, failure = await child_process.run(["-m", "agent.tools.integrations.desktop"], request)
    except TimeoutError as error:
        raise ToolError("The desktop took over two minutes; take a screenshot to see how much was done.") from error
    if failure is not None:
        raise ToolError(failure[:300])
    if action != "screenshot":
        return "Done."
    size, _, picture = printed.partition(b"\n")
    path = await media_files.save(context, "screen", picture)
    answer = f"\n{await vision.ask(context, [picture], f'It is {size.decode()} pixels. {text}')}" if text else ""
    return f"The screenshot is {path}; coordinates run to {size.decode()}.{answer}"
