"""Taking one tool call from pending to finished, with each change stored before it is acted on."""

import asyncio
import json
import logging
import os
import re
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from agent.backends.base import ConnectionLost
from agent.run import instructions
from agent.run.live_output import LiveOutput
from agent.system.disk import LowDisk
from agent.tools import keeping, mcp_tools, permission, registry, token_budget
from agent.tools.context import Context, RunContext
from agent.tools.registry import Ask, Failed, GaveUp, Subagents, Tool
from agent.tools.token_budget import SharedRoom
from agent.workspace import backend_setup
from board import cards
from board.cards import Wait
from board.cards.messages import Call
from board.db import events
from board.db.events import Actor
from board.db.store import StateError
from board.errors import LeaseLost, Problem, ToolError
from board.runs import leases
from board.translatable import Text
from skills.proposals.evidence import UNTRUSTED

log = logging.getLogger(__name__)

Stop = Ask | Subagents | GaveUp  # Why a card gives up its slot.
_IN_A_COMMAND = re.compile(r"(?<=cd )[\w./-]+|[\w.-]*(?:/[\w.-]+)+")  # What may be a path.
GAVE_UP = "Your reason was passed on. If you are started again, look for comments, and go on."
UNKNOWN_OUTCOME = (
    "This call was interrupted, so its outcome is unknown: it may have done all, some or none of its work, and it is"
    " no longer running. Check before you repeat it."
)


