import asyncio
import socket
import time

import pytest

from agent import providers
from agent.config import services
from agent.providers import context_window, discovery
from agent.providers.base import NoProgress
from board.cards.run_settings import ModelChoice


@pytest.fixture(autouse=True)
def _forgetful(monkeypatch):
    monkeypatch.setattr(context_window, "_known", {})


@pytest.fixture
def window(home):
    def find(url, name="m", key="", **choice):
        return asyncio.run(providers.connect(ModelChoice(name, url, **choice), home, key).limits(NoProgress())).window

    return find


def listed(**fields):
    return {"data": [{"id": "other", "max_model_len": 999}, {"id": "m", **fields}]}


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (
            {"/props": {"default_generation_settings": {"n_ctx": 8192}}, "/v1/models": listed(context_length=99999)},
            8192,
        ),
        ({"/v1/models": listed(max_model_len=16384)}, 16384),
        ({"/v1/models": listed(context_length=200000, top_provider={"context_length": 131072})}, 131072),
        ({"/api/v0/models": listed(state="loaded", max_context_length=131072, loaded_context_length=9000)}, 9000),
        ({"/api/v0/models": listed(state="not-loaded", max_context_length=131072)}, 4096),
        ({"/api/ps": {"models": [{"name": "m:latest", "context_length": 12000}]}}, 12000),
        ({"/api/ps": {"models": []}, "/api/show": {"model_info": {"llama.context_length": 131072}}}, 4096),
        ({"/props": "<html>", "/api/v0/models": {"data": 3}, "/v1/models": listed(context_length="x")}, 32768),
    ],
)
def test_the_loaded_window_not_the_trained_one(server, window, pages, expected):
    server.pages, server.key = pages, "key"
    assert window(server.url, key="key") == expected


LLAMA_CPP = {"default_generation_settings": {"n_ctx": 4096}}


@pytest.mark.parametrize(
    ("pages", "setting", "remedy"),
    [
        ({"/props": LLAMA_CPP}, None, "--ctx-size"),
        ({"/props": LLAMA_CPP}, 2000, "raise model.context_length"),
        ({"/api/ps": {"models": [{"name": "m", "context_length": 4096}]}}, None, "model.api_mode to ollama"),
        ({"/api/v0/models": listed(state="loaded", loaded_context_length=4096)}, None, "LM Studio"),
        ({"/v1/models": listed(max_model_len=4096)}, None, "--max-model-len"),
        ({"/v1/models": listed(context_length=4096)}, None, "choose a model"),
        ({}, None, "set model.context_length"),
    ],
)
def test_each_server_has_its_way_to_a_larger_window(server, pages, setting, remedy):
    server.pages = pages
    assert remedy in asyncio.run(context_window.limits(server.url, "m", {}, NoProgress(), setting)).remedy


@pytest.mark.parametrize("setting", [None, 8192])
@pytest.mark.parametrize(
    ("template", "tiny"),
    [
        ({"supports_tools": True, "supports_tool_calls": True}, False),
        ({"supports_tools": True, "supports_tool_calls": False}, True),
        ({"supports_tools": False, "supports_tool_calls": True}, True),
        ({}, False),
    ],
)
def test_a_template_must_show_both_tools_and_past_calls(server, setting, template, tiny):
    server.pages = {"/props": LLAMA_CPP | {"chat_template_caps": template}}
    assert asyncio.run(context_window.limits(server.url, "m", {}, NoProgress(), setting)).tiny is tiny


def test_ollama_is_made_to_load_the_model_first(server, window):
    class Pages(dict):
        def get(self, path):
            if path == "/api/generate":
                self["/api/ps"] = {"models": [{"name": "m", "context_length": 32000}]}
            return super().get(path)

    server.pages = Pages({"/api/ps": {"models": []}})
    assert window(server.url) == 32000


def test_anthropic(server, window):
    server.pages = {"/v1/models/m": {"id": "m", "max_input_tokens": 1_000_000, "max_tokens": 64000}}
    assert window(server.url, api_mode="anthropic_messages") == 1_000_000


def test_gemini_names_and_window(server, window):
    url = server.url.replace("/v1", "/v1beta/openai")
    server.pages = {
        "/v1beta/openai/models": {"data": [{"id": "models/m"}]},
        "/v1beta/models/m": {"inputTokenLimit": 1_048_576},
    }
    assert asyncio.run(discovery.models(url, "")) == ["m"] and window(url) == 1_048_576


def test_only_a_hosted_service_gets_the_price_librarys_window(server, dead_url, window, monkeypatch):
    assert window(server.url, "gpt-4o") == context_window.CAUTIOUS
    monkeypatch.setattr(services, "at", lambda url: services.SERVICES["openai"])
    assert window(dead_url, "gpt-4o") == 128_000


def test_the_setting_wins_and_an_answer_is_remembered(server, window):
    server.pages = {"/v1/models": listed(max_model_len=16384)}
    assert (window(server.url, context_length=5000), window(server.url)) == (5000, 16384)
    server.pages = {}
    assert window(server.url) == 16384


def test_a_dead_or_silent_server_neither_fails_nor_is_remembered(dead_url, window, monkeypatch):
    monkeypatch.setattr(context_window, "ASKING", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        began = time.monotonic()
        assert window(f"http://127.0.0.1:{silent.getsockname()[1]}/v1") == window(dead_url) == context_window.CAUTIOUS
    assert time.monotonic() - began < 3 and not context_window._known
