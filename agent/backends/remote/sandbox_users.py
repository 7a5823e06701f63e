"""Engines that share a home share its sandboxes, so the last one to leave stops each."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from filelock import FileLock

from agent.system import locks


class SandboxUsers:
    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._ours = folder / f"{name}.{os.urandom(6).hex()}.user"
        self._presence = FileLock(self._ours, thread_local=False)

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        self._folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._folder / f"{self._name}.turn")
        while not locks.take(lock):
            await asyncio.sleep(0.2)
        try:
            yield
        finally:
            lock.release()

    def join(self) -> None:
        self._presence.acquire()

    def leave(self) -> None:
        self._presence.release(force=True)
        with suppress(OSError):
            self._ours.unlink()

    def has_others(self) -> bool:
        for path in set(self._folder.glob(f"{self._name}.*.user")) - {self._ours}:
            if not locks.take(lock := FileLock(path)):
                return True
            lock.release()
            with suppress(OSError):
                path.unlink()
        return False
