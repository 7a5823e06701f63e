"""A run is its journal: every step is stored, under the run's lease, before anything acts on it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from board import cards
from board.cards import (
    holds,
    live,
    network,
    ordering,
    plans,
    run_state,
    running_commands,
    subagents,
    transcripts,
    workflow,
)
from board.cards.card import Card, CardSummary, PlanItem, Verdict, Wait
from board.cards.messages import Call, CallOutcome, Message, Usage
from board.cards.transcripts import Session
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import changed_files, leases, scheduled_runs, spending
from board.runs.leases import Lease
from board.statuses import Status
from board.translatable import Text


class Journal:
    """The one writer of a leased card. It keeps the conversation in memory, as nobody else can change it."""

    def __init__(self, store: Store, lease: Lease) -> None:
        self.store = store
        self.lease = lease
        self.card_id = lease.card
        self.board_id: int = store.value("SELECT board_id FROM cards WHERE id = ?", lease.card)
        self.session = transcripts.session(store, lease.card)
        self.messages = transcripts.messages(store, lease.card, self.session.first if self.session else 0)
        self._summary: tuple[object, CardSummary] | None = None

    @contextmanager
    def write(self, durable: bool = True, is_a_step: bool = False) -> Iterator[None]:
        """A transaction that fails with `LeaseLost` if the run has been stopped or taken over."""
        with self.store.write(durable, is_a_step):
            leases.check(self.store, self.lease)
            yield

    def card(self) -> Card:
        return cards.get(self.store, self.card_id)

    def summary(self) -> CardSummary:
        """A step asks for it many times, so it is read again only after a write."""
        moment, known = self.store.moment(), self._summary
        if known and known[0] == moment:
            return known[1]
        card = cards.summary(self.store, self.card_id)
        if not self.store.is_writing:  # That may yet be rolled back.
            self._summary = moment, card
        return card

    def open_session(self, session: Session, reason: str) -> None:
        """Freeze a session. If there was one, the conversation goes on in this child of it."""
        values = asdict(session) | {"id": None, "card_id": self.card_id}
        parent = self.session.id if self.session else None
        with self.write():
            new = self.store.insert("sessions", parent=parent, reason=reason, at=time.time(), **values)
            opened = events.SessionOpened(session=new, parent=parent, model=session.model.name, reason=reason)
            events.append(self.store, self.card_id, Actor.AGENT, opened)
        self.session = replace(session, id=new)
        self.messages = [message for message in self.messages if message.id >= session.first]

    def add(self, message: Message) -> None:
        assert self.session is not None
        with self.write():
            transcripts.add_message(self.store, self.card_id, self.session.id, message)
            live.drop(self.store, self.card_id)
        self.messages.append(message)

    def charge(self, usage: Usage) -> None:
        """Count a request to the model, against this card, its ancestors and the day."""
        assert self.session is not None
        with self.write():
            spending.charge(self.store, self.card_id, self.session.model, usage)
            cards.set_reason(self.store, self.card_id, None)

    def note(self, text: str, **columns: str) -> None:
        """Tell the person something, and drop any partial reply. It can also stay on as a `reason` or `warning`."""
        with self.write():
            if columns:
                self.store.update("cards", self.card_id, **columns)
            live.drop(self.store, self.card_id)
            events.append(self.store, self.card_id, Actor.AGENT, events.Note(text=text))

    def open_calls(self) -> list[Call]:
        """The calls without a result. Only the last message can have any."""
        return [call for message in self.messages[-1:] for call in message.calls if call.state != "finished"]

    def start(self, call: Call, step: str, reads: bool = False) -> None:
        with self.write(not reads, is_a_step=True):  # One that only reads runs again, whether or not this was kept.
            self._update(call, state="started", title=step, started_at=time.time())
            self.store.update("cards", self.card_id, step=step)

    def finish(self, call: Call, result: str, title: str, outcome: CallOutcome = "ok") -> None:
        with self.write(is_a_step=True):
            call.title = title
            transcripts.finish_call(self.store, self.card_id, call, Actor.AGENT, result, outcome)
            self.store.update("cards", self.card_id, step=None)
            live.drop(self.store, self.card_id)

    def wait(self, call: Call, title: str, reason: str, wait: Wait) -> None:
        """Give up the slot until a person answers or allows this call."""
        with self.write():
            self._update(call, state="waiting", title=title)
            self.ask(reason, replace(wait, call=call.id))

    def ask(self, reason: str, wait: Wait) -> None:
        """Give up the slot until a person answers. Background commands go on."""
        with self.write():
            card = self.summary()
            workflow.move(self.store, card, Status.BLOCKED, Actor.AGENT, reason=reason, wait=wait, pausing=True)

    def wait_for_subagents(self, call: Call, title: str) -> None:
        """The card stays in Running; `leases.release` then frees its slot."""
        with self.write():
            self.store.update("cards", self.card_id, reason=Text("Waits for its subagents"))
            self._update(call, state="waiting", title=title, started_at=call.started_at or time.time())

    def pause_if_asked(self) -> bool:
        if not holds.is_paused(self.store):
            return False
        leases.requeue(self.store, self.lease, Text("Paused"), pausing=True)
        return True

    def wait_until(self, hold: holds.TimedHold) -> None:
        """Give up the slot, and wait in Ready: behind the cards that already wait so, and before the rest."""
        sql = "SELECT id FROM cards WHERE status = 'ready' AND id NOT IN (SELECT id FROM timed_holds) ORDER BY position"
        with self.write():
            place: ordering.Place = self.store.value(f"{sql} LIMIT 1") or "bottom"
            card, reason = self.summary(), holds.waits_until(hold.until, hold.cause)
            workflow.move(self.store, card, Status.READY, Actor.AGENT, place=place, reason=reason, pausing=True)
            holds.place_timed(self.store, self.card_id, hold)

    def block(self, reason: str, wait: Wait) -> None:
        with self.write():
            workflow.move(self.store, self.summary(), Status.BLOCKED, Actor.AGENT, reason=reason, wait=wait)
            if wait.kind in ("check", "gave_up"):
                run_state.put(self.store, self.card_id, "failed", wait.kind)
            if (card := self.summary()).run_of:
                scheduled_runs.failed(self.store, card)

    def submit(self, result: str, verdict: Verdict) -> None:
        """Hand the result in: to the parent of a subagent, and otherwise to Review. A chat just rests."""
        with self.write():
            self.store.update("card_texts", self.card_id, result=result)
            self.store.update("cards", self.card_id, verdict=asdict(verdict))
            network.forget_requests(self.store, self.card_id)
            run_state.remove(self.store, self.card_id, "failed")
            run_state.remove(self.store, self.card_id, "checked_again")
            card = self.summary()
            if card.parent is not None:
                workflow.move(self.store, card, Status.DONE, Actor.RULE)
            elif card.is_chat:
                workflow.move(self.store, card, Status.BACKLOG, Actor.AGENT, pausing=True)
            else:
                workflow.move(self.store, card, Status.REVIEW, Actor.AGENT)
                if card.run_of:
                    scheduled_runs.finished(self.store, self.summary(), time.time())
                if verdict.has_passed and plans.passes_on(self.store, card):
                    workflow.move(self.store, self.summary(), Status.DONE, Actor.RULE)

    def set_plan(self, plan: list[PlanItem]) -> None:
        items = [asdict(item) for item in plan]
        with self.write():
            self.store.update("cards", self.card_id, plan=items)
            events.append(self.store, self.card_id, Actor.AGENT, events.PlanUpdated(items=items))

    def note_files(self, changes: dict[str, changed_files.Change]) -> None:
        with self.write(durable=False):  # The call's result, stored next, takes this to the disk.
            for card_id in subagents.ancestry(self.store, self.card_id):
                changed_files.note(self.store, card_id, changes)

    def record_command(self, mark: str, pid: int) -> None:
        # No process outlives a power cut, so this need not reach the disk.
        with self.write(durable=False):
            running_commands.record(self.store, self.card_id, self.lease.engine, mark, pid)

    def recall(self, name: run_state.Name) -> Any:
        return run_state.get(self.store, self.card_id, name)

    def keep(self, name: run_state.Name, value: object) -> None:
        with self.write():
            run_state.put(self.store, self.card_id, name, value)

    def _update(self, call: Call, **values: Any) -> None:
        transcripts.update_call(self.store, self.card_id, call, Actor.AGENT, **values)
