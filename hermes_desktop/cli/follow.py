"""Following the board live: one more reader of its events and live output."""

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
    """Prints what happens as text. When it follows one card, that card's text and output appear as they come."""

    def __init__(self, store: Store, out: TextIO, card: int | None, prints_answers: bool = True) -> None:
        self._store, self.out, self.card, self._prints_answers = store, out, card, prints_answers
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
            self._print(event)
        for piece in pieces:
            self._piece = piece.id
            if piece.kind == "text" and not self._prints_answers:
                continue
            if piece.kind != "status":
                self._streamed += piece.text if piece.kind == "text" else ""
                self._write(_readable(piece))
            else:
                self.show_status(piece.text)
        return news

    def wording(self, event: Event) -> str:
        is_left_out = isinstance(event, events.MessageAdded) and not self._prints_answers
        return "" if is_left_out else views.event_text(self._store, event)

    def show_status(self, text: str) -> None:
        if not self._in_line:
            self._status.show(text)

    def end_line(self) -> None:
        self._status.clear()
        self._write("\n" if self._in_line else "")

    def _print(self, event: Event) -> None:
        line = self.wording(event)
        is_streamed = event.card == self.card and self._streamed
        if is_streamed and isinstance(event, events.MessageAdded) and event.text.startswith(self._streamed):
            self._write(event.text.removeprefix(self._streamed))
            line = ""
        if isinstance(event, events.MessageAdded | events.Moved | events.Note) and event.card == self.card:
            self._streamed = ""
        if line:
            prefix = "" if event.card in (self.card, None) else f"#{event.card} "
            self.end_line()
            self._write("".join(f"{prefix}{part}\n" for part in line.split("\n")))

    def _write(self, text: str) -> None:
        if text:
            self._status.clear()
            print(console.plain(text), end="", file=self.out, flush=True)
            self._in_line = not text.endswith("\n")


def _readable(piece: live.Piece) -> str:
    from agent.system.long_output import readable

    return readable(piece.text) if piece.kind == "output" else piece.text


async def until(store: Store, finished: Callable[[], bool]) -> None:
    """Ask after every commit."""
    with listening(store) as changed:
        while not finished():
            await changed.wait()
            changed.clear()


def watch(store: Store, arguments: Namespace) -> None:
    if arguments.id is not None:
        cards.get(store, arguments.id)
    printer = EventPrinter(store, sys.stdout, arguments.id)
    seen = events.last_id(store)

    def report() -> bool:
        nonlocal seen
        if not arguments.json:
            printer.catch_up()
            return False
        for event in events.after(store, seen, arguments.id):
            seen = event.id
            print(json.dumps(views.event_json(event), ensure_ascii=False), flush=True)
        return False

    console.note("Watching; Ctrl+C ends it.")
    asyncio.run(until(store, report))
