"""All that needs the person, on every board, and what has happened since they last looked."""

import json
import time
from typing import Literal, NamedTuple

from board.cards import run_state
from board.db import key_values
from board.db.store import Store

Group = Literal["blocking", "results", "lessons"]
GROUPS: tuple[Group, ...] = ("blocking", "results", "lessons")
AWAY_SECONDS = 600  # A shorter absence belongs to the same look.
_LOOKED = "inbox.looked"
# A subagent is listed only while its parent waits on a person. What is being delivered has been decided.
_ITEMS = """
SELECT id, CASE WHEN status = 'blocked' THEN 0 WHEN kind = 'task' THEN 1 ELSE 2 END AS place, moved_at,
    NOT EXISTS (SELECT 1 FROM run_state WHERE card_id = id AND name = 'read' AND value + 0 >= moved_at)
FROM cards WHERE status IN ('blocked', 'review') AND (parent IS NULL OR (status = 'blocked' AND outcome IS NULL))
AND id NOT IN (SELECT id FROM deliveries WHERE mode != 'check')
"""
_BY_TRIAL = """(
    SELECT CASE verdict WHEN 'helps' THEN -1 WHEN 'harms' THEN 1 END FROM trials JOIN proposals USING (id, revision)
    WHERE trials.id = cards.id
)"""
_MOVED = """
SELECT count(DISTINCT card_id) FROM events JOIN cards ON cards.id = card_id
WHERE events.id > ? AND +events.kind = 'moved' AND actor = 'agent' AND NOT imported AND cards.kind = 'task'
AND parent IS NULL AND
"""


class Item(NamedTuple):
    card: int
    group: Group
    since: float
    is_unread: bool


class Digest(NamedTuple):
    since: float
    finished: int
    failed: int
    running: int
    cost: float
    unpriced_tokens: int


def items(store: Store) -> list[Item]:
    """The most pressing first: by group, by what a lesson's trial found, by priority, and by how long it has waited."""
    rows = store.rows(f"{_ITEMS} ORDER BY place, coalesce({_BY_TRIAL}, 0), priority DESC, moved_at")
    return [Item(card, GROUPS[place], since, bool(is_unread)) for card, place, since, is_unread in rows]


def count(store: Store) -> int:
    return int(store.value(f"SELECT count(*) FROM ({_ITEMS})"))


def mark_read(store: Store, card_id: int) -> None:
    with store.write(durable=False):
        run_state.put(store, card_id, "read", time.time())


def mark_unread(store: Store, card_id: int) -> None:
    run_state.remove(store, card_id, "read")


def note_a_look(store: Store) -> None:
    key_values.put(store, _LOOKED, json.dumps([_since(store), time.time()]), durable=False)


def digest(store: Store) -> Digest:
    since = _since(store)
    first = store.value("SELECT id FROM events WHERE at < ? AND NOT imported ORDER BY id DESC LIMIT 1", since) or 0
    finished = store.value(f"{_MOVED} json_extract(data, '$.to') = 'review'", first)
    failed = store.value(f"{_MOVED} json_extract(data, '$.has_failed')", first)
    running = store.value("SELECT count(*) FROM cards WHERE status = 'running' AND parent IS NULL AND kind = 'task'")
    sql = "SELECT total(cost), total((input_tokens + output_tokens) * (cost IS NULL)) FROM spending WHERE at >= ?"
    [(cost, unpriced)] = store.rows(sql, since)
    return Digest(since, finished, failed, running, cost, int(unpriced))


def _since(store: Store) -> float:
    """When the person's last look ended, before this one. At first, the board's start, or a day ago if later."""
    if not (looked := key_values.get(store, _LOOKED)):
        began = store.value("SELECT at FROM events WHERE NOT imported ORDER BY id LIMIT 1")
        return float(max(began or time.time(), time.time() - 86_400))
    since, latest = json.loads(looked)
    return float(latest if time.time() - latest > AWAY_SECONDS else since)
