"""The commands that manage MCP servers."""

from argparse import Namespace

from agent.config import config_file, mcp_servers
from agent.tools import toolsets
from board.db.store import Store
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions


def list_(store: Store, arguments: Namespace) -> None:
    configured, value, lines = config_file.load(store.home), [], []
    on = toolsets.enabled(configured)
    for name, server in mcp_servers.every(configured).items():
        known, missing = mcp_servers.tools(store.home, server), mcp_servers.missing_requirement(store.home, server)
        tools, is_on = None if known is None else [tool["name"] for tool in known], name in on
        value.append({"name": server.name, "target": server.target, "enabled": is_on, "tools": tools, "lacks": missing})
        lines.append(f"{'✓' if is_on else '✗'} {server.name:<15} {server.target}")
        lines += [f"{'':<18}Needs {missing}"] if missing else []
    console.answer(arguments, value, "\n".join(lines) or "There are no MCP servers; `hermes-desktop mcp add` adds one.")


def add(store: Store, arguments: Namespace) -> None:
    first, *rest = arguments.target
    settings = {"url": first} if first.startswith(("http://", "https://")) else {"command": first, "args": rest}
    settings |= {"env": "\n".join(arguments.env), "headers": "\n".join(arguments.header), "trusted": arguments.trusted}
    toolsets.put_server(actions(store), arguments.name, {name: value for name, value in settings.items() if value})
    list_(store, arguments)


def remove(store: Store, arguments: Namespace) -> None:
    toolsets.remove_server(actions(store), arguments.name)
    list_(store, arguments)


def test(store: Store, arguments: Namespace) -> None:
    from agent.tools.integrations import mcp_client

    tools = mcp_client.check(store.home, mcp_servers.named(config_file.load(store.home), arguments.name))
    value = [{"name": tool["name"], "description": tool["description"], "reads": tool["reads"]} for tool in tools]
    lines = [f"{tool['name']:<28} {tool['description'][:90]}" for tool in tools]
    console.answer(arguments, value, "\n".join(lines) or "It answers, but has no tools.")
