"""The commands that set up bots, pair people and keep destinations."""

import getpass
import sys
from argparse import Namespace

from agent.actions import destinations
from agent.config import config_file, keys
from agent.config.options.messaging import PLATFORMS
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.messaging import outbox, pairing
from hermes_desktop.cli import console, views
from hermes_desktop.cli.common import actions
from hermes_desktop.gateways import status


def show(store: Store, arguments: Namespace) -> None:
    states, paired = {name: status.of(store, name) for name in PLATFORMS}, pairing.every(store)
    waiting, troubles = (
        outbox.waiting(store),
        {each.address: each.trouble for each in outbox.next_for_each_address(store)},
    )

    def behind(address: str) -> str:
        return f"  ({waiting[address]} to send. {troubles[address] or ''}".strip() + ")" if address in waiting else ""

    value = {
        "platforms": [{"name": name, "state": said, "connected": is_up} for name, (said, is_up) in states.items()],
        "people": [{"address": one.address, "name": one.name, "paired_at": views.iso(one.paired_at)} for one in paired],
        "destinations": destinations.every(store),
        "waiting": waiting,
    }
    lines = []
    for name, (said, is_up) in states.items():
        lines.append(f"{'✓' if is_up else '✗'} {name:<9} {said}")
        lines += [f"    {one.address}  {one.name}{behind(one.address)}" for one in paired if one.platform == name]
    lines += [f"→ {name}{behind(name)}" for name in destinations.stored(store.home)]
    console.answer(arguments, value, "\n".join(lines))


def set_up(store: Store, arguments: Namespace) -> None:
    require_person(store)
    for name in PLATFORMS[arguments.platform].keys:
        if (token := _secret(name)).strip() or not keys.is_set(store.home, name):
            keys.save_named(store.home, name, token)
    config_file.change(store.home, {f"{arguments.platform}.enabled": True})
    show(store, arguments)
    console.note("Next, `hermes-desktop gateway pair`.")


def pair(store: Store, arguments: Namespace) -> None:
    code = pairing.new_code(store, actions(store).actor)
    console.answer(arguments, {"code": code, "minutes": pairing.CODE_MINUTES}, code)
    console.note(f"Send that to the bot in a direct message, within {pairing.CODE_MINUTES} minutes. It works once.")


def unpair(store: Store, arguments: Namespace) -> None:
    pairing.remove(store, actions(store).actor, arguments.address)
    show(store, arguments)


def add(store: Store, arguments: Namespace) -> None:
    require_person(store)
    destinations.add(store.home, arguments.name, _secret("Its address"))
    show(store, arguments)


def remove(store: Store, arguments: Namespace) -> None:
    require_person(store)
    destinations.remove(store.home, arguments.name)
    show(store, arguments)


def test(store: Store, arguments: Namespace) -> None:
    require_person(store)
    said = destinations.test(store, arguments.name)
    console.answer(arguments, said, said)


def _secret(what: str) -> str:
    """Never from the arguments, which other programs can see."""
    return getpass.getpass(f"{what}: ") if sys.stdin.isatty() else sys.stdin.readline()


def require_person(store: Store) -> None:
    if actions(store).actor is not Actor.PERSON:
        raise BadInput("Only a person can set up where messages go", "ask them to")
