"""Which toolsets a card gets: those that the general list, its platform's and its profile's all have.

A list holds names, presets, and names with a minus before them, which are taken away.
"""

from typing import Any

from agent.actions.transaction import BaseActions
from agent.config import config_file, mcp_servers, option_index, profiles
from agent.config.config_file import Config
from agent.tools import registry
from board.cards.run_settings import RunSettings
from board.errors import BadInput
from board.home import Home
from board.translatable import Text

CHATS = ("telegram", "discord", "slack")
_CHANGE = Text("change profiles, toolsets and permissions")
_WHOLE = ("hermes-cli", "hermes-desktop", "hermes-cron")
_NOT_FROM_A_CHAT = {"terminal", "code_execution", "computer_use"}


def every(configured: Config) -> list[str]:
    return [*registry.toolsets(), *mcp_servers.every(configured)]


def expand(configured: Config, listed: list[str] | None, rest: str = "all") -> set[str]:
    """No list, or one of minus signs alone, starts from `rest`."""
    known = {name: registry.toolset_info(name).on for name in every(configured)}
    names = [entry.lower() for entry in listed or []]
    found: set[str] = set()
    for name in [rest] if listed is None or (names and all(entry.startswith("-") for entry in names)) else names:
        if name in ("all", "default"):
            found |= {toolset for toolset, on in known.items() if name == "all" or on == "default"}
        elif name.startswith("hermes-"):
            left_out = set() if name in _WHOLE else {*_NOT_FROM_A_CHAT, *mcp_servers.every(configured)}
            found |= {toolset for toolset, on in known.items() if on != "named"} - left_out
        else:
            found |= {name} & set(known)
    return found - {name[1:] for name in names if name.startswith("-")}


def chosen(configured: Config, typed: str) -> tuple[str, ...]:
    """One card's own, as a person types them."""
    listed = typed.lower().replace(",", " ").split()
    for name in listed:
        if name not in ("all", "default") and not name.startswith("hermes-"):
            checked(configured, name.removeprefix("-"))
    return tuple(sorted(expand(configured, listed, "default")))


def checked(configured: Config, name: str) -> str:
    if name not in (known := every(configured)):
        raise BadInput("There is no toolset “{name}”", "choose from {known}", name=name, known=", ".join(known))
    return name


def enabled(configured: Config, platform: str | None = None, profile: str | None = None) -> set[str]:
    lists = [_listed(configured, key) for key in _keys(configured, platform, profile)]
    # One that is off by default can be turned on for a single platform or profile, by naming it there.
    named = {name for listed in lists for name in listed or [] if registry.toolset_info(name).is_optional}
    found = expand(configured, configured.toolsets, "default") | (named & set(registry.toolsets()))
    for listed in lists:
        found &= expand(configured, listed)
    return found - _forbidden(configured)


def missing_requirement(home: Home, configured: Config, name: str, profile: str | None = None) -> str | None:
    """What a toolset still needs, under a profile's own backend."""
    if server := mcp_servers.every(configured).get(name):
        return mcp_servers.missing_requirement(home, server)
    own = vars(profiles.get(configured, profile))
    values = {f"terminal.{key}": own[key] for key in ("backend", "ssh_host") if own[key]}
    return registry.missing_requirement(name, home, Config({**configured.values, **values}))


def of_card(configured: Config, settings: RunSettings) -> set[str]:
    """What it may use at this moment, so that turning a toolset off works at once."""
    found = set(settings.toolsets or ())
    if not settings.own_toolsets:
        platform = settings.origin if settings.origin in option_index.PLATFORMS else None
        listed = enabled(configured, platform, settings.profile)
        listed &= enabled(configured, "cron") if settings.scheduled else listed
        found = listed if settings.toolsets is None else listed & found
    return (found | set(settings.turned_on)) - _forbidden(configured)


def switch(actions: BaseActions, name: str, on: bool, platform: str | None = None, profile: str | None = None) -> None:
    """For one platform or profile; or with neither, in general."""
    actions.require_person(_CHANGE)
    configured, changes = config_file.load(actions.store.home), dict[str, list[str] | bool | None]()
    keys = _keys(configured, platform, profile) or ["toolsets"]
    is_optional = registry.toolset_info(checked(configured, name)).is_optional
    whole = "default" if keys == ["toolsets"] else "all"
    if on and not is_optional and name not in enabled(configured) and keys != ["toolsets"]:
        raise BadInput("{name} is off everywhere", "turn it on in general first", name=name)
    for key in keys:
        listed = _listed(configured, key)
        rest = [whole] if listed is None else [entry for entry in listed if entry.removeprefix("-") != name]
        if listed and all(entry.startswith("-") for entry in rest):  # Minus signs alone mean "all but these".
            rest = [whole, *rest] if all(entry.startswith("-") for entry in listed) else []
        is_covered = key == "toolsets" or not is_optional or name in enabled(configured)
        is_there = is_covered and name in expand(configured, rest)
        changes[key] = rest if is_there == on else [*rest, name if on else f"-{name}"]
    if on and name in (banned := configured.agent_disabled_toolsets):
        changes["agent.disabled_toolsets"] = [entry for entry in banned if entry != name] or None
    if on and (server := mcp_servers.every(configured).get(name)) and not server.enabled:
        changes |= {f"mcp_servers.{server.name}.enabled": True, f"mcp_servers.{server.name}.disabled": None}
    config_file.change(actions.store.home, changes)


def put_server(actions: BaseActions, name: str, settings: dict[str, Any], is_new: bool = True) -> mcp_servers.Server:
    """Add an MCP server, which is then on; or change one."""
    actions.require_person(_CHANGE)
    server = mcp_servers.put(actions.store.home, name, settings, is_new)
    if is_new and server.toolset not in enabled(config_file.load(actions.store.home)):
        switch(actions, server.toolset, True)
    return server


def remove_server(actions: BaseActions, name: str) -> None:
    actions.require_person(_CHANGE)
    mcp_servers.remove(actions.store.home, name)


def _forbidden(configured: Config) -> set[str]:
    off = (name for name, server in mcp_servers.every(configured).items() if not server.enabled)
    return {*configured.agent_disabled_toolsets, *off}


def _keys(configured: Config, platform: str | None, profile: str | None) -> list[str]:
    keys = [f"platform_toolsets.{platform}"] if platform else []
    return keys + ([f"profiles.{profiles.named(configured, profile)}.toolsets"] if profile else [])


def _listed(configured: Config, key: str) -> list[str] | None:
    section, _, rest = key.partition(".")
    if section == "profiles":
        return profiles.get(configured, rest.partition(".")[0]).toolsets
    listed: list[str] | None = configured.values.get(key)
    return [f"hermes-{rest}"] if listed is None and rest in CHATS else listed
