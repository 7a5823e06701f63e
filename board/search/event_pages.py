"""Finding one's way in the events of a card that has very many."""

from board.db import events
from board.db.events import Event
from board.db.store import Store


def page_after(store: Store, event_id: int, card: int, count: int) -> list[Event]:
    """A card's oldest events after this one."""
    sql = "SELECT max(id), count(*) FROM (SELECT id FROM events WHERE card_id = ? AND id > ? ORDER BY id LIMIT ?)"
    [(last, found)] = store.rows(sql, card, event_id, count)
    return events.before(store, last + 1, card, found) if found else []


def start_of_call(store: Store, card: int, call: int) -> int | None:
    """The id of a call's first event."""
    sql = "SELECT min(id) FROM events WHERE card_id = ? AND kind = 'call' AND json_extract(data, '$.call') = ?"
    first: int | None = store.value(sql, card, call)
    return first
