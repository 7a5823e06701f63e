"""The loop for another agent: prompt it, follow its turn, and judge its answer as our own agent's is judged."""

import asyncio
import json
import time
from dataclasses import dataclass, field

from acp import schema

from agent.backends.base import RunsAgents
from agent.config import budget
from agent.config.budget import RunStopped
from agent.run import inputs, sessions, step_limits
from agent.run.acp import costs, prompts, recording, tool_server, worker
from agent.run.acp.connection import AgentFailed, PermissionRequest, TurnEnded
from agent.run.acp.recording import Recorder, Turn
from agent.run.acp.setup import Setup
from agent.run.acp.tool_server import ToolRequest
from agent.run.acp.worker import Worker
from agent.run.finish import Finisher
from agent.run.live_output import LiveOutput
from agent.run.tool_runner import GAVE_UP
from agent.tools import addresses, keeping, registry
from agent.tools.context import RunContext
from agent.tools.registry import Ask, GaveUp
from agent.workspace import backend_setup
from board.cards import Wait, comments, holds, network
from board.cards.messages import Call, Message
from board.schedules import schedules
from board.translatable import Text, texts

LOOK_SECONDS = 0.25
CANCEL_SECONDS = 10
MINUTE = 60
_ASKS = dict(
    zip(
        ("terminal", "edit", "other"),
        texts("{agent} asks to run a command", "{agent} asks to change files", "{agent} asks for permission"),
        strict=True,
    )
)
GIVE_A_REPORT = "You ended without a report. Finish the card if it is not finished, and then give your report."


async def run(context: RunContext, live: LiveOutput, setup: Setup) -> None:
    """Work until the card has its result, waits for someone, or is paused."""
    _check_fit(context)
    if reason := sessions.why_a_new_one(context):
        await sessions.begin(context, await prompts.session(context), reason)
        limits = {
            "steps": budget.max_steps(context.settings, context.configured),
            "minutes": context.configured.agent_max_minutes,
        }
        context.journal.note(
            Text(
                "Budgets hold only as far as {agent} reports its use. So the card also asks after {steps:,} steps,"
                " and after {minutes:,} min without a cost",
                agent=setup.agent.title,
                **limits,
            )
        )
    else:
        sessions.freeze(context)
    await _Loop(context, live, setup).run()


def _check_fit(context: RunContext) -> None:
    """Refuse a card whose limits the agent could not be held to."""
    if not isinstance(context.backend, RunsAgents) or "powershell" in context.backend.description.lower():
        raise RunStopped("Another agent needs the sandbox or the local backend, with bash", "choose one, or Hermes")
    if not {"terminal", "file"} <= context.toolsets():
        cause = Text("Another agent cannot be kept from commands or files, which this card has turned off")
        raise RunStopped(cause, "turn them on, or choose Hermes")
    if not context.spec.grants.network:
        raise RunStopped("Another agent needs the network, which the card's profile turns off", "choose Hermes")


