"""Batching what is live (partial text, output, status) into the `live` table, for all of an engine's cards at once."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from board.cards import live
from board.db.store import StateError, Store
from board.runs import leases
from board.runs.leases import Lease

log = logging.getLogger(__name__)

EVERY = 0.1
OUTPUT_CHARACTERS = 8_000  # Of a flood, each batch keeps the end.


class LiveOutputWriter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._due: set[LiveOutput] = set()

    def flush_soon(self, output: "LiveOutput") -> None:
        if not self._due:
            asyncio.get_running_loop().call_later(EVERY, self._flush)
        self._due.add(output)

    def _flush(self) -> None:
        due, self._due = self._due, set()
        if batches := [(output, pieces) for output in due if (pieces := output.take())]:
            try:
                with self._store.write(durable=False, is_a_step=True):
                    for output, pieces in batches:
                        for piece in pieces if leases.is_held(self._store, output.lease) else []:
                            live.add(self._store, piece)
            except StateError:
                log.exception("Live output could not be stored")


@dataclass(eq=False)
class LiveOutput:
    """One run's live text. It is the `Progress` that its provider reports to."""

    writer: LiveOutputWriter
    lease: Lease
    mask: Callable[[str], str] = str
    _waiting: dict[live.Kind, str] = field(default_factory=dict)
    _call: int | None = None
    _status: str = ""
    _shown: bool = True

    def text(self, piece: str) -> None:
        if self._shown:
            self.status(live.WRITING)
            self._put("text", self._waiting.get("text", "") + piece)

    def status(self, line: str) -> None:
        if line != self._status:
            self._status = line
            self._put("status", line)

    @contextmanager
    def reply(self, shown: bool) -> Iterator[None]:
        self._shown = shown
        try:
            yield
        finally:
            self.clear()

    @contextmanager
    def output_of(self, call: int) -> Iterator[Callable[[str], None]]:
        try:
            yield self.follow(call)
        finally:
            self.clear()

    def follow(self, call: int) -> Callable[[str], None]:
        """Where the call's output goes. What a background command prints after the call is not shown."""

        def show(piece: str) -> None:
            if self._call == call:
                self._put("output", (self._waiting.get("output", "") + piece)[-OUTPUT_CHARACTERS:])

        self._call = call
        return show

    def clear(self) -> None:
        """The real thing is being stored, so what has not been written yet is out of date."""
        self._waiting, self._call, self._status = {}, None, ""

    def take(self) -> list[live.Piece]:
        waiting, self._waiting = self._waiting, {}
        return [live.Piece(self.lease.card, kind, self._call, self.mask(text)) for kind, text in waiting.items()]

    def _put(self, kind: live.Kind, text: str) -> None:
        self._waiting[kind] = text
        self.writer.flush_soon(self)
