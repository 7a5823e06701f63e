"""What a conversation is made of, in a form that belongs to no provider."""

from dataclasses import dataclass, field
from typing import Any, Literal

Role = Literal["user", "assistant"]
CallState = Literal["pending", "waiting", "started", "finished"]
CallOutcome = Literal[
    "ok", "failed", "timeout", "interrupted",  # It ran, or may have.
    "unreadable", "repeated", "refused", "denied",  # It did not. Only a person denies a call.
]  # fmt: skip


@dataclass(frozen=True)
class Usage:
    """Tokens of one request, or of many. `cached_tokens` is the part of the input read from a cache."""

    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    steps: int = 0
    cost: float | None = None  # In US dollars; None if the price is not known.
    cache_write_tokens: int = 0  # The part of the input written to a cache, which some services charge more for.


@dataclass
class Call:
    """A tool call, with its result once it has one."""

    ref: str  # The provider's name for it, which ties the result to the call.
    name: str
    arguments: str  # JSON text, as the model wrote it.
    result: str = ""
    outcome: CallOutcome = "ok"  # Once it has finished.
    state: CallState = "pending"
    allowed: bool = False  # A person allowed these exact arguments.
    title: str = ""  # What a person is shown, such as "Read notes.md".
    id: int = 0
    started_at: float | None = None
    finished_at: float | None = None
    is_check: bool = False  # The engine ran it to check an answer; the model never sees it as a call.

    @property
    def failed(self) -> bool:
        return self.outcome != "ok"


@dataclass
class Message:
    role: Role
    text: str
    calls: list[Call] = field(default_factory=list)
    extra: dict[str, Any] = field(default_factory=dict)  # What a provider needs back, such as reasoning.
    id: int = 0
    at: float = 0.0
    pictures: tuple[bytes, ...] = ()  # JPEGs that go with a user's message. `extra` names the files that hold them.

    @property
    def is_answer(self) -> bool:
        """A reply without a tool call, which ends a run."""
        return self.role == "assistant" and not self.calls
