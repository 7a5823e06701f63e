"""Differences between texts, and putting two sets of them together."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass

CONTEXT = 3
_MARKER = re.compile(r"(?m)^(<{7} now|>{7} proposed)$")


@dataclass(frozen=True, order=True)
class _Hunk:
    start: int
    end: int
    lines: tuple[str, ...]


def three_way(base: str, now: str, proposed: str) -> tuple[str, bool]:
    """Both sets of changes, and whether they went together. Where they did not, the text has both between markers."""
    lines = _lines(base)
    ours = _hunks(lines, _lines(now))
    theirs = [hunk for hunk in _hunks(lines, _lines(proposed)) if not any(_covers(own, hunk) for own in ours)]
    merged: list[str] = []
    done, clean = 0, True
    for group in _overlapping([(hunk, False) for hunk in ours] + [(hunk, True) for hunk in theirs]):
        start, end = group[0][0].start, max(hunk.end for hunk, _ in group)
        sides = [_applied(lines, start, end, [hunk for hunk, by in group if by is side]) for side in (False, True)]
        merged += lines[done:start]
        if len({by for _, by in group}) == 1 or sides[0] == sides[1]:
            merged += sides[group[0][1]]
        else:
            merged += ["<<<<<<< now", *sides[0], "=======", *sides[1], ">>>>>>> proposed"]
            clean = False
        done = end
    return "".join(f"{line}\n" for line in merged + lines[done:]), clean


def has_markers(text: str) -> bool:
    return bool(_MARKER.search(text))


def diff(before: str, after: str) -> list[str]:
    """Lines that start with a space, + or -; and "…" where unchanged ones are left out."""
    found = list(difflib.unified_diff(_lines(before), _lines(after), n=CONTEXT, lineterm=""))[3:]
    return ["…" if line.startswith("@@") else line for line in found]


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _hunks(base: list[str], side: list[str]) -> list[_Hunk]:
    steps = difflib.SequenceMatcher(None, base, side, autojunk=len(base) > 2000).get_opcodes()
    found = []
    for kind, start, end, first, last in steps:
        if kind != "equal" and end - start == last - first:  # Line by line, so that a shared one is seen as that.
            found += [_Hunk(start + at, start + at + 1, (side[first + at],)) for at in range(end - start)]
        elif kind != "equal":
            found.append(_Hunk(start, end, tuple(side[first:last])))
    return found


def _covers(made: _Hunk, wanted: _Hunk) -> bool:
    """Whether a change is already there, perhaps among more new lines."""
    if not wanted.lines or not (made.start <= wanted.start and wanted.end <= made.end):
        return made == wanted
    return any(made.lines[at : at + len(wanted.lines)] == wanted.lines for at in range(len(made.lines)))


def _overlapping(hunks: list[tuple[_Hunk, bool]]) -> Iterator[list[tuple[_Hunk, bool]]]:
    """Changes that merely touch, or that add lines at the same place, do not overlap."""
    group: list[tuple[_Hunk, bool]] = []
    for change in sorted(hunks, key=lambda change: (change[0].start, change[0].end, change[1])):
        if group and change[0].start >= max(hunk.end for hunk, _ in group):
            yield group
            group = []
        group.append(change)
    if group:
        yield group


def _applied(lines: list[str], start: int, end: int, hunks: list[_Hunk]) -> list[str]:
    result: list[str] = []
    for hunk in hunks:
        result += [*lines[start : hunk.start], *hunk.lines]
        start = hunk.end
    return result + lines[start:end]
