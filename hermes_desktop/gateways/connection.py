"""The connection to one platform: it is made again whenever it is lost."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module

from agent.config import keys
from agent.config.config_file import Config
from agent.config.options.messaging import PLATFORMS
from board import cards
from board.db.store import StateError, Store
from board.home import Home
from board.messaging import outbox, pairing
from board.statuses import Status
from board.translatable import Text
from hermes_desktop.gateways import inbound, status
from hermes_desktop.gateways.base import Adapter, Credentials, Incoming, RateLimited, Refused

log = logging.getLogger(__name__)

LONGEST_WAIT = 60  # Seconds between tries.
TYPING_EVERY = 4
CONFIRMATION_WAIT = 5  # Seconds for which a reply waits for the platform to confirm the message that it may answer.


def credentials(home: Home, configured: Config, name: str) -> Credentials | None:
    """None if it is off, or lacks something. It may wait for the keyring."""
    if not configured[f"{name}.enabled"] or status.missing_requirement(home, name):
        return None
    tokens = {key: keys.value(home, key) for key in PLATFORMS[name].keys}
    return Credentials(tokens, str(configured[f"{name}.base_url"]))


class Connection:
    def __init__(self, store: Store, name: str, access: Credentials) -> None:
        self._store, self._name, self.access = store, name, access
        self.mask = keys.Mask([], access.keys.values())
        self._connecting: Adapter | None = None
        self.adapter: Adapter | None = None  # While it is connected.
        self.sending: dict[str, asyncio.Lock] = {}  # By address.
        self.task = asyncio.create_task(self._stay_connected())

    def connected(self, bot: str) -> None:
        self.adapter = self._connecting
        self._record(Text("Connected as {bot}", bot=bot), is_connected=True)
        outbox.retry_now(self._store, self._name)

    async def receive(self, incoming: Incoming) -> None:
        sending = self.sending.get(address := f"{self._name}:{incoming.user}")
        is_a_reply = incoming.button is None and incoming.reply_to
        if sending and is_a_reply and outbox.answered_by(self._store, address, incoming.reply_to or "") is None:
            with suppress(TimeoutError):
                async with asyncio.timeout(CONFIRMATION_WAIT), sending:
                    pass
        inbound.receive(self._store, self._name, incoming)

    def last_received(self) -> Mapping[str, str]:
        return {person.chat: person.last_heard for person in pairing.every(self._store, self._name)}

    async def _stay_connected(self) -> None:
        self._record("")
        module, failures = await asyncio.to_thread(import_module, f"{__package__}.adapters.{self._name}"), 0
        while True:
            typing, began = asyncio.create_task(self._show_typing()), time.monotonic()
            try:
                self._connecting = adapter = module.adapter(self.access)
                await adapter.listen(self)
            except Refused as refusal:
                self._record(self.mask(str(refusal)))
                failures = LONGEST_WAIT
            except RateLimited as limit:
                self._record(str(limit))
                await asyncio.sleep(limit.seconds)
            except Exception as error:  # noqa: BLE001  Each library has errors of its own.
                log.warning("%s is out of reach: %s", self._name, self.mask(repr(error)))
                self._record(Text("It is out of reach; messages wait until it is back."))
            finally:
                self.adapter = None
                typing.cancel()
            failures = 0 if time.monotonic() - began > LONGEST_WAIT else failures
            await asyncio.sleep(min(2**failures, LONGEST_WAIT))
            failures = min(failures + 1, LONGEST_WAIT)

    async def _show_typing(self) -> None:
        while True:
            await asyncio.sleep(TYPING_EVERY)
            with suppress(Exception):
                for person in pairing.every(self._store, self._name):
                    chat = person.card_id and cards.summary(self._store, person.card_id)
                    if self.adapter and chat and chat.status is Status.RUNNING:
                        await self.adapter.show_typing(person.chat)

    def _record(self, state: str, is_connected: bool = False) -> None:
        with suppress(StateError):
            status.record(self._store, self._name, state, is_connected)
