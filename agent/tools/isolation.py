"""Where there is no sandbox, no command runs until a person has agreed to that."""

import asyncio

from agent.config import profiles
from agent.config.budget import RunStopped
from agent.tools.context import RunContext
from board.translatable import Text


class NotIsolated(RunStopped):
    def __init__(self, cause: str, remedy: str) -> None:
        what = Text("Commands would run with all of your rights and no sandbox, as {cause}", cause=cause)
        super().__init__(what, remedy, kind="isolation")


async def require_agreement(context: RunContext) -> None:
    """Choosing the `local` backend is one."""
    if context.settings.backend != "local":
        return
    configured = context.configured
    chosen = profiles.get(configured, context.settings.profile).backend or configured.terminal_backend
    if chosen.lower() != "auto" or configured.terminal_allow_unisolated:
        return
    from agent.backends.sandbox import platforms

    if cause := await asyncio.to_thread(platforms.probe):
        raise NotIsolated(cause, platforms.remedy())
    raise NotIsolated(Text("this card started without one"), Text("retry it to use the sandbox"))
