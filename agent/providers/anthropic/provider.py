"""The provider for Anthropic's Messages API."""

from dataclasses import replace
from urllib.parse import urlsplit

from agent.config import keys
from agent.config.options import parsers
from agent.providers import exchange, failures, http
from agent.providers.anthropic import request_body
from agent.providers.anthropic.model_features import ModelFeatures
from agent.providers.anthropic.reply_stream import ReplyBuilder
from agent.providers.base import Progress, Reply, Request
from agent.providers.endpoint import Endpoint
from agent.providers.failures import ErrorResponse
from board.cards.run_settings import ModelChoice
from board.errors import BadInput
from board.home import Home

MAX_OUTPUT = 32_000  # Tokens. The API requires a limit; a model that allows fewer says so.
WORKSPACE = "ANTHROPIC_WORKSPACE_ID"

# From the complaints of each server and model.
_allowed: dict[tuple[str, str], int] = {}
_learned: dict[tuple[str, str, str | None], ModelFeatures] = {}


class AnthropicMessages(Endpoint):
    PATH = "messages"

    async def ask(self, request: Request, progress: Progress) -> Reply:
        url, author = self.url, f"{urlsplit(self.base_url).hostname} {self.model} messages"
        cap = min(_allowed.get((url, self.model), MAX_OUTPUT), request.max_output or MAX_OUTPUT)
        if self.window:
            cap = min(cap, max(self.window // 4, failures.SHORTEST_REPLY))
        features = _learned.get((url, self.model, self.effort)) or ModelFeatures.of(self.effort)
        afresh, changes = False, 0
        while True:
            builder = ReplyBuilder(progress)
            body = {"model": self.model, "max_tokens": cap} | features.fields(request, cap)
            try:
                await self._post(body | request_body.body(request, author, afresh), builder)
                break
            except ErrorResponse as refusal:
                if changes < exchange.MOST_CHANGES and (lower := refusal.output_cap() or cap) < cap:
                    cap, changes = lower, changes + 1
                    if refusal.objects_to("maximum allowed number of output"):
                        _allowed[url, self.model] = cap
                elif (adjusted := features.adjusted_for(refusal)) != features:
                    features = adjusted
                elif not afresh and refusal.objects_to(r"signature|thinking\W* blocks?"):
                    afresh = True
                else:
                    raise
        _learned[url, self.model, self.effort] = replace(features, takes_schema=True)  # It may take the next schema.
        if builder.finish == "refusal":
            raise failures.declined(self.model)
        return builder.reply(author, afresh)

    @property
    def _headers(self) -> dict[str, str]:
        return http.merged(headers(self.key), self.headers)


def connect(choice: ModelChoice, home: Home, key: str) -> AnthropicMessages:
    workspace, provider = workspace_header(home), AnthropicMessages.of(choice, home, key)
    return replace(provider, base_url=versioned(choice.base_url), headers=http.merged(workspace, provider.headers))


def versioned(base_url: str) -> str:
    """Anthropic's own clients take the address without /v1, and OpenAI's with it."""
    return f"{base_url.rstrip('/').removesuffix('/v1')}/v1"


def headers(key: str) -> dict[str, str]:
    return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})


def workspace_header(home: Home) -> dict[str, str]:
    """A key that spans workspaces must name one with each request."""
    workspace = keys.value(home.outer, WORKSPACE).strip()
    if workspace and not parsers.HEADER_VALUE.fullmatch(workspace):
        raise BadInput("{variable} holds characters that a header cannot have", "set it anew", variable=WORKSPACE)
    return {"anthropic-workspace-id": workspace} if workspace else {}
