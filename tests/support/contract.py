"""What every backend must do, written against the protocol alone. Commands need only bash and coreutils.

    class TestMine(Contract):
        @pytest.fixture
        def attach(self):
            return lambda spec: mine.attach(replace(spec, settings={...}))

Each test attaches once, in an event loop of its own, and ends with `close()` and `shut_down()`.
"""

import asyncio
import hashlib
import time
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from agent.backends import base
from agent.backends.base import BackendError, BackendSpec, FileMissing, Grants, ListsChanges, Search, ShellState

PATIENCE = 60
BINARY = bytes(range(256)) * 1200
SECRET = "a 'granted' $value\nof two lines"


def make_spec(tmp_path, **changes):
    """A spec whose workspace is `project` and whose home is `home`, both in `tmp_path`."""
    top = tmp_path.resolve()
    (top / "project").mkdir(exist_ok=True)
    (top / "home").mkdir(exist_ok=True)
    scratch = top / "home" / "outputs" / "1"
    return replace(BackendSpec(str(top / "project"), scratch, frozenset(), lambda *_: None, lambda _: None), **changes)


@dataclass(frozen=True)
class Ran:
    said: str
    code: int
    state: ShellState | None


async def start(backend, text, state=None):
    """The process, and its output as it grows."""
    output = bytearray()
    return await backend.start(text, state or ShellState(), output.extend), output


async def run(backend, text, state=None):
    process, output = await start(backend, text, state)
    process.close_input()
    assert await process.wait(PATIENCE), output
    return Ran(output.decode(errors="replace"), process.exit_code, process.shell_state())


async def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        await asyncio.sleep(0.02)


def within(backend, steps):
    """Check the backend, await `steps(backend)`, and let the backend go."""

    async def whole():
        try:
            await backend.check()
            await steps(backend)
            await backend.close()
        finally:
            await base.shut_down()

    asyncio.run(whole())


def _search(pattern, target="content", offset=0, limit=50, file_glob=""):
    return Search(pattern, ".", target, file_glob, 0, offset, limit)


