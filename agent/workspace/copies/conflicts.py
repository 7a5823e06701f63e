"""Showing a merge's conflicts in a card's copy, and telling which are still open."""

import os
import re
from pathlib import Path

from agent.backends.base import name_paths
from agent.workspace.copies.git import NOTHING, SIDES, Git, Merged
from board.cards.copies import Copy
from board.translatable import Text

_MARKER = re.compile(rb"(?m)^(<{7} person|>{7} card)\b")
_SET_ASIDE = tuple(f"~{side}" for side in SIDES)
_SET_ASIDE_HINT = Text("A file that ends in ~card or ~person is that side's version; put it in its place, or delete it")
_DELETED = "The card had deleted this file.\n"


def described(paths: list[str]) -> tuple[str, str]:
    """The ends of a sentence for the person, and of one for the model."""
    if not paths:
        return "", ""
    note = Text("; the conflicts are marked in {paths}", paths=name_paths(paths))
    for_model = f" They conflict in: {', '.join(paths[:50])}. Resolve that, keeping both sides' intent."
    if any(path.endswith(_SET_ASIDE) for path in paths):
        return note + ". " + _SET_ASIDE_HINT, f"{for_model} {_SET_ASIDE_HINT}."
    return note, for_model


def unresolved(copy: Copy) -> list[str]:
    """The files that an update has set aside, or that still hold its markers."""

    def is_open(name: str) -> bool:
        path = Path(copy.root, name)
        if name.endswith(_SET_ASIDE):
            return os.path.lexists(path)
        return path.is_file() and path == path.resolve() and bool(_MARKER.search(path.read_bytes()))

    return list(filter(is_open, copy.marked))


def marked(git: Git, merged: Merged, theirs: str, result: str) -> Merged:
    """Where markers cannot show a conflict, the person's file stays, and the card's is set beside it."""
    sides, changes, paths = {change.path: change for change in git.changes(theirs, result)}, [], []
    for path in merged.conflicts:
        held = git.maybe("cat-file", "blob", f"{merged.tree}:{path}") or ""
        if (side := sides.get(path)) is None or _MARKER.search(os.fsencode(held)):
            paths.append(path)
            continue
        paths.append(beside := path + _SET_ASIDE[1])
        changes.append(side.taken_back())
        if side.new_mode == NOTHING:
            side = side._replace(new_mode="100644", new=git("hash-object", "-w", "--stdin", given=_DELETED))
        changes.append(side._replace(path=beside))
    return Merged(git.changed(merged.tree, changes), paths)
