"""A run that writes to the board as an engine does, with no model and no tools."""

import json
from contextlib import contextmanager

from board import cards
from board.cards import live
from board.cards.messages import Call, Message, Usage
from board.cards.run_settings import ModelChoice
from board.cards.transcripts import Session
from board.runs import leases
from board.runs.journal import Journal


class Run:
    def __init__(self, journal):
        self.journal, self.steps = journal, 0

    def stream(self, text, call=None):
        with self.journal.write(durable=False):
            live.add(self.journal.store, live.Piece(self.journal.card_id, "output" if call else "text", call, text))

    def say(self, text, *calls):
        self.journal.add(Message("assistant", text, calls=list(calls)))
        self.journal.charge(Usage(1000, 900, 20, steps=1, cost=0.001))

    def start(self, text, command="make test"):
        call = Call("ref", "terminal", json.dumps({"command": command}))
        self.say(text, call)
        self.journal.start(call, f"Running {command}")
        return call

    def go_on(self, steps=1):
        with self.journal.write(durable=False):
            for _ in range(steps):
                self.steps += 1
                call = self.start(f"Step {self.steps}: I will run the **tests** again, and read `out.log`.")
                self.journal.finish(call, f"{self.steps} passed\n" * 40, "Ran make test")


@contextmanager
def running(store, card_id):
    """Of a card in Ready."""
    with leases.engine(store) as engine:
        with store.write():
            journal = Journal(store, leases.take(store, cards.get(store, card_id), engine))
        journal.open_session(Session(ModelChoice("m"), 32_768, [], "", "", ""), "Started")
        yield Run(journal)
