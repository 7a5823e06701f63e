"""The `memory` toolset."""

from typing import Annotated, Literal

from agent.tools.context import Context
from agent.tools.lessons import Proposer
from agent.tools.registry import describe, tool

describe("memory", about="Proposes a memory.")


@tool("memory", doing="Proposing a memory", did="Proposed a memory")
def memory(
    context: Context,
    action: Literal["add", "replace", "remove"] = "add",
    target: Annotated[Literal["user", "memory", "board"], "The person, their setting, or only this board"] = "memory",
    content: str = "",
    old_text: str = "",
    reason: str = "",
) -> str:
    """Propose one short, lasting fact for later cards to know."""
    proposer = Proposer(context.store, context.card, context.mask)
    return proposer.memory(target, action, content, old_text, reason).for_model
