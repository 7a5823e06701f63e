"""The person's checkout of tinker-atropos. Its code is read, and never imported."""

import ast
import re
from contextlib import suppress
from typing import Any

from agent.config.config_file import LIMIT, Config
from board import text, yaml_text
from board.errors import ToolError

_TUNED = ("env", "tinker")


def _typed(value: str) -> Any:
    """The trainer wants numbers and switches as such."""
    with suppress(ValueError):
        if re.fullmatch(r"[-+]?(\d[\d_]*|0[xob]\w+)", value):
            return int(value, 10 if value.isdigit() else 0)
        if re.fullmatch(r"(?i)[-+]?([\d.][\d_.]*(e[-+]?\d+)?|\.inf|\.nan)", value):
            return float(re.sub(r"(?i)\.(?=inf|nan)", "", value))
    return {"true": True, "false": False}.get(value.lower(), text.unquoted(value))


class Checkout:
    def __init__(self, configured: Config) -> None:
        self.folder = text.user_path(configured.rl_checkout or "")
        self.python = self.folder / text.user_path(configured.rl_python)
        self._config = self.folder / text.user_path(configured.rl_config)

    def environments(self) -> dict[str, str]:
        """Each one's file, with the first line of its description."""
        found = {}
        for path in sorted({*self.folder.glob("*/environments/**/*.py"), *self.folder.glob("environments/**/*.py")}):
            with suppress(OSError, SyntaxError, ValueError):
                for node in ast.parse(path.read_bytes()).body:
                    if isinstance(node, ast.ClassDef) and any(ast.unparse(base).endswith("Env") for base in node.bases):
                        about = (ast.get_docstring(node) or node.name).partition("\n")[0]
                        found[path.relative_to(self.folder).as_posix()] = about[:200]
        return found

    def settings(self, overrides: dict[str, Any]) -> dict[str, Any]:
        """Only numbers and switches can be overridden, so that a run reads and writes where the person has said."""
        whole = yaml_text.parse(text.read(self._config, LIMIT)[0], str(self._config), convert=_typed)
        if not (isinstance(whole, dict) and all(isinstance(whole.get(section), dict) for section in _TUNED)):
            raise ToolError(f"{self._config} lacks the sections env and tinker; name a file of tinker-atropos.")
        for name, value in overrides.items():
            section, _, key = name.partition(".")
            old = whole[section].get(key) if section in _TUNED else None
            if not all(isinstance(number, int | float) for number in (old, value)):
                raise ToolError(f"{name} cannot be set to that; rl_get_current_config lists the numbers that can.")
            whole[section][key] = value
        return whole

    def knobs(self) -> dict[str, float]:
        whole = self.settings({})
        named = ((f"{section}.{key}", value) for section in _TUNED for key, value in whole[section].items())
        return {name: value for name, value in named if isinstance(value, int | float)}
