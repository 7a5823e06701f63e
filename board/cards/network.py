"""What is stored of a card's network: the addresses that it may reach, those that it did, and its servers."""

from board import cards
from board.cards import boards, run_state, running_commands, subagents
from board.cards.addresses import Address
from board.db import events
from board.db.events import Actor
from board.db.store import Store

MOST_LISTED = 200


def allowed(store: Store, card_id: int) -> list[Address]:
    """The local and private addresses that a person has allowed, for its board or for this run."""
    card = cards.summary(store, card_id)
    once = [address for address, is_allowed in _answers(store, card.root).items() if is_allowed]
    return list(map(Address.parse, [*boards.settings(store, card.board_id).allowed_hosts, *once]))


def is_denied(store: Store, card_id: int, address: Address) -> bool:
    return _answers(store, cards.summary(store, card_id).root).get(str(address)) is False


def answer(store: Store, card_id: int, address: str, is_allowed: bool) -> None:
    """It holds for the card and its subagents, until its result is handed in."""
    root = cards.summary(store, card_id).root
    run_state.put(store, root, "address_answers", _answers(store, root) | {address: is_allowed})


def forget_requests(store: Store, card_id: int) -> None:
    run_state.remove(store, card_id, "address_answers")
    run_state.remove(store, card_id, "refused_addresses")


def note_refused(store: Store, card_id: int, address: Address) -> None:
    """The card asks about it before its next step."""
    if not is_denied(store, card_id, address):
        _add(store, card_id, "refused_addresses", str(address))


def next_to_ask(store: Store, card_id: int) -> Address | None:
    """The first refused address that the person has not answered for."""
    for address in map(Address.parse, run_state.get(store, card_id, "refused_addresses") or []):
        if not (is_denied(store, card_id, address) or any(entry.covers(address) for entry in allowed(store, card_id))):
            return address
    return None


def note_reached(store: Store, card_id: int, host: str) -> None:
    for owner in subagents.ancestry(store, card_id):
        if _add(store, owner, "hosts", host):
            events.append(store, owner, Actor.AGENT, events.SandboxChanged())


def reached(store: Store, card_id: int) -> list[str]:
    """By the card and its subagents, in order."""
    return list(run_state.get(store, card_id, "hosts") or [])


def set_servers(store: Store, card_id: int, mark: str, ports: dict[int, int]) -> None:
    run_state.put(store, card_id, "servers", {"mark": mark, "ports": list(ports.items())})
    events.append(store, card_id, Actor.AGENT, events.SandboxChanged())


def servers(store: Store, card_id: int) -> dict[int, int]:
    """For each port on which the card's sandbox listens, the port of this machine that leads there."""
    stored = run_state.get(store, card_id, "servers")
    return dict(stored["ports"]) if stored and running_commands.may_run(store, stored["mark"]) else {}


def _answers(store: Store, root: int) -> dict[str, bool]:
    return dict(run_state.get(store, root, "address_answers") or {})


def _add(store: Store, card_id: int, name: run_state.Name, entry: str) -> bool:
    listed = run_state.get(store, card_id, name) or []
    if is_new := entry not in listed and len(listed) < MOST_LISTED:
        run_state.put(store, card_id, name, [*listed, entry])
    return is_new
