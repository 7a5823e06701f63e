"""Tool calls for models that cannot make native ones.

The conversation is sent as plain chat turns after a few worked examples, and a JSON schema forces each reply to be
either `{"plan": WORDS, "tool": NAME, ...arguments}` or `{"plan": WORDS, "answer": TEXT}`. Without the plan, a
small model often answers as if it had done the work. It follows a grammar where it would not follow advice, so
each step's schema holds only what makes sense then.
"""

from dataclasses import dataclass, replace

from agent.providers.base import BadReply, Limits, Progress, Provider, Reply, Request, Unreachable
from agent.providers.constrained import steps, turns
from agent.providers.constrained.situation import REPEATED, Situation
from board.translatable import Text

MAX_OUTPUT = 1024  # Tokens in one reply.
MOST_REPEATS = 3
VARIED = 0.7  # The temperature after a repeat. At 0, which is best otherwise, the same reply would come again.
UNREAD = "Error: this file exists, and would lose its lines. Read it first."


@dataclass
class ConstrainedIfTiny:
    """A provider whose model makes tool calls, natively if it can."""

    provider: Provider
    _is_tiny: bool | None = None

    async def limits(self, progress: Progress) -> Limits:
        limits = await self.provider.limits(progress)
        self._is_tiny = limits.tiny
        return limits

    async def complete(self, request: Request, progress: Progress) -> Reply:
        if self._is_tiny is None:
            await self.limits(progress)
        try:
            if self._is_tiny and request.tools:
                return await complete(self.provider, request, progress)
            return await self.provider.complete(request, progress)
        except Unreachable:
            self._is_tiny = None  # A server that is down has not said what its model can do.
            raise


async def complete(chat: Provider, request: Request, progress: Progress) -> Reply:
    now = Situation.of(request.messages)
    repeats = now.last_in_a_row(lambda call: call.outcome == "repeated")
    asked = replace(
        turns.plain(request),
        schema=steps.schema(request.tools, now, request.must_call),
        temperature=VARIED if repeats or now.has_copied else 0,
        max_output=MAX_OUTPUT,
    )
    reply = await chat.complete(asked, steps.AnswerStream(progress))
    message, is_cut = steps.read(reply.message.text, now)
    for call in message.calls:
        if now.has_tried(message):
            if repeats >= MOST_REPEATS:
                raise BadReply("The model keeps making the same call", "tell it what to try, or choose a larger model")
            call.result, call.outcome = REPEATED, "repeated"
        elif now.would_overwrite(call):
            call.result, call.outcome = UNREAD, "failed"
        if call.result:
            call.state, call.title = "finished", Text("Failed: {name}", name=call.name)
    return Reply(message, reply.usage, is_cut)
