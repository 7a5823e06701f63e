"""The folder of a learning measurement: a home of its own, and each result as it comes, so that it can be resumed."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from agent.config import config_file
from agent.jobs.trials import temporary_homes
from benchmarks.tasks.attempt import Bench, Outcome
from board.errors import BadInput
from board.home import Home


class Study:
    def __init__(self, bench: Bench, folder: Path) -> None:
        self.bench, self.folder = bench, folder.resolve()
        self.home, self._log = Home(self.folder / "home"), self.folder / "results.jsonl"
        if not self._log.exists():
            if self.folder.exists() and any(self.folder.iterdir()):
                raise BadInput("{folder} holds something else", "name a new folder", folder=self.folder)
            temporary_homes.create(self.home, bench.real)
            self.home.folder("skills")  # So it gets no starter skills.
            config_file.change(self.home, bench.settings)
            self._log.touch()
        self._results: dict[str, Any] = dict(map(json.loads, self._log.read_text(encoding="utf-8").splitlines()))
        if self.once("settings", lambda: bench.settings) != bench.settings:
            raise BadInput("{folder} was begun with other settings", "use those, or a new folder", folder=self.folder)

    def once(self, name: str, measure: Callable[[], object]) -> Any:
        """What was measured under this name, now or in an earlier run."""
        if name not in self._results:
            line = json.dumps([name, measure()], default=asdict)
            with self._log.open("a", encoding="utf-8") as file:
                file.write(f"{line}\n")
            self._results[name] = json.loads(line)[1]
            print(f"Done: {name}", file=sys.stderr)
        return self._results[name]

    def outcome(self, name: str, measure: Callable[[], Outcome]) -> Outcome:
        return Outcome(**self.once(name, measure))
