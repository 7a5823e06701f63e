"""Following one turn of another agent: taking what it sends, answering what it asks, and cutting it short."""

import asyncio
import json
import time
from dataclasses import dataclass, field

from acp import schema

from agent.run.acp import costs, tool_server
from agent.run.acp.connection import PermissionRequest, TurnEnded
from agent.run.acp.limits import Limits
from agent.run.acp.recording import NOT_ASKED, Recorder
from agent.run.acp.steps import Step
from agent.run.acp.tool_server import ToolRequest
from agent.run.acp.worker import Worker
from agent.tools import registry
from agent.tools.registry import Ask, GaveUp
from board.cards import Wait, comments, holds, network
from board.cards.messages import Call
from board.schedules import schedules
from board.translatable import Text, texts

LOOK_SECONDS = 0.25
CANCEL_SECONDS = 10
# How long the steps that are running may go on, once there is a reason to interrupt it.
PAST_A_LIMIT_SECONDS, IN_THE_BACKGROUND_SECONDS = 15, 120
PASSED_ON = "This was passed on to the person. Do nothing more for now."
_TO_RUN, _TO_CHANGE, _OTHERWISE = texts(
    "{agent} asks to run a command", "{agent} asks to change files", "{agent} asks for permission"
)
_ASKS = {"terminal": _TO_RUN, **dict.fromkeys(("edit", "delete", "move"), _TO_CHANGE)}


@dataclass
class Follower:
    worker: Worker
    recorder: Recorder
    limits: Limits
    _next_look: float = 0
    _wanted_at: float | None = None  # Since when there has been a reason to interrupt it,
    _awaited: list[Step] = field(default_factory=list)  # and the steps that were running then.

    async def follow(self) -> TurnEnded | None:
        """None if the card now waits for permission. A turn that will not be cancelled ends with no reason."""
        connection, turn = self.worker.connection, self.recorder.turn
        heard_at, cancelled_at = time.monotonic(), None
        if self.worker.request:
            self._pass_on_decision()
        while True:
            now = time.monotonic()
            if not turn.is_cut_short and now > self._next_look:
                turn.is_cut_short, self._next_look = self._must_cut_short(now), now + LOOK_SECONDS / 2
            if turn.is_cut_short and cancelled_at is None:
                cancelled_at = now
                await connection.cancel()
            if cancelled_at and now > cancelled_at + CANCEL_SECONDS:
                return TurnEnded()
            if now > heard_at + connection.agent.timeout and not turn.running():
                raise await connection.silence(connection.agent.timeout)
            try:
                async with asyncio.timeout(LOOK_SECONDS):
                    event = await connection.events.get()
            except TimeoutError:
                continue
            if isinstance(event, TurnEnded):
                return event
            await self._take(event)
            if self.worker.request:
                return None
            heard_at = time.monotonic()

    async def _take(self, event: object) -> None:
        recorder = self.recorder
        if isinstance(event, PermissionRequest):
            await self._decide(event)
        elif isinstance(event, ToolRequest):
            await self._use_tool(event)
        elif isinstance(event, schema.UsageUpdate):
            if costs.note_update(recorder.context.journal, self.worker.connection.agent, recorder.turn, event):
                self.limits.priced_at = time.monotonic()
            if not recorder.turn.running():  # The end of the turn may be just behind it.
                self._next_look = time.monotonic() + LOOK_SECONDS
        else:
            was_running = len(recorder.turn.running())
            await recorder.take(event)
            if len(recorder.turn.running()) < was_running:  # Before its next request is paid for.
                self._next_look = 0

    def _must_cut_short(self, now: float) -> bool:
        """The protocol cannot tell an agent anything in mid-turn. So it is stopped, and then prompted again."""
        context, turn = self.recorder.context, self.recorder.turn
        store, card_id = context.store, context.journal.card_id
        if self.limits.is_out_of_time() or context.disk.shortage():
            return True
        is_over_a_limit = self.limits.reached() is not None
        has_news = turn.was_denied or comments.undelivered(store, card_id) or network.next_to_ask(store, card_id)
        if not (is_over_a_limit or has_news or holds.is_paused(store)):
            self._wanted_at = None
            return False
        if self._wanted_at is None or not (is_over_a_limit or turn.was_denied):
            self._wanted_at, self._awaited = self._wanted_at or now, turn.running()
        awaited, waited = [step for step in self._awaited if not step.is_over], now - self._wanted_at
        if is_over_a_limit:
            return not awaited or waited > PAST_A_LIMIT_SECONDS
        return not awaited or (waited > IN_THE_BACKGROUND_SECONDS and all(step is not turn.latest for step in awaited))

    async def _decide(self, request: PermissionRequest) -> None:
        recorder = self.recorder
        context, journal = recorder.context, recorder.context.journal
        if request.answer.done():  # The agent can take a request back.
            return None
        step, kept = await recorder.step(request.call), journal.recall("agent")
        if recorder.turn.is_cut_short or recorder.turn.was_denied:
            recorder.pass_over(step)
            self._next_look = 0
            return request.reply(False)
        asked, call = context.mask(step.request), recorder.call_of(step)
        if call.state == "finished":
            return request.reply(False)
        if kept.get("allowed") == asked:
            journal.keep("agent", kept | {"allowed": None})
            return request.reply(True)
        if schedules.permits(context.store, context.card.root, asked):
            journal.note(Text("Its schedule allows this: {detail}", detail=asked[:200]))
            return request.reply(True)
        reason = Text(_ASKS.get(step.name, _OTHERWISE), agent=self.limits.agent)
        with journal.write():
            journal.keep("agent", kept | {"asked": asked, "allowed": None})
            journal.wait(call, call.title, reason, Wait("approval", detail=asked))
        self.worker.request = step, request
        return None

    def _pass_on_decision(self) -> None:
        """Agents take a refusal in different ways. So the turn ends with its running steps; the next has the reason."""
        assert self.worker.request is not None
        (step, request), self.worker.request = self.worker.request, None
        call = self.recorder.call_of(step)
        if is_allowed := call.outcome != "denied":
            self.recorder.context.journal.start(call, call.title)
        else:
            step.status, self.recorder.turn.was_denied = "failed", True
        request.reply(is_allowed)

    async def _use_tool(self, request: ToolRequest) -> None:
        """The agent reports the call itself, so no other is stored. A question, or giving up, ends its turn."""
        recorder = self.recorder
        outcome, used = await tool_server.carry_out(recorder.context, request.name, request.arguments)
        if isinstance(outcome, Ask | GaveUp) and recorder.turn.stop:
            outcome = NOT_ASKED
        step = used and recorder.note_use(used, "" if isinstance(outcome, Ask | GaveUp) else registry.text_of(outcome))
        if step and outcome == NOT_ASKED:
            recorder.pass_over(step)
        request.answer.set_result(PASSED_ON if isinstance(outcome, Ask | GaveUp) else outcome)
        if isinstance(outcome, Ask | GaveUp) and used:
            mask = recorder.context.mask
            if step:
                step.status, call = "completed", recorder.call_of(step)  # Whatever the agent goes on to say of it.
            else:
                recorder.add([call := Call("", request.name, mask(json.dumps(used[1], ensure_ascii=False)))])
            call.title = Step("", our_tool=used).title(True, mask)
            recorder.turn.stop, recorder.turn.is_cut_short = (call, outcome), True
