"""What another agent needs before it starts: its program, its files in the person's home, and its addresses."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from agent.backends.base import AgentSpec
from agent.backends.local import environment, login_shell
from agent.config import agents
from agent.config.agents import Agent
from board import text
from board.cards.addresses import Address
from board.errors import Problem
from board.home import Home

_ON_LOOPBACK = re.compile(r"//(?:localhost|127\.0\.0\.1|\[::1\]):(\d{2,5})\b")


@dataclass(frozen=True)
class Setup:
    agent: Agent
    arguments: list[str]
    variables: dict[str, str]
    spec: AgentSpec
    local_ports: list[int]  # Those that its settings name. The card asks when one is first used.

    @property
    def secrets(self) -> list[str]:
        """The values that came from a key, or that are named like one."""
        is_secret = re.compile(r"(?i)key|token|secret|pass|\$\{").search
        return [value for name, value in self.variables.items() if is_secret(name) or "${" in self.agent.env[name]]


def of(home: Home, agent: Agent) -> Setup:
    """It blocks."""
    if (program := agent.program(environment.path())) is None:
        raise agent.missing()
    variables, arguments = agent.variables(home), [program, *map(os.path.expanduser, agent.args)]
    settings, login = (dict(_files(listed)) for listed in (agent.settings, agent.login))
    parts = (part for argument in arguments if os.path.isabs(argument) for part in _installation(argument))
    spec = AgentSpec(agent.name, tuple(parts), settings, login, tuple(_addresses(variables)))
    return Setup(agent, arguments, variables, spec, _local_ports([*set(settings.values()) - set(login.values())]))


def _files(listed: list[str]) -> Iterator[tuple[str, str]]:
    """Where each is in a home folder, and where the person has it."""
    theirs, user = login_shell.read().variables | dict(os.environ), os.path.expanduser("~")
    for written in listed:
        usual = actual = os.path.normpath(os.path.join(user, os.path.expanduser(written)))
        for folder, variable in agents.MOVED_BY.items():
            if theirs.get(variable) and written.startswith(f"{folder}/"):
                actual = theirs[variable] + written.removeprefix(folder)
        if not usual.endswith("*"):
            yield os.path.relpath(usual, user), actual
        for path in glob.glob(f"{glob.escape(actual[:-1])}*") if usual.endswith("*") else []:
            yield os.path.relpath(os.path.join(os.path.dirname(usual), os.path.basename(path)), user), path


def _installation(path: str) -> list[str]:
    """A file that is run, with the packages or the environment around it."""
    found = [path]
    for file in (Path(path), Path(path).resolve()):
        found += [str(above) for above in file.parents if above.name == "node_modules"][-1:]
        found += [str(above) for above in file.parents[1:2] if (above / "pyvenv.cfg").exists()]
    return found


def _addresses(variables: dict[str, str]) -> Iterator[Address]:
    for written in re.findall(r"https?://[\w.:\[\]-]+", " ".join(variables.values())):
        with suppress(ValueError, Problem):
            url = urlsplit(written)
            yield Address.parse(str(Address(url.hostname or "", url.port or (443 if url.scheme == "https" else 80))))


def _local_ports(settings: list[str]) -> list[int]:
    ports = set[int]()
    for path in (Path(path) for path in settings if path.endswith((".json", ".jsonc", ".toml", ".env"))):
        with suppress(Problem, OSError):
            ports.update(map(int, _ON_LOOPBACK.findall(text.read(path, 1_000_000)[0])))
    return sorted(port for port in ports if port < 65_536)[:20]
