"""What the loop asks of a model, whichever service is behind it."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from board.cards.messages import Message, Usage
from board.errors import Problem

FAILED_CHECK = "failed_check"  # In the `extra` of the message that reports one: the edited files that it overwrote.


@dataclass(frozen=True)
class Request:
    system: str
    tools: list[dict[str, Any]]  # Each has a name, a description and JSON Schema `parameters`.
    messages: list[Message]
    must_call: bool = False  # The reply is held to being a tool call, where the server has a grammar for that.
    schema: dict[str, Any] | None = None  # A JSON Schema that the reply's text is held to. There are no tools then.
    temperature: float | None = None  # These two are left to the server when None.
    max_output: int | None = None  # In tokens.


@dataclass(frozen=True)
class Reply:
    message: Message
    usage: Usage = field(default_factory=Usage)
    cut: bool = False  # The model reached its output limit.


@dataclass(frozen=True)
class Limits:
    """What a model can take, which shapes the session that is frozen for it."""

    window: int  # In tokens.
    tiny: bool = False  # It cannot make native tool calls, so it gets the constrained protocol and few tools.
    remedy: str = ""  # How to get a larger window from this server, for the sentence that says it is too small.


class Progress(Protocol):
    """Where a provider reports while a request is under way."""

    def text(self, piece: str) -> None:
        """More of the reply's text."""

    def status(self, line: str) -> None:
        """What is going on, such as "Reading the prompt, 40%". Each line replaces the last."""


class NoProgress:
    """Progress that nobody watches."""

    def text(self, piece: str) -> None:
        pass

    def status(self, line: str) -> None:
        pass


class Provider(Protocol):
    async def limits(self, progress: Progress) -> Limits: ...

    async def complete(self, request: Request, progress: Progress) -> Reply: ...


class ModelError(Problem):
    """The model could not answer."""


class BadReply(ModelError):
    """The server worked, and the model wrote something that cannot be used."""


class BadRequest(ModelError):
    """The server refused the request, for no reason that is known here."""


class TransientError(ModelError):
    """The same request may well work later: a rate limit, an overload, a reply that broke off."""

    def __init__(self, *templates: str, retry_after: float | None = None, **values: object) -> None:
        super().__init__(*templates, **values)
        self.retry_after = retry_after  # Seconds, if the server said.


class Unreachable(ModelError):
    """No connection could be made: this machine is offline, the server is down, or the address is wrong."""


class AccountError(ModelError):
    """A wrong key or an empty balance, which every other card would meet too."""


class UsageLimit(AccountError):
    """A plan's or a service's allowance is used up, and the server has said when it is renewed."""

    def __init__(self, *templates: str, resets_at: float, **values: object) -> None:
        super().__init__(*templates, **values)
        self.resets_at = resets_at  # In seconds since the epoch.


class ContextOverflow(ModelError):
    """The request is longer than the model's window."""

    def __init__(self, *templates: str, window: int | None = None, **values: object) -> None:
        super().__init__(*templates, **values)
        self.window = window  # In tokens, if the server said.
