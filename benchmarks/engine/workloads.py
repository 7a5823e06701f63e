"""What each contestant is given. Every function returns its figures by name."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import psutil

from benchmarks.engine.contestants import Contestant, until
from benchmarks.engine.server import HOLD, Call, Server, Workload

Figures = dict[str, float]
STEPS = 20
RESULT = "word " * 39 + "end.\n"  # 200 bytes.


def start(server: Server, who: Contestant, times: int) -> Figures:
    """From just before the card is made ready."""
    found = []
    for _ in range(times):
        workload = server.begin(who.script([]))
        who.add()
        time.sleep(0.2)
        began = time.monotonic()
        who.start()
        _finish(who, workload)
        found.append(workload.at_step(0)[0].came - began)
    return {"median": statistics.median(found), "best": min(found), "first": found[0]}


def launch(server: Server, who: Contestant, times: int = 7) -> Figures:
    """In a repository of 100 files, from just before the program is started. The first time is left out."""
    found = []
    with _repository(100) as folder:
        for _ in range(times + 1):
            workload = server.begin(who.script([]))
            who.add(folder)
            began = time.monotonic()
            who.start()
            _finish(who, workload)
            found.append(workload.at_step(0)[0].came - began)
    return {"median": statistics.median(found[1:]), "bytes": workload.at_step(0)[0].size}


def reading(server: Server, who: Contestant, steps: int = STEPS) -> Figures:
    gaps = _gaps(server, who, [("read_file", {"path": f"d0/{each}.txt"}) for each in range(steps)], steps, "word word")
    return {"median": statistics.median(gaps[:STEPS]), "late": statistics.median(gaps[-STEPS:])}


def commands(server: Server, who: Contestant, files: int = 100) -> Figures:
    """Each command changes a file, so that there is always something to keep."""
    calls: list[Call] = [("terminal", {"command": f"echo step{each} | tee d0/0.txt"}) for each in range(STEPS)]
    return {"median": statistics.median(_gaps(server, who, calls, files, "step"))}


def traffic(server: Server, who: Contestant) -> Figures:
    """Twelve calls in all: the two that the peer's protocol needs are among its twelve."""
    reads: list[Call] = [("read_file", {"path": f"d0/{each}.txt"}) for each in range(12 - who.overhead)]
    workload = _work(server, who, reads, 12, "word word")
    return {"bytes": sum(each.size for each in workload.exchanges), "requests": len(workload.exchanges)}


def memory(server: Server, who: Contestant, cards: int = 10) -> Figures:
    """The greater of two looks, one as soon as every card has had its command's result."""
    script = who.script([("terminal", {"command": "echo step"}), HOLD])
    workload = server.begin(script)
    for _ in range(cards):
        who.add()
    who.start()
    until(lambda: len(workload.at_step(script.index(HOLD))) == cards)
    assert "step" in workload.last_results[-1], workload.last_results
    at_once = pss(who.processes())
    time.sleep(1)
    return {"bytes": max(at_once, pss(who.processes()))}


def listing(server: Server, who: Contestant) -> Figures:
    for _ in range(10):
        who.add()
    found = []
    for _ in range(9):
        began = time.monotonic()
        who.list_cards()
        found.append(time.monotonic() - began)
    return {"median": statistics.median(found)}


def pss(processes: set[psutil.Process]) -> int:
    total = 0
    for each in processes:
        with suppress(psutil.NoSuchProcess):
            total += each.memory_full_info().pss
    return total


def _gaps(server: Server, who: Contestant, calls: list[Call], files: int, expected: str) -> list[float]:
    """From each reply with one of these calls to the request that brings its result."""
    workload, first = _work(server, who, calls, files, expected), who.overhead // 2
    steps = [workload.at_step(each)[0] for each in range(first, first + len(calls) + 1)]
    return [after.came - before.left for before, after in pairwise(steps)]


def _work(server: Server, who: Contestant, calls: list[Call], files: int, expected: str) -> Workload:
    with _repository(files) as folder:
        workload = server.begin(who.script(calls))
        who.add(folder)
        who.start()
        _finish(who, workload)
    assert sum(expected in each for each in workload.last_results) >= len(calls), workload.last_results[-3:]
    return workload


@contextmanager
def _repository(files: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(files):
            (path := Path(folder, f"d{number // 1000}", f"{number}.txt")).parent.mkdir(exist_ok=True)
            path.write_text(f"{number:04} {RESULT[5:]}")
        settings = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
        for words in (["init", "-qb", "main"], ["add", "."], ["commit", "-qm", "Start"]):
            subprocess.run(["git", *settings, *words], cwd=folder, check=True)
        yield Path(folder)


def _finish(who: Contestant, workload: Workload) -> None:
    until(lambda: workload.at_step(len(workload.calls)), every=0.2)
    until(who.is_idle, every=0.2)
