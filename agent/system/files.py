"""Copying a file of any size, by reflink where the disk has that."""

import ctypes
import os
import shutil
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import IO

FICLONE = 0x40049409  # Linux's request for a reflink.
DRAFTS = ".writing-" + "[0-9a-f]" * 8  # The names that `replace` leaves, if it is killed.
_CAREFULLY = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


def opened(path: str | Path) -> FileIO:
    """For reading. It follows no link at the end of the path, and does not wait on a pipe."""
    return FileIO(os.open(path, os.O_RDONLY | _CAREFULLY))


def copy(source: IO[bytes], target: str | Path) -> None:
    """All of an open file into a new one, with its times and permissions."""
    info = os.fstat(source.fileno())
    if not (
        sys.platform == "darwin" and ctypes.CDLL(None).fclonefileat(source.fileno(), -2, os.fsencode(target), 0) == 0
    ):
        with open(target, "xb") as made:
            if not _reflink(source, made):
                source.seek(0)
                shutil.copyfileobj(source, made)
    os.chmod(target, info.st_mode & 0o777)
    os.utime(target, ns=(info.st_atime_ns, info.st_mtime_ns))


def copy_entry(source: str | Path, target: str | Path) -> None:
    """A file or a link."""
    if os.path.islink(source):
        os.symlink(os.readlink(source), target)
    else:
        with opened(source) as file:
            copy(file, target)


def replace(target: Path, source: Path, mode: int, keeps_time: bool = False) -> None:
    """A crash leaves the old content or the new, never a part."""
    draft = target.with_name(f".writing-{os.urandom(4).hex()}")
    try:
        with opened(source) as file:
            copy(file, draft)
        os.chmod(draft, 0o600)
        with open(draft, "r+b") as made:
            os.fsync(made.fileno())
        os.chmod(draft, mode)
        if not keeps_time:
            os.utime(draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _reflink(source: IO[bytes], target: IO[bytes]) -> bool:
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.ioctl(target, FICLONE, source.fileno())
            return True
    return False
