"""Running a board's set-up command in a new copy. What it makes is not the card's work."""

import asyncio
import time
from dataclasses import replace

from agent.backends import base as backends
from agent.config.budget import RunStopped
from agent.tools import addresses, terminal
from agent.tools.context import RunContext
from agent.tools.registry import Failed
from agent.workspace import backend_setup
from agent.workspace.accepting.verification import SET_UP_SECONDS
from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from agent.workspace.copies.bare_repository import BareRepository
from board.cards import boards, copies
from board.translatable import Text


async def run(context: RunContext) -> bool:
    """False if the card waits."""
    journal, store = context.journal, context.store
    if (copy := copies.find(store, journal.card_id)) is None or copy.is_set_up:
        return True
    if (command := boards.settings(store, journal.board_id).set_up) and "terminal" in context.toolsets():
        own, shown = BareRepository(store.home, copy), terminal.abbreviated(command)
        journal.note(Text("Sets up: {command}", command=shown), step=Text("Running {command}", command=shown))
        if (before := journal.recall("before_set_up")) is None:
            journal.keep("before_set_up", before := await asyncio.to_thread(own.result))
        if isinstance(outcome := await _with_git_open(context, command), Failed):
            journal.note(Text("The set-up command failed:\n{output}", output=context.mask(outcome.text)), step="")
            context.require_room()
            if addresses.ask_about_failure(context, command):
                return False
            raise RunStopped("The board's set-up command failed", "fix it in the board's settings, then retry")
        changes = await asyncio.to_thread(lambda: own.git.changes(before, own.result()))
        earlier = {change.path for change in await asyncio.to_thread(own.git.changes, copy.base, before)}
        made = {change.path: change.new for change in changes if change.path not in earlier}
        copy = replace(copy, set_up=copy.set_up | made, ready_at=time.time())
        context.state.has_snapshot = False  # The next is its start.
    with journal.write():
        journal.keep("before_set_up", None)
        copies.save(store, replace(copy, is_set_up=True))
    return True


async def _with_git_open(context: RunContext, command: str) -> str | Failed:
    """It may install hooks, and so change what is read-only for the model."""
    if context.settings.backend not in ON_THIS_MACHINE:  # There, the copy has no `.git`.
        return await terminal.run_for_the_app(context, command, SET_UP_SECONDS)
    spec = replace(context.spec, guards_git=False)
    backend = backends.attach(context.settings.backend or "", spec)
    try:
        await backend.check()
        return await terminal.run_for_the_app(replace(context, backend=backend, spec=spec), command, SET_UP_SECONDS)
    finally:
        await backend_setup.close(backend, spec)
