import asyncio
import json
import time
from email.utils import formatdate

import httpx
import pytest

from agent.providers import discovery, failures, http
from agent.providers.base import (
    AccountError,
    BadRequest,
    ContextOverflow,
    ModelError,
    NoProgress,
    Request,
    TransientError,
    Unreachable,
)
from agent.providers.openai.chat_completions import ChatCompletions
from agent.run import model_check
from board.cards.messages import Message, Usage
from board.cards.run_settings import ModelChoice
from tests.support.paths import TESTS
from tests.support.scripted import Raw, Say, call, chunk

STREAMS = TESTS / "data" / "streams"


def ask(server, reply):
    server.script = [reply]
    return asyncio.run(
        ChatCompletions(server.url, "m").complete(Request("", [], [Message("user", "Hi")]), NoProgress())
    )


def stream(body):
    if isinstance(body, list):
        body = "".join(f"data:{json.dumps(each)}\r\n\r\n: keep-alive\r\n\r\n" for each in body)
    return Raw(body, content_type="text/event-stream")


def test_a_recorded_tool_call(server):
    reply = ask(server, stream((STREAMS / "tool_call.sse").read_bytes()))
    [made] = reply.message.calls
    assert made.name == "write_file" and set(json.loads(made.arguments)) == {"path", "content"}
    assert reply.usage == Usage(input_tokens=354, cached_tokens=20, output_tokens=41)


def test_recorded_parallel_calls_text_and_a_cut(server):
    parallel, text, cut = (
        ask(server, stream((STREAMS / f"{name}.sse").read_bytes()))
        for name in ("parallel_tool_calls", "text", "tool_call_truncated")
    )
    *whole, last = parallel.message.calls
    assert len({each.ref for each in whole if json.loads(each.arguments)["path"]}) == 4
    assert parallel.cut and last.arguments == "{"
    assert text.message.is_answer and text.message.text
    assert cut.cut


def test_calls_that_share_index_0_stay_apart(server):
    parts = [{"index": 0, "id": ref, "function": {"name": "f", "arguments": {"n": ref}}} for ref in "ab"]
    reply = ask(server, stream([*(chunk({"tool_calls": [part]}) for part in parts), chunk({}, "tool_calls")]))
    assert [each.arguments for each in reply.message.calls] == ['{"n": "a"}', '{"n": "b"}']


def test_a_server_that_does_not_stream(server):
    assert ask(server, Raw({"choices": [{"message": {"content": "Whole"}}]})).message.text == "Whole"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (stream([chunk({"content": "Half"})]), "broke before the reply was complete"),
        (stream([{"error": {"message": "Overloaded"}}]), "Overloaded"),
        (Raw("<html>Hello</html>", content_type="text/html"), "OpenAI-compatible"),
        (Raw("Not found", 404), "ends in /v1"),
    ],
)
def test_a_bad_answer_is_put_into_words(server, reply, cause):
    with pytest.raises(ModelError, match=cause):
        ask(server, reply)


def failure(server, reply, key=""):
    server.script = [reply]
    with pytest.raises(ModelError) as raised:
        asyncio.run(
            ChatCompletions(server.url, "m", key).complete(Request("", [], [Message("user", "Hi")]), NoProgress())
        )
    assert str(raised.value).count("; ") == 1 and len(server.requests) == 1
    return raised.value


def said(status, message, /, **fields):
    return Raw({"error": {"message": message, **fields}}, status)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (said(429, "Too many tokens; reduce the length or wait"), TransientError),
        (said(429, "You exceeded your current quota, check your billing", status="RESOURCE_EXHAUSTED"), TransientError),
        *((Raw("<html>Down</html>", status), TransientError) for status in (408, 500, 503, 529)),
        (stream('data: {"choices": [{"delta": {"cont'), TransientError),
        (stream([chunk({"content": "Half"}, "error")]), TransientError),
        (Raw('{"choices": [{"mess'), TransientError),
        (said(429, "You exceeded your current quota", code="insufficient_quota"), AccountError),
        (said(402, "Pay"), AccountError),
        (stream([{"error": {"code": 402, "message": "Pay"}}]), AccountError),
        (said(403, "This API key is disabled"), AccountError),
        (Raw('[{"error": {"message": "API key not valid. Please pass a valid API key."}}]', 400), AccountError),
        (said(403, "Your input was flagged by moderation"), ModelError),
        (said(403, "Country not supported"), ModelError),
        (said(400, "Invalid value for stream_mode"), BadRequest),
        (Say("Half", finish="content_filter"), ModelError),
        (Raw("", 413), ContextOverflow),
        (said(500, "Context size has been exceeded."), ContextOverflow),
        *(
            (said(400, words), ContextOverflow)
            for words in ("context window", "token limit", "too many tokens", "input is too long", "上下文长度")
        ),
    ],
)
def test_failures_are_told_apart_and_not_retried(server, reply, kind):
    assert type(failure(server, reply)) is kind


