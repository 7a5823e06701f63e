import asyncio
import json
import time
from itertools import pairwise

import pytest

from agent import providers
from agent.config import config_file
from agent.providers.base import (
    AccountError,
    BadRequest,
    ContextOverflow,
    ModelError,
    NoProgress,
    Request,
    TransientError,
    UsageLimit,
)
from agent.providers.openai import chat_request, responses
from agent.providers.openai.chat_completions import ChatCompletions
from agent.providers.openai.responses import Responses
from agent.run import replies
from board.cards.messages import Call, Message
from board.cards.run_settings import ModelChoice
from board.statuses import Status
from tests.support import openai_types, sdk_types
from tests.support import responses as api
from tests.support.scripted import CHAT, RESPONSES, Raw, Say, ScriptedServer, call, in_turn, refusal

TOOLS = [{"name": "read_file", "description": "Reads.", "parameters": {"properties": {"path": {"type": "string"}}}}]
HI = Message("user", "Hi")
USE_RESPONSES = "Function tools are not supported for m in /v1/chat/completions. To use them, use /v1/responses."


@pytest.fixture(autouse=True)
def _forgetful(monkeypatch):
    monkeypatch.setattr(responses, "_learned", {})


class Shown(NoProgress):
    def __init__(self):
        self.pieces = []

    def text(self, piece):
        self.pieces.append(piece)


def streamed(events, content_type="text/event-stream"):
    for event in events:
        openai_types.check_event(event)
    return Raw("".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events), 200, content_type)


def ask(server, *messages, progress=None, model="m", **fields):
    request = Request("Work.", fields.pop("tools", TOOLS), [HI, *messages], **fields)
    reply = asyncio.run(Responses(server.url, model).complete(request, progress or NoProgress()))
    replies.normalize(reply, list(messages), TOOLS)
    return reply


def sent_back(server, output, **options):
    """What the next request holds of a reply with this output."""
    server.script = in_turn(streamed(api.events(output)), "Done.")
    ask(server, ask(server).message, HI, **options)
    assert len(server.requests) == 2
    return [item for item in server.requests[1]["input"][1:-1] if item["type"] != "function_call_output"]


@pytest.mark.parametrize(
    ("settings", "protocol"),
    [
        ({"model.provider": "openai"}, "responses"),
        ({"model.base_url": "https://api.openai.com/v1"}, "responses"),
        ({"model.base_url": "https://mine.openai.azure.com/openai/v1"}, "responses"),
        ({"model.provider": "openai", "model.base_url": "http://127.0.0.1:9/v1"}, "chat_completions"),
        ({"model.provider": "openai", "model.api_mode": "chat_completions"}, "chat_completions"),
    ],
)
def test_it_is_the_default_for_openai_and_azure(settings, protocol):
    assert config_file.Config(settings | {"model.default": "m"}).model().api_mode == protocol


def test_a_card_keeps_its_reasoning_and_phases_across_a_restart(model, home, cli):
    config_file.change(home, {"model.api_mode": "responses", "model.reasoning_effort": "high"})
    config_file.change(home, {"model.headers": {"OpenAI-Project": "proj_1"}})
    write = Say("First the file.", [("write_file", {"path": "a.txt", "content": "桂"})])
    model.script = [write, "Written.", call("read_file", path="a.txt"), "Checked."]
    card = cli.json("add", "Write a.txt", "--ready")["id"]
    cli("run")
    cli.json("comment", card, "Check it.")
    cli.json("move", card, "ready")
    cli("run")

    assert cli.json("show", card)["result"] == "Checked."
    assert len(model.requests) == 4
    for earlier, later in pairwise(model.requests):
        assert later | {"input": later["input"][: len(earlier["input"])]} == earlier
    last = model.requests[-1]
    assert (last["store"], last["reasoning"]) == (False, {"effort": "high"})
    assert last["input"][1:4] == api.items(write, model.requests[0])
    assert last["input"][5:7] == api.items(Say("Written."), model.requests[1])
    assert model.headers[-1]["OpenAI-Project"] == "proj_1"


