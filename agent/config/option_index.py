"""Every setting that `config.yaml` can hold, gathered from the modules of `agent.config.options`."""

import difflib
import re
from typing import Any

from agent.config import options
from agent.config.options import (
    Option,
    backends,
    browser,
    data,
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
from agent.config.options.parsers import dollars, web_address
from agent.config.options.tools import OF_A_PROFILE, PLATFORMS
from board.errors import BadInput
from board.translatable import Text

__all__ = ["OF_A_PROFILE", "PLATFORMS", "Option", "messaging", "web_address"]

PROFILE_NAME = r"[^\W_][\w-]{0,39}"
AREAS = sorted(options.DECLARED, key=lambda area: (area.section.place, area.section.name, area.place))
OPTIONS = {name: option for area in AREAS for name, option in area.options.items()}


class Values(
    backends.BackendOptions,
    browser.BrowserOptions,
    data.DataOptions,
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


def amount(typed: str | None) -> float | None:
    """A card's own budget, as a person types it."""
    try:
        return dollars(typed) if typed and typed.strip() else None
    except ValueError as error:
        raise BadInput("The budget must be {error}", "“{typed}” is not", error=error, typed=typed) from error


def named(name: str) -> Option:
    if name in OPTIONS:
        return OPTIONS[name]
    if found := re.fullmatch(rf"profiles\.{PROFILE_NAME}\.(\w+)", name):
        if found[1] not in OF_A_PROFILE:
            raise BadInput(
                "A profile has no setting “{found}”",
                "choose from {names}",
                found=found[1],
                names=", ".join(OF_A_PROFILE),
            )
        return OF_A_PROFILE[found[1]]
    if found := re.fullmatch(rf"mcp_servers\.{mcp.NAME}\.([\w.]+)", name):
        if found[1] not in mcp.OF_A_SERVER:
            raise BadInput(
                "An MCP server has no setting “{found}”",
                "choose from {names}",
                found=found[1],
                names=", ".join(mcp.OF_A_SERVER),
            )
        return mcp.OF_A_SERVER[found[1]]
    close = difflib.get_close_matches(name, OPTIONS, n=1)
    remedy = Text("did you mean {close}?", close=close[0]) if close else Text("`hermes-desktop config get` lists them.")
    raise BadInput("There is no setting “{name}”", remedy, name=name)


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
