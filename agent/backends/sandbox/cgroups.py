"""A cgroup for each sandbox, where the system delegates them. It stops what is too fast for the watchdog."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from agent.backends.local.watchdog import MOST_THREADS

ROOT, OWN = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
PREFIX = "hermes-desktop-"
MARGIN = 1.2  # Above the watchdog's limit, as the watchdog can tell which command to end.


@dataclass
class Cgroup:
    folder: Path
    _kills: int = 0

    def has_killed(self) -> bool:
        """Whether the kernel has ended a process for its memory since this was last asked."""
        before = self._kills
        with suppress(OSError):
            if found := re.search(r"oom_kill (\d+)", (self.folder / "memory.events").read_text()):
                self._kills = int(found[1])
        return self._kills > before

    def remove(self) -> bool:
        """It fails while a process is left."""
        with suppress(OSError):
            self.folder.rmdir()
        return not self.folder.exists()


def enclose(mark: str, pid: int, memory: int) -> Cgroup | None:
    """Put a process and its children under the limits."""
    if (parent := delegated()) is None:
        return None
    cgroup = Cgroup(parent / f"{PREFIX}{os.getpid()}-{mark}")
    try:
        cgroup.folder.mkdir()
        (cgroup.folder / "memory.max").write_text(str(int(memory * MARGIN)))
        (cgroup.folder / "pids.max").write_text(str(MOST_THREADS))
        with suppress(OSError):  # There is no such file where swap is not accounted.
            (cgroup.folder / "memory.swap.max").write_text("0")
        for member in (pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))):
            (cgroup.folder / "cgroup.procs").write_text(str(member))
    except (OSError, psutil.Error):
        cgroup.remove()
        return None
    return cgroup


@cache
def delegated() -> Path | None:
    """The nearest cgroup around ours that is the user's and can limit its children, as systemd's `app.slice` is."""
    with suppress(OSError):
        if found := re.search(r"(?m)^0::/(.*/user@\d+\.service)/(.*)", OWN.read_text()):
            for folder in (ROOT / found[1] / inner for inner in Path(found[2]).parents):
                controllers = (folder / "cgroup.subtree_control").read_text().split()
                if {"memory", "pids"} <= set(controllers) and os.access(folder, os.W_OK):
                    _remove_abandoned(folder)
                    return folder
    return None


def _remove_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        if (found := re.fullmatch(rf"{PREFIX}(\d+)-\w+", folder.name)) and not psutil.pid_exists(int(found[1])):
            Cgroup(folder).remove()
