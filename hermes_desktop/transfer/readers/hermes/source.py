"""One profile's folder while it is read, and the values in it, which can be of any type."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from board import limits, text, yaml_text
from board.db.store import clean
from board.errors import BadInput, Problem
from board.translatable import Text
from hermes_desktop.transfer.records import MOST_CARDS, Entry, Records

_LAST_MOMENT = 32_000_000_000


@dataclass
class Source:
    root: Path
    folder: Path
    records: Records
    stack: ExitStack
    profile: str | None = None  # The profile that its cards get here.
    config: dict[str, Any] = field(default_factory=dict)
    env: dict[str, str] = field(default_factory=dict)

    @property
    def is_main(self) -> bool:
        return self.folder == self.root

    @property
    def name(self) -> str:
        """What Hermes Agent calls the profile."""
        return "default" if self.is_main else self.folder.name

    def leave(self, what: str, why: str) -> None:
        whose = "" if self.is_main else f"Profile {self.name}, "
        what = re.sub(r"^(The|An?|In|Some|Where|Line|Job)\b", lambda found: found[0].lower(), what) if whose else what
        self.records.left_out.append(clean(f"{whose}{what}: {why.rstrip('.')}."))

    def note(self, sentence: str) -> None:
        if (sentence := clean(sentence)) not in self.records.notes:
            self.records.notes.append(sentence)

    @contextmanager
    def part(self, what: str) -> Iterator[None]:
        """What cannot be read is reported, and the rest goes on."""
        try:
            yield
        except Problem as error:
            self.leave(what, str(error))
        except OSError as error:
            self.leave(what, f"it cannot be read ({error.strerror})")

    def text(self, name: str, limit: int = limits.TEXT_BYTES) -> str:
        """Empty if there is no such file."""
        path = self.folder / name
        if not os.path.lexists(path):
            return ""
        if not path.is_file():
            raise BadInput("it is not a file")
        content, form = text.read(path, limit)
        if form.guessed_text:
            self.note(f"The encoding of {path} is a guess ({form.encoding}). If that is wrong, save it as UTF-8.")
        return content

    def children(self, name: str = "") -> list[Path]:
        with suppress(OSError):
            return sorted((self.folder / name).iterdir())
        return []

    def yaml(self, name: str) -> dict[str, Any]:
        with self.part(name):
            document = yaml_text.load(self.text(name), name)[0]
            if not isinstance(document, dict | None):
                raise BadInput("it does not hold `name: value` lines")
            return document or {}
        return {}

    def add(self, entry: Entry) -> None:
        self.make_room(1)
        self.records.entries.append(entry)

    def make_room(self, count: int) -> None:
        if len(self.records.entries) + count > MOST_CARDS:
            home, most, remedy = self.root, MOST_CARDS, Text("import a copy of it that has fewer")
            raise BadInput(
                "{home} holds more than the limit of {most:,} cards and conversations", remedy, home=home, most=most
            )

    def fitted(self, value: Any, what: str) -> str:
        """A body, comment or result."""
        whole = string(value)
        if (kept := cut(whole)) != whole:
            self.leave(f"The end of {what}", "it is over the limit of 1 MB")
        return kept

    def line(self, value: Any, what: str, most: int = limits.TITLE_CHARACTERS) -> str:
        """A title or a name."""
        whole = " ".join(string(value).split())
        if len(whole) > most:
            self.leave(f"The end of the {what} “{whole[:40]}…”", f"it is over the limit of {most:,} characters")
        return whole[:most].rstrip()

    def pinned(self, names: Any, title: str) -> list[str]:
        """Those of a card's skills that come along."""
        wanted = list(dict.fromkeys(string(name).rpartition("/")[2] for name in sequence(names) if name))
        known = {folder.rpartition("/")[2] for folder in self.records.skills} if wanted else set()
        if missing := [name for name in wanted if name not in known]:
            self.leave(f"The pinned skills {some(missing)} of “{title[:60]}”", "they are not among the imported ones")
        return [name for name in wanted if name in known]


def string(value: Any) -> str:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return "" if value is None else clean(str(value))


def cut(value: str) -> str:
    if 4 * len(value) <= limits.TEXT_BYTES:
        return value
    return value.encode()[: limits.TEXT_BYTES].decode(errors="ignore")


def number(value: Any) -> float:
    """0 for what is not one."""
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(found := float(value)) and abs(found) < 1e15:
            return found
    return 0


def moment(value: Any) -> float | None:
    """From seconds since 1970, or an ISO time."""
    seconds = number(value)
    if not seconds and isinstance(value, str):
        with suppress(ValueError, OverflowError, OSError):
            seconds = datetime.fromisoformat(value).timestamp()
    return seconds if 0 < seconds < _LAST_MOMENT else None


def mapping(value: Any) -> dict[str, Any]:
    return {str(name): member for name, member in value.items()} if isinstance(value, dict) else {}


def sequence(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value] if value else []


def unpacked(value: Any) -> Any:
    """What a column of JSON holds; None if it is something else."""
    with suppress(BadInput):
        return text.load_json(string(value), "The value") if value else None
    return None


def some(names: Sequence[str], most: int = 20) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(name[:100] for name in names[:most]) + more
