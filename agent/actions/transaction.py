"""What every action shares: who acts, its one transaction, and what follows the commit."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.actions.boards import Organizing
from board import cards
from board.cards import Card, clones, running_commands
from board.cards.statuses import Status
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem

if TYPE_CHECKING:
    from agent.actions.profiles import Equipping
    from agent.actions.schedules import Scheduling
    from agent.actions.skills import Learning


@dataclass(frozen=True)
class Acting:
    store: Store
    actor: Actor = Actor.PERSON
    origin: str = "desktop"
    delivers: bool = True  # If not, the caller sees to it that a clone's accepted changes are delivered.
    address: str | None = None  # Of the paired person who acts.

    @property
    def learning(self) -> "Learning":
        from agent.actions.skills import Learning  # It brings YAML, which most commands have no use for.

        return Learning(self.store, self.actor)

    @property
    def scheduling(self) -> "Scheduling":
        from agent.actions.schedules import Scheduling

        return Scheduling(self.store, self.actor)

    @property
    def equipping(self) -> "Equipping":
        from agent.actions.profiles import Equipping

        return Equipping(self.store, self.actor)

    @property
    def organizing(self) -> Organizing:
        return Organizing(self.store, self.actor)

    @contextmanager
    def _acting(self, card_id: int, with_skills: bool = False) -> Iterator[Card]:
        with self.learning.changing() if with_skills or cards.is_proposal(self.store, card_id) else self.store.write():
            yield cards.get(self.store, card_id)
        if not self.store.is_writing and running_commands.doomed(self.store):
            from agent.system.processes import reap

            # Beside the caller, which may be the window. A process does not exit before its threads have ended.
            threading.Thread(target=reap, args=[self.store.home]).start()
        if not self.store.is_writing and self.delivers and card_id in clones.undelivered(self.store):
            from agent.workspace.clones import deliveries

            deliveries.finish(self.store)
            if (card := cards.face(self.store, card_id)).status is not Status.DONE:
                raise Problem(card.warning or f"Card {card_id} was moved in the meantime.")

    def _need_a_person(self, to: str) -> None:
        if not self.actor.is_owner:
            raise BadInput(f"Only a person can {to}; ask them to.")
