"""Anthropic's Messages API."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from agent.config import keys
from agent.config.options import parsers
from agent.providers import context_window, exchange, extra_headers, failures, http
from agent.providers.anthropic import request_body
from agent.providers.anthropic.model_features import ModelFeatures
from agent.providers.anthropic.reply_stream import ReplyBuilder
from agent.providers.base import Limits, Progress, Reply, Request
from agent.providers.failures import ErrorResponse
from board.cards.run_settings import ModelChoice
from board.errors import BadInput
from board.home import Home

MAX_OUTPUT = 32_000  # Tokens. The API requires a limit; a model that allows fewer says so.
WORKSPACE = "ANTHROPIC_WORKSPACE_ID"

# What each server and model has said.
_allowed: dict[tuple[str, str], int] = {}
_learned: dict[tuple[str, str, str | None], ModelFeatures] = {}


@dataclass
class AnthropicMessages:
    base_url: str
    model: str
    key: str = field(default="", repr=False)
    window: int | None = None
    effort: str | None = None
    own_headers: dict[str, str] = field(default_factory=dict, repr=False)

    async def limits(self, progress: Progress) -> Limits:
        return await context_window.limits(self.base_url, self.model, self._headers, progress, self.window)

    async def complete(self, request: Request, progress: Progress) -> Reply:
        url, author = f"{self.base_url}/messages", f"{urlsplit(self.base_url).hostname} {self.model} messages"
        cap = min(_allowed.get((url, self.model), MAX_OUTPUT), request.max_output or MAX_OUTPUT)
        if self.window:
            cap = min(cap, max(self.window // 4, failures.SHORTEST_REPLY))
        options = _learned.get((url, self.model, self.effort)) or ModelFeatures.of(self.effort)
        afresh, changes = False, 0
        while True:
            draft = ReplyBuilder(progress)
            body = {"model": self.model, "max_tokens": cap} | options.fields(request, cap)
            try:
                await exchange.post(url, self._headers, body | request_body.body(request, author, afresh), draft)
                break
            except ErrorResponse as refusal:
                if changes < exchange.MOST_CHANGES and (lower := refusal.output_cap() or cap) < cap:
                    cap, changes = lower, changes + 1
                    if refusal.objects_to("maximum allowed number of output"):
                        _allowed[url, self.model] = cap
                elif (suited := options.suiting(refusal)) != options:
                    options = suited
                elif not afresh and refusal.objects_to(r"signature|thinking\W* blocks?"):
                    afresh = True
                else:
                    raise failures.refused(url, self.model, refusal, self.key) from None
        _learned[url, self.model, self.effort] = replace(options, takes_schema=True)  # It may take the next schema.
        if draft.finish == "refusal":
            raise failures.declined(self.model)
        return draft.reply(author, afresh)

    @property
    def _headers(self) -> dict[str, str]:
        return http.merged(headers(self.key), self.own_headers)


def connect(choice: ModelChoice, home: Home, key: str) -> AnthropicMessages:
    own = http.merged(workspace_header(home), extra_headers.for_server(home, choice.base_url))
    return AnthropicMessages(
        versioned(choice.base_url), choice.name, key, choice.context_length, choice.reasoning_effort, own
    )


def versioned(base_url: str) -> str:
    """Anthropic's own clients take the address without /v1, and OpenAI's with it."""
    return f"{base_url.rstrip('/').removesuffix('/v1')}/v1"


def headers(key: str) -> dict[str, str]:
    return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})


def workspace_header(home: Home) -> dict[str, str]:
    """A key that spans workspaces must name one with each request."""
    workspace = keys.value(home.outer, WORKSPACE).strip()
    if workspace and not parsers.HEADER_VALUE.fullmatch(workspace):
        raise BadInput("{workspace} holds characters that a header cannot have", "set it anew", workspace=WORKSPACE)
    return {"anthropic-workspace-id": workspace} if workspace else {}
