"""MCP servers. They arrive turned off, and whatever may be a secret in them is kept as a key."""

import re
from itertools import pairwise
from typing import Any

from agent.config.options.mcp import NAME, OF_A_SERVER, REFERENCE
from board.errors import BadInput
from hermes_desktop.transfer.readers.hermes import secrets
from hermes_desktop.transfer.readers.hermes.secrets import SECRET_NAME, VARIABLE
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, some

_NEVER = ("enabled", "trusted")
_CLIENT_SECRET = "oauth.client_secret"
_TOKEN = re.compile(r"(?=[\w+=-]*\d)[A-Za-z0-9_+=-]{20,}")  # A long word with a digit in it.
_IN_AN_ADDRESS = re.compile(r"://[^/]*@|://.*\?.")
_PLAIN = re.compile(r"\d{1,6}|[A-Za-z][A-Za-z ,-]{0,15}|([/~.]|[A-Za-z]:\\|https?://).*|(application|text)/.*|")


def read(source: Source) -> None:
    settings = source.records.settings
    for written, entry in mapping(source.config.get("mcp_servers")).items():
        name = re.sub(r"[^A-Za-z0-9_-]+", "-", written).strip("-_")[:40]
        with source.part(f"The MCP server {written[:100]}"):
            if not re.fullmatch(NAME, name):
                raise BadInput("its name has no Latin letter or digit")
            own = _server(source, name, mapping(entry))
            values = {f"mcp_servers.{name}.{leaf}": value for leaf, value in own.items()}
            prefix = f"mcp_servers.{name.lower()}."
            there = {key: value for key, value in settings.items() if key.lower().startswith(prefix)}
            if there and there != values:
                raise BadInput("another server of that name is imported")
            settings |= values


def _server(source: Source, name: str, entry: dict[str, Any]) -> dict[str, Any]:
    for section in ("tools", "oauth"):
        entry |= {f"{section}.{leaf}": value for leaf, value in mapping(entry.pop(section, None)).items()}
    entry = {leaf: value for leaf, value in entry.items() if value not in (None, "", [], {})}
    own: dict[str, Any] = {}
    secret = str(entry.pop(_CLIENT_SECRET, ""))
    for leaf, option in OF_A_SERVER.items():
        if leaf not in _NEVER and leaf in entry:
            try:
                own[leaf] = option.read(entry[leaf])
            except ValueError as error:
                raise BadInput("its {leaf} must be {expected}", leaf=leaf, expected=error) from error
    if not (own.get("command") or own.get("url")):
        raise BadInput("it has neither a command nor an address")
    if rest := [leaf for leaf in entry if leaf not in own and leaf != "enabled"]:
        source.leave(f"{some(rest)} of the MCP server {name}", "not imported")

    def hidden(value: str, label: str) -> str:
        key = secrets.name_for("MCP", name, label)
        secrets.keep(source, key, value)
        return f"${{{key}}}"

    if secret:
        own[_CLIENT_SECRET] = secret if REFERENCE.fullmatch(secret) else hidden(secret, "CLIENT_SECRET")
    for leaf in own.keys() & {"env", "headers"}:
        own[leaf] |= {label: hidden(value, label) for label, value in own[leaf].items() if _is_secret(label, value)}
    for leaf in own.keys() & {"command", "url"}:
        own[leaf] = hidden(own[leaf], leaf) if _holds_a_secret(own[leaf]) else own[leaf]
    for place, (before, argument) in enumerate(pairwise(["", *own.get("args", [])])):
        if _is_secret_argument(before, argument):
            own["args"][place] = hidden(argument, f"ARG_{place + 1}")
    return own | {"enabled": False}


def _literal(value: str) -> str:
    """What is left without its variables."""
    rest = VARIABLE.sub("", value).strip()
    return "" if rest != value and rest.lower() in ("bearer", "basic", "token") else rest


def _is_secret(label: str, value: str) -> bool:
    """Whatever is not plainly harmless."""
    rest = _literal(value)
    return bool(rest) and bool(SECRET_NAME.search(label) or _holds_a_secret(value) or not _PLAIN.fullmatch(rest))


def _holds_a_secret(value: str) -> bool:
    rest = re.sub(r"[\w-]*[=:] ?(?:Bearer )?\$\{[\w:]+\}@?|\$\{[\w:]+\}", "", value[:20_000])
    is_named = any(SECRET_NAME.search(label) for label in re.findall(r"(?<![\w-])([\w-]+)[=:] ?[^\s/]", rest))
    is_path = rest.startswith(("/", "~", ".", "@"))
    return is_named or bool(_IN_AN_ADDRESS.search(rest) or (not is_path and _TOKEN.search(rest)))


def _is_secret_argument(before: str, value: str) -> bool:
    follows_a_flag = re.fullmatch(r"--?[\w-]+", before) and SECRET_NAME.search(before) and not value.startswith("-")
    return bool(follows_a_flag and _literal(value)) or _holds_a_secret(value)
