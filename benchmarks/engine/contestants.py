"""Hermes Desktop, Hermes Agent's Kanban and Codex, each in a new home, with its defaults but for a run's limits."""

import json
import os
import re
import subprocess
import sys
import tempfile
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

HERMES_AGENT, CODEX = "hermes-agent==0.19.0", "@openai/codex@0.177.4"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hermes-desktop-tests")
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


def install_hermes_agent() -> Path:
    """Once, into the user's cache. It has a package named `agent` too, so it needs an environment of its own."""
    folder = CACHE / "peer"
    if not (program := folder / "bin" / "hermes").exists():
        print(f"Installing {HERMES_AGENT}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        subprocess.run(
            [folder / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check", HERMES_AGENT], check=True
        )
    return program


def install_codex() -> Path:
    folder = CACHE / CODEX.rpartition("/")[2]
    if not (program := folder / "node_modules" / ".bin" / "codex").exists():
        print(f"Installing {CODEX}", file=sys.stderr)
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--prefix", folder, CODEX], check=True)
    return program


class Ours:
    overhead = 0

    def __init__(self, folder: Path, url: str) -> None:
        self.store, self._added = _our_home(folder, url), list[int]()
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


class HermesAgent:
    overhead = 2

    def __init__(self, folder: Path, url: str) -> None:
        self._program, self._folder = install_hermes_agent(), folder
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


class OneCommand:
    """A program that is started for each piece of work. No login script of the user's slows it."""

    overhead = 0

    def __init__(self, command: list[str], variables: dict[str, str], spare: Path) -> None:
        self._command, self._variables, self._spare = (
            command,
            _plain() | {"HOME": tempfile.mkdtemp(dir=spare)} | variables,
            spare,
        )
        self._added, self._started = list[Path](), list[subprocess.Popen[bytes]]()

    def script(self, calls: list[Call]) -> list[Call]:
        return calls

    def add(self, folder: Path | None = None) -> None:
        self._added.append(folder or Path(tempfile.mkdtemp(dir=self._spare)))

    def start(self) -> None:
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        while self._added:
            self._started.append(subprocess.Popen(self._command, cwd=self._added.pop(), env=self._variables, **quiet))

    def is_idle(self) -> bool:
        return all(process.poll() is not None for process in self._started)

    def list_cards(self) -> None:
        raise NotImplementedError

    def processes(self) -> set[psutil.Process]:
        running = [psutil.Process(process.pid) for process in self._started if process.poll() is None]
        return {*running, *(child for process in running for child in process.children(recursive=True))}

    def close(self) -> None:
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
        until(self.is_idle)


class OurCommand(OneCommand):
    def __init__(self, folder: Path, url: str) -> None:
        _our_home(folder, url).close()
        command = [str(Path(sys.executable).with_name("hermes-desktop")), "run", "Do the work", "--dir", "."]
        super().__init__(command, {VARIABLE: str(folder)}, folder.parent)


class Codex(OneCommand):
    def __init__(self, folder: Path, url: str) -> None:
        folder.mkdir()
        local = f'name = "local"\nbase_url = "{url}"\nwire_api = "responses"\n'
        settings = f'model = "gpt-5.5"\nmodel_provider = "local"\n[model_providers.local]\n{local}'
        (folder / "config.toml").write_text(settings)
        command = [str(install_codex()), "exec", "--sandbox", "workspace-write", "--skip-git-repo-check", "Do the work"]
        super().__init__(command, {"CODEX_HOME": str(folder)}, folder.parent)

    def script(self, calls: list[Call]) -> list[Call]:
        return [("exec_command", {"cmd": call[1]["command"]}) if call[0] == "terminal" else call for call in calls]


def _our_home(folder: Path, url: str) -> Store:
    if cause := platforms.probe():
        sys.exit(f"The benchmark needs the sandbox, and {cause}.")
    store = Store(Home(folder))
    settings = {
        "model": {"base_url": url, "default": MODEL, "context_length": 1_000_000},
        "engine": {"max_running": 100},
        "agent": {"max_turns": 1000},
    }
    store.home.config.write_text(json.dumps(settings))
    return store


def _plain() -> dict[str, str]:
    """No key or proxy of the machine's, and with Python's compiled files, as an installed program has them."""
    return {name: value for name, value in os.environ.items() if re.fullmatch(r"PATH|HOME|LANG|SHELL|PYTHONPATH", name)}