@pytest.mark.parametrize(
    ("reply", "window"),
    [
        (Raw((STREAMS / "context_overflow.json").read_bytes(), 400), 4096),
        (said(400, "This model's maximum context length is 8,192 tokens. However, you requested 9000"), 8192),
        (said(400, "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)"), 1048576),
        (said(400, "Input tokens exceed the configured limit of 272000 tokens"), 272000),
        (said(400, "The model is loaded with context length of only 4096 tokens"), 4096),
        (said(429, "Request too large for m on tokens per min (TPM): Limit 30000, Requested 45000"), 30000),
        (said(400, "Provider returned error", metadata={"raw": "prompt is too long: 9000 tokens > 8000"}), 8000),
        (said(400, "Please reduce the length of the messages"), None),
    ],
)
def test_an_overflow_gives_the_window_not_the_requests_size(server, reply, window):
    assert failure(server, reply).window == window


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "7", "retry-after-ms": "6500"}, 6.5),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"Retry-After": "inf"}, None),
        ({}, None),
    ],
)
def test_retry_after(server, headers, seconds):
    assert failure(server, Raw("Slow down", 429, headers=headers)).retry_after == seconds


def test_retry_after_as_a_date(server):
    headers = {"Retry-After": formatdate(time.time() + 100, usegmt=True)}
    assert 80 < failure(server, Raw("Busy", 503, headers=headers)).retry_after <= 100


def test_a_key_never_shows_even_where_the_message_is_shortened(server):
    key = "sk-secret-0123456789"
    assert "sk-" not in str(failure(server, said(500, f"{key} {'x' * 285} {key}"), key))


def test_a_silent_server_is_transient(server, monkeypatch):
    monkeypatch.setattr(http, "LOCAL_TIMEOUT", httpx.Timeout(5, read=0.3))
    assert type(failure(server, Say("Half", hold=server.hold()))) is TransientError


def test_no_connection_is_waited_for_but_a_bad_certificate_is_not(dead_url):
    with pytest.raises(Unreachable, match="refused the connection; start it") as raised:
        asyncio.run(discovery.models(dead_url.replace("//", "//me:secret@"), ""))
    assert "secret" not in str(raised.value)
    assert type(failures.unreachable(dead_url, httpx.ConnectError("[SSL: CERTIFICATE_VERIFY_FAILED]"))) is ModelError


def test_a_proxy_never_sees_a_local_request(server, dead_url, monkeypatch):
    for name in ("HTTP_PROXY", "ALL_PROXY", "http_proxy"):
        monkeypatch.setenv(name, dead_url)
    assert ask(server, "Direct").message.text == "Direct"


def test_servers_and_keys_are_found(home, server, dead_url, monkeypatch):
    monkeypatch.setenv(discovery.LOCAL_SERVERS, f"{dead_url},{server.url}")
    monkeypatch.setenv("OPENROUTER_API_KEY", "fake")
    local, keyed = asyncio.run(discovery.offers(home))
    assert (local.service.base_url, local.models) == (server.url, ["scripted"])
    assert (keyed.service.name, keyed.models) == ("openrouter", [])


def test_a_server_that_drops_tools_fails_the_test(home, server):
    def check():
        return asyncio.run(model_check.check(home, ModelChoice("m", server.url), NoProgress()))

    with pytest.raises(ModelError, match="without a tool call"):
        check()
    server.script = [call("read_file", path="plan.md")]
    assert "makes tool calls" in check()
