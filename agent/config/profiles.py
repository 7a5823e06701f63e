"""Profiles: named ways of working, which boards and cards pick. Three come with the app; `config.yaml` has the rest."""

from dataclasses import dataclass
from typing import Any

import resources
from agent.config import option_index
from agent.config.config_file import Config
from board.errors import BadInput

_STARTERS: dict[str, dict[str, Any]] = {
    "dev": {},
    "pkm": {"toolsets": ["all", "-terminal", "-code_execution"]},
    "ops": {},
}
_TITLES = {"dev": "Dev", "pkm": "PKM", "ops": "Ops"}


@dataclass(frozen=True)
class Profile:
    name: str | None
    agent: str | None
    model: str | None
    reasoning_effort: str | None
    toolsets: list[str] | None
    backend: str | None
    skills: list[str]
    instructions: str | None
    budget: float | None
    network: bool
    hosts: list[str] | None
    variables: list[str]
    files: list[str]
    folders: list[str]
    unasked: list[str]
    ssh_host: str | None
    docker_image: str | None


def names(configured: Config) -> list[str]:
    return list(dict.fromkeys([*_STARTERS, *configured.names_under("profiles")]))


def is_built_in(name: str) -> bool:
    return name in _STARTERS


def title(name: str) -> str:
    return _TITLES.get(name, name)


def named(configured: Config, typed: str) -> str:
    for name in sorted(names(configured), key=lambda name: name != typed):
        if name.casefold() == typed.strip().casefold():
            return name
    choices = ", ".join(names(configured))
    raise BadInput("There is no profile “{name}”", "choose from {choices}", name=typed, choices=choices)


def get(configured: Config, name: str | None) -> Profile:
    """With None, the profile of a card that has none."""
    values = {leaf: option.default for leaf, option in option_index.OF_A_PROFILE.items()}
    if name is not None:
        name = named(configured, name)
        if name in _STARTERS:
            values |= _STARTERS[name] | {"instructions": resources.text(f"prompts/profile_{name}.md").strip()}
        values = {leaf: configured.values.get(f"profiles.{name}.{leaf}", usual) for leaf, usual in values.items()}
    return Profile(name, **values)
