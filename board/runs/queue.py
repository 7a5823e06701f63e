"""Which card runs next. Where a function takes `only`, it looks at that card and its subagents alone."""

from board import cards
from board.cards import holds
from board.db.store import Store
from board.runs import jobs

_IN_SCOPE = "(?1 IS NULL OR cards.id = ?1 OR cards.root = ?1)"
_NEXT = f"""
SELECT id FROM cards WHERE status = 'ready' AND kind NOT IN ('skill', 'memory') AND {_IN_SCOPE}
AND id NOT IN (SELECT id FROM timed_holds)
AND (?2 OR kind = 'chat') AND {cards.FULL_COLUMN} IS NULL AND (under_way OR NOT EXISTS (
    SELECT 1 FROM links JOIN cards AS earlier ON earlier.id = after_id WHERE card_id = cards.id AND NOT earlier.accepted
)) AND (parent IS NOT NULL OR folder IS NULL OR NOT EXISTS ({cards.IN_THE_SAME_FOLDER})) ORDER BY position LIMIT 1
"""


def next_card(store: Store, only: int | None = None, has_a_slot: bool = True) -> int | None:
    """The topmost Ready card, across boards, that nothing holds back. A chat needs no slot."""
    card: int | None = None if store.value("SELECT 1 FROM holds") else store.value(_NEXT, only, has_a_slot)
    return card


def waits_for_a_time(store: Store, only: int | None = None) -> list[int]:
    """The cards that will start by themselves, later."""
    sql = f"SELECT id FROM timed_holds JOIN cards USING (id) WHERE {_IN_SCOPE} ORDER BY position"
    return [] if holds.every(store) else store.column(sql, only)


def is_busy(store: Store, only: int | None = None) -> bool:
    """Whether anything is left that an engine can do without a person."""
    leased = store.value(f"SELECT 1 FROM leases JOIN cards ON cards.id = card_id WHERE {_IN_SCOPE}", only)
    if leased or store.value("SELECT 1 FROM intents UNION ALL SELECT 1 FROM deliveries"):
        return True
    return bool(next_card(store, only) or waits_for_a_time(store, only) or jobs.any_left(store, only))


def is_idle(store: Store) -> bool:
    """Whether automatic learning may have the model and the machine."""
    at_work = store.value("SELECT 1 FROM leases UNION ALL SELECT 1 FROM deliveries UNION ALL SELECT 1 FROM holds")
    return not (at_work or next_card(store) or jobs.any_asked_for(store))


def needs_a_model(store: Store) -> bool:
    """A run that is still at its schedule's first command may need none."""
    sql = "SELECT 1 FROM leases JOIN cards ON cards.id = card_id WHERE json_extract(settings, '$.first') IS NULL"
    return bool(store.value(sql)) or jobs.any_asked_for(store)
