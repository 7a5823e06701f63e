"""Taking a snapshot of a folder, and keeping the raw bytes of whatever is new in it."""

import hashlib
import json
import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from agent.backends.local.folder_scan import SKIPPED
from agent.system import disk
from agent.workspace.checkpoints import locking
from board import text
from board.home import Home
from board.runs.edits import Entry
from board.translatable import Text

ON_THIS_MACHINE = ("local", "sandbox", "docker", "singularity")
LARGEST_FILE = 20_000_000
MOST_BYTES = 500_000_000
MOST_ENTRIES = 20_000
REMEMBERED = 8  # Workspaces whose latest snapshot stays in memory.
FRESH = 50_000_000  # Nanoseconds. A file this new can change again without its times showing it.


Stamp = tuple[int, ...]  # What tells, without reading a file, that it is the same. Empty if nothing does.


@dataclass(frozen=True)
class Snapshot:
    entries: dict[str, Entry] = field(default_factory=dict)
    stamps: dict[str, Stamp] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    is_too_large: bool = False


_parsed: dict[Path, tuple[bytes, Snapshot]] = {}  # Trusted only while the file holds the same bytes.


def last(home: Home, workspace: str) -> Snapshot | None:
    try:
        data = (stored_at := locking.snapshot_file(home, workspace)).read_bytes()
        known = _parsed.get(stored_at)
        return known[1] if known and known[0] == data else _remember(stored_at, data, load(data))
    except (OSError, ValueError):
        return None


def save(home: Home, workspace: str, snapshot: Snapshot, earlier: Snapshot | None = None) -> None:
    """Newer stamps alone are not worth a write: without them, another process just reads those files again."""
    known = _parsed.get(stored_at := locking.snapshot_file(home, workspace))
    if known and known[1] is earlier and replace(snapshot, stamps=known[1].stamps) == earlier:
        data = known[0]
    else:
        text.replace_file(stored_at, data := dump(snapshot), 0o600)
    _remember(stored_at, data, snapshot)


def dump(snapshot: Snapshot) -> bytes:
    return json.dumps(vars(snapshot), check_circular=False, separators=(",", ":")).encode()


def load(data: bytes) -> Snapshot:
    try:
        stored = json.loads(data)
        entries = {path: Entry(*entry) for path, entry in stored["entries"].items()}
        stamps = {path: tuple(stamp) for path, stamp in stored["stamps"].items()}
        return Snapshot(entries, stamps, stored["left_out"], stored["is_too_large"])
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("not a snapshot") from error


