"""Training runs. Each has a folder in the home, and outlives the card and the engine that started it."""

import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock
from ruamel.yaml import YAML

from agent.config import keys
from agent.config.config_file import Config
from agent.config.options.rl import KEYS
from agent.system import locks, processes
from agent.system.long_output import readable
from agent.tools.integrations import service
from agent.tools.integrations.rl.checkout import Checkout
from board import text
from board.cards.running_commands import MARK_VARIABLE, Command
from board.errors import BadInput, Problem, ToolError
from board.home import Home

PARTS = ("api", "trainer", "environment")


@dataclass(frozen=True)
class Run:
    folder: Path
    environment: str
    port: int
    command: Command

    @property
    def id(self) -> int:
        return int(self.folder.name)

    @property
    def state(self) -> str:
        if locks.take(lock := FileLock(self.folder / "alive")):
            lock.release()
            return ending.read_text() if (ending := self.folder / "ending").exists() else "interrupted"
        return "running"

    @property
    def line(self) -> str:
        return f"Run {self.id} ({self.environment}): {self.state}"


def every(home: Home) -> list[Run]:
    found = []
    for record in (home.root / "training").glob("*/run.json"):
        stored = json.loads(record.read_bytes())
        found.append(Run(record.parent, stored["environment"], stored["port"], Command(**stored["command"])))
    return sorted(found, key=lambda run: run.id)


def get(home: Home, run_id: int) -> Run:
    if run := next((run for run in every(home) if run.id == run_id), None):
        return run
    raise BadInput("There is no training run {id}", id=run_id)


def start(home: Home, configured: Config, environment: str, overrides: dict[str, Any]) -> Run:
    checkout = Checkout(configured)
    if environment not in checkout.environments():
        raise ToolError(f"There is no environment “{environment}”; name one as rl_list_environments does.")
    if not checkout.python.is_file():
        raise ToolError(f"{checkout.python} does not exist; the person can set rl.python.")
    if not keys.is_set(home, KEYS[0]):
        raise ToolError(f"Training needs {KEYS[0]}; the person can store it under Settings › Keys.")
    settings = checkout.settings(overrides)
    api, trainer = settings["env"].get("rollout_server_url"), (settings.get("openai") or [{}])[0].get("base_url")
    ports = [urlsplit(str(api or "")).port or 8000, urlsplit(str(trainer or "")).port or 8001]
    with FileLock(home.folder("training") / "starting"):
        if running := [run.id for run in every(home) if run.state == "running"]:
            raise ToolError(f"Run {running[0]} is still going; only one can at a time.")
        for port in filter(_is_taken, ports):
            raise ToolError(f"Another program is using port {port}, which training needs.")
        numbers = (int(entry.name) for entry in home.folder("training").iterdir() if entry.name.isdecimal())
        folder = home.folder("training", str(max(numbers, default=0) + 1))
        YAML(typ="safe", pure=True).dump(settings, folder / "config.yaml")
        mark, hidden = os.urandom(12).hex(), keys.secret_names(configured)
        variables = {name: value for name, value in os.environ.items() if name not in hidden}
        variables |= {name: value for name in KEYS if (value := keys.value(home, name))} | {MARK_VARIABLE: mark}
        words = [__package__ + ".supervisor", folder, checkout.python, environment, *ports]
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", *map(str, words)],
            cwd=checkout.folder,
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert child.stdin and child.stdout
        with child.stdin, child.stdout:  # It starts nothing until it is recorded, and is told so.
            run = Run(folder, environment, ports[0], Command(mark, child.pid, time.time()))
            record = {"environment": environment, "port": run.port, "command": asdict(run.command)}
            text.replace_file(folder / "run.json", json.dumps(record).encode(), 0o600)
            if not child.stdout.readline():
                raise ToolError("The run's supervisor would not start; try again.")
            child.stdin.write(b"go\n")
    return run


def stop(home: Home, run_id: int) -> Run:
    if (run := get(home, run_id)).state in ("running", "interrupted"):
        processes.end([run.command])
        (run.folder / "ending").write_text("stopped")
    return run


async def report(run: Run) -> str:
    lines = [run.line]
    if run.state == "running":
        try:
            status = await service.json("Atropos", "GET", f"http://127.0.0.1:{run.port}/status", seconds=5) or {}
            lines.append(f"Step {status.get('current_step', '?')}; {status.get('queue_size', '?')} groups queued.")
        except Problem as problem:
            lines.append(str(problem))
    for log in (path for part in PARTS if (path := run.folder / f"{part}.log").exists()):
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - 1500))
            lines.append(f"End of {log.name}:\n{readable(file.read().decode(errors='replace')).strip()}")
    return "\n".join(lines)


def _is_taken(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return True
    return False