class TestReplies:
    def test_text_streams_and_usage_is_counted(self, server):
        server.script = [Say("A reply in several pieces.", usage=api.usage(1000, 600, 300, 50))]
        reply = ask(server, progress=(shown := Shown()))
        assert len(shown.pieces) > 1 and "".join(shown.pieces) == reply.message.text == "A reply in several pieces."
        used = reply.usage
        assert (used.input_tokens, used.cached_tokens, used.cache_write_tokens, used.output_tokens) == (
            1000,
            600,
            300,
            50,
        )

    def test_a_stream_with_no_content_type_and_no_output_at_its_end(self, server):
        events = api.events([api.reasoning(0), api.function_call("0_0", "read_file", {"path": "a"})])
        events[-1]["response"]["output"] = []
        server.script = [streamed(events, "")]
        assert [(made.name, made.arguments) for made in ask(server).message.calls] == [("read_file", '{"path": "a"}')]

    def test_a_server_that_does_not_stream(self, server):
        server.script = [Raw(api.response("completed", [api.message(0, "Whole.", None)], error=None))]
        assert ask(server, progress=(shown := Shown())).message.text == "Whole." == "".join(shown.pieces)

    def test_a_call_that_is_cut_off_never_runs(self, server):
        server.script = [Say(calls=[("read_file", '{"path": "a')], finish="max_output_tokens")]
        reply = ask(server)
        assert reply.cut and reply.message.calls[0].result == replies.CUT_OFF

    def test_a_stream_that_breaks_off_is_no_reply(self, server):
        server.script = [streamed(api.events([api.message(0, "Half", None)])[:-1])]
        with pytest.raises(TransientError, match="broke before"):
            ask(server)

    def test_a_content_filter(self, server):
        server.script = [Say("Half", finish="content_filter")]
        with pytest.raises(ModelError, match="content policy"):
            ask(server)

    @pytest.mark.parametrize(
        ("code", "kind"),
        [("server_error", TransientError), ("rate_limit_exceeded", TransientError), ("invalid_prompt", BadRequest)],
    )
    def test_a_response_that_fails(self, server, code, kind):
        failed = api.response("failed", error={"code": code, "message": "Not now"})
        server.script = [streamed([{"type": "response.failed", "response": failed, "sequence_number": 0}])]
        with pytest.raises(kind, match="Not now") as raised:
            ask(server)
        assert raised.type is kind

    def test_an_error_event(self, server):
        error = {"type": "error", "code": "context_length_exceeded", "message": "Too long", "sequence_number": 0}
        server.script = [streamed([error])]
        with pytest.raises(ContextOverflow):
            ask(server)


