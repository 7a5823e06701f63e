"""The files through which a home's model server and its clients find each other."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Load:
    """What a server is asked to load. A different one needs a new server."""

    path: str
    modified: int  # So that a file replaced under the same name counts as different.
    window: int


@dataclass(frozen=True)
class Record:
    """A server, as it describes itself."""

    pid: int
    load: Load
    key: str = field(repr=False)
    url: str = ""  # Empty while it loads.


class RunFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.server_lock = folder / "builtin.lock"  # Held by the server for as long as it lives.
        # Held by the client whose request is under way. A server is only started, replaced or retired under it.
        self.request_lock = folder / "builtin.turn.lock"
        self.record = folder / "builtin.json"  # Last modified when the server was last used.

    def read(self) -> Record | None:
        try:
            stored = json.loads(self.record.read_bytes())
            return Record(**stored | {"load": Load(**stored["load"])})
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def write(self, record: Record) -> None:
        """Written in place, as Windows cannot replace a file that is being read; half a record reads as none."""
        with open(os.open(self.record, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
            json.dump(asdict(record), file)

    def mark_used(self) -> None:
        with suppress(OSError):
            os.utime(self.record)
