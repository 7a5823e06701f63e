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
from benchmarks.tasks import mini, quixbugs
from benchmarks.tasks.attempt import Bench
from benchmarks.tasks.families import FAMILIES
from benchmarks.tasks.measuring import WITHOUT, Row, measure, report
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
    parser.add_argument("--half", choices=(TUNING, HELD_OUT), help="only this half")
    parser.add_argument("--runs", type=count, default=1, help="how often to do it all (1)")
    parser.add_argument("--steps", type=count, default=20, help="the most for one card or subagent (20)")
    parser.add_argument("--seconds", type=count, default=600, help="the most for one card (600)")
    parser.add_argument("--calls", action="store_true", help="show the calls and results of the tuning cards")
    arguments = parser.parse_args()
    if arguments.mini and not (arguments.quixbugs and arguments.mini.is_file()):
        parser.error("--mini needs the path of the program `mini`, and --quixbugs")
    return arguments


def _installed(home: Home, name: str) -> str:
    model = catalog.resolve(home, name)
    if model.repository and not catalog.installed(home, model):
        print(f"Downloading {model.title}", file=sys.stderr)
    return asyncio.run(install(home, model, lambda step: None)).name


def _tell(row: Row, calls: bool) -> None:
    verdict = f"failed, as {row.outcome.fault}" if row.outcome.fault else "passed"
    spent = f"{row.outcome.steps} steps, {row.outcome.tokens_in:,} tokens in, {row.outcome.tokens_out:,} out"
    print(f"[{row.family}, {row.half}, skills: {row.skills}] {row.title}: {verdict} ({spent})", file=sys.stderr)
    for line in row.outcome.story if calls and row.half == TUNING else []:
        print(f"    {line[:300]}", file=sys.stderr)


def _rows(bench: Bench, family: Family, arguments: argparse.Namespace) -> Iterator[Row]:
    if not arguments.mini:
        return measure(bench, family, arguments.half)
    tasks = family.tasks()
    return (
        Row(family.name, half, task.title, WITHOUT, mini.attempt(bench, arguments.mini, task)) for half, task in tasks
    )


def main() -> None:
    arguments, home = _arguments(), Home.find()
    if cause := platforms.probe():
        raise Problem(f"The cards need the sandbox, which cannot be used, as {cause}; fix that, then try again.")
    families = [FAMILIES[name] for name in dict.fromkeys(arguments.family or FAMILIES)]
    if arguments.quixbugs:
        families = [quixbugs.family(arguments.quixbugs)]
    bench = Bench.of(home, arguments.model and _installed(home, arguments.model), arguments.steps, arguments.seconds)
    model = config_file.Config(bench.settings).model()
    starts_server, rows = model.built_in and not server.running(home), []
    try:
        if not arguments.mini:
            print(asyncio.run(model_check.check(home, model, NoProgress())), file=sys.stderr)
        for family in families * arguments.runs:
            for row in _rows(bench, family, arguments):
                rows.append(row)
                _tell(row, arguments.calls)
    finally:
        if starts_server:
            server.stop(home)
    print(f"Model: {model.name}. Runs of each card: {arguments.runs}. Steps a card: at most {arguments.steps}.\n")
    print(report(rows))


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)
