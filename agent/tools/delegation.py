"""The `delegation` toolset: parts of a card's work, as cards of their own."""

from dataclasses import replace
from typing import Annotated, NotRequired, TypedDict

from agent.config import budget
from agent.tools import registry, toolsets
from agent.tools.context import Context
from agent.tools.registry import Subagents, tool
from board import cards
from board.cards import CardSummary, subagents, workflow
from board.errors import ToolError

DEEPEST = 2
MOST = 50

registry.describe("delegation", about="Starts subagents, and waits for them.")


class Task(TypedDict):
    goal: str
    context: NotRequired[str]
    toolsets: NotRequired[list[str]]


@tool("delegation", doing="Waiting for subagents", did="Heard from its subagents", fits_its_result=True)
def delegate_task(
    run: Context,
    goal: str = "",
    context: str = "",
    tasks: Annotated[list[Task] | None, "Several, to run in parallel"] = None,
) -> str | Subagents:
    """Hand large, independent parts to subagents, and wait for their reports. They share your folder but see only
    the goal and context that you write."""
    store, parent = run.store, run.card
    if not cards.children(store, parent.id, run.call_id):
        _spawn(run, parent, tasks or [Task(goal=goal)], context)
    if workflow.start_subagents(store, parent.id, run.call_id):
        return Subagents()
    own = cards.children(store, parent.id, run.call_id)
    room = max(run.room // len(own), 400) - 2  # However many there are, each one's outcome is told.
    return "\n\n".join(run.fitted(subagents.report(store, child), room, f"report-{child.id}") for child in own)


def _spawn(run: Context, parent: CardSummary, tasks: list[Task], shared: str) -> None:
    store = run.store
    if not all(task["goal"].strip() for task in tasks):
        raise ToolError("Each subagent needs a goal.")
    if unknown := {name for task in tasks for name in task.get("toolsets") or []} - set(toolsets.every(run.configured)):
        raise ToolError(f"There is no toolset “{min(unknown)}”. You can pass on: {', '.join(sorted(run.toolsets()))}.")
    if subagents.size(store, parent.root) + len(tasks) > MOST:
        raise ToolError(f"A card may have {MOST} subagents in all; do the rest yourself.")
    is_last_level = len(subagents.ancestry(store, parent.id)) >= DEEPEST
    settings = budget.share(store, parent, run.settings, run.configured, len(tasks))
    for task in tasks:
        asked = task.get("toolsets") or run.toolsets()
        wanted = [name for name in asked if not (is_last_level and name == "delegation")]
        own = replace(settings.narrowed(toolsets=tuple(wanted)), model_name=None)
        goal = task["goal"].strip()
        title = goal if len(goal) <= 120 and "\n" not in goal else goal.splitlines()[0][:119] + "…"
        body = "\n\n".join(filter(None, [goal if title != goal else "", shared, task.get("context")]))
        subagents.create(store, parent, run.call_id, title, body, own)
