"""OpenAI's Chat Completions protocol, which most servers speak."""

from dataclasses import dataclass, field, replace
from typing import Any

from agent.providers import exchange, failures
from agent.providers.base import Progress, Reply, Request
from agent.providers.endpoint import Endpoint
from agent.providers.failures import ErrorResponse
from agent.providers.openai import chat_request
from agent.providers.openai.chat_reply import ReplyBuilder
from agent.providers.openai.chat_request import Dialect
from agent.providers.openai.protocol_switch import ProtocolSwitch
from agent.providers.openai.responses import Responses
from board.cards.run_settings import ModelChoice
from board.home import Home

# Fields that a reply can do without, and the words in which servers object to each.
_OPTIONAL = {
    "stream_options": r"stream_options|include_usage",
    "tool_choice": r"tool.choice",
    "temperature": r"temperature",
    "reasoning_effort": r"(unsupported parameter|unrecognized request argument supplied): \W?reasoning_effort",
    "response_format": r"response_format",
}
_learned: dict[tuple[str, str], Dialect] = {}  # From the complaints of each server and model.


@dataclass
class ChatCompletions(Endpoint):
    PATH = "chat/completions"

    options: dict[str, Any] = field(default_factory=dict)  # Further fields for every request's body.

    async def ask(self, request: Request, progress: Progress) -> Reply:
        usual = _learned.get((self.url, self.model)) or Dialect.of(self.base_url, self.model)
        effort = {"reasoning_effort": self.effort} if self.effort else {}
        attempt = _Attempt(usual, {"model": self.model} | effort | self.options | chat_request.asked_for(request))
        tried = []
        while True:
            tried.append(attempt)
            builder = ReplyBuilder(progress)
            try:
                await self._post(chat_request.body(request, attempt.dialect, attempt.options, attempt.afresh), builder)
                break
            except ErrorResponse as refusal:
                attempt = attempt.adjusted_for(refusal)
                if attempt in tried or len(tried) > exchange.MOST_CHANGES:
                    raise
        if attempt.dialect != usual:
            _learned[self.url, self.model] = attempt.dialect
        if builder.finish == "content_filter":
            raise failures.declined(self.model)
        return builder.reply(attempt.dialect, attempt.afresh)


def connect(choice: ModelChoice, home: Home, key: str) -> ProtocolSwitch:
    chat, responses = ChatCompletions.of(choice, home, key), Responses.of(choice, home, key)
    return ProtocolSwitch(chat, responses, home.outer.root / "protocols")


@dataclass(frozen=True)
class _Attempt:
    dialect: Dialect
    options: dict[str, Any]
    afresh: bool = False

    def adjusted_for(self, refusal: ErrorResponse) -> "_Attempt":
        """Changed to meet the server's complaint, or the same if no change would."""
        dialect = self.dialect
        if (cap := refusal.output_cap()) and cap < self.options.get("max_tokens", cap + 1):
            return replace(self, options=self.options | {"max_tokens": cap})
        if unwanted := {name for name, words in _OPTIONAL.items() if refusal.objects_to(words)} - dialect.dropped:
            dialect = replace(dialect, dropped=dialect.dropped | unwanted)
        elif refusal.objects_to(r"reasoning_content"):
            dialect = replace(dialect, reasoning_content=not dialect.reasoning_content)
        elif refusal.objects_to(r"use \W?max_completion_tokens"):
            dialect = replace(dialect, cap_field="max_completion_tokens")
        elif refusal.objects_to(r"role \W?user\W? after role \W?tool"):
            dialect = replace(dialect, results_are_user=True)
        elif refusal.objects_to(r"missing a thought.signature"):
            dialect = replace(dialect, signed_calls=True)
        elif refusal.objects_to(r"signature|reasoning_details|extra_content|encrypted.content"):
            return replace(self, afresh=True)
        return replace(self, dialect=dialect)
