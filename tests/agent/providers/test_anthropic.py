import asyncio
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agent import providers
from agent.config import config_file, keys
from agent.providers import discovery
from agent.providers.anthropic import provider as anthropic_provider
from agent.providers.anthropic import request_body
from agent.providers.base import (
    AccountError,
    ContextOverflow,
    ModelError,
    NoProgress,
    Request,
    TransientError,
    UsageLimit,
)
from agent.run import replies
from board.cards.messages import Call, Message, Usage
from board.cards.run_settings import ModelChoice
from tests.support.anthropic import LEVELS, Anthropic, error, events, sse, text, use, whole
from tests.support.scripted import Raw

TOOLS = [{"name": "read_file", "description": "Read.", "parameters": {"properties": {"path": {"type": "string"}}}}]
SPENT = "You have reached your API usage limits. You will regain access on 2030-09-01 at 00:00 UTC."
SPEND_LIMIT = {"error_code": "enforced_spend_limit_reached"}


@pytest.fixture
def api(server, monkeypatch):
    monkeypatch.setattr(anthropic_provider, "_allowed", {})
    monkeypatch.setattr(anthropic_provider, "_learned", {})
    monkeypatch.delenv(anthropic_provider.WORKSPACE, raising=False)
    return Anthropic(server)


@pytest.fixture
def talk():
    return [Message("user", "Hi")]


@pytest.fixture
def step(api, home, talk):
    """Asks for a reply, stores it as the journal would, and answers its calls."""

    def run(tools=TOOLS, url=api.server.url, key="", model="claude", effort=None, **asked):
        provider = providers.connect(ModelChoice(model, url, "anthropic_messages", None, effort), home, key)
        reply = asyncio.run(provider.complete(Request("Work.", tools, talk, **asked), NoProgress()))
        message = replies.normalize(reply, talk, tools)
        message.extra = json.loads(json.dumps(message.extra))
        for call in message.calls:
            call.result = call.result or "Read it."
        talk.append(message)
        return reply

    return run


def unmarked(value):
    return json.dumps(value).replace(', "cache_control": {"type": "ephemeral"}', "")


def test_it_is_the_anthropic_presets_protocol(home):
    config_file.choose_model(home, "anthropic", "claude", "https://api.anthropic.com/v1")
    assert config_file.load(home).model().api_mode == "anthropic_messages"


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/"])
def test_the_address_works_with_or_without_v1(api, step, ending):
    api.server.key = "sk-ant-0123456789"
    assert step(url=api.server.url.removesuffix("/v1") + ending, key=api.server.key).message.text == "Done."
    assert api.server.headers[0]["Authorization"] is None


def test_calls_and_cached_tokens(api, step):
    api.replies = [[text("Looking."), use("toolu_1", "read_file", path="桂林.md"), use("toolu_2", "read_file")]]
    reply = step()
    assert [(call.ref, call.arguments) for call in reply.message.calls] == [
        ("toolu_1", '{"path": "桂林.md"}'),
        ("toolu_2", "{}"),
    ]
    assert reply.usage == Usage(input_tokens=1000, cached_tokens=900, output_tokens=42, cache_write_tokens=93)


def test_thinking_goes_back_in_its_place_and_only_to_its_model(api, step):
    hidden = {"type": "redacted_thinking", "data": "abc"}
    blocks = [api.thinking(""), text("One."), use("a", "read_file", path="a"), hidden, use("b", "read_file", path="b")]
    api.replies = [blocks, [text("Done.")]]
    step(), step(), step(model="another")
    assert api.server.requests[1]["messages"][1]["content"] == blocks
    assert "thinking" not in json.dumps(api.server.requests[2]) and not api.refusals


def test_a_rejected_signature_costs_one_request_only(api, step):
    api.replies = [[api.thinking("Old"), use("a", "read_file")]]
    step()
    api.secret = "two"
    api.replies = [[api.thinking("New"), use("b", "read_file")], [text("Done.")]]
    step(), step()
    last = json.dumps(api.server.requests[-1])
    assert len(api.refusals) == 1 and "New" in last and "Old" not in last


