"""A tool is one typed function that registers itself."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal, TypeVar

from agent.config.config_file import Config
from agent.system import plugins
from agent.tools import schema
from board.cards import Wait
from board.cards.messages import CallOutcome
from board.home import Home
from board.translatable import Text

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Ask:
    """The call cannot go on without a person."""

    kind: Literal["question", "approval"]
    reason: str
    detail: str = ""
    choices: tuple[str, ...] = ()
    outside: bool = False
    can_run_code: bool = False
    always: bool = False  # No standing permission covers it.
    address: bool = False

    @property
    def wait(self) -> Wait:
        return Wait(self.kind, None, self.detail, list(self.choices), self.outside, self.can_run_code, self.address)


@dataclass(frozen=True)
class Failed:
    """A result that the model gets as it is, and that shows as a failure."""

    text: str
    how: CallOutcome = "failed"


def text_of(outcome: str | Failed) -> str:
    return outcome.text if isinstance(outcome, Failed) else outcome


@dataclass(frozen=True)
class GaveUp:
    """The card cannot be done, and goes to the person."""

    reason: str


@dataclass(frozen=True)
class Subagents:
    """The call waits for the card's subagents, and is made again when they have ended."""


Guard = Callable[[Any, dict[str, Any]], Awaitable[Ask | None]]
Acts = bool | Callable[[dict[str, Any]], bool]


@dataclass(frozen=True)
class Tool:
    function: Callable[..., Any]  # One that is not async touches only the board, in the transaction of its result.
    toolset: str
    doing: str  # These two title a call for people, and may name its arguments in braces.
    did: str
    reads: bool = False  # It changes nothing, so it is run again after a crash.
    tiny: bool = False  # Tiny models are offered it too.
    guard: Guard | None = None  # May hold a call back for a person's permission.
    acts: Acts = False  # On the world, always or with some arguments: it asks first, unless the profile allows it.
    untrusted: bool = False  # What it returns comes from outside, and is marked so.
    tried: str = ""  # As for its toolset, where it differs.
    subject: str = ""  # The argument that a person is asked to allow, in place of the whole call.
    only_reads: Callable[[Any, dict[str, Any]], bool] | None = None  # Whether a call plainly changes nothing.
    folder: Callable[[Any, dict[str, Any]], str] | None = None  # Where a call runs, if that changes what it means.
    runs_commands: bool = False
    writes_one_file: bool = False  # The one that its `path` names.
    needs_baseline: bool = False  # The card's starting files must be kept, even if it has only read.
    fits_its_result: bool = False  # It has cut its own result to size.
    usual_arguments: tuple[str, ...] = ()  # Optional ones that its short spec requires.
    given: dict[str, Any] | None = None  # Its spec, where that does not come from a signature.

    @property
    def name(self) -> str:
        return self.given["name"] if self.given else self.function.__name__

    @property
    def touches_only_the_board(self) -> bool:
        return not inspect.iscoroutinefunction(self.function)

    @cached_property
    def parameters(self) -> schema.Parameters:
        return schema.Parameters(self.function, is_open=self.given is not None)

    def spec(self, required_only: bool = False) -> dict[str, Any]:
        if self.given:
            return self.given
        description = " ".join((self.function.__doc__ or "").split())
        parameters = self.parameters.schema(required_only, self.usual_arguments)
        return {"name": self.name, "description": description, "parameters": parameters}

    def title(self, arguments: dict[str, Any], done: bool) -> Text:
        """Of about 200 characters at most."""
        template = self.did if done else self.doing
        words = Text(template, **dict.fromkeys(arguments, ""))
        room = (200 - len(words)) // max(len(words.values), 1)
        values = {name: " ".join(str(value)[:400].split()) for name, value in arguments.items()}
        values = {name: value if len(value) <= room else f"{value[: room - 1]}…" for name, value in values.items()}
        return Text(template, **values)


@dataclass(frozen=True)
class Toolset:
    # "preset": off until it is turned on, but part of Hermes Agent's presets. "named": on only where it is named.
    on: Literal["default", "preset", "named"] = "default"
    about: str = ""  # For the manual.
    tried: str = ""  # For the manual: whether it has run against the real service. Empty if it uses none.
    needs: Callable[[Home, Config], str | None] | None = None  # A quick check: see `requirements`.

    @property
    def is_optional(self) -> bool:
        return self.on != "default"


_tools: dict[str, Tool] = {}
_toolsets: dict[str, Toolset] = {}
_cleanups: set[Callable[[], Awaitable[None]]] = set()


def describe(name: str, **facts: Any) -> None:
    """Say more of a toolset: any of the fields of `Toolset`."""
    _toolsets[name] = Toolset(**facts)


def toolset_info(toolset: str) -> Toolset:
    every()
    return _toolsets.get(toolset, Toolset())


def missing_requirement(toolset: str, home: Home, configured: Config) -> str | None:
    needs = toolset_info(toolset).needs
    return needs(home, configured) if needs else None


def at_shut_down(cleanup: Callable[[], Awaitable[None]]) -> None:
    """Have it called as an engine ends."""
    _cleanups.add(cleanup)


async def shut_down() -> None:
    await asyncio.gather(*(cleanup() for cleanup in _cleanups), return_exceptions=True)


def tool(toolset: str, *, doing: str, did: str, **traits: Any) -> Callable[[Function], Function]:
    """Register a function whose first parameter is a `Context`. Its docstring and signature are what the model sees.

    `traits` are any of the other fields of `Tool`.
    """

    def register(function: Function) -> Function:
        _tools[function.__name__] = Tool(function, toolset, doing, did, **traits)
        return function

    return register


@cache
def every() -> dict[str, Tool]:
    """By name, in an order that does not depend on which was imported first."""
    plugins.load_all("tools")
    return dict(sorted(_tools.items()))


def toolsets() -> list[str]:
    return sorted({entry.toolset for entry in every().values()})
