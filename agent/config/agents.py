"""The other agents that can work a card: the four that are known by name, and those of `config.yaml`."""

import os
import re
import shutil
from dataclasses import dataclass, field, replace
from typing import Literal

from agent.config import keys
from agent.config.config_file import VARIABLE, Config
from agent.config.options.agents import OF_AN_AGENT
from board import remedies
from board.cards.run_settings import OUR_AGENT
from board.errors import BadInput, Problem
from board.home import Home
from board.translatable import Text


@dataclass(frozen=True)
class Agent:
    name: str
    title: str
    command: str = ""
    args: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    settings: list[str] = field(default_factory=list)  # These two are paths, which may start with ~ and end with *.
    login: list[str] = field(default_factory=list)
    mode: str | None = None  # The person's choice. Without one, it is one of the next two.
    unattended_mode: str | None = None  # Where all that it can reach is its own.
    asking_mode: str | None = None
    timeout: int = OF_AN_AGENT["timeout"].default
    counts_cost_from: Literal["session", "start"] | None = None  # None if it is not known to report any.
    package: str = ""  # On npm.
    sign_in: str = ""  # The command for that.

    @property
    def install(self) -> str:
        return self.package and f"npm install -g {self.package}"

    def program(self, path: str) -> str | None:
        return shutil.which(os.path.expanduser(self.command), path=path) if self.command else None

    def missing(self) -> Problem:
        if self.install:
            remedy = Text("install it with `{command}`, then retry", command=self.install)
            return Problem("{agent} is not installed", remedy, agent=self.title)
        cause = Text("The command of {agent}, “{command}”, was not found", agent=self.title, command=self.command)
        return Problem(cause, "set agents.{name}.command to its path, then retry", name=self.name)

    def variables(self, home: Home) -> dict[str, str]:
        """With the stored keys and the variables that they name."""

        def value(found: re.Match[str]) -> str:
            if not (known := keys.value(home, found[1])):
                raise Problem("{agent} needs the key {name}", remedies.ENTER_NAMED_KEY, agent=self.title, name=found[1])
            return known

        return {name: VARIABLE.sub(value, written) for name, written in self.env.items()}


def _in(folder: str, names: str) -> list[str]:
    return [f"~/{folder}/{name}" for name in names.split()]


KNOWN = {
    agent.name: agent
    for agent in (
        Agent(
            "claude",
            "Claude Agent",
            "claude-agent-acp",
            settings=_in(".claude", "settings.json CLAUDE.md agents commands rules skills hooks output-styles"),
            login=_in(".claude", ".credentials.json"),
            unattended_mode="bypassPermissions",
            asking_mode="default",
            counts_cost_from="start",
            package="@agentclientprotocol/claude-agent-acp",
        ),
        Agent(
            "codex",
            "Codex",
            "codex-acp",
            env={"NO_BROWSER": "1"},
            settings=_in(".codex", "config.toml AGENTS.md AGENTS.override.md hooks.json prompts rules"),
            login=_in(".codex", "auth.json"),
            unattended_mode="agent-full-access",
            asking_mode="read-only",
            package="@agentclientprotocol/codex-acp",
            sign_in="codex login",
        ),
        Agent(
            "gemini",
            "Gemini CLI",
            "gemini",
            ["--acp"],
            env={"NO_BROWSER": "1", "GEMINI_CLI_TRUST_WORKSPACE": "true"},
            settings=_in(".gemini", "settings.json GEMINI.md .env commands extensions policies skills"),
            unattended_mode="yolo",
            asking_mode="default",
            package="@google/gemini-cli",
        ),
        Agent(
            "opencode",
            "OpenCode",
            "opencode",
            ["acp"],
            settings=_in(".config/opencode", "*"),
            login=_in(".local/share/opencode", "auth.json"),
            counts_cost_from="session",
            package="opencode-ai",
            sign_in="opencode auth login",
        ),
    )
}
# The variables by which a person keeps those folders somewhere else.
MOVED_BY = {
    "~/.claude": "CLAUDE_CONFIG_DIR",
    "~/.codex": "CODEX_HOME",
    "~/.config": "XDG_CONFIG_HOME",
    "~/.local/share": "XDG_DATA_HOME",
}


def every(configured: Config) -> dict[str, Agent]:
    """An entry with the name of a known one changes only what it sets."""
    found = dict(KNOWN)
    for name in configured.names_under("agents"):
        usual = found.get(name.lower()) or Agent(name.lower(), name)
        own = {
            leaf: configured.values[key]
            for leaf in OF_AN_AGENT
            if (key := f"agents.{name}.{leaf}") in configured.values
        }
        if usual.name != OUR_AGENT:
            found[usual.name] = replace(usual, **own | {"env": usual.env | own.get("env", {})})
    return found


def named(configured: Config, typed: str) -> Agent:
    if agent := every(configured).get(typed.strip().lower()):
        return agent
    choices = ", ".join([OUR_AGENT, *every(configured)])
    raise BadInput("There is no agent “{name}”", "choose from {choices}", name=typed, choices=choices)


def checked_name(configured: Config, typed: str | None) -> str | None:
    """As it is stored. It need not be installed until the card runs."""
    if not (name := (typed or "").strip().lower()):
        return None
    return name if name == OUR_AGENT else named(configured, name).name


def title(name: str) -> str:
    return "Hermes" if name == OUR_AGENT else KNOWN[name].title if name in KNOWN else name
