"""Random moves, comments, crashes and restarts, against what must always hold."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from agent.actions.cards import Actions
from board import cards
from board.cards import Verdict, Wait, plans, subagents, workflow
from board.cards.messages import Call, Message
from board.cards.run_settings import ModelChoice
from board.cards.transcripts import Session
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, LeaseLost
from board.home import Home
from board.runs import leases, queue
from board.runs.journal import Journal
from board.statuses import Status

ANY = st.integers(0, 50)
ACTORS = st.sampled_from([Actor.PERSON] * 3 + [Actor.AGENT, Actor.PROGRAM])


class Board(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.store = Store(Home(Path(self.folder.name)))
        self.store.execute("PRAGMA synchronous = OFF")
        self.count, self.said, self.runs, self.finished, self.seen = 0, [], [], {}, 0
        self.statuses = {}
        for _ in range(2):
            self.add(ready=True, after=None, accepts_steps=False)

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    def card(self, number):
        return cards.get(self.store, 1 + number % self.count)

    def attempt(self, action):
        """A refusal changes nothing."""
        before = self.contents()
        try:
            action()
        except BadInput:
            assert self.contents() == before

    def contents(self):
        tables = ("cards", "links", "leases", "calls", "comments", "events")
        return [list(map(tuple, self.store.rows(f"SELECT * FROM {table}"))) for table in tables]

    @rule(ready=st.booleans(), after=st.none() | ANY, accepts_steps=st.booleans())
    def add(self, ready, after, accepts_steps):
        after = [] if after is None else [self.card(after).root]
        self.count = Actions(self.store).add("Card", ready=ready, after=after, accepts_steps=accepts_steps).id

    @rule(number=ANY, to=st.sampled_from([*Status, Status.READY]), actor=ACTORS)
    def move(self, number, to, actor):
        self.attempt(lambda: Actions(self.store, actor).move(self.card(number).id, to))

    @rule(number=ANY, actor=ACTORS, verb=st.sampled_from(["approve", "reject", "start_plan"]))
    def decide(self, number, actor, verb):
        self.attempt(lambda: getattr(Actions(self.store, actor), verb)(self.card(number).id))

    @rule(number=ANY, other=ANY)
    def link(self, number, other):
        self.attempt(lambda: Actions(self.store).link(self.card(number).id, [self.card(other).id]))

    @rule(number=ANY, actor=ACTORS)
    def comment(self, number, actor):
        self.said.append(f"Comment {len(self.said)}")
        Actions(self.store, actor).comment(self.card(number).id, self.said[-1])

    @rule()
    def crash_and_restart(self):
        """No engine here holds its lock, so a newcomer finds each one dead. Their journals live on, as zombies."""
        self.store.close()
        self.store.execute("PRAGMA synchronous = OFF")
        self.store.home.folder("run")
        leases.recover_dead_engines(self.store, "newcomer")
        assert leases.slots_taken(self.store) == 0

    @rule(engine=st.sampled_from("ab"), steps=st.lists(st.sampled_from(["ask", "allow", "fail", "end", "delegate"])))
    def claim(self, engine, steps):
        if (card_id := queue.next_card(self.store)) is None:
            return
        with self.store.write():
            self.store.execute("INSERT OR IGNORE INTO engines VALUES (?, 0, 0)", engine)
            assert not cards.summary(self.store, card_id).waits_for
            self.runs.append(Journal(self.store, leases.take(self.store, cards.summary(self.store, card_id), engine)))
        for what in steps[:1]:
            self.step(len(self.runs) - 1, what)

    @precondition(lambda self: self.runs)
    @rule(number=ANY, what=st.sampled_from(["ask", "allow", "fail", "end", "delegate"]))
    def step(self, number, what):
        journal = self.runs[number % len(self.runs)]
        if not leases.is_held(self.store, journal.lease):
            with pytest.raises(LeaseLost):
                journal.submit("From a zombie", Verdict())
            return
        if journal.session is None:
            journal.open_session(Session(ModelChoice("model"), 8192, [], "", "", "."), "Started")
        for each in journal.open_calls():
            if each.name == "delegate_task" and self.waits_for_children(journal, each):
                return
            journal.finish(each, "Its result", "Title")
        if what == "end":
            journal.submit("The result", Verdict())
        elif what == "fail":
            journal.block("It failed", Wait("failure"))
        elif what == "delegate":
            journal.add(Message("assistant", "", [each := Call("ref", "delegate_task", "{}")]))
            with journal.write():
                for _ in range(2):
                    self.count = subagents.create(self.store, journal.summary(), each.id, "Child", "", {})
            self.waits_for_children(journal, each)
        else:
            journal.add(
                Message("assistant", "", [each := Call("ref", "clarify" if what == "ask" else "terminal", "{}")])
            )
            journal.wait(each, "Title", "Why", Wait("question" if what == "ask" else "approval"))

    def waits_for_children(self, journal, call):
        with journal.write():
            if waits := workflow.start_subagents(self.store, journal.card_id, call.id):
                journal.wait_for_subagents(call, "Title")
                leases.release(self.store, journal.lease)
        return waits

    @invariant()
    def nothing_is_lost(self):
        assert self.store.value("SELECT count(*) FROM cards") == self.count
        assert [row[0] for row in self.store.rows("SELECT text FROM comments WHERE kind = 'comment'")] == self.said
        now = dict(map(tuple, self.store.rows("SELECT id, result FROM calls WHERE state = 'finished'")))
        assert self.finished.items() <= now.items()
        self.finished = now

    @invariant()
    def the_events_tell_the_whole_story_and_obey_the_table(self):
        for event in events.after(self.store, self.seen):
            self.seen = event.id
            if event.kind == "created":
                self.statuses[event.card] = Status.BACKLOG
            elif event.kind == "moved":
                source, target = Status(event.data["from"]), Status(event.data["to"])
                assert self.statuses[event.card] is source and not workflow.refusal(source, target, event.actor)
                assert target is not Status.DONE or event.actor in (Actor.PERSON, Actor.RULE)
                self.statuses[event.card] = target
        assert self.statuses == dict(map(tuple, self.store.rows("SELECT id, status FROM cards")))

    @invariant()
    def no_card_is_stuck_unseen(self):
        for card in map(self.card, range(self.count)):
            assert (card.wait is not None) == (card.status is Status.BLOCKED) and (card.reason or not card.wait)
            assert card.engine is None or card.status is Status.RUNNING
            if subagents.awaits_subagents(card):
                open_ = (Status.READY, Status.RUNNING, Status.BLOCKED)
                assert any(child.outcome is None and child.status in open_ for child in card.subagents)
            if card.status is Status.READY:
                assert all(cards.get(self.store, each).status is not Status.ARCHIVED for each in card.waits_for)
            assert all(card.id not in plans.with_earlier(self.store, each) for each in card.after)


TestBoard = Board.TestCase
TestBoard.settings = settings(
    max_examples=30 * int(os.environ.get("SEEDS", "1")), stateful_step_count=40, phases=[Phase.generate]
)
