"""A proposal's trial: runs of its source card without the change and with it, as they are stored and read."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from statistics import mean

from board.cards import Card, CardSummary
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import jobs
from board.translatable import Text, restore, restored
from skills.library import skill_index

MOST_RUNS = 10  # Of each side, at one request.


@dataclass(frozen=True)
class Run:
    passed: bool  # It came to a result, and its check, if it has one, passed.
    ending: str | None  # What stopped it short of a result, as a `WaitKind`.
    steps: int
    tokens: int
    cost: float | None
    loaded: bool  # Whether it loaded a skill that the proposal is about.
    asked: int  # Questions and requests, which nobody was there for.
    result: str


@dataclass(frozen=True)
class Side:
    runs: list[Run]

    @property
    def passed(self) -> int:
        return sum(run.passed for run in self.runs)

    @property
    def loaded(self) -> int:
        return sum(run.loaded for run in self.runs)

    @property
    def steps(self) -> float:
        return round(mean(run.steps for run in self.runs), 1)

    @property
    def tokens(self) -> int:
        return round(mean(run.tokens for run in self.runs))


@dataclass(frozen=True)
class Differences:
    """What the source card had, and its runs in the trial did not."""

    paths: list[str] = field(default_factory=list)
    toolsets: list[str] = field(default_factory=list)
    comments: int = 0
    grants: bool = False
    backend: str | None = None


@dataclass(frozen=True)
class Trial:
    id: int  # The proposal's.
    source: int
    version: int  # Of the skill without the change; 0 if there was none.
    network: bool
    has_check: bool
    wanted: int  # Runs of each side.
    failure: str | None  # Why it ended before it had them.
    differences: Differences
    runs: list[Run]  # In turn: without the change, and with it.
    is_open: bool
    is_stale: bool  # The proposal or the skill has changed since.

    @property
    def pairs(self) -> int:
        return len(self.runs) // 2

    @property
    def before(self) -> Side:
        """A run counts only once the other side has had one too."""
        return Side(self.runs[: 2 * self.pairs : 2])

    @property
    def after(self) -> Side:
        return Side(self.runs[1::2])


def find(store: Store, card_id: int) -> Trial | None:
    sql = "SELECT trials.*, proposals.revision AS latest, name, applied FROM trials JOIN proposals USING (id)"
    for row in store.rows(f"{sql} WHERE id = ?", card_id):
        has_moved_on = not row["applied"] and row["version"] != _version(store, row["name"])
        return Trial(
            card_id,
            row["source"],
            row["version"],
            bool(row["network"]),
            bool(row["has_check"]),
            row["wanted"],
            restore(row["failure"], row["failure_template"]),
            Differences(**json.loads(row["differences"])),
            [Run(**restored(run)) for run in json.loads(row["runs"])],
            jobs.is_open(store, "trial", card_id),
            has_moved_on or row["revision"] != row["latest"],
        )
    return None


def begin(store: Store, proposal: CardSummary, source: Card, runs: int, network: bool) -> None:
    """Earlier runs of just the same thing still count, so that trying again cannot hide an unwelcome result."""
    task = [source.title, source.body, source.check_to_run, source.settings.model and asdict(source.settings.model)]
    basis = {
        "revision": proposal.revision,
        "version": _version(store, store.value("SELECT name FROM proposals WHERE id = ?", proposal.id)),
        "task": hashlib.sha256(json.dumps(task).encode()).hexdigest(),
        "network": network,
    }
    same = " AND ".join(f"{name} = ?" for name in basis)
    store.execute(f"DELETE FROM trials WHERE id = ? AND NOT ({same})", proposal.id, *basis.values())
    if (earlier := find(store, proposal.id)) is None:
        store.insert("trials", id=proposal.id, source=source.id, has_check=bool(source.check_to_run), **basis)
    store.update("trials", proposal.id, wanted=runs + (earlier.pairs if earlier else 0), failure=None)
    jobs.add(store, "trial", proposal.id)


def add_run(store: Store, trial: Trial, run: Run, differences: Differences) -> None:
    store.update("trials", trial.id, runs=list(map(asdict, [*trial.runs, run])), differences=asdict(differences))
    announce(store, trial.id)


def end(store: Store, card_id: int, actor: Actor, failure: str | None = None) -> None:
    """Whichever process is at work on it then stops."""
    jobs.cancel(store, "trial", card_id)
    store.update("trials", card_id, failure=failure)
    events.note(store, card_id, failure or Text("The trial has finished"), actor)


def announce(store: Store, card_id: int) -> None:
    events.append(store, card_id, Actor.AGENT, events.JobUpdated(job="trial"))


def _version(store: Store, name: str) -> int:
    skill = skill_index.find(store, name)
    return skill.version if skill else 0
