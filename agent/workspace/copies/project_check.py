"""The command that tests a project, worked out from its files."""

import json
import re
from contextlib import suppress
from pathlib import Path

from board import text
from board.errors import Problem

_LARGEST = 1_000_000
_JAVASCRIPT = {"pnpm-lock.yaml": "pnpm test", "yarn.lock": "yarn test", "bun.lock": "bun run test"}
_PYTHON = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements.txt")
_BY_FILE = {
    "Cargo.toml": "cargo test",
    "go.mod": "go test ./...",
    "gradlew": "./gradlew test",
    "pom.xml": "mvn --batch-mode test",
    "mix.exs": "mix test",
    ".rspec": "bundle exec rspec",
    "Package.swift": "swift test",
    "deno.json": "deno test",
}


def suggest(folder: str) -> str | None:
    root = Path(folder)
    if target := re.search(r"(?m)^test:(?!=)", made := _read(root / "Makefile")) or re.search(
        r"(?m)^check:(?!=)", made
    ):
        return f"make {target[0][:-1]}"
    with suppress(ValueError, LookupError, TypeError):
        if "no test specified" not in json.loads(_read(root / "package.json"))["scripts"]["test"]:
            return next((command for name, command in _JAVASCRIPT.items() if (root / name).exists()), "npm test")
    if found := next((command for name, command in _BY_FILE.items() if (root / name).exists()), None):
        return found
    if (root / "manage.py").exists() and "pytest" not in "".join(_read(root / name) for name in _PYTHON):
        return "python manage.py test"
    if any(any(root.glob(pattern)) for pattern in ("test_*.py", "test*/test_*.py", "test*/*/test_*.py")):
        return "uv run pytest" if (root / "uv.lock").exists() and not (root / ".venv").exists() else "pytest"
    return None


def _read(path: Path) -> str:
    with suppress(Problem):
        return text.read(path, _LARGEST)[0]
    return ""
