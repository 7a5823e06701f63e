"""The search index follows the events by a cursor, so no other write waits for it. It holds no copy of the text."""

import hashlib
import math
import time
from dataclasses import dataclass, field

from board.db import errors as db_errors
from board.db import events
from board.db.errors import IndexDamaged
from board.db.store import Store
from board.search import passages, tokenizer
from board.search.passages import Passage

BATCH_SECONDS = 0.02  # Of reading. The write that follows is shorter.
_STRIDE = 16  # Events between checks of the clock.
_TOUCHED = """
SELECT DISTINCT card_id FROM events
WHERE id > ? AND id <= ? AND card_id AND kind NOT IN ('message', 'call', 'plan', 'files', 'ordered')
"""


@dataclass
class _Batch:
    after: int
    last: int
    cards: dict[int, tuple[bytes, str, str]] = field(default_factory=dict)
    passages: list[tuple[Passage, str]] = field(default_factory=list)


def is_behind(store: Store) -> bool:
    return _cursor(store) < events.last_id(store)


def catch_up(store: Store, seconds: float = math.inf) -> bool:
    """Index for about that long, and return whether more is left. With nothing to do, it writes nothing."""
    try:
        return _catch_up(store, seconds)
    except IndexDamaged:
        reset(store)
        return _catch_up(store, seconds)


def reset(store: Store) -> None:
    """Empty it, so that it is made again. If even that fails, the damage is the file's."""
    try:
        with store.write():
            for table in ("search_card_words", "search_passage_words"):
                store.execute(f"INSERT INTO {table} ({table}) VALUES ('delete-all')")
            for table in ("search_cards", "search_passages"):
                store.execute(f"DELETE FROM {table}")
            store.execute("UPDATE search_cursor SET event_id = 0")
            store.execute("INSERT INTO skill_words (skill_words) VALUES ('rebuild')")
    except IndexDamaged:
        db_errors.note_damage(store.home)
        raise


def is_sound(store: Store) -> bool:
    try:
        with store.write(durable=False):
            for table in ("search_card_words", "search_passage_words", "skill_words"):
                store.execute(f"INSERT INTO {table} ({table}) VALUES ('integrity-check')")
    except IndexDamaged:
        return False
    return True


def _catch_up(store: Store, seconds: float) -> bool:
    deadline, goal = time.monotonic() + seconds, events.last_id(store)
    while _cursor(store) < goal:
        with store.snapshot():
            batch = _prepare(store, min(deadline, time.monotonic() + BATCH_SECONDS))
        with store.write(durable=False):  # What a power cut takes, it takes with the cursor.
            if _cursor(store) == batch.after:  # Or another process was quicker.
                _store(store, batch)
        if time.monotonic() >= deadline:
            return is_behind(store)
    return False


def card_text(store: Store, card_id: int) -> tuple[str, str]:
    """Its title, and the rest."""
    [(title, *rest)] = store.rows(
        "SELECT title, body, result, (SELECT group_concat(name, ', ') FROM labels WHERE card_id = cards.id)"
        " FROM cards JOIN card_texts USING (id) WHERE id = ?",
        card_id,
    )
    return title, "\n".join(filter(None, rest))


def _cursor(store: Store) -> int:
    return int(store.value("SELECT event_id FROM search_cursor"))


def _prepare(store: Store, deadline: float) -> _Batch:
    batch, end = _Batch(_cursor(store), _cursor(store)), events.last_id(store)
    while batch.last < end:
        after, batch.last = batch.last, min(batch.last + _STRIDE, end)
        for (card_id,) in store.rows(_TOUCHED, after, batch.last):
            if card_id not in batch.cards:
                _prepare_card(store, batch, card_id)
        for passage in passages.between(store, after, batch.last):
            if content := passages.read(store, passage):
                batch.passages.append((passage, tokenizer.indexed(content.text)))
        if time.monotonic() >= deadline:
            break
    return batch


def _prepare_card(store: Store, batch: _Batch, card_id: int) -> None:
    title, rest = card_text(store, card_id)
    digest = hashlib.blake2b(f"{title}\n{rest}".encode(), digest_size=8).digest()
    if digest != store.value("SELECT digest FROM search_cards WHERE card_id = ?", card_id):
        batch.cards[card_id] = (digest, tokenizer.indexed(title), tokenizer.indexed(rest))


def _store(store: Store, batch: _Batch) -> None:
    # Before 3.43, SQLite cannot delete words without their text. So an edited card gets a new row, and its old words
    # lead nowhere.
    for card_id, (digest, title, rest) in batch.cards.items():
        row = store.insert("search_cards", True, card_id=card_id, digest=digest)
        store.insert("search_card_words", rowid=row, title=title, rest=rest)
    for passage, text in batch.passages:
        store.execute("INSERT INTO search_passages VALUES (NULL, ?, ?, ?, ?)", *vars(passage).values())
        store.execute("INSERT INTO search_passage_words (rowid, words) VALUES (last_insert_rowid(), ?)", text)
    store.execute("UPDATE search_cursor SET event_id = ?", batch.last)
