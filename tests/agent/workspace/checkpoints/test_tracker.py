import os
import random
import shutil
import subprocess
from contextlib import closing, suppress

import pytest

from agent.workspace import listing
from agent.workspace.checkpoints import locking, snapshot
from agent.workspace.checkpoints.tracker import Place, Tracker
from board.home import Home


def look(following):
    with following.look() as changes:
        return changes


@pytest.fixture
def following(home, folder):
    home.folder("checkpoints")
    with closing(Tracker(home, Place(str(folder)), watches=True)) as made:
        look(made)
        yield made


@pytest.mark.parametrize("seed", range(6))
def test_what_the_system_tells_adds_up_to_a_full_listing(following, home, folder, tmp_path, seed):
    chance, other = random.Random(seed), Home(tmp_path / "other")
    names = ["a", "b", "c", "node_modules", "pyvenv.cfg"]

    def path():
        return folder.joinpath(*chance.choices(names, [9, 9, 9, 1, 1], k=chance.randint(1, 3)))

    def append(file):
        with file.open("a") as opened:
            opened.write(str(chance.random()))

    acts = [
        *[lambda: append(path())] * 3,
        *[lambda: path().mkdir(parents=True)] * 2,
        *[lambda: os.rename(path(), path())] * 2,
        lambda: path().unlink(),
        lambda: shutil.rmtree(path()),
        lambda: path().symlink_to("a"),
        lambda: path().chmod(chance.choice([0o700, 0o755])),
    ]
    other.folder("checkpoints")
    for _ in range(40):
        for act in chance.choices(acts, k=chance.randint(1, 15)):
            with suppress(OSError):
                act()
        look(following)
        look(whole := Tracker(other, Place(str(folder))))
        for taken in (following.snapshot, snapshot.last(home, str(folder))):
            assert (taken.entries, taken.left_out) == (whole.snapshot.entries, whole.snapshot.left_out)


def test_a_step_lists_no_folder_and_appends_to_the_snapshot(following, home, folder, monkeypatch):
    (folder / "deep").mkdir()
    look(following)
    stored = (file := locking.snapshot_file(home, str(folder))).read_bytes()
    monkeypatch.setattr(listing, "_entries", None)
    (folder / "deep/a").write_text("one")
    assert list(look(following)) == ["deep/a"] and not look(following) and file.read_bytes().startswith(stored)


def test_too_many_events_another_process_and_a_cut_line_lose_no_change(following, home, folder):
    subprocess.run("seq 9000 | xargs touch; seq 2 9000 | xargs rm", shell=True, cwd=folder, check=True)
    assert list(look(following)) == ["1"]
    (folder / "theirs").touch()
    assert list(look(Tracker(home, Place(str(folder))))) == ["theirs"] and not look(following)
    (folder / "last").touch()
    look(following)
    os.truncate(file := locking.snapshot_file(home, str(folder)), file.stat().st_size - 5)
    assert list(look(following)) == ["last"]


def test_a_write_through_a_second_name_changes_both(following, folder):
    (folder / "a").touch()
    look(following)
    os.link(folder / "a", folder / "b")
    (folder / "b").write_text("new")
    assert list(look(following)) == ["a", "b"]
