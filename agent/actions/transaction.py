"""What all actions share: who acts, one transaction, and what follows its commit."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from board import cards
from board.cards import Card, merge_queue, running_commands
from board.cards.run_settings import RunSettings
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.translatable import Text


@dataclass(frozen=True)
class BaseActions:
    store: Store
    actor: Actor = Actor.PERSON
    origin: str = "desktop"
    delivers: bool = True  # If not, the caller sees to it that a copy's accepted changes are delivered.
    address: str | None = None  # Of the paired person who acts.
    on_step: Callable[[int, str], None] = lambda card_id, step: None  # Told what the merge queue is doing meanwhile.
    _reserved: ClassVar[str] = ""  # What only a person can do with these actions, unless one of them says otherwise,
    _instead: ClassVar[str] = Text("ask them to")  # and what anyone else can do instead.

    @contextmanager
    def _transaction(self, card_id: int, writing: AbstractContextManager[None] | None = None) -> Iterator[Card]:
        """After the commit, the processes of a stopped card are ended, and an accepted copy is delivered."""
        with writing or self.store.write():
            before = merge_queue.card_ids(self.store)
            yield cards.get(self.store, card_id)
            queued = [card for card in merge_queue.card_ids(self.store) if card not in before]
        if not self.store.is_writing and running_commands.marked_for_kill(self.store):
            from agent.system.processes import kill_stopped

            # Beside the caller, which may be the window. A process does not exit before its threads have ended.
            threading.Thread(target=kill_stopped, args=[self.store.home]).start()
        self._wait_for_the_queue(card_id, queued)

    def _wait_for_the_queue(self, card_id: int, queued: list[int]) -> None:
        """Raises if one of those, which the card's acceptance has put there, is refused. Ctrl+C takes them out."""
        if self.store.is_writing or not (self.delivers and queued):
            return
        from agent.workspace.accepting.queue import Worker

        try:
            Worker(self.store, on_step=self.on_step).finish(card_id)
        except KeyboardInterrupt:
            for card in queued:
                with suppress(BadInput), self.store.write():
                    merge_queue.cancel(self.store, self.actor, card)
            raise
        for ended in (cards.summary(self.store, card) for card in queued):
            if ended.warning:
                raise Problem(
                    ended.warning if ended.id == card_id else Text("#{id}: {why}", id=ended.id, why=ended.warning)
                )

    def require_person(self, to: str = "") -> None:
        if not self.actor.is_owner:
            raise BadInput("Only a person can {act}", self._instead, act=to or self._reserved)

    @contextmanager
    def _as_person(self, to: str = "") -> Iterator[None]:
        self.require_person(to)
        with self.store.write():
            yield

    def _record(self, card_id: int, event: events.Event) -> None:
        events.append(self.store, card_id, self.actor, event)

    def _new_settings(self, toolsets: tuple[str, ...] | None, **more: Any) -> RunSettings:
        is_chosen = toolsets is not None and self.actor is Actor.PERSON
        return RunSettings(self.origin, self.address, toolsets=toolsets, own_toolsets=is_chosen, **more)

    def _change_settings(self, card_id: int, **changes: Any) -> None:
        cards.set_settings(self.store, card_id, replace(cards.summary(self.store, card_id).settings, **changes))
