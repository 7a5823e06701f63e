"""Turning events into outgoing messages, queued in the transaction that advances the cursor."""

import asyncio
from collections.abc import Iterable, Iterator
from pathlib import Path

from agent.actions import destinations
from agent.config import keys
from agent.config.config_file import Config
from board import cards
from board.cards import CardSummary, attachments
from board.db import events, key_values
from board.db.events import Actor, Event
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.messaging import outbox, pairing
from board.runs import changed_files
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop import notices

CURSOR = "letters"  # The key of the last event that was read.
MOST_FILES = 10
_UNSAVED = 1_000  # Events of no interest that a restart may have to pass over again.


class Reader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: int | None = None
        self._saved = 0

    async def catch_up(self) -> None:
        store = self._store
        if self._read is None:
            self._read = self._saved = int(key_values.get(store, CURSOR) or 0)
        if (last := events.last_id(store)) == self._read:
            return
        types = (events.Moved, events.MessageAdded, events.ScheduleNote, events.Note, events.LeftQueue)
        found = events.of_types(store, self._read, *types) if destinations.every(store) else []
        for event in (event for event in found if event.id <= last):
            if addresses := self._addresses(event):
                await self._post(event, addresses)
            self._read = event.id
        self._read = last
        if last - self._saved > _UNSAVED:
            self._save_cursor(last)

    def _addresses(self, event: Event) -> list[str]:
        """Who is to be told of it."""
        store = self._store
        if isinstance(event, events.LeftQueue):
            return self._paired([event.address] if event.address else [], event)
        is_answer = isinstance(event, events.MessageAdded) and event.text.strip()
        is_put_back = isinstance(event, events.Moved) and (event.source, event.target) == (Status.RUNNING, Status.READY)
        is_news = is_answer or is_put_back or notices.may_matter(event)
        if event.card is None or event.actor is Actor.PERSON or not is_news:
            return []
        card = cards.summary(store, event.card)
        root = cards.summary(store, card.source if card.is_proposal and card.source else card.root)
        own = [root.settings.address] if root.settings.address else []
        is_still_so = not isinstance(event, events.Moved) or (card.status == event.target and card.moved_at <= event.at)
        if is_put_back:  # Whoever asked for the card hears that it waits for a usage limit; nobody else need act.
            return self._paired(own, event) if card.waits_until and is_still_so else []
        if is_answer or (root.is_chat and not card.is_proposal and not card.timing and card.outcome is None):
            return self._paired(own, event) if is_still_so and (card.is_chat or not is_answer) else []
        if card.outcome is not None:
            return []
        schedule = schedules.find(store, root.run_of or root.id) if not card.is_proposal else None
        names = schedule.policy.deliver if schedule else []
        own += [address for name in names for address in destinations.addresses(store, name)]
        if not _is_result(event, card):
            return self._paired([*own, *self._subscribers(card)], event) if is_still_so else []
        is_silent = schedules.firing_of(store, card.id).outcome == "silent"
        return [] if is_silent else self._paired(own or self._subscribers(card), event)

    def _subscribers(self, card: CardSummary) -> Iterator[str]:
        configured = notices.settings(self._store)
        if configured[f"notifications.{notices.kind_of(card)}"]:
            for person in pairing.every(self._store):
                if configured[f"{person.platform}.enabled"] and configured[f"{person.platform}.notify"]:
                    yield person.address

    def _paired(self, addresses: Iterable[str], event: Event) -> list[str]:
        """Nobody is sent what happened before they came."""
        since = {person.address: person.paired_at for person in pairing.every(self._store)}
        return [to for to in dict.fromkeys(addresses) if ":" not in to or since.get(to, float("inf")) <= event.at]

    async def _post(self, event: Event, addresses: list[str]) -> None:
        from hermes_desktop.gateways import render  # It brings the tools, which an idle engine does without.

        assert event.card is not None
        store, card = self._store, cards.get(self._store, event.card)
        made = [path for path, change in changed_files.of(store, card.id).items() if change != "deleted"]
        attached: dict[str, bytes] = {}
        if _is_result(event, card):
            attached = await asyncio.to_thread(_read, store.home, notices.settings(store), card, made)
        with store.write():
            for address in addresses:
                if not isinstance(event, events.MessageAdded | events.Note):
                    render.post_card(store, address, card.id)
                else:
                    heading = "" if card.is_chat else f"#{card.id} {card.title}\n\n"
                    render.post(store, address, heading + event.text, card, [])
                for name, data in attached.items():
                    outbox.post_file(store, address, name, data, card.id)
                if attached and (left := len(made) - len(attached)):
                    outbox.post(store, address, f"{left} more of its files are in {card.workspace}", card.id)
            self._save_cursor(event.id)

    def _save_cursor(self, event_id: int) -> None:
        key_values.put(self._store, CURSOR, str(event_id), durable=False)
        self._saved = event_id


def _is_result(event: Event, card: CardSummary) -> bool:
    return card.run_of is not None and isinstance(event, events.Moved) and event.target == Status.REVIEW


def _read(app_home: Home, configured: Config, card: CardSummary, made: list[str]) -> dict[str, bytes]:
    """Only what lies in the card's own folder, as a link there could lead to any file of the person's."""
    found, folder, home = dict[str, bytes](), Path(card.workspace or "").resolve(), app_home.root
    try:
        mask = keys.Mask.of(app_home, configured, "")
    except Problem:
        return {}
    for path in (folder / name for name in made):
        try:
            real, parts = path.resolve(), path.relative_to(folder).parts
            is_own = real.is_relative_to(folder) and (folder.is_relative_to(home) or not real.is_relative_to(home))
            if not is_own or any(part.startswith(".") for part in (*parts, *real.relative_to(folder).parts)):
                continue
            fits = len(found) < MOST_FILES and real.stat().st_size <= outbox.LARGEST_FILE
            if fits and not destinations.contains_secret(mask, data := attachments.read(real, home)):
                found["-".join(parts)] = data
        except (OSError, RuntimeError, ValueError, Problem):
            continue
    return found
