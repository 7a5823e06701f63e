"""The log of everything that happened. Every interface follows the board by reading it."""

import json
import time
from enum import StrEnum
from typing import Any, Literal, dataclass_transform

from board.db.sqlite import sqlite3
from board.db.store import Store
from board.statuses import Status
from board.translatable import restored


class Actor(StrEnum):
    PERSON = "person"
    RULE = "rule"  # A rule that a person set.
    AGENT = "agent"
    PROGRAM = "program"  # An outside program.

    @property
    def is_owner(self) -> bool:
        """Whether it decides for the person."""
        return self in (Actor.PERSON, Actor.RULE)


@dataclass_transform(kw_only_default=True)
class Event:
    """Each kind is a subclass, whose fields are what is stored as its `data`.

    They are not real dataclasses, as making that many would add 10 ms to every command.
    """

    kind: str
    id: int  # These four are set when it is read back.
    card: int | None
    actor: Actor
    at: float

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind = kind
        _TYPES[kind] = cls

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    @property
    def data(self) -> dict[str, object]:
        """As it is stored, and given as JSON."""
        fields = {name: value for name, value in vars(self).items() if value != getattr(type(self), name, ...)}
        return {_STORED_AS.get(name, name): value for name, value in fields.items() if name not in _COLUMNS}


_TYPES: dict[str, type[Event]] = {}
_COLUMNS = ("id", "card", "kind", "actor", "at")
_STORED_AS = {"source": "from", "target": "to"}


class Created(Event, kind="created"):
    title: str


class Edited(Event, kind="edited"):
    was: dict[str, object]  # The fields that changed, with their earlier values.


class Moved(Event, kind="moved"):
    source: Status
    target: Status
    reason: str | None
    allowed: str | None = None  # The command or path that a person allowed, which let the card go on.
    has_failed: bool = False  # It has ended short of a result, and does not just ask.


class Reordered(Event, kind="ordered"): ...


class Commented(Event, kind="comment"):
    text: str


class Attached(Event, kind="attached"):
    name: str


class Linked(Event, kind="linked"):
    after: list[int]


class SessionOpened(Event, kind="session"):
    session: int
    parent: int | None
    model: str
    reason: str


class MessageAdded(Event, kind="message"):
    message: int
    role: str
    text: str  # Empty unless it is the model's.


class CallUpdated(Event, kind="call"):
    call: int
    name: str
    title: str
    state: str
    failed: bool


class PlanUpdated(Event, kind="plan"):
    items: list[dict[str, str]]


class FilesChanged(Event, kind="files"):
    count: int


class DiffChanged(Event, kind="edits"): ...


class SandboxChanged(Event, kind="sandbox"):
    """The hosts that a card has reached, its servers, or its files of secrets."""


class Note(Event, kind="note"):
    """A line for the person, in the card's activity."""

    text: str
    notify: Literal["needs_you", "failure"] | None = None  # It is also sent as a notification of this kind,
    open: int | None = None  # which opens this card.
    media: str | None = None  # The path of a picture, sound or video that a tool made,
    type: str = ""  # and its MIME type.


class ScheduleNote(Note, kind="schedule"): ...


class ToolOffered(Event, kind="offer"):
    toolset: str
    tool: str


class JobUpdated(Event, kind="job"):
    job: str


class LeftQueue(Event, kind="left_queue"):
    """The merge queue is done with the card, whatever came of it."""

    address: str | None = None  # Of the paired person who put it there.


class Proposed(Event, kind="proposed"):
    proposal: int
    how: str


class Revised(Event, kind="revised"): ...


class SkillUsed(Event, kind="used"):
    skill: str
    version: int


class SkillChanged(Event, kind="skill"):
    name: str


class MemoryChanged(Event, kind="memory"):
    file: str


class BoardChanged(Event, kind="board"):
    """Also of its templates and permissions."""

    name: str = ""
    imported: str | None = None  # One event stands for all that an import has brought.


class HoldChanged(Event, kind="hold"):
    hold: str
    reason: str | None  # None when it ends.


class EngineChanged(Event, kind="engine"):
    state: Literal["started", "ended"]


class PairingChanged(Event, kind="people"):
    address: str
    is_paired: bool


class Removed(Event, kind="removed"):
    cards: list[int]


def has_import(news: list[Event]) -> bool:
    return any(isinstance(event, BoardChanged) and event.imported is not None for event in news)


def append(store: Store, card: int | None, actor: Actor, event: Event) -> None:
    store.insert("events", card_id=card, kind=event.kind, actor=actor, at=time.time(), data=event.data)


def note(store: Store, card: int | None, text: str, actor: Actor = Actor.RULE) -> None:
    append(store, card, actor, Note(text=text))


def author(store: Store, card: int) -> Actor:
    return Actor(store.value("SELECT actor FROM events WHERE card_id = ? ORDER BY id LIMIT 1", card))


def count_moves(store: Store, card: int, source: Status, target: Status) -> int:
    ends = "json_extract(data, '$.from') = ? AND json_extract(data, '$.to') = ?"
    sql = f"SELECT count(*) FROM events WHERE card_id = ? AND kind = 'moved' AND {ends}"
    return int(store.value(sql, card, source, target))


def seconds_in(store: Store, card: int, status: Status) -> float:
    """How long the card has been there, in all, up to now."""
    sql = """SELECT total(max(0, until - at)) FROM (
        SELECT at, data, lead(at, 1, ?) OVER (ORDER BY id) AS until FROM events WHERE card_id = ? AND kind = 'moved'
    ) WHERE json_extract(data, '$.to') = ? AND (until < ?1 OR (SELECT status FROM cards WHERE id = ?2) = ?3)"""
    return float(store.value(sql, time.time(), card, status))


def last_id(store: Store) -> int:
    return int(store.value("SELECT max(id) FROM events") or 0)


def after(store: Store, event_id: int, card: int | None = None, with_subagents: bool = False) -> list[Event]:
    """Events newer than this one, oldest first: of one card; or of all, without what was imported."""
    if card is None:
        return select(store, "id > ? AND NOT imported ORDER BY id", event_id)
    if with_subagents:
        tree = "SELECT ?1 UNION SELECT id FROM cards WHERE root = ?1"
        return select(store, f"card_id IN ({tree}) AND id > ?2 ORDER BY id", card, event_id)
    return select(store, "card_id = ? AND id > ? ORDER BY id", card, event_id)


def of_types(store: Store, event_id: int, *types: type[Event]) -> list[Event]:
    wanted = "NOT imported AND +kind IN (SELECT value FROM json_each(?))"
    return select(store, f"id > ? AND {wanted} ORDER BY id", event_id, [event_type.kind for event_type in types])


def before(store: Store, event_id: int, card: int, count: int) -> list[Event]:
    """A card's newest events before this one, oldest first."""
    return select(store, "card_id = ? AND id < ? ORDER BY id DESC LIMIT ?", card, event_id, count)[::-1]


def select(store: Store, clause: str, *values: Any) -> list[Event]:
    return list(map(_event, store.rows(f"SELECT * FROM events WHERE {clause}", *values)))


def _event(row: sqlite3.Row) -> Event:
    fields = json.loads(row["data"], object_hook=restored)
    if row["kind"] == Moved.kind:
        fields |= {name: Status(fields.pop(stored)) for name, stored in _STORED_AS.items()}
    fields.update(id=row["id"], card=row["card_id"], kind=row["kind"], actor=Actor(row["actor"]), at=row["at"])
    return _TYPES.get(row["kind"], Event)(**fields)
