"""The sandbox as a backend: the contract, its life, its limits, its refusals, and cards that run in it."""

import asyncio
import os
import shutil
import threading

import psutil
import pytest

from agent.backends import base, sandbox
from agent.backends.base import BackendError, ShellState
from agent.backends.local import watchdog
from agent.backends.sandbox import bubblewrap, cgroups, platforms, session
from agent.config import config_file
from board.home import Home
from board.statuses import Status
from hermes_desktop import doctor
from tests.support.contract import Contract, make_spec, run, start, until, within
from tests.support.decoys import KEYS, commits_in_a_clone, put, user_home
from tests.support.scripted import call, results
from tests.support.waiting import eventually, is_alive


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    return user_home(tmp_path, monkeypatch)


class TestSandbox(Contract):
    @pytest.fixture
    def attach(self):
        return sandbox.attach


def descendants():
    return [each for each in psutil.Process().children(recursive=True) if is_alive(each.pid)]


def test_it_starts_once_when_first_needed_and_nothing_outlives_it(tmp_path):
    started, before = [], descendants()

    async def steps(backend):
        assert not started
        await backend.write("a", b"a")
        spaces = {(await run(backend, "readlink /proc/self/ns/{pid,net}")).said for _ in range(2)}
        daemon, _ = await start(backend, "(env -i setsid sleep 300 >/dev/null 2>&1 &)")
        assert await daemon.wait(10) and daemon.is_running and len(spaces) == len(started) == 1
        await backend.close()
        assert "sleep" in [each.name() for each in descendants()]
        await daemon.end()
        await until(lambda: descendants() == before)

    within(sandbox.attach(make_spec(tmp_path, record=lambda *given: started.append(given))), steps)


def test_of_many_sandboxes_only_a_few_idle_ones_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "MOST_IDLE", 1)
    outputs = tmp_path.resolve() / "home" / "outputs"
    first, *others = (sandbox.attach(make_spec(tmp_path, scratch=outputs / card)) for card in "1234")

    async def steps(_):
        server, _ = await start(first, "sleep 300")
        for backend in [*others, others[0]]:
            said = (await run(backend, "echo again >> /tmp/log; cat /tmp/log")).said
        await until(lambda: [each.name() for each in descendants()].count("bwrap") == 2)
        assert server.is_running and said == "again\nagain\n"

    within(first, steps)


def test_commands_see_and_kill_each_other_but_not_the_supervisor(tmp_path):
    async def steps(backend):
        server, _ = await start(backend, "exec sleep 301")
        assert await backend.absent(["a"]) == ["a"]
        assert (await run(backend, "until pkill -x sleep; do :; done")).code == 0
        assert await server.wait(10) and (server.exit_code, server.is_running) == (143, False)
        assert (await run(backend, "kill -9 1; kill -STOP 1; kill -INT 1; kill -9 -1; echo alive")).said == "alive\n"
        await asyncio.sleep(0.1)
        assert await backend.absent(["a"]) == ["a"]

    within(sandbox.attach(make_spec(tmp_path)), steps)


def test_one_that_is_stuck_in_its_set_up_is_ended_when_its_card_is(tmp_path, monkeypatch):
    assert sandbox.probe() is None
    stuck, before = put(tmp_path / "bwrap", "#!/bin/sh\nsleep 300 & kill -STOP $$\n", 0o755), descendants()
    monkeypatch.setattr(bubblewrap, "program", lambda: str(stuck))

    async def steps(backend):
        starting = asyncio.create_task(backend.start("true", ShellState(), print))
        await until(lambda: len(descendants()) == len(before) + 2)
        stray = [each.pid for each in descendants() if each not in before]
        starting.cancel()
        await asyncio.wait([starting])
        await until(lambda: not any(map(is_alive, stray)))

    within(sandbox.attach(make_spec(tmp_path)), steps)


HOG = "python3 -c 'import time; held = [b\"x\" * 10_000_000 for _ in range(40)]; time.sleep(50)'"


