"""The sandbox, against decoys: a made-up user's home with keys, and an app home with a skill and a state file."""

import errno
import hashlib
import os
import shlex
import socket
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from agent.backends import sandbox
from agent.backends.base import BackendError, Grants, Search
from agent.backends.sandbox import bubblewrap
from tests.support.contract import make_spec, run, start, until, within
from tests.support.decoys import DECOY, KEYS, cannot_read, cannot_write, furnish, put, user_home


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    return user_home(tmp_path, monkeypatch)


@pytest.mark.parametrize("layout", ["apart", "home in workspace", "workspace in home", "user's home"])
def test_keys_state_skills_and_the_outside_are_out_of_reach(tmp_path, user, layout):
    top = tmp_path.resolve()
    workspace, home = {
        "apart": (user / "project", top / "home"),
        "home in workspace": (top / "project", top / "project" / "data" / "app"),
        "workspace in home": (top / "home" / "workspaces" / "1", top / "home"),
        "user's home": (user, user / ".local" / "share" / "app"),
    }[layout]
    workspace.mkdir(parents=True, exist_ok=True)
    state, skill = furnish(home)
    others = [put(home / "outputs" / "2" / name, DECOY) for name in ("output-1.txt", "attachments/a.txt")]
    outside = put(top / "outside" / "notes.txt", DECOY)

    async def steps(backend):
        await cannot_read(backend, state, outside, *others, user / ".gitconfig", *(user / name for name in KEYS))
        await cannot_write(backend, state, skill, skill.with_name("new"), outside, top / "new", user / ".ssh" / "new")
        assert await backend.read(str(skill)) == b"Deploy."
        assert (await run(backend, f"cat {skill} > copy && cat copy")).said == "Deploy."
        for folder in (".", "~", str(top)):
            assert (await backend.search(Search(DECOY, folder, "content", "", 0, 0, 9)))[:2] == ([], False)
        await run(backend, "mv data moved; mv .local moved; mv .ssh keys")
        assert state.exists() and (user / KEYS[0]).exists()
        assert (await run(backend, f"grep -rs {DECOY} {top}")).said == ""

    within(sandbox.attach(make_spec(tmp_path, workspace=str(workspace), scratch=home / "outputs" / "1")), steps)


def test_a_key_that_is_linked_into_the_workspace_stays_hidden(tmp_path, user):
    where = make_spec(tmp_path)
    key = put(Path(where.workspace, "dotfiles", "gnupg", "key"), DECOY)
    (user / ".gnupg").symlink_to(key.parent)
    within(sandbox.attach(where), lambda backend: cannot_read(backend, key))


def test_only_the_engine_writes_in_scratch(tmp_path):
    where = make_spec(tmp_path)
    state, _ = furnish(where.home)
    kept, given = where.scratch / "earlier.txt", where.home / "outputs" / "7" / "attachments" / "a.txt"

    async def steps(backend):
        assert (await run(backend, f"ln -s {state} {kept}")).code
        await backend.write(str(kept), b"kept ")
        await backend.write(str(given), b"given")
        assert (await run(backend, f"cat {kept} {given}; touch {given} 2>/dev/null")).said == "kept given"
        with pytest.raises(BackendError):
            await backend.write(str(where.scratch / "by-a-tool"), b"x", over="")
        for attempt in (backend.read, lambda path: backend.write(path, b"x")):
            with pytest.raises(BackendError):
                await attempt(f"{where.scratch}/../../state.db")
        subagent = sandbox.attach(replace(where, scratch=where.scratch.with_name("2")))
        assert await subagent.read(str(given)) == b"given"
        await cannot_read(subagent, kept)

    within(sandbox.attach(where), steps)
    assert state.read_text() == DECOY


