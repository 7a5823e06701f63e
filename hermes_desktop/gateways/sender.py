"""Sending one message: in parts that fit, with each part noted as it goes."""

import asyncio
import logging
import time
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from agent.actions import destinations
from board.db.store import StateError, Store
from board.errors import BadInput, Problem
from board.messaging import outbox, pairing
from board.messaging.outbox import OutgoingMessage
from board.translatable import Text
from hermes_desktop.gateways.base import Adapter, Button, RateLimited, Refused

if TYPE_CHECKING:
    from hermes_desktop.gateways.connection import Connection

log = logging.getLogger(__name__)

PACE = 1.0  # Seconds between the parts of one message. Each platform allows about that in one conversation.
TIMEOUT = 120  # Seconds for one message.
_LONGEST_PART = 8_000


def is_due(message: OutgoingMessage, connection: "Connection | None") -> bool:
    return message.due_at <= time.time() and (":" not in message.address or bool(connection and connection.adapter))


async def send(store: Store, message: OutgoingMessage, connection: "Connection | None") -> None:
    with suppress(StateError):  # It is then still waiting.
        try:
            if connection is None:
                await _notify(store, message)
            elif adapter := connection.adapter:
                async with asyncio.timeout(TIMEOUT), connection.sending.setdefault(message.address, asyncio.Lock()):
                    await _next_part(store, message, adapter)
        except RateLimited as limit:
            outbox.postpone(store, message, "", limit.seconds)
        except (Refused, BadInput) as refusal:
            outbox.give_up(store, message, connection.mask(str(refusal)) if connection else str(refusal))
        except Exception as error:  # noqa: BLE001  Each library has errors of its own.
            log.warning("A message to %s has to wait: %s", message.address, type(error).__name__)
            outbox.postpone(store, message, str(error) if isinstance(error, Problem) else Text("It is out of reach."))


def first_part(text: str, fits: Callable[[str], bool]) -> str:
    """As much as fits, ending if it can with a paragraph, a line or a word."""
    text_end = min(len(text), _LONGEST_PART)
    most = max(bisect_left(range(1, text_end + 1), True, key=lambda count: not fits(text[:count])), 1)
    if most >= len(text):
        return text
    cuts = (text.rfind(gap, most // 2, most) + len(gap) for gap in ("\n\n", "\n", " "))
    return text[: next((cut for cut in cuts if cut > max(most // 2, 2)), most)]


async def _next_part(store: Store, message: OutgoingMessage, adapter: Adapter) -> None:
    if (person := pairing.at(store, message.address)) is None:
        raise Refused("They are no longer paired")
    if message.file_name is not None:
        if 0 < len(data := outbox.file_of(store, message)) <= adapter.largest_file:
            await adapter.send_file(person.chat, message.file_name, data)
        else:
            await adapter.send(person.chat, f"{message.file_name} is {'too large to send' if data else 'empty'}.", [])
        outbox.note_sent(store, message, 0)
        return
    rest = message.text[message.sent_characters :]
    is_last = not rest[len(part := first_part(rest, adapter.fits)) :].strip()
    buttons = [Button(offer.label, f"{message.id}:{at}") for at, offer in enumerate(message.offers) if is_last]
    ref = await adapter.send(person.chat, part.strip("\n").rstrip(), buttons) if part.strip() else None
    outbox.note_sent(store, message, len(rest if is_last else part), ref)
    if not is_last:
        await asyncio.sleep(PACE)


async def _notify(store: Store, message: OutgoingMessage) -> None:
    file = None if message.file_name is None else (message.file_name, outbox.file_of(store, message))

    def notify() -> None:
        from agent.actions import apprise_sender  # Apprise is slow to load.

        if not (url := destinations.url_of(store.home, message.address)):
            raise Refused("That destination has been removed")
        apprise_sender.send(url, message.file_name or message.text, file)

    await asyncio.to_thread(notify)
    outbox.note_sent(store, message, len(message.text))
