"""`config get` and `config set`."""

from argparse import Namespace
from typing import Any

from agent.config import config_file, keys, mcp_secrets, option_index, profiles
from agent.tools import registry
from board.db.store import Store
from hermes_desktop.cli import console


def get(store: Store, arguments: Namespace) -> None:
    configured = config_file.load(store.home)
    for warning in config_file.warnings(store.home, registry.toolsets()):
        console.note(warning)
    values = {name: configured[name] for name in option_index.OPTIONS} | {"engine.max_running": configured.max_running}
    for profile in profiles.names(configured):
        own = vars(profiles.get(configured, profile))
        values |= {f"profiles.{profile}.{leaf}": own[leaf] for leaf in option_index.OF_A_PROFILE}
    values |= {name: value for name, value in configured.values.items() if name.startswith(("mcp_servers.", "agents."))}
    values = {name: _masked(name, value) for name, value in values.items()}
    if arguments.name in values:
        console.answer(arguments, values[arguments.name], option_index.shown(values[arguments.name]))
        return
    prefix = f"{arguments.name}." if arguments.name else ""
    section = {name.removeprefix(prefix): value for name, value in values.items() if name.startswith(prefix)}
    if not section:
        option_index.named(arguments.name)
    lines = (f"{name}: {option_index.shown(value)}".rstrip() for name, value in section.items())
    console.answer(arguments, section, "\n".join(lines))


def set_(store: Store, arguments: Namespace) -> None:
    if arguments.name == "model.api_key" and arguments.value:
        where = keys.save(store.home, config_file.load(store.home).model().base_url, arguments.value)
        console.answer(arguments, "[secret]", f"The key is kept in {where}, not in config.yaml.")
        return
    if "toolsets" in arguments.name:
        from agent.tools import toolsets  # Other settings are quicker without it.

        for name in option_index.named(arguments.name).read(arguments.value):
            if name.startswith("-"):
                toolsets.checked(config_file.load(store.home), name[1:])
    config_file.change(store.home, {arguments.name: arguments.value})
    value = option_index.named(arguments.name).read(arguments.value) if arguments.value else None
    value = _masked(arguments.name, value)
    console.answer(arguments, value, f"{arguments.name}: {option_index.shown(value)}".rstrip())


def _masked(name: str, value: Any) -> Any:
    """Every mapping holds headers or variables, whose values may be secrets."""
    if isinstance(value, dict):
        return dict.fromkeys(value, keys.HIDDEN)
    if name.startswith("mcp_servers."):
        return mcp_secrets.hidden(value)
    return keys.HIDDEN if value and name in config_file.SECRET else value
