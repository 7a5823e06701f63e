"""One replay: an ordinary engine on a throw-away home, which waits for the real home and keeps to its budget."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from agent.config import budget, config_file
from agent.engine.engine import Engine
from agent.jobs import card_story
from agent.providers.base import UsageLimit
from agent.workspace.checkpoints import text_diffs
from board import cards
from board.cards import holds, run_state, transcripts, workflow
from board.cards.messages import Usage
from board.cards.run_settings import ModelChoice
from board.db.change_listener import listening
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.runs import queue, spending
from board.runs.jobs import Job
from board.statuses import Status
from board.translatable import Text
from skills.library import skill_index, track_record
from skills.proposals.replays import Call, Run

UNATTENDED = {
    "question": "Nobody is there to answer. Go on with your best judgement, and say what you assumed.",
    "approval": "Nobody is there to allow this, so it did not run.",
}
_ITS_OWN_DOING = ("check", "steps", "loop", "budget", "timeout", "gave_up")  # Any other says nothing about a skill.
MOST_CALLS = 60  # That are kept.
OUTPUT_KEPT = 400  # Characters of each.
_ASKING = """
SELECT card_id FROM leases WHERE card_id IN (SELECT card_id FROM sessions) AND card_id NOT IN (
    SELECT card_id FROM calls JOIN messages ON messages.id = message_id WHERE state = 'started'
)
"""


class CannotReplay(Problem):
    """Something about this card, and not about the model's server, keeps it from running again."""


class ModelFailed(CannotReplay):
    """Whether that is about this card shows only once others have been tried."""


def must_wait(real: Store, job: Job) -> bool:
    return not queue.is_idle(real) if job.is_automatic else holds.is_paused(real)


@dataclass
class TrialRun:
    real: Store
    job: Job
    model: ModelChoice
    store: Store
    card: int
    still_wanted: Callable[[], object]  # These two raise if it is not, and if it may make no further request.
    may_spend: Callable[[], object]
    _charged: int = 0
    _asked: int = 0

    async def install(self, meanwhile: dict[str, Any], then: dict[str, Any]) -> None:
        """Run the board's set-up command, under other settings than the card gets."""
        config_file.change(self.store.home, meanwhile)
        await self.work()
        config_file.change(self.store.home, then)
        if (card := cards.summary(self.store, self.card)).status is not Status.REVIEW:
            raise CannotReplay("The board's set-up command failed in its copy")
        with self.store.write():
            workflow.move(self.store, card, Status.READY, Actor.RULE)

    async def work(self) -> None:
        self._is_over()
        waits = *map(self._follow, (self.store, self.real)), Engine(self.store, self.card).serve()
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

    def outcome(self) -> Run:
        """Not yet judged: it has passed if it came to a result."""
        store, card = self.store, cards.get(self.store, self.card)
        calls = [call for message in transcripts.messages(store, card.id) for call in message.calls]
        calls += filter(None, [transcripts.last_check(store, card.id)])
        if card.wait and card.wait.kind not in _ITS_OWN_DOING and not run_state.get(store, card.id, "bad_reply"):
            is_everyones = run_state.get(store, card.id, "outage") and card.settings.model_name is None
            its_own = ModelFailed if card.wait.kind == "model" else CannotReplay
            raise (Problem if is_everyones else its_own)(card.reason or "")
        used, commands = (
            [name for name, _ in track_record.used_by(store, card.id)],
            [call for call in calls if call.name == "terminal"],
        )
        root = skill_index.root(store.home)
        return Run(
            passed=card.status is Status.REVIEW,
            ending=card.wait.kind if card.wait else None,
            steps=store.value("SELECT sum(steps) FROM cards"),
            tokens=card.usage.input_tokens + card.usage.output_tokens,
            cost=card.usage.cost,
            loaded=False,
            asked=self._asked,
            result=(card.reason if card.wait else card.result) or "",
            skills=used,
            scripts=[
                name
                for name in used
                if any(str(root / skill_index.named(store, name).folder) in call.arguments for call in commands)
            ],
            calls=[
                Call(call.title, call.failed, card_story.cut(call.result, OUTPUT_KEPT)) for call in calls[-MOST_CALLS:]
            ],
            diff=text_diffs.of(store, card),
        )

    async def _follow(self, store: Store) -> None:
        with listening(store, with_steps=store is self.store) as changed:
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
        waits = must_wait(real, self.job)
        if not (waits or transcripts.ends_with_answer(store, self.card)):  # Its check costs nothing.
            budget.check_day(real, config_file.load(real.home))
            self.may_spend()
        if waits != holds.is_paused(store):
            with store.write():
                if waits:
                    holds.place(store, "paused", Text("Everything is paused"), Actor.RULE)
                else:
                    holds.release(store, "paused", Actor.RULE)
        if waits and self.job.is_automatic and queue.needs_a_model(real) and not spending.is_paid(real, self.model):
            self._drop_requests()
        return False

    def _drop_requests(self) -> None:
        """A local server may answer one at a time. A command is left to end, or the replay would go otherwise."""
        store = self.store
        if store.value(_ASKING):
            with store.write():
                for card_id in store.column(_ASKING):
                    workflow.move(store, cards.summary(store, card_id), Status.READY, Actor.RULE, pausing=True)

    def _charge(self) -> None:
        """What has been spent here is spent by the proposal, on the real home's day."""
        for row in self.store.rows("SELECT * FROM spending WHERE id > ? ORDER BY id", self._charged):
            model = cards.summary(self.store, row["card_id"]).settings.model
            assert model is not None
            usage = Usage(row["input_tokens"], row["cached_tokens"], row["output_tokens"], cost=row["cost"])
            with self.real.write():
                spending.charge(self.real, self.job.card, model, usage, "trial")
            self._charged = row["id"]
