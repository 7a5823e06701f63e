"""What an MCP server's entry can set."""

import re
from typing import Any

from agent.config.options import Option, later
from agent.config.options.parsers import arguments, count, folder, names, one_of, pairs, switch, text
from board.translatable import Text

NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}"
REDIRECT_PORT = 43829  # For a client that the person registered, whose redirect URI must be known beforehand.
REFERENCE = re.compile(r"\$\{(?:env:\w+|input:[^}]+|\w+)\}")


def _auth(value: Any) -> str:
    if isinstance(value, dict):  # As Cursor writes a client, which is registered for Cursor's own redirect URI.
        raise ValueError(Text("the word oauth; a client's ID and secret go under oauth.client_id and .client_secret"))
    return text(value)


def _stored_key(value: Any) -> str:
    if not REFERENCE.fullmatch(written := text(value)):
        raise ValueError(Text("the name of a stored key, as in {example}", example="${MY_CLIENT_SECRET}"))
    return written


def _scopes(value: Any) -> str:
    words = " ".join(names(value)).split()
    if not all(re.fullmatch(r"[!#-\[\]-~]+", word) for word in words):
        raise ValueError(Text("names of scopes, with spaces between them"))
    return " ".join(words)


def _port(value: Any) -> int:
    if (number := count(value)) > 65535:
        raise ValueError(Text("a port, from 1 to 65535"))
    return number


OF_A_SERVER = {
    "command": Option(later("Command"), "npx", text),
    "args": Option(later("Arguments"), "-y some-server", arguments, []),
    "env": Option(later("Variables"), "GITHUB_TOKEN=${GITHUB_TOKEN}", pairs, {}),
    "cwd": Option(later("Folder"), later("Your home folder"), folder),
    "url": Option(later("Address"), "https://example.com/mcp", text),
    "headers": Option(later("Headers"), "Authorization=Bearer ${MY_TOKEN}", pairs, {}),
    "transport": Option(later("Transport"), "", one_of("stdio", "http", "streamable-http", "sse")),
    "auth": Option(later("Sign-in"), "", _auth),
    "oauth.client_id": Option(later("Client ID"), "", text),
    "oauth.client_secret": Option(later("Client secret"), "", _stored_key),
    "oauth.scope": Option(later("Scopes"), "", _scopes),
    "oauth.redirect_port": Option(later("Port for the sign-in"), "", _port),
    "oauth.issuer": Option(later("Authorization server"), "", text),
    "enabled": Option(later("On"), "", switch, True),
    "trusted": Option(later("Its tools may act without asking"), "", switch, False),
    "timeout": Option(later("Seconds for a call"), "300", count, 300),
    "connect_timeout": Option(later("Seconds to start"), "60", count, 60),
    "tools.include": Option(later("Only these tools"), later("Separate with commas"), names, []),
    "tools.exclude": Option(later("Not these tools"), later("Separate with commas"), names, []),
}
# What Claude, Cursor, VS Code, Cline and their like write. These are read, and never offered.
OF_OTHER_TOOLS = {
    name: Option("", "", read)
    for read, listed in (
        (switch, ["disabled"]),
        (names, ["disabled_tools"]),
        (_scopes, ["oauth.scopes"]),
        (_port, ["oauth.callback_port"]),
        (text, ["type", "transport_type", "server_url", "http_url", "env_file"]),
    )
    for name in listed
}
