"""Lists of toolsets, cut down to those that exist here."""

from typing import Any

from agent.config import mcp_servers
from agent.config.config_file import Config
from agent.tools import registry, toolsets
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, sequence, some, string

# Hermes Agent writes these into its lists unasked. Here a person turns them on.
_BEYOND_THE_SANDBOX = {"computer_use"}
_NOT_FROM_A_CHAT = {"terminal", "code_execution", "hermes-cli"}


def known(source: Source, listed: Any, where: str | None, platform: str = "", forbids: bool = False) -> list[str]:
    """What is dropped is reported as being from `where`, if that is given."""
    servers = {name.lower() for name in mapping(source.config.get("mcp_servers"))}
    held_back = set() if forbids else _BEYOND_THE_SANDBOX | (_NOT_FROM_A_CHAT if platform in toolsets.CHATS else set())
    kept, unknown, withheld = list[str](), list[str](), list[str]()
    for written in listed.split(",") if isinstance(listed, str) else sequence(listed):
        name = string(written).strip().lower()
        name = "hermes-cli" if name in ("all", "*") else name
        if name in held_back:
            withheld.append(name)
        elif name in registry.toolsets() or name.startswith("hermes-"):
            kept.append(name)
        elif (server := name.removeprefix(mcp_servers.PREFIX)) in servers:
            kept.append(mcp_servers.PREFIX + server)
        elif name:
            unknown.append(name)
    if where and unknown:
        source.leave(f"{some(unknown)} in {where}", "there is no such toolset here")
    if where and withheld:
        source.leave(f"{some(withheld)} in {where}", "off here until you turn it on")
    return list(dict.fromkeys(kept))


def of_a_job(source: Source, listed: Any, where: str) -> list[str]:
    """A card's own list holds no presets."""
    names = known(source, listed, where)
    return sorted(toolsets.expand(Config({}), names) | {name for name in names if name.startswith(mcp_servers.PREFIX)})
