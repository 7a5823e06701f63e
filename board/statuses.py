"""The statuses that a card can have, and their columns."""

from enum import StrEnum

from board.errors import BadInput
from board.translatable import texts


class Status(StrEnum):
    BACKLOG = "backlog"
    READY = "ready"
    RUNNING = "running"
    BLOCKED = "blocked"
    REVIEW = "review"
    DONE = "done"
    ARCHIVED = "archived"

    @property
    def column(self) -> str:
        return _COLUMNS[self]

    @classmethod
    def parse(cls, name: str) -> "Status":
        """A status by its own name or its column's."""
        wanted = name.strip().lower().replace("-", " ").replace("_", " ")
        for status in cls:
            if wanted in (status, status.column.lower()):
                return status
        raise BadInput("“{name}” is not a status", "choose from {names}", name=name, names=", ".join(cls))


_TITLES = texts("Backlog", "Ready", "Running", "Needs you", "Review", "Done", "Archived")
_COLUMNS = dict(zip(Status, _TITLES, strict=True))
COLUMNS = [status for status in Status if status is not Status.ARCHIVED]
