"""Turning a failed request into one of the errors of `base`, with a cause and a remedy.

This decides only which failures may pass (`TransientError`, such as a 429). How often and for how long those are
retried is in `agent/run/retries.py`.
"""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import httpx

from agent.providers import http, quotas
from agent.providers.base import (
    AccountError,
    BadRequest,
    ContextOverflow,
    ModelError,
    TransientError,
    Unreachable,
    UsageLimit,
)
from board import remedies
from board.translatable import Text, texts

SHORTEST_REPLY = 1024  # Tokens. With less room than this, it is the prompt that is too long.
RETRY = Text("retry, or choose another model")
REWORD = Text("reword it, or choose another model")

_ENDLESS, _STALLED = texts(
    "The reply from {host} did not end within the model's limit of {tokens:,} tokens, and was cut off",
    "The model server at {host} kept the connection open for {minutes} minutes without replying",
)
_BALANCE = re.compile(
    r"insufficient[_ ](quota|credits?|balance|funds)|credit balance|out of credits|credits are depleted"
    r"|billing_(error|hard_limit|not_active)|key limit exceeded|余额不足"
)
_BAD_KEY = re.compile(
    r"api[_ -]?key[_ ](is )?(not valid|invalid|expired)|(invalid|incorrect|valid)[_ ](x-)?api[_ -]?key"
)
_ABOUT_KEY = re.compile(r"key|\btoken\b|authenticat|unauthori[sz]ed|credential|^(forbidden|no reason given)$")
_POLICY = re.compile(r"content[_ ](management )?(policy|filter)|moderation|flagged|usage polic|prohibited_content")
_OVERFLOW = re.compile(
    r"context[_ ](length|size|window|limit)|maximum context|token limit|too many tokens|reduce the length"
    r"|(prompt|input) (is )?too long|max_model_len|maximum model length|n_ctx_slot|上下文长度"
    r"|input token count.{0,20} exceeds|input tokens exceed|maximum prompt length"
)
_NO_MODEL = re.compile(
    r"model.*(not[ _]found|not exist|is unknown|is invalid)|(unknown|invalid|not a valid) model|^model: \S+$"
)
_WINDOW = re.compile(
    r'(?:"n_ctx": ?|n_ctx(?:_slot)? ?[:=] ?|tokens > |\d \+ \d+ > |tokens allowed \(?|configured limit of '
    r"|\(tpm\): limit |(?:context (?:length|size|window)|model length|prompt length|max_model_len|token limit)"
    r"(?: is| of)?(?: only)?[ :=(]+)(\d[\d,]{2,})"
)
_OUTPUT_CAP = re.compile(
    r"max_tokens: \d+ > (\d+)|at most (\d+) completion tokens|range of max_tokens (?:is|should be) \[1, (\d+)"
    r"|max_(?:completion_)?tokens\W+must be less than or equal to \W?(\d+)|can only afford (\d+)"
)
_INPUT_SIZE = re.compile(r"context limit: (\d+) \+|\((\d+) (?:in the messages|of text input)|has (\d+) input tokens")
_TOOL_SIZE = re.compile(r"(\d+) (?:of tool input|in the functions)")
# An error inside a stream has a type in place of a status.
_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}


