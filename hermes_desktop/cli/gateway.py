"""The commands that set up bots, pair people and keep destinations."""

from argparse import Namespace

from agent.actions import destinations
from agent.config import config_file, keys
from agent.config.options.messaging import PLATFORMS
from board.db.store import Store
from board.messaging import outbox, pairing
from hermes_desktop.cli import console, views
from hermes_desktop.cli.common import actions, require_person
from hermes_desktop.gateways import status

_ONLY_A_PERSON = "Only a person can set up where messages go"


def show(store: Store, arguments: Namespace) -> None:
    states, paired = {name: status.of(store, name) for name in PLATFORMS}, pairing.every(store)
    waiting = outbox.waiting(store)
    troubles = {message.address: message.trouble for message in outbox.next_for_each_address(store)}

    def behind(address: str) -> str:
        return f"  ({waiting[address]} to send. {troubles[address] or ''}".strip() + ")" if address in waiting else ""

    value = {
        "platforms": [{"name": name, "state": state, "connected": is_up} for name, (state, is_up) in states.items()],
        "people": [{"address": who.address, "name": who.name, "paired_at": views.iso(who.paired_at)} for who in paired],
        "destinations": destinations.every(store),
        "waiting": waiting,
    }
    lines = []
    for name, (state, is_up) in states.items():
        lines.append(f"{'✓' if is_up else '✗'} {name:<9} {state}")
        lines += [f"    {who.address}  {who.name}{behind(who.address)}" for who in paired if who.platform == name]
    lines += [f"→ {name}{behind(name)}" for name in destinations.stored(store.home)]
    console.answer(arguments, value, "\n".join(lines))


def set_up(store: Store, arguments: Namespace) -> None:
    require_person(store, _ONLY_A_PERSON)
    for name in PLATFORMS[arguments.platform].keys:
        if (token := console.ask_secret(name)).strip() or not keys.is_set(store.home, name):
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
    require_person(store, _ONLY_A_PERSON)
    destinations.add(store.home, arguments.name, console.ask_secret("Its address"))
    show(store, arguments)


def remove(store: Store, arguments: Namespace) -> None:
    require_person(store, _ONLY_A_PERSON)
    destinations.remove(store.home, arguments.name)
    show(store, arguments)


def test(store: Store, arguments: Namespace) -> None:
    require_person(store, _ONLY_A_PERSON)
    result = destinations.test(store, arguments.name)
    console.answer(arguments, result, result)
