"""Models that a ChatGPT plan pays for: the Responses API, with the sign-in's token in place of a key."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from agent.providers import context_window, exchange, extra_headers, failures, http
from agent.providers.base import AccountError, Limits, ModelError, Progress, Reply, Request, UsageLimit
from agent.providers.chatgpt import sign_in
from agent.providers.chatgpt.stored_account import USAGE_PAGE
from agent.providers.failures import ErrorResponse
from agent.providers.openai.responses import Responses
from agent.providers.openai.responses_request import Dialect
from board import remedies
from board.cards.run_settings import ModelChoice
from board.home import Home
from board.translatable import Text

API = "https://api.openai.com/v1"  # The token goes here and nowhere else, whatever the settings say.
USUAL_WINDOW = 128_000  # Tokens, when the list of models gives none. No model of a plan has less.
_UNSUPPORTED = frozenset({"temperature", "max_output_tokens"})
_NOT_ALLOWED = re.compile(r"user_not_eligible|route_not_supported|chatpass_v2_")

Result = TypeVar("Result")


@dataclass
class ChatGPT:
    home: Home
    choice: ModelChoice
    headers: dict[str, str] = field(default_factory=dict, repr=False)  # The person's own.
    _listed_window: int | None = field(default=None, init=False)

    async def limits(self, progress: Progress) -> Limits:
        if self.choice.context_length:
            return Limits(self.choice.context_length, remedy=context_window.BY_SETTING)
        window = None
        with suppress(ModelError):  # It is for the request itself to report.
            window = (await _catalog(self.home, 15)).get(self.choice.name, {}).get("context_window")
        self._listed_window = window if isinstance(window, int) and window > 0 else None
        return Limits(self._listed_window or USUAL_WINDOW, remedy=context_window.BY_MODEL)

    async def complete(self, request: Request, progress: Progress) -> Reply:
        name, effort = self.choice.name, self.choice.reasoning_effort
        window = self.choice.context_length or self._listed_window
        dialect = Dialect(f"chatgpt {name}", _UNSUPPORTED, namespace="hermes")

        async def ask(token: str) -> Reply:
            return await Responses(API, name, token, window, effort, self.headers, dialect).ask(request, progress)

        return await _signed(self.home, name, ask)


def connect(choice: ModelChoice, home: Home, key: str) -> ChatGPT:
    """`key` is never used, so a plan's limit cannot turn into a bill."""
    return ChatGPT(home, choice, extra_headers.for_server(home, choice.base_url))


async def models(home: Home, seconds: float) -> list[str]:
    """Those that OpenAI wants offered, in its order."""
    return [name for name, entry in (await _catalog(home, seconds)).items() if entry.get("visibility") == "list"]


async def _catalog(home: Home, seconds: float) -> dict[str, dict[str, Any]]:
    try:
        response = await _signed(home, "", lambda token: exchange.fetch(f"{API}/models", http.bearer(token), seconds))
        return {str(entry["slug"]): entry for entry in response.json()["models"]}
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError("OpenAI's list of the plan's models cannot be read", "type the model's name") from error


async def _signed(home: Home, model: str, send: Callable[[str], Awaitable[Result]]) -> Result:
    """A token that is refused is renewed once."""
    refused = ""
    while True:
        token = await sign_in.access_token(home, refused)
        try:
            return await send(token)
        except ErrorResponse as refusal:
            if refused or not _is_about_the_token(refusal):
                raise _explain(refusal, model, token) from None
            refused = token


def _is_about_the_token(refusal: ErrorResponse) -> bool:
    return refusal.status == 401 or "subscription_sharing_invalid_user" in refusal.text


def _explain(refusal: ErrorResponse, model: str, token: str) -> ModelError:
    detail = failures.quoted(refusal, token)
    if _is_about_the_token(refusal):
        return AccountError("OpenAI refused the ChatGPT sign-in ({detail})", remedies.SIGN_IN, detail=detail)
    if refusal.status == 403 or _NOT_ALLOWED.search(refusal.text):
        remedy = Text("use an API key, or another account")
        return AccountError("This ChatGPT plan cannot be used here ({detail})", remedy, detail=detail)
    error = failures.refused(f"{API}/responses", model, refusal, token)
    if "usage_limit" not in refusal.text:
        return error
    cause = Text("The ChatGPT plan's usage limit, or its limit for this app, is reached")
    if isinstance(error, UsageLimit):
        return UsageLimit(cause, "see {page}", resets_at=error.resets_at, page=USAGE_PAGE)
    return AccountError(cause, "see {page}", page=USAGE_PAGE)
