"""The commands for toolsets, profiles and a board's standing permissions."""

from argparse import Namespace

from agent.config import config_file, mcp_servers, option_index, profiles, tool_proxy
from agent.config.options.tool_proxy import VENDORS
from agent.tools import mcp_tools, toolsets
from board import cards
from board.cards import boards
from board.db.store import Store
from board.errors import BadInput
from hermes_desktop.cli import console, views
from hermes_desktop.cli.common import actions

MOST_SHOWN = 12


def choose(store: Store, arguments: Namespace) -> None:
    list_(store, arguments)
    while console.is_interactive(arguments) and (typed := console.ask("Names to switch, or Enter to finish:")):
        on = toolsets.enabled(configured := config_file.load(store.home), arguments.platform, arguments.profile)
        for name in typed.lower().replace(",", " ").split():
            if name in toolsets.every(configured):
                toolsets.switch(actions(store), name, name not in on, arguments.platform, arguments.profile)
            else:
                console.note(f"There is no toolset “{name}”.")
        list_(store, arguments)


def list_(store: Store, arguments: Namespace) -> None:
    configured, value, lines = config_file.load(store.home), [], []
    on = toolsets.enabled(configured, arguments.platform, arguments.profile)
    first_server = next(iter(mcp_servers.every(configured)), None)
    for name in toolsets.every(configured):
        tools = mcp_tools.names(store.home, configured, name)
        missing = toolsets.missing_requirement(store.home, configured, name, arguments.profile)
        is_routed = name in VENDORS and tool_proxy.is_used(configured, name)
        value.append({"name": name, "enabled": name in on, "tools": tools, "lacks": missing, "gateway": is_routed})
        shown = ", ".join(tool.split("__", 2)[-1] for tool in tools[:MOST_SHOWN]) or "Not started yet"
        shown += f", and {len(tools) - MOST_SHOWN} more" if len(tools) > MOST_SHOWN else ""
        lines += ["", "MCP servers:"] if name == first_server else []
        lines.append(f"{'✓' if name in on else '✗'} {name:<15} {shown}{' (through the gateway)' if is_routed else ''}")
        lines += [f"{'':<18}Needs {missing}"] if missing else []
    console.answer(arguments, value, "\n".join(lines))


def switch(store: Store, arguments: Namespace) -> None:
    acting, typed = actions(store), " ".join(arguments.names).lower().replace(",", " ").split()
    for name in [toolsets.checked(config_file.load(store.home), word) for word in typed]:
        if arguments.card is None:
            toolsets.switch(acting, name, arguments.on, arguments.platform, arguments.profile)
        else:
            acting.profiles.turn_on(arguments.card, name)
    if arguments.card is None:
        list_(store, arguments)
    else:
        _print_card(store, arguments)


def route(store: Store, arguments: Namespace) -> None:
    if arguments.state == "on" and (need := tool_proxy.missing_requirement(store.home, config_file.load(store.home))):
        raise BadInput("That needs {need}", need=need)
    config_file.change(store.home, {f"{arguments.name}.use_gateway": arguments.state == "on"})
    list_(store, arguments)


def list_profiles(store: Store, arguments: Namespace) -> None:
    configured, value, lines = config_file.load(store.home), [], []
    for name in profiles.names(configured):
        profile = vars(profiles.get(configured, name))
        using = [board.name for board in boards.every(store) if boards.profile_of(store, board.id) == name]
        value.append(profile | {"boards": using})
        lines.append(f"{name} (for {', '.join(using)})" if using else name)
        changed = [key for key, option in option_index.OF_A_PROFILE.items() if profile[key] != option.default]
        lines += [f"  {key}: {option_index.shown(profile[key])}" for key in changed]
    console.answer(arguments, value, "\n".join(lines))


def use_profile(store: Store, arguments: Namespace) -> None:
    if arguments.card is None:
        actions(store).profiles.set_board_profile(boards.named(store, arguments.board), arguments.name)
        list_profiles(store, arguments)
    else:
        actions(store).edit(arguments.card, profile=arguments.name)
        _print_card(store, arguments)


def allowed(store: Store, arguments: Namespace) -> None:
    board = boards.named(store, arguments.board) if arguments.board else boards.every(store)[0]
    if arguments.remove is not None:
        actions(store).profiles.permit(board.id, arguments.remove, False)
    found = boards.permissions(store, board.id)
    console.answer(arguments, found, "\n".join(found) or f"{board.name} has no standing permissions.")


def _print_card(store: Store, arguments: Namespace) -> None:
    card = cards.get(store, arguments.card)
    console.answer(arguments, views.card_json(card), views.card_line(card).strip())
