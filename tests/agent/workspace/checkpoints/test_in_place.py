"""A card that works in the person's folder itself destroys nothing without a kept copy, or a question first."""

import os
import threading
from contextlib import contextmanager

import pytest

from agent.config import config_file
from agent.workspace import listing
from agent.workspace.checkpoints import recording, restore, tracker
from board import cards
from board.statuses import Status
from tests.agent.workspace.checkpoints.test_checkpoints import run, tree, undo
from tests.support.decoys import put, user_home
from tests.support.repository import Repository
from tests.support.scripted import by_title, call, results
from tests.support.waiting import eventually

__all__ = ["run"]

PAUSE = "touch node_modules/paused; until [ -e node_modules/saved ]; do sleep 0.01; done"
DESTROY = """python3 -c 'import shutil; shutil.rmtree("{}", ignore_errors=True)'"""


@contextmanager
def saving(folder, *names):
    """Inside it, `PAUSE` is a command during which the person saves these files."""

    def save():
        eventually((folder / "node_modules/paused").exists)
        for name in names:
            put(folder / name, f"My {name}")
        (folder / "node_modules/saved").touch()

    (folder / "node_modules").mkdir()
    (person := threading.Thread(target=save)).start()
    yield
    person.join()


def asked(store, card):
    with pytest.raises(restore.Contested) as found:
        undo(store, card, contested="ask")
    return found.value.paths


def test_undo_asks_once_about_all_that_no_file_tool_wrote(run, store, folder):
    put(folder / "edited", "Old")
    with saving(folder, "edited", "out/mine"):
        card = run(call("write_file", path="new/its", content="x"), f"mkdir empty; touch made; {PAUSE}")
    assert asked(store, card) == ["edited", "empty", "made", "out/mine"]
    assert undo(store, card, contested="keep")[0] == ["new/its"]
    assert (folder / "edited").read_text() == "My edited" and sorted(os.listdir(folder)) == [
        "edited", "empty", "made", "node_modules", "out",
    ]  # fmt: skip


@pytest.mark.parametrize("by", ["check", "job", "subagent"])
def test_it_asks_about_a_file_saved_during_any_kind_of_command(act, model, work, store, folder, by):
    steps = {
        "check": [],
        "job": [call("terminal", command=PAUSE, background=True), call("process", action="wait", session_id="p1")],
        "subagent": [call("delegate_task", goal="Wait")],
    }
    model.script = by_title({"Work": [*steps[by], "Done."], "Wait": [call("terminal", command=PAUSE), "Done."]})
    with saving(folder, "mine"):
        check = PAUSE if by == "check" else None
        card = work(act.add("Work", ready=True, folder=str(folder), in_place=True, check=check))
    assert asked(store, card) == ["mine"]


def test_a_large_file_and_a_nested_repository_come_back(run, store, folder):
    (folder / "inner").mkdir()
    Repository(folder / "inner")
    (folder / "film").write_bytes(os.urandom(tracker.LARGEST_FILE + 1))
    before = tree(folder)
    card = run(f"unlink film; {DESTROY.format('inner')}")
    assert os.listdir(folder) == [] and "inner/.git/" in asked(store, card)
    assert undo(store, card)[1] == [] and tree(folder) == before


def test_a_repository_that_the_person_has_used_since_keeps_its_commits(run, store, folder):
    repo = Repository(folder)
    card = run("echo its > a.txt; git commit -qam Its; git gc -q")
    repo.commit("Mine", **{"c.txt": "mine"})
    assert undo(store, card)[1] == [] and repo.subjects() == ["Mine", "Its", "First"]
    assert repo.status() == [" M a.txt"] and repo("fsck", "--no-dangling") == ""


@pytest.mark.parametrize(
    "limit", [(listing, "MOST_SECONDS", 0.001), (tracker, "MOST_ENTRIES", 3)], ids=["slow", "many"]
)
def test_where_not_all_can_be_kept_a_file_tool_keeps_its_file_and_a_command_asks_once(
    run, act, work, store, folder, monkeypatch, limit
):
    monkeypatch.setattr(*limit)
    for number in range(10):
        put(folder / f"{number}.txt", "mine")
    card = run("ls", call("write_file", path="1.txt", content="its"), "unlink 2.txt", "unlink 3.txt")
    assert card.wait.kind == "no_undo" and (folder / "2.txt").exists()
    assert work(act.move(card.id, Status.READY)).wait.kind == "no_undo"
    card = work(act.approve(card.id))
    assert card.status is Status.REVIEW and not (folder / "3.txt").exists()
    assert (
        undo(store, card)[0] == ["1.txt"] and (folder / "1.txt").read_text() == "mine" and recording.limits(store, card)
    )


@pytest.mark.parametrize("where", ["linked", "project/docs"])
def test_git_works_around_its_folder_as_the_person_but_cannot_plant_a_hook(
    act, model, work, store, folder, tmp_path, monkeypatch, where
):
    user = user_home(tmp_path, monkeypatch)
    config_file.change(store.home, {"terminal.backend": "sandbox"})
    (repo := Repository(folder)).commit("Docs", **{"docs/a.txt": "x"})
    repo("worktree", "add", "-q", tmp_path / "linked", "-b", "dev")
    repo("config", "--remove-section", "user")
    put(user / "work.inc", "[user]\nname = At Work\nemail = work@example.invalid\n")
    put(user / ".gitconfig", f'[user]\nname = At Home\n[includeIf "gitdir:{folder}/"]\npath = work.inc\n')
    put(folder / ".env", "TOKEN=madeup0123456789abcdef\n")
    commands = [
        "echo its >> a.txt; git commit -qam Its; git show --format=%an --name-only",
        f"rev {folder}/.env; touch {folder}/.git/hooks/x {folder}/b.txt; git config core.pager x; true",
        DESTROY.format(f"{folder}/.git/refs"),
    ]
    model.script = [*(call("terminal", command=command) for command in commands), "Done."]
    card = work(act.add("Work", ready=True, folder=str(tmp_path / where), in_place=True))
    committed, refused, _ = results(model.requests[-1])
    assert committed.split("\n")[::2] == ["At Work", "docs/a.txt" if "docs" in where else "a.txt"]
    assert "puedam" not in refused and "pager" not in (repo / ".git/config").read_text()
    assert not (repo / ".git/hooks/x").exists() and not (repo / ".git/refs").exists()
    undo(store, cards.get(store, card.id))
    assert repo.subjects("dev") == repo.subjects() == ["Docs", "First"]


@pytest.mark.parametrize(
    "command",
    ["echo its > a.txt; git commit -qam Its; git branch -d dev; git gc -q", DESTROY.format(".git") + "; git init -q"],
)
def test_its_commits_are_undone_and_a_replaced_repository_comes_back(run, store, folder, command):
    (repo := Repository(folder))("branch", "dev")
    assert undo(store, run(command))[1] == []
    assert (
        repo.subjects() == repo.subjects("dev") == ["First"]
        and not repo.status()
        and repo("fsck", "--no-dangling") == ""
    )


def test_a_project_that_is_also_an_environment_and_a_patched_dependency_are_kept(run, store, folder):
    for name in ("tool/pyvenv.cfg", "tool/main.py", "node_modules/left/index.js"):
        put(folder / name, "mine")
    before = tree(folder)
    card = run(call("write_file", path="node_modules/left/index.js", content="its"), "unlink tool/main.py")
    assert undo(store, card)[0] == ["node_modules/left/index.js", "tool/main.py"] and tree(folder) == before
