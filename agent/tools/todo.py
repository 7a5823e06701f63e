"""The `todo` toolset: the plan that the card's tile shows."""

from typing import Annotated, Literal, NotRequired, TypedDict

from agent.tools.context import Context
from agent.tools.registry import describe, tool
from board.cards import PlanItem
from board.errors import ToolError

MOST_ITEMS = 100

describe("todo", about="Keeps the plan that the card shows.")


class Todo(TypedDict):
    id: NotRequired[str]
    content: NotRequired[str]
    status: NotRequired[Literal["pending", "in_progress", "completed", "cancelled"]]


@tool("todo", doing="Planning", did="Updated the plan")
def todo(context: Context, todos: list[Todo] | None = None, merge: Annotated[bool, "Update by id"] = False) -> str:
    """Set your plan, which the person watches. For long work only. Send updates along with other calls."""
    plan = {item.id: item for item in context.journal.card().plan if merge or todos is None}
    for given in todos or []:
        name = given.get("id") or next(str(number) for number in range(1, len(plan) + 2) if str(number) not in plan)
        old = plan.get(name, PlanItem(name, "", "pending"))
        content = " ".join(given.get("content", old.content).split())[:300]
        if not content:
            raise ToolError(f"The item {name} is new, so it needs content.")
        plan[name] = PlanItem(name, content, given.get("status", old.status))
    if len(plan) > MOST_ITEMS:
        raise ToolError(f"A plan has at most {MOST_ITEMS} items.")
    if todos is not None:
        context.journal.set_plan(list(plan.values()))
    return "\n".join(f"{item.id} [{item.status}] {item.content}" for item in plan.values()) or "The plan is empty."