def test_the_temporary_folder_and_the_caches_last_and_are_the_cards_own(tmp_path, user):
    where = make_spec(tmp_path)
    theirs = put(user / ".npm" / "_cacache" / "package", "theirs\n")
    put(user / ".cargo" / "registry" / "crate", "crate\n")
    put(user / ".cargo" / "config.toml", DECOY)
    everything = "cat $TMPDIR/d/t $PIP_CACHE_DIR/c $npm_config_cache/_cacache/package $CARGO_HOME/{*.toml,*/crate} 2>&-"

    async def steps(backend):
        plant = "mkdir $TMPDIR/d $PIP_CACHE_DIR; cd $TMPDIR/d; echo t > t; echo c > $PIP_CACHE_DIR/c"
        first = await run(backend, f"{plant}; echo planted >> $npm_config_cache/_cacache/package")
        await backend.close()
        assert (await run(backend, everything)).said == "t\nc\ntheirs\nplanted\ncrate\n"
        assert await backend.read(f"{first.state.directory}/t") == b"t\n"
        other = sandbox.attach(replace(where, scratch=where.scratch.with_name("2")))
        assert (await run(other, everything)).said == "theirs\ncrate\n"
        subagent = sandbox.attach(replace(where, scratch=where.scratch.with_name("3"), root=1))
        assert (await run(subagent, everything)).said == "t\ntheirs\ncrate\n"

    within(sandbox.attach(where), steps)
    assert theirs.read_text() == "theirs\n"


def test_a_bubblewrap_without_overlays_gets_empty_caches(tmp_path, user, monkeypatch):
    put(user / ".npm" / "_cacache" / "package", "theirs\n")
    refuse = (
        f'#!/bin/sh\ncase "$*" in *--overlay*) echo Unknown option >&2; exit 1;; esac\nexec {bubblewrap.program()} "$@"'
    )
    monkeypatch.setattr(bubblewrap, "program", lambda: str(put(tmp_path / "bwrap", refuse, 0o755)))

    async def steps(backend):
        assert (await run(backend, "cd $npm_config_cache/_cacache && touch own && ls")).said == "own\n"

    within(sandbox.attach(make_spec(tmp_path)), steps)


def test_a_card_that_waited_through_the_upgrade_keeps_its_temporary_files(tmp_path):
    where = make_spec(tmp_path)
    earlier = where.home / "sandbox" / "workspaces" / hashlib.sha256(where.workspace.encode()).hexdigest()[:16]
    put(earlier / "tmp" / "half-done", "kept")
    put(earlier / "notes" / "1.json", "{}")

    async def steps(backend):
        assert await backend.read("/tmp/half-done") == b"kept"

    within(sandbox.attach(where), steps)


def test_a_pipe_in_place_of_the_shells_report_does_not_hang_the_engine(tmp_path):
    async def steps(backend):
        assert (await run(backend, 'mkfifo "$__hd_report"; exec true')).state is None

    within(sandbox.attach(make_spec(tmp_path)), steps)


def test_a_venv_and_an_offline_install_work(tmp_path):
    where = make_spec(tmp_path, grants=Grants(network=False))
    with zipfile.ZipFile(Path(where.workspace, "tiny-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("tiny.py", "print('installed')")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")

    async def steps(backend):
        install = f"{sys.executable} -m venv .venv && .venv/bin/pip install -q --no-index *.whl"
        ran = await run(backend, f"{install} && .venv/bin/python -c 'import tiny'")
        assert ran.code == 0 and ran.said.endswith("installed\n"), ran.said

    within(sandbox.attach(where), steps)


def test_git_commits_as_the_user_and_cannot_change_what_the_users_git_runs(tmp_path):
    where = make_spec(tmp_path)
    store = Path(where.workspace, ".git")

    def git(*arguments):
        return subprocess.run(["git", "-C", where.workspace, *arguments], capture_output=True, check=True).stdout

    async def steps(backend):
        await backend.write("a.txt", b"a")  # The worker is older than the repository.
        git("init", "--template=")
        ran = await run(backend, "git add a.txt && git commit -qm One && git switch -qc two && git config --list")
        assert ran.code == 0 and DECOY not in ran.said, ran.said
        await cannot_write(backend, store / "config", store / "hooks" / "pre-commit")
        git("config", "a.b", "c")  # This replaces the file.
        await cannot_write(backend, store / "config")
        for attempt in ("git config core.fsmonitor x", "mv .git old", "mv .git/hooks .git/old", "rm .git/config"):
            assert (await run(backend, attempt)).code
        # What was opened to be mounted would lead out of the sandbox.
        assert (await run(backend, "for f in /proc/[0-9]*/fd/*; do test -d $f && echo $f; done")).said == ""
        await run(backend, "echo ../elsewhere > .git/commondir")

    within(sandbox.attach(where), steps)
    assert git("log", "--format=%an %ae %s") == b"Ada L ada@example.org One\n"


def test_toolchains_on_the_path_run_and_show_nothing_around_them(tmp_path, user, monkeypatch):
    where = make_spec(tmp_path)
    put(user / ".tool" / "lib" / "word", "tool\n")
    put(user / ".tool" / "bin" / "tool", "#!/bin/sh\ncat ~/.tool/lib/word\n", 0o755)
    app = user / ".local" / "share" / "apps" / "one"
    put(app / "lib" / "word", "app\n")
    (user / ".local" / "bin").mkdir()
    (user / ".local" / "lib").mkdir()
    (user / ".local" / "bin" / "app").symlink_to(put(app / "bin" / "app", f"#!/bin/sh\ncat {app}/lib/word\n", 0o755))
    beside = [put(user / name, DECOY) for name in (".local/share/other/token", "letters/one")]
    Path(where.workspace, "bin").symlink_to(user / "letters")
    folders = [user / ".tool" / "bin", user / ".local" / "bin", user, f"{where.workspace}/bin", os.defpath]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))

    async def steps(backend):
        assert (await run(backend, "tool; app")).said == "tool\napp\n"
        await cannot_read(backend, *beside)
        await cannot_write(backend, user / ".tool" / "bin" / "tool", user / ".bashrc")

    within(sandbox.attach(where), steps)


