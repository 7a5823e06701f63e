"""Every setting that `config.yaml` can hold, gathered from the modules of `agent.config.options`."""

import difflib
import re
from typing import Any

from agent.config import options
from agent.config.options import (
    Option,
    agents,
    backends,
    general,
    homeassistant,
    learning,
    limits,
    mcp,
    media,
    messaging,
    model,
    rl,
    spotify,
    tool_proxy,
    tools,
    web,
)
from agent.config.options.parsers import count, dollars, web_address
from agent.config.options.tools import OF_A_PROFILE, PLATFORMS
from board import remedies
from board.errors import BadInput
from board.translatable import Text, texts

__all__ = ["OF_A_PROFILE", "PLATFORMS", "Option", "messaging", "web_address"]

PROFILE_NAME = r"[^\W_][\w-]{0,39}"
# The sections whose entries the person names: the form of such a name, and what an entry can set.
ENTRIES = {
    "profiles": (PROFILE_NAME, OF_A_PROFILE),
    "mcp_servers": (mcp.NAME, mcp.OF_A_SERVER | mcp.OF_OTHER_TOOLS),
    "agents": (agents.NAME, agents.OF_AN_AGENT),
}
AREAS = sorted(options.DECLARED, key=lambda area: (area.section.place, area.section.name, area.place))
OPTIONS = {name: option for area in AREAS for name, option in area.options.items()}
_NOT_IN = dict(
    zip(
        ENTRIES,
        texts(
            "A profile has no setting “{name}”",
            "An MCP server has no setting “{name}”",
            "An agent has no setting “{name}”",
        ),
        strict=True,
    )
)


class Values(
    backends.BackendOptions,
    general.GeneralOptions,
    homeassistant.HomeAssistantOptions,
    learning.LearningOptions,
    limits.LimitOptions,
    media.MediaOptions,
    model.ModelOptions,
    rl.TrainingOptions,
    spotify.SpotifyOptions,
    tool_proxy.ToolProxyOptions,
    tools.ToolOptions,
    web.WebOptions,
):
    """Every option with a fixed name, as a typed attribute."""


def amount(typed: str | None, in_tokens: bool = False) -> float | None:
    """A card's own budget, as a person types it."""
    try:
        return (count if in_tokens else dollars)(typed) if typed and typed.strip() else None
    except ValueError as error:
        raise BadInput("The budget must be {expected}", "“{value}” is not", expected=error, value=typed) from error


def named(name: str) -> Option:
    if name in OPTIONS:
        return OPTIONS[name]
    for section, (pattern, leaves) in ENTRIES.items():
        if found := re.fullmatch(rf"{section}\.{pattern}\.([\w.]+)", name):
            if found[1] in leaves:
                return leaves[found[1]]
            raise BadInput(_NOT_IN[section], "choose from {choices}", name=found[1], choices=", ".join(leaves))
    close = difflib.get_close_matches(name, OPTIONS, n=1)
    remedy = Text("did you mean {meant}?", meant=close[0]) if close else remedies.SEE_SETTINGS
    raise BadInput("There is no setting “{name}”", remedy, name=name)


def shown(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, dict) and "model" in value and value.keys() & {"base_url", "provider"}:
        return f"{value.get('base_url') or value['provider']} {value['model']}"
    if isinstance(value, dict):
        return "\n".join(f"{name}={member}" for name, member in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.2f}" if round(value, 2) == value else str(value)
    return "" if value is None else str(value)
