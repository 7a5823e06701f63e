"""Work over a whole folder: searching it, copying from it, and telling what changed in it."""

import filecmp
import fnmatch
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from board import text
from board.errors import Problem

if TYPE_CHECKING:  # The file worker must start quickly.
    from board.runs.changed_files import Change

SKIPPED = {".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv", ".mypy_cache", ".pytest_cache", ".ruff_cache"}
MOST_WATCHED = 100_000
MOST_BROUGHT_BYTES = 1_000_000_000
LARGEST_SEARCHED = 20_000_000
LONGEST_LINE = 300


def walk(top: str) -> Iterator[os.DirEntry[str]]:
    """Every file below, in a fixed order, without following links or entering what tools generate."""
    folders = [top]
    while folders:
        folder = folders.pop()
        with suppress(OSError):
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            if folder != top and any(entry.name == "pyvenv.cfg" for entry in entries):
                continue
            inner = [entry for entry in entries if entry.is_dir(follow_symlinks=False)]
            folders += [entry.path for entry in reversed(inner) if entry.name not in SKIPPED]
            yield from (entry for entry in entries if not entry.is_dir(follow_symlinks=False))


def compare(root: str, notes: Path, now: dict[str, str], is_folder: Callable[[str], bool]) -> dict[str, "Change"]:
    """How these stamps differ from those in `notes`, which they replace. An empty folder's name ends in a slash."""
    try:
        then = json.loads(notes.read_bytes()).get(root)
    except (OSError, ValueError):
        then = None
    if then != now:
        notes.parent.mkdir(parents=True, exist_ok=True)
        notes.write_text(json.dumps({root: now}))
    if then in (None, now):
        return {}
    differing = (path for path in now if then.get(path) != now[path] and not (path.endswith("/") and path in then))
    found: dict[str, Change] = {path: "changed" if path in then else "made" for path in differing}
    if len(now) >= MOST_WATCHED:  # Past the cut, new files cannot be told from old ones.
        return {path: change for path, change in found.items() if change == "changed"}
    return found | {
        path: "deleted" for path in then.keys() - now.keys() if not (path.endswith("/") and is_folder(path))
    }


def copy_files(root: Path, folder: Path, paths: list[str] | None, spare: str) -> list[str]:
    placed, room = [], MOST_BROUGHT_BYTES
    for name in [_shown(str(folder), entry.path) for entry in walk(str(folder))] if paths is None else paths:
        source = folder / name
        if os.path.isabs(name) or source.is_symlink() or not source.is_file() or source.stat().st_size > room:
            continue
        room -= source.stat().st_size
        for place in (name, f"{spare}/{name}"):
            target = root / place
            with suppress(OSError):
                if not os.path.lexists(target) and target.resolve().is_relative_to(root):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    os.replace(shutil.copy2(source, target.with_name(".arriving")), target)
                if filecmp.cmp(source, target):
                    placed.append(place)
                    break
    return placed


def absent(root: Path, names: list[str]) -> list[str]:
    ends = {name: "/" + name.removeprefix("./") for name in names}
    for entry in islice(walk(str(root)), MOST_WATCHED) if ends else ():
        path = entry.path.replace(os.sep, "/")
        ends = {name: end for name, end in ends.items() if not path.endswith(end)}
    return list(ends)


def search(
    root: Path, top: Path, *, pattern: str, target: str, file_glob: str, context: int, offset: int, limit: int
) -> tuple[list[str], bool]:
    top.stat()
    paths = (entry.path for entry in walk(str(top))) if top.is_dir() else iter([str(top)])
    paths = (path for path in paths if not file_glob or matches(path.replace(os.sep, "/"), file_glob))
    if target == "files":
        glob = as_glob(pattern)
        hits = (_shown(str(root), path) for path in paths if matches(path.replace(os.sep, "/"), glob))
    else:
        try:
            wanted = re.compile(pattern)
        except re.error as error:
            raise Problem("The pattern is not a regular expression: {error}", error=error) from error
        hits = (hit for path in paths for hit in _hits(path, _shown(str(root), path), wanted, context))
    page = list(islice(hits, offset, offset + limit + 1))
    return page[:limit], len(page) > limit


def as_glob(pattern: str) -> str:
    return pattern if re.search(r"[*?\[]", pattern) else f"*{pattern}*"


def matches(path: str, glob: str, match: Callable[[str, str], bool] = fnmatch.fnmatch) -> bool:
    if braces := re.fullmatch(r"(.*)\{([^{}]*)\}(.*)", glob):
        return any(matches(path, braces[1] + choice + braces[3], match) for choice in braces[2].split(","))
    if "/" not in glob:
        return match(path.rpartition("/")[2], glob)
    return match(path, "*/" + glob.removeprefix("./").replace("**/", "*"))


def _hits(path: str, shown: str, wanted: re.Pattern[str], context: int) -> Iterator[str]:
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > LARGEST_SEARCHED:
            return
        lines = text.unix(text.decode(Path(path).read_bytes())[0]).removesuffix("\n").split("\n")
    except (OSError, text.NotText):
        return
    for at, line in enumerate(lines):
        if found := wanted.search(line):
            start = max(0, found.start() - LONGEST_LINE // 2) if len(line) > LONGEST_LINE else 0
            yield "\n".join(
                f"{shown}:{at + 1}:{line[start : start + LONGEST_LINE]}"
                if near == at
                else f"{shown}-{near + 1}-{lines[near][:LONGEST_LINE]}"
                for near in range(max(0, at - context), min(len(lines), at + context + 1))
            )


def _shown(root: str, path: str) -> str:
    return path.removeprefix(root + os.sep).replace(os.sep, "/")
