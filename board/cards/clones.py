"""What is stored of a card's own clone of a git repository, and of the intent to deliver its changes."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from board.cards import boards
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.translatable import restored, with_templates


@dataclass(frozen=True)
class Clone:
    card: int
    repository: str  # The top of the person's working tree.
    root: str  # The top of the card's.
    inner: str  # From there to the card's folder.
    objects: list[str]  # The folders from which it borrows git's objects.
    branch: str
    target: str | None  # The person's branch that it started from.
    head: str  # The commit that it started from.
    base: str  # That commit; or one on top of it, of the person's uncommitted work.
    tip: str | None = None  # The last of its own commits.
    copied: list[str] = field(default_factory=list)  # Ignored files, which are never delivered.
    is_set_up: bool = False
    set_up: dict[str, str] = field(default_factory=dict)  # What the set-up command left: each path's object.
    conflicts: list[str] = field(default_factory=list)  # Why it could not be delivered.
    marked: list[str] = field(default_factory=list)  # Files into which an update has put conflict markers.
    updating: list[str] | None = None  # The head, base and tree of an update that is under way.
    merged: str | None = None  # The tree that was last delivered to the person's branch or folder.
    is_committed: bool = False  # Whether that delivery was.
    branched: str | None = None  # The commit that was last put on its branch in the person's repository.
    outcome: str | None = None  # What accepting did, for a person.

    @property
    def workspace(self) -> str:
        return str(Path(self.root, self.inner))

    @property
    def dotenvs(self) -> list[str]:
        """The originals of the copied files that hold keys."""
        return [os.path.join(self.repository, path) for path in self.copied if ".env" in path]


def looks_like_a_repository(folder: str | None) -> bool:
    """A guess, for the queue. The card's first run settles it."""
    return folder is not None and any(os.path.lexists(path / ".git") for path in (Path(folder), *Path(folder).parents))


def find(store: Store, card_id: int) -> Clone | None:
    stored = store.value("SELECT data FROM clones WHERE id = ?", card_id)
    return None if stored is None else Clone(**restored(json.loads(stored)))


def save(store: Store, clone: Clone) -> Clone:
    with store.write():
        store.insert("clones", True, id=clone.card, data=json.dumps(with_templates(asdict(clone))))
        events.append(store, clone.card, Actor.RULE, events.DiffChanged())
    return clone


def forget(store: Store, card_id: int) -> None:
    store.execute("DELETE FROM clones WHERE id = ?", card_id)


def request_delivery(store: Store, actor: Actor, card_id: int, board_id: int, mode: boards.Accepting | None) -> None:
    store.insert("deliveries", True, id=card_id, actor=actor, mode=mode or boards.settings(store, board_id).accepting)
    store.update("cards", card_id, warning=None)
    events.append(store, card_id, actor, events.JobUpdated(job="deliver"))


def end_delivery(store: Store, card_id: int) -> None:
    store.execute("DELETE FROM deliveries WHERE id = ?", card_id)


def undelivered(store: Store) -> list[int]:
    return store.column("SELECT id FROM deliveries ORDER BY rowid")
