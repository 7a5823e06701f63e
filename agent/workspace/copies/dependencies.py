"""Giving a copy the person's installed dependencies and builds, so that its tests run with no set-up.

They name the person's folder, as an editable install does. So a copy gets them only if it appears at that path.
"""

import fnmatch
import os
import posixpath
import stat
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from agent.backends.sandbox import platforms
from agent.workspace import listing
from agent.workspace.copies import bare_repository, copying, lock_files
from agent.workspace.copies.git import Git
from agent.workspace.listing import Listing
from board.cards.copies import Copy
from board.home import Home
from board.repair import deletion

SMALL_SECONDS = 0.2  # A folder that is copied so soon is not mounted, as a mount cannot be deleted.
ALL_SMALL_SECONDS = 0.4
QUICK_SECONDS = 15.0  # For all that is copied where there is no overlay.
_FOLDERS = """node_modules bower_components jspm_packages .venv venv __pypackages__ .pixi .tox .nox .eggs *.egg-info
    vendor bundle deps _build Pods .build .dart_tool .gradle .terraform .zig-cache .yarn unplugged .pnpm-store
    target build dist out lib es esm cjs bin obj generated .next .nuxt .output .svelte-kit .turbo cmake-build-*"""
_FILES = "_version.py version.py __version__.py *.so *.pyd *.dylib *.node .pnp.* next-env.d.ts install-state.gz"


class Installed(NamedTuple):
    folders: list[str]
    files: list[str]  # What a build has put among the source.


def in_repository(theirs: Git, working: Collection[str]) -> Installed:
    """What git ignores beside the working files. No such folder is entered."""
    parents = {
        "",
        *(folder for parent in {posixpath.dirname(path) for path in working} for folder in listing.above(f"{parent}/")),
    }
    sure, likely, files = [], [], []
    for parent in parents:
        with suppress(OSError):
            for entry in os.scandir(os.path.join(theirs.folder, parent)):
                if (path := posixpath.join(parent, entry.name)) in parents or path in working:
                    continue
                if entry.is_dir() and _is_generated(entry.path):
                    sure.append(path)
                elif entry.is_dir() and (_is_named(entry.name, _FOLDERS) or path.endswith(".yarn/cache")):
                    likely.append(path)
                elif entry.is_file() and _is_named(entry.name, _FILES):
                    files.append(path)
    ignored = [
        path for path in likely if theirs.maybe("check-ignore", "--quiet", "--no-index", "--", f"./{path}") is not None
    ]
    return Installed(sorted(sure + ignored), sorted(files))


def in_plain_folder(root: str, left_out: Collection[str]) -> Installed:
    """With no list of what is ignored, a folder named `build` or `vendor` may be anything, and is a working one."""
    folders = (path.rstrip("/") for path in left_out if path)
    return Installed(sorted(path for path in folders if _is_generated(os.path.join(root, path))), [])


def give(home: Home, copy: Copy, installed: Installed, root: Path) -> Copy:
    """Into `root`, which is to become the copy."""
    for path in installed.files:
        copying.add(Path(copy.original), root, path)
    folders = [path for path in installed.folders if copying.may_add(root, path)]
    usable = [path for path in folders if copy.is_at_original_path and not Path(copy.original, path).is_symlink()]
    copied = _within(copy.original, usable, SMALL_SECONDS, ALL_SMALL_SECONDS)
    overlaid = [path for path in usable if path not in copied]
    if overlaid and not platforms.can_overlay(bare_repository.folder_of(home, copy)):
        copied, overlaid = copied + _within(copy.original, overlaid, QUICK_SECONDS, QUICK_SECONDS), []
    for path in copied:
        copying.add(Path(copy.original), root, path)
    for path in overlaid:
        (root / path).mkdir()
    given = replace(copy, dependencies=sorted([*installed.files, *copied, *overlaid]), overlaid=overlaid)
    return _lacking(given, [path for path in folders if path not in given.dependencies])


def withdraw(copy: Copy) -> Copy:
    """For a copy that can no longer appear at the person's path, where they would lead to the person's code."""
    folders = [path for path in copy.dependencies if Path(copy.root, path).is_dir()]
    for path in folders:
        if listing.is_reachable(copy.root, path):
            deletion.delete_folder(Path(copy.root, path))
    return _lacking(replace(copy, is_at_original_path=False, overlaid=[], is_set_up=False), [*copy.missing, *folders])


def layer(home: Home, copy: Copy, card_id: int, path: str) -> Path:
    """Where a card's changes to a mounted folder are kept, under `upper`."""
    return bare_repository.folder_of(home, copy) / "layers" / str(card_id) / str(copy.overlaid.index(path))


def leads_to_the_original(original: str, path: str) -> bool:
    """Whether a copy of this folder would still run the person's code."""
    if any(os.path.lexists(os.path.join(original, path, marker)) for marker in ("pyvenv.cfg", "conda-meta")):
        return True
    links = (name for name, info in _everything(original, path) if stat.S_ISLNK(info.st_mode))
    return any(Path(os.readlink(os.path.join(original, link))).is_relative_to(original) for link in links)


def _lacking(copy: Copy, missing: list[str]) -> Copy:
    command = lock_files.set_up_command(copy.original, copy.inner, missing) if missing else None
    return replace(copy, missing=missing, suggested_set_up=command)


def _within(original: str, folders: list[str], each: float, in_all: float) -> list[str]:
    """The smallest, for as long as copying them takes no more seconds than these."""
    sizes = {path: listing.size_of((info for _, info in _everything(original, path)), each) for path in folders}
    chosen = []
    for path in sorted(folders, key=lambda path: sizes[path].seconds):
        if sizes[path].seconds <= min(each, in_all):
            chosen.append(path)
            in_all -= sizes[path].seconds
    return chosen


def _everything(root: str, folder: str) -> Iterator[tuple[str, os.stat_result]]:
    return Listing(root, with_history=True, with_generated=True).walk(folder)


def _is_generated(folder: str) -> bool:
    if (name := os.path.basename(folder)) in listing.CACHES:
        return False
    return name in ("node_modules", ".venv") or any(os.path.lexists(f"{folder}/{marker}") for marker in listing.MARKERS)


def _is_named(name: str, patterns: str) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns.split())
