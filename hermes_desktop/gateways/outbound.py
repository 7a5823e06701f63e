"""Turning what happens on the board into letters. The letters and the reader's place are stored together."""

import asyncio
from collections.abc import Iterator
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

MARK = "letters"
MOST_FILES = 10
_UNMARKED = 1_000  # Events of no interest that a restart may have to pass over again.


class Reader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: int | None = None
        self._marked = 0

    async def catch_up(self) -> None:
        store = self._store
        if self._read is None:
            self._read = self._marked = int(key_values.get(store, MARK) or 0)
        if (last := events.last_id(store)) == self._read:
            return
        types = (events.Moved, events.MessageAdded, events.ScheduleNote, events.Note)
        found = events.of_types(store, self._read, *types) if destinations.every(store) else []
        for event in (each for each in found if each.id <= last):
            if addresses := self._addresses(event):
                await self._post(event, addresses)
            self._read = event.id
        self._read = last
        if last - self._marked > _UNMARKED:
            self._mark(last)

    def _addresses(self, event: Event) -> list[str]:
        """Who is to hear of it."""
        store = self._store
        is_said = isinstance(event, events.MessageAdded) and event.text.strip()
        is_put_back = isinstance(event, events.Moved) and (event.source, event.target) == (Status.RUNNING, Status.READY)
        is_news = is_said or is_put_back or notices.may_matter(event)
        if event.card is None or event.actor is Actor.PERSON or not is_news:
            return []
        card = cards.summary(store, event.card)
        root = cards.summary(store, card.source if card.is_proposal and card.source else card.root)
        own = [each for each in [root.settings.address] if each]
        is_still_so = not isinstance(event, events.Moved) or (card.status == event.target and card.moved_at <= event.at)
        if is_put_back:  # Whoever asked for the card hears that it waits for a usage limit; nobody else need act.
            return self._paired(own, event) if card.waits_until and is_still_so else []
        if is_said or (root.is_chat and not card.is_proposal and not card.timing and card.outcome is None):
            return self._paired(own, event) * is_still_so if card.is_chat or not is_said else []
        if card.outcome is not None:
            return []
        schedule = schedules.find(store, root.run_of or root.id) if not card.is_proposal else None
        named = [
            each
            for name in (schedule.policy.deliver if schedule else [])
            for each in destinations.addresses(store, name)
        ]
        if _is_result(event, card):
            is_silent = schedules.firing_of(store, card.id).outcome == "silent"
            return (
                []
                if is_silent
                else self._paired(list(dict.fromkeys([*own, *named])) or list(self._told_of_all(card)), event)
            )
        return self._paired(list(dict.fromkeys([*own, *named, *self._told_of_all(card)])), event) * is_still_so

    def _told_of_all(self, card: CardSummary) -> Iterator[str]:
        configured = notices.settings(self._store)
        if configured[f"notifications.{notices.kind_of(card)}"]:
            for each in pairing.every(self._store):
                if configured[f"{each.platform}.enabled"] and configured[f"{each.platform}.notify"]:
                    yield each.address

    def _paired(self, addresses: list[str], event: Event) -> list[str]:
        """Nobody is sent what happened before they came."""
        since = {each.address: each.paired_at for each in pairing.every(self._store)}
        return [each for each in addresses if ":" not in each or since.get(each, float("inf")) <= event.at]

    async def _post(self, event: Event, addresses: list[str]) -> None:
        from hermes_desktop.gateways import render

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
            self._mark(event.id)

    def _mark(self, event_id: int) -> None:
        key_values.put(self._store, MARK, str(event_id), durable=False)
        self._marked = event_id


def _is_result(event: Event, card: CardSummary) -> bool:
    return card.run_of is not None and isinstance(event, events.Moved) and event.target == Status.REVIEW


def _read(app_home: Home, configured: Config, card: CardSummary, made: list[str]) -> dict[str, bytes]:
    """Only what lies in the card's own folder, as a link there could lead to any file of the person's."""
    found, folder, home = dict[str, bytes](), Path(card.workspace or "").resolve(), app_home.root
    try:
        mask = keys.Mask.of(app_home, configured, "")
    except Problem:
        return {}
    for path in (folder / each for each in made):
        try:
            real, parts = path.resolve(), path.relative_to(folder).parts
            is_own = real.is_relative_to(folder) and (folder.is_relative_to(home) or not real.is_relative_to(home))
            if not is_own or any(each.startswith(".") for each in (*parts, *real.relative_to(folder).parts)):
                continue
            fits = len(found) < MOST_FILES and real.stat().st_size <= outbox.LARGEST_FILE
            if fits and not destinations.contains_secret(mask, data := attachments.read(real, home)):
                found["-".join(parts)] = data
        except (OSError, RuntimeError, ValueError, Problem):
            continue
    return found
