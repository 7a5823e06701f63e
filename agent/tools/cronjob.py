"""The `cronjob` toolset: proposing a recurring card, which a person approves."""

import time
from typing import Annotated, Literal

from agent.actions.schedules import ScheduleActions
from agent.tools import kanban
from agent.tools.context import Context
from agent.tools.registry import describe, tool
from board import cards
from board.db.events import Actor
from board.errors import ToolError
from board.schedules import schedules
from board.schedules.parse import schedule_parser

MOST_PROPOSED = 3

describe("cronjob", about="Lists schedules, and proposes one.")


@tool("cronjob", doing="Schedules: {action} {name}", did="Schedules: {action} {name}")
def cronjob(
    context: Context,
    action: Literal["create", "list"],
    name: str = "",
    prompt: str = "",
    schedule: Annotated[str, "Cron, or as in: weekdays at 9am, every 30m, in 2 hours"] = "",
) -> str:
    """Propose a card that repeats or starts later. Its runs see only its prompt."""
    store = context.store
    source = cards.summary(store, context.card.root)
    recurring = (cards.summary(store, card_id) for card_id in schedules.every(store))
    own = [card for card in recurring if card.board_id == source.board_id]
    if action == "list":
        lines = [f"#{card.id} [{when.state}] {when.typed}: {card.title[:120]}" for card in own if (when := card.timing)]
        return "\n".join(lines) or "This board has no schedules."
    if source.run_of:
        raise ToolError("A scheduled run cannot propose schedules; say in your report what you would change.")
    if sum(card.source == source.id for card in own) >= MOST_PROPOSED:
        raise ToolError(f"A card may propose {MOST_PROPOSED} schedules; name the rest in your report.")
    if not prompt.strip():
        raise ToolError("The prompt is empty; say what each run is to do.")
    meaning = schedule_parser.parse(schedule, None, time.time()).meaning  # Before any card is made.
    title = name.strip() or prompt.strip().splitlines()[0][:120]
    made = kanban.add_beside(context, source, title, prompt)
    ScheduleActions(store, Actor.AGENT).set(made, schedule)
    return f"Proposed as #{made}: {meaning}. It does not run until the person approves it."