def size_limit() -> str:
    return Text("{count:,} files or {size} MB", count=MOST_ENTRIES, size=MOST_BYTES // 1_000_000)


def take(home: Home, workspace: str, earlier: Snapshot | None, must_fit: bool = False) -> Snapshot:
    """If the new files do not fit on the disk, it raises `LowDisk` if they `must_fit`, and else does not keep them."""
    made, earlier, settled = Snapshot(), earlier or Snapshot(), time.time_ns() - FRESH
    unknown, size = dict[str, os.stat_result](), 0
    for path, info in _walk(home, workspace, made.left_out):
        stamp = (info.st_ino, info.st_mode, info.st_size, info.st_mtime_ns, info.st_ctime_ns)
        if earlier.stamps.get(path) == stamp:
            made.entries[path] = earlier.entries[path]
        else:
            unknown[path] = info
        made.stamps[path] = stamp if stamp[4] < settled else ()
        size += stamp[2] if stamp[2] <= LARGEST_FILE else 0
        if len(made.stamps) > MOST_ENTRIES or size > MOST_BYTES:
            return Snapshot(is_too_large=True)
    needed = sum(info.st_size for info in unknown.values() if info.st_size <= LARGEST_FILE)
    if not (fits := not needed or needed <= max(disk.room(home.root), disk.LEAST // 2)) and must_fit:
        raise disk.LowDisk(home.root, needed)
    made.entries.update({path: entry(home, Path(workspace, path), info, fits) for path, info in unknown.items()})
    made.left_out.extend(
        path for path, entry in made.entries.items() if entry.content[:1] == "?" and entry.kind == "file"
    )
    made.left_out.sort()
    return made


def entry(home: Home, path: Path, info: os.stat_result, keeps: bool = True) -> Entry:
    mode = stat.S_IMODE(info.st_mode)
    if stat.S_ISDIR(info.st_mode):
        return Entry("folder", mode, "", 0)
    with suppress(OSError):
        if stat.S_ISLNK(info.st_mode):
            return Entry("link", 0, os.readlink(path), 0)
        if keeps and stat.S_ISREG(info.st_mode) and (data := _read(home, path, info)) is not None:
            return Entry("file", mode, keep(home, data), len(data))
    sign = f"?{info.st_size} {info.st_mtime_ns}"
    return Entry("file" if stat.S_ISREG(info.st_mode) else "other", mode, sign, info.st_size)


def content(home: Home, of: Entry) -> bytes:
    return _object(home, of.content).read_bytes()


def intact(home: Home, digest: str) -> bytes | None:
    """None if it is gone or damaged."""
    try:
        data = _object(home, digest).read_bytes()
    except OSError:
        return None
    return data if hashlib.sha256(data).hexdigest() == digest else None


def _read(home: Home, path: Path, info: os.stat_result) -> bytes | None:
    """A command may be putting a link or a pipe in the file's place just now."""
    # Closing the state file, even under another name, would drop this process's locks on it.
    is_ours = info.st_nlink > 1 and any(os.path.samestat(info, file.stat()) for file in home.root.glob("state.db*"))
    if info.st_size > LARGEST_FILE or is_ours:
        return None
    flags = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
    with os.fdopen(os.open(path, flags), "rb") as file:
        data = file.read(LARGEST_FILE + 1) if os.path.samestat(info, os.fstat(file.fileno())) else None
    return data if data is not None and len(data) <= LARGEST_FILE else None


def keep(home: Home, data: bytes) -> str:
    """Not synced, as a first snapshot may keep thousands of files; whatever writes one back asks if it is `intact`."""
    target = _object(home, digest := hashlib.sha256(data).hexdigest())
    if not (target.exists() and target.stat().st_size == len(data)):
        target.parent.mkdir(parents=True, exist_ok=True)
        (draft := target.with_suffix(f".{os.urandom(4).hex()}")).write_bytes(data)
        draft.replace(target)
    return digest


def _remember(stored_at: Path, data: bytes, snapshot: Snapshot) -> Snapshot:
    for path in [stored_at, *list(_parsed)[:-REMEMBERED]]:
        _parsed.pop(path, None)
    _parsed[stored_at] = data, snapshot
    return snapshot


def _walk(home: Home, workspace: str, left_out: list[str]) -> Iterator[tuple[str, os.stat_result]]:
    folders, own = [""], os.path.realpath(home.root)
    while folders:
        folder = folders.pop()
        try:
            listed = _listing(whole := os.path.join(workspace, folder))
        except OSError:
            left_out.append(folder)
            continue
        if folder and "pyvenv.cfg" in listed:
            left_out.append(folder)
            continue
        for name, info in listed.items():
            if stat.S_ISDIR(info.st_mode):
                if name in SKIPPED or os.path.normpath(whole + name) == own:
                    left_out.append(f"{folder}{name}/")
                    continue
                folders.append(f"{folder}{name}/")
            yield folder + name, info


def _listing(folder: str) -> dict[str, os.stat_result]:
    """Where it can, it spares the system from following the whole path again for each name."""
    handle = os.open(folder, os.O_RDONLY | getattr(os, "O_DIRECTORY", 0)) if os.listdir in os.supports_fd else None
    try:
        found = {}
        for name in os.listdir(folder if handle is None else handle):
            try:
                found[name] = os.lstat(folder + name if handle is None else name, dir_fd=handle)
            except FileNotFoundError:
                continue
        return found
    finally:
        if handle is not None:
            os.close(handle)


def _object(home: Home, digest: str) -> Path:
    return home.root / "checkpoints" / "objects" / digest[:2] / digest[2:]
