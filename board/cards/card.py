"""A card and its parts, as they were when it was read."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from board.cards.copies import Refusal
from board.cards.messages import Usage
from board.cards.run_settings import RunSettings
from board.statuses import Status

KINDS = ("task", "recurring", "chat", "skill", "memory")
PROPOSALS = ("skill", "memory")


WaitKind = Literal[
    "question", "approval",  # A call waits.
    "failure", "model", "check", "timeout", "steps", "loop", "budget", "isolation",  # It has ended short of a result.
    "gave_up",  # The model says that it cannot be done.
    "slow_copy", "no_copy", "no_undo",  # The person is to choose how it may work on their folder.
    "account", "daily",  # Every card would meet this, so the queue is held too.
    "prerequisite",
]  # fmt: skip
Outcome = Literal["result", "failed", "timeout", "stopped", "closed"]


@dataclass(frozen=True)
class Wait:
    """What a card needs from a person. The sentence that says so is the card's `reason`."""

    kind: WaitKind
    call: int | None = None  # The tool call that waits.
    detail: str = ""  # The command or path to be allowed.
    choices: list[str] = field(default_factory=list)
    outside: bool = False  # The command would run outside the sandbox.
    can_run_code: bool = False  # It would write outside its folder or to git's own files, and could plant a hook.
    address: bool = False  # It would connect to the local or private address in `detail`.
    raise_to: float | None = None  # What approving raises a spent budget to: in dollars,
    in_tokens: bool = False  # or else in tokens.

    @property
    def is_a_request(self) -> bool:
        """To be allowed or denied."""
        return self.kind == "approval" or self.address

    @property
    def is_a_failure(self) -> bool:
        return self.kind in ("failure", "model", "account", "check", "gave_up", "timeout", "loop")


@dataclass(frozen=True)
class PlanItem:
    id: str
    content: str
    status: str


@dataclass(frozen=True)
class Verdict:
    """What the engine found when the model said that it had finished."""

    check: str | None = None  # The check that passed.
    changed_nothing: bool = False
    missing: list[str] = field(default_factory=list)  # Files that the result names, and that do not exist.
    running: list[str] = field(default_factory=list)  # Commands that had not ended, and so were stopped.
    open_items: list[str] = field(default_factory=list)  # Of its plan.
    failed_command: str | None = None  # The last thing that it did, if that failed and no check was run after it.
    dependencies: list[str] = field(default_factory=list)  # The installed folders that it has changed in its copy.
    admits_failure: bool = False  # No check was run, and its report begins by saying that it could not do the work.

    @property
    def has_passed(self) -> bool:
        """Whether the next step of a plan may build on it, with nobody looking."""
        return self.is_finished and not (self.failed_command or self.admits_failure)

    @property
    def is_finished(self) -> bool:
        """Whether a rule may go by it, with nobody looking."""
        return not (self.missing or self.running or self.open_items)


@dataclass(frozen=True)
class Subagent:
    id: int
    title: str
    status: Status
    outcome: Outcome | None


class Timing(NamedTuple):
    typed: str
    state: str
    next_at: float | None
    zone: str


@dataclass(frozen=True)
class CardSummary:
    """A card without its long texts, which is much cheaper to read."""

    id: int
    kind: str
    board_id: int
    board: str
    parent: int | None
    status: Status
    position: float
    title: str
    labels: list[str]
    settings: RunSettings
    folder: str | None  # The folder that the person picked.
    workspace: str | None  # Where it works: that folder, or its own once it has run.
    excerpt: str  # The start of its result.
    reason: str | None
    wait: Wait | None
    waits_until: float | None  # In Ready: when the usage limit that holds it resets.
    step: str | None
    plan: list[PlanItem]
    files: int
    usage: Usage
    created_at: float
    moved_at: float
    root: int  # The top of its tree of subagents; itself, unless it is one.
    source: int | None  # The card whose agent added it.
    run_of: int | None  # The recurring card that it is a run of.
    outcome: Outcome | None  # How a subagent ended, as its parent is told.
    subagents: list[Subagent]
    after: list[int]
    waits_for: list[int]  # The prerequisites that still hold it back.
    alternatives: list[int]  # The other attempts at its task.
    accepted: bool  # It is in Done, or was archived from there.
    accepts_steps: bool
    check: str | None  # Its own.
    board_check: str | None
    verdict: Verdict | None
    warning: str | None
    steps_this_run: int  # Since a person last started it.
    engine: str | None  # The engine that holds it.
    timing: Timing | None  # Of a recurring card.
    revision: int  # Of a proposal: it goes up whenever what is proposed changes.
    is_apart: bool  # It has a copy of its folder, or is expected to get one.
    has_copy: bool
    branch: str | None  # Of its copy, in a repository.
    delivery: str | None  # What accepting it did with its copy's changes.
    conflicts: list[str]  # The files that kept it from being accepted.
    refusal: Refusal | None  # Or the command that did.
    is_delivering: bool  # It is in the merge queue.
    base: str | None  # The branch that it starts from and returns to.
    is_held: bool  # As a step of a plan, its changes wait for the plan's end.
    can_revert: bool
    commit: str | None  # Of its latest delivery.
    priority: str | None
    due: str | None  # An ISO date.
    checklist: tuple[int, int]  # How many of its body's boxes are ticked, and how many there are.

    @property
    def is_proposal(self) -> bool:
        return self.kind in PROPOSALS

    @property
    def awaits_review(self) -> bool:
        """In Review, and not in the merge queue. Nothing of it runs then, unless the person has started that."""
        return self.status is Status.REVIEW and not self.is_delivering

    @property
    def check_to_run(self) -> str | None:
        return self.check or self.board_check

    @property
    def is_chat(self) -> bool:
        return self.kind == "chat"


@dataclass(frozen=True)
class Card(CardSummary):
    """A whole card."""

    body: str
    result: str | None


AnyCard = TypeVar("AnyCard", bound=CardSummary)
