"""The merge queue as it is stored: what the person has asked to be delivered or reverted, in their order."""

import json
import time
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from board.cards.boards import Accepting
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.translatable import restored, with_templates

Mode = Accepting | Literal["pass_on", "revert", "check"]


class Cancelled(Exception):
    """The person has taken the card out of the queue."""


@dataclass(frozen=True)
class Options:
    """What the person chooses in accepting a card."""

    mode: Accepting | None = None  # By default its board's; or for a step of a plan, passing it on.
    force: bool = False  # Without its check, and past hooks that cannot run.
    message: str | None = None
    without: list[str] = field(default_factory=list)  # Paths, as its diff has them.
    address: str | None = None  # Of the paired person who is to hear how it went.


@dataclass
class Progress:
    """What need not, or must not, be done again after a crash."""

    failures: dict[str, str] = field(default_factory=dict)  # What the check printed for each tree; empty if it passed.
    hooked: dict[str, list[str]] = field(default_factory=dict)  # The tree and message that hooks left; those skipped.
    begun: dict[str, Any] | None = None  # The record of the delivery, from just before anything is written.
    is_recorded: bool = False


@dataclass(frozen=True)
class Request:
    card: int
    actor: Actor
    mode: Mode
    at: float  # It also tells a request from a later one for the same card.
    options: Options
    progress: Progress


def add(store: Store, actor: Actor, card_id: int, mode: Mode, options: Options) -> None:
    at = max(time.time(), (store.value("SELECT max(at) FROM deliveries") or 0) + 0.001)
    store.insert("deliveries", id=card_id, actor=actor, mode=mode, at=at, options=asdict(options))
    store.update("cards", card_id, warning=None, step=None)
    events.append(store, card_id, actor, events.JobUpdated(job="deliver"))


def cancel(store: Store, actor: Actor, card_id: int) -> None:
    if request := find(store, card_id):
        if request.progress.begun:
            raise BadInput("The changes of card {id} are being delivered", "move it once that is over", id=card_id)
        remove(store, actor, card_id)


def card_ids(store: Store) -> list[int]:
    return store.column("SELECT id FROM deliveries ORDER BY at, id")


def find(store: Store, card_id: int) -> Request | None:
    for row in store.rows("SELECT * FROM deliveries WHERE id = ?", card_id):
        options, progress = json.loads(row["options"]), json.loads(row["progress"])
        progress["begun"] = restored(progress["begun"]) if progress.get("begun") else None
        return Request(card_id, Actor(row["actor"]), row["mode"], row["at"], Options(**options), Progress(**progress))
    return None


def require(store: Store, request: Request) -> None:
    if not store.value("SELECT 1 FROM deliveries WHERE id = ? AND at = ?", request.card, request.at):
        raise Cancelled


def save_progress(store: Store, request: Request) -> None:
    with store.write():
        require(store, request)
        store.update("deliveries", request.card, progress=with_templates(asdict(request.progress)))


def show_step(store: Store, request: Request, step: str) -> None:
    with store.write(durable=False):
        require(store, request)
        store.update("cards", request.card, step=step)
        events.append(store, request.card, Actor.RULE, events.JobUpdated(job="deliver"))


def remove(store: Store, actor: Actor, card_id: int, address: str | None = None) -> None:
    store.execute("DELETE FROM deliveries WHERE id = ?", card_id)
    store.update("cards", card_id, step=None)
    events.append(store, card_id, actor, events.LeftQueue(address=address))
