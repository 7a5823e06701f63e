"""The sandbox as a backend: the contract, its worker, its refusals, and cards that run in it."""

import asyncio
import os
import time
from dataclasses import replace

import psutil
import pytest

from agent.backends import sandbox
from agent.backends.base import BackendError, ShellState
from agent.backends.local import workers
from agent.backends.sandbox import platforms
from agent.config import config_file
from board.statuses import Status
from tests.support.contract import Contract, make_spec, until, within
from tests.support.decoys import KEYS, commits_in_a_clone, user_home
from tests.support.scripted import call, results
from tests.support.waiting import eventually, is_alive


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    return user_home(tmp_path, monkeypatch)


class TestSandbox(Contract):
    @pytest.fixture
    def attach(self):
        return sandbox.attach


def test_cards_of_a_workspace_share_a_worker_which_goes_when_idle(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0.5)
    where, before = make_spec(tmp_path), set(psutil.Process().children())

    async def steps(backend):
        second = sandbox.attach(replace(where, scratch=where.scratch.with_name("2")))
        await second.check()
        assert not set(psutil.Process().children()) - before
        await backend.absent(["a"])
        [worker] = set(psutil.Process().children()) - before
        await second.absent(["a"])
        assert set(psutil.Process().children()) - before == {worker}
        tree = [worker, *worker.children(recursive=True)]
        await until(lambda: not any(is_alive(process.pid) for process in tree))

    within(sandbox.attach(where), steps)


def test_a_sandbox_that_cannot_work_says_why_and_runs_nothing(tmp_path, monkeypatch):
    for unsafe, cause in ((tmp_path.resolve() / "home", "app's own files"), ("/", "sockets")):
        with pytest.raises(BackendError, match=cause):
            asyncio.run(sandbox.attach(make_spec(tmp_path, workspace=str(unsafe))).check())
    monkeypatch.setattr(platforms, "probe", lambda: "it is broken")
    backend = sandbox.attach(make_spec(tmp_path))
    for attempt in (backend.check(), backend.write("a", b""), backend.start("touch a", ShellState(), print)):
        with pytest.raises(BackendError, match=r"as it is broken; .*another backend"):
            asyncio.run(attempt)
    assert not os.listdir(backend.folder)


@pytest.mark.parametrize("below", ["", "sub"])
def test_git_works_in_a_cards_clone(tmp_path, monkeypatch, below):
    commits_in_a_clone(sandbox.attach, tmp_path, monkeypatch, below)


def test_a_card_works_in_the_sandbox(act, home, model, work, folder, user):
    config_file.change(home, {"terminal.backend": "sandbox"})
    model.script = [
        call("write_file", path="a.txt", content="hello\n"),
        call("terminal", command="mkdir sub; cd sub; cp ../a.txt b.txt"),
        call("terminal", command=f"cat b.txt; cat ~/{KEYS[0]} {home.state} 2>/dev/null"),
        call("read_file", path=str(home.config)),
        "Done.",
    ]
    assert work(act.add("Card", ready=True, folder=str(folder))).status is Status.REVIEW
    *_, printed, read = results(model.requests[-1])
    assert printed == "hello\n[exit 1]" and "scripted" not in read
    assert (folder / "sub" / "b.txt").read_text() == "hello\n"


def test_stopping_ends_the_whole_tree_after_the_engine_was_killed(act, home, model, spawn, folder):
    config_file.change(home, {"terminal.backend": "sandbox"})
    stubborn = "trap '' TERM; (env -i setsid sleep 300 &); sleep 300 & touch begun; wait"
    model.script = [call("terminal", command=stubborn), "Done."]
    card = act.add("Card", ready=True, folder=str(folder))
    engine = spawn("serve")
    eventually((folder / "begun").exists)
    tree = [child.pid for child in psutil.Process(engine.pid).children(recursive=True)]
    engine.kill()
    engine.wait()
    assert sum(map(is_alive, tree)) >= 3
    began = time.monotonic()
    act.move(card.id, Status.BACKLOG)
    eventually(lambda: not any(map(is_alive, tree)), 5)
    print(f"The tree ended in {time.monotonic() - began:.2f} s.")
