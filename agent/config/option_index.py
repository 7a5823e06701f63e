"""Every setting that `config.yaml` can hold, gathered from the modules of `agent.config.options`."""

import difflib
import pkgutil
import re
from importlib import import_module
from typing import Any

from agent.config import options
from agent.config.options import Area, Option, mcp
from agent.config.options.parsers import dollars, web_address
from agent.config.options.tools import OF_A_PROFILE, PLATFORMS
from board.errors import BadInput

__all__ = ["OF_A_PROFILE", "PLATFORMS", "Option", "web_address"]

PROFILE_NAME = r"[^\W_][\w-]{0,39}"
_MODULES = [import_module(f"{options.__name__}.{each.name}") for each in pkgutil.iter_modules(options.__path__)]
AREAS: list[Area] = sorted(
    (area for module in _MODULES for area in getattr(module, "AREAS", ())),
    key=lambda area: (area.section.place, area.section.name, area.place),
)
OPTIONS = {name: option for area in AREAS for name, option in area.options.items()}


def amount(typed: str | None) -> float | None:
    """A card's own budget, as a person types it."""
    try:
        return dollars(typed) if typed and typed.strip() else None
    except ValueError as error:
        raise BadInput(f"The budget must be {error}; “{typed}” is not.") from error


def named(name: str) -> Option:
    if name in OPTIONS:
        return OPTIONS[name]
    if found := re.fullmatch(rf"profiles\.{PROFILE_NAME}\.(\w+)", name):
        if found[1] not in OF_A_PROFILE:
            raise BadInput(f"A profile has no setting “{found[1]}”; choose from {', '.join(OF_A_PROFILE)}.")
        return OF_A_PROFILE[found[1]]
    if found := re.fullmatch(rf"mcp_servers\.{mcp.NAME}\.([\w.]+)", name):
        if found[1] not in mcp.OF_A_SERVER:
            raise BadInput(f"An MCP server has no setting “{found[1]}”; choose from {', '.join(mcp.OF_A_SERVER)}.")
        return mcp.OF_A_SERVER[found[1]]
    close = difflib.get_close_matches(name, OPTIONS, n=1)
    remedy = f"did you mean {close[0]}?" if close else "`hermes-desktop config get` lists them."
    raise BadInput(f"There is no setting “{name}”; {remedy}")


def shown(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, dict) and "model" in value and value.keys() & {"base_url", "provider"}:
        return f"{value.get('base_url') or value['provider']} {value['model']}"
    if isinstance(value, dict):
        return "\n".join(f"{name}={each}" for name, each in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.2f}" if round(value, 2) == value else str(value)
    return "" if value is None else str(value)
