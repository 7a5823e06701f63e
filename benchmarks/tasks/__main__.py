"""Whether a model does the work, and whether it learns: `python -m benchmarks.tasks`. See docs/tasks.md."""

import argparse
import asyncio
import sys
from collections.abc import Iterator
from pathlib import Path

from agent.backends.sandbox import platforms
from agent.config import config_file
from agent.providers.base import NoProgress
from agent.providers.builtin import catalog, server
from agent.providers.builtin.install import install
from agent.run import model_check
from benchmarks.tasks import learning, measuring, mini, quixbugs
from benchmarks.tasks.attempt import Bench, attempt
from benchmarks.tasks.families import FAMILIES
from benchmarks.tasks.measuring import Row
from benchmarks.tasks.study import Study
from benchmarks.tasks.task import HELD_OUT, TUNING, Family
from board.errors import Problem
from board.home import Home


def count(typed: str) -> int:
    if int(typed) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(typed)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.tasks", description="Work cards that have checks.")
    parser.add_argument("--model", help="a built-in model's name, or a GGUF file; by default, your configured model")
    parser.add_argument("--family", action="append", choices=FAMILIES, help="only this one; may be repeated")
    parser.add_argument("--quixbugs", type=Path, metavar="FOLDER", help="instead, ten bugs from a clone of QuixBugs")
    parser.add_argument("--mini", type=Path, metavar="PROGRAM", help="have mini-swe-agent's `mini` fix those bugs")
    parser.add_argument("--learning", type=Path, metavar="FOLDER", help="measure learning, and keep the results there")
    parser.add_argument("--writer", metavar="MODEL", help="with --learning: the setting learning.model")
    parser.add_argument("--half", choices=(TUNING, HELD_OUT), help="only this half")
    parser.add_argument("--runs", type=count, default=1, help="how often to do it all (1)")
    parser.add_argument("--steps", type=count, default=20, help="the most for one card or subagent (20)")
    parser.add_argument("--seconds", type=count, default=600, help="the most for one card (600)")
    parser.add_argument("--calls", action="store_true", help="show the calls and results of the tuning cards")
    arguments = parser.parse_args()
    if arguments.mini and not (arguments.quixbugs and arguments.mini.is_file()):
        parser.error("--mini needs the path of the program `mini`, and --quixbugs")
    if arguments.learning and (arguments.quixbugs or arguments.runs > 1 or arguments.half == HELD_OUT):
        parser.error("--learning goes with neither --quixbugs, --runs nor --half held-out")
    if arguments.writer and not arguments.learning:
        parser.error("--writer needs --learning")
    return arguments


def _installed(home: Home, name: str) -> str:
    model = catalog.resolve(home, name)
    if model.repository and not catalog.installed(home, model):
        print(f"Downloading {model.title}", file=sys.stderr)
    return asyncio.run(install(home, model, lambda step: None)).name


def _rows(bench: Bench, family: Family, arguments: argparse.Namespace) -> Iterator[Row]:
    for half, task in family.tasks(arguments.half):
        outcome = mini.attempt(bench, arguments.mini, task) if arguments.mini else attempt(bench, task, {})
        measuring.tell(row := Row(family.name, half, task.title, outcome), arguments.calls)
        yield row


def _measure(bench: Bench, families: list[Family], arguments: argparse.Namespace) -> str:
    if arguments.learning:
        return learning.measure(Study(bench, arguments.learning), families, arguments.writer, arguments.half == TUNING)
    return measuring.report([row for family in families * arguments.runs for row in _rows(bench, family, arguments)])


def main() -> None:
    arguments, home = _arguments(), Home.find()
    if cause := platforms.probe():
        raise Problem(f"The cards need the sandbox, which cannot be used, as {cause}; fix that, then try again.")
    families = [
        FAMILIES[name]
        for name in dict.fromkeys(arguments.family or (learning.NAMES if arguments.learning else FAMILIES))
    ]
    if arguments.quixbugs:
        families = [quixbugs.family(arguments.quixbugs)]
    bench = Bench.of(home, arguments.model and _installed(home, arguments.model), arguments.steps, arguments.seconds)
    model = config_file.Config(bench.settings).model()
    starts_server = model.built_in and not server.running(home)
    try:
        if not arguments.mini:
            print(asyncio.run(model_check.check(home, model, NoProgress())), file=sys.stderr)
        report = _measure(bench, families, arguments)
    finally:
        if starts_server:
            server.stop(home)
    print(f"Model: {model.name}. Runs of each card: {arguments.runs}. Steps a card: at most {arguments.steps}.\n")
    print(report)


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)
