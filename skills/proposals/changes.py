"""A change to one skill or one memory file, and what it comes to now that other changes have gone before it."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, AnyStr, Literal

from board import text
from board.db.store import Store
from board.errors import BadInput, Problem
from board.translatable import Text, restored
from skills import memory
from skills.library import document, history, merge, skill_index
from skills.library.folders import MAIN, Files

_CLASH = Text("{path} has changed since, in the same lines; edit this to settle the conflict, or reject it.")


@dataclass(frozen=True)
class Change:
    kind: Literal["skill", "memory"]
    name: str  # A skill's, or a memory file's.
    before: Files = field(default_factory=dict)  # Of a skill, only the files that differ.
    after: Files = field(default_factory=dict)
    archives: list[str] = field(default_factory=list)  # Skills.
    restores: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)  # Memories.
    added: list[str] = field(default_factory=list)
    conflict: str | None = None  # Why it cannot be made. `after` then shows both sides.

    @property
    def paths(self) -> list[str]:
        return sorted({*self.before, *self.after}, key=lambda path: (path != MAIN, path))

    @property
    def is_empty(self) -> bool:
        return not (self.paths or self.archives or self.restores or self.dropped or self.added or self.conflict)

    @property
    def is_new_skill(self) -> bool:
        return MAIN in self.after and MAIN not in self.before

    def checked(self) -> "Change":
        if self.conflict:
            raise Problem("Conflict: {why}", why=self.conflict)
        return self

    def reversed(self) -> "Change":
        opposites = (self.after, self.before, self.restores, self.archives, self.added, self.dropped)
        return Change(self.kind, self.name, *opposites)

    def dump(self, store: Store) -> dict[str, Any]:
        return vars(self) | {side: history.keep(store, getattr(self, side)) for side in ("before", "after")}

    @classmethod
    def load(cls, store: Store, stored: str) -> "Change":
        values = restored(json.loads(stored))
        values.update(before=history.files(store, values["before"]), after=history.files(store, values["after"]))
        return cls(**values)


def between(name: str, before: Files, after: Files) -> Change:
    return Change("skill", name, _differing(before, after), _differing(after, before))


def of_version(store: Store, skill: skill_index.Skill, number: int) -> Change:
    """What a version changed."""
    before, after = history.tree_of(store, skill.id, number - 1), history.tree_of(store, skill.id, number)
    old, new = history.files(store, _differing(before, after)), history.files(store, _differing(after, before))
    return Change("skill", skill.name, old, new)


def _differing(own: dict[str, AnyStr], other: dict[str, AnyStr]) -> dict[str, AnyStr]:
    return {path: content for path, content in own.items() if other.get(path) != content}


def rebased(store: Store, change: Change) -> Change:
    """Against the memory file as it is, or the skill as it was last recorded."""
    if change.kind == "memory":
        held = memory.entries(store.home, change.name)
        added = [entry for entry in change.added if entry not in held]
        dropped = [entry for entry in change.dropped if entry in held]
        conflict = Text("The memory that it replaces has changed since; edit this one, or reject it.")
        return replace(
            change, dropped=dropped, added=added, conflict=conflict if added and dropped != change.dropped else None
        )
    skill = skill_index.find(store, change.name)
    made = onto(change, skill_index.files(store, skill, [MAIN, *change.paths]) if skill else {})
    in_use = {name for name in change.archives if (other := skill_index.find(store, name)) and not other.is_put_away}
    return replace(made, archives=[name for name in change.archives if name in in_use])


def onto(change: Change, now: Files) -> Change:
    after, clashes = dict(now), []
    for path in change.paths:
        data, clean = _merged(change.before.get(path), now.get(path), change.after.get(path))
        clashes += [] if clean else [path]
        after.pop(path, None)
        after |= {} if data is None else {path: data}
    conflict = None
    if MAIN not in now and change.after and not change.is_new_skill:
        conflict = Text("The skill has been removed since; restore it, or reject this.")
    elif clashes:
        conflict = Text(_CLASH, path=clashes[0])
    elif MAIN in change.after and after[MAIN] != change.after[MAIN]:
        try:
            document.read(after[MAIN])
        except BadInput:
            conflict = Text("Together with later changes, the skill would not load; edit this, or reject it.")
    made = between(change.name, now, after)
    return replace(change, before=made.before, after=made.after, conflict=conflict)


def diff(change: Change) -> list[str]:
    """For people. Lines start with a space, + or -; any other is a heading."""
    lines = [f"-{line}" for entry in change.dropped for line in entry.split("\n")]
    lines += [f"+{line}" for entry in change.added for line in entry.split("\n")]
    for path in change.paths:
        before, after = (readable(side.get(path, b"")) for side in (change.before, change.after))
        if change.paths != [MAIN]:
            lines.append(path)
        if before is not None and after is not None:
            lines += merge.diff(before, after) or [Text("Its lines are the same")]
        elif path in change.after:
            lines.append(Text("A binary file of {count:,} bytes", count=len(change.after[path])))
        else:
            lines.append(Text("Removed"))
    lines += [Text("Archives {name}", name=name) for name in change.archives]
    return lines + [Text("Restores {name}", name=name) for name in change.restores]


def readable(data: bytes) -> str | None:
    try:
        return text.unix(text.decode(data)[0])
    except text.NotText:
        return None


def _merged(base: bytes | None, now: bytes | None, proposed: bytes | None) -> tuple[bytes | None, bool]:
    if now in (base, proposed):
        return proposed, True
    if now is None or proposed is None:
        return proposed, False
    old, ours, theirs = (readable(data) for data in (base or b"", now, proposed))
    if old is None or ours is None or theirs is None:
        return proposed, False
    if base is None:  # Two files of one name have no lines in common to go by.
        both = f"<<<<<<< now\n{ours.rstrip()}\n=======\n{theirs.rstrip()}\n>>>>>>> proposed\n"
        return document.saved_like(now, both), False
    merged, clean = merge.three_way(old, ours, theirs)
    return now if merged.rstrip("\n") == ours.rstrip("\n") else document.saved_like(now, merged), clean
