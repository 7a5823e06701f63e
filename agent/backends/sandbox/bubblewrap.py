"""A view, as bubblewrap's arguments: an empty, read-only root into which only what is shown is mounted."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from os.path import dirname
from pathlib import Path

import psutil

from agent.backends.base import BackendError
from agent.backends.sandbox.view import Access, Launch, View
from board.cards.running_commands import Command
from board.translatable import Text

NAME = "bubblewrap"
MISSING = Text("bubblewrap is not installed")
HAS_NAMESPACES = True  # Each sandbox has its own processes and its own network.
TMP = "/tmp"
SHARED_MEMORY = 2_000_000_000  # Bytes. No process is charged for these.
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_LISTENING = re.compile(r"(?m)^ *\d+: \w+:(\w+) \w+:\w+ 0A ")


def program() -> str | None:
    return shutil.which("bwrap", path=os.defpath) or shutil.which("bwrap")


def obstacle() -> str | None:
    """What is known to stop it here, once it has failed."""
    with suppress(OSError):
        if APPARMOR_SWITCH.read_text().strip() == "1" and program():
            return Text("AppArmor keeps bubblewrap from making namespaces")
    return None


def remedy() -> str:
    if command := remedy_command():
        return Text("allow that by running `{command}`", command=command)
    return Text("install a current bubblewrap and let it make user namespaces")


def remedy_command() -> str | None:
    if not obstacle():
        return None
    profile = f"abi <abi/4.0>, profile bwrap {os.path.realpath(program() or '')} flags=(unconfined) {{ userns, }}"
    return f"echo '{profile}' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"


def temporary(tmp: str) -> str:
    """The private temporary folder, as commands see it."""
    return TMP


def most_threads(wanted: int) -> int:
    """For RLIMIT_NPROC, or 0. Before Linux 5.14 that counted all of the user's threads, and not just the sandbox's."""
    return wanted if tuple(map(int, re.findall(r"\d+", platform.release())[:2])) >= (5, 14) else 0


def listening(sandbox: Command) -> set[int]:
    """The TCP ports on which something in it listens."""
    tables = []
    with suppress(OSError, IndexError, psutil.Error):
        inside = _first_child(sandbox)
        for name in ("tcp", "tcp6"):
            tables.append(Path(f"/proc/{inside}/net/{name}").read_text())
    return {int(port, 16) for table in tables for port in _LISTENING.findall(table)}


@lru_cache(64)
def _first_child(sandbox: Command) -> int:
    return psutil.Process(sandbox.pid).children()[0].pid


@contextmanager
def launch(view: View, tmp: str, open_ports: Collection[int] = ()) -> Iterator[Launch]:
    """The program becomes process 1. No port of this machine is open to it: the engine forwards those."""
    arguments = [program() or "bwrap", "--unshare-all", "--as-pid-1", "--cap-drop", "ALL", "--proc", "/proc"]
    arguments += ["--dev", "/dev", "--size", str(SHARED_MEMORY), "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]
    if view.own_home and sys.platform == "linux" and os.getuid() == 0:  # Some agents refuse to work as root.
        arguments += ["--unshare-user", "--uid", "1000", "--gid", "1000"]
    held: list[int] = []
    try:
        arguments += ["--bind-fd", _hold(tmp, held), TMP, *_mounts(view.as_seen(), tmp, held)]
        yield Launch([*arguments, "--chdir", "/", "--"], tuple(held))
    finally:
        for descriptor in held:
            os.close(descriptor)


def _mounts(view: View, tmp: str, held: list[int]) -> list[str]:
    links = {link: to for link, to in view.links.items() if view.access(link) == "hide" and dirname(link) != TMP}
    steps = _covers(tmp, [*view.rules, *links]) | dict(view.steps())
    if view.moved:  # A folder on the way to a grant may be missing from it, and its parent may be writable anyway.
        steps = {
            path: access for path, access in steps.items() if access == "hide" or os.path.lexists(view.source(path))
        }
        steps |= {path: view.rules[path] for path in (view.moved[1], *view.showing_through)}
    arguments, emptied = [], ["/"]
    for path, access in sorted((steps | ({view.home: "write"} if view.own_home else {})).items()):
        bind, source = "--bind" if access == "write" else "--ro-bind", view.source(path)
        if view.own_home and path == view.home:
            arguments += ["--bind-fd", _hold(view.own_home.folder, held), path]
            for place, real, allowed in view.own_home.files:
                arguments += ["--bind-fd" if allowed == "write" else "--ro-bind-fd", _hold(real, held), place]
        elif path in view.stand_ins:
            arguments += ["--bind-fd", _hold(view.stand_ins[path], held), path]
        elif access == "hide" and os.path.isdir(source):
            arguments += ["--tmpfs", path]
            emptied.append(path)
        elif access == "hide":
            arguments += ["--ro-bind", os.devnull, path]
        elif access == "write" or view.access(dirname(path)) == "write":
            arguments += [f"{bind}-fd", _hold(source, held), path]
        else:
            arguments += ["--ro-bind-try", source, path]
    for path, source in view.elsewhere.items():
        arguments += ["--ro-bind-try", source, path]
    for overlay in view.overlays:
        arguments += [word for lower in overlay.lower for word in ("--overlay-src", lower)]
        arguments += ["--overlay", overlay.upper, overlay.work, overlay.place]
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
