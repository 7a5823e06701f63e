"""Letting git commit in a sandbox, without the user's settings and without changing what the user's git would run."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

# The rest of the user's settings may hold tokens, or ask for a signing key that is hidden.
CARRIED = r"^(user\.(name|email)|init\.defaultbranch|core\.(autocrlf|excludesfile)|pull\.(rebase|ff))$"
NOBODY = {"user.name": "Hermes Desktop", "user.email": "agent@hermes-desktop.invalid"}


@cache
def settings(user: str) -> dict[str, str]:
    """Those of the user's global settings that a sandbox gets. It blocks."""
    printed = ""
    if program := shutil.which("git", path=os.defpath) or shutil.which("git"):
        with suppress(OSError, subprocess.TimeoutExpired):
            ask = [program, "config", "--global", "--includes", "--null", "--get-regexp", CARRIED]
            done = subprocess.run(ask, cwd="/", env=os.environ | {"HOME": user}, capture_output=True, timeout=10)
            printed = done.stdout.decode(errors="replace")
    return NOBODY | dict(entry.split("\n", 1) for entry in printed.split("\0") if "\n" in entry)


def write_settings(
    user: str, identity: Mapping[str, str], file: Path, ignore_file: Path, stand_ins: Iterable[str]
) -> None:
    """Git ignores what the user has it ignore, and the stand-ins, so that `git add -A` commits no placeholder."""
    given, ignored = settings(user) | dict(identity), b""
    with suppress(OSError):
        ignored = Path(os.path.expanduser(given.get("core.excludesfile", "~/.config/git/ignore"))).read_bytes()
    names = (re.sub(rb"[^\w.]", rb"\\\g<0>", os.fsencode(os.path.basename(path))) for path in stand_ins)
    ignore_file.write_bytes(b"\n".join([ignored, *names, b""]))
    file.write_bytes(as_file(given | {"core.excludesfile": str(ignore_file)}).encode())


def as_file(values: dict[str, str]) -> str:
    lines = []
    for key, value in values.items():
        section, name = key.split(".")
        escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        lines.append(f'[{section}]\n\t{name} = "{escaped}"\n')
    return "".join(lines)


def guarded(folder: str) -> Iterator[str]:
    """The files of this folder's repository, and its submodules, that tell git what to run."""
    top = os.path.join(folder, ".git")
    if os.path.isfile(top):
        yield top  # It says where the repository is.
    elif not os.path.islink(top):
        yield from guarded_in(top)


def guarded_in(store: str) -> Iterator[str]:
    """The same, for a `.git` folder or that of a linked working tree."""
    if not os.path.isdir(store):
        return
    if os.path.lexists(os.path.join(store, "HEAD")):
        with suppress(OSError):
            os.mkdir(os.path.join(store, "hooks"))  # Only what exists can be made read-only.
    yield from (os.path.join(store, name) for name in ("hooks", "config", "config.worktree", "worktrees"))
    if os.path.basename(os.path.dirname(store)) == "worktrees":
        with suppress(OSError):
            Path(store, "config.worktree").touch(exist_ok=False)
        yield from (os.path.join(store, name) for name in ("config.worktree", "commondir", "gitdir"))
    inner = _folders(store, "modules")
    for folder in inner:  # Grows as it goes, since a submodule's name may have slashes.
        if os.path.exists(os.path.join(folder, "HEAD")):
            yield from guarded_in(folder)
        else:
            inner += _folders(folder)


def _folders(parent: str, only: str | None = None) -> list[str]:
    with suppress(OSError), os.scandir(parent) as entries:
        return [entry.path for entry in entries if entry.is_dir(follow_symlinks=False) and only in (None, entry.name)]
    return []


def undo_redirection(folder: str) -> None:
    """A `commondir` sends git elsewhere for hooks and settings. Git never puts one beside a repository's own."""
    if sys.platform == "win32":
        return
    with suppress(OSError):
        store = os.open(os.path.join(folder, ".git"), os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            os.stat("config", dir_fd=store)
            os.rename("commondir", "commondir.refused", src_dir_fd=store, dst_dir_fd=store)
        finally:
            os.close(store)
