"""Whether a call has to wait for a person."""

import json
from typing import Any

from agent.config import profiles
from agent.tools.context import Context
from agent.tools.registry import Ask, Tool
from board.cards import boards
from board.schedules import schedules
from board.translatable import Text


async def needed(context: Context, tool: Tool, arguments: dict[str, Any]) -> Ask | None:
    ask = (await tool.guard(context, arguments) if tool.guard else None) or _if_it_acts(context, tool, arguments)
    if ask is None and context.settings.asks_first and not (tool.reads or tool.touches_only_the_board):
        ask = _unless_it_only_reads(context, tool, arguments)
    if ask is None or ask.always:
        return ask
    if ask.outside:
        permitted = boards.permissions(context.store, context.journal.board_id)
        is_standing = ask.detail in permitted and not context.settings.asks_first
        note = Text("Its board allows this: {detail}", detail=ask.detail[:200])
    else:
        is_standing = schedules.permits(context.store, context.card.root, ask.detail)
        note = Text("Its schedule allows this: {detail}", detail=ask.detail[:200])
    if is_standing and await _runs_in_workspace(context, tool, arguments):
        context.journal.note(note)
        return None
    return ask


def may_act(context: Context, *names: str) -> bool:
    """Whether the card's profile lets one of these tools or toolsets act unasked."""
    return not set(names).isdisjoint(profiles.get(context.configured, context.settings.profile).unasked)


def describe_call(tool: Tool, arguments: dict[str, Any]) -> str:
    """A call, whole, for a person to allow."""
    given = {name: value for name, value in arguments.items() if value is not None and value != ""}
    return f"{tool.name} {json.dumps(given, ensure_ascii=False)}"


def _if_it_acts(context: Context, tool: Tool, arguments: dict[str, Any]) -> Ask | None:
    acts = tool.acts(arguments) if callable(tool.acts) else tool.acts
    if not acts or may_act(context, tool.toolset, tool.name):
        return None
    return Ask("approval", Text("Asks to act, with {toolset}", toolset=tool.toolset), describe_call(tool, arguments))


async def _runs_in_workspace(context: Context, tool: Tool, arguments: dict[str, Any]) -> bool:
    """The same command means something else in another folder."""
    return not tool.folder or (await context.backend.locate([tool.folder(context, arguments)]))[0].inside is not None


def _unless_it_only_reads(context: Context, tool: Tool, arguments: dict[str, Any]) -> Ask | None:
    """For a run that is only to diagnose."""
    if tool.only_reads and tool.only_reads(context, arguments):
        return None
    detail = arguments.get("path" if tool.writes_one_file else tool.subject) or describe_call(tool, arguments)
    return Ask("approval", Text("Asks to go beyond diagnosing, with {name}", name=tool.name), detail)
