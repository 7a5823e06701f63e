"""The raw bytes of files, kept in the home under their SHA-256, and shared by all cards."""

import hashlib
import os
import stat
from contextlib import suppress
from io import FileIO
from pathlib import Path

from agent.system import files
from board.home import Home
from board.runs.edits import Entry

IN_MEMORY = 1_000_000  # Bytes of a file that is read whole.


def entry(home: Home, path: str | Path, info: os.stat_result, keeps: bool = True) -> Entry:
    """What is at a path now. A file's content is kept, if it can be."""
    mode = stat.S_IMODE(info.st_mode)
    if stat.S_ISDIR(info.st_mode):
        return Entry("folder", mode, "", 0)
    with suppress(OSError):
        if stat.S_ISLNK(info.st_mode):
            return Entry("link", 0, os.readlink(path), 0)
        if keeps and stat.S_ISREG(info.st_mode) and not _is_the_state_file(home, info):
            with files.opened(path) as file:
                if os.path.samestat(info, os.fstat(file.fileno())):  # A command may have put another there just now.
                    return Entry("file", mode, *_keep_file(home, file, info.st_size))
    sign = f"?{info.st_size} {info.st_mtime_ns}"
    return Entry("file" if stat.S_ISREG(info.st_mode) else "other", mode, sign, info.st_size)


def keep(home: Home, data: bytes) -> str:
    """Not synced, as a first snapshot may keep thousands of files; whatever writes one back asks if it `is_intact`."""
    if not _has(home, digest := hashlib.sha256(data).hexdigest(), len(data)):
        (draft := _draft(home, digest)).write_bytes(data)
        draft.replace(place(home, digest))
    return digest


def read(home: Home, of: Entry) -> bytes:
    return place(home, of.content).read_bytes()


def is_intact(home: Home, digest: str) -> bool:
    with suppress(OSError):
        return _digest(place(home, digest)) == digest
    return False


def place(home: Home, digest: str) -> Path:
    return home.root / "checkpoints" / "objects" / digest[:2] / digest[2:]


def _keep_file(home: Home, file: FileIO, size: int) -> tuple[str, int]:
    if size <= IN_MEMORY:
        return keep(home, data := file.read(2 * IN_MEMORY)), len(data)
    if _has(home, digest := hashlib.file_digest(file, "sha256").hexdigest(), size):
        return digest, size
    draft = _draft(home, digest)
    try:
        files.copy(file, draft)
        draft.chmod(0o600)
        os.utime(draft)
        digest, size = _digest(draft), draft.stat().st_size  # The file may have changed meanwhile.
        place(home, digest).parent.mkdir(exist_ok=True)
        draft.replace(place(home, digest))
    finally:
        draft.unlink(missing_ok=True)
    return digest, size


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _has(home: Home, digest: str, size: int) -> bool:
    with suppress(OSError):
        return place(home, digest).stat().st_size == size
    return False


def _draft(home: Home, digest: str) -> Path:
    (target := place(home, digest)).parent.mkdir(parents=True, exist_ok=True)
    return target.with_suffix(f".{os.urandom(4).hex()}")


def _is_the_state_file(home: Home, info: os.stat_result) -> bool:
    """Closing it, even under another name, would drop this process's locks on it."""
    return info.st_nlink > 1 and any(os.path.samestat(info, file.stat()) for file in home.root.glob("state.db*"))