class TestWhatGoesBack:
    def test_several_messages_and_calls_go_back_as_they_came(self, server):
        output = [
            api.reasoning(0) | {"summary": [{"type": "summary_text", "text": "Hm"}]},
            api.message(0, "One.\n\nStill one.", "commentary"),
            api.function_call("0_0", "read_file", {"path": "a"}),
            api.reasoning(1),
            api.message(1, "Two.", "final_answer"),
        ]
        assert sent_back(server, output) == output

    def test_a_dropped_duplicate_takes_its_reasoning_with_it(self, server):
        output = [api.reasoning(0), api.function_call("0_0", "read_file", {})]
        assert sent_back(server, [*output, api.reasoning(1), api.function_call("1_0", "read_file", {})]) == output

    def test_repaired_text_and_arguments_go_back_repaired(self, server):
        said = api.message(0, "<think>Hm</think>Yes.", "commentary")
        sent = sent_back(server, [api.reasoning(0), said, api.function_call("0_0", "ReadFile", '{"path": "a",}')])
        assert sent[1:] == [api.message(0, "Yes.", "commentary"), api.function_call("0_0", "read_file", {"path": "a"})]

    def test_reasoning_that_only_the_servers_store_has_is_left_out(self, server):
        output = [api.reasoning(0) | {"encrypted_content": None}, api.message(0, "Yes.", "final_answer")]
        plain = {"type": "message", "role": "assistant", "phase": "final_answer", "content": "Yes."}
        assert sent_back(server, output) == [plain]

    def test_another_model_gets_no_reasoning(self, server):
        sent = sent_back(server, [api.reasoning(0), api.message(0, "Yes.", "final_answer")], model="other")
        assert sent == [{"type": "message", "role": "assistant", "content": "Yes."}]

    def test_rejected_reasoning_is_left_out_from_then_on(self, server):
        stale = [api.reasoning(0) | {"encrypted_content": "stale"}, api.message(0, "One.", None)]
        server.script = in_turn(streamed(api.events(stale)), "Next.")
        first = ask(server).message
        ask(server, first, HI, ask(server, first, HI).message, HI)
        assert ["stale" in str(request) for request in server.requests] == [False, True, False, False]
        assert "sealed-1" in str(server.requests[-1])

    def test_a_conversation_from_another_protocol(self, server):
        ask(server, Message("assistant", "", [Call("x" * 100, "read_file", "{}", "Text")]))
        made, result = server.requests[0]["input"][1:]
        assert (made["name"], result["output"], result["call_id"]) == ("read_file", "Text", made["call_id"])


class TestRequests:
    def test_what_a_request_sets_for_itself(self, server):
        ask(server, must_call=True, temperature=0, max_output=50)
        ask(server, Message("user", "Hi", pictures=(b"JPEG",)), tools=[], schema={"type": "object"})
        first, second = server.requests
        assert (first["tool_choice"], first["temperature"], first["max_output_tokens"]) == ("required", 0, 50)
        assert first["tools"][0]["strict"] is False
        assert second["text"]["format"]["schema"] == {"type": "object"} and "tools" not in second
        picture, words = second["input"][-1]["content"][-2:]
        assert (picture["image_url"], words["text"]) == ("data:image/jpeg;base64,SlBFRw==", "Hi")

    @pytest.mark.parametrize(
        ("field", "complaint"),
        [
            ("temperature", "Unsupported parameter: 'temperature' is not supported with this model."),
            ("include", "Encrypted content is not supported with this model."),
            ("prompt_cache_key", "Unknown parameter: 'prompt_cache_key'."),
        ],
    )
    def test_a_field_that_the_server_refuses_is_left_out_from_then_on(self, server, field, complaint):
        server.script = lambda request: refusal(400, complaint) if field in request else "Yes"
        for _ in range(2):
            ask(server, temperature=0.1)
        assert [field in request for request in server.requests] == [True, False, False]

    def test_a_complaint_that_no_change_meets_is_reported(self, server):
        server.script = [refusal(400, "Bad temperature or encrypted content")]
        with pytest.raises(ModelError, match="Bad temperature"):
            ask(server, temperature=0.1)
        assert len(server.requests) == 3


@pytest.mark.parametrize("provider", [Responses, ChatCompletions])
class TestUsageLimits:
    def met(self, server, provider, headers=None, **fields):
        error = {"type": "usage_limit_reached", "message": "The usage limit has been reached", **fields}
        server.script = [Raw({"error": error}, 429, headers=headers or {})]
        with pytest.raises(AccountError, match="usage limit") as raised:
            asyncio.run(provider(server.url, "m").complete(Request("", [], [HI]), NoProgress()))
        return raised.value

    def test_a_moment(self, server, provider):
        assert self.met(server, provider, resets_at=4_000_000_000).resets_at == 4_000_000_000

    @pytest.mark.parametrize("said", [{"resets_in_seconds": 7200}, {"headers": {"Retry-After": "7200"}}])
    def test_a_length_of_time(self, server, provider, said):
        before = time.time()
        assert before + 7200 <= self.met(server, provider, **said).resets_at <= time.time() + 7200

    def test_no_time_is_guessed(self, server, provider):
        assert not isinstance(self.met(server, provider, resets_at=None), UsageLimit)


