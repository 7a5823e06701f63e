"""Hermes Desktop and Hermes Agent's Kanban, each in a new home, with its defaults but for the limits on a run."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import psutil

from agent.actions.cards import Actions
from agent.backends.sandbox import platforms
from benchmarks.engine.server import MODEL, Call
from board.db.store import Store
from board.home import VARIABLE, Home
from board.runs import leases, queue
from board.statuses import Status

PEER = "hermes-agent==0.19.0"
MARK = "HERMES_BENCHMARK_HOME"


class Contestant(Protocol):
    overhead: int  # Calls that its protocol adds to a card.

    def script(self, calls: list[Call]) -> list[Call]: ...

    def add(self, folder: Path | None = None) -> None: ...

    def start(self) -> None:
        """Let the cards that were added run, as soon as it can be made to."""

    def is_idle(self) -> bool: ...

    def list_cards(self) -> None: ...

    def processes(self) -> set[psutil.Process]: ...

    def close(self) -> None: ...


def until(condition: Callable[[], object], seconds: float = 300, every: float = 0.05) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("A contestant did not get on with its workload.")
        time.sleep(every)


def install_peer() -> Path:
    """Once, into the user's cache. It has a package named `agent` too, so it needs an environment of its own."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hermes-desktop-tests", "peer")
    if not (program := folder / "bin" / "hermes").exists():
        print(f"Installing {PEER}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check", PEER], check=True)
    return program


class Ours:
    overhead = 0

    def __init__(self, folder: Path, url: str) -> None:
        if cause := platforms.probe():
            sys.exit(f"The benchmark needs the sandbox, and {cause}.")
        self.store, self._added = Store(Home(folder)), list[int]()
        settings = {
            "model": {"base_url": url, "default": MODEL, "context_length": 1_000_000},
            "engine": {"max_running": 100},
            "agent": {"max_turns": 1000},
        }
        self.store.home.config.write_text(json.dumps(settings))
        self._variables = _plain() | {VARIABLE: str(folder)}
        self._command = [sys.executable, "-P", "-m", "hermes_desktop"]
        serve = [*self._command, "serve", "--until-input-ends"]
        self.engine = subprocess.Popen(serve, stdin=subprocess.PIPE, env=self._variables)
        until(lambda: leases.living_engines(self.store))
        time.sleep(2)

    def script(self, calls: list[Call]) -> list[Call]:
        return calls

    def add(self, folder: Path | None = None) -> None:
        self._added.append(Actions(self.store).add("Do the work", folder=folder and str(folder)).id)

    def start(self) -> None:
        while self._added:
            Actions(self.store).move(self._added.pop(), Status.READY)

    def is_idle(self) -> bool:
        return not queue.is_busy(self.store)

    def list_cards(self) -> None:
        subprocess.run([*self._command, "list"], env=self._variables, check=True, capture_output=True)

    def processes(self) -> set[psutil.Process]:
        return {engine := psutil.Process(self.engine.pid), *engine.children(recursive=True)}

    def close(self) -> None:
        self.engine.communicate()
        self.store.close()


class Peer:
    overhead = 2

    def __init__(self, folder: Path, url: str) -> None:
        self._program, self._folder = install_peer(), folder
        settings = {
            "model": {
                "provider": "custom",
                "default": MODEL,
                "base_url": url,
                "api_key": "none",
                "context_length": 1_000_000,
            },
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "model_catalog": {"enabled": False},
        }
        folder.mkdir()
        (folder / "config.yaml").write_text(json.dumps(settings))
        self._variables = _plain() | dict.fromkeys(("HOME", "HERMES_HOME", MARK), str(folder))
        self._variables["PATH"] = f"{self._program.parent}{os.pathsep}{os.defpath}"
        self._kanban("init")

    def script(self, calls: list[Call]) -> list[Call]:
        return [("kanban_show", {}), *calls, ("kanban_complete", {"summary": "Done."})]

    def add(self, folder: Path | None = None) -> None:
        self._kanban("create", "Do the work", "--assignee", "default", *["--workspace", f"dir:{folder}"] * bool(folder))

    def start(self) -> None:
        self._kanban("dispatch")

    def is_idle(self) -> bool:
        return not self.processes()

    def list_cards(self) -> None:
        self._kanban("list")

    def processes(self) -> set[psutil.Process]:
        """Its workers leave their parent, so they are known by a variable that only they inherit."""
        found = set()
        for each in psutil.process_iter():
            with suppress(psutil.Error):
                found |= {each} if each.environ().get(MARK) == str(self._folder) else set()
        return found

    def close(self) -> None:
        for each in self.processes():
            with suppress(psutil.Error):
                each.kill()
        until(self.is_idle)

    def _kanban(self, *words: str) -> None:
        command = [self._program, "kanban", *words]
        subprocess.run(command, env=self._variables, cwd=self._folder, check=True, capture_output=True)


def _plain() -> dict[str, str]:
    """No key or proxy of the machine's, and with Python's compiled files, as an installed program has them."""
    return {name: value for name, value in os.environ.items() if re.fullmatch(r"PATH|HOME|LANG|SHELL|PYTHONPATH", name)}
