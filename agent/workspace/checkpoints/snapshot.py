"""What a folder held at one moment, and how that is stored: one line of JSON, and a further line for each change."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from agent.workspace.checkpoints import locking
from board.home import Home
from board.runs.edits import Entry

ON_THIS_MACHINE = ("local", "sandbox", "docker", "singularity")

Stamp = tuple[int, ...]  # What tells, without reading a file, that it is the same. It begins with the inode.


@dataclass
class Snapshot:
    entries: dict[str, Entry] = field(default_factory=dict)
    stamps: dict[str, Stamp] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)  # Folders that were not entered, and files that were not kept.
    is_too_large: bool = False  # To list. It has only the files that file tools wrote.

    @property
    def has_unkept_files(self) -> bool:
        return self.is_too_large or any(path in self.entries for path in self.left_out)

    def put(self, path: str, entry: Entry | None, stamp: Stamp = ()) -> None:
        if entry is None:
            self.entries.pop(path, None)
            self.stamps.pop(path, None)
        else:
            self.entries[path], self.stamps[path] = entry, stamp
        if entry and entry.kind == "file" and not entry.is_kept:
            self.left_out.add(path)
        else:
            self.left_out.discard(path)


def last(home: Home, workspace: str) -> Snapshot | None:
    try:
        return load(locking.snapshot_file(home, workspace).read_bytes())
    except (OSError, ValueError):
        return None


def dump(snapshot: Snapshot) -> bytes:
    return _line(vars(snapshot) | {"left_out": sorted(snapshot.left_out)})


def dump_change(snapshot: Snapshot, paths: Iterable[str]) -> bytes:
    """To be appended."""
    changed = [(path, snapshot.entries.get(path), snapshot.stamps.get(path, ())) for path in paths]
    return b"\n" + _line([changed, sorted(snapshot.left_out)])


def load(data: bytes) -> Snapshot:
    first, *later = data.split(b"\n")
    try:
        stored = json.loads(first)
        entries = {path: Entry(*entry) for path, entry in stored["entries"].items()}
        stamps = {path: tuple(stamp) for path, stamp in stored["stamps"].items()}
        loaded = Snapshot(entries, stamps, set(stored["left_out"]), stored["is_too_large"])
        for line in later:
            with suppress(ValueError):  # A crash has cut it off.
                changed, left_out = json.loads(line)
                for path, entry, stamp in changed:
                    loaded.put(path, entry and Entry(*entry), tuple(stamp))
                loaded.left_out = set(left_out)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("not a snapshot") from error
    return loaded


def _line(value: object) -> bytes:
    return json.dumps(value, check_circular=False, separators=(",", ":")).encode()
