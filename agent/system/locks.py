"""File locks that are tried, not waited for."""

from filelock import FileLock, Timeout


def take(lock: FileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True