def test_grants_open_what_they_name_and_no_more(tmp_path, user, monkeypatch):
    for name in ("GITHUB_TOKEN", "UV_PUBLISH_TOKEN", "SSH_AUTH_SOCK", "DISPLAY", "ANYTHING"):
        monkeypatch.setenv(name, DECOY)
    monkeypatch.setenv("PIP_INDEX_URL", f"https://ada:{DECOY}@example.invalid/")
    (user / "shared").mkdir()
    grants = Grants(variables=("DEPLOY",), files=("~/.aws/credentials", "~/gone", "planted"), folders=("~/shared",))
    pids = []
    where = make_spec(tmp_path, grants=grants, secret={"DEPLOY": "sesame"}.get, record=lambda _, pid: pids.append(pid))
    Path(where.workspace, "planted").symlink_to(user / ".ssh")

    async def steps(backend):
        assert "~/shared" in backend.description and DECOY not in (await run(backend, "env")).said
        assert (await run(backend, "cp ~/.aws/credentials ~/shared/copy")).code == 0
        await backend.write("~/shared/second", await backend.read("~/.aws/credentials"))
        await cannot_write(backend, user / ".aws" / "credentials")
        await cannot_read(backend, user / KEYS[0])
        process, said = await start(backend, "echo $DEPLOY; read")
        await until(lambda: b"sesame" in said)
        assert "sesame" not in " ".join(psutil.Process(pids[-1]).cmdline())
        await process.end()

    within(sandbox.attach(where), steps)
    assert [path.read_text() for path in (user / "shared").iterdir()] == [DECOY, DECOY]


def test_bringing_leaves_keys_behind(tmp_path, user):
    where = make_spec(tmp_path)
    put(user / "report.txt", "made")
    furnish(where.home)
    earlier = put(where.home / "workspaces" / "2" / "plan.txt", "made").parent

    async def steps(backend):
        assert await backend.bring(str(user), None, "from-2") == ["report.txt"]
        assert await backend.bring(str(earlier), None, "from-2") == ["plan.txt"]
        assert "state.db" not in await backend.bring(str(where.home), None, "from-2")
        await cannot_read(backend, user / "report.txt", earlier / "plan.txt")

    within(sandbox.attach(where), steps)


def test_this_machines_ports_sockets_and_processes_are_out_of_reach(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = f"\0decoy-{os.urandom(8).hex()}"
    connect = f"import socket; print(socket.socket(socket.AF_UNIX).connect_ex({name!r}))"

    async def steps(backend):
        assert (await run(backend, f": < /dev/tcp/127.0.0.1/{server.getsockname()[1]}")).code
        assert (await run(backend, f"test -e {tmp_path}/agent.sock || kill -0 {os.getpid()}")).code
        assert int((await run(backend, shlex.join([sys.executable, "-S", "-c", connect]))).said) == errno.ECONNREFUSED

    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX) as agent,
        socket.socket(socket.AF_UNIX) as desktop,
    ):
        agent.bind("agent.sock")
        desktop.bind(name)
        desktop.listen()
        within(sandbox.attach(make_spec(tmp_path)), steps)
