"""What is said on a card, and whether the model has been given it yet."""

import time
from dataclasses import dataclass
from typing import Literal

from board import limits
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.translatable import Text


@dataclass(frozen=True)
class Comment:
    actor: Actor
    kind: Literal["comment", "notice"]  # A notice is from the board to the model, such as "the card was edited".
    text: str


def add(store: Store, card_id: int, actor: Actor, text: str, delivered: bool = False) -> None:
    if not text.strip():
        raise BadInput("The comment is empty", "write a few words")
    _insert(store, card_id, Comment(actor, "comment", limits.text(text, Text("comment"))), delivered)
    events.append(store, card_id, actor, events.Commented(text=text))


def notify(store: Store, card_id: int, text: str) -> None:
    """Leave a notice for the model's next step."""
    _insert(store, card_id, Comment(Actor.RULE, "notice", text), delivered=False)


def copy(store: Store, source: int, target: int) -> None:
    """Give one card's model what the person has said on another."""
    for text in all_from_person(store, source):
        _insert(store, target, Comment(Actor.PERSON, "comment", text), delivered=False)


def all_from_person(store: Store, card_id: int) -> list[str]:
    return store.column("SELECT text FROM comments WHERE card_id = ? AND actor = 'person' ORDER BY id", card_id)


def around_the_start(store: Store, card_id: int) -> tuple[list[str], list[str]]:
    """What the person said before the card first ran, and what after."""
    began = store.value("SELECT min(at) FROM sessions WHERE card_id = ?", card_id) or time.time()
    said = store.rows("SELECT text, at FROM comments WHERE card_id = ? AND actor = 'person' ORDER BY id", card_id)
    return [text for text, at in said if at < began], [text for text, at in said if at >= began]


def undelivered(store: Store, card_id: int) -> list[Comment]:
    rows = store.rows("SELECT actor, kind, text FROM comments WHERE card_id = ? AND delivered = 0 ORDER BY id", card_id)
    return [Comment(Actor(actor), kind, text) for actor, kind, text in rows]


def delivered_from_person(store: Store, card_id: int) -> list[str]:
    """All that the person has told the model."""
    sql = "SELECT text FROM comments WHERE card_id = ? AND delivered AND actor = 'person' ORDER BY id"
    return store.column(sql, card_id)


def mark_delivered(store: Store, card_id: int) -> None:
    store.execute("UPDATE comments SET delivered = 1 WHERE card_id = ? AND delivered = 0", card_id)


def _insert(store: Store, card_id: int, comment: Comment, delivered: bool) -> None:
    store.insert("comments", card_id=card_id, delivered=delivered, at=time.time(), **vars(comment))