@dataclass
class _Loop:
    context: RunContext
    live: LiveOutput
    setup: Setup
    _worker: Worker | None = None
    _has_ended_in_silence: bool = False
    _priced_at: float = field(default_factory=time.monotonic)

    async def run(self) -> None:
        context = self.context
        await backend_setup.require_agreement(context.configured, context.settings)
        self._worker, left_open = await worker.waiting(context), recording.unfinished(context.journal)
        context.state.last_call = left_open[-1].id if left_open else 0
        try:
            await context.checkpoint(is_own=any(call.state == "started" for call in left_open))
            keeping.require_copies(context)
            await self._work()
        finally:
            if self._worker and self._worker.request:
                worker.keep(context, self._worker)
            elif self._worker:
                await asyncio.shield(self._end())

    async def _work(self) -> None:
        context, journal, finisher = self.context, self.context.journal, Finisher(self.context, self.live)
        if self._worker and not await self._follow(self._worker):
            return
        while not journal.pause_if_asked():
            context.require_room()
            prompts.after_an_interruption(journal)
            if addresses.ask_about_refused(journal):
                return
            await inputs.deliver(context)
            if journal.messages and journal.messages[-1].is_answer:
                if await finisher.conclude():
                    return
            elif not await self._follow(await self._prompted()):
                return

    async def _end(self) -> None:
        """What it has written by then is its own, whether or not a call was reported."""
        if ended := self._worker:
            self._worker = None
            await ended.end()
            if ended.turn:
                await self.context.checkpoint(is_own=True)

    async def _prompted(self) -> Worker:
        if limit := self._limit():
            raise limit
        if not (self._worker and self._worker.connection.is_alive):
            await self._end()
            self.live.status(Text("Starting {agent}", agent=self.setup.agent.title))
            self._worker = await worker.start(self.context, self.setup)
        is_new = self._worker.is_new or not prompts.has_replied(self.context.journal)
        self._worker.connection.prompt(prompts.next_prompt(self.context.journal, is_new))
        self._worker.is_new, self._worker.turn = False, Turn()
        self.live.status(Text("Thinking"))
        return self._worker

    async def _follow(self, at_work: Worker) -> bool:
        """To the end of its turn. False if the card has given up its slot."""
        connection, turn, journal = at_work.connection, at_work.turn, self.context.journal
        assert turn is not None
        recorder, heard_at, looked_at, cancelled_at = (
            Recorder(self.context, self.live, turn),
            time.monotonic(),
            0.0,
            0.0,
        )
        if at_work.request:
            self._pass_on_decision(at_work, recorder)
        while True:
            now = time.monotonic()
            if not turn.is_cut_short and connection.events.empty() and now > looked_at + LOOK_SECONDS / 5:
                turn.is_cut_short, looked_at = self._must_break_off(turn), now
            if turn.is_cut_short and not cancelled_at:
                cancelled_at = now
                await connection.cancel()
            if cancelled_at and now > cancelled_at + CANCEL_SECONDS:
                await self._end()
                return True
            if now > heard_at + connection.agent.timeout and not turn.is_in_a_call:
                raise await connection.silence(connection.agent.timeout)
            try:
                async with asyncio.timeout(LOOK_SECONDS):
                    event = await connection.events.get()
            except TimeoutError:
                continue
            heard_at = time.monotonic()
            match event:
                case TurnEnded():
                    await self._conclude(at_work, recorder, event)
                    return True
                case PermissionRequest() if not await self._decide(at_work, recorder, event):
                    return False
                case ToolRequest() if not await self._use_tool(recorder, event):
                    return False
                case schema.UsageUpdate() if costs.note_update(journal, connection.agent, turn, event):
                    self._priced_at = heard_at
                case _:
                    await recorder.take(event)
                    looked_at = (
                        0.0 if isinstance(event, schema.ToolCallProgress) and not turn.is_in_a_call else looked_at
                    )

    def _must_break_off(self, turn: Turn) -> bool:
        """The protocol has no word for an agent in mid-turn. So it is stopped between two steps, and prompted again."""
        context = self.context
        store, card_id = context.store, context.journal.card_id
        if self._is_out_of_time() or context.disk.shortage():
            return True
        if turn.is_in_a_call:
            return False
        return bool(
            comments.undelivered(store, card_id)
            or holds.is_paused(store)
            or network.next_to_ask(store, card_id)
            or self._limit()
        )

    def _is_out_of_time(self) -> bool:
        return time.monotonic() > self._priced_at + MINUTE * self.context.configured.agent_max_minutes

    def _limit(self) -> RunStopped | None:
        context = self.context
        try:
            step_limits.check_totals(context)
        except RunStopped as stopped:
            return stopped
        if not self._is_out_of_time():
            return None
        names = {"agent": self.setup.agent.title, "minutes": context.configured.agent_max_minutes}
        cause = Text("{agent} has worked for {minutes:,} min without reporting its cost", **names)
        return RunStopped(cause, "let it go on, or stop it", kind="timeout")

    async def _conclude(self, at_work: Worker, recorder: Recorder, ended: TurnEnded) -> None:
        journal, turn, title = self.context.journal, recorder.turn, self.setup.agent.title
        costs.note_end(journal, self.setup.agent, turn, ended.usage)
        await self.context.checkpoint(is_own=True)
        recording.abandon(journal)
        self.live.clear()
        at_work.turn, said = None, " ".join(turn.text.split())[-600:]
        is_answer = ended.reason == "end_turn" and bool(said) and not turn.has_failed
        is_cut_short = turn.is_cut_short or (not is_answer and network.next_to_ask(journal.store, journal.card_id))
        if is_cut_short and (not is_answer or any(call.outcome == "denied" for call in prompts.latest_calls(journal))):
            return
        if ended.error:
            raise await at_work.connection.explained(ended.error)
        if turn.has_failed:
            raise AgentFailed("{agent} failed: {why}", "fix that, then retry", agent=title, why=said)
        if ended.reason in ("max_tokens", "max_turn_requests"):
            raise RunStopped(
                "{agent} has reached a limit of its own", "let it go on, or stop it", kind="steps", agent=title
            )
        if ended.reason == "refusal":
            raise RunStopped(
                "{agent} refused to go on", "reword the card, or choose another", kind="gave_up", agent=title
            )
        if is_answer:
            recorder.add([])
        elif self._has_ended_in_silence:
            raise AgentFailed(
                "{agent} keeps ending without a report", "check that its model works, then retry", agent=title
            )
        else:
            journal.add(Message("user", GIVE_A_REPORT))
        self._has_ended_in_silence = not is_answer

    async def _decide(self, at_work: Worker, recorder: Recorder, request: PermissionRequest) -> bool:
        """False if it is the person's to decide."""
        context, journal = self.context, self.context.journal
        if recorder.turn.is_cut_short:
            request.answer.set_result(False)
            return True
        step, kept = await recorder.step(request.call), journal.recall("agent")
        asked = context.mask(step.request)
        if kept.get("allowed") == asked:
            journal.keep("agent", kept | {"allowed": None})
        elif schedules.permits(context.store, context.card.root, asked):
            journal.note(Text("Its schedule allows this: {detail}", detail=asked[:200]))
        else:
            reason = Text(_ASKS.get(step.name, _ASKS["other"]), agent=self.setup.agent.title)
            with journal.write():
                journal.keep("agent", kept | {"asked": asked, "allowed": None})
                call = recorder.call_of(step)
                journal.wait(call, call.title, reason, Wait("approval", detail=asked))
            at_work.request = step, request
            return False
        request.answer.set_result(True)
        return True

    def _pass_on_decision(self, at_work: Worker, recorder: Recorder) -> None:
        """Agents take a refusal in different ways. So its turn ends there, and the next brings the person's reason."""
        assert at_work.request is not None
        (step, request), at_work.request = at_work.request, None
        call = recorder.call_of(step)
        if is_allowed := call.outcome != "denied":
            self.context.journal.start(call, call.title)
        recorder.turn.is_cut_short = not is_allowed
        if not request.answer.done():
            request.answer.set_result(is_allowed)

    async def _use_tool(self, recorder: Recorder, request: ToolRequest) -> bool:
        """False if the card has given up its slot. The agent reports the call itself, so no other is stored."""
        context, journal = self.context, self.context.journal
        outcome, used = await tool_server.carry_out(context, request.name, request.arguments)
        step = used and recorder.note_use(used, "" if isinstance(outcome, Ask | GaveUp) else registry.text_of(outcome))
        if not isinstance(outcome, Ask | GaveUp):
            request.answer.set_result(outcome)
            return True
        assert used is not None
        await self._end()
        title, arguments = context.mask(used[0].title(used[1], done=True)), json.dumps(used[1], ensure_ascii=False)
        with journal.write():
            call = recorder.call_of(step) if step else Call("", request.name, context.mask(arguments))
            if not step:
                recorder.add([call])
            if isinstance(outcome, Ask):
                journal.wait(call, title, context.mask(outcome.reason), outcome.wait)
            else:
                journal.finish(call, GAVE_UP, title)
                journal.block(Text("It gave up: {reason}", reason=context.mask(outcome.reason)), Wait("gave_up"))
        return False
