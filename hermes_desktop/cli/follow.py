"""Following the board live: one more reader of its events and its scratch table."""

import asyncio
import json
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TextIO

from board import cards
from board.cards import live
from board.db import events
from board.db.change_listener import listening
from board.db.events import Event
from board.db.store import Store
from hermes_desktop.cli import console, views


class EventPrinter:
    """Tells what happens as text. When it follows one card, that card's text and output appear as they come."""

    def __init__(self, store: Store, out: TextIO, card: int | None) -> None:
        self._store, self.out, self.card = store, out, card
        self.tells_answers = True
        self._event = events.last_id(store)
        self._piece = 0
        self._streamed = ""  # Of the reply under way.
        self._in_line = False
        self._status = console.StatusLine()

    def catch_up(self) -> list[Event]:
        with self._store.snapshot():
            news = events.after(self._store, self._event, self.card, with_subagents=True)
            pieces = live.after(self._store, self._piece, self.card) if self.card else []
        for event in news:
            self._event = event.id
            self.tell(event)
        for piece in pieces:
            self._piece = piece.id
            if piece.kind == "text" and not self.tells_answers:
                continue
            if piece.kind != "status":
                self._streamed += piece.text if piece.kind == "text" else ""
                self._write(_readable(piece))
            elif not self._in_line:
                self._status.show(piece.text)
        return news

    def wording(self, event: Event) -> str:
        return "" if isinstance(event, events.MessageAdded) and not self.tells_answers else views.event_text(event)

    def end_line(self) -> None:
        self._status.clear()
        self._write("\n" * self._in_line)

    def tell(self, event: Event) -> None:
        line = self.wording(event)
        if (
            isinstance(event, events.MessageAdded)
            and event.card == self.card
            and self._streamed
            and event.text.startswith(self._streamed)
        ):
            self._write(event.text.removeprefix(self._streamed))
            line = ""
        if isinstance(event, events.MessageAdded | events.Moved | events.Note) and event.card == self.card:
            self._streamed = ""
        if line:
            prefix = "" if event.card in (self.card, None) else f"#{event.card} "
            self._write("\n" * self._in_line + "".join(f"{prefix}{each}\n" for each in line.split("\n")))

    def _write(self, text: str) -> None:
        if text:
            self._status.clear()
            print(console.plain(text), end="", file=self.out, flush=True)
            self._in_line = not text.endswith("\n")


def _readable(piece: live.Piece) -> str:
    from agent.tools.long_output import readable

    return readable(piece.text) if piece.kind == "output" else piece.text


async def until(store: Store, finished: Callable[[], bool]) -> None:
    """Ask after every commit."""
    with listening(store) as rung:
        while not finished():
            await rung.wait()
            rung.clear()


def watch(store: Store, arguments: Namespace) -> None:
    if arguments.id is not None:
        cards.get(store, arguments.id)
    narrator = EventPrinter(store, sys.stdout, arguments.id)
    seen = events.last_id(store)

    def report() -> bool:
        nonlocal seen
        if not arguments.json:
            narrator.catch_up()
            return False
        for event in events.after(store, seen, arguments.id):
            seen = event.id
            print(json.dumps(views.event_json(event), ensure_ascii=False), flush=True)
        return False

    console.note("Watching; Ctrl+C ends it.")
    asyncio.run(until(store, report))
