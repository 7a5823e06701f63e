"""Finding which of a diff's new files are deleted ones under another name."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable

from board.runs.edits import Entry, Span

MOST_PAIRS = 10_000  # Beyond that, only files that are exactly the same are matched.
LEAST_SHARED = 0.5  # Of their lines.


def find(spans: dict[str, Span], read: Callable[[Iterable[Entry]], dict[str, bytes]]) -> dict[str, str]:
    """The old path of each new one."""
    made = {path: span.after for path, span in spans.items() if span.after and not span.before and span.after.size}
    gone = {path: span.before for path, span in spans.items() if span.before and not span.after and span.before.size}
    by_content, found = defaultdict[str, list[str]](list), {}
    for path, entry in gone.items():
        if entry.is_kept:
            by_content[entry.content].append(path)
    for path, entry in list(made.items()):
        if same := by_content[entry.content]:
            name = posixpath.basename(path)
            found[path] = next((old for old in same if posixpath.basename(old) == name), same[0])
            same.remove(found[path])
            del made[path], gone[found[path]]
    if 0 < len(made) * len(gone) <= MOST_PAIRS:
        contents = read([*made.values(), *gone.values()])
        lines = {path: _lines(contents.get(entry.content, b"")) for path, entry in (made | gone).items()}
        scores = [(_shared(lines[new], lines[old]), new, old) for new in made for old in gone]
        for score, new, old in sorted(scores, reverse=True):
            if score >= LEAST_SHARED and new not in found and old not in found.values():
                found[new] = old
    return found


def _lines(data: bytes) -> set[bytes]:
    return {line.strip() for line in data.splitlines()} - {b""}


def _shared(one: set[bytes], other: set[bytes]) -> float:
    return len(one & other) / max(len(one), len(other), 1)
