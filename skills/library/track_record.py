"""A skill's track record: the cards that used each version, and what the person made of their results."""

import time
from dataclasses import dataclass, field

from board.db import events
from board.db.events import Actor
from board.db.store import Store
from skills.library.skill_index import Skill

# What counts is the first decision after the skill was loaded.
_DECISIONS = """
SELECT number, card_id, (
    SELECT json_extract(data, '$.to') FROM events WHERE events.card_id = skill_uses.card_id AND events.id > event_id
    AND kind = 'moved' AND json_extract(data, '$.from') = 'review' AND json_extract(data, '$.to') != 'backlog'
    ORDER BY events.id LIMIT 1
) FROM skill_uses WHERE skill_id = ? ORDER BY card_id
"""


@dataclass(frozen=True)
class Record:
    cards: list[int] = field(default_factory=list)
    accepted: list[int] = field(default_factory=list)
    sent_back: list[int] = field(default_factory=list)


def note_use(store: Store, skill: Skill, card_id: int, root: int) -> None:
    """A subagent's use counts for its root card, which is the one that gets reviewed."""
    sql = "INSERT OR IGNORE INTO skill_uses VALUES (?, ?, ?, ?)"
    if store.execute(sql, skill.id, skill.version, root, events.last_id(store)):
        events.append(store, card_id, Actor.AGENT, events.SkillUsed(skill=skill.name, version=skill.version))
    sql = "UPDATE skills SET used_at = ?, state = iif(state = 'stale', 'active', state) WHERE id = ?"
    store.execute(sql, time.time(), skill.id)


def used_by(store: Store, card_id: int) -> list[tuple[str, int]]:
    """The names and versions of a card's skills."""
    sql = "SELECT name, number FROM skill_uses JOIN skills ON id = skill_id WHERE card_id = ? ORDER BY event_id"
    return [(name, number) for name, number in store.rows(sql, card_id)]


def of(store: Store, skill: Skill) -> dict[int, Record]:
    """By version."""
    found: dict[int, Record] = {}
    for number, card_id, decision in store.rows(_DECISIONS, skill.id):
        record = found.setdefault(number, Record())
        record.cards.append(card_id)
        if decision in ("done", "ready"):
            (record.accepted if decision == "done" else record.sent_back).append(card_id)
    return found
