"""The tool gateway."""

from agent.config.options import MODEL, Area, later
from agent.config.options.parsers import switch, web_address

TOKEN = "TOOL_GATEWAY_USER_TOKEN"
VENDORS = {"web": "firecrawl", "image_gen": "fal-queue", "tts": "openai-audio", "browser": "browser-use"}
_TITLES = {
    "web": later("Search through the gateway"),
    "image_gen": later("Make pictures through the gateway"),
    "tts": later("Make speech through the gateway"),
    "browser": later("Browse through the gateway"),
}


class ToolProxyOptions:
    _tool_gateway = Area(MODEL, later("Tool gateway"), keys=(TOKEN,), place=90)
    tool_gateway_base_url = _tool_gateway.option(
        "tool_gateway.base_url", "Gateway address", "One service, with one token, for several tools.", web_address
    )
    for _name, _title in _TITLES.items():
        _tool_gateway.option(f"{_name}.use_gateway", _title, "In place of that tool's own service.", switch, False)
