"""The commands that manage MCP servers."""

import asyncio
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

from agent.config import config_file, mcp_servers
from agent.tools import mcp_import, toolsets
from board import text
from board.db.store import Store
from board.errors import BadInput, Problem
from board.translatable import Text
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions

PROBE = 5  # Seconds for which a new address is asked whether it needs a sign-in.
_SIGN_IN = Text("sign in to and out of MCP servers")


def list_(store: Store, arguments: Namespace) -> None:
    configured, value, lines = config_file.load(store.home), [], []
    on = toolsets.enabled(configured)
    for name, server in mcp_servers.every(configured).items():
        known, missing = mcp_servers.tools(store.home, server), mcp_servers.missing_requirement(store.home, server)
        tools, is_on = None if known is None else [tool["name"] for tool in known], name in on
        target = server.shown_target
        value.append({"name": server.name, "target": target, "enabled": is_on, "tools": tools, "lacks": missing})
        sign_in = mcp_servers.sign_in(store.home, server)
        value[-1]["signed_in"] = False if sign_in.needed else sign_in.has_tokens or None
        lines.append(f"{'✓' if is_on else '✗'} {server.name:<15} {target}")
        lines += [f"{'':<18}Needs {missing}"] if missing else [f"{'':<18}Signed in"] if sign_in.has_tokens else []
    console.answer(arguments, value, "\n".join(lines) or "There are no MCP servers; `hermes-desktop mcp add` adds one.")


def add(store: Store, arguments: Namespace) -> None:
    first, *rest = arguments.target
    settings = {"url": first} if first.startswith(("http://", "https://")) else {"command": first, "args": rest}
    settings |= {"env": "\n".join(arguments.env), "headers": "\n".join(arguments.header), "trusted": arguments.trusted}
    if "url" not in settings and (arguments.client_id or arguments.client_secret or arguments.scope):
        raise BadInput("Only a server with an address has a sign-in", "give a program its key with --env")
    if arguments.client_secret and not arguments.client_id:
        raise BadInput("A client secret belongs to a client ID", "give both")
    secret = console.ask_secret("Client secret") if arguments.client_secret else None
    settings |= {"oauth.client_id": arguments.client_id, "oauth.client_secret": secret, "oauth.scope": arguments.scope}
    given = {name: value for name, value in settings.items() if value}
    if (server := toolsets.put_server(actions(store), arguments.name, given)).can_sign_in:
        from agent.tools.integrations import mcp_client

        with suppress(Problem):  # It is added in any case; `mcp test` says what is wrong.
            mcp_client.check(store.home, replace(server, connect_timeout=PROBE))
    list_(store, arguments)


def import_(store: Store, arguments: Namespace) -> int:
    source = "Standard input" if arguments.path == "-" else arguments.path
    if arguments.path == "-":
        snippet, _ = text.parse(sys.stdin.buffer.read(config_file.LIMIT + 1), source, config_file.LIMIT)
    else:
        snippet, _ = text.read(text.user_path(source), config_file.LIMIT)
    refusals = mcp_import.add_servers(actions(store), snippet, source).refusals
    list_(store, arguments)
    for refusal in refusals:
        console.note(refusal)
    return 1 if refusals else 0


def login(store: Store, arguments: Namespace) -> None:
    from agent.tools.integrations import mcp_client, mcp_oauth

    actions(store).require_person(_SIGN_IN)
    server = mcp_servers.named(config_file.load(store.home), arguments.name)
    mcp_client.check(store.home, asyncio.run(mcp_oauth.sign_in(store.home, server, _open)))
    console.answer(arguments, {"signed_in": True}, f"Signed in to {server.name}.")


def logout(store: Store, arguments: Namespace) -> None:
    from agent.tools.integrations import mcp_oauth

    actions(store).require_person(_SIGN_IN)
    server = mcp_servers.named(config_file.load(store.home), arguments.name)
    had_tokens = mcp_servers.sign_in(store.home, server).has_tokens
    if revoked := asyncio.run(mcp_oauth.sign_out(store.home, server)):
        said = f"Signed out of {server.name}."
    elif had_tokens:
        said = f"Signed out here, but {server.name} did not confirm it. Disconnect the app in its own settings."
    else:
        said = f"You were not signed in to {server.name}."
    console.answer(arguments, {"revoked": revoked}, said)


def _open(address: str) -> None:
    console.note(f"Sign in at {address} (Ctrl+C cancels)")
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # Some browsers block until closed.


def remove(store: Store, arguments: Namespace) -> None:
    toolsets.remove_server(actions(store), arguments.name)
    list_(store, arguments)


def test(store: Store, arguments: Namespace) -> None:
    from agent.tools.integrations import mcp_client

    tools = mcp_client.check(store.home, mcp_servers.named(config_file.load(store.home), arguments.name))
    value = [{"name": tool["name"], "description": tool["description"], "reads": tool["reads"]} for tool in tools]
    lines = [f"{tool['name']:<28} {tool['description'][:90]}" for tool in tools]
    console.answer(arguments, value, "\n".join(lines) or "It answers, but has no tools.")
