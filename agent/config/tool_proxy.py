"""Routing a tool through a gateway, with one token and one address that the person gives."""

from dataclasses import dataclass

from agent.config import keys
from agent.config.config_file import Config
from agent.config.options.tool_proxy import TOKEN, VENDORS
from board import remedies
from board.errors import Problem
from board.home import Home
from board.translatable import Text


@dataclass(frozen=True)
class Route:
    url: str  # It stands in for the vendor's address,
    token: str  # and this for the vendor's key.


def is_used(configured: Config, toolset: str) -> bool:
    return bool(configured[f"{toolset}.use_gateway"])


def missing_requirement(home: Home, configured: Config) -> str | None:
    if not configured.tool_gateway_base_url:
        return remedies.SET_GATEWAY
    if not keys.is_set(home, TOKEN):
        return Text("the gateway's token; store it as {key} under Settings › Keys", key=TOKEN)
    return None


def route(home: Home, configured: Config, toolset: str) -> Route | None:
    """None if that toolset does not go through the gateway."""
    if not is_used(configured, toolset):
        return None
    if requirement := missing_requirement(home, configured):
        raise Problem("{toolset} needs {requirement}", toolset=toolset, requirement=requirement)
    address, vendor = configured.tool_gateway_base_url or "", VENDORS[toolset]
    url = address.replace("{vendor}", vendor) if "{vendor}" in address else f"{address}/{vendor}"
    return Route(url, keys.value(home, TOKEN))
