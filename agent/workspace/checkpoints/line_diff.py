"""Comparing two lists of lines, and following a line from one to the other."""

import difflib
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent.workspace.copies import git

MOST_PAIRS = 40_000  # Of an old and a new line. difflib's time can grow with their number; git's does not.
_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_WORD = re.compile(r"\w+|[^\w\s]")


class Stretch(NamedTuple):
    is_changed: bool
    old: range
    new: range


def compare(old: list[str], new: list[str]) -> list[Stretch]:
    """They cover both lists, in order."""
    found, old_at, new_at = [], 0, 0
    for removed, added in _changes(old, new):
        if removed.start > old_at:
            found.append(Stretch(False, range(old_at, removed.start), range(new_at, added.start)))
        found.append(Stretch(True, removed, added))
        old_at, new_at = removed.stop, added.stop
    if old_at < len(old):
        found.append(Stretch(False, range(old_at, len(old)), range(new_at, len(new))))
    return found


def words(line: str) -> frozenset[str]:
    return frozenset(_WORD.findall(line[:500]))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """From 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def follow(at: int, old: list[str], new: list[str], stretches: list[Stretch]) -> int:
    """Where an old line is now; or the line that is most like it, of those that took its place."""
    stretch = next((stretch for stretch in stretches if at in stretch.old), None)
    if stretch is None:
        return min(at, len(new) - 1)
    level = stretch.new.start + at - stretch.old.start
    if not stretch.is_changed:
        return level
    added = (line for other in stretches if other.is_changed for line in other.new)
    if old[at].strip() and len(moved := [line for line in added if new[line].strip() == old[at].strip()]) == 1:
        return moved[0]
    wanted, above = words(old[at]), max(0, stretch.new.start - 1)
    return max(stretch.new, key=lambda line: (likeness(wanted, words(new[line])), -abs(line - level)), default=above)


def _changes(old: list[str], new: list[str]) -> list[tuple[range, range]]:
    if old == new:
        return []
    is_large = len(old) * len(new) > MOST_PAIRS
    if is_large and (found := list(_by_git(old, new))):
        return found
    codes = difflib.SequenceMatcher(None, old, new, autojunk=is_large).get_opcodes()
    return [(range(start, end), range(first, last)) for kind, start, end, first, last in codes if kind != "equal"]


def _by_git(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    """Nothing, if git cannot be run. It is given a number for each line, so no secret is written out."""
    stand_ins = {"": ""}
    for number, line in enumerate({*old, *new} - {""}):
        stand_ins[line] = f"{' ' * min(40, len(line) - len(line.lstrip()))}{number}"  # It places hunks by indent.
    try:
        with tempfile.TemporaryDirectory() as folder:
            for name, lines in (("old", old), ("new", new)):
                Path(folder, name).write_bytes("".join(f"{stand_ins[line]}\n" for line in lines).encode())
            unset = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_COUNT": "0"}
            options = ["--no-index", "--no-ext-diff", "--no-color", "--unified=0", "--inter-hunk-context=0"]
            printed = git.run(["git", "diff", *options, "old", "new"], git.Git(folder, unset)).stdout
    except (git.GitError, OSError):
        return
    for start, removed, first, added in _HUNK.findall(printed):
        yield _range(int(start), int(removed or 1)), _range(int(first), int(added or 1))


def _range(number: int, count: int) -> range:
    """For an empty one, git names the line before it."""
    return range(number - 1, number - 1 + count) if count else range(number, number)
