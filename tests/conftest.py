"""Every test gets a home of its own, and sees nothing of the machine's keys, keyring, buses or model servers."""

import asyncio
import gc
import json
import os
import socket
import subprocess
from contextlib import closing, suppress

import pytest
from hypothesis import settings

from agent.actions.cards import Actions
from agent.config import config_file, keys
from agent.engine.engine import Engine
from agent.providers import prices
from board import cards
from board.db import migrations, tables
from board.db.store import Store
from board.home import Home
from board.runs import queue
from hermes_desktop.cli import follow
from hermes_desktop.window.garbage_collection import collect_if_due
from tests.support import command_line
from tests.support.bus import NO_BUS
from tests.support.scripted import ScriptedServer
from tests.support.standin import StandIn

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

gc.set_threshold(10_000)  # As the app does. At Python's default, collecting takes a sixth of a worker's time.


def pytest_collection_finish():
    gc.freeze()
    gc.disable()


def pytest_runtest_logfinish():
    """As in the window, since any test's threads could come upon the Qt objects of an earlier one."""
    collect_if_due()


@pytest.fixture(scope="session")
def _dead_proxy():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def _apart(tmp_path, monkeypatch, _dead_proxy):
    monkeypatch.setenv("DDGS_PROXY", _dead_proxy)  # A search that needs no key goes nowhere.
    for name in keys.secret_names(config_file.Config({})):
        monkeypatch.delenv(name)
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HERMES_DESKTOP_LOCAL_SERVERS", "")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("SHELL", "/bin/true")  # No login scripts.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for bus in ("SESSION", "SYSTEM"):
        monkeypatch.setenv(f"DBUS_{bus}_BUS_ADDRESS", NO_BUS)


@pytest.fixture
def home():
    return Home.find()


@pytest.fixture
def store(home):
    if not home.state.exists():  # Quicker than going through the migrations for each test.
        home.create()
        home.state.write_bytes(tables.blank(len(migrations.STEPS)))
    with closing(Store(home)) as opened:
        yield opened


@pytest.fixture
def act(store):
    return Actions(store)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project").mkdir()
    return (tmp_path / "project").resolve()


@pytest.fixture
def server():
    """A scripted server that the home does not know of."""
    with closing(ScriptedServer()) as started:
        yield started


@pytest.fixture
def model(home):
    """A scripted server that is the home's model."""
    with closing(ScriptedServer()) as started:
        config_file.change(
            home, {"model.base_url": started.url, "model.default": "scripted", "model.context_length": 32768}
        )
        config_file.change(
            home, {"learning.reflect": False, "terminal.backend": "local"}
        )  # Their own tests change these.
        prices.kept_at(started.url, "scripted").write_text("{}")  # It has none, and looking takes a third of a second.
        yield started


@pytest.fixture
def standin():
    with closing(StandIn()) as started:
        yield started


@pytest.fixture
def dead_url():
    """An address that refuses connections: the port is ours, and nothing listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


@pytest.fixture
def work(store):
    """Runs a new engine until no card is left for it, then returns the given card as it is."""

    async def until_idle():
        engine = asyncio.create_task(Engine(store).serve())
        idle = asyncio.create_task(follow.until(store, lambda: not queue.is_busy(store)))
        await asyncio.wait([engine, idle], return_when=asyncio.FIRST_COMPLETED)
        engine.cancel()
        with suppress(asyncio.CancelledError):
            await engine

    def run(card=None):
        asyncio.run(until_idle())
        return card and cards.get(store, card.id)

    return run


@pytest.fixture
def start_command():
    return command_line.forked


@pytest.fixture
def cli(start_command):
    """Runs the real command line. `cli.json` also checks that it worked, and reads its output."""

    def run(*arguments, **options):
        return start_command(*arguments, **options)

    def as_json(*arguments, **options):
        done = run(*arguments, "--json", **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    run.json = as_json
    return run


@pytest.fixture
def spawn():
    """Starts a command of ours in the background, and ends it after the test."""
    started = []

    def start(*arguments, **options):
        options = {"stdin": subprocess.DEVNULL, "encoding": "utf-8", "env": os.environ} | options
        started.append(subprocess.Popen([*command_line.COMMAND, *map(str, arguments)], **options))
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.communicate(timeout=20)
