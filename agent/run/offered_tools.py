"""The system prompt and the tools that a model is offered: all of them if they fit in a third of its window."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import resources
from agent.providers.base import Limits
from agent.tools import token_budget
from agent.tools.registry import Tool
from board.cards import transcripts
from board.errors import Problem
from board.translatable import Text

Specs = list[dict[str, Any]]

# Left out in this order, until the rest fit.
_BOARD_TOOLS = ("cronjob", "kanban_list", "kanban_show", "session_search")
SPARED_FIRST = (*_BOARD_TOOLS, "skill_manage", "memory", "skills_list", "skill_view")


@dataclass(frozen=True)
class Offer:
    system: str
    tools: Specs
    warning: str = ""  # If the window is why some are missing.


def fit(limits: Limits, tools: list[Tool], is_chat: bool, more: Callable[[int], Specs] | None = None) -> Offer:
    """`more` gives further tools for a room in bytes."""
    system = resources.text(f"prompts/{'tiny' if limits.tiny else 'chat' if is_chat else 'system'}.md").strip()
    if limits.tiny:
        return Offer(system, [tool.spec(required_only=True) for tool in tools if tool.tiny])
    third = limits.window * token_budget.BYTES_A_TOKEN // 3
    for count in range(len(SPARED_FIRST) + 1):
        own = [tool.spec() for tool in tools if tool.name not in SPARED_FIRST[:count]]
        learns = any(spec["name"] in ("skill_manage", "memory") for spec in own)
        prompt = f"{system}\n{resources.text('prompts/learning.md').strip()}" if learns else system
        specs = own + more(third - transcripts.fixed_size(prompt, own)) if more else own
        if transcripts.fixed_size(prompt, specs) <= third:
            return Offer(prompt, specs, _warning(limits, len(own), len(tools)))
    fewest = [tool.spec(required_only=True) for tool in tools if tool.tiny and tool.name not in SPARED_FIRST]
    return Offer(system, fewest, _warning(limits, len(fewest), len(tools)))


def _warning(limits: Limits, kept: int, wanted: int) -> str:
    if kept == wanted:
        return ""
    counts = {"window": limits.window, "kept": kept, "wanted": wanted}
    cause = Text("A window of {window:,} tokens has room for only {kept} of the agent's {wanted} tools", **counts)
    return str(Problem(cause, limits.remedy or Text("choose a model with a larger context window")))
