"""Which of the state file's tables travel, and where they hold JSON, or ids that no foreign key declares."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from board.translatable import TEMPLATE, packed, restore

FORMAT = "hermes-desktop-export"
# A card that was never imported is known by its number and the moment of its making.
OWN_KEY = "'card:' || cards.id || ':' || CAST(cards.created_at * 1000 AS INTEGER)"

# Each with the card that a row goes with, if it names one.
CARRIED: dict[str, str | None] = {
    "boards": None, "permissions": None, "templates": None,
    "cards": "id", "card_texts": "id", "origins": "card", "labels": "card_id", "links": "card_id",
    "alternatives": "card_id",
    "comments": "card_id", "events": "card_id", "files": "card_id", "attachments": "card_id", "attachment_data": None,
    "sessions": "card_id", "messages": "card_id", "calls": None, "run_state": "card_id",
    "schedules": "id", "firings": "coalesce(card_id, schedule_id)",
    "spending": "card_id", "days": None, "servers": None,
    "skills": None, "skill_versions": None, "skill_uses": "card_id", "memory_versions": None, "blobs": None,
    "proposals": "id", "trials": "id", "replays": "trial_id", "curations": None,
}  # fmt: skip
# Rows and columns that stay behind.
ONLY = {
    "events": "card_id IS NOT NULL",
    "origins": f"EXISTS (SELECT 1 FROM cards WHERE cards.id = card AND origins.key != {OWN_KEY})",
    "run_state": "name IN ('failed', 'failed_checks', 'memories', 'offered', 'reflected', 'retooled')",
}
WITHOUT = {
    "cards": ("workspace",),
    "attachments": ("given",),
    "events": ("imported",),
    "skills": ("stamp",),
    "attachment_data": ("crc",),
}

# In these, 0 stands for none.
UNDECLARED = {
    ("origins", "card"): "cards",
    ("sessions", "first"): "messages",
    ("schedules", "forgiven"): "firings",
    ("skill_uses", "event_id"): "events",
}
JSON = {
    "boards": ("settings",),
    "templates": ("fields",),
    "cards": ("settings", "wait", "plan", "verdict", "reason_template", "step_template", "warning_template"),
    "calls": ("title_template",),
    "skills": ("problem_template",),
    "events": ("data",),
    "sessions": ("model", "tools", "memories"),
    "messages": ("extra",),
    "run_state": ("value",),
    "schedules": ("timetable", "policy"),
    "skill_versions": ("files", "why_template"),
    "memory_versions": ("entries",),
    "proposals": ("gist", "steps", "unproven", "seconded", "further_sources", "change", "applied"),
    "trials": ("failure_template",),
    "replays": ("run", "skipped_template"),
    "curations": ("stale", "cards"),
}
_WITH_TEMPLATE_KEYS = {"events": "data", "proposals": "steps", "replays": "run"}


class Inside(NamedTuple):
    """An id inside JSON."""

    target: str
    path: str
    when: str = "1"
    each_of: str | None = None  # The path of a list. `path` then starts at each of its items.


INSIDE = {
    ("cards", "wait"): [Inside("calls", "$.call")],
    ("events", "data"): [
        Inside("messages", "$.message", "kind = 'message'"),
        Inside("calls", "$.call", "kind = 'call'"),
        Inside("sessions", "$.session", "kind = 'session'"),
        Inside("sessions", "$.parent", "kind = 'session'"),
        Inside("cards", "$.proposal", "kind = 'proposed'"),
        Inside("cards", "$.open", "kind = 'schedule'"),
        Inside("cards", "$", "kind = 'linked'", each_of="$.after"),
    ],
    ("run_state", "value"): [
        Inside("messages", "$", "name = 'reflected'"),
        Inside("sessions", "$", "name = 'retooled'"),
        Inside("sessions", "$.session", "name = 'memories'"),
    ],
    ("proposals", "steps"): [Inside("calls", "$.call", each_of="$")],
    ("proposals", "seconded"): [Inside("cards", "$[0]", each_of="$")],
    ("proposals", "further_sources"): [Inside("cards", "$", each_of="$")],
    ("curations", "cards"): [Inside("cards", "$", each_of="$")],
}


def with_true_templates(table: str, row: dict[str, Any]) -> dict[str, Any]:
    """A template travels only if it says exactly what its English does, so it can hide nothing that was masked."""
    column = _WITH_TEMPLATE_KEYS.get(table, "")
    if isinstance(data := row.get(column), str) and (TEMPLATE in data or "\\u00" in data):  # A key may be escaped.
        with suppress(ValueError, RecursionError):
            row[column] = json.dumps(json.loads(data, object_hook=_drop_false_templates), ensure_ascii=False)
    return _drop_false_templates(row) if table in JSON else row


def _drop_false_templates(values: dict[str, Any]) -> dict[str, Any]:
    for name in [name for name in values if name.endswith(TEMPLATE) and values[name] is not None]:
        stored, values[name] = values[name], None
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            parts = json.loads(stored) if isinstance(stored, str) else stored
            if packed(restore(values.get(name.removesuffix(TEMPLATE)), parts)) == parts:
                values[name] = stored
    return values
