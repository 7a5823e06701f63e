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
    journal = context.journal
    ask = (await tool.guard(context, arguments) if tool.guard else None) or _if_it_acts(context, tool, arguments)
    if ask is None and context.settings.asks_first and not (tool.reads or tool.touches_only_the_board):
        ask = _unless_it_only_looks(context, tool, arguments)
    if ask is None or ask.always:
        return ask
    if ask.outside:
        is_standing = (
            ask.detail in boards.permissions(journal.store, journal.board_id) and not context.settings.asks_first
        )
    else:
        is_standing = schedules.permits(journal.store, journal.summary().root, ask.detail)
    if is_standing and await _at_home(context, tool, arguments):
        journal.note(
            Text(
                "Its board allows this: {detail}" if ask.outside else "Its schedule allows this: {detail}",
                detail=ask.detail[:200],
            )
        )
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
    if not (tool.acts(arguments) if callable(tool.acts) else tool.acts):
        return None
    return (
        None
        if may_act(context, tool.toolset, tool.name)
        else Ask("approval", Text("Asks to act, with {toolset}", toolset=tool.toolset), describe_call(tool, arguments))
    )


async def _at_home(context: Context, tool: Tool, arguments: dict[str, Any]) -> bool:
    """The same command means something else in another folder."""
    return not tool.folder or (await context.backend.locate([tool.folder(context, arguments)]))[0].inside is not None


def _unless_it_only_looks(context: Context, tool: Tool, arguments: dict[str, Any]) -> Ask | None:
    """For a run that is only to diagnose."""
    if tool.only_reads and tool.only_reads(context, arguments):
        return None
    detail = arguments.get("path" if tool.writes_one_file else tool.subject) or describe_call(tool, arguments)
    return Ask("approval", Text("Asks to go beyond diagnosing, with {name}", name=tool.name), detail)
