"""What is stored of a card's own copy of its folder."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.translatable import restored, with_templates

# Why the merge queue would not deliver it: a command that failed with its changes, or one that fails without them too.
Refusal = Literal["check", "hook", "check_unusable", "hook_unusable"]


@dataclass(frozen=True)
class Copy:
    card: int
    original: str  # The person's folder; in a repository, the top of their working tree.
    root: str  # The top of the card's.
    inner: str  # From there to the card's folder.
    objects: list[str]  # The folders from which it borrows git's objects.
    branch: str | None  # None for the copy of a plain folder.
    target: str | None  # The person's branch that it started from.
    head: str  # The commit that it started from.
    base: str  # That commit; or one on top of it, of the person's uncommitted work.
    tip: str | None = None  # The last of its own commits.
    copied: list[str] = field(default_factory=list)  # Ignored files and files of secrets, which are never delivered.
    submodules: list[str] = field(default_factory=list)  # Their files are in the base, as ordinary ones.
    is_at_original_path: bool = False  # Its sandbox shows it there.
    dependencies: list[str] = field(default_factory=list)  # The person's installed and built folders that it has.
    overlaid: list[str] = field(default_factory=list)  # Those of them that are not copied, but mounted.
    missing: list[str] = field(default_factory=list)  # Those that it could not be given.
    ignored: list[str] = field(default_factory=list)  # Some of the other files that git ignores, and that it lacks.
    suggested_set_up: str | None = None  # A command that would install those.
    ready_at: float = 0  # Whatever is newer in it is the card's doing.
    continues: list[int] = field(default_factory=list)  # Earlier runs of its schedule, whose work it started with.
    # The earlier steps of its plan, whose work it started with: each one's tree, and the same on top of this base.
    steps: dict[str, list[str]] = field(default_factory=dict)
    inherited: str | None = None  # The tree with that work.
    taken_over: list[dict[str, Any]] = field(default_factory=list)  # What they did that no tree holds.
    passed_on: str | None = None  # Its own tree, as a later run or step takes it over.
    is_held: bool = False  # As a step, it reaches the person's folder with the end of its plan,
    delivered_with: int | None = None  # which is this card, once that is accepted,
    left_out: list[str] = field(default_factory=list)  # but for these paths.
    recent_subjects: list[str] = field(default_factory=list)  # Of the person's commits.
    checked: list[str] | None = None  # A check, and the tree on which it passed.
    refusal: Refusal | None = None
    refusal_output: str = ""
    is_behind: bool = False  # Its base branch was changed, or a delivery that it builds on was reverted.
    is_set_up: bool = False
    set_up: dict[str, str] = field(default_factory=dict)  # What the set-up command left: each path's object.
    conflicts: list[str] = field(default_factory=list)  # Why it could not be delivered.
    marked: list[str] = field(default_factory=list)  # Files into which an update has put conflict markers.
    updating: list[str] | None = None  # The head, base and tree of an update that is under way.
    merged: str | None = None  # The tree that was last delivered to the person's branch or folder.
    is_committed: bool = False  # Whether that delivery was.
    branched: str | None = None  # The commit that was last put on its branch in the person's repository.
    delivered: str | None = None  # The tree that was last accepted, in whatever way.
    outcome: str | None = None  # What accepting did, for a person.
    final: str | None = None  # Once its files have been removed: with the base, a tree that gives its diff.
    left: list[str] = field(default_factory=list)  # What was not removed then, as it was never delivered.

    @property
    def workspace(self) -> str:
        return str(Path(self.root, self.inner))

    @property
    def step_ids(self) -> list[int]:
        return list(map(int, self.steps))

    @property
    def dotenvs(self) -> list[str]:
        """The originals of the copied files that hold keys."""
        return [os.path.join(self.original, path) for path in self.copied if ".env" in path]


def find(store: Store, card_id: int) -> Copy | None:
    stored = store.value("SELECT data FROM clones WHERE id = ?", card_id)
    return None if stored is None else Copy(**restored(json.loads(stored)))


def save(store: Store, copy: Copy) -> Copy:
    with store.write():
        save_unnoticed(store, copy)
        events.append(store, copy.card, Actor.RULE, events.DiffChanged())
    return copy


def save_unnoticed(store: Store, copy: Copy) -> Copy:
    """With no event, by which the card would count as touched."""
    with store.write():
        store.insert("clones", True, id=copy.card, data=json.dumps(with_templates(asdict(copy))))
    return copy


def forget(store: Store, card_id: int) -> None:
    store.execute("DELETE FROM clones WHERE id = ?", card_id)
