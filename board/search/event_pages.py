"""Finding one's way in the events of a card that has very many."""

from board.db import events
from board.db.events import Event
from board.db.store import Store


def page_after(store: Store, event_id: int, card: int, count: int) -> list[Event]:
    """A card's oldest events after this one."""
    return events.select(store, "card_id = ? AND id > ? ORDER BY id LIMIT ?", card, event_id, count)


def start_of_call(store: Store, card: int, call: int) -> int | None:
    """The id of a call's first event."""
    sql = "SELECT min(id) FROM events WHERE card_id = ? AND kind = 'call' AND json_extract(data, '$.call') = ?"
    first: int | None = store.value(sql, card, call)
    return first
