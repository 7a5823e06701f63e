"""A conversation as search sees it: comments, the model's messages, and its tool calls, cut short."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from board.db.store import Store, clean

# These hold lessons that nobody has approved yet, or only repeat other cards.
HIDDEN_TOOLS = ("skill_manage", "memory", "session_search", "kanban_list", "kanban_show")
ARGUMENT_CHARACTERS = 2_000
RESULT_CHARACTERS = 4_000


@dataclass(frozen=True)
class Passage:
    card: int
    message: int | None  # For a call, the message that made it; for a comment, the one that it follows.
    call: int | None = None
    comment: int | None = None  # Its event.


@dataclass(frozen=True)
class Content:
    passage: Passage
    by: str  # An actor, or a tool.
    text: str


_SELECT = """
SELECT events.card_id,
    CASE kind
        WHEN 'comment' THEN (SELECT max(id) FROM messages WHERE card_id = events.card_id AND at <= events.at)
        WHEN 'message' THEN json_extract(data, '$.message')
        ELSE (SELECT message_id FROM calls WHERE id = json_extract(data, '$.call'))
    END,
    json_extract(data, '$.call'),
    iif(kind = 'comment', id, NULL)
FROM events
WHERE {} AND CASE kind
    WHEN 'message' THEN json_extract(data, '$.role') = 'assistant'
    WHEN 'call' THEN json_extract(data, '$.state') = 'finished'
    ELSE kind = 'comment'
END
ORDER BY id
"""


def between(store: Store, after_event: int, last_event: int) -> list[Passage]:
    return [Passage(*row) for row in store.rows(_SELECT.format("id > ? AND id <= ?"), after_event, last_event)]


def of_card(store: Store, card_id: int) -> list[Passage]:
    """In order, across the card's sessions."""
    return [Passage(*row) for row in store.rows(_SELECT.format("card_id = ?"), card_id)]


def read(store: Store, passage: Passage) -> Content | None:
    """None if there is nothing to show."""
    if passage.comment:
        [(by, data)] = store.rows("SELECT actor, data FROM events WHERE id = ?", passage.comment)
        text = json.loads(data)["text"]
    elif passage.call:
        [(by, arguments, result)] = store.rows("SELECT name, arguments, result FROM calls WHERE id = ?", passage.call)
        if any(name in by.lower() for name in HIDDEN_TOOLS):  # A misspelt call fails, but holds the same.
            return None
        asked = clipped(_unwrapped(arguments, keys=False), ARGUMENT_CHARACTERS)
        text = f"{asked} → {clipped(_unwrapped(result, keys=True), RESULT_CHARACTERS)}"
    else:
        by, text = "agent", store.value("SELECT text FROM messages WHERE id = ?", passage.message)
    return Content(passage, by, text) if text.strip() else None


def clipped(text: str, most: int) -> str:
    """The head and the tail of a text."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]} […] {text[-(most // 3) :]}"


def _unwrapped(text: str, keys: bool) -> str:
    """JSON without its escapes, which would hide the words in it."""
    try:
        return clean(" ".join(_leaves(json.loads(text), keys))) if text.startswith(("{", "[")) else text
    except (ValueError, RecursionError):
        return text


def _leaves(value: Any, keys: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if keys:
                yield f"{key}:"
            yield from _leaves(inner, keys)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, keys)
    else:
        yield value if isinstance(value, str) else json.dumps(value)
