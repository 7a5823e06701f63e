"""Asking the person about a local or private address: one that the model names, or one that the proxy has refused."""

import re

from agent.backends.base import HasOwnNetwork
from agent.tools.context import Context, RunContext
from agent.tools.registry import Ask
from board.cards import network
from board.cards.addresses import Address
from board.errors import ToolError
from board.runs.journal import Journal
from board.translatable import Text

_ON_LOOPBACK = re.compile(r"(?:\blocalhost|\b127\.0\.0\.1|\[::1\]):(\d{1,5})\b")


def ask_about_refused(journal: Journal) -> bool:
    """True if the card now waits. The command has had its refusal, and the model hears the answer as a notice."""
    if address := network.next_to_ask(journal.store, journal.card_id):
        ask = _ask(address)
        journal.ask(ask.reason, ask.wait)
    return address is not None


def ask_about_failure(context: RunContext, command: str) -> bool:
    """As `ask_about_refused`, for a command of the person's that has failed. In it, `localhost` means their machine."""
    grants = context.spec.grants
    if isinstance(context.backend, HasOwnNetwork) and grants.network and grants.hosts is None:
        with context.journal.write():
            for port in filter(lambda port: 0 < port < 65_536, map(int, _ON_LOOPBACK.findall(command))):
                network.note_refused(context.store, context.journal.card_id, Address("localhost", port))
    return ask_about_refused(context.journal)


async def ask_before(context: Context, typed: str) -> Ask | None:
    if not (typed and isinstance(context.backend, HasOwnNetwork)):
        return None
    if not await context.backend.is_private(address := _parsed(typed)):
        return None
    if network.is_denied(context.store, context.journal.card_id, address):
        raise ToolError(f"The person has denied {address}, so this did not run.")
    return _ask(address)


async def forward(context: Context, typed: str) -> str:
    """What the model must know, if the address is not where it expects it."""
    if not (typed and isinstance(context.backend, HasOwnNetwork)):
        return ""
    port = await context.backend.forward(address := _parsed(typed))
    return "" if address.is_loopback and port == address.port else f"[Here, {address} is at localhost:{port}.]\n"


def _parsed(typed: str) -> Address:
    if (address := Address.parse(typed)).port is None or address.host.startswith("*"):
        raise ToolError("connect_to needs a host and a port, such as localhost:5432.")
    return address


def _ask(address: Address) -> Ask:
    reason = Text("Asks to connect to a service on your machine")
    reason = reason if address.is_loopback else Text("Asks to connect to a local or private address")
    return Ask("approval", reason, str(address), always=True, address=True)