class ErrorResponse(Exception):
    """An error as the server sent it. A provider either changes its request, or passes this to `refused`."""

    def __init__(self, status: int, body: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status)
        self.status, self.headers = status, headers or {}
        self.message = body if isinstance(body, Text) else _message_in(body)
        self.text = f"{self.message} {body}".lower()  # With the codes and types, for matching.

    @classmethod
    def in_stream(cls, error: Any) -> "ErrorResponse":
        fields = error if isinstance(error, dict) else {}
        code = str(fields.get("code"))
        status = int(code) if re.fullmatch(r"[45]\d\d", code) else _STATUSES.get(str(fields.get("type")), 500)
        return cls(status, json.dumps(error, ensure_ascii=False))

    @property
    def is_garbled_call(self) -> bool:
        """Groq and Ollama report a call that they cannot parse as an error, and quote the model's words in it."""
        return bool(re.search(r"tool_use_failed|output_parse_failed|error parsing tool call", self.text))

    def objects_to(self, pattern: str) -> bool:
        return self.status in (400, 422) and not self.is_garbled_call and bool(re.search(pattern, self.text))

    def output_cap(self) -> int | None:
        """The most output that the server would allow, if that is its complaint."""
        if cap := _number(_OUTPUT_CAP, self.text):
            return cap if cap >= SHORTEST_REPLY else None
        window, used = _number(_WINDOW, self.text), _number(_INPUT_SIZE, self.text)
        room = window - used - (_number(_TOOL_SIZE, self.text) or 0) if window and used else 0
        return room if room >= SHORTEST_REPLY else None


def address(url: str) -> str:
    """Without the password or the query that it may hold."""
    return re.sub(r"(?<=//)[^/]*@|\?.*", "", url)


def _host(url: str) -> str:
    return urlsplit(address(url)).netloc


def unreachable(url: str, error: Exception) -> ModelError:
    """A failure of the connection."""
    if isinstance(error, httpx.InvalidURL | httpx.UnsupportedProtocol):
        return ModelError("“{address}” is not a web address", "correct model.base_url", address=address(url))
    if isinstance(error, http.BadSetup):
        return ModelError(error.cause, error.remedy)
    host = _host(url)
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        if http.is_untrusted(error):
            remedy = Text("check model.base_url, add its issuer to the system's certificates, or set SSL_CERT_FILE")
            return ModelError("The certificate of {host} is not trusted", remedy, host=host)
        if "WRONG_VERSION_NUMBER" in str(error):
            return ModelError("The server at {host} does not speak HTTPS", "correct model.base_url", host=host)
        if http.is_local(url):
            remedy = Text("start it or correct model.base_url, then retry")
            return Unreachable("The model server at {host} refused the connection", remedy, host=host)
        route = Text("the proxy" if http.proxy(url) else "the network")
        remedy = Text("check {route} and model.base_url", route=route)
        return Unreachable("The model server at {host} could not be reached", remedy, host=host)
    if isinstance(error, httpx.TimeoutException):
        remedy = Text("check that it is running, then retry")
        return TransientError("The model server at {host} stopped answering", remedy, host=host)
    return connection_broke(url)


def connection_broke(url: str) -> TransientError:
    cause = Text("The connection to {host} broke before the reply was complete", host=_host(url))
    return TransientError(cause, "retry the card")


def endless_reply(url: str, tokens: int) -> ModelError:
    """Not `TransientError`: a model that is stuck in a loop would most likely write, and charge for, the same again."""
    return ModelError(_ENDLESS, RETRY, host=_host(url), tokens=tokens)


def stalled(url: str, seconds: float) -> ModelError:
    return ModelError(_STALLED, RETRY, host=_host(url), minutes=round(seconds / 60))


def wrong_protocol(url: str, expected: str) -> ModelError:
    cause = Text("{address} did not answer as {expected} does", address=address(url), expected=expected)
    return ModelError(cause, "correct model.base_url or model.api_mode")


def declined(model: str) -> ModelError:
    return ModelError("{model} declined the request under its content policy", REWORD, model=model)


