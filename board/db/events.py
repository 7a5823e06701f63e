"""The log of everything that happened. Every interface follows the board by reading it."""

import json
import time
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from board.db.store import Store

Kind = Literal[
    "board", "created", "edited", "moved", "ordered", "comment", "attached", "linked",
    "session", "message", "call", "plan", "files", "note", "engine", "hold",
    "job", "proposed", "revised", "used", "skill", "memory", "schedule", "offer", "edits", "people", "removed",
]  # fmt: skip


class Actor(StrEnum):
    PERSON = "person"
    RULE = "rule"  # A rule that a person set.
    AGENT = "agent"
    PROGRAM = "program"  # An outside program.

    @property
    def is_owner(self) -> bool:
        """Whether it decides for the person."""
        return self in (Actor.PERSON, Actor.RULE)


@dataclass(frozen=True)
class Event:
    id: int
    card: int | None
    kind: Kind
    actor: Actor
    at: float
    data: dict[str, Any]


def has_import(news: list[Event]) -> bool:
    """One event stands for all that an import has brought."""
    return any(each.kind == "board" and "imported" in each.data for each in news)


def append(store: Store, card: int | None, kind: Kind, actor: Actor, /, **data: Any) -> None:
    store.insert("events", card_id=card, kind=kind, actor=actor, at=time.time(), data=data)


def author(store: Store, card: int) -> Actor:
    return Actor(store.value("SELECT actor FROM events WHERE card_id = ? ORDER BY id LIMIT 1", card))


def count_moves(store: Store, card: int, source: str, target: str) -> int:
    ends = "json_extract(data, '$.from') = ? AND json_extract(data, '$.to') = ?"
    return int(
        store.value(
            f"SELECT count(*) FROM events WHERE card_id = ? AND kind = 'moved' AND {ends}", card, source, target
        )
    )


def last_id(store: Store) -> int:
    return int(store.value("SELECT max(id) FROM events") or 0)


def after(store: Store, event_id: int, card: int | None = None, with_subagents: bool = False) -> list[Event]:
    """Events newer than this one, oldest first: of one card; or of all, without what was imported."""
    if card is None:
        return _select(store, "id > ? AND NOT imported ORDER BY id", event_id)
    if with_subagents:
        tree = "SELECT ?1 UNION SELECT id FROM cards WHERE root = ?1"
        return _select(store, f"card_id IN ({tree}) AND id > ?2 ORDER BY id", card, event_id)
    return _select(store, "card_id = ? AND id > ? ORDER BY id", card, event_id)


def of_kinds(store: Store, event_id: int, kinds: tuple[Kind, ...]) -> list[Event]:
    wanted = "NOT imported AND +kind IN (SELECT value FROM json_each(?))"
    return _select(store, f"id > ? AND {wanted} ORDER BY id", event_id, kinds)


def before(store: Store, event_id: int, card: int, count: int) -> list[Event]:
    """A card's newest events before this one, oldest first."""
    return _select(store, "card_id = ? AND id < ? ORDER BY id DESC LIMIT ?", card, event_id, count)[::-1]


def _select(store: Store, clause: str, *values: Any) -> list[Event]:
    return [
        Event(row["id"], row["card_id"], row["kind"], Actor(row["actor"]), row["at"], json.loads(row["data"]))
        for row in store.rows(f"SELECT * FROM events WHERE {clause}", *values)
    ]
