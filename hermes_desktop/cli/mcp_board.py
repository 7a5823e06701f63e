"""The board, served to other agents over MCP. They act as an outside program, which can start and accept nothing."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from agent.actions.cards import Actions
from board import cards
from board.cards import Card, boards
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.search import fulltext
from board.statuses import Status
from hermes_desktop.cli import views

INSTRUCTIONS = "A person's Kanban board. Cards that you add wait in Backlog; only the person starts and accepts them."
EVENTS_SHOWN = 200
_BRIEF = ("id", "kind", "title", "status", "board", "labels", "priority", "due", "reason")


def serve(store: Store, arguments: Namespace) -> None:
    server, board = MCPServer("hermes-desktop", instructions=INSTRUCTIONS, log_level="WARNING"), _Board(store)
    for tool in (board.add_card, board.comment):
        server.add_tool(tool, annotations=ToolAnnotations(read_only_hint=False, destructive_hint=False))
    for reader in (board.list_cards, board.show_card, board.search):
        server.add_tool(reader, annotations=ToolAnnotations(read_only_hint=True))
    server.run("stdio")


class _Board:
    """Proposals are left out, as no agent may learn from what the person has not approved."""

    def __init__(self, store: Store) -> None:
        self._store, self._actions = store, Actions(store, Actor.PROGRAM, origin="cli")

    async def add_card(
        self,
        title: str,
        body: str = "",
        board: str | None = None,
        labels: list[str] | None = None,
        key: str | None = None,
    ) -> dict[str, Any]:
        """Add a card to Backlog. The body is Markdown. Adding it again with the same key returns the first."""
        with _explained():
            on = board and boards.named(self._store, board).name
            return views.card_json(self._actions.add(title, body=body, board=on or None, labels=labels or (), key=key))

    async def comment(self, id: int, text: str) -> dict[str, Any]:
        """Comment on a card. It does not count as the person's answer to a question."""
        with _explained():
            return views.card_json(self._actions.comment(self._card(id).id, text))

    async def list_cards(
        self, status: str | None = None, board: str | None = None, limit: int = 100, offset: int = 0
    ) -> dict[str, Any]:
        """List cards. A status is backlog, ready, running, blocked, review, done or archived."""
        with _explained():
            on = boards.named(self._store, board).id if board else None
            found = cards.select(self._store, Status.parse(status) if status else None, board=on)
        found = [card for card in found if not (card.is_proposal or card.is_chat)]
        page = map(views.card_json, found[max(offset, 0) :][: max(limit, 0)])
        return {"total": len(found), "cards": [{name: card[name] for name in _BRIEF} for card in page]}

    async def show_card(self, id: int) -> dict[str, Any]:
        """A card, with its result and what has lately happened on it."""
        with _explained():
            card, recent = self._card(id), events.before(self._store, 2**62, id, EVENTS_SHOWN)
            lines = [views.event_text(self._store, event) for event in recent]
        return views.card_json(card) | {"history": [line[:2_000] for line in lines if line]}

    async def search(self, query: str, limit: int = 10) -> dict[str, Any]:
        """Search cards and their conversations, best first."""
        with _explained():
            fulltext.catch_up(self._store, seconds=2)
            hits = fulltext.find(self._store, query, min(max(limit, 1), 100), lessons=False)
        return {"hits": list(map(asdict, hits))}

    def _card(self, card_id: int) -> Card:
        if (card := cards.get(self._store, card_id)).is_proposal:
            raise BadInput("Card {id} is a proposal, which only the person reviews", id=card_id)
        return card


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise ToolError(str(problem)) from problem