def refused(url: str, model: str, refusal: ErrorResponse, key: str) -> ModelError:
    """An error that the server sent. The order matters: a rate limit may speak of tokens, and a bill come as a 429."""
    status, text, detail, wait = refusal.status, refusal.text, quoted(refusal, key), _wait(refusal)
    server, message = Text("The server at {host}", host=_host(url)), detail.lower()
    facts: dict[str, Any] = {"server": server, "model": model, "status": status, "detail": detail}
    if refusal.is_garbled_call:
        return TransientError("{model} wrote a tool call that the server could not read", RETRY, **facts)
    if quotas.NO_QUOTA.search(text):
        remedy = Text("turn on billing, or choose another model")
        return AccountError("{server} gives this key no quota for {model}", remedy, **facts)
    if quotas.SPENT.search(text) or (status == 429 and (wait or 0) > quotas.LONGEST_RATE_LIMIT):
        cause = Text("{server} says that the usage limit is reached", **facts)
        remedy, resets_at = Text("wait for its reset, raise it, or choose another model"), quotas.resets_at(text, wait)
        return AccountError(cause, remedy) if resets_at is None else UsageLimit(cause, remedy, resets_at=resets_at)
    if status in (400, 401, 403) and "anthropic-workspace-id" in text:
        remedy = Text("set ANTHROPIC_WORKSPACE_ID to the workspace's ID")
        return AccountError("{server} wants the workspace of this key ({detail})", remedy, **facts)
    if status == 402 or _BALANCE.search(text):
        remedy = Text("add credit, or choose another model")
        return AccountError("{server} says that the account is out of credit", remedy, **facts)
    if status not in (401, 429) and _POLICY.search(text):
        return ModelError("{server} refused under its content policy ({detail})", REWORD, **facts)
    if status == 401 or (status == 403 and _ABOUT_KEY.search(message)) or refusal.objects_to(_BAD_KEY.pattern):
        return AccountError(
            "{server} refused the API key" if key else "{server} wants an API key", remedies.ENTER_KEY, **facts
        )
    # A request larger than a whole minute's allowance would never pass.
    if status == 413 or ("request too large" in text if status == 429 else _OVERFLOW.search(text)):
        cause = Text("The conversation is too long for {model} ({detail})", **facts)
        return ContextOverflow(cause, "choose a model with a larger window", window=_number(_WINDOW, text))
    if status == 429:
        cause = Text("{server} is limiting the rate of requests ({detail})", **facts)
        return TransientError(cause, "retry later", retry_after=wait)
    if status == 408 or status >= 500:
        return TransientError("{server} answered {status} ({detail})", RETRY, retry_after=wait, **facts)
    if model and status in (400, 404) and (_NO_MODEL.search(message) or "model_not_found" in text):
        return ModelError("{server} has no model “{model}”", "choose one that it has, then retry", **facts)
    if status == 404 and not re.search(r"no endpoints|model", message):
        remedy = Text("correct model.base_url, which usually ends in /v1")
        return ModelError("Nothing answers at {address} (404)", remedy, address=address(url))
    return (BadRequest if status == 400 else ModelError)("{server} answered {status} ({detail})", RETRY, **facts)


def quoted(refusal: ErrorResponse, key: str) -> str:
    """The server's own words, fit for the middle of a sentence whose one semicolon leads to the remedy."""
    if isinstance(refusal.message, Text):  # Ours, as the server gave none.
        return refusal.message
    message = refusal.message.replace(key, "[key]") if key else refusal.message
    return message.replace("; ", ", ")[:300].rstrip(".") or Text("no reason given")


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(next(filter(None, found.groups())).replace(",", "")[:12]) if found else None


def _wait(refusal: ErrorResponse) -> float | None:
    """The seconds that the server asks for. Gemini says it in the body."""
    after = refusal.headers.get("retry-after", "")
    in_body = re.search(r'"retrydelay": ?"([\d.]+)s', refusal.text)
    for value, unit in ((refusal.headers.get("retry-after-ms"), 0.001), (after, 1), (in_body and in_body[1], 1)):
        with suppress(ValueError):
            if value and math.isfinite(seconds := float(value) * unit):
                return max(0.0, seconds)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(after)
        return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return None


def _message_in(body: str) -> str:
    """The message inside an error body, on one line. OpenRouter wraps the body of the service behind it."""
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        return " ".join(body.split())
    message = message[0] if isinstance(message, list) and message else message
    for name in ("error", "message", "detail"):
        if isinstance(message, dict):
            if isinstance(wrapped := message.get("metadata"), dict) and isinstance(wrapped.get("raw"), str):
                return _message_in(wrapped["raw"])
            message = message.get(name) or message
    return " ".join(str(message).split())
