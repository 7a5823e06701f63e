"""The process behind a training run: it starts the three parts in turn, and ends all of them when one ends."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from agent.system import processes
from board.cards.running_commands import MARK_VARIABLE, Command

START_SECONDS = 1800  # For a part to begin listening; the trainer first loads a model.


def supervise(folder: Path, python: str, environment: str, api_port: int, trainer_port: int) -> str:
    config = ("--config", str(folder / "config.yaml"))
    parts = {
        "api": (["-m", "atroposlib.cli.run_api", "--host", "127.0.0.1", "--port", str(api_port)], api_port),
        "trainer": (["launch_training.py", *config], trainer_port),
        "environment": ([environment, "serve", *config], None),
    }
    started: dict[str, subprocess.Popen[bytes]] = {}
    for name, (words, port) in parts.items():
        with (folder / f"{name}.log").open("wb") as log:
            started[name] = subprocess.Popen([python, "-u", *words], stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        deadline = time.monotonic() + START_SECONDS
        while port is None or not _listens(port):
            for ended, child in started.items():
                if child.poll() is not None and (child.returncode or ended != "environment"):
                    is_done = ended == "trainer" and not child.returncode
                    return "finished" if is_done else f"failed, as its {ended} ended with {child.returncode}"
            if port and time.monotonic() > deadline:
                return f"failed, as its {name} did not begin to listen"
            time.sleep(0.2)
    raise AssertionError


def _listens(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


def main(folder: Path, python: str, environment: str, *ports: str) -> None:
    with FileLock(folder / "alive"):
        print(flush=True)
        if sys.stdin.readline():
            try:
                (folder / "ending").write_text(supervise(folder, python, environment, *map(int, ports)))
            finally:
                processes.end([Command(os.environ[MARK_VARIABLE], None, time.time())])


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
