"""What a sandbox shows of this machine's files, in terms that either system can enforce."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, TypeVar

from agent.backends.base import moved

Access = Literal["hide", "read", "write"]
Value = TypeVar("Value")
MOST_LINKS = 40
SHARED = ("/tmp", "/private/tmp", "/run/user", "/private/var/run", "/var/lib", "/proc", "/dev")


@dataclass
class View:
    """Each rule covers a real path and all below it. The nearest rule decides, and with none a path is hidden."""

    rules: dict[str, Access] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)  # Those on the way to what is shown, with their targets.
    home: str = "/"  # The user's. It is there even if nothing in it is shown.
    stand_ins: dict[str, str] = field(default_factory=dict)  # For some hidden files, another to show in its place.
    overlays: list["Overlay"] = field(default_factory=list)
    moved: tuple[str, str] | None = None  # A folder, and the path at which it appears instead of its own.
    showing_through: frozenset[str] = frozenset()  # Paths there that are still this machine's own, as granted ones.
    elsewhere: dict[str, str] = field(default_factory=dict)  # Paths at which another of this machine's can be read.
    own_home: "OwnHome | None" = None

    def access(self, path: str) -> Access:
        while path not in self.rules and path != "/":
            path = path.rpartition("/")[0] or "/"
        return self.rules.get(path, "hide")

    def steps(self) -> list[tuple[str, Access]]:
        """The rules that change something, outermost first.

        A writable folder above such a rule is listed too, and must be held in place: renaming it would carry what
        the rule protects to a path that no rule names.
        """
        return list(_steps(tuple(self.rules.items())))

    def as_seen(self) -> "View":
        """With the paths that commands see. Where the moved folder has something, that covers what was there."""
        if self.moved is None:
            return self
        folder, place = self.moved
        inside = (
            path for path, access in self.rules.items() if access != "hide" and is_under(path, place) and path != place
        )
        through = frozenset(path for path in inside if not has_content(moved(path, place, folder)))

        def seen(by_path: dict[str, Value]) -> dict[str, Value]:
            shown = (path for path in by_path if path in through or not is_under(path, place))
            return {moved(path, folder, place): by_path[path] for path in shown}

        overlays = [replace(overlay, place=moved(overlay.place, folder, place)) for overlay in self.overlays]
        links = {link: to for link, to in self.links.items() if not is_under(link, place)} | {folder: place}
        return replace(
            self,
            rules=seen(self.rules),
            links=links,
            stand_ins=seen(self.stand_ins),
            overlays=overlays,
            showing_through=through,
        )

    def source(self, path: str) -> str:
        """What is mounted at a path that commands see."""
        return moved(path, self.moved[1], self.moved[0]) if self.moved and path not in self.showing_through else path


@lru_cache(maxsize=32)
def _steps(rules: tuple[tuple[str, Access], ...]) -> list[tuple[str, Access]]:
    view = View(dict(rules))
    steps = {path: access for path, access in rules if access != view.access(os.path.dirname(path))}
    for path in list(steps):
        while view.access(path := os.path.dirname(path)) == "write":
            steps[path] = "write"
    return sorted(steps.items())


@dataclass(frozen=True)
class Overlay:
    """A folder that starts with the files of `lower`, the last on top, and keeps its changes in `upper`."""

    place: str
    lower: tuple[str, ...]
    upper: str
    work: str


@dataclass(frozen=True)
class OwnHome:
    """A folder that appears as the user's home, and that commands can write."""

    folder: str
    files: tuple[tuple[str, str, Access], ...]  # Of the person's: where each appears, and its real path.


@dataclass(frozen=True)
class Launch:
    """How to start a program in a view."""

    before: list[str]  # The arguments that go before the program's own.
    held: tuple[int, ...] = ()  # Open files that those name.


@dataclass(frozen=True)
class Route:
    real: str
    links: dict[str, str]


def route(path: str) -> Route | None:
    """Where an absolute path leads, and through which links; None if nowhere."""
    if not os.access(path, os.F_OK):
        return None
    if _has_no_links(path):
        return Route(path, {})
    real, ahead, links = "/", path.split("/")[::-1], dict[str, str]()
    while ahead and len(links) < MOST_LINKS:
        if (name := ahead.pop()) in ("", ".", ".."):
            real = os.path.dirname(real) if name == ".." else real
            continue
        step = f"{real.rstrip('/')}/{name}"
        try:
            links[step] = os.readlink(step)
        except OSError:
            real = step
        else:
            ahead += links[step].split("/")[::-1]
            real = "/" if links[step].startswith("/") else real
    return Route(real, links)


def _has_no_links(path: str) -> bool:
    """Linux tells in three calls, and each command asks this of dozens of paths."""
    if sys.platform == "linux":
        with suppress(OSError):
            descriptor = os.open(path, os.O_PATH)
            try:
                return os.readlink(f"/proc/self/fd/{descriptor}") == path
            finally:
                os.close(descriptor)
    return False


def has_content(path: str) -> bool:
    """It is there, and is more than the empty mount point that an earlier sandbox has left."""
    try:
        with os.scandir(path) as entries:
            return any(entries)
    except OSError:
        return os.path.lexists(path) and os.lstat(path).st_size > 0


def identity(path: str) -> int | None:
    """A mount holds a file and not its name, so it is lost once this has changed."""
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def is_under(path: str, *folders: str) -> bool:
    """Whether it is one of these, or inside one."""
    return f"{path}/".startswith(tuple([f"{folder.rstrip('/')}/" for folder in folders]))


def holds_sockets(path: str) -> bool:
    """Whether it is, or surrounds, a place where other programs listen."""
    return any(is_under(shared, path) for shared in SHARED)
