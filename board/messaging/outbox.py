"""Outgoing messages. Each waits in the state file until it has been sent, and an address gets its own in order."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from board.db import events
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.translatable import Text

FIRST_WAIT, LONGEST_WAIT = 2, 300  # Seconds.
LARGEST_FILE = 20_000_000
_COLUMNS = "id, address, card_id, stamp, sent_characters, failures, due_at, trouble, offers, text, file_name"


class ButtonSpec(NamedTuple):
    label: str
    action: str
    argument: str = ""


@dataclass(frozen=True)
class OutgoingMessage:
    id: int
    address: str  # PLATFORM:USER for a paired person; else the name of a destination.
    card: int | None
    stamp: str  # What the card was like, so that a button can tell whether it has gone on.
    sent_characters: int
    failures: int
    due_at: float
    trouble: str | None
    offers: list[ButtonSpec]
    text: str
    file_name: str | None  # A message is either text or a file.


def post(
    store: Store, address: str, text: str, card: int | None = None, stamp: str = "", offers: Sequence[ButtonSpec] = ()
) -> None:
    store.insert("letters", address=address, card_id=card, stamp=stamp, at=time.time(), offers=list(offers), text=text)


def post_file(store: Store, address: str, name: str, data: bytes, card: int | None) -> None:
    empty = {"stamp": "", "offers": [], "text": ""}
    store.insert("letters", address=address, card_id=card, at=time.time(), file_name=name, file=data, **empty)


def find(store: Store, message_id: int) -> OutgoingMessage | None:
    return next(map(_message, store.rows(f"SELECT {_COLUMNS} FROM letters WHERE id = ?", message_id)), None)


def answered_by(store: Store, address: str, ref: str) -> OutgoingMessage | None:
    return find(store, store.value("SELECT letter_id FROM letter_parts WHERE address = ? AND ref = ?", address, ref))


def next_for_each_address(store: Store) -> list[OutgoingMessage]:
    firsts = "SELECT min(id) FROM letters WHERE state = 'waiting' GROUP BY address"
    return list(map(_message, store.rows(f"SELECT {_COLUMNS} FROM letters WHERE id IN ({firsts})")))


def waiting(store: Store) -> dict[str, int]:
    return store.pairs("SELECT address, count(*) FROM letters WHERE state = 'waiting' GROUP BY address")


def file_of(store: Store, message: OutgoingMessage) -> bytes:
    return bytes(store.value("SELECT file FROM letters WHERE id = ?", message.id))


def note_sent(store: Store, message: OutgoingMessage, characters: int, ref: str | None = None) -> None:
    """That many more have gone."""
    with store.write():
        total = message.sent_characters + characters
        store.update("letters", message.id, sent_characters=total, failures=0, trouble=None)
        if total >= len(message.text):
            store.update("letters", message.id, state="sent", file=None)
        if ref is not None:
            store.execute("REPLACE INTO letter_parts VALUES (?, ?, ?)", message.address, ref, message.id)


def postpone(store: Store, message: OutgoingMessage, trouble: str, seconds: float | None = None) -> None:
    wait = min(FIRST_WAIT * 2 ** min(message.failures, 16), LONGEST_WAIT) if seconds is None else seconds
    with store.write(durable=False):
        store.update("letters", message.id, failures=message.failures + 1, due_at=time.time() + wait, trouble=trouble)


def retry_now(store: Store, platform: str) -> None:
    """The platform is back."""
    with store.write(durable=False):
        sql = "UPDATE letters SET due_at = 0 WHERE state = 'waiting' AND address GLOB ? AND trouble != ''"
        store.execute(sql, f"{platform}:*")


def give_up(store: Store, message: OutgoingMessage, trouble: str) -> None:
    with store.write():
        store.update("letters", message.id, state="refused", trouble=trouble, file=None)
        if message.card:
            text = Text("A message to {address} could not be sent. {why}", address=message.address, why=trouble)
            events.note(store, message.card, text)


def _message(row: sqlite3.Row) -> OutgoingMessage:
    values = dict(row)
    values.update(card=values.pop("card_id"), offers=[ButtonSpec(*button) for button in json.loads(row["offers"])])
    return OutgoingMessage(**values)
