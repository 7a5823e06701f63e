"""Settings: those that exist here too, read validly, and take away no safeguard."""

import re
from collections.abc import Iterator
from typing import Any

from agent.config import option_index
from agent.config.services import SERVICES
from board.errors import BadInput
from board.translatable import Text
from hermes_desktop.transfer.readers.hermes import mcp, secrets, servers, toolsets
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, sequence, some, string

_FROM_ENV = {
    "HASS_URL": "homeassistant.base_url",
    "SEARXNG_URL": "web.searxng_url",
    "FIRECRAWL_API_URL": "web.firecrawl_url",
    "TERMINAL_ENV": "terminal.backend",
    **{f"TERMINAL_SSH_{leaf.upper()}": f"terminal.ssh_{leaf}" for leaf in ("host", "user", "port", "key")},
}
_OF_A_SERVER = ("provider", "base_url", "api_key", "key_env", "api_mode", "model")
_READ_ELSEWHERE = re.compile(
    r"_config_version|timezone|skills\.disabled|provider|base_url|model|mcp_servers\..*"
    r"|model\.(default|name|model|provider|base_url|api_base|api_key|key_env|api_mode)"
)
_OF_SERVERS = re.compile(
    rf"fallback_(providers|model)(\..*)?|(delegation|auxiliary\.vision)\.({'|'.join(_OF_A_SERVER)})"
)
_IN_A_PROFILE = ("toolsets", "platform_toolsets.cli", "agent.disabled_toolsets", "agent.reasoning_effort")
_SECRET_LEAF = re.compile(r"(?i)(.*[._-])?(api_?key|token|secret|password|secret_key|access_key)")
_BOT_TOKEN = re.compile(r"(?:.*\.)?(telegram|discord|slack)\.(?:bot_)?token")


def read(source: Source) -> None:
    """Of a profile, only keys and MCP servers: the rest is set once here, for all profiles."""
    secrets.read_env(source)
    source.config = source.yaml("config.yaml")
    written = dict(_leaves(source.config))
    used = {name for name in _FROM_ENV if source.is_main and name in source.env and _FROM_ENV[name] not in written}
    if source.is_main:
        _models(source)
    rest = []
    for name, value in (written | {_FROM_ENV[name]: source.env[name] for name in sorted(used)}).items():
        if _READ_ELSEWHERE.fullmatch(name) or (source.is_main and _OF_SERVERS.fullmatch(name)):
            continue
        if _SECRET_LEAF.fullmatch(name) and isinstance(value, str):
            _secret(source, name, value, written)
        elif source.is_main and (ours := _ours(name)):
            with source.part(f"The setting {name}"):
                source.records.settings[ours] = _value(source, ours, value)
        elif source.is_main or not _is_in_the_profile(name, written):
            rest.append(name)
    if rest:
        why = "no counterpart here" if source.is_main else "a profile here has no such settings of its own"
        source.leave(f"The settings {some(rest, 1000)}", why)
    for name, provider in servers.declared(source).items():
        with source.part(f"The key of the provider {name[:100]}"):
            if address := servers.address_of(source, provider):
                servers.take_key(source, provider, address)
    mcp.read(source)
    secrets.take_env(source, used | {"HERMES_TIMEZONE"})


