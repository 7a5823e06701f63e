import threading
import time

import pytest

from agent.config import config_file
from agent.workspace.checkpoints import baseline, locking, pruning, recording, snapshot, tracker
from board import cards
from board.cards import run_state
from board.errors import Problem
from board.statuses import Status
from tests.agent.workspace.checkpoints.test_checkpoints import run, tree, undo
from tests.support.scripted import call
from tests.support.waiting import eventually

__all__ = ["run"]

EVERYTHING = {b"seen", b"replaced", b"deleted", b"draft\n", b"final\n"}


def kept(home):
    return {path.read_bytes() for path in home.root.glob("checkpoints/objects/*/*")} & EVERYTHING


def prune(store, days):
    pruning.prune(store, time.time() + days * pruning.DAY)


@pytest.fixture
def card(run, folder):
    for name in ("seen", "replaced", "deleted"):
        (folder / name).write_text(name)
    return run(
        "unlink deleted", *(call("write_file", path="replaced", content=text) for text in ("draft\n", "final\n"))
    )


def test_an_old_card_loses_all_but_what_it_destroyed_and_says_so(card, act, store, home, folder, cli, tmp_path):
    act.approve(card.id)
    before = tree(folder)
    prune(store, 31)
    assert kept(home) == {b"replaced", b"deleted"} and tree(folder) == before
    assert not list(home.root.glob("checkpoints/*.json"))
    with pytest.raises(Problem, match="pruned"):
        baseline.copy(store, card, tmp_path / "copy")
    assert (
        "pruned" in cli("diff", card.id).stdout and "pruned" in cli("undo", card.id, "--contested", "overwrite").stderr
    )
    assert all((folder / name).read_text() == name for name in ("seen", "replaced", "deleted"))


def test_open_and_recent_cards_keep_everything(card, act, store, home, tmp_path):
    prune(store, 999)
    act.approve(card.id)
    prune(store, 29)
    config_file.change(home, {"checkpoints.keep_days": 0})
    prune(store, 999)
    assert kept(home) == EVERYTHING and baseline.copy(store, card, tmp_path / "copy") == []


def test_a_proposal_holds_its_source_and_there_is_one_pass_a_day(run, act, store, home, folder, tmp_path):
    (folder / "seen").write_text("seen")
    skill = "---\nname: look\ndescription: Use when looking at things.\n---\nLook closely.\n"
    card = act.approve(run(call("skill_manage", action="create", name="look", content=skill)).id)
    (folder / "seen").unlink()
    prune(store, 40)
    baseline.copy(store, card, tmp_path / "copy")
    assert (tmp_path / "copy/seen").read_text() == "seen"
    [proposal] = cards.select(store, Status.REVIEW)
    act.reject(proposal.id)
    prune(store, 40.9)
    assert kept(home) == {b"seen"}
    prune(store, 41.1)
    assert kept(home) == set()


def test_what_an_undo_or_a_later_card_overwrote_stays(card, run, act, store, home, folder):
    act.approve(card.id)
    later = run("echo other > replaced; touch new")
    (folder / "new").write_text("seen")
    undo(store, later, contested="overwrite")
    act.move(later.id, Status.ARCHIVED)
    prune(store, 31)
    assert kept(home) == EVERYTHING - {b"draft\n"}


def test_a_card_whose_edits_went_unrecorded_is_not_pruned(card, act, store, home):
    with store.write():
        run_state.put(store, card.id, "unkept", True)
    act.approve(card.id)
    prune(store, 31)
    assert kept(home) == EVERYTHING


def test_removing_a_card_frees_what_only_it_needed(card, run, act, home):
    run("echo other > seen")
    act.remove(card.id)
    assert kept(home) == {b"seen", b"final\n"}


def test_it_waits_for_a_look_and_spares_what_that_came_to_need(card, act, store, home, folder):
    act.approve(card.id)
    with locking.of(home, card.workspace):
        (pruner := threading.Thread(target=lambda: (prune(store, 31), store.close()))).start()
        eventually((home.root / "checkpoints/closed").exists)
        act.move(card.id, Status.BACKLOG)
    pruner.join()
    assert kept(home) == EVERYTHING


def test_a_look_goes_on_after_a_pass_that_died(card, store, home, folder):
    (home.root / "checkpoints/closed").touch()
    (folder / "new").touch()
    recording.take_snapshot(store, card, tracker.Tracker(home, tracker.Place(card.workspace)), recording.Step(0, False))
    assert "new" in snapshot.last(home, card.workspace).entries
