"""The people who may use the board from a chat platform, and the one-time code that makes someone one of them."""

import hashlib
import json
import re
import secrets
import time
from dataclasses import dataclass

from board import remedies
from board.db import events, key_values
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput

CODE_MINUTES = 10
MOST_GUESSES = 20  # Then the code is void.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_TYPED = re.compile(rf"(?:[/!](?:PAIR|START)\s+)?([{_ALPHABET}]{{4}})[- ]?([{_ALPHABET}]{{4}})")


@dataclass(frozen=True)
class Person:
    id: int
    platform: str
    user: str
    name: str
    chat: str
    paired_at: float
    last_heard: str
    card_id: int | None  # Their current chat.

    @property
    def address(self) -> str:
        return f"{self.platform}:{self.user}"


def every(store: Store, platform: str | None = None) -> list[Person]:
    rows = store.rows("SELECT * FROM people WHERE platform = coalesce(?, platform) ORDER BY id", platform)
    return [Person(*row) for row in rows]


def at(store: Store, address: str) -> Person | None:
    return next((person for person in every(store) if person.address == address), None)


def new_code(store: Store, actor: Actor) -> str:
    """It replaces any earlier one. Only its digest is stored."""
    require_person(actor)
    code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
    key_values.put(store, "pairing", json.dumps([_digest(code), time.time() + CODE_MINUTES * 60, MOST_GUESSES]))
    return f"{code[:4]}-{code[4:]}"


def looks_like_a_code(text: str) -> bool:
    return bool(_TYPED.fullmatch(text.strip().upper()))


def redeem(store: Store, typed: str) -> bool:
    """Whether this is the code, which is then spent."""
    if not ((found := _TYPED.fullmatch(typed.strip().upper())) and (stored := key_values.get(store, "pairing"))):
        return False
    digest, expires, guesses = json.loads(stored)
    is_right = time.time() < expires and secrets.compare_digest(digest, _digest(found[1] + found[2]))
    if is_right or guesses <= 1:
        key_values.remove(store, "pairing")
    else:
        key_values.put(store, "pairing", json.dumps([digest, expires, guesses - 1]))
    return is_right


def add(store: Store, platform: str, user: str, name: str, chat: str, ref: str) -> Person:
    values = {"platform": platform, "user": user, "name": " ".join(name.split())[:100], "chat": chat}
    store.insert("people", **values, paired_at=time.time(), last_heard=ref)
    events.append(store, None, Actor.PERSON, events.PairingChanged(address=f"{platform}:{user}", is_paired=True))
    return every(store)[-1]


def remove(store: Store, actor: Actor, address: str) -> None:
    """What still waits for them is not sent."""
    require_person(actor)
    with store.write():
        if (person := at(store, address)) is None:
            raise BadInput("Nobody is paired as “{address}”", remedies.SEE_MESSAGING, address=address)
        store.execute("DELETE FROM people WHERE id = ?", person.id)
        store.execute("UPDATE letters SET state = 'dropped' WHERE address = ? AND state = 'waiting'", address)
        events.append(store, None, actor, events.PairingChanged(address=address, is_paired=False))


def is_new_message(store: Store, platform: str, ref: str) -> bool:
    """True only once for each message. Call this in the transaction that acts on it."""
    return bool(store.execute("INSERT OR IGNORE INTO heard VALUES (?, ?)", platform, ref))


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def require_person(actor: Actor) -> None:
    if actor is not Actor.PERSON:
        raise BadInput("Only a person can pair or unpair", "ask them to")


def record_message(store: Store, person: Person, ref: str, chat: str) -> None:
    store.update("people", person.id, last_heard=ref, chat=chat)


def set_card(store: Store, person: Person, card_id: int | None) -> None:
    """The chat that their next line goes to."""
    store.update("people", person.id, card_id=card_id)
