"""The copying of a workspace, over a link to another folder of this machine."""

import asyncio
import io
import os
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from agent.backends.base import BackendError, Search
from agent.backends.remote import client
from agent.backends.remote.backend import Remote
from agent.backends.remote.local_copy import LocalCopy
from tests.support.contract import make_spec, run, start, within
from tests.support.far_sides import sh

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The far side must be Linux.")


class Beside:
    name, mounted, heartbeat_timeout = "the other side", False, 0

    def __init__(self, folder):
        self.folder = folder

    async def open(self):
        return str(self.folder)

    async def spawn(self, argv, output, mark=""):
        return await client.spawn(argv, output, mark, variables={})

    async def close(self):
        pass


@pytest.fixture
def shown():
    return []


@pytest.fixture
def where(tmp_path, folder, shown):
    return make_spec(tmp_path, note=shown.append, scratch=folder / "home" / "outputs" / "1")


@pytest.fixture
def visit(where, tmp_path):
    """One run, of a command. `meanwhile` is what the person does during it."""

    def once(command, meanwhile=lambda: None):
        said = []

        async def steps(backend):
            said.append((await run(backend, command)).said)
            meanwhile()

        within(Remote(where, Beside(tmp_path / "far")), steps)
        return said[0]

    return once


def test_nothing_of_the_persons_is_overwritten_or_lost(visit, where, folder, shown):
    for name in ("both", "theirs", "edited", "removed", "dropped"):
        (folder / name).write_text("old\n")

    def meanwhile():
        for name in ("both", "edited", "new"):
            (folder / name).write_text("the person's\n")
        (folder / "dropped").unlink()

    visit("echo far | tee both theirs new run; chmod 4755 run; rm edited removed", meanwhile)
    assert {file.name: file.read_text() for file in folder.iterdir() if file.is_file()} == {
        **dict.fromkeys(["both", "edited", "new"], "the person's\n"),
        **dict.fromkeys(["both.remote", "new.remote", "theirs", "run"], "far\n"),
    }
    assert (folder / "run").stat().st_mode & 0o7777 == 0o755
    assert [file.read_text() for file in where.scratch.glob("deleted/*/removed")] == ["old\n"]
    assert "saved beside yours: both.remote, new.remote." in shown[-1]
    assert visit("cat both edited; ls dropped removed 2>/dev/null") == "the person's\n" * 2


def test_a_far_side_that_was_lost_is_filled_again(visit, folder, tmp_path):
    (folder / "a").write_text("a\n")
    visit("true")
    (tmp_path / "far").rename(tmp_path / "lost")
    assert visit("cat a") == "a\n"


def test_a_far_side_that_has_gone_back_in_time_replaces_and_removes_nothing(visit, folder, tmp_path, shown):
    visit("echo old > a")
    shutil.copytree(tmp_path / "far", tmp_path / "backup")
    seal = (tmp_path / ".far.seal").read_bytes()
    visit("echo newer | tee a b")
    (tmp_path / "far").rename(tmp_path / "lost")
    (tmp_path / "backup").rename(tmp_path / "far")
    (tmp_path / ".far.seal").write_bytes(seal)
    assert visit("cat a b") == "newer\n" * 2
    assert (folder / "a").read_text() == (folder / "b").read_text() == "newer\n"
    assert "a.remote" in shown[-1]


def test_a_file_may_become_a_folder_here_and_a_folder_a_file(visit, folder):
    visit("echo 1 > a; mkdir -p b/deep b/__pycache__; touch b/deep/c b/__pycache__/c")
    (folder / "a").unlink()
    (folder / "a").mkdir()
    (folder / "a" / "inner").write_text("2\n")
    shutil.rmtree(folder / "b")
    (folder / "b").write_text("3\n")
    assert visit("cat a/inner b") == "2\n3\n"


def test_a_folder_made_there_in_place_of_a_file_edited_here_is_saved_beside_it(visit, folder):
    (folder / "a").write_text("old\n")
    visit("rm a; mkdir a; echo far > a/inner", lambda: (folder / "a").write_text("the person's\n"))
    assert visit("cat a") == "the person's\n"
    assert (folder / "a.remote" / "inner").read_text() == "far\n"


def test_git_there_does_not_take_a_repository_around_the_copy_for_the_cards(visit, tmp_path):
    sh("git", "init", "-q", tmp_path)
    assert "not a git repository" in visit("git status")


def test_a_copy_that_fails_names_the_file_and_the_remedy(where, folder, tmp_path):
    (folder / "a").mkdir()
    (folder / "a" / "b").touch()
    (tmp_path / "far").mkdir()
    os.mkfifo(tmp_path / "far" / "a")
    with pytest.raises(BackendError, match=r"could not be copied to .*a/b.*; fix that there"):
        within(Remote(where, Beside(tmp_path / "far")), None)


def test_git_the_home_and_what_lies_outside_are_left_alone(visit, folder, tmp_path, shown):
    for name in (".git/config", "home/state.db"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("decoy")
    (tmp_path / "outside").mkdir()
    (folder / "out").symlink_to(tmp_path / "outside")
    said = visit(
        "ls -A; rm out; mkdir out .git .GIT home; touch out/a .git/config .GIT/config home/state.db a;"
        "ln -s a near; ln -s ../outside up; ln -s /etc absolute; ln -s home/state.db state; ln -s x/.. turned"
    )
    assert said == "out\n" and not any((tmp_path / "outside").iterdir())
    assert set(os.listdir(folder)) - {"out"} == {".git", "home", "a", "near"}
    assert (folder / ".git/config").read_text() == (folder / "home/state.db").read_text() == "decoy"
    assert "Not brought back: " in shown[-1]


def test_an_archive_cannot_name_a_place_outside(where, folder, tmp_path):
    (folder / "out").symlink_to(tmp_path)
    names, packed = ["../escaped", f"{tmp_path}/escaped", "a/../../escaped", "out/escaped", "fine"], io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name in [*names, "unasked"]:
            archive.addfile(tarfile.TarInfo(name))
    landed = LocalCopy(where.workspace, where.home).unpack(packed.getvalue(), dict.fromkeys(names, ""), 10)
    assert landed == {"fine": "fine"} and not (tmp_path / "escaped").exists()


def test_skills_are_read_from_this_machine_and_never_written(where, tmp_path):
    skill = where.home / "skills" / "a" / "SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("one\ntwo\n")

    async def steps(backend):
        assert await backend.read(str(skill)) == b"one\ntwo\n"
        with pytest.raises(BackendError, match="Skills cannot be written"):
            await backend.write(str(skill), b"")
        await backend.write(str(Path(where.workspace, "by-our-path")), b"1\n2\n3\n4\n")
        hits = (await backend.search(Search(r"^\d(?<=2)", ".", "content", "", 1, 0, 5)))[:2]
        assert hits == (["--\nby-our-path-1-1\nby-our-path:2:2\nby-our-path-3-3"], False)

    within(Remote(where, Beside(tmp_path / "far")), steps)


def test_input_arrives_in_order_and_what_is_unread_does_not_keep_a_command_from_ending(where, tmp_path):
    async def talk(backend):
        process, heard = await start(backend, "cat")
        for number in range(10):
            process.send(b"%d" % number)
        process.close_input()
        assert await process.wait(20) and heard == b"0123456789"

    async def steps(backend):
        await asyncio.gather(*(talk(backend) for _ in range(4)))
        deaf, _ = await start(backend, "sleep 60")
        deaf.send(bytes(200_000))
        async with asyncio.timeout(8):
            await deaf.end()

    within(Remote(where, Beside(tmp_path / "far")), steps)
