"""Finding what programs need to run: the system, the installations on PATH, and our own Python."""

import importlib.util
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import resources
from agent.backends.local import toolchain_variables
from agent.backends.sandbox.view import Route, holds_sockets, is_under, route

# Never all of /run, /var or /nix: a socket can be used even where it cannot be written.
LINUX = """/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /etc/resolv.conf /opt /sys /snap /nix/store /gnu/store
    /run/current-system /var/lib/dpkg /var/lib/rpm /var/lib/ca-certificates /var/cache/fontconfig"""
MACOS = """/usr /bin /sbin /etc /opt /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library
    /Applications /nix/store /var/db/timezone /var/db/dyld /var/db/xcode_select_link /var/select /var/run/resolv.conf"""
SYSTEM = (MACOS if sys.platform == "darwin" else LINUX).split()

# In the user's home: what programs on PATH use, but do not lie beside.
COMPANIONS = """.rustup .nvm .volta .sdkman/candidates .ghcup .tool-versions .python-version .local/lib
    .local/share/uv/python .config/mise/config.toml .cache/ms-playwright"""
SIGNS_OF_AN_INSTALLATION = ("lib", "libexec", "pyvenv.cfg", "shims")
OUR_CODE = str(Path(__file__).parents[3])


def find(given: Mapping[str, str], user: str) -> list[Route]:
    """All to be shown read-only to commands that have these variables. It blocks."""
    seen: set[str] = set()
    paths = [*SYSTEM, *(os.path.join(user, name) for name in COMPANIONS.split())]
    paths += [part for name in toolchain_variables.PLACES for part in given.get(name, "").split(os.pathsep)]
    for folder in given["PATH"].split(os.pathsep):
        paths += _installation(folder, seen)
    return [found for found in _routes(paths) if found.real in SYSTEM or not is_too_wide(found.real, user)]


def ours(user: str) -> list[Route]:
    """What the supervisor and the file worker are made of."""
    paths = [sys.executable, *(os.path.join(OUR_CODE, name) for name in ("agent", "board"))]
    libraries = filter(None, map(importlib.util.find_spec, ("psutil", "pathspec", "chardet")))  # As with pip's --user.
    paths += [os.path.dirname(library.origin or "") for library in libraries] + [str(resources.ROOT / "shell")]
    if hasattr(sys, "frozen") and Path(sys.prefix).parent.name == "Contents":  # A macOS app, whose folders are linked.
        paths.append(os.path.dirname(sys.prefix))
    for prefix in (sys.prefix, sys.base_prefix):
        paths += [f"{prefix}/lib", f"{prefix}/pyvenv.cfg"] if is_too_wide(os.path.realpath(prefix), user) else [prefix]
    return _routes(paths)


def is_too_wide(path: str, user: str) -> bool:
    return holds_sockets(path) or is_under(os.path.join(user, ".local"), path)


def _routes(paths: list[str]) -> list[Route]:
    return [found for path in dict.fromkeys(paths) if os.path.isabs(path) and (found := route(path))]


def _installation(folder: str, seen: set[str]) -> Iterator[str]:
    """A folder of programs, the installation around it, and those into which its links lead."""
    if not os.path.isabs(folder):
        return
    yield folder
    if (real := os.path.realpath(folder)) in seen or is_under(real, *SYSTEM):
        return
    seen.add(real)
    above, name = os.path.split(real)
    is_installed = any(os.path.exists(os.path.join(above, sign)) for sign in SIGNS_OF_AN_INSTALLATION)
    if name in ("bin", "sbin", "shims", "condabin") and is_installed:
        yield above
    with suppress(OSError):
        for link in [entry.path for entry in os.scandir(real) if entry.is_symlink()]:
            if os.path.isfile(link) and os.access(link, os.X_OK):
                yield link
                if os.path.basename(beside := os.path.dirname(os.path.realpath(link))) == "bin":
                    yield from _installation(beside, seen)
