"""Finding a folder's files of secrets, and which of their values its source has too. It blocks."""

import os
import re
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from agent.backends.local.folder_scan import SKIPPED
from agent.workspace.copies.git import Git, GitError
from agent.workspace.secrets import formats, secret_file
from agent.workspace.secrets.secret_file import SecretFile
from board.home import Home

MOST_LOOKED_AT = 100_000  # Files and folders, the shallowest first.
BUILD_FOLDERS = {"target", "build", "dist", "out", "obj", ".next", ".nuxt", ".output", ".tox"}
MOST_FOUND = 1_000
# The repository may be one that a card made, and fetching a missing object runs what its settings name.
_NO_FETCHING = {"GIT_ALLOW_PROTOCOL": "none"}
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


def is_tracked(file: Path) -> bool:
    """Whether the nearest repository has it with its real values, and not as a stand-in that a card has added."""
    if file.parent.is_dir() and _is_in_a_repository(file.parent):
        with suppress(GitError):  # Also when nothing is listed.
            return bool(
                Git(str(file.parent), _NO_FETCHING)(
                    "grep", "--cached", "-L", "-F", secret_file.PREFIX, "--", f":(literal){file.name}"
                )
            )
    return False


def remote_passwords(top: Path) -> set[str]:
    """Those in the addresses of a repository's remotes, which `git remote -v` prints."""
    settings = (secret_file.read(top / ".git" / "config") or b"").decode(errors="replace")
    return {
        password or token
        for password, token in re.findall(r"https?://(?:[^/\s:@]*:([^/\s]+)|([^/\s:@]{20,}))@", settings)
    }


def build_folder(path: str) -> str | None:
    """The folder around it into which builds write, if there is one."""
    *folders, _ = path.split("/")
    return next(("/".join(folders[:depth]) for depth, name in enumerate(folders, 1) if name in BUILD_FOLDERS), None)


def in_source(home: Home, top: Path, values: Collection[str], left_out: Collection[Path]) -> set[str]:
    """Those of the values that the source has too, in other files than those `left_out`."""
    words = {value for value in values if "\n" not in value}
    found = set[str]()
    for path in _source_files(home, top, words) if words else ():
        if path not in left_out and not formats.is_secret_name(path.name) and (data := secret_file.read(path)):
            found |= {word for word in words if word.encode(errors="replace") in data}
        if found == words:
            break
    return found


def _is_in_a_repository(folder: Path) -> bool:
    return any(os.path.lexists(path / ".git") for path in (folder, *folder.parents))


def _source_files(home: Home, top: Path, words: set[str]) -> Iterator[Path]:
    if _is_in_a_repository(top):
        with suppress(GitError):  # Also when nothing is found. The words go by its input, which other users cannot see.
            listed = Git(str(top), _NO_FETCHING)("grep", "-z", "-I", "-l", "-F", "-f", "-", given="\n".join(words))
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
