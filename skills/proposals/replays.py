"""A past card worked again from its start, with a proposed change or without it, and how two such runs compare."""

from dataclasses import dataclass, field
from statistics import mean
from typing import Any, Literal

from board.translatable import restored

# A card that the skill is for; one that it should not disturb; or the one that it came from, which does not count.
Role = Literal["related", "unrelated", "source"]
# The card's check; changes that are the very ones accepted; or a model that compared them.
Judge = Literal["check", "same", "model"]
Effect = Literal["better", "worse", "same"]
FEWER_STEPS = 3  # Where both sides pass, one is better if it saves this many steps, and a third of them.


@dataclass(frozen=True)
class Differences:
    """What the card had, and its replay did not."""

    paths: list[str] = field(default_factory=list)
    toolsets: list[str] = field(default_factory=list)
    comments: int = 0
    grants: bool = False
    backend: str | None = None


@dataclass(frozen=True)
class Call:
    title: str
    failed: bool
    output: str


@dataclass(frozen=True)
class Run:
    passed: bool
    ending: str | None  # What stopped it short of a result, as a `WaitKind`.
    steps: int
    tokens: int
    cost: float | None
    loaded: bool  # Whether it loaded a skill that the proposal is about.
    asked: int  # Questions and requests, which nobody was there for.
    result: str
    judge: Judge | None = None
    judgement: str = ""  # Why it was judged so.
    skills: list[str] = field(default_factory=list)  # All that it loaded.
    scripts: list[str] = field(default_factory=list)  # The skills of which it ran a script.
    calls: list[Call] = field(default_factory=list)
    diff: str = ""
    left_out: Differences = field(default_factory=Differences)

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Run":
        values = restored(stored)
        values["calls"] = [Call(**restored(call)) for call in values.get("calls", [])]
        values["left_out"] = Differences(**values.get("left_out", {}))
        return cls(**values)


@dataclass(frozen=True)
class Replay:
    id: int
    card: int
    role: Role
    round: int
    has_change: bool
    is_outdated: bool  # It was of an earlier text of the proposal.
    setup: str | None  # A digest of all that it was given.
    run: Run | None
    skipped: str | None  # Why it could not be run, or not be judged.

    @property
    def is_due(self) -> bool:
        return not (self.run or self.skipped or self.is_outdated)


@dataclass(frozen=True)
class Side:
    """A card's runs with the change, or those without it."""

    runs: list[Run]

    @property
    def passed(self) -> bool:
        """In most of them."""
        return 2 * sum(run.passed for run in self.runs) > len(self.runs)

    @property
    def steps(self) -> float:
        return round(mean(run.steps for run in self.runs), 1)


@dataclass(frozen=True)
class TriedCard:
    id: int
    role: Role
    before: Side
    after: Side

    @property
    def effect(self) -> Effect:
        before, after = self.before, self.after
        if before.passed != after.passed:
            return "better" if after.passed else "worse"
        if after.passed and abs(before.steps - after.steps) >= max(FEWER_STEPS, max(before.steps, after.steps) / 3):
            return "better" if after.steps < before.steps else "worse"
        return "same"
