"""Work over a whole folder: listing it, copying from it, and telling what changed in it."""

import filecmp
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The file worker must start quickly.
    from board.runs.changed_files import Change

SKIPPED = {".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv", ".mypy_cache", ".pytest_cache", ".ruff_cache"}
MOST_WATCHED = 100_000
MOST_BROUGHT_BYTES = 1_000_000_000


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


def _shown(root: str, path: str) -> str:
    return path.removeprefix(root + os.sep).replace(os.sep, "/")