def test_marks_move_on_and_nothing_else_changes(api, step, talk):
    api.replies = [[api.thinking("Hm"), use(f"t{n}", "read_file", path=str(n))] for n in range(6)]
    for number in range(6):
        step()
        talk += [Message("user", "A comment")] * (number % 3)
    for before, after in zip(api.server.requests, api.server.requests[1:], strict=False):
        assert unmarked(after["messages"][: len(before["messages"])]) == unmarked(before["messages"])
        assert "cache_control" in after["messages"][-1]["content"][-1] and "cache_control" in after["system"][-1]
    assert not api.refusals and "cache_control" not in json.dumps(talk[1].extra)


WORDS = st.sampled_from(["", " \n", "words"])
MESSAGES = st.builds(Message, st.sampled_from(["user", "assistant"]), WORDS) | st.builds(
    Message, st.just("assistant"), WORDS, st.lists(st.builds(Call, st.none(), st.just("f"), st.just("{}"), WORDS))
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(MESSAGES, max_size=6), st.sampled_from([TOOLS, []]), WORDS)
def test_any_conversation_from_another_provider_is_accepted(api, messages, tools, system):
    for number, call in enumerate(call for message in messages for call in message.calls):
        call.ref, call.outcome = f"functions.f:{number}", "failed"
    api.server.headers.append({"anthropic-version": "2023-06-01"})
    api(request_body.body(Request(system, tools, messages), "me", False) | {"model": "claude", "max_tokens": 1})
    assert api.refusals == []


def test_an_output_cap_that_is_too_large_is_lowered_once(api, step):
    api.max_output = 8192
    step(), step()
    assert [request["max_tokens"] for request in api.server.requests] == [32_000, 8192, 8192]


def test_a_nearly_full_window_shortens_the_reply_then_overflows(api, step):
    api.prompt_size = 190_000
    step()
    assert api.server.requests[-1]["max_tokens"] == 10_000
    for api.prompt_size in (199_900, 200_001):
        with pytest.raises(ContextOverflow) as raised:
            step()
        assert raised.value.window == 200_000


@pytest.mark.parametrize("written", ['{"path": "a', ""])
def test_a_call_cut_at_the_limit_never_runs(api, step, written):
    api.replies = [sse(events([use("a", "read_file") | {"input": written}], "max_tokens")), [text("Done.")]]
    assert step().message.calls[0].result == replies.CUT_OFF
    assert step().message.text == "Done."


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (sse([*events([text("Half")])[:4], error("overloaded_error", "Overloaded")]), TransientError),
        (sse(events([text("Half")])[:-2]), TransientError),
        (sse([error("authentication_error", "invalid x-api-key")]), AccountError),
        (sse(events([], "refusal")), ModelError),
        (Raw(error("invalid_request_error", "Your credit balance is too low"), 400), AccountError),
        (Raw({"choices": []}), ModelError),
        (Raw(error("rate_limit_error", "This request would exceed your rate limit"), 429), TransientError),
        (Raw(error("rate_limit_error", SPENT, details=SPEND_LIMIT), 429), UsageLimit),
    ],
)
def test_failures_are_told_apart_and_not_retried(api, step, reply, kind):
    api.replies = [reply]
    with pytest.raises(ModelError) as raised:
        step()
    assert type(raised.value) is kind and len(api.server.requests) == 1


def test_a_gateway_that_does_not_stream(api, step):
    api.replies = [Raw(whole([text("Whole"), use("a", "read_file", path="p")]))]
    message = step().message
    assert (message.text, message.calls[0].arguments) == ("Whole", '{"path": "p"}')


def test_models_are_listed_past_the_first_page(server):
    class Pages(list):
        def get(self, path):
            return self.pop(0) if path == "/v1/models" else None

    server.key = "sk-ant-0123456789"
    server.pages = Pages({"data": [{"id": name}], "has_more": name == "a", "last_id": name} for name in "ab")
    listing = discovery.models(server.url.removesuffix("/v1"), server.key, api_mode="anthropic_messages")
    assert asyncio.run(listing) == ["a", "b"]


ADAPTIVE, OLDER = {"type": "adaptive"}, ("enabled", "disabled")


