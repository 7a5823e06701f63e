"""Commands for chat platforms and destinations."""

from typing import Any

from agent.config.options.messaging import PLATFORMS
from hermes_desktop.cli.parsing.shared import declare


def add_to(commands: Any) -> None:
    gateway = declare(commands, "gateway", "gateway.show", "show the bots, who is paired, and the destinations")
    actions = gateway.add_subparsers(metavar="ACTION")
    setup = declare(actions, "setup", "gateway.set_up", "ask for a bot's tokens, and turn it on")
    setup.add_argument("platform", choices=PLATFORMS)
    declare(actions, "pair", "gateway.pair", "print a one-time code to send to a bot")
    declare(actions, "unpair", "gateway.unpair", "stop hearing someone").add_argument(
        "address", metavar="PLATFORM:USER"
    )
    for name, summary in (
        ("add", "ask for an Apprise address (e-mail, ntfy, webhook), and keep it as a destination"),
        ("remove", "remove a destination"),
        ("test", "send a test message to a destination"),
    ):
        declare(actions, name, f"gateway.{name}", summary).add_argument("name", metavar="NAME")
