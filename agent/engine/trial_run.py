"""One run of a trial: an ordinary engine on a throw-away home, kept to the real home's pause and budget."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from agent.config import budget, config_file
from agent.engine.engine import Engine
from agent.providers.base import UsageLimit
from board import cards
from board.cards import holds, transcripts, workflow
from board.cards.messages import Usage
from board.db.change_listener import listening
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.runs import spending
from board.statuses import Status
from board.translatable import Text
from skills.library import track_record
from skills.proposals.changes import Change
from skills.proposals.trials import Run

UNATTENDED = {
    "question": "Nobody is there to answer. Go on with your best judgement, and say what you assumed.",
    "approval": "Nobody is there to allow this, so it did not run.",
}
_ITS_OWN_DOING = ("check", "steps", "loop", "budget", "timeout")  # Any other stop says nothing about a skill.


@dataclass
class TrialRun:
    real: Store
    proposal: int
    store: Store
    card: int
    still_wanted: Callable[[], object]  # Raises if it is not.
    _charged: int = 0
    _asked: int = 0

    async def work(self, stopping: asyncio.Event) -> bool:
        """False if it was told to stop."""
        self._is_over()
        waits = *map(self._follow, (self.store, self.real)), Engine(self.store, self.card).serve(), stopping.wait()
        tasks = [asyncio.create_task(wait) for wait in waits]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._charge()
        for task in ended:
            task.result()
        return not stopping.is_set()

    def outcome(self, change: Change) -> Run:
        card = cards.get(self.store, self.card)
        if card.wait and card.wait.kind not in _ITS_OWN_DOING:
            raise Problem(card.reason or "")
        about = {change.name, *change.archives, *change.restores}
        return Run(
            passed=card.status is Status.REVIEW,
            ending=card.wait.kind if card.wait else None,
            steps=self.store.value("SELECT sum(steps) FROM cards"),
            tokens=card.usage.input_tokens + card.usage.output_tokens,
            cost=card.usage.cost,
            loaded=any(name in about for name, _ in track_record.used_by(self.store, card.id)),
            asked=self._asked,
            result=(card.result or card.reason or "")[:1000],
        )

    async def _follow(self, store: Store) -> None:
        with listening(store) as changed:
            while not self._is_over():
                await changed.wait()
                changed.clear()

    def _is_over(self) -> bool:
        real, store = self.real, self.store
        self._charge()
        self.still_wanted()
        if hold := next(iter(holds.timed(store).values()), None):
            raise UsageLimit(hold.cause, resets_at=hold.until)
        for card in cards.select(store, Status.BLOCKED):
            if card.wait and card.wait.kind == "account":
                raise Problem(card.reason or "")
            if card.wait and card.wait.call:
                with store.write():
                    call = transcripts.call(store, card.wait.call)
                    transcripts.finish_call(store, card.id, call, Actor.RULE, UNATTENDED[card.wait.kind], "refused")
                    workflow.move(store, card, Status.READY, Actor.RULE)
                self._asked += 1
        if cards.summary(store, self.card).status in (Status.REVIEW, Status.BLOCKED):
            return True
        if not transcripts.ends_with_answer(store, self.card):  # Its check costs nothing.
            budget.check_day(real, config_file.load(real.home))
        if (is_paused := holds.is_paused(real)) != holds.is_paused(store):
            with store.write():
                if is_paused:
                    holds.place(store, "paused", Text("Everything is paused"), Actor.RULE)
                else:
                    holds.release(store, "paused", Actor.RULE)
        return False

    def _charge(self) -> None:
        """What has been spent here is spent by the proposal, on the real home's day."""
        for row in self.store.rows("SELECT * FROM spending WHERE id > ? ORDER BY id", self._charged):
            model = cards.summary(self.store, row["card_id"]).settings.model
            assert model is not None
            usage = Usage(row["input_tokens"], row["cached_tokens"], row["output_tokens"], cost=row["cost"])
            with self.real.write():
                spending.charge(self.real, self.proposal, model, usage, "trial")
            self._charged = row["id"]
