"""What all actions share: who acts, one transaction, and what follows its commit."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from board import cards
from board.cards import Card, copies, running_commands
from board.cards.run_settings import RunSettings
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.statuses import Status
from board.translatable import Text


@dataclass(frozen=True)
class BaseActions:
    store: Store
    actor: Actor = Actor.PERSON
    origin: str = "desktop"
    delivers: bool = True  # If not, the caller sees to it that a copy's accepted changes are delivered.
    address: str | None = None  # Of the paired person who acts.
    _reserved: ClassVar[str] = ""  # What only a person can do with these actions, unless one of them says otherwise,
    _instead: ClassVar[str] = Text("ask them to")  # and what anyone else can do instead.

    @contextmanager
    def _transaction(self, card_id: int, writing: AbstractContextManager[None] | None = None) -> Iterator[Card]:
        """After the commit, the processes of a stopped card are ended, and an accepted copy is delivered."""
        with writing or self.store.write():
            yield cards.get(self.store, card_id)
        if not self.store.is_writing and running_commands.marked_for_kill(self.store):
            from agent.system.processes import kill_stopped

            # Beside the caller, which may be the window. A process does not exit before its threads have ended.
            threading.Thread(target=kill_stopped, args=[self.store.home]).start()
        if not self.store.is_writing and self.delivers and card_id in copies.undelivered(self.store):
            from agent.workspace.copies import deliveries

            deliveries.finish(self.store)
            if (card := cards.summary(self.store, card_id)).status is not Status.DONE:
                raise Problem(card.warning or Text("Card {id} was moved in the meantime.", id=card_id))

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
