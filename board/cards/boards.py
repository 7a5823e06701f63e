"""Boards. Their names are matched whatever the letter case."""

import json
import os
import unicodedata
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Literal

from board import limits
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.translatable import Text


@dataclass(frozen=True)
class Board:
    id: int
    name: str


Accepting = Literal["merge", "uncommitted", "branch", "pr"]
ACCEPTING: dict[Accepting, str] = {
    "merge": Text("Merge the changes"),
    "uncommitted": Text("Leave the changes uncommitted"),
    "branch": Text("Keep the branch"),
    "pr": Text("Push, and open a pull request"),
}


@dataclass(frozen=True)
class Settings:
    folder: str | None = None  # For new cards that name none.
    max_running: int | None = None
    max_review: int | None = None  # While Review holds this many, no new card starts.
    accepting: Accepting = "merge"
    in_place: bool = False
    copied: list[str] = field(default_factory=list)  # Patterns of ignored files that each copy gets.
    set_up: str | None = None
    allowed_hosts: list[str] = field(default_factory=list)  # Local and private addresses that its cards may reach.
    check: str | None = None  # These two are for its cards that have none, unless they work outside its folder.
    base: str | None = None
    agent: str | None = None  # For its cards that name none, and have not run yet.

    def covers(self, folder: str | None) -> bool:
        return self.folder is None or f"{folder}{os.sep}".startswith(f"{self.folder}{os.sep}")


def every(store: Store) -> list[Board]:
    """All boards, oldest first. There is always one, and the first takes cards that name no board."""
    return [Board(*row) for row in store.rows("SELECT id, name FROM boards ORDER BY id")]


def named(store: Store, name: str) -> Board:
    if board := _find(store, name):
        return board
    names = ", ".join(board.name for board in every(store))
    raise BadInput("There is no board “{name}”", "choose from {names}", name=name, names=names)


def ensure(store: Store, name: str, actor: Actor) -> Board:
    """The board of this name, made if it is new."""
    name = limits.line(name, Text("board's name"), limits.NAME_CHARACTERS)
    with store.write():
        if board := _find(store, name):
            return board
        events.append(store, None, actor, events.BoardChanged(name=name))
        return Board(store.insert("boards", name=name, folded=folded(name)), name)


def rename(store: Store, actor: Actor, board: Board, name: str) -> Board:
    name = limits.line(name, Text("board's name"), limits.NAME_CHARACTERS)
    if (other := _find(store, name)) and other.id != board.id:
        raise BadInput("There is already a board “{name}”", "choose another name", name=other.name)
    store.update("boards", board.id, name=name, folded=folded(name))
    events.append(store, None, actor, events.BoardChanged(name=name))
    return Board(board.id, name)


def remove(store: Store, actor: Actor, board: Board) -> None:
    if board == every(store)[0] or store.value("SELECT 1 FROM cards WHERE board_id = ?", board.id):
        raise BadInput("Only a board with no cards can be removed, and not the first", "rename it instead")
    store.execute("DELETE FROM permissions WHERE board_id = ?", board.id)
    store.execute("DELETE FROM boards WHERE id = ?", board.id)
    events.append(store, None, actor, events.BoardChanged(name=board.name))


def settings(store: Store, board_id: int) -> Settings:
    return Settings(**json.loads(store.value("SELECT settings FROM boards WHERE id = ?", board_id)))


@lru_cache(64)  # It is asked for each card that is read.
def check_for(stored: str, folder: str | None) -> str | None:
    """The check that a board with these stored settings gives a card in that folder."""
    board = Settings(**json.loads(stored))
    return board.check if board.covers(folder) else None


def set_settings(store: Store, actor: Actor, board: Board, new: Settings) -> None:
    store.update("boards", board.id, settings=asdict(new))
    events.append(store, None, actor, events.BoardChanged(name=board.name))


def profile_of(store: Store, board_id: int) -> str | None:
    profile: str | None = store.value("SELECT profile FROM boards WHERE id = ?", board_id)
    return profile


def set_profile(store: Store, actor: Actor, board: Board, profile: str | None) -> None:
    store.update("boards", board.id, profile=profile)
    events.append(store, None, actor, events.BoardChanged(name=board.name))


def permissions(store: Store, board_id: int) -> list[str]:
    """The exact commands that the board's cards may run outside the sandbox, unasked."""
    return store.column("SELECT command FROM permissions WHERE board_id = ? ORDER BY rowid", board_id)


def permit(store: Store, actor: Actor, board_id: int, command: str, permitted: bool = True) -> None:
    if permitted:
        store.execute("INSERT OR IGNORE INTO permissions VALUES (?, ?)", board_id, command)
    elif not store.execute("DELETE FROM permissions WHERE board_id = ? AND command = ?", board_id, command):
        raise BadInput("The board has no standing permission for “{command}”", "quote one exactly", command=command)
    events.append(store, None, actor, events.BoardChanged())


def _find(store: Store, name: str) -> Board | None:
    return next((Board(*row) for row in store.rows("SELECT id, name FROM boards WHERE folded = ?", folded(name))), None)


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())
