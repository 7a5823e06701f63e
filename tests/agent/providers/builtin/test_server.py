"""The provider with llama.cpp's real server and, where one is needed, the real model."""

import asyncio
import json
import mmap
import shutil
import stat
import subprocess
import sys
import time

import httpx
import psutil
import pytest

import resources
from agent import providers
from agent.providers import constrained
from agent.providers.base import Limits, ModelError, NoProgress, Request
from agent.providers.builtin import catalog, host, server
from agent.providers.builtin.provider import REMEDY
from agent.tools import registry
from board.cards.messages import Message
from board.cards.run_settings import BUILT_IN, ModelChoice
from tests.support.hub import fake_gguf
from tests.support.real_model import MODEL, real_model_home

SHORT = Request("Be brief.", [], [Message("user", "Say yes.")])
ENDLESS = Request("Be thorough.", [], [Message("user", "Write a very long story about a lighthouse.")])


@pytest.fixture(autouse=True)
def no_server_left(home):
    yield
    server.stop(home)


@pytest.fixture
def real(home):
    return connect(real_model_home(home))


def connect(home, name=MODEL.name, window=None):
    return providers.connect(ModelChoice(str(name), api_mode=BUILT_IN, context_length=window), home, "")


def start(provider, home):
    asyncio.run(provider.limits(NoProgress()))
    return psutil.Process(server.running(home).pid)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def ends(process):
    return eventually(lambda: not process.is_running())


@pytest.mark.real_model
def test_the_real_model_writes_the_file_then_finishes_from_its_cache(real, heard):
    tools = [tool.spec(required_only=True) for tool in registry.every().values() if tool.tiny]
    messages = [Message("user", "Write the word hello to greeting.txt")]
    request = Request(resources.text("prompts/tiny.md"), tools, messages)
    real = constrained.ConstrainedIfTiny(real)
    first = asyncio.run(real.complete(request, heard))
    [call] = first.message.calls
    arguments = json.loads(call.arguments)
    assert (call.name, arguments["path"], arguments["content"].strip()) == ("write_file", "greeting.txt", "hello")
    assert heard.lines[0] == "Starting the built-in model"
    assert len({line for line in heard.lines if line.startswith("Reading the prompt")}) > 3

    call.result = "Wrote 5 bytes to greeting.txt."
    messages.append(first.message)
    second = asyncio.run(real.complete(request, heard))
    assert not second.message.calls
    assert "".join(heard.pieces) == second.message.text != ""
    assert second.usage.cached_tokens >= first.usage.input_tokens


@pytest.mark.real_model
def test_only_this_user_on_this_machine_can_use_it(real, home):
    process = start(real, home)
    record = server.running(home)
    with httpx.Client(base_url=record.url, trust_env=False) as client:
        assert client.post("/v1/chat/completions", json={"messages": []}).status_code == 401
    with httpx.Client(base_url=record.url, trust_env=False) as client:
        assert client.get("/").status_code == 404
    assert {link.laddr.ip for link in process.net_connections() if link.status == "LISTEN"} == {"127.0.0.1"}
    assert record.key not in " ".join(process.cmdline()) + (home.root / "logs" / server.LOG).read_text("utf-8")
    assert sys.platform == "win32" or stat.S_IMODE((home.root / "run" / "builtin.json").stat().st_mode) == 0o600


@pytest.mark.real_model
def test_it_outlives_the_engine_that_started_it_with_its_cache(real, home, heard):
    code = (
        "import asyncio, pathlib, sys; from agent import providers; from agent.providers import base;"
        "from board.cards import run_settings as settings;"
        "from board.home import Home; from board.cards.messages import Message;"
        "choice = settings.ModelChoice(sys.argv[2], api_mode='builtin');"
        "provider = providers.connect(choice, Home(pathlib.Path(sys.argv[1])), '');"
        "request = base.Request('Be brief.', [], [Message('user', 'Say yes.')]);"
        "asyncio.run(provider.complete(request, base.NoProgress()))"
    )
    subprocess.run([sys.executable, "-P", "-c", code, home.root, MODEL.name], check=True, capture_output=True)
    assert asyncio.run(real.complete(SHORT, heard)).usage.cached_tokens > 0
    assert "Starting the built-in model" not in heard.lines


@pytest.mark.real_model
def test_requests_at_once_share_one_server(real, heard):
    async def both():
        return await asyncio.gather(real.limits(heard), real.limits(heard))

    assert asyncio.run(both()) == [Limits(8192, True, REMEDY)] * 2
    assert heard.lines == ["Starting the built-in model", "Waiting for the built-in model"]


@pytest.mark.real_model
def test_it_exits_when_idle_but_not_during_a_long_request(real, home, monkeypatch, tools):
    monkeypatch.setattr(server, "IDLE", 0.2)
    request = Request("Be brief.", tools[2:], [Message("user", "Show the date")])
    pids = []

    class Watch(NoProgress):
        def status(self, line):
            if line.startswith("Reading"):
                pids.append(server.running(home).pid)

    assert asyncio.run(real.complete(request, Watch())).usage.output_tokens > 0
    assert eventually(lambda: not psutil.pid_exists(pids[0]))
    assert server.running(home) is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete files that are in use")
