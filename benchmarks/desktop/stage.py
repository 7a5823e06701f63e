"""A screen, a model that streams, and the app as a person starts it.

This process loads no Qt, as it would then share the window's pages and make the window look smaller.
"""

import json
import mmap
import os
import random
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from agent.backends.sandbox import platforms
from benchmarks.engine import contestants, server
from benchmarks.engine.contestants import until
from board.db import key_values
from board.db.store import Store
from board.home import VARIABLE, Home
from board.runs import leases

APP = ("-m", "hermes_desktop")
ARRANGEMENT = "window.arrangement"
PROSE = (
    "I will read the **notes** first, then run `make test` and see what fails. The report needs three changes, and"
    " each is small:\n\n- the totals are added twice\n- one date is in another format\n- a heading is missing\n\n"
    "```python\ntotal = sum(row.cost for row in rows)\n```\n\n"
)
WORDS = PROSE.split(" ")


class Screen:
    """Xvfb, with its pixels in a file."""

    def __init__(self, folder: Path) -> None:
        ours, theirs = os.pipe()
        options = ["-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset", "-fbdir", str(folder)]
        command = ["Xvfb", "-displayfd", str(theirs), *options]
        self._server = subprocess.Popen(command, pass_fds=[theirs], stderr=subprocess.DEVNULL)
        os.close(theirs)
        with os.fdopen(ours) as told:
            self._variables = contestants._plain() | {"DISPLAY": f":{told.readline().strip()}"}
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack_from(">20I", self._pixels)  # Of the XWD format; a table of colours follows it.
        self._first, self._line = header[0] + 12 * header[19], header[12]

    def colours(self, x: int, y: int, width: int) -> set[str]:
        start = self._first + y * self._line + 4 * x
        line = self._pixels[start : start + 4 * width]
        return {f"#{each & 0xFFFFFF:06x}" for (each,) in struct.iter_unpack("<I", line)}

    @contextmanager
    def python(self, home: Path, *arguments: str) -> Iterator["subprocess.Popen[str]"]:
        variables, pipe = self._variables | {VARIABLE: str(home)}, subprocess.PIPE
        command = [sys.executable, "-P", *arguments]
        with subprocess.Popen(command, env=variables, stdin=pipe, stdout=pipe, text=True) as process:
            try:
                yield process
            finally:
                process.terminate()

    def close(self) -> None:
        self._server.terminate()
        self._server.wait()


class Talker(server.Server):
    """Before each scripted reply it streams some words, one to a chunk."""

    def __init__(self) -> None:
        super().__init__()
        self.RequestHandlerClass = _Streaming
        self.chunks, self.pause, self.random = range(1), 0.0, random.Random(1)

    def script(self, calls: list[server.Call], chunks: range = range(1), pause: float = 0) -> server.Workload:
        self.chunks, self.pause = chunks, pause
        return self.begin(calls)


class _Streaming(server._Handler):
    server: Talker

    def _send(self, kind: str, text: str, status: int = 200) -> None:
        if kind != "text/event-stream":
            super()._send(kind, text, status)
            return
        self.wfile.write(f"HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n".encode())
        began = time.monotonic()
        for number in range(self.server.random.choice(self.server.chunks)):
            time.sleep(max(0, began + number * self.server.pause - time.monotonic()))
            chunk = {"choices": [{"index": 0, "delta": {"content": f"{WORDS[number % len(WORDS)]} "}}]}
            self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
        self.wfile.write(text.encode())


class App:
    """A home whose model is the scripted one, and once it is open, its window and all that the window starts."""

    def __init__(self, folder: Path, screen: Screen, talker: Talker) -> None:
        if cause := platforms.probe():
            sys.exit(f"The benchmark needs the sandbox, and {cause}.")
        self.store, self.screen, self.talker = Store(Home(folder)), screen, talker
        settings = {
            "model": {"base_url": talker.url, "default": server.MODEL, "context_length": 1_000_000},
            "engine": {"max_running": 50},
            "agent": {"max_turns": 1000},
        }
        self.store.home.config.write_text(json.dumps(settings))

    @contextmanager
    def open(self, card: int | None = None, program: tuple[str, ...] = APP) -> Iterator["subprocess.Popen[str]"]:
        """With that card open, as when the window was left so. It yields once the start's work is over."""
        left = {"geometry": "", "board": 1, "folded": [], "filter": {}, "page": None, "card": card}
        key_values.put(self.store, ARRANGEMENT, json.dumps(left))
        with self.screen.python(self.store.home.root, *program) as process:
            self._window = psutil.Process(process.pid)
            until(lambda: leases.living_engines(self.store), 60)
            time.sleep(1)
            self.settle()
            yield process
            shown = json.loads(key_values.get(self.store, ARRANGEMENT) or "")
            assert shown["geometry"] and shown["card"] == card, shown

    def settle(self) -> None:
        """Until a whole second has cost next to nothing."""
        before = -1.0
        while (now := self.cpu()) - before > 0.03:
            before = now
            time.sleep(1)

    def processes(self) -> set[psutil.Process]:
        return {self._window, *self._window.children(recursive=True)}

    def cpu(self) -> float:
        """Seconds, with those of the processes that have ended."""
        total = 0.0
        for each in self.processes():
            with suppress(psutil.NoSuchProcess):
                total += sum(each.cpu_times()[:4])
        return total

    def written(self) -> int:
        total = 0
        for each in self.processes():
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                total += each.io_counters().write_chars
        return total

    def close(self) -> None:
        self.store.close()
