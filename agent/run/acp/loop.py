"""The loop for another agent: prompt it, follow its turn, and judge its answer as our own agent's is judged."""

import asyncio
from dataclasses import dataclass, field

from agent.backends.base import RunsAgents
from agent.config import budget
from agent.config.budget import RunStopped
from agent.run import inputs, sessions
from agent.run.acp import costs, prompts, recording, worker
from agent.run.acp.connection import AgentFailed, TurnEnded
from agent.run.acp.following import Follower
from agent.run.acp.limits import Limits
from agent.run.acp.recording import Recorder, Turn
from agent.run.acp.setup import Setup
from agent.run.acp.worker import Worker
from agent.run.finish import Finisher
from agent.run.live_output import LiveOutput
from agent.run.tool_runner import GAVE_UP
from agent.tools import addresses, keeping, terminal
from agent.tools.context import RunContext
from agent.tools.registry import Ask, GaveUp
from agent.workspace import backend_setup
from board.cards import Wait, network
from board.cards.messages import Call, Message
from board.translatable import Text

GIVE_A_REPORT = "Your turn ended without a report. Finish the card if it is not finished, and then give your report."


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
    await _Loop(context, live, setup, Limits(context, setup.agent.title)).run()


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
    limits: Limits
    _worker: Worker | None = None
    _has_ended_in_silence: bool = False
    _left_running: list[str] = field(default_factory=list)  # The commands that its last turn did not wait for.

    async def run(self) -> None:
        context = self.context
        await backend_setup.require_agreement(context.configured, context.settings)
        calls = [call for message in context.journal.messages for call in message.calls]
        # Otherwise, whatever has changed since it last ran is the person's doing.
        may_have_written = worker.has_gone_on(context) or any(call.state == "started" for call in calls)
        context.state.last_call = calls[-1].id if may_have_written else 0
        self._worker = await worker.waiting(context)
        try:
            await context.checkpoint(is_own=may_have_written)
            keeping.require_copies(context)
            await self._work()
        finally:
            if self._worker and self._worker.request:
                worker.keep(context, self._worker)
            else:
                await asyncio.shield(self._end())

    async def _work(self) -> None:
        context, journal = self.context, self.context.journal
        if self._worker and not await self._follow(self._worker):
            return
        while not journal.pause_if_asked():
            context.require_room()
            prompts.after_an_interruption(journal)
            if addresses.ask_about_refused(journal):
                return
            await inputs.deliver(context)
            if journal.messages and journal.messages[-1].is_answer:
                await self._end()  # Nothing of it may change what is checked.
                if await Finisher(context, self.live, self._left_running).conclude():
                    return
            elif not await self._follow(await self._prompted()):
                return

    async def _end(self) -> None:
        """What it has written by then is its own, whether or not a call was reported."""
        if ended := self._worker:
            self._worker = None
            await ended.end()
            await self.context.checkpoint(is_own=True)

    async def _prompted(self) -> Worker:
        if limit := self.limits.reached():
            raise limit
        if not (self._worker and self._worker.connection.is_alive):
            await self._end()
            self.live.status(Text("Starting {agent}", agent=self.setup.agent.title))
            self._worker = await worker.start(self.context, self.setup)
        self._worker.connection.prompt(prompts.next_prompt(self.context))
        self._worker.turn = Turn()
        self.live.status(Text("Thinking"))
        return self._worker

    async def _follow(self, at_work: Worker) -> bool:
        """To the end of its turn. False if the card has given up its slot."""
        journal, turn = self.context.journal, at_work.turn
        recorder = Recorder(self.context, self.live, turn)
        if (ended := await Follower(at_work, recorder, self.limits).follow()) is None:
            return False
        costs.note_end(journal, self.setup.agent, turn, ended.usage)
        await (self.context.checkpoint(is_own=True) if (ended.reason or ended.error) and not turn.stop else self._end())
        commands = (step.command for step in turn.running() if step.name == "terminal")
        self._left_running = [terminal.abbreviated(self.context.mask(command)) for command in commands]
        self.live.clear()
        with journal.write():
            journal.keep("agent", journal.recall("agent") | {"allowed": None})
            recording.abandon(journal, turn.stop and turn.stop[0])
            if turn.stop:
                self._stop(*turn.stop)
                return False
        is_answer = ended.reason == "end_turn" and bool(turn.text.strip()) and not turn.has_failed
        if turn.is_cut_short or turn.was_denied:  # Some say that they have finished all the same.
            return True
        if is_answer:
            recorder.add([])
        elif not network.next_to_ask(journal.store, journal.card_id):  # That may be its model's server.
            await self._explain(at_work, ended)
            journal.add(Message("user", GIVE_A_REPORT))
        self._has_ended_in_silence = not is_answer
        return True

    def _stop(self, call: Call, outcome: Ask | GaveUp) -> None:
        journal, reason = self.context.journal, self.context.mask(outcome.reason)
        if isinstance(outcome, Ask):
            journal.wait(call, call.title, reason, outcome.wait)
        else:
            journal.finish(call, GAVE_UP, call.title)
            journal.block(Text("It gave up: {reason}", reason=reason), Wait("gave_up"))

    async def _explain(self, at_work: Worker, ended: TurnEnded) -> None:
        """Raise why a turn has no report, unless it is worth asking for one."""
        agent = self.setup.agent.title
        if ended.error:
            raise await at_work.connection.explained(ended.error)
        if at_work.turn.has_failed:
            said = " ".join(self.context.mask(at_work.turn.text).split())[-600:]
            raise AgentFailed("{agent} failed: {why}", "fix that, then retry", agent=agent, why=said)
        if ended.reason in ("max_tokens", "max_turn_requests"):
            cause = Text("{agent} has reached a limit of its own", agent=agent)
            raise RunStopped(cause, "let it go on, or stop it", kind="steps")
        if ended.reason == "refusal":
            cause = Text("{agent} refused to go on", agent=agent)
            raise RunStopped(cause, "reword the card, or choose another", kind="gave_up")
        if self._has_ended_in_silence:
            cause = Text("{agent} keeps ending without a report", agent=agent)
            raise AgentFailed(cause, "check that its model works, then retry")
