"""Where a card stands in its column. Positions run across boards, so Ready is one queue."""

from typing import Literal

from board.db.store import Store
from board.statuses import Status

Place = int | Literal["top", "bottom"]  # A number is the card to stand before.


def position(store: Store, status: Status, place: Place) -> float:
    """A free position at that place. A card that has since left the column counts as its bottom."""
    if place == "top":
        return float(store.value("SELECT min(position) FROM cards WHERE status = ?", status) or 0) - 1
    below = store.value("SELECT position FROM cards WHERE id = ? AND status = ?", place, status)
    if below is None:
        return float(store.value("SELECT max(position) FROM cards WHERE status = ?", status) or 0) + 1
    above = store.value("SELECT max(position) FROM cards WHERE status = ? AND position < ?", status, below)
    if above is None:
        return float(below - 1)
    middle = float(above + below) / 2
    if above < middle < below:
        return middle
    _spread(store, status)
    return position(store, status, place)


def by_priority(store: Store, card_id: int) -> Place:
    """In Ready, before the first new card that matters less."""
    sql = """SELECT id FROM cards WHERE status = 'ready' AND parent IS NULL AND NOT under_way
        AND priority < (SELECT priority FROM cards WHERE id = ?) ORDER BY position LIMIT 1"""
    return int(store.value(sql, card_id) or 0) or "bottom"


def of(store: Store, card_id: int) -> Place:
    """Where a card stands now."""
    sql = """SELECT next.id FROM cards, cards AS next WHERE cards.id = ? AND next.status = cards.status
        AND next.position > cards.position ORDER BY next.position LIMIT 1"""
    return int(store.value(sql, card_id) or 0) or "bottom"


def _spread(store: Store, status: Status) -> None:
    for rank, card_id in enumerate(store.column("SELECT id FROM cards WHERE status = ? ORDER BY position", status)):
        store.update("cards", card_id, position=rank)
