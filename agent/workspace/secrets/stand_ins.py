"""The file that a sandbox shows in place of a file of secrets, and writing the card's edit of it back."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from agent.config.keys import HIDDEN
from agent.workspace.secrets import secret_file
from agent.workspace.secrets.secret_file import SecretFile


class EditRefused(Exception):
    """Why, for the model. The stand-in is as it was before the edit."""


@dataclass(frozen=True)
class StandIn:
    folder: Path  # In the app's home.
    real: Path
    path: str  # The real file's, in the project.

    @property
    def place(self) -> Path:
        return self.folder / hashlib.sha256(os.fsencode(self.real)).hexdigest()[:16]

    def update(self, original: SecretFile, values: Mapping[str, str]) -> SecretFile:
        """Returns the real file as it now is. `values` are those of all of the project's files, by placeholder."""
        record = self.place.with_suffix(".given")  # So that an edit is known even after a crash.
        given, now = secret_file.read(record), secret_file.read(self.place)
        try:
            if given is not None and now is not None and now not in (given, original.hidden):
                if given != original.hidden:
                    raise EditRefused("the person has changed the file meanwhile")
                original = self._write_back(original, now, values)
        finally:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for place, old in ((record, given), (self.place, now)):
                if old != original.hidden:
                    secret_file.overwrite(place, original.hidden)
        return original

    def _write_back(self, original: SecretFile, edited: bytes, values: Mapping[str, str]) -> SecretFile:
        new = secret_file.parse(self.path, secret_file.restored(edited, values))
        used = secret_file.placeholders_in(edited)
        if not original.values or not used >= original.values.keys():
            raise EditRefused("it would have deleted a real secret that a placeholder stands for")
        if secret_file.placeholders_in(new.data) or HIDDEN.encode() in edited:
            raise EditRefused("it would have put a placeholder or a mask where a real value belongs")
        if not all(any(values[found] in kept for kept in new.values.values()) for found in used & values.keys()):
            raise EditRefused("it would have put a secret under a name that does not mark it as one")
        secret_file.overwrite(self.real, new.data)
        return new