@pytest.mark.real_model
def test_it_exits_when_its_home_is_deleted(real, home):
    process = start(real, home)
    shutil.rmtree(home.root)
    assert ends(process)
    assert not home.root.exists()


@pytest.mark.real_model
def test_a_death_in_mid_reply_is_explained_and_the_next_request_restarts_it(real, home):
    process = start(real, home)

    class Killer(NoProgress):
        def text(self, piece):
            server.stop(home)

    with pytest.raises(ModelError, match="stopped in the middle of a reply"):
        asyncio.run(real.complete(ENDLESS, Killer()))
    assert ends(process)
    start(real, home).kill()
    assert asyncio.run(real.complete(SHORT, NoProgress())).message.text


@pytest.mark.real_model
def test_cancelling_stops_the_generation(real, home):
    async def cancel_at_first_word():
        class Canceller(NoProgress):
            def text(self, piece):
                task.cancel()

        task = asyncio.create_task(real.complete(ENDLESS, Canceller()))
        await asyncio.wait([task])

    asyncio.run(cancel_at_first_word())
    log = home.root / "logs" / server.LOG
    assert eventually(lambda: "stop processing" in log.read_text("utf-8"))
    assert "cancel task" in log.read_text("utf-8")


@pytest.mark.real_model
def test_cancelling_the_start_leaves_no_process(real, home):
    def servers():
        return [child for child in psutil.Process().children() if "builtin.host" in " ".join(child.cmdline())]

    async def cancel_once_spawned():
        task = asyncio.create_task(real.limits(NoProgress()))
        while not (spawned := servers()):
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])
        return spawned

    assert all(ends(process) for process in asyncio.run(cancel_once_spawned()))


@pytest.mark.real_model
def test_the_users_own_file_replaces_the_running_model_and_is_judged_by_its_template(real, home):
    first = start(real, home)
    own = catalog.location(home, MODEL)
    assert asyncio.run(connect(home, own).limits(NoProgress())) == Limits(8192, True, REMEDY)
    assert ends(first)
    assert asyncio.run(connect(home, own, window=1024).limits(NoProgress())) == Limits(1024, True, REMEDY)


@pytest.mark.parametrize("shows_calls", [True, False])
@pytest.mark.real_model
def test_a_template_gets_tools_natively_only_if_it_shows_past_calls_too(real, home, tmp_path, tools, shows_calls):
    own = shutil.copyfile(catalog.location(home, MODEL), tmp_path / "모델 with tools.gguf")
    template = (
        b"{% if tools %}<|im_start|>system\n{{ tools | tojson }}<|im_end|>\n{% endif %}"
        b"{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}"
        + (b"{% for c in m.tool_calls %}{{ c.function | tojson }}{% endfor %}" if shows_calls else b"")
        + b"<|im_end|>\n{% endfor %}"
        b"{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
    )
    with own.open("rb+") as file, mmap.mmap(file.fileno(), 0) as data:
        at = data.find(b"{% for message in messages %}")
        room = int.from_bytes(data[at - 8 : at], "little")
        data[at : at + room] = (template + b"{#").ljust(room - 2) + b"#}"
    provider = connect(home, own, window=256)
    assert asyncio.run(provider.limits(NoProgress())) == Limits(256, not shows_calls, REMEDY)
    # They would not overflow the window unless they were in the prompt.
    with pytest.raises(ModelError, match="context size"):
        asyncio.run(provider.complete(Request("Be brief.", tools * 3, SHORT.messages), NoProgress()))
    own_server = psutil.Process(server.running(home).pid)
    server.stop(home)
    assert ends(own_server)
    own.unlink()


def test_a_damaged_file_is_named(home, tmp_path):
    (tmp_path / "bad.gguf").write_bytes(fake_gguf(1000))
    with pytest.raises(ModelError, match=r"bad\.gguf is damaged"):
        asyncio.run(connect(home, tmp_path / "bad.gguf").limits(NoProgress()))
    assert server.running(home) is None


@pytest.mark.parametrize(("name", "remedy"), [(MODEL.name, "hermes-desktop model builtin"), ("gone.gguf", "the path")])
def test_a_missing_model_is_not_downloaded_unasked(home, name, remedy):
    with pytest.raises(ModelError, match=remedy):
        asyncio.run(connect(home, name).complete(SHORT, NoProgress()))
    assert not (home.root / "models").exists()


@pytest.mark.parametrize(
    ("code", "said", "remedy"),
    [
        (1, "ImportError: libgomp.so.1: cannot open shared object file", "apt install libgomp1"),
        (1, "ImportError: DLL load failed while importing xllamacpp", "reinstall"),
        (1, "failed to allocate buffer of size 99\nfailed to load model", "smaller model"),
        (-9, "loading model", "smaller model"),
        (-4, "", "exit code -4"),
    ],
)
def test_a_failed_start_gets_the_remedy_for_its_cause(tmp_path, code, said, remedy):
    (tmp_path / "log").write_text(said)
    assert remedy in str(server.failure(tmp_path / "m.gguf", code, tmp_path / "log"))


def test_a_core_is_left_for_everything_else_unless_there_are_only_two():
    assert [host.threads(cores) for cores in (0, 1, 2, 4, 8, 64)] == [1, 1, 2, 3, 6, 8]
