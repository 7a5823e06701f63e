"""Adding the MCP servers of a snippet from a README, or of another tool's settings."""

from typing import Any, NamedTuple

from agent.actions.transaction import BaseActions
from agent.config import config_file, mcp_servers, pasted_json
from agent.config.mcp_servers import Server
from agent.tools import toolsets
from board.errors import BadInput
from board.translatable import Text

_SECTIONS = ("mcpServers", "servers", "mcp_servers", "mcp")  # VS Code's settings have `servers` under `mcp`.
_TARGETS = {"command", "url", "serverUrl", "httpUrl"}


class Imported(NamedTuple):
    added: list[Server]
    refusals: list[str]  # A sentence for each server that was not added.


def add_servers(actions: BaseActions, snippet: str, source: str) -> Imported:
    """One that is there already, with the same settings, is neither added nor refused."""
    entries = _entries(pasted_json.load(snippet, source))
    if not entries:
        example = '{"mcpServers": {"NAME": {"command": "…"}}}'
        raise BadInput("{source} names no MCP server", "give JSON such as {example}", source=source, example=example)
    pasted = config_file.of_document({"mcp_servers": entries}, source)
    own = mcp_servers.every(config_file.load(actions.store.home))
    imported = Imported([], [])
    for server in mcp_servers.every(pasted).values():
        if server.flaw:
            refusal = Text("{name} was not added, as it needs {what}.", name=server.name, what=server.flaw)
        elif bool(server.command) == bool(server.url):
            refusal = Text("{name} was not added, as it needs either a command or an address.", name=server.name)
        elif server.toolset not in own:
            imported.added.append(toolsets.put_server(actions, server.name, server.settings, is_new=server.enabled))
            continue
        elif own[server.toolset].settings != server.settings:
            refusal = Text("{name} was not added, as another server has that name; rename one.", name=server.name)
        else:
            continue
        imported.refusals.append(refusal)
    return imported


def _entries(document: Any) -> dict[str, Any]:
    """Those of its sections; or the document itself, if it is made of entries."""
    if not isinstance(document, dict):
        return {}
    sections = [document[key] for key in _SECTIONS if isinstance(document.get(key), dict)]
    if sections := [section for section in sections if not _is_entry(section)]:
        return {name: entry for section in sections for name, entry in (_entries(section) or section).items()}
    return document if any(map(_is_entry, document.values())) else {}


def _is_entry(value: Any) -> bool:
    return isinstance(value, dict) and any(isinstance(value.get(key), str) for key in _TARGETS)
