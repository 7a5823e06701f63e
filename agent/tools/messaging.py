"""The `messaging` toolset: a message to a destination that the person has set up."""

import os
from typing import Annotated, Any, Literal

from agent.actions import destinations
from agent.config.options.messaging import PLATFORMS
from agent.tools.context import Context
from agent.tools.registry import describe, tool
from board import limits
from board.errors import ToolError
from board.messaging import outbox

MOST_FILES = 10

describe(
    "messaging",
    on="preset",
    about="Sends a message, with files, to a destination that you have set up.",
    tried="A real SMTP server on this machine; for the rest, only local stand-ins.",
)


def _may_reach_others(arguments: dict[str, Any]) -> bool:
    """A paired person is the board's owner. Behind an e-mail address or a webhook may be anyone."""
    return bool(arguments["action"] == "send" and arguments["target"].partition(":")[0].lower() not in PLATFORMS)


@tool("messaging", doing="Messages: {action} {target}", did="Messages: {action} {target}", acts=_may_reach_others)
async def send_message(
    context: Context,
    action: Literal["send", "list"] = "send",
    target: Annotated[str, "One that `list` gives"] = "",
    message: str = "",
    files: Annotated[list[str] | None, "Paths"] = None,
) -> str:
    """Send plain text to a destination that the person has set up."""
    store, card_id = context.store, context.journal.card_id
    if action == "list":
        return ", ".join(destinations.every(store)) or "None; the person can set one up under Settings › Messaging."
    addresses = destinations.addresses(store, destinations.checked(store, target))
    if not message.strip() or len(files or []) > MOST_FILES:
        raise ToolError(f"Give a message, and at most {MOST_FILES} files.")
    attached = [(os.path.basename(path), await context.backend.read(path)) for path in files or []]
    if any(len(data) > outbox.LARGEST_FILE for _, data in attached):
        raise ToolError("A file may have at most 20 MB; name its path in the message instead.")
    for name, data in attached:
        if destinations.contains_secret(context.mask, data):
            raise ToolError(f"{name} holds one of the person's keys, so nothing was sent; leave that file out.")
    with context.journal.write():
        for address in addresses:
            outbox.post(store, address, context.mask(limits.text(message, "message")), card_id)
            for name, data in attached:
                outbox.post_file(store, address, name, data, card_id)
    return "Queued. It is sent while the window or `serve` is running, and waits through an outage."
