"""What a reader finds in a source, in a form that belongs to none."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from board.cards.messages import Message, Usage
from board.db.events import Actor
from board.statuses import Status

MOST_CARDS = 200_000


@dataclass(slots=True)
class Comment:
    text: str
    at: float | None = None
    actor: Actor = Actor.PROGRAM  # PERSON only for what is known to be the importing person's own words.


@dataclass(slots=True)
class Conversation:
    """Each call has its result, and each message its time."""

    model: str
    messages: Callable[[], Iterable[Message]]  # Read only when wanted, as a source can hold gigabytes.
    usage: Usage = field(default_factory=Usage)
    cue: re.Pattern[str] | None = None  # A line that only set a worker going, and is no comment.


@dataclass(slots=True)
class Recurrence:
    typed: str  # As `schedule_parser.parse` reads it.
    zone: str | None = None
    options: dict[str, Any] = field(default_factory=dict)  # Fields of `schedules.Policy`.


@dataclass(slots=True)
class Entry:
    """A card. With a `recurrence` it is a recurring one; with `is_chat`, a conversation that belongs to no task."""

    key: str  # The same whenever this source is read, wherever it lies, and no other entry's in any source.
    title: str
    body: str = ""
    status: Status = Status.BACKLOG  # Or DONE or ARCHIVED.
    board: str | None = None
    labels: list[str] = field(default_factory=list)
    priority: str | None = None
    due: str | None = None  # An ISO date.
    created_at: float | None = None
    moved_at: float | None = None
    result: str | None = None
    after: list[str] = field(default_factory=list)  # Keys.
    comments: list[Comment] = field(default_factory=list)
    attachments: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    folder: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # Fields of `RunSettings`.
    conversation: Conversation | None = None
    is_chat: bool = False
    recurrence: Recurrence | None = None
    row_key: str | None = field(default=None, compare=False)  # Knows an unchanged row again, however it is mapped.


@dataclass
class Records:
    source: str  # Such as "a Trello board".
    entries: list[Entry] = field(default_factory=list)
    skills: dict[str, dict[str, bytes]] = field(default_factory=dict)  # Each one's files, by its name.
    memories: dict[str, list[str]] = field(default_factory=dict)  # By MEMORY.md or USER.md.
    settings: dict[str, Any] = field(default_factory=dict)  # As `config_file.change` takes them, and with no secret.
    keys: dict[str, str] = field(default_factory=dict)  # Taken only with consent.
    notes: list[str] = field(default_factory=list)  # How it was understood, such as which column became what.
    left_out: list[str] = field(default_factory=list)  # All that is not carried over, each with its cause.


def links_closing_a_cycle(after: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Links without which there is no cycle. It does not recurse, as a chain may be as long as the source."""
    is_open: dict[str, bool] = {}
    for start in (key for key in after if key not in is_open):
        trail, is_open[start] = [(start, iter(after[start]))], True
        while trail:
            key, rest = trail[-1]
            if (earlier := next(rest, None)) is None:
                is_open[trail.pop()[0]] = False
            elif is_open.get(earlier):
                yield key, earlier
            elif earlier not in is_open:
                is_open[earlier] = True
                trail.append((earlier, iter(after.get(earlier, ()))))
