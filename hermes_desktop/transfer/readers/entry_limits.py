"""What the readers of task lists share: keys, and keeping entries within the limits."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from board import limits
from board.db.store import clean
from board.errors import BadInput
from board.translatable import Text
from hermes_desktop.transfer.records import MOST_CARDS, Entry, Records

FILE_BYTES = 100_000_000
SPLIT_IT = Text("split it, and import each part")


def too_many(name: object) -> BadInput:
    return BadInput("{name} is over the limit of {cards:,} cards in one import", SPLIT_IT, name=name, cards=MOST_CARDS)


def error_at(where: object, line: int, cause: Text, remedy: Text) -> BadInput:
    return BadInput("{where}, line {line}: {cause}", remedy, where=where, line=line, cause=cause)


class Keys:
    """Keys made of what entries say. Entries that say the same are told apart by their order."""

    def __init__(self, kind: str) -> None:
        self._kind, self._seen = kind, Counter[str]()

    def make(self, *parts: str) -> str:
        content = "\0".join("".join(unicodedata.normalize("NFKC", part).casefold().split()) for part in parts)
        digest = hashlib.sha256(content.encode(errors="replace")).hexdigest()[:32]
        self._seen[digest] += 1
        return f"{self._kind}:{digest}:{self._seen[digest]}"


def seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def facts(named: Iterable[tuple[str, str]]) -> str:
    """A Markdown list of what a card has no field for."""
    return "\n".join(f"- **{name}:** " + value.replace("\n", "\n  ") for name, value in named if value)


def lines_named(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 10:,} more" if len(numbers) > 10 else ""
    return f"line{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers[:10]))}{more}"


def add(records: Records, entry: Entry, where: str) -> None:
    """Text that is too long is cut, and kept whole in the body or in an attachment."""

    def name(value: str, what: str) -> str:
        value = _one_line(value)
        if len(value) > limits.NAME_CHARACTERS:
            records.left_out.append(f"{where}: the end of {what}, which is over {limits.NAME_CHARACTERS} characters.")
        return value[: limits.NAME_CHARACTERS].rstrip()

    def fitted(value: str, what: str) -> str:
        data = (value := clean(value)).encode()
        if len(data) <= limits.TEXT_BYTES:
            return value
        entry.attachments[f"{what}.md"] = lambda: data
        records.left_out.append(
            f"{where}: the end of the {what}, which is over 1 MB; all of it is attached to the card."
        )
        return data[: limits.TEXT_BYTES].decode(errors="ignore")

    entry.title = _one_line(entry.title)
    if len(entry.title) > limits.TITLE_CHARACTERS:
        entry.body = paragraphs(entry.title, entry.body)
        entry.title = entry.title[: limits.TITLE_CHARACTERS - 1] + "…"
        records.left_out.append(
            f"{where}: the end of the title, which is over 1,000 characters; the body has all of it."
        )
    entry.body = fitted(entry.body, "body")
    entry.result = entry.result and fitted(entry.result, "result")
    for number, comment in enumerate(entry.comments, 1):
        comment.text = fitted(comment.text, f"comment {number}")
    entry.labels = list(dict.fromkeys(filter(None, (name(label, "a label") for label in entry.labels))))
    entry.board = name(entry.board or "", "the board's name") or None
    records.entries.append(entry)


def _one_line(value: str) -> str:
    return " ".join(filter(None, map(str.strip, clean(value).splitlines())))


def lines_of(content: str) -> Iterable[str]:
    """With their ends, and without a second copy of the whole text."""
    return (found[0] for found in re.finditer(r"[^\n]*\n", content))
