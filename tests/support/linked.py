"""What the backends that run commands through a client must do, beyond the contract."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from agent.backends.base import ConnectionLost, Grants
from agent.backends.remote import containers
from agent.system import processes
from board.cards.running_commands import Command
from tests.support.contract import Contract, make_spec, run, start, until, within
from tests.support.decoys import commits_in_a_clone

ENGINE = """
import asyncio, json, sys
from pathlib import Path
from agent.backends import base

async def main(name, workspace, scratch, settings, command):
    spec = base.BackendSpec(workspace, Path(scratch), frozenset(), lambda *_: None, id, settings=json.loads(settings))
    backend = base.attach(name, spec)
    await backend.check()
    await backend.start(command, base.ShellState(), lambda data: print(data.decode(), flush=True))
    await asyncio.sleep(60)

asyncio.run(main(*sys.argv[1:]))
"""


def sleepers():
    """A command that leaves a tree of processes, and a count of them: the far side's are this machine's too."""
    length = f"70.{time.time_ns()}"

    def count():
        return sum(process.info["cmdline"] == ["sleep", length] for process in psutil.process_iter(["cmdline"]))

    return f"(env -i sleep {length} &); (trap '' TERM; sleep {length}) & echo begun; sleep {length}", count


class Linked(Contract):
    name: str

    def test_a_command_ends_when_it_is_reaped_or_its_engine_is_killed(self, attach, settings, tmp_path):
        recorded = []
        where = make_spec(tmp_path, record=lambda mark, pid: recorded.append(Command(mark, pid, time.time())))
        command, count = sleepers()

        async def steps(backend):
            process, _ = await start(backend, command)
            await until(lambda: count() == 3)
            await asyncio.to_thread(processes.end, recorded)
            assert await process.wait(20) and process.exit_code
            await until(lambda: count() == 0)

            given = [self.name, where.workspace, where.scratch, json.dumps(settings), command]
            with (
                tempfile.TemporaryDirectory() as litter,
                subprocess.Popen(
                    [sys.executable, "-c", ENGINE, *given], stdout=subprocess.PIPE, env=os.environ | {"TMPDIR": litter}
                ) as engine,
            ):
                try:
                    await until(lambda: count() == 3 or engine.poll() is not None)
                    assert count() == 3
                finally:
                    engine.kill()
            await until(lambda: count() == 0)

        within(attach(where), steps)


class Contained(Linked):
    def test_it_reaches_only_what_is_granted_and_keeps_what_is_installed(self, attach, tmp_path, monkeypatch):
        monkeypatch.setenv("https_proxy", "http://name:password@127.0.0.1:9")
        top, shared, key = tmp_path.resolve(), tmp_path.resolve() / "shared, too", tmp_path.resolve() / "key"
        home = top / "project" / "data" / "home"
        for folder in (home, shared, hooks := top / "project" / ".git" / "hooks"):
            folder.mkdir(parents=True)
        for file in (key, top / "other", home / "state.db"):
            file.write_text("decoy\n")
        grants = Grants(network=False, files=(str(key),), folders=(str(shared),))
        where = make_spec(tmp_path, scratch=home / "outputs" / "1", grants=grants)

        async def first(backend):
            tried = await run(
                backend,
                f"exec 2>/dev/null; cat {key} {top}/other data/home/state.db; echo no > {key}; mv data moved;"
                f"echo yes > '{shared}/made'; touch mine; printenv https_proxy;"
                "mkdir -p ~/.local/bin; echo echo tool > ~/.local/bin/tool; chmod +x ~/.local/bin/tool;"
                "touch .git/hooks/pre-commit .git/index; mv .git moved;"
                "grep -E 'CapEff|NoNewPrivs' /proc/self/status; grep -c : /proc/net/route /proc/net/dev",
            )
            assert tried.said.split()[:5] == ["decoy", "CapEff:", "0" * 16, "NoNewPrivs:", "1"]
            assert "/proc/net/dev:1\n" in tried.said

        async def second(backend):
            (skill := home / "skills" / "run.sh").write_text("skill\n")
            assert (await run(backend, f"rm {skill} 2>/dev/null; tool; cat {skill}")).said == "tool\nskill\n"

        within(attach(where), first)
        assert self.running() == []
        within(attach(where), second)
        assert key.read_text() == "decoy\n" and (shared / "made").read_text() == "yes\n" and home.exists()
        assert not any(hooks.iterdir()) and hooks.with_name("index").exists()
        assert Path(where.workspace, "mine").stat().st_uid == key.stat().st_uid

    def test_git_works_in_a_folder_of_a_cards_clone(self, attach, tmp_path, monkeypatch):
        commits_in_a_clone(attach, tmp_path, monkeypatch, "sub")

    def test_it_is_started_again_if_it_was_stopped_and_stops_when_idle(self, attach, tmp_path, monkeypatch):
        monkeypatch.setattr(containers, "IDLE_SECONDS", 0.05)

        async def steps(backend):
            process, heard = await start(backend, "echo begun; sleep 60")
            await until(lambda: heard)
            await asyncio.to_thread(self.stop)
            with pytest.raises(ConnectionLost):
                await process.wait(20)
            talker, heard = await start(backend, "cat")
            await backend.close()
            await asyncio.sleep(0.3)
            talker.send(b"still here")
            await until(lambda: heard)
            talker.close_input()
            await until(lambda: not self.running())

        within(attach(make_spec(tmp_path)), steps)

    def running(self):
        raise NotImplementedError

    def stop(self):
        raise NotImplementedError
