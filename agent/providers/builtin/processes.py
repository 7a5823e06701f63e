"""What installing and serving both need to work beside other processes: children, and locks that can be awaited."""

import asyncio
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock

from agent.system import locks

POLL = 0.05


def spawn(module: str, *arguments: str, log: Path) -> subprocess.Popen[bytes]:
    """Start one of this package's modules, out of reach of our terminal's signals, with its output in a fresh log."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with log.open("wb") as output:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.anchor,  # So that it keeps no folder of the user's in use.
            start_new_session=True,
            creationflags=flags,
        )
    # asyncio's own children are killed with their loop. This thread sets `returncode` and leaves no zombie.
    threading.Thread(target=child.wait, name=f"wait for {module}", daemon=True).start()
    return child


def log_tail(log: Path) -> str:
    try:
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - 20_000))
            return file.read().decode(errors="replace").strip()
    except OSError:
        return ""


def is_held(path: Path) -> bool:
    lock = FileLock(path)
    if not locks.take(lock):
        return True
    lock.release()
    return False


@asynccontextmanager
async def holding(path: Path, waiting: Callable[[], None]) -> AsyncIterator[None]:
    """Hold an OS lock, against other tasks as well as other processes. `waiting` is called once if that takes long."""
    lock = FileLock(path)
    tries = 0
    while not locks.take(lock):
        tries += 1
        if tries == 2:  # The first miss may only have met someone looking at the lock.
            waiting()
        await asyncio.sleep(POLL)
    try:
        yield
    finally:
        lock.release()
