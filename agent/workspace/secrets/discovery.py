"""Finding a folder's files of secrets, and which of their values its source has too. It blocks."""

import os
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from agent.backends.local.folder_scan import SKIPPED
from agent.workspace.clones.git import Git, GitError
from agent.workspace.secrets import formats, secret_file
from agent.workspace.secrets.secret_file import SecretFile
from board.cards import clones
from board.home import Home

MOST_LOOKED_AT = 100_000  # Files and folders, the shallowest first.
BUILD_FOLDERS = {"target", "build", "dist", "out", "obj", ".next", ".nuxt", ".output", ".tox"}
MOST_FOUND = 200
MOST_SEARCHED = 5_000  # Files of a folder that is not a repository.


def find(home: Home, top: Path) -> list[str]:
    """By their names alone, as paths from `top`."""
    named = (entry.path for entry in _files(home, top) if formats.is_secret_name(entry.name))
    return [Path(path).relative_to(top).as_posix() for path in islice(named, MOST_FOUND)]


def load(top: Path, path: str) -> SecretFile | None:
    """None if it holds no secret. A link is followed, as the person's own `.env` often is one."""
    data = secret_file.read((top / path).resolve())
    found = None if data is None else secret_file.parse(path, data)
    return found if found and found.has_secrets else None


def tracked(top: Path, paths: Collection[str]) -> set[str]:
    if paths and clones.looks_like_a_repository(str(top)):
        with suppress(GitError):
            return set(Git(str(top)).listed("ls-files", "--", *(f":(literal){path}" for path in paths)))
    return set()


def is_built(path: str) -> bool:
    """Whether it lies where builds copy files. Hiding it there would keep the folder from being cleaned."""
    return not BUILD_FOLDERS.isdisjoint(path.split("/")[:-1])


def in_source(home: Home, top: Path, values: Collection[str]) -> set[str]:
    """Those of the values that the source has too."""
    words = {value for value in values if "\n" not in value}
    found = set[str]()
    for path in _source_files(home, top, words) if words else ():
        if not formats.is_secret_name(path.name) and (data := secret_file.read(path)):
            found |= {word for word in words if word.encode(errors="replace") in data}
        if found == words:
            break
    return found


def _source_files(home: Home, top: Path, words: set[str]) -> Iterator[Path]:
    if clones.looks_like_a_repository(str(top)):
        with suppress(GitError):  # Also when nothing is found. The words go by its input, which other users cannot see.
            listed = Git(str(top))("grep", "-z", "-I", "-l", "-F", "-f", "-", given="\n".join(words))
            yield from (top / path for path in listed.split("\0"))
    else:
        sources = (Path(entry.path) for entry in _files(home, top) if not entry.name.endswith(".log"))
        yield from islice(sources, MOST_SEARCHED)


def _files(home: Home, top: Path) -> Iterator[os.DirEntry[str]]:
    folders, left, own = deque([str(top)]), MOST_LOOKED_AT, os.path.realpath(home.root)
    while folders and left > 0:
        folder = folders.popleft()
        with suppress(OSError):
            entries = list(os.scandir(folder))
            left -= len(entries)
            if folder == str(top) or not any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
                for entry in entries:
                    if not entry.is_dir(follow_symlinks=False):
                        yield entry
                    elif entry.name not in SKIPPED and entry.path != own:
                        folders.append(entry.path)
