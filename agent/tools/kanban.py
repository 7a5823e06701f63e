"""The `kanban` toolset: reading the card's own board, adding to its Backlog, and giving up."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from agent.tools.context import Context
from agent.tools.registry import GaveUp, describe, tool
from board import cards, limits
from board.cards import Card, CardSummary, alternatives, plans
from board.db.events import Actor
from board.errors import Problem, ToolError
from board.runs import changed_files
from board.statuses import COLUMNS

MOST_ADDED = 50
LISTED = 25  # For each column.

describe("kanban", about="Reads the card's own board, adds to its Backlog, and gives up.")


@tool("kanban", doing="Reading the board", did="Read the board", reads=True)
def kanban_list(context: Context) -> str:
    """List this board's cards."""
    store, board = context.store, context.card.board_id
    found = (card for status in COLUMNS for card in cards.column(store, board, status, LISTED) if not card.is_proposal)
    hidden = alternatives.hidden_from(store, context.card.id)
    return "\n".join(f"#{card.id} [{card.status}] {card.title[:120]}" for card in found if card.id not in hidden)


@tool("kanban", doing="Reading card #{task_id}", did="Read card #{task_id}", reads=True)
def kanban_show(context: Context, task_id: int) -> str:
    """Read a card and its result."""
    card = _on_this_board(context, task_id)
    facts = {
        "After": ", ".join(f"#{other}" for other in card.after),
        "Waits": card.reason,
        "Result": card.result,
        "Folder": card.workspace,
        "Files": ", ".join(changed_files.of(context.store, card.id)),
    }
    lines = [f"{name}: {value}" for name, value in facts.items() if value]
    return "\n".join(filter(None, [f"#{card.id} [{card.status}] {card.title}", card.body, *lines]))


@tool("kanban", doing="Adding a card: {title}", did="Added a card: {title}")
def kanban_create(
    context: Context, title: str, body: str = "", parents: Annotated[list[int] | None, "Cards that come first"] = None
) -> str:
    """Add a follow-up card to Backlog, for the person to start."""
    store = context.store
    source = cards.summary(store, context.card.root)
    if len(cards.made_by(store, source.id)) >= MOST_ADDED:
        raise ToolError(f"A card may add {MOST_ADDED} cards; name the rest in your report.")
    after = [_on_this_board(context, parent).id for parent in parents or []]
    if context.settings.breaking_down:  # The steps come before the card, and after all that it came after.
        after = [other for other in after if other != source.id] or source.after
        if later := [other for other in after if source.id in plans.with_earlier(store, other)]:
            raise ToolError(f"#{later[0]} comes after this card, so none of this card's steps can wait for it.")
    made = add_beside(context, source, title, body)
    plans.link(store, Actor.AGENT, cards.summary(store, made), after)
    return f"Added card #{made} to Backlog."


@tool("kanban", doing="Giving up", did="Gave up")
def kanban_block(context: Context, reason: Annotated[str, "What stops you, and what is done so far"]) -> GaveUp:
    """Give up, when the card cannot be done or its check cannot run. Use this instead of a report."""
    if not reason.strip():
        raise ToolError("Say what stops you.")
    return GaveUp(limits.shortened(reason.strip(), 2_000))


def add_beside(context: Context, source: CardSummary, title: str, body: str) -> int:
    """A card in Backlog with the source's board and folder, and at most its settings."""
    settings = replace(context.settings.narrowed(), model_name=source.settings.model_name, own_toolsets=False)
    settings = replace(settings, max_seconds=None, asks_first=False, scheduled=False)  # These are only for this run.
    root = cards.summary(context.store, source.root)
    settings = replace(settings, in_place=None) if root.is_chat else settings  # The person never chose that.
    folder = root.folder if root.has_copy else source.folder
    where: dict[str, Any] = {"board": source.board_id, "folder": folder, "source": source.id}
    return cards.create(context.store, Actor.AGENT, title, body=body, settings=settings, **where)


def _on_this_board(context: Context, card_id: int) -> Card:
    if card_id in alternatives.hidden_from(context.store, context.card.id):
        raise ToolError(f"Card {card_id} is a separate attempt at your task; do yours without it.")
    with suppress(Problem):
        if not (card := cards.get(context.store, card_id)).is_proposal and card.board_id == context.card.board_id:
            return card
    raise ToolError(f"This board has no card {card_id}.")
