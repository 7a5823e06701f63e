"""A view, as bubblewrap's arguments: an empty, read-only root into which only what is shown is mounted."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from os.path import dirname

from agent.backends.base import BackendError
from agent.backends.sandbox import landlock
from agent.backends.sandbox.view import Access, Launch, View
from board.translatable import Text

NAME = "bubblewrap"
MISSING = Text("bubblewrap is not installed")
REMEDY = Text("install a current bubblewrap and let it make user namespaces")
TMP = "/tmp"


@cache
def program() -> str | None:
    return shutil.which("bwrap", path=os.defpath) or shutil.which("bwrap")


def restriction() -> Callable[[], None] | None:
    """A set-user-ID bubblewrap would lose its rights under Landlock."""
    return None if os.stat(program() or "/").st_mode & stat.S_ISUID else landlock.restriction()


def temporary(tmp: str) -> str:
    """The private temporary folder, as commands see it."""
    return TMP


@contextmanager
def launch(view: View, tmp: str, directory: str, network: bool, tied: bool = False) -> Iterator[Launch]:
    """Unless `tied`, the program outlives the engine, and its children outlive it."""
    arguments = [program() or "bwrap", "--unshare-all", "--cap-drop", "ALL"]
    arguments += [flag for flag, wanted in (("--share-net", network), ("--die-with-parent", tied)) if wanted]
    held: list[int] = []
    try:
        arguments += ["--proc", "/proc", "--dev", "/dev", "--bind-fd", _hold(tmp, held), TMP, *_mounts(view, tmp, held)]
        yield Launch([*arguments, "--chdir", directory, "--"], tuple(held), restriction() if network else None)
    finally:
        for descriptor in held:
            os.close(descriptor)


def _mounts(view: View, tmp: str, held: list[int]) -> list[str]:
    links = {link: to for link, to in view.links.items() if view.access(link) == "hide" and dirname(link) != TMP}
    steps = _covers(tmp, [*view.rules, *links]) | dict(view.steps())
    arguments, emptied = [], ["/"]
    for path, access in sorted(steps.items()):
        bind = "--bind" if access == "write" else "--ro-bind"
        if access == "hide" and os.path.isdir(path):
            arguments += ["--tmpfs", path]
            emptied.append(path)
        elif access == "hide":
            arguments += ["--ro-bind", os.devnull, path]
        elif access == "write" or view.access(dirname(path)) == "write":
            arguments += [f"{bind}-fd", _hold(path, held), path]
        else:
            arguments += ["--ro-bind-try", path, path]
    if view.access(view.home) == "hide" and os.path.isdir(view.home):
        arguments += ["--dir", view.home]
    for link, target in sorted(links.items()):
        arguments += ["--symlink", target, link]
    return arguments + [word for path in emptied for word in ("--remount-ro", path)]


def _covers(tmp: str, paths: list[str]) -> dict[str, Access]:
    """The way to what is shown under /tmp must not be made of folders that commands can change."""
    tops = {"/".join(path.split("/")[:3]) for path in paths if path.startswith(f"{TMP}/")}
    for top in tops:
        with suppress(OSError):
            if os.path.islink(place := tmp + top.removeprefix(TMP)) or os.path.isdir(top):
                os.unlink(place)
    return dict.fromkeys(tops, "hide")


def _hold(path: str, held: list[int]) -> str:
    """Open what is to be mounted. By its name, a running command could swap it for a link at the last moment."""
    with suppress(OSError):
        held.append(os.open(path, getattr(os, "O_PATH", os.O_RDONLY)))
        if os.readlink(f"/proc/self/fd/{held[-1]}") == path:
            return str(held[-1])
    raise BackendError("{path} changed while the sandbox was being set up", "try again", path=path)
