"""This system's way of enforcing a view, and whether it works here."""

import os
import subprocess
import sys
import tempfile
import threading
from os.path import realpath
from pathlib import Path

from agent.backends.base import BackendError
from agent.backends.sandbox import toolchains
from agent.backends.sandbox.view import Overlay, View, holds_sockets, is_under, route
from agent.system import processes
from board.translatable import Text

if sys.platform == "darwin":
    from agent.backends.sandbox import seatbelt as jail
else:
    from agent.backends.sandbox import bubblewrap as jail

__all__ = ["can_overlay", "can_show_a_copy_at", "jail", "probe", "remedy"]

SECONDS = 5
SUPPORTED = sys.platform in ("linux", "darwin")
_lock, _works = threading.Lock(), threading.Event()


def probe() -> str | None:
    """None if a sandbox works here; else the cause, as a clause. It blocks until it has once worked."""
    if not SUPPORTED:
        return Text("there is no sandbox for this system")
    with _lock:
        if _works.is_set():
            return None
        if jail.program() is None:
            return jail.MISSING
        if cause := _try():
            return jail.obstacle() or cause
        _works.set()
    return None


def remedy() -> str:
    if not SUPPORTED:
        return Text("choose another backend")
    return Text("{remedy}, or choose another backend", remedy=jail.remedy())


def can_show_a_copy_at(folder: str, app_home: Path) -> bool:
    """Not where it would cover what the sandbox itself needs."""
    user = realpath(os.path.expanduser("~"))
    needed = [user, realpath(app_home), *toolchains.SYSTEM, *(found.real for found in toolchains.ours(user))]
    return jail.HAS_NAMESPACES and not (holds_sockets(folder) or any(is_under(path, folder) for path in needed))


def can_overlay(folder: Path) -> bool:
    """With the changes kept on that folder's disk. Bubblewrap before 0.11 cannot, nor can every file system."""
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as top:
        lower, upper, work = (tempfile.mkdtemp(dir=top) for _ in range(3))
        return jail.HAS_NAMESPACES and _try(Overlay("/overlay", (lower,), upper, work)) is None


def _try(*overlays: Overlay) -> str | None:
    view = View(overlays=list(overlays))
    for found in filter(None, map(route, toolchains.SYSTEM)):
        view.rules[found.real] = "read"
        view.links |= found.links
    # Not a pipe, which a sandbox that is stuck in its set-up would hold open.
    with tempfile.TemporaryDirectory() as tmp, tempfile.TemporaryFile() as said:
        try:
            with jail.launch(view, realpath(tmp)) as launch:
                arguments, null = [*launch.before, "/bin/sh", "-c", ":"], subprocess.DEVNULL
                child = subprocess.Popen(
                    arguments,
                    stdin=null,
                    stdout=null,
                    stderr=said,
                    cwd="/",
                    pass_fds=launch.held,
                    start_new_session=True,
                )
        except (OSError, BackendError) as error:
            return Text("{name} could not be started ({why})", name=jail.NAME, why=error)
        (timer := threading.Timer(SECONDS, processes.kill_group, [child.pid])).start()
        code = child.wait()
        timer.cancel()
        said.seek(0)
        why = said.read().decode(errors="replace").strip().partition("\n")[0] or f"exit {code}"
    if code == -9:
        return Text("{name} did not answer in {seconds} seconds", name=jail.NAME, seconds=SECONDS)
    return Text("{name} failed ({why})", name=jail.NAME, why=why) if code else None
