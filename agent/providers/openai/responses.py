"""OpenAI's Responses API, which its current models need for tools."""

import re
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from agent.providers import failures
from agent.providers.base import Progress, Reply, Request
from agent.providers.endpoint import Endpoint
from agent.providers.failures import ErrorResponse
from agent.providers.openai import responses_request
from agent.providers.openai.responses_reply import ReplyBuilder
from agent.providers.openai.responses_request import Dialect

# Fields that a reply can do without, and the words in which servers object to each.
_OPTIONAL = {
    "include": r"""['"`]include\b|encrypted content is not supported""",
    "prompt_cache_key": r"prompt_cache_key",
    "tool_choice": r"tool.choice",
    "temperature": r"temperature",
    "reasoning": r"unsupported parameter: \W?reasoning",
    "max_output_tokens": r"(unsupported|unknown).{0,30}max_output_tokens",
    "text": r"text\.format",
}
_STALE_REASONING = r"encrypted.content|without its required|items are not persisted|item with id .* not found"
_learned: dict[tuple[str, Dialect], Dialect] = {}  # From the complaints of each server and model.


@dataclass
class Responses(Endpoint):
    PATH = "responses"

    dialect: Dialect | None = None  # For a server whose rules are known beforehand.

    async def ask(self, request: Request, progress: Progress) -> Reply:
        usual = self.dialect or Dialect(f"{urlsplit(self.base_url).hostname} {self.model}")
        dialect, afresh = _learned.get((self.url, usual), usual), False
        while True:  # Each round leaves something out, so they come to an end.
            builder = ReplyBuilder(progress)
            body = responses_request.body(request, self.model, self.effort, dialect, afresh)
            try:
                await self._post(body, builder)
                break
            except ErrorResponse as refusal:
                if unwanted := {name for name in body if name in _OPTIONAL and refusal.objects_to(_OPTIONAL[name])}:
                    dialect = replace(dialect, dropped=dialect.dropped | unwanted)
                elif not afresh and refusal.status in (400, 404) and re.search(_STALE_REASONING, refusal.text):
                    afresh = True
                else:
                    raise
        _learned[self.url, usual] = dialect
        if builder.finish == "content_filter":
            raise failures.declined(self.model)
        return builder.reply(dialect.author, afresh)


connect = Responses.of
