"""A card's run settings: stored with it, and only ever narrowed for what it spawns."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

BUILT_IN = "builtin"
ACP = "acp"  # The `api_mode` of another agent.
OUR_AGENT = "hermes"
Amount = TypeVar("Amount", int, float)


@dataclass(frozen=True)
class ModelChoice:
    """A model and where to reach it. It holds no key, so it can be stored."""

    name: str  # Built in: a catalogue name, or a GGUF file's path. Another agent's: its name, then any model's.
    base_url: str = ""
    api_mode: str = "chat_completions"
    context_length: int | None = None
    reasoning_effort: str | None = None  # In the service's own word, such as "low". None leaves it to the model.

    @property
    def built_in(self) -> bool:
        return self.api_mode == BUILT_IN

    @property
    def agent(self) -> str | None:
        """The other agent that does the work; None for our own loop."""
        return self.name.partition(" ")[0] if self.api_mode == ACP else None


@dataclass(frozen=True)
class RunSettings:
    """What a card may use. A field left at None is filled from `config.yaml` when the card first runs."""

    origin: str = "desktop"
    address: str | None = None  # The paired person who asked for it, and who hears how it goes.
    model: ModelChoice | None = None
    agent: str | None = None  # Who works it. Until it has run, None follows its profile and its board.
    model_name: str | None = None  # The card's own model, as `Config.model_named` or its agent takes it.
    reasoning_effort: str | None = None  # The card's own. While None, it follows its profile and `config.yaml`.
    toolsets: tuple[str, ...] | None = None
    own_toolsets: bool = False  # A person chose them for this card, so the lists of profile and platform do not apply.
    turned_on: tuple[str, ...] = ()  # By a person, for this card alone, beside the rest.
    profile: str | None = None
    scheduled: bool = False
    backend: str | None = None
    in_place: bool | None = None  # Whether it works in its folder itself, and not on a copy. None follows its board.
    base: str | None = None  # The branch that its copy starts from. It is fixed when the card is queued.
    max_steps: int | None = None  # These three follow `config.yaml` for as long as they are None.
    max_cost: float | None = None
    max_tokens: int | None = None
    max_seconds: int | None = None
    first: str | None = None  # A command that is still to be run, and that decides whether the model is called.
    asks_first: bool = False  # It may look, but needs permission for anything that could change something.
    skills: tuple[str, ...] = ()  # Pinned: the model is given these whole, from the start.
    breaking_down: bool = False  # The next run turns the card into a plan, and does none of its work.

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "RunSettings":
        settings = cls(**stored)
        return replace(
            settings,
            model=ModelChoice(**stored["model"]) if settings.model else None,
            toolsets=None if settings.toolsets is None else tuple(settings.toolsets),
            skills=tuple(settings.skills),
            turned_on=tuple(settings.turned_on),
        )

    def narrowed(
        self,
        toolsets: tuple[str, ...] | None = None,
        max_steps: int | None = None,
        max_cost: float | None = None,
        max_tokens: int | None = None,
    ) -> "RunSettings":
        """Settings for something that this card spawns: what it asks for, cut down to what this card has."""
        if toolsets is None:
            toolsets = self.toolsets
        elif self.toolsets is not None:
            toolsets = tuple(name for name in self.toolsets if name in toolsets)
        return replace(
            self,
            model=None,
            toolsets=toolsets,
            max_steps=_least(self.max_steps, max_steps),
            max_cost=_least(self.max_cost, max_cost),
            max_tokens=_least(self.max_tokens, max_tokens),
            first=None,
            base=None,
            skills=(),
            turned_on=(),
            breaking_down=False,
        )


@lru_cache(256)  # Most cards have the same few.
def parse(stored: str) -> RunSettings:
    return RunSettings.load(json.loads(stored))


def _least(*limits: Amount | None) -> Amount | None:
    return min((limit for limit in limits if limit is not None), default=None)
