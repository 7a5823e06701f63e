import asyncio
import json
from types import SimpleNamespace

import psutil
import pytest

from agent import providers
from agent.config import config_file
from agent.providers import context_window
from agent.providers.base import (
    AccountError,
    ContextOverflow,
    ModelError,
    NoProgress,
    Request,
    TransientError,
    Unreachable,
)
from agent.providers.ollama import window_size
from agent.run import replies
from board.cards.messages import Message, Usage
from board.cards.run_settings import ModelChoice
from board.statuses import Status
from tests.support.ollama import Ollama, calling, error, line, saying
from tests.support.scripted import Raw

TOOLS = [{"name": "read_file", "description": "Read.", "parameters": {"properties": {"path": {"type": "string"}}}}]
GIB = 2**30


@pytest.fixture
def free_memory(monkeypatch):
    memory = SimpleNamespace(available=64 * GIB, total=64 * GIB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    return memory


@pytest.fixture
def api(standin, monkeypatch, free_memory):
    monkeypatch.setattr(window_size, "_chosen", {})
    return Ollama(standin)


@pytest.fixture
def connect(api, home):
    def made(name="m", url=api.url, key="", **choice):
        return providers.connect(ModelChoice(name, url, "ollama", **choice), home, key)

    return made


def limits(provider):
    return asyncio.run(provider.limits(NoProgress()))


def ask(provider, tools=TOOLS, messages=None, **asked):
    request = Request("Work.", tools, messages or [Message("user", "Hi")], **asked)
    return asyncio.run(provider.complete(request, NoProgress()))


def test_a_card_gets_a_large_window_and_all_its_tools(api, home, act, work, folder):
    config_file.choose_model(home, "ollama", "m", api.url)
    config_file.change(home, {"learning.reflect": False, "terminal.backend": "local"})
    api.replies = [[calling("write_file", path="桂林.txt", content="A"), line("stop")], saying("Written.")]
    card = work(act.add("Write a file", ready=True, folder=str(folder), in_place=True))
    assert (card.status, card.result, (folder / "桂林.txt").read_text()) == (Status.REVIEW, "Written.", "A")
    first, second = api.chats
    assert api.loads == [4096, 32_768] and len(first["tools"]) >= 15 and first["truncate"] is False
    assert second["messages"][: len(first["messages"])] == first["messages"]
    assert second["messages"][-1]["tool_name"] == "write_file"


def test_the_smallest_window_that_is_left_alone_holds_every_default_tool(api, home, act, work):
    config_file.choose_model(home, "ollama", "m", api.url)
    config_file.change(home, {"learning.reflect": False, "terminal.backend": "local"})
    for window in (window_size.ENOUGH, api.trained):
        config_file.change(home, {"model.context_length": window})
        work(act.add("Say something", ready=True))
    assert api.chats[0]["tools"] == api.chats[1]["tools"]


@pytest.mark.parametrize(
    ("machine", "loads", "remedy"),
    [
        ({}, [4096, 32_768], "raise model.context_length"),
        ({"default": 64_000}, [64_000], "raise model.context_length"),
        ({"window": 16_384}, [], "raise model.context_length"),
        ({"trained": 8192}, [4096, 8192], context_window.BY_MODEL),
        ({"trained": 2048}, [2048], context_window.BY_MODEL),
        ({"memory_holds": 10_000}, [4096, 8192], window_size.BY_MEMORY),
        ({"memory_holds": 5000}, [4096], window_size.BY_MEMORY),
        ({"default": 64_000, "memory_holds": 20_000}, [16_384], "raise model.context_length"),
        ({"gpu_holds": 40_000}, [4096, 32_768], "raise model.context_length"),
        ({"gpu_holds": 5000}, [4096, 32_768, 16_384], "raise model.context_length"),
    ],
)
def test_the_window_is_what_an_agent_needs_and_the_machine_holds(api, connect, machine, loads, remedy):
    vars(api).update(machine)
    found = limits(connect())
    ask(connect())
    assert (api.loads, found.remedy, found.tiny) == (loads, remedy, False)
    assert found.window == api.window == api.chats[0]["options"]["num_ctx"]


def test_a_window_that_would_go_into_swap_is_not_tried_until_there_is_room(api, connect, free_memory):
    free_memory.available = GIB
    assert limits(connect()).window == 8192 and api.loads == [4096, 8192]
    free_memory.available = 3 * GIB
    assert limits(connect()).window == 16_384


def test_the_setting_wins_up_to_what_the_model_was_trained_for(api, connect):
    assert limits(connect(context_length=5000)).remedy == context_window.BY_SETTING
    ask(connect(context_length=5000)), ask(connect(context_length=999_999))
    assert api.loads == [5000, 131_072]


def test_a_cloud_model_has_its_whole_window(api, connect):
    assert limits(connect("big:120b-cloud")).window == 131_072 and not api.loads


def test_when_memory_runs_short_later_the_next_try_takes_a_smaller_window(api, connect):
    ask(provider := connect())
    api.window, api.memory_holds = None, 20_000
    with pytest.raises(TransientError, match="too little memory"):
        ask(provider)
    assert ask(provider).message.text == "Done." and api.window == 16_384


def test_a_model_without_tools_is_held_to_a_schema(api, connect):
    api.capabilities = ["completion"]
    schema = {"type": "object", "properties": {"answer": {"type": "string"}}}
    assert limits(connect()).tiny
    ask(connect(), [], schema=schema, temperature=0, max_output=99)
    assert api.chats[0]["format"] == schema
    assert api.chats[0]["options"] == {"num_ctx": 32_768, "temperature": 0, "num_predict": 99}


def test_a_forced_call_is_a_schema_and_comes_back_as_a_call(api, connect):
    api.replies = [saying('{"name": "read_file", "arguments": {"path": "a"}}'), saying('{"name": "rea', "length")]
    message = ask(connect(), must_call=True).message
    assert (message.text, message.calls[0].name, message.calls[0].arguments) == ("", "read_file", '{"path": "a"}')
    assert api.chats[0]["format"]["anyOf"][0]["properties"]["name"] == {"const": "read_file"}
    cut = ask(connect(), must_call=True)
    assert cut.cut and not cut.message.calls


@pytest.mark.parametrize(
    ("effort", "thinks", "has_levels", "sent"),
    [
        (None, True, True, None),
        ("none", True, True, False),
        ("minimal", True, True, "low"),
        ("medium", True, True, "medium"),
        ("max", True, True, "high"),
        ("high", True, False, True),
        ("high", False, True, None),
    ],
)
def test_effort(api, connect, effort, thinks, has_levels, sent):
    api.capabilities, api.has_levels = ["completion", "tools", *(["thinking"] if thinks else [])], has_levels
    ask(connect(reasoning_effort=effort))
    assert api.chats[0].get("think") == sent


def test_cards_that_start_together_find_one_window_once(api, connect):
    async def together():
        return await asyncio.gather(*(connect().limits(NoProgress()) for _ in range(4)))

    api.gpu_holds = 16_384
    assert [found.window for found in asyncio.run(together())] == [16_384] * 4
    assert api.loads == [4096, 32_768, 16_384]


def test_thinking_goes_back_to_its_model_only(api, connect):
    api.replies = [[line(thinking="Let me "), line(thinking="look."), calling("read_file", path="a"), line("stop")]]
    reply = ask(connect())
    message = replies.normalize(reply, [], TOOLS)
    message.calls[0].result, message.extra = "Read.", json.loads(json.dumps(message.extra))
    for name in ("m", "another"):
        ask(connect(name), messages=[Message("user", "Hi"), message])
    assert [chat["messages"][2].get("thinking") for chat in api.chats[1:]] == ["Let me look.", None]
    assert (message.text, reply.usage) == ("", Usage(input_tokens=900, output_tokens=42))


def test_pictures_the_key_and_extra_headers(api, connect, home):
    config_file.change(home, {"model.base_url": api.url, "model.headers": {"X-Team": "blue"}})
    ask(connect(key="secret"), [], [Message("user", "Hi", pictures=(b"jpeg",))])
    assert api.chats[0]["messages"][-1]["images"] == ["anBlZw=="]
    sent = {(each.headers["Authorization"], each.headers["X-Team"]) for each in api.standin.asked}
    assert sent == {("Bearer secret", "blue")}


@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        (saying("Half")[:-1], TransientError, "broke"),
        ([line(content="Half"), {"error": "the runner has stopped"}], TransientError, "runner has stopped"),
        (error(500, "error parsing tool call: raw='out of memory: context window'"), TransientError, "tool call"),
        (error(400, "the input length exceeds the context length"), ContextOverflow, "; raise model.context_length"),
        (error(401, "unauthorized", signin_url="https://ollama.example/connect"), AccountError, "ollama signin"),
        (error(429, "you have reached your weekly usage limit"), AccountError, "usage limit"),
        (Raw({"choices": []}), ModelError, "did not answer as Ollama does"),
    ],
)
def test_failures(api, connect, reply, kind, words):
    api.replies = [reply]
    with pytest.raises(ModelError, match=words) as raised:
        ask(connect())
    assert type(raised.value) is kind and len(api.chats) == 1


def test_a_wrong_model_or_server_is_named(api, connect, server, dead_url):
    api.capabilities = ["embedding"]
    for provider, words in [
        (connect("absent"), "ollama pull absent"),
        (connect(), "not a chat model"),
        (connect(url=server.url), "model.api_mode"),
    ]:
        with pytest.raises(ModelError, match=words):
            limits(provider)
    with pytest.raises(Unreachable):
        limits(connect(url=dead_url))


def test_a_card_falls_back_when_ollama_is_not_running(home, act, work, server, dead_url):
    config_file.choose_model(home, "ollama", "m", dead_url)
    config_file.change(home, {"learning.reflect": False, "terminal.backend": "local"})
    config_file.change(home, {"fallback_providers": [{"base_url": server.url, "model": "scripted"}]})
    assert work(act.add("Say something", ready=True)).result == "Done."
