"""Commands for toolsets, profiles and permissions."""

import argparse
from typing import Any

from agent.config.option_index import PLATFORMS
from agent.config.options.tool_proxy import VENDORS
from hermes_desktop.cli.parsing.shared import card_id, declare, with_actions


def add_to(commands: Any) -> None:
    def scoped(command: argparse.ArgumentParser, default: Any = argparse.SUPPRESS) -> Any:
        scope = command.add_mutually_exclusive_group()
        scope.add_argument("--platform", choices=PLATFORMS, default=default, help="for cards that come from there")
        scope.add_argument("--profile", metavar="NAME", default=default, help="for cards with that profile")
        return scope

    tools = declare(commands, "tools", "tools.choose", "switch toolsets, in general or for a platform or profile")
    scoped(tools, None)
    actions = tools.add_subparsers(metavar="ACTION")
    scoped(declare(actions, "list", "tools.list_", "list toolsets"))
    for name in ("enable", "disable"):
        switch = declare(actions, name, "tools.switch", f"{name} toolsets", on=name == "enable", card=None)
        switch.add_argument("names", metavar="NAME", nargs="+")
        scope = scoped(switch)
        if name == "enable":
            scope.add_argument("--card", type=card_id, metavar="ID", help="for that card alone")
    route = declare(actions, "gateway", "tools.route", "send a toolset through the tool gateway, or not")
    route.add_argument("name", choices=VENDORS)
    route.add_argument("state", choices=("on", "off"))

    summary = "list profiles, and choose one for a board or card"
    actions = with_actions(commands, "profile", "tools.list_profiles", summary)
    declare(actions, "list", "tools.list_profiles", "list profiles; `config set profiles.NAME.KEY` changes one")
    use = declare(
        actions, "use NAME", "tools.use_profile", "give a board or a card a profile; an empty name means none"
    )
    target = use.add_mutually_exclusive_group(required=True)
    target.add_argument("--board", help="for that board's cards")
    target.add_argument("--card", type=card_id, metavar="ID", help="for that card alone")

    allowed = declare(commands, "allowed", "tools.allowed", "list what a board may run outside the sandbox unasked")
    allowed.add_argument("--board", help="by default, the first board")
    allowed.add_argument("--remove", metavar="CMD", help="take one back")
