"""The size limits on what people and models put on a card."""

from board.errors import BadInput
from board.translatable import Text

TITLE_CHARACTERS = 1_000
NAME_CHARACTERS = 100
TEXT_BYTES = 1_000_000
ATTACHMENT_BYTES = 100_000_000
LEVELS = 100  # Of lists and mappings inside one another, in YAML and JSON.


def line(text: str, what: str, most: int) -> str:
    """A title or a name, tidied onto one line."""
    tidy = " ".join(filter(None, (part.strip() for part in text.splitlines())))
    if not tidy:
        raise BadInput("The {what} is empty", "write a few words", what=what)
    if len(tidy) > most:
        remedy = Text("shorten it to the limit of {most:,}", most=most)
        raise BadInput("The {what} has {count:,} characters", remedy, what=what, count=len(tidy))
    return tidy


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def too_deep(name: str) -> BadInput:
    return BadInput("{name} is nested deeper than the limit of {levels} levels", "flatten it", name=name, levels=LEVELS)


def text(value: str, what: str) -> str:
    if len(value.encode(errors="replace")) > TEXT_BYTES:
        raise BadInput(
            "The {what} is over the limit of 1 MB", "put the text in a file and name the file instead", what=what
        )
    return value
