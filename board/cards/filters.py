"""Narrowing a board to some of its cards."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from board.cards import urgency

_NUMBER = "instr(lower(title) || ' #' || cards.id || ' ', lower(?) || ' ')"


@dataclass(frozen=True)
class Filter:
    text: str = ""  # Words that must all be in the title, or the card's number.
    label: str | None = None
    priority: str | None = None  # This, or higher.
    due_within: int | None = None  # Days; -1 means overdue.
    kind: str | None = None

    def __bool__(self) -> bool:
        return self != Filter()

    def sql(self) -> tuple[str, list[Any]]:
        """A condition on `cards`, and its values."""
        parts: list[tuple[str, Any]] = [
            (_NUMBER if word.startswith("#") else "instr(lower(title), lower(?))", word)
            for word in self.text.split()[:20]
        ]
        if self.label is not None:
            parts.append(("cards.id IN (SELECT card_id FROM labels WHERE name = ?)", self.label))
        if self.priority is not None:
            parts.append(("priority >= ?", urgency.PRIORITIES.index(self.priority)))
        if self.due_within is not None:
            parts.append(("due <= ?", (date.today() + timedelta(self.due_within)).isoformat()))
        if self.kind is not None:
            parts.append(("cards.kind = ?", self.kind))
        return " AND ".join(["1", *(clause for clause, _ in parts)]), [value for _, value in parts]


EVERYTHING = Filter()
