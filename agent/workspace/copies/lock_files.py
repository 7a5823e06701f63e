"""The command that installs a project's dependencies, worked out from its lock files."""

import posixpath
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

_PYTHON = ".venv/Scripts/python" if sys.platform == "win32" else ".venv/bin/python"
_NEW_ENVIRONMENT = f"python3 -m venv .venv && {_PYTHON} -m pip install"
# For each language, the first of its files that is there decides.
_COMMANDS = (
    {
        "uv.lock": "uv sync",
        "poetry.lock": "poetry install",
        "pdm.lock": "pdm sync",
        "Pipfile.lock": "pipenv sync --dev",
        "requirements-dev.txt": f"{_NEW_ENVIRONMENT} -r requirements-dev.txt",
        "requirements.txt": f"{_NEW_ENVIRONMENT} -r requirements.txt",
        "pyproject.toml": f"{_NEW_ENVIRONMENT} -e .",
        "setup.py": f"{_NEW_ENVIRONMENT} -e .",
    },
    {
        "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
        "yarn.lock": "yarn install",
        "bun.lock": "bun install",
        "bun.lockb": "bun install",
        "package-lock.json": "npm ci",
        "npm-shrinkwrap.json": "npm ci",
    },
    {"Gemfile.lock": "bundle install"},
    {"composer.lock": "composer install"},
    {"mix.lock": "mix deps.get"},
    {"Podfile.lock": "pod install"},
)


def set_up_command(root: str, inner: str, missing: Iterable[str]) -> str | None:
    """To be run in the card's folder, for the projects that the missing folders belong to."""
    steps = []
    for folder in sorted({".", *(posixpath.dirname(path) or "." for path in missing)}):
        for commands in _COMMANDS:
            if name := next((name for name in commands if Path(root, folder, name).is_file()), None):
                there = posixpath.relpath(f"/{folder}", f"/{inner}")
                steps.append(commands[name] if there == "." else f"(cd ./{shlex.quote(there)} && {commands[name]})")
    return " && ".join(steps) or None