class Contract:
    def test_commands_carry_their_state_and_report_faithfully(self, attach, tmp_path, monkeypatch):
        monkeypatch.setenv("CONTRACT_HIDDEN", "never seen")
        where = make_spec(
            tmp_path,
            hidden=frozenset({"CONTRACT_HIDDEN", "CONTRACT_GRANTED"}),
            grants=Grants(variables=("CONTRACT_GRANTED",)),
            secret={"CONTRACT_GRANTED": SECRET, "CONTRACT_HIDDEN": "never seen"}.get,
        )

        async def steps(backend):
            assert backend.description
            first = await run(
                backend, "pwd; mkdir '하위 폴더'; cd 하*; export A=$'x\\n\"y'; B=b; hi() { echo hi; }; exit 3"
            )
            assert (first.said, first.code) == (f"{backend.folder}\n", 3)
            second = await run(backend, 'echo "${PWD##*/}|$(printenv A)|$B|$(hi)"; echo "é 🙂" >&2', first.state)
            assert (second.said, second.code) == ('하위 폴더|x\n"y|b|hi\né 🙂\n', 0)

            fresh = await run(backend, 'cat; echo "${B-unset}|${CONTRACT_HIDDEN-hidden}"; printenv CONTRACT_GRANTED')
            assert fresh.said == f"unset|hidden\n{SECRET}\n"
            assert "granted" not in fresh.state.script  # The state is stored, so it must hold no secret.
            derived = await run(backend, 'export URL="it\'s:$CONTRACT_GRANTED@"; CONTRACT_GRANTED+=!')
            assert "granted" not in derived.state.script
            restored = await run(backend, "printenv URL CONTRACT_GRANTED", derived.state)
            assert restored.said == f"it's:{SECRET}@\n{SECRET}!\n"

            large = await run(backend, "seq 300000; no-such-program 2>/dev/null")
            assert large.code == 127 and large.said.split() == [str(n) for n in range(1, 300001)]

            mistaken = await run(backend, 'echo "$#"\nno-such-program')
            assert mistaken.said.startswith("0\nbash: line 2: no-such-program")

            lost = await run(backend, "pwd", ShellState(f"{backend.folder}/gone"))
            assert lost.code == 0 and lost.said.endswith(f"{backend.folder}\n")

        within(attach(where), steps)

    def test_processes_run_in_the_background_and_end_with_their_whole_tree(self, attach, tmp_path):
        beat = "for _ in $(seq 900); do echo . >> beats-$0; sleep 0.1; done"

        async def is_beating(backend):
            said = (await run(backend, "cat beats-* | wc -c; sleep 0.5; cat beats-* | wc -c")).said.split()
            return said[0] != said[1]

        async def steps(backend):
            talker, heard = await start(backend, 'while read -r line; do echo "got $line"; done; exit 4')
            talker.send("하나\n".encode())
            await until(lambda: "got 하나\n".encode() in heard)
            assert not await talker.wait(0.1) and talker.exit_code is None

            tree, said = await start(
                backend,
                f"bash -c '{beat}' child & (bash -c '{beat}' orphan &); bash -c 'trap \"\" TERM; {beat}' deaf & "
                "until [ -e beats-child -a -e beats-orphan -a -e beats-deaf ]; do sleep 0.05; done; echo begun; wait",
            )
            await until(lambda: b"begun" in said)
            assert not await tree.wait(0.2)
            await tree.end()
            assert tree.exit_code not in (None, 0) and not await is_beating(backend)

            talker.send(b"two\n")  # Ending one command leaves the others.
            talker.close_input()
            assert await talker.wait(PATIENCE)
            assert (talker.exit_code, heard.decode()) == (4, "got 하나\ngot two\n")

            parent, _ = await start(backend, f"bash -c '{beat}' left & until [ -e beats-left ]; do sleep 0.05; done")
            assert await parent.wait(PATIENCE) and parent.exit_code == 0
            try:
                assert await is_beating(backend)
            finally:
                await parent.end()
            assert not await is_beating(backend)

        within(attach(make_spec(tmp_path)), steps)

    def test_files_go_both_ways(self, attach, tmp_path):
        where = make_spec(tmp_path)
        host = Path(where.workspace)
        (host / "given.bin").write_bytes(BINARY)
        (host / "doomed.txt").write_text("old\n")

        async def steps(backend):
            assert await backend.read("given.bin") == BINARY
            await backend.write("새 폴더/it's.bin", BINARY[::-1], over="")
            ran = await run(backend, "sha256sum < 새*/it*; cp given.bin made.bin; rm doomed.txt")
            assert ran.said.split()[0] == hashlib.sha256(BINARY[::-1]).hexdigest()
            assert await backend.read(f"{backend.folder}/made.bin") == BINARY

            await backend.write("note.txt", b"")
            assert await backend.read("note.txt") == b""
            await backend.write("note.txt", b"one\r\n", over=hashlib.sha256(b"").hexdigest())
            for stale in ("", hashlib.sha256(b"other").hexdigest()):
                with pytest.raises(BackendError):
                    await backend.write("note.txt", b"lost", over=stale)
            assert await backend.read("note.txt") == b"one\r\n"

            with pytest.raises(FileMissing):
                await backend.read("nothing.txt")
            with pytest.raises(BackendError) as refused:
                await backend.read("새 폴더")
            assert not isinstance(refused.value, FileMissing)

            for kept in (where.scratch / "earlier-1.txt", where.home / "outputs" / "7" / "attachments" / "a.bin"):
                await backend.write(str(kept), BINARY)
                assert await backend.read(str(kept)) == BINARY

        within(attach(where), steps)
        assert (host / "made.bin").read_bytes() == BINARY and (host / "note.txt").read_bytes() == b"one\r\n"
        assert (host / "새 폴더" / "it's.bin").read_bytes() == BINARY[::-1] and not (host / "doomed.txt").exists()

    def test_the_workspace_can_be_surveyed_and_added_to(self, attach, tmp_path):
        where = make_spec(tmp_path)
        host, earlier = Path(where.workspace), tmp_path / "earlier"
        for folder in (host / "src", earlier / "deep"):
            folder.mkdir(parents=True)
        (host / "src" / "a.py").write_text("one\nneedle 바늘\n", encoding="utf-8")
        (host / "b.txt").write_text("needle\n")
        (earlier / "b.txt").write_text("theirs\n")
        (earlier / "deep" / "c.bin").write_bytes(BINARY)

        async def steps(backend):
            async def changed(wanted):  # Checkpoints see those of the others.
                return not isinstance(backend, ListsChanges) or await backend.changes() == wanted

            assert await changed({})
            await run(backend, "echo new > new.txt; echo more >> src/a.py; ln -s /etc out")
            assert await changed({"new.txt": "made", "src/a.py": "changed", "out": "made"})
            places = await backend.locate(["src/../src/new.py", f"{backend.folder}/b.txt", "../beside", "out/passwd"])
            assert [place.inside for place in places] == ["src/new.py", "b.txt", None, None]
            assert places[0].path == f"{backend.folder}/src/new.py"
            await run(backend, "rm new.txt out")
            assert await changed({"new.txt": "deleted", "out": "deleted"})
            assert await changed({})

            hits, more = (await backend.search(_search("need.e")))[:2]
            assert (sorted(hits), more) == (["b.txt:1:needle", "src/a.py:2:needle 바늘"], False)
            assert (await backend.search(_search("needle", limit=1)))[:2] == (hits[:1], True)
            assert (await backend.search(_search("needle", offset=1)))[:2] == (hits[1:], False)
            assert (await backend.search(_search("needle", file_glob="*.txt")))[:2] == (["b.txt:1:needle"], False)
            assert (await backend.search(_search("*.py", "files")))[:2] == (["src/a.py"], False)
            assert await backend.absent(["a.py", "src/a.py", "z.py"]) == ["z.py"]

            assert await backend.bring(str(earlier), ["deep/c.bin", "gone.txt"], "from-2") == ["deep/c.bin"]
            assert sorted(await backend.bring(str(earlier), None, "from-2")) == ["deep/c.bin", "from-2/b.txt"]
            assert await backend.read("deep/c.bin") == BINARY
            assert (await run(backend, "cat b.txt from-2/b.txt")).said == "needle\ntheirs\n"

        within(attach(where), steps)
