"""Cards with their outcomes, and tables of them."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from benchmarks.tasks.attempt import Outcome
from benchmarks.tasks.task import TUNING


@dataclass(frozen=True)
class Row:
    family: str
    half: str
    title: str
    outcome: Outcome


def tell(row: Row, calls: bool) -> None:
    verdict = f"failed, as {row.outcome.fault}" if row.outcome.fault else "passed"
    spent = f"{row.outcome.steps} steps, {row.outcome.tokens_in:,} tokens in, {row.outcome.tokens_out:,} out"
    print(f"[{row.family}, {row.half}] {row.title}: {verdict} ({spent})", file=sys.stderr)
    for line in row.outcome.story if calls and row.half == TUNING else []:
        print(f"    {line[:300]}", file=sys.stderr)


def report(rows: list[Row]) -> str:
    groups: dict[tuple[str, str], list[Outcome]] = {}
    for row, family in [*((row, row.family) for row in rows), *((row, "all") for row in rows)]:
        groups.setdefault((family, row.half), []).append(row.outcome)
    lines = []
    for key, outcomes in groups.items():
        sums = [sum(getattr(outcome, name) for outcome in outcomes) for name in ("steps", "tokens_in", "tokens_out")]
        lines.append([*key, passed(outcomes), *(f"{total:,}" for total in sums)])
    return table(["Family", "Half", "Passed", "Steps", "Tokens in", "Tokens out"], lines)


def passed(outcomes: list[Outcome]) -> str:
    return f"{sum(outcome.fault is None for outcome in outcomes)} of {len(outcomes)}"


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])