@pytest.mark.parametrize("name", ["sandbox", "local"])
def test_a_command_that_takes_too_much_memory_is_ended_alone_and_told_why(tmp_path, monkeypatch, name):
    monkeypatch.setattr(watchdog, "MEASURE_EVERY", 0.2)
    notes = []

    async def steps(backend):
        server, _ = await start(backend, "sleep 300")
        ran = await run(backend, f"{HOG}; echo went on")
        assert ran.code and "over 200 MB of memory" in ran.said and "went on" not in ran.said and server.is_running
        await server.end()

    within(base.attach(name, make_spec(tmp_path, memory=200_000_000, note=notes.append)), steps)
    assert notes == ["A command was ended, as the card's commands took over 200 MB of memory."]


def test_too_many_processes_end_the_sandbox_and_the_next_command_gets_another(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "MOST_PROCESSES", 30)

    async def steps(backend):
        ran = await run(backend, "for _ in $(seq 60); do (setsid sleep 300 &); done; sleep 50")
        assert ran.code == 137 and "over 30 processes" in ran.said
        assert (await run(backend, "pgrep -c sleep")).said == "0\n"

    within(sandbox.attach(make_spec(tmp_path, memory=10**10)), steps)


def test_a_delegated_cgroup_gets_the_limits_and_its_kills_are_explained(tmp_path, monkeypatch):
    """A folder stands in for the kernel's files."""
    service = tmp_path / "cgroup" / "user.slice" / "user@1000.service"
    put(service / "app.slice" / "cgroup.subtree_control", "cpu memory pids\n")
    (abandoned := service / "app.slice" / "hermes-desktop-4194999-old").mkdir()
    monkeypatch.setattr(cgroups, "ROOT", tmp_path / "cgroup")
    monkeypatch.setattr(cgroups, "OWN", put(tmp_path / "own", "0::/user.slice/user@1000.service/app.slice/app.scope\n"))
    monkeypatch.setattr(cgroups, "delegated", cgroups.delegated.__wrapped__)

    async def steps(backend):
        await run(backend, "true")
        [folder] = service.glob("app.slice/hermes-desktop-*")
        assert (folder / "memory.max").read_text() == "1200000000" and not abandoned.exists()
        assert "supervisor" in " ".join(psutil.Process(int((folder / "cgroup.procs").read_text())).cmdline())
        put(folder / "memory.events", "oom 1\noom_kill 1\n")
        assert "over 1,000 MB of memory" in (await run(backend, "kill -9 $$")).said
        assert (await run(backend, "true")).said == ""
        shutil.rmtree(folder)

    within(sandbox.attach(make_spec(tmp_path, memory=10**9)), steps)


def test_apparmor_is_recognized_and_the_remedy_is_a_command(tmp_path, monkeypatch):
    refused = put(
        tmp_path / "bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n", 0o755
    )
    monkeypatch.setattr(bubblewrap, "program", lambda: str(refused))
    monkeypatch.setattr(platforms, "_works", threading.Event())
    monkeypatch.setattr(bubblewrap, "APPARMOR_SWITCH", switch := put(tmp_path / "switch", "0\n"))
    assert "uid map: Permission denied" in sandbox.probe() and "apparmor" not in platforms.remedy()
    switch.write_text("1\n")
    [found] = [each for each in doctor.examine(Home.find()) if each.name == "sandbox"]
    assert "AppArmor keeps" in found.text and f"profile bwrap {refused} flags=(unconfined) {{ userns, }}" in found.text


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
    assert work(act.add("Card", ready=True, folder=str(folder), in_place=True)).status is Status.REVIEW
    *_, printed, read = results(model.requests[-1])
    assert printed == "hello\n[exit 1]" and "scripted" not in read
    assert (folder / "sub" / "b.txt").read_text() == "hello\n"


def test_the_whole_tree_ends_with_an_engine_that_is_killed(act, home, model, spawn, folder):
    config_file.change(home, {"terminal.backend": "sandbox"})
    stubborn = "trap '' TERM; (env -i setsid sleep 300 &); sleep 300 & touch begun; wait"
    model.script = [call("terminal", command=stubborn), "Done."]
    act.add("Card", ready=True, folder=str(folder), in_place=True)
    engine = spawn("serve")
    eventually((folder / "begun").exists)
    tree = [child.pid for child in psutil.Process(engine.pid).children(recursive=True)]
    assert sum(map(is_alive, tree)) >= 5
    engine.kill()
    eventually(lambda: not any(map(is_alive, tree)))
