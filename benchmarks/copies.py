"""What a large folder costs: installed dependencies at a card's start, and working files at each step.

python -m benchmarks.copies [FILES]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.engine.contestants import Ours, until
from benchmarks.engine.server import Call, Server

ROUNDS, STEPS, FEW = 5, 30, 100


class Times(NamedTuple):
    start: float  # From Ready to the first request.
    steps: list[float]  # From each reply to the next request.


def project(folder: Path, working: int, installed: int, is_repository: bool) -> Path:
    for top, count in (("src", working), ("node_modules", installed)):
        for number in range(count):
            (path := folder / top / f"d{number // 100}" / f"{number}.js").parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"export const value = {number};\n")
    if is_repository:
        (folder / ".gitignore").write_text("node_modules\n")
        commit = "git -c user.name=a -c user.email=a@b.invalid -c gc.auto=0 commit -qm first"
        subprocess.run(f"git init -q && git add . && {commit} && git gc -q", shell=True, cwd=folder, check=True)
    return folder


def card(server: Server, app: Ours, folder: Path, commands: list[str]) -> Times:
    calls: list[Call] = [("terminal", {"command": f"{command} && echo worked"}) for command in commands]
    workload = server.begin(calls)
    app.add(folder)
    began = time.monotonic()
    app.start()
    until(lambda: workload.at_step(len(calls)), every=0.2)
    until(app.is_idle, every=0.2)
    assert workload.last_results == ["worked"] * len(calls), workload.last_results
    steps = [workload.at_step(step)[0] for step in range(len(calls) + 1)]
    return Times(steps[0].came - began, [after.came - before.left for before, after in pairwise(steps)])


def measure(server: Server, app: Ours, top: Path, many: int, is_repository: bool) -> None:
    small, installed, large = (
        project(top / name, working, dependencies, is_repository)
        for name, working, dependencies in (("small", FEW, 0), ("installed", FEW, many), ("large", many, 0))
    )
    kind, last = "Repository" if is_repository else "Plain folder", f"d{(many - 1) // 100}/{many - 1}.js"
    without, given = [], []
    for _ in range(ROUNDS):  # Until a first command has ended, as the sandbox starts with that.
        for found, folder, command in ((without, small, "true"), (given, installed, f"test -f node_modules/{last}")):
            times = card(server, app, folder, [command])
            found.append(times.start + times.steps[0])
    added = statistics.median(given) - statistics.median(without)
    print(
        f"| {kind}: start, with {many:,} files of dependencies | {added * 1000:+,.0f} ms | Under a second |", flush=True
    )
    edits = [f"echo {step} >> src/d0/{step}.js" for step in range(STEPS)]
    runs = [(card(server, app, small, edits), card(server, app, large, edits)) for _ in range(2)]
    few, lots = (statistics.median(step for run in side for step in run.steps[1:]) for side in zip(*runs, strict=True))
    figure = f"{lots * 1000:.1f} ms, {lots / few:.2f} times the {few * 1000:.1f} ms among {FEW}"
    print(f"| {kind}: a step among {many:,} working files | {figure} | 1.5 times |")
    start, first = runs[-1][1].start, runs[-1][1].steps[0]
    print(f"| … making that copy; its first step, which lists it | {start:.1f} s; {first:.1f} s | |", flush=True)


def main() -> None:
    many, server = int(sys.argv[1]) if sys.argv[1:] else 100_000, Server()
    print("| Measure | Figure | Target |\n|---|---|---|")
    for is_repository in (True, False):
        with tempfile.TemporaryDirectory() as top, closing(Ours(Path(top, "home"), server.url)) as app:
            measure(server, app, Path(top), many, is_repository)


if __name__ == "__main__":
    main()
