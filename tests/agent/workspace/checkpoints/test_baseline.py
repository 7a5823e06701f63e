import os
from dataclasses import replace
from pathlib import Path

import pytest

from agent.workspace.checkpoints import baseline, tracker
from board import cards
from board.errors import Problem
from tests.agent.workspace.checkpoints.test_checkpoints import run, tree, undo
from tests.support.scripted import call

__all__ = ["run"]


def test_a_copy_is_the_folder_as_the_card_found_it(run, store, folder, tmp_path):
    (folder / "docs" / "empty").mkdir(parents=True)
    (folder / "docs" / os.fsdecode(b"caf\xe9")).write_bytes(b"a\r\n\xff")
    (folder / ".env").touch(0o600)
    (tmp_path / "outside").mkdir(0o750)
    (folder / "link").symlink_to(tmp_path / "outside")
    (folder / "docs" / "empty").chmod(0o500)
    before = tree(folder)
    (folder / "node_modules").mkdir()
    os.mkfifo(folder / "pipe")
    card = run("echo new > .env; mv docs moved", "unlink link")
    run("touch later")
    after = tree(folder)
    assert baseline.copy(store, card, tmp_path / "copy") == ["node_modules/", "pipe"]
    assert tree(tmp_path / "copy") == before and tree(folder) == after
    assert (tmp_path / "outside").stat().st_mode & 0o777 == 0o750
    with pytest.raises(Problem, match="name a new one"):
        baseline.copy(store, card, folder)
    assert tree(folder) == after


def test_a_card_that_only_read_starts_from_its_folder_while_that_is_unchanged(run, store, home, folder, tmp_path):
    (folder / "a").write_text("old")
    first, second = (run(call("read_file", path="a")) for _ in range(2))
    assert not (home.root / "checkpoints").exists()
    baseline.copy(store, first, tmp_path / "one")
    (folder / "a").unlink()
    baseline.copy(store, first, tmp_path / "two")
    assert (tmp_path / "one/a").read_text() == (tmp_path / "two/a").read_text() == "old"
    with pytest.raises(Problem, match="has changed since"):
        baseline.copy(store, second, tmp_path / "three")


def test_damaged_content_is_refused_and_leaves_no_half_copy(run, store, home, folder, tmp_path):
    (folder / "a").write_text("old")
    card = run("touch b")
    [kept] = (path for path in home.root.glob("checkpoints/objects/*/*") if path.read_bytes() == b"old")
    kept.write_text("odd")
    with pytest.raises(Problem, match="a is missing or damaged"):
        baseline.copy(store, card, tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_it_says_why_there_is_no_start(run, act, store, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(tracker, "MOST_ENTRIES", 0)
    (folder / "a").touch()
    remote = act.add("Far")
    with store.write():
        cards.set_settings(store, remote.id, replace(remote.settings, backend="ssh"))
    for card, why in ((run("ls"), "too large"), (act.add("New"), "has not run"), (remote, "ssh backend")):
        with pytest.raises(Problem, match=why):
            baseline.copy(store, card, tmp_path / "copy")


def test_the_start_of_a_copy_comes_from_git_and_is_not_kept_twice(act, model, work, store, home, folder, tmp_path):
    for name in ("edited", "untouched"):
        (folder / name).write_text(name)
    before, model.script = tree(folder), [call("terminal", command="echo new > edited"), "Done."]
    card = work(act.add("Work", ready=True, folder=str(folder)))
    kept = {path.read_bytes() for path in home.root.glob("checkpoints/objects/*/*")}
    assert b"edited" in kept and b"untouched" not in kept
    assert baseline.copy(store, card, tmp_path / "start") == [] and tree(tmp_path / "start") == before
    assert undo(store, card, contested="ask") == (["edited"], []) and tree(Path(card.workspace)) == before
