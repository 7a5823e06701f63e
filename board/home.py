"""The home folder, and where each thing lives in it."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from board.errors import Problem
from board.translatable import Text

VARIABLE = "HERMES_DESKTOP_HOME"
OUTER = "outer"  # In a trial's throw-away home, a link to the real one.


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def find(cls) -> "Home":
        """The folder that the environment names, else the platform's user data folder."""
        if named := os.environ.get(VARIABLE):
            return cls(Path(named).expanduser().resolve())
        from platformdirs import user_data_path

        return cls(user_data_path("hermes-desktop", appauthor=False).resolve())

    @property
    def outer(self) -> "Home":
        """The home whose keys and built-in model this one uses: itself, unless it is a trial's."""
        link = self.root / OUTER
        return Home(link.readlink()).outer if link.is_symlink() else self

    @property
    def state(self) -> Path:
        return self.root / "state.db"

    @cached_property
    def config(self) -> Path:
        return self.root / "config.yaml"

    @property
    def secrets(self) -> Path:
        return self.outer.root / ".env"

    def card_folders(self, card_id: int) -> list[Path]:
        """What a card keeps in the home, apart from its workspace."""
        return [self.root / kind / str(card_id) for kind in ("outputs", "sandboxes")]

    def replaced_by(self, card_id: int) -> Path:
        """Where the person's files are kept that accepting the card overwrote or deleted."""
        return self.root / "replaced" / str(card_id)

    def create(self) -> None:
        """Make the home, private to the user, unless it is there."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            remedy = Text("set HERMES_DESKTOP_HOME to a writable folder")
            raise Problem(
                "The home folder {path} cannot be made ({why})", remedy, path=self.root, why=error.strerror
            ) from error

    def folder(self, *names: str) -> Path:
        """A folder inside the home, such as `models`, `logs` or `run`, made on first use."""
        self.create()
        path = self.root
        for name in names:
            path /= name
            path.mkdir(mode=0o700, exist_ok=True)
        return path