class TestSwitching:
    def complete(self, server, home, model="m"):
        provider = providers.connect(ModelChoice(model, server.url), home, "")
        return asyncio.run(provider.complete(Request("Work.", TOOLS, [HI]), NoProgress())).message.text

    def protocols(self, server):
        return [RESPONSES if "input" in request else CHAT for request in server.requests]

    @pytest.mark.parametrize(
        "asks",
        [
            refusal(400, USE_RESPONSES),
            refusal(404, "This model is only supported in v1/responses and not in v1/chat/completions."),
            refusal(400, "Please use the Responses API for this model."),
        ],
    )
    def test_it_is_remembered_for_the_model_that_asked(self, server, home, asks):
        server.script = lambda request: asks if "messages" in request and request["model"] == "m" else "Yes"
        assert [self.complete(server, home, name) for name in ("m", "m", "other")] == ["Yes"] * 3
        assert self.protocols(server) == [CHAT, RESPONSES, RESPONSES, CHAT]

    def test_cards_finish_and_a_later_engine_knows(self, model, cli):
        script = [call("write_file", path="a.txt", content="hi"), "Done."]
        model.script = lambda request: script if "input" in request else refusal(400, USE_RESPONSES)
        for title in ("One", "Two"):
            card = cli.json("add", title, "--ready")["id"]
            cli("run")
            assert cli.json("show", card)["status"] == Status.REVIEW
        assert self.protocols(model) == [CHAT, *[RESPONSES] * 4]

    def test_a_server_that_no_longer_has_it(self, server, home):
        server.script = in_turn(refusal(400, USE_RESPONSES), "Yes")
        self.complete(server, home)
        server.paths.remove(RESPONSES)
        assert self.complete(server, home) == "Yes"
        server.paths.add(RESPONSES)
        self.complete(server, home)
        assert self.protocols(server) == [CHAT, RESPONSES, CHAT, CHAT]

    def test_another_refusal_switches_nothing(self, server, home):
        server.script = [refusal(400, "Only one of the responses may be a list")]
        with pytest.raises(ModelError, match="may be a list"):
            self.complete(server, home)
        assert self.protocols(server) == [CHAT]


class TestTheSdksTypes:
    def test_openai_gets_no_field_of_another_service(self):
        step = Message("assistant", "", [Call("a", "read_file", "{}", "Text")])
        request = Request(
            "Work.", TOOLS, [HI, step, Message("user", "Hi", pictures=(b"JPEG",))], True, {"type": "object"}, 0.5, 50
        )
        options = {"model": "m", "reasoning_effort": "low"} | chat_request.asked_for(request)
        body = chat_request.body(request, chat_request.Dialect.of("https://api.openai.com/v1", "m"), options)
        openai_types.check_request(body, extensions=())

    def test_the_stand_ins_errors_and_models(self, server):
        from openai.types import ErrorObject, Model

        sdk_types.check(ErrorObject, refusal(400, "No").body["error"])
        sdk_types.check(list[Model], server.pages["/v1/models"]["data"])

    @pytest.mark.parametrize(
        ("options", "reply"),
        [({"max_token": 5}, Say("Yes")), ({}, Say("Yes", finish="over"))],
        ids=["request", "reply"],
    )
    def test_a_mismatch_fails_the_test(self, options, reply):
        server = ScriptedServer()
        server.script = [reply]
        asyncio.run(ChatCompletions(server.url, "m", options=options).complete(Request("", [], [HI]), NoProgress()))
        with pytest.raises(AssertionError, match=r"max_token|finish_reason"):
            server.close()
