"""Storing what another agent says and does, as the messages and calls that our own loop would have left."""

import json
from dataclasses import dataclass, field, replace

from acp import schema

from agent.run.acp import steps
from agent.run.acp.steps import RESULT_BYTES, Step, Used
from agent.run.live_output import LiveOutput
from agent.tools.context import RunContext
from agent.tools.registry import Ask, GaveUp
from board.cards import PlanItem, transcripts
from board.cards.messages import Call, CallOutcome, Message
from board.db.events import Actor
from board.runs import spending
from board.runs.journal import Journal
from board.translatable import Text
from skills.proposals.evidence import UNTRUSTED

INTERRUPTED = "This call was interrupted. It may have done all, some or none of its work."
NEVER_BEGUN = "This call was interrupted before it began."
NOT_ASKED = "This was not put to the person, who decides one thing at a time. Ask again if it is still needed."


@dataclass
class Turn:
    """What has come of one prompt so far. It outlasts a wait for permission."""

    steps: dict[str, Step] = field(default_factory=dict)
    latest: Step | None = None
    unreported: list[tuple[Used, str]] = field(default_factory=list)  # Calls of our tools, with their results.
    text: str = ""  # Since its last call.
    message: str | None = None  # The agent's name for the message that the text ends in.
    has_failed: bool = False  # Then the text is the error.
    tokens: int = 0  # Those that were charged before its end.
    is_cut_short: bool = False
    was_denied: bool = False
    stop: tuple[Call, Ask | GaveUp] | None = None  # What it has put to the person.

    def running(self) -> list[Step]:
        return [step for step in self.steps.values() if not step.is_over]


@dataclass
class Recorder:
    context: RunContext
    live: LiveOutput
    turn: Turn

    async def take(self, update: object) -> None:
        turn = self.turn
        match update:
            case schema.AgentMessageChunk(content=schema.TextContentBlock(text=piece)):
                if turn.text and update.message_id != turn.message:
                    piece = f"\n\n{piece}"
                turn.text, turn.message = turn.text + piece, update.message_id
                self.live.text(piece)
            case schema.AgentThoughtChunk():
                self.live.status(Text("Thinking"))
            case schema.ToolCallStart():
                await self.step(update)
            case schema.ToolCallProgress() if update.tool_call_id in turn.steps or update.status == "failed":
                await self.step(update)
            case schema.AgentPlanUpdate():
                self._set_plan(steps.plan_of([(entry.content, entry.status) for entry in update.entries]))
            case schema.SessionInfoUpdate():  # Codex ends a turn that failed as it ends any other.
                turn.has_failed |= "systemError" in json.dumps((update.field_meta or {}).get("codex"))

    async def step(self, update: steps.Update) -> Step:
        turn, context = self.turn, self.context
        step = turn.steps.get(update.tool_call_id)
        if step is None or (step.is_over and not isinstance(update, schema.ToolCallProgress) and not turn.stop):
            step = turn.steps[update.tool_call_id] = turn.latest = Step(context.backend.folder)
        if step.is_over:
            return step
        shown = step.output
        step.take(update)
        self._recognise(step)
        call = self.call_of(step) if step.call else self._add(step)
        if call.state != "finished":  # As one is that the person has denied.
            self._show(step, call)
            if step.is_over:
                await self._finish(step, call)
            elif step is turn.latest and step.output.startswith(shown) and step.output != shown:
                self.live.follow(call.id)(step.output.removeprefix(shown))
        return step

    def pass_over(self, step: Step) -> None:
        """A request or a question that the person will not see."""
        if not step.is_over and (call := self.call_of(step)).state != "finished":
            step.status = "failed"
            self.context.journal.finish(call, NOT_ASKED, Text("Not asked: {title}", title=call.title), "refused")

    def note_use(self, used: Used, output: str) -> Step | None:
        """A call of one of our tools, which may reach us before or after the agent reports it. Returns that step."""
        self.turn.unreported.append((used, output))
        step = next((step for step in self.turn.steps.values() if not step.is_over and self._recognise(step)), None)
        if step:
            self._show(step, self.call_of(step))
        return step

    def _recognise(self, step: Step) -> bool:
        """Every agent has its own way to title such a call."""
        for at, (used, output) in enumerate(self.turn.unreported if step.name == "other" else []):
            if used[0].name in step.label:
                step.our_tool, step.output = used, output
                del self.turn.unreported[at]
                return True
        return False

    def call_of(self, step: Step) -> Call:
        calls = (call for message in reversed(self.context.journal.messages) for call in message.calls)
        return next(call for call in calls if call.id == step.call)

    def add(self, calls: list[Call]) -> None:
        """A message of the agent's, with what it has said since the last."""
        journal, text, self.turn.text = self.context.journal, self.turn.text, ""
        self.live.clear()
        with journal.write():
            journal.add(Message("assistant", self.context.mask(text.strip()), calls))
            spending.count_step(journal.store, journal.card_id)

    def _add(self, step: Step) -> Call:
        self.add([call := Call(f"a{len(self.context.journal.messages):08}", step.name, "{}")])
        step.call = call.id
        return call

    def _show(self, step: Step, call: Call) -> None:
        journal, mask = self.context.journal, self.context.mask
        arguments = json.dumps(_masked(step.arguments, self.context), ensure_ascii=False)
        title = step.title(False, mask)
        with journal.write(durable=False):
            if (call.name, call.arguments) != (step.name, arguments):
                transcripts.update_call(
                    journal.store, journal.card_id, call, Actor.AGENT, name=step.name, arguments=arguments
                )
            if (call.state, call.title) != ("started", title):
                journal.start(call, title)

    async def _finish(self, step: Step, call: Call) -> None:
        context = self.context.for_call(call.id, RESULT_BYTES)
        if not step.reads:
            await context.checkpoint(is_own=True)
        result = f"{step.output}\n[exit {step.exit_code}]".lstrip() if step.exit_code else step.output
        result = f"{UNTRUSTED}\n{result}" if step.name in ("fetch", "other") and step.plan() is None else result
        outcome: CallOutcome = "failed" if step.has_failed else "ok"
        title = step.title(True, context.mask)
        if step.has_failed and step.name != "terminal":
            title = Text("Failed: {title}", title=step.title(False, context.mask))
        self.live.clear()
        context.journal.finish(
            call, context.fitted(context.mask(result), RESULT_BYTES, f"result-{call.id}"), title, outcome
        )
        if not step.has_failed and (plan := step.plan()) is not None:
            self._set_plan(plan)
        self.live.status(Text("Thinking"))

    def _set_plan(self, plan: list[PlanItem]) -> None:
        if (
            plan := [replace(item, content=self.context.mask(item.content)) for item in plan]
        ) != self.context.card.plan:
            self.context.journal.set_plan(plan)


def abandon(journal: Journal, but: Call | None = None) -> None:
    """Unlike our own, another agent's calls can overlap, and so be open in any message."""
    for call in (call for message in journal.messages for call in message.calls):
        if call.state != "finished" and call is not but:
            result = INTERRUPTED if call.state == "started" else NEVER_BEGUN
            journal.finish(call, result, Text("Interrupted: {title}", title=call.title), "interrupted")


def _masked(arguments: dict[str, object], context: RunContext) -> dict[str, object]:
    def shortened(value: object) -> object:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        masked = context.mask(text)[:RESULT_BYTES]
        return value if masked == text else masked

    return {name: shortened(value) for name, value in arguments.items()}
