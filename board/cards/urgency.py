"""A card's priority and due date, as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta

from board.errors import BadInput

PRIORITIES = (None, "low", "medium", "high", "urgent")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1, "next week": 7, "오늘": 0, "내일": 1, "모레": 2}


def priority(typed: str | None) -> str | None:
    name = (typed or "none").strip().lower() or "none"
    if name not in ("none", *PRIORITIES):
        raise BadInput("“{typed}” is not a priority", "choose from none, low, medium, high, urgent", typed=typed)
    return None if name == "none" else name


def due(typed: str | None, today: date) -> str | None:
    """As an ISO date. Forms in which day and month could be swapped are refused."""
    words = " ".join((typed or "").lower().split())
    if words in ("", "none"):
        return None
    with suppress(ValueError, OverflowError):
        return _day(words, today).isoformat()
    raise BadInput("“{typed}” is not a due date", "write 2027-01-31, tomorrow, friday or in 3 days", typed=typed)


def _day(words: str, today: date) -> date:
    if words in _NEAR:
        return today + timedelta(_NEAR[words])
    if ahead := re.fullmatch(r"(?:in )?(\d{1,4}) ?(d|days?|w|weeks?)", words):
        return today + timedelta(int(ahead[1]) * (7 if ahead[2][0] == "w" else 1))
    for number, name in enumerate(_WEEKDAYS):
        if len(words) >= 3 and name.startswith(words):
            return today + timedelta((number - today.weekday()) % 7)
    if parts := re.fullmatch(r"(\d{4})[-./] ?(\d\d?)[-./] ?(\d\d?)\.?", words):
        return date(*map(int, parts.groups()))
    raise ValueError(words)