@dataclass
class ToolRunner:
    context: RunContext
    live: LiveOutput

    async def work(self, call: Call) -> bool:
        """Advance the call. False means that it waits, and that the card has given up its slot."""
        journal = self.context.journal
        if len(reading := list(takewhile(self._only_reads, journal.open_calls()))) > 1:
            shared = SharedRoom(
                self.context.session, journal.messages, len(reading), any(map(self._reads_a_file, reading))
            )
            attempts = [self._attempt_beside_others(each, shared) for each in reading]
            for outcome in await asyncio.gather(*attempts, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome
            return True
        waits_on = await self._attempt(call)
        if not isinstance(waits_on, Subagents):
            return waits_on is None
        # Models often send a call for each subagent, and those should run side by side too.
        for twin in takewhile(lambda other: other.name == call.name, journal.open_calls()[1:]):
            await self._attempt(twin)
        with journal.write():
            if all(child.outcome for child in cards.children(journal.store, journal.card_id, call.id)):
                return True
            leases.release(journal.store, journal.lease)
        return False

    def _only_reads(self, call: Call) -> bool:
        """And never waits for a person, so that it can run beside others."""
        tool = registry.every().get(call.name)
        return tool is not None and tool.reads and not (tool.guard or tool.acts or tool.touches_only_the_board)

    def _reads_a_file(self, call: Call) -> bool:
        return call.name == "read_file" and not self.context.has_a_tiny_model

    async def _attempt_beside_others(self, call: Call, shared: SharedRoom) -> None:
        try:
            await self._attempt(call, shared)
        finally:
            shared.ask(call.id, len(call.result.encode()))

    async def _attempt(self, call: Call, shared: SharedRoom | None = None) -> Stop | None:
        """What the call waits on; None once it has its result."""
        journal, title = self.context.journal, call.name
        reads_a_file = self._reads_a_file(call)
        room = token_budget.result_room(self.context.session, journal.messages, reads_a_file)
        context = replace(self.context.for_call(call.id, room), shared_room=shared, reads_a_file=reads_a_file)
        try:
            name, given = mcp_tools.unwrapped(call.name, json.loads(call.arguments))
            tool = self._permitted(call, name)
            arguments = _in_its_copy(context, tool, tool.parameters.read(given))
            title = tool.title(arguments, done=False)
            await context.update_secrets([str(arguments.get("path", ""))])
            if tool.runs_commands:
                await backend_setup.require_agreement(context.configured, context.settings)
            if call.state == "started" and not tool.reads:
                await context.note_files()
                journal.finish(call, UNKNOWN_OUTCOME, Text("Interrupted: {title}", title=title), "interrupted")
            elif not call.allowed and (ask := await permission.needed(context, tool, arguments)):
                journal.wait(call, ask.reason, ask.reason, ask.wait)
                return ask
            else:
                waits_on = await self._run(context, tool, call, arguments)
                if waits_on is None and tool.toolset in ("file", "terminal") and not context.has_a_tiny_model:
                    shell = context.state.shell.directory if context.state.shell else None
                    named = _IN_A_COMMAND.findall(arguments.get("command", "")[:2_000])
                    places = filter(None, [arguments.get("path"), arguments.get("workdir"), shell, *named])
                    await instructions.on_entering(context, list(places))
                return waits_on
        except ConnectionLost as error:
            result = _fitted(context, f"{error} {UNKNOWN_OUTCOME}")
            journal.finish(call, result, Text("Interrupted: {title}", title=title), "interrupted")
        except (LeaseLost, StateError, LowDisk, backend_setup.NotIsolated, keeping.NoUndo):
            raise
        except Exception as error:
            if not isinstance(error, Problem):
                log.exception("The tool %s failed", call.name)
            journal.finish(call, _fitted(context, f"Error: {error}"), Text("Failed: {title}", title=title), "failed")
        return None

    async def _run(self, context: Context, tool: Tool, call: Call, arguments: dict[str, Any]) -> Stop | None:
        journal, only = context.journal, None
        if tool.writes_one_file:
            only = (await context.backend.locate([arguments["path"]]))[0].inside or ""
        if tool.needs_baseline or not (tool.reads or tool.touches_only_the_board):
            await context.checkpoint(is_own=bool(context.jobs), next_file=only)
        if tool.writes_one_file or (
            tool.runs_commands and not (tool.only_reads and tool.only_reads(context, arguments))
        ):
            keeping.require_copies(context, only)
        if tool.touches_only_the_board:
            with journal.write():
                return _settle(context, tool, call, arguments, tool.function(context, **arguments))
        journal.start(call, tool.title(arguments, done=False), tool.reads)
        try:
            with self.live.output_of(call.id) as show:
                outcome = await tool.function(replace(context, show=show), **arguments)
        finally:
            if not tool.reads:  # Also when it is stopped, as undoing is what often comes next.
                await asyncio.shield(context.checkpoint(is_own=True, only=only))
        if isinstance(outcome, str):
            context = await context.with_room_for(len(outcome.encode(errors="replace")) + len(UNTRUSTED) + 1)
        return _settle(context, tool, call, arguments, outcome)

    def _permitted(self, call: Call, name: str) -> Tool:
        context, tool = self.context, mcp_tools.find(self.context, name)
        offered = ", ".join(spec["name"] for spec in context.session.tools) or "none"
        if tool and tool.toolset not in context.toolsets():
            if call.state == "started":
                raise ToolError(UNKNOWN_OUTCOME)
            self._offer(tool)
            raise ToolError(f"The person has turned {name} off. You have: {offered}.")
        if tool is None or not mcp_tools.is_offered(context.session, tool):
            raise ToolError(f"There is no tool “{name}”. You have: {offered}.")
        is_optional = registry.toolset_info(tool.toolset).is_optional
        if is_optional and (missing := registry.missing_requirement(tool.toolset, context.home, context.configured)):
            raise ToolError(f"{call.name} needs {missing}. Tell the person.")
        return tool

    def _offer(self, tool: Tool) -> None:
        """Once for each toolset. A subagent has at most what its parent has, so it is offered nothing."""
        journal = self.context.journal
        if tool.toolset not in (offered := journal.recall("offered") or []) and not journal.summary().parent:
            with journal.write():
                journal.keep("offered", [*offered, tool.toolset])
                event = events.ToolOffered(toolset=tool.toolset, tool=tool.name)
                events.append(journal.store, journal.card_id, Actor.AGENT, event)


def _in_its_copy(context: Context, tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
    """Where a copy is not at the path of the person's folder, a tool's path into that folder means the copy."""
    if tool.toolset not in ("file", "terminal") or context.spec.copy is None or context.spec.copy.is_at_original_path:
        return arguments
    named = {name: os.path.expanduser(arguments[name]) for name in ("path", "workdir") if arguments.get(name)}
    return arguments | {name: own for name, path in named.items() if (own := context.spec.in_copy(path)) != path}


def _settle(
    context: Context, tool: Tool, call: Call, arguments: dict[str, Any], outcome: str | Failed | Stop
) -> Stop | None:
    journal, title = context.journal, tool.title(arguments, done=not isinstance(outcome, Subagents))
    if isinstance(outcome, Ask):
        journal.wait(call, title, outcome.reason, outcome.wait)
    elif isinstance(outcome, Subagents):
        journal.wait_for_subagents(call, title)
    elif isinstance(outcome, GaveUp):
        journal.finish(call, GAVE_UP, title)
        journal.block(Text("It gave up: {reason}", reason=context.mask(outcome.reason)), Wait("gave_up"))
    else:
        text = f"{UNTRUSTED}\n{registry.text_of(outcome)}" if tool.untrusted else registry.text_of(outcome)
        result = context.mask(text) if tool.fits_its_result else _fitted(context, text)
        if context.mask.has_hidden and not journal.recall("saw_mask"):
            journal.keep("saw_mask", True)
        journal.finish(call, result, title, outcome.how if isinstance(outcome, Failed) else "ok")
        return None
    return outcome


def _fitted(context: Context, result: str) -> str:
    return context.fitted(context.mask(result), context.room, f"result-{context.call_id}")
