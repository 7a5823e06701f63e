"""One step of the model's: the request that a transcript stands for, and the storing of its reply."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from agent.config import budget
from agent.providers import prices
from agent.providers.base import BadReply, BadRequest, ContextOverflow, ModelError, Reply, Request
from agent.run import compression, false_answers, replies, step_limits
from agent.run.retries import Paused, RetryingProvider
from agent.tools import pictures, token_budget
from agent.tools.context import RunContext
from board.cards import transcripts
from board.cards.messages import Message, Usage
from board.db import key_values
from board.runs import spending
from board.runs.journal import Journal
from board.translatable import Text

NEARLY_FULL = 0.6
SMALLEST_WINDOW = 2_048
MOST_IN_A_ROW = 3  # Of overflows, of empty replies, of false answers, and of replies that are cut off.
GO_ON = "Your reply was cut off. Go on exactly where it stopped."
CONTINUES = "continues"  # In the `extra` of that message.
SAY_SOMETHING = "Your reply was empty. Call a tool, or give your report."
TRUNCATES = Text(
    "The server seems to drop a part of each request; raise its context size, or set model.context_length to it."
)
UNPRICED = Text("This model's price is unknown, so budgets in dollars do not limit it; set one in tokens.")


@dataclass
class ModelStep:
    context: RunContext
    model: RetryingProvider
    _estimator: token_budget.TokenEstimator = field(default_factory=token_budget.TokenEstimator)
    _overflows: int = 0
    _empties: int = 0
    _faults: list[false_answers.Fault] = field(default_factory=list)

    async def step(self) -> None:
        """Ask for the next reply and store it; or first do what must come before that, such as compressing."""
        step_limits.check(self.context)
        journal, session = self.context.journal, self.context.session
        size = token_budget.request_size(session, journal.messages)
        with suppress(Paused):
            is_full = self._estimator.tokens(size) > session.window * token_budget.FULL
            if is_full and await self._compress(session.window):
                return
            messages = compression.conversation(self.context)
            request = Request(session.system, session.tools, messages, must_call=false_answers.wants_a_call(messages))
            try:
                reply = await self.model.complete(request, Text("Thinking"))
            except ContextOverflow as overflow:
                await self._overflowed(overflow.window, size)
                return
            except ModelError as error:
                is_refusal, is_bad = pictures.is_refusal(request, error), isinstance(error, BadRequest)
                is_near_the_end = self._estimator.tokens(size) > session.window * NEARLY_FULL
                if is_bad and is_near_the_end and not (is_refusal or self._overflows):  # Some servers give no reason.
                    await self._overflowed(None, size)
                elif (is_refusal or is_bad) and pictures.send_fewer(self.context, request):
                    self._estimator = token_budget.TokenEstimator()
                else:
                    raise
                return
            self._overflows = 0
            usage = await self._priced(reply, steps=1)
            with journal.write(is_a_step=True):
                journal.charge(usage if usage.input_tokens else _estimated(usage, size, reply))
                self._introduce_the_budgets(usage)
                self._store(reply, request)
                self._warn(usage, truncated=self._estimator.counted(size, usage.input_tokens))
        if self._empties > MOST_IN_A_ROW:
            raise BadReply("The model keeps sending empty replies", "retry, or choose another model")
        if len(self._faults) > MOST_IN_A_ROW:
            cause = Text("{fault}, again and again", fault=self._faults[-1].for_person)
            raise BadReply(cause, "retry, or choose a model that is better with tools")

    def _store(self, reply: Reply, request: Request) -> None:
        journal = self.context.journal
        message = replies.normalize(reply, journal.messages, self.context.session.tools)
        self._empties = self._empties + 1 if message.is_answer and not message.text.strip() else 0
        if self._empties:  # It is not stored, as servers refuse an empty message. The first may be mere chance.
            if self._empties == 2:
                journal.add(Message("user", SAY_SOMETHING))
            return
        if fault := false_answers.find(message, request):  # Not stored either: the model would copy it.
            self._faults.append(fault)
            journal.note(Text("{fault}; asking again", fault=fault.for_person))
            if request.messages[-1].extra.get(false_answers.FAULT) != fault.name:
                journal.add(fault.correction())
            return
        if not request.must_call:  # A call that was forced does not show that the model has found its way.
            self._faults.clear()
        journal.add(message)
        if reply.cut and message.is_answer and len(parts_of_answer(journal)) <= MOST_IN_A_ROW:
            journal.add(Message("user", GO_ON, extra={CONTINUES: True}))

    def _warn(self, usage: Usage, truncated: bool) -> None:
        configured = self.context.configured
        is_misled = usage.cost is None and budget.is_set_in_dollars(self.context.store, self.context.card, configured)
        warning = TRUNCATES if truncated else UNPRICED if is_misled else None
        if warning and self.context.card.warning not in (warning, TRUNCATES):
            self.context.journal.note(warning, warning=warning)

    def _introduce_the_budgets(self, usage: Usage) -> None:
        """Once, when money is first spent."""
        context, is_priced = self.context, usage.cost is not None
        costs = bool(usage.cost) if is_priced else spending.is_hosted(context.model)
        if costs and not key_values.get(context.store, told := f"budgets_told:{'dollars' if is_priced else 'tokens'}"):
            key_values.put(context.store, told, "yes")
            context.journal.note(budget.describe(context.configured, is_priced))

    async def _overflowed(self, window: int | None, size: int) -> None:
        """Take the window that the server names; if it names none, or that has not helped, guess a smaller one."""
        self._overflows += 1
        if self._overflows > MOST_IN_A_ROW:
            raise ModelError("The card does not fit in this model's window, even summarized", "choose a larger one")
        named = window if self._overflows == 1 else None
        guess = int(self._estimator.tokens(size) * 0.9)
        tokens = max(min(self.context.session.window, named or guess), SMALLEST_WINDOW)
        if not await self._compress(tokens):
            await self._compress(tokens, hard=True)

    async def _compress(self, tokens: int, hard: bool = False) -> bool:
        limits = replace(await self.model.provider.limits(self.model.live), window=tokens)
        size = token_budget.request_size(self.context.session, self.context.journal.messages)
        used = None if self._overflows else self._estimator.tokens(size)
        return await compression.compress(self.context, limits, self._summarize, hard, used)

    async def _summarize(self, request: Request) -> str:
        reply = await self.model.complete(request, Text("Summarizing its earlier steps"), shown=False)
        self.context.journal.charge(await self._priced(reply, steps=0))
        message = replies.normalize(reply, [], request.tools)
        return "" if message.calls else message.text

    async def _priced(self, reply: Reply, steps: int) -> Usage:
        return replace(reply.usage, steps=steps, cost=await prices.cost(self.context.model, reply.usage))


def _estimated(usage: Usage, size: int, reply: Reply) -> Usage:
    """For a server that counts no tokens, so that budgets in tokens still hold."""
    sent, received = size // token_budget.BYTES_A_TOKEN, token_budget.size(reply.message) // token_budget.BYTES_A_TOKEN
    return replace(usage, input_tokens=sent, output_tokens=usage.output_tokens or received)


def parts_of_answer(journal: Journal) -> list[str]:
    """The last reply's text, after the texts that were cut off before it, which may lie in an earlier session."""
    messages = transcripts.latest(journal.store, journal.card_id, 2 * MOST_IN_A_ROW + 1)
    parts = [messages.pop().text]
    # A request to go on that was stored by an earlier version has only its text.
    while len(messages) >= 2 and (CONTINUES in (request := messages.pop()).extra or request.text == GO_ON):
        parts.insert(0, messages.pop().text)
    return parts
