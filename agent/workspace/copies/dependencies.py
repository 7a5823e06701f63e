"""Giving a copy the person's installed dependencies and builds, so that its tests run with no set-up.

They name the person's folder, as an editable install does. So a copy gets them only if it appears at that path.
"""

import fnmatch
import os
import posixpath
import stat
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from agent.backends.sandbox import platforms
from agent.workspace import listing
from agent.workspace.copies import bare_repository, copying, lock_files
from agent.workspace.copies.git import Git
from agent.workspace.listing import Listing
from agent.workspace.secrets import formats
from board.cards.copies import Copy
from board.home import Home
from board.repair import deletion

SMALL_SECONDS = 0.2  # Dependencies that are copied so soon are not mounted, as a mount cannot be deleted.
ALL_SMALL_SECONDS = 0.4
BUILD_SECONDS = 3.0  # The same for builds, which a project's own scripts often delete.
QUICK_SECONDS = 15.0  # For all that is copied where there is no overlay.
_FOLDERS = """node_modules bower_components jspm_packages .venv venv __pypackages__ .pixi .tox .nox .eggs *.egg-info
    vendor bundle deps _build Pods .build .dart_tool .gradle .terraform .zig-cache .yarn unplugged .pnpm-store
    target build dist out lib es esm cjs bin obj generated .next .nuxt .output .svelte-kit .turbo cmake-build-*"""
_BUILDS = "build dist out lib es esm cjs generated .next .nuxt .output .svelte-kit .turbo"  # They may hold secrets.
_ALL_OF = ("vendor", "node_modules", "deps", "target", "build", "dist")  # Even if git tracks a file in one.
_FILES = """_version.py version.py __version__.py *_pb2*.py *.pb.go *.so *.pyd *.dylib *.node .pnp.* install-state.gz
    index.js index.[cm]js *.d.ts *.d.[cm]ts *.map *.tsbuildinfo"""


class Installed(NamedTuple):
    folders: list[str]
    files: list[str]  # What a build has put among the source.
    others: tuple[str, ...] = ()  # The rest of what git ignores there.


def in_repository(theirs: Git, working: Collection[str]) -> Installed:
    """What git ignores beside the working files. No such folder is entered."""
    parents = {
        "",
        *(folder for parent in {posixpath.dirname(path) for path in working} for folder in listing.above(f"{parent}/")),
    }
    folders, files, others = [], [], []
    for parent in parents:
        with suppress(OSError):
            entries = {entry.name: entry for entry in os.scandir(os.path.join(theirs.folder, parent))}
            is_installed = posixpath.basename(parent) in _ALL_OF
            for name, entry in entries.items():
                if (path := posixpath.join(parent, name)) in parents or path in working or name in listing.HISTORIES:
                    continue
                if entry.is_dir() and listing.is_installed(entry.path):
                    folders.append(path)
                elif entry.is_dir() and (is_installed or _is_named(name, _FOLDERS) or path.endswith(".yarn/cache")):
                    folders += (
                        [path] if theirs.maybe("check-ignore", "-q", "--no-index", f"./{path}") is not None else []
                    )
                elif entry.is_file() and (is_installed or _is_named(name, _FILES) or _is_compiled(name, entries)):
                    files += [] if formats.is_secret_name(name) else [path]
                elif name not in listing.CACHES:
                    others.append(path)
    return Installed(sorted(folders), sorted(files), tuple(sorted(others, key=lambda path: (path.count("/"), path))))


def in_plain_folder(root: str, left_out: Collection[str]) -> Installed:
    """With no list of what is ignored, a folder named `build` or `vendor` may be anything, and is a working one."""
    folders = (path.rstrip("/") for path in left_out if path)
    return Installed(sorted(path for path in folders if listing.is_installed(os.path.join(root, path))), [])


def give(home: Home, copy: Copy, installed: Installed, root: Path, secrets: Mapping[str, str]) -> Copy:
    """Into `root`, which is to become the copy. `secrets` are the values to keep from it, by their placeholders."""
    original = copy.original
    folders = [path for path in installed.folders if copying.may_add(root, path)]
    usable = [path for path in folders if copy.is_at_original_path and not Path(original, path).is_symlink()]
    builds = [path for path in usable if _is_named(posixpath.basename(path), _BUILDS)]
    # A copy of an environment would run the person's code outside the sandbox, where a mount point is empty.
    small = [path for path in usable if path not in builds and not _is_an_environment(original, path)]
    copied = _within(original, builds, BUILD_SECONDS, BUILD_SECONDS) + _within(
        original, small, SMALL_SECONDS, ALL_SMALL_SECONDS
    )
    overlaid = [path for path in usable if path not in copied and not (secrets and path in builds)]
    if overlaid and not platforms.can_overlay(bare_repository.folder_of(home, copy)):
        copied, overlaid = copied + _within(original, overlaid, QUICK_SECONDS, QUICK_SECONDS), []
    for path in (*installed.files, *copied):
        copying.add(Path(original), root, path)
    for path in overlaid:
        (root / path).mkdir()
    built = (name for path in builds if secrets and path in copied for name, _ in _everything(str(root), path))
    for path in (*installed.files, *built) if secrets else ():
        _hide(root / path, secrets)
    ignored = [path for path in installed.others[:50] if not os.path.lexists(root / path)]
    given = replace(
        copy, dependencies=sorted([*installed.files, *copied, *overlaid]), overlaid=overlaid, ignored=ignored
    )
    return _lacking(given, [path for path in folders if path not in given.dependencies])


def _hide(file: Path, secrets: Mapping[str, str]) -> None:
    """A bundler writes the values of `.env` into what it builds. A binary file with one is left out."""
    if file.is_symlink() or not file.is_file():
        return
    hidden = data = file.read_bytes()
    for placeholder, value in secrets.items():
        hidden = hidden.replace(value.encode(), placeholder.encode())
    if hidden != data:
        mode = file.stat().st_mode
        file.unlink()
        if b"\0" not in data:
            file.write_bytes(hidden)
            file.chmod(mode)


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
    if _is_an_environment(original, path):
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


def _is_an_environment(root: str, path: str) -> bool:
    return any(os.path.lexists(os.path.join(root, path, marker)) for marker in ("pyvenv.cfg", "conda-meta"))


def _is_compiled(name: str, beside: Collection[str]) -> bool:
    stem, _, ending = name.rpartition(".")
    return ending in ("js", "css") and any(stem + end in beside for end in (".ts", ".tsx", ".d.ts", ".js.map", ".scss"))


def _is_named(name: str, patterns: str) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns.split())
