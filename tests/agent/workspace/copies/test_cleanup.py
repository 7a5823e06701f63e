import os
from pathlib import Path

import pytest

from agent.workspace.checkpoints import diffs
from agent.workspace.copies import cleanup
from board import cards
from board.cards.merge_queue import Options
from board.statuses import Status
from tests.support.decoys import put
from tests.support.repository import LINES, Repository, change
from tests.support.scripted import call

ASSET = os.urandom(300_000)


def age(store):
    cleanup.remove_unneeded(store, set)


def size(folder):
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file())


@pytest.fixture(params=["repository", "plain folder"])
def project(request, folder):
    put(folder / "a.txt", LINES)
    (folder / "asset.bin").write_bytes(ASSET)
    return Repository(folder) if request.param == "repository" else None


def test_a_delivered_copy_goes_but_for_its_diff_and_what_it_replaced(plain, again, act, store, home, folder, project):
    card = (
        act.accepting.accept(plain(change(1, "its")).id, Options("uncommitted"))
        if project
        else act.approve(plain(change(1, "its")).id)
    )
    cleanup.remove_unneeded(store, lambda: {card.id})
    assert os.path.exists(card.workspace)
    age(store)
    [start] = home.root.glob("vaults/*/start")  # For trials, while it is among the latest cards.
    assert not os.path.exists(card.workspace) and size(home.root / "vaults") - size(start) < 20_000
    [span] = diffs.of(store, card).values()
    assert [line.text for line in diffs.lines(home, span) if line.sign != " "] == ["line 1", "its"]
    assert [path.read_text() for path in home.replaced_by(card.id).glob("*/a.txt")] == [LINES]
    assert list(diffs.of(store, again(card, "touch more"))) == ["more"]
    act.approve(card.id)
    act.remove(card.id)
    assert not any(size(home.root / name) for name in ("vaults", "workspaces", "replaced", "checkpoints/objects"))
    assert (folder / "more").exists()


def test_work_that_was_never_delivered_stays(plain, act, store, project):
    rejected, edited_later, partly = (
        plain(command) for command in ("touch a", "touch b", "git init -q inner; touch c inner/d")
    )
    act.reject(rejected.id), act.approve(edited_later.id), act.approve(partly.id)
    put(Path(edited_later.workspace, "b"), "by hand")
    age(store)
    assert all(Path(card.workspace, "asset.bin").exists() for card in (rejected, edited_later))
    assert os.listdir(partly.workspace) == ["inner"] and os.listdir(f"{partly.workspace}/inner") == [".git"]
    assert "inner/.git/" in diffs.footnote(store, partly)


def test_the_copy_of_a_scheduled_run_goes_at_once_if_nothing_was_done_in_it(act, model, work, store, folder, project):
    schedule = act.add("Look", folder=str(folder), schedule={"typed": "every day at 9", "zone": "UTC", "accept": True})
    runs = []
    for model.script in (["Nothing new."], [call("write_file", path="build/out", content="x"), "Done."]):
        work(act.move(schedule.id, Status.READY))
        runs.append(cards.select(store, Status.DONE)[0])
    cleanup.remove_unneeded(store, None)
    assert [os.path.exists(card.workspace) for card in runs] == [False, True]
    assert work(act.move(runs[0].id, Status.READY)).has_copy