def _leaves(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in mapping(section).items():
        name = re.split("[:=]", name)[0]  # With a space forgotten, what follows may be a secret.
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{name}.")
        elif value not in (None, "") and (value != [] or "toolsets" in prefix):
            yield prefix + name, value


def _ours(name: str) -> str | None:
    return next((ours for ours, option in option_index.OPTIONS.items() if name in (ours, *option.aliases)), None)


def _is_in_the_profile(name: str, written: dict[str, Any]) -> bool:
    backend = written.get("terminal.backend")
    own = ("terminal.backend", {"ssh": "terminal.ssh_host", "docker": "terminal.docker_image"}.get(string(backend)))
    return name in _IN_A_PROFILE or (backend in servers.ISOLATED and name in own)


def _value(source: Source, name: str, written: Any) -> Any:
    if name == "model.context_length" and "model.default" not in source.records.settings:
        raise BadInput("its model is not imported")
    if "toolsets" in name:
        return toolsets.known(source, written, name, name.rpartition(".")[2], forbids="disabled" in name)
    if isinstance(written, str):
        if any(secrets.SECRET_NAME.search(name) for name in secrets.VARIABLE.findall(written)):
            raise BadInput("it holds a key")
        written = secrets.expanded(source, written)
    try:
        value = option_index.OPTIONS[name].read(written)
    except ValueError as error:
        raise BadInput("here it must be {expected}", expected=error) from error
    if name.endswith("write_approval") and not value:
        raise BadInput("it would turn approval off, which only you can do here")
    if name == "terminal.backend" and value not in servers.ISOLATED:
        raise BadInput("commands run in the sandbox here, unless you choose otherwise")
    if name.endswith(".use_gateway") and value:
        raise BadInput("the sign-in to the tool gateway is not imported")
    if name in ("telegram.enabled", "discord.enabled", "slack.enabled") and value:
        raise BadInput("an import starts no bot", "turn it on under Settings › Messaging")
    return value


def _secret(source: Source, name: str, value: str, written: dict[str, Any]) -> None:
    section = name.rpartition(".")[0]
    if section.startswith("providers.") and section.count(".") == 1:
        return  # It is taken with its server.
    with source.part(f"The key {name[:100]}"):
        if "refresh" in name.lower():
            raise BadInput("using it here could end the sign-in of Hermes Agent")
        if bot := _BOT_TOKEN.fullmatch(name):
            secrets.keep(source, f"{bot[1].upper()}_BOT_TOKEN", value)
        elif address := servers.address_of(source, {"base_url": written.get(f"{section}.base_url")}):
            servers.take_key(source, {"api_key": value}, address)
        elif not secrets.VARIABLE.fullmatch(value):
            secrets.keep(source, secrets.name_for(name), value)


def _models(source: Source) -> None:
    """A model comes with its server or not at all, as its name means nothing on another."""
    found: dict[str, Any] = {}
    with source.part("The model"):
        main = servers.main(source)
        server, name = servers.resolved(source, main), servers.model_of(source, main)
        if server and name:
            found = {f"model.{leaf}": value for leaf, value in vars(server).items()} | {"model.default": name}
        elif server or name:
            cause = Text("config.yaml names no model" if server else "config.yaml names no server for it")
            raise BadInput(cause, "choose one in the window")
    with source.part("The subagents' model"):
        section = mapping(source.config.get("delegation"))
        if server := servers.plain(source, section):
            found[f"delegation.{'base_url' if server.base_url else 'provider'}"] = server.base_url or server.provider
        found["delegation.model"] = servers.model_of(source, section)
    with source.part("The model for images"):
        section = mapping(mapping(source.config.get("auxiliary")).get("vision"))
        if server := servers.resolved(source, section):
            service = None if server.base_url else SERVICES[server.provider]
            found["auxiliary.vision.base_url"] = service.base_url if service else server.base_url
            found["auxiliary.vision.api_mode"] = service.api_mode if service else server.api_mode
        found["auxiliary.vision.model"] = servers.model_of(source, section)
    listed = sequence(source.config.get("fallback_providers")) + sequence(source.config.get("fallback_model"))
    for place, section in enumerate(map(mapping, listed), 1):
        with source.part(f"Fallback model {place}"):
            if not (server := servers.plain(source, section)) or not (name := servers.model_of(source, section)):
                raise BadInput("it lacks a server or a model")
            where = {"base_url": server.base_url} if server.base_url else {"provider": server.provider}
            found.setdefault("fallback_providers", []).append(where | {"model": name})
    source.records.settings |= {name: value for name, value in found.items() if value}
