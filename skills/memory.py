"""Short facts, in Hermes Agent's format: plain files whose entries are parted by a line with a section sign."""

import json
import re
import time
from dataclasses import dataclass
from pathlib import Path

from board import text
from board.cards import boards
from board.db import events
from board.db.events import Actor
from board.db.store import Store, clean
from board.errors import BadInput, unwritable
from board.home import Home
from board.translatable import Text

USER, GENERAL = "USER.md", "MEMORY.md"
BETWEEN = "\n§\n"
LIMIT = 1_000_000
_PARTING = re.compile(r"(?m)^[^\S\n]*+§[^\S\n]*+$")


@dataclass(frozen=True)
class Limits:
    """The most characters of a file, with what parts its entries."""

    user: int
    other: int

    def of(self, file: str) -> int:
        return self.user if file == USER else self.other


@dataclass(frozen=True)
class Version:
    at: float
    why: str
    card: int | None
    entries: list[str]


def of_board(board_id: int) -> str:
    return f"boards/{board_id}.md"


def files(store: Store) -> dict[str, str]:
    """Each file, with what it is called."""
    own = {of_board(board.id): Text("Only for {name}", name=board.name) for board in boards.every(store)}
    return {USER: Text("About you"), GENERAL: Text("For all boards"), **own}


def path(home: Home, file: str) -> Path:
    return home.root / "memories" / file


def entries(home: Home, file: str) -> list[str]:
    source = text.read(path(home, file), LIMIT)[0] if path(home, file).exists() else ""
    return list(dict.fromkeys(filter(None, map(str.strip, _PARTING.split(source)))))


def size(held: list[str]) -> int:
    return len(BETWEEN.join(held))


def fitting(held: list[str], cap: int) -> list[str]:
    """What the model is given. Only an edit on disk, or a lowered cap, can leave something out."""
    kept: list[str] = []
    room = cap + len(BETWEEN)
    for entry in held:
        if len(entry) + len(BETWEEN) <= room:
            kept.append(entry)
            room -= len(entry) + len(BETWEEN)
    return kept


def checked(entry: str) -> str:
    entry = clean(text.unix(entry)).strip()
    if not entry:
        raise BadInput("The memory is empty", "write one short fact")
    if _PARTING.search(entry) or "\0" in entry:
        raise BadInput("A memory cannot hold a NUL, or a line with only §, which parts memories", "take that out")
    return entry


def matching(held: list[str], part: str) -> str:
    """The one entry that is, or holds, this text."""
    part = part.strip()
    found = [part] if part in held else [entry for entry in held if part and part.casefold() in entry.casefold()]
    if len(found) != 1:
        cause = Text(
            "{n} memories hold “{part}”" if found else "No memories hold “{part}”", n=len(found), part=part[:80]
        )
        raise BadInput(cause, "quote a part of exactly one")
    return found[0]


def changed(held: list[str], dropped: list[str], added: list[str]) -> list[str]:
    """What is added takes the place of the first that is dropped."""
    at = next((held.index(entry) for entry in dropped if entry in held), len(held))
    new = [entry for entry in added if entry not in held]
    return [entry for entry in [*held[:at], *new, *held[at:]] if entry in added or entry not in dropped]


def write(home: Home, file: str, held: list[str]) -> None:
    target = path(home, file)
    form = text.read(target, LIMIT)[1] if target.exists() else text.Form()
    data = form.rewrite(BETWEEN.join(held), str(target))
    try:
        home.folder("memories", *file.split("/")[:-1])
        text.replace_file(target, data, target.stat().st_mode & 0o777 if target.exists() else 0o600)
    except OSError as error:
        raise unwritable(target, error) from error


def versions(store: Store, file: str, most: int = -1) -> list[Version]:
    """Newest first."""
    sql = "SELECT at, why, card_id, entries FROM memory_versions WHERE file = ? ORDER BY id DESC LIMIT ?"
    return [Version(at, why, card, json.loads(held)) for at, why, card, held in store.rows(sql, file, most)]


def count(store: Store) -> int:
    """As last recorded."""
    latest = "SELECT max(id) FROM memory_versions GROUP BY file"
    return int(store.value(f"SELECT total(json_array_length(entries)) FROM memory_versions WHERE id IN ({latest})"))


def retired(store: Store, file: str) -> list[str]:
    """Entries that the file once had, the latest first."""
    now, *earlier = [version.entries for version in versions(store, file)] or [[]]
    return list(dict.fromkeys(entry for held in earlier for entry in held if entry not in now))


def is_recorded(store: Store, file: str) -> bool:
    return entries(store.home, file) == next((last.entries for last in versions(store, file, 1)), [])


def record_change(store: Store, file: str, why: str = Text("Edited on disk"), card: int | None = None) -> None:
    if not is_recorded(store, file):
        held = entries(store.home, file)
        store.insert("memory_versions", file=file, at=time.time(), why=why, card_id=card, entries=held)
        events.append(store, None, Actor.RULE, events.MemoryChanged(file=file))
