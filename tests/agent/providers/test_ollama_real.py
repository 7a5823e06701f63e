"""The real Ollama, on a port of its own, with the small built-in model imported into it."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest

from agent import providers
from agent.providers import context_window
from agent.providers.base import ContextOverflow, ModelError, NoProgress, Request
from agent.providers.builtin import catalog
from board.cards.messages import Call, Message
from board.cards.run_settings import ModelChoice
from board.home import Home
from tests.support.real_model import MODEL, real_model_home
from tests.support.waiting import eventually

pytestmark = [pytest.mark.real_model, pytest.mark.timeout(900)]  # The first run downloads the model.

# Ollama takes a model to have tools if its template lists them.
WITH_TOOLS = """TEMPLATE \"\"\"<|im_start|>system
{{ .System }}{{ range .Tools }}
Tool: {{ .Function.Name }}{{ end }}<|im_end|>
{{ range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ if eq .Role "tool" }}user{{ else }}{{ .Role }}{{ end }}
{{ .Content }}{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}\
<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
\"\"\"
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """It serves the model twice: as "plain", and as "tools"."""
    if not (program := shutil.which("ollama")):
        pytest.skip("Ollama is not installed.")
    folder = tmp_path_factory.mktemp("ollama")
    weights = catalog.location(real_model_home(Home(folder / "home")), MODEL)
    with socket.create_server(("127.0.0.1", 0)) as held:
        address = f"127.0.0.1:{held.getsockname()[1]}"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OLLAMA_")}
    environment |= {"HOME": str(folder), "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    environment |= {"OLLAMA_CONTEXT_LENGTH": "4096"}  # Its default, but for the largest graphics cards.
    with (folder / "server.log").open("w") as log:
        server = subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log)
    try:
        eventually(lambda: answers(f"http://{address}"))
        for name, recipe in {"plain": f"FROM {weights}\n", "tools": f"FROM plain\n{WITH_TOOLS}"}.items():
            (folder / "Modelfile").write_text(f"{recipe}PARAMETER num_thread 1\n")
            made = subprocess.run([program, "create", name], cwd=folder, env=environment, capture_output=True)
            assert made.returncode == 0, made.stderr[-500:]
        yield f"http://{address}"
    finally:
        server.terminate()
        server.wait()
        shutil.rmtree(folder)


def answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).is_success


@pytest.fixture
def connect(url, home):
    return lambda name, **choice: providers.connect(ModelChoice(name, f"{url}/v1", "ollama", **choice), home, "")


def ask(provider, text, tools=(), then=(), **asked):
    request = Request("Be brief.", list(tools), [Message("user", text), *then], temperature=0, **asked)
    return asyncio.run(provider.complete(request, NoProgress()))


def test_the_window_is_raised_from_ollamas_default_to_all_that_the_model_has(url, connect):
    limits = asyncio.run(connect("plain").limits(NoProgress()))
    assert (limits.window, limits.tiny, limits.remedy) == (8192, True, context_window.BY_MODEL)
    [loaded] = httpx.get(f"{url}/api/ps", trust_env=False).json()["models"]
    assert loaded["context_length"] == 8192


def test_a_reply_is_held_to_a_schema_and_to_a_length(connect):
    provider = connect("plain", reasoning_effort="high")  # Which Ollama would refuse for this model.
    schema = {"type": "object", "properties": {"city": {"enum": ["Lima", "Paris"]}}, "required": ["city"]}
    reply = ask(provider, "What is the capital of France?", schema=schema, max_output=30)
    assert json.loads(reply.message.text) == {"city": "Paris"} and reply.usage.input_tokens > 10 and not reply.cut
    short = ask(provider, "Tell a long story.", max_output=3)
    assert short.cut and short.usage.output_tokens == 3


def test_a_prompt_that_is_too_long_is_refused_and_not_shortened(connect):
    earlier = [Message("assistant", "Yes."), Message("user", "Hi")]
    with pytest.raises(ContextOverflow) as raised:
        ask(connect("plain"), "word " * 9000, then=earlier, max_output=1)
    assert raised.value.window == 8192


def test_a_forced_call_fills_a_free_form_object_and_its_result_is_read(connect):
    parameters = {"properties": {"fields": {"type": "object"}}, "required": ["fields"]}
    provider, tools = connect("tools"), [{"name": "save", "description": "Save.", "parameters": parameters}]
    assert not asyncio.run(provider.limits(NoProgress())).tiny
    text = 'Call save with the fields {"city": "Lima"}.'
    [call] = ask(provider, text, tools, must_call=True, max_output=60).message.calls
    assert call.name == "save" and json.loads(call.arguments)["fields"] == {"city": "Lima"}
    step = Message("assistant", "", [Call("c1", call.name, call.arguments, "Saved as record 7319.")])
    question = Message("user", "What is the record's number?")
    assert "7319" in ask(provider, text, tools, [step, question], max_output=20).message.text


def test_a_model_that_was_not_pulled(connect):
    with pytest.raises(ModelError, match="ollama pull absent"):
        ask(connect("absent"), "Hi")