@pytest.mark.parametrize(
    ("effort", "efforts", "thinking_types", "sent"),
    [
        (None, LEVELS, ("adaptive",), (None, None)),
        ("xhigh", LEVELS, ("adaptive",), (ADAPTIVE, {"effort": "xhigh"})),
        ("minimal", LEVELS, ("adaptive",), (ADAPTIVE, {"effort": "low"})),
        ("none", LEVELS, ("adaptive",), (None, {"effort": "low"})),
        ("none", (), OLDER, ({"type": "disabled"}, None)),
        ("medium", (), OLDER, ({"type": "enabled", "budget_tokens": 8192}, None)),
        ("max", LEVELS[:3], OLDER, ({"type": "enabled", "budget_tokens": 16_000}, {"effort": "high"})),
    ],
)
def test_an_effort_becomes_the_nearest_that_the_model_takes(api, step, effort, efforts, thinking_types, sent):
    api.efforts, api.thinking_types = efforts, thinking_types
    step(effort=effort)
    refused = len(api.refusals)
    step(effort=effort)
    last = api.server.requests[-1]
    assert (last.get("thinking"), last.get("output_config")) == sent and len(api.refusals) == refused


def test_a_request_forces_a_call_and_limits_its_output_but_sends_no_temperature(api, step):
    step(must_call=True, temperature=0.1, max_output=500)
    [sent] = api.server.requests
    assert (sent["tool_choice"], sent["max_tokens"]) == ({"type": "any"}, 500) and "temperature" not in sent


def test_thinking_by_budget_allows_neither_a_forced_call_nor_a_short_reply(api, step):
    api.thinking_types = OLDER
    step(effort="low", must_call=True), step(effort="low", max_output=500)
    forced, short = api.server.requests[-2:]
    assert "tool_choice" not in forced and "thinking" in forced and "thinking" not in short


def test_a_schema_is_closed_and_one_that_cannot_be_is_left_out(api, step):
    step(tools=[], schema={"type": "object", "properties": {"anything": {"type": "object"}}})
    assert "output_config" not in api.server.requests[-1]
    step(tools=[], schema={"type": "object", "properties": {"maximum": {"type": "string", "maxLength": 9}}})
    assert api.server.requests[-1]["output_config"]["format"]["schema"] == {
        "type": "object",
        "properties": {"maximum": {"type": "string"}},
        "additionalProperties": False,
    }


@pytest.mark.parametrize("way", ["variable", "stored", "header"])
def test_a_key_that_spans_workspaces_names_one(api, step, home, monkeypatch, way):
    api.workspace = "wrkspc_01"
    with pytest.raises(AccountError, match="set ANTHROPIC_WORKSPACE_ID"):
        step()
    if way == "stored":
        keys.save_named(home, "ANTHROPIC_WORKSPACE_ID", "wrkspc_01")
    else:
        monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_01" if way == "variable" else "another")
    if way == "header":
        config_file.change(
            home, {"model.base_url": api.server.url, "model.headers": {"Anthropic-Workspace-Id": "wrkspc_01"}}
        )
    assert step().message.text == "Done."


def test_a_card_with_the_default_tools(api, home, act, work):
    model = {"base_url": api.server.url, "default": "claude", "api_mode": "anthropic_messages"}
    config_file.change(home, {f"model.{name}": value for name, value in (model | {"reasoning_effort": "high"}).items()})
    config_file.change(home, {"learning.reflect": False, "terminal.backend": "local"})
    api.replies = [[api.thinking("Hm"), use("a", "write_file", path="a.txt", content="A")], [text("Written.")]]
    assert work(act.add("Write a.txt", ready=True)).result == "Written." and not api.refusals
    assert api.server.requests[-1]["output_config"] == {"effort": "high"}


def test_models_are_listed_with_the_workspace_and_extra_headers(standin, home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_01")
    config_file.change(home, {"model.base_url": standin.url, "model.headers": {"X-Team": "blue"}})
    standin.routes = dict.fromkeys(["GET /v1/models", "GET /models"], Raw({"data": [{"id": "claude"}]}))
    for protocol in ("anthropic_messages", "chat_completions"):
        assert asyncio.run(discovery.available(home, standin.url, protocol)) == ["claude"]
    sent = [(each.headers["anthropic-workspace-id"], each.headers["X-Team"]) for each in standin.asked]
    assert sent == [("wrkspc_01", "blue"), (None, "blue")]
