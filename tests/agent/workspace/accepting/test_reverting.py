import stat

import pytest

from agent.workspace.copies import cleanup
from board import cards
from board.cards import copies
from board.cards.merge_queue import Options
from board.errors import BadInput, Problem
from board.statuses import Status
from tests.support.decoys import put
from tests.support.repository import LINES, change


def test_a_commit_is_reverted_by_another_and_later_work_stays(run, act, repo, cli):
    card = act.approve(run(f"{change(1, 'its')}; touch new").id)
    repo("mv", "a.txt", "moved.txt")
    repo("commit", "-qm", "Move")
    repo.edit("moved.txt", "line 20", "mine")
    told = cli.json("revert", card.id)
    assert (told["status"], told["commit"]) == ("review", None) and repo("rev-parse", "HEAD")[:8] in told["delivery"]
    assert repo("log", "-1", "--format=%B") == f'Revert "Work"\n\nThis reverts commit {card.commit}.'
    assert (repo / "moved.txt").read_text() == LINES.replace("line 20", "mine") and repo.status() == [" M moved.txt"]
    with pytest.raises(BadInput, match="delivered nothing"):
        act.accepting.revert(card.id)
    assert act.approve(card.id).commit and (repo / "new").exists()


@pytest.mark.parametrize("mode", ["merge", "uncommitted"])
def test_a_conflict_changes_nothing_and_says_so(mode, run, act, repo, store):
    card = act.accepting.accept(run(f"{change(1, 'its')}; touch new").id, Options(mode))
    repo.edit("a.txt", "its", "mine")
    before = repo.everything()
    with pytest.raises(Problem, match=r"conflicts with later work in a\.txt"):
        act.accepting.revert(card.id)
    assert repo.everything() == before and cards.get(store, card.id).accepted
    repo.edit("a.txt", "mine", "its")
    act.accepting.revert(card.id)
    assert not repo.status() and (repo / "a.txt").read_text() == LINES


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_folder_gets_its_old_files_back_with_their_modes(is_removed, plain, act, folder, store):
    put(folder / "a.txt", LINES)
    put(folder / "private/key", "k").chmod(0o600)
    put(folder / "run", "x").chmod(0o640)
    card = act.approve(plain(f"{change(1, 'its')}; mv private/key key; rmdir private; chmod 600 run; mkdir empty").id)
    put(folder / "a.txt", (folder / "a.txt").read_text() + "mine\n")
    if is_removed:
        cleanup.remove_unneeded(store, set)
        assert copies.find(store, card.id).final
    assert act.accepting.revert(card.id).status is (Status.BACKLOG if is_removed else Status.REVIEW)
    assert sorted(path.name for path in folder.rglob("*")) == ["a.txt", "key", "private", "run"]
    assert [stat.S_IMODE((folder / name).stat().st_mode) for name in ("private/key", "run")] == [0o600, 0o640]
    assert (folder / "a.txt").read_text() == LINES + "mine\n"


def test_a_commit_is_reverted_after_its_copy_is_gone_and_on_a_branch_that_is_not_checked_out(run, act, repo, store):
    card = act.approve(run("touch new").id)
    cleanup.remove_unneeded(store, set)
    repo("switch", "-qc", "other")
    act.accepting.revert(card.id)
    assert repo.subjects("main")[0] == 'Revert "Work"' and (repo / "new").exists() and not repo.status()
    with pytest.raises(Problem, match="copy has been removed"):
        act.move(card.id, Status.DONE)


def test_a_change_that_the_person_had_made_too_is_not_taken_away(run, act, repo):
    card = run(f"{change(1, 'same')}; touch new")
    repo.commit("Mine", **{"a.txt": LINES.replace("line 1\n", "same\n")})
    act.accepting.revert(act.approve(card.id).id)
    assert (repo / "a.txt").read_text().startswith("same") and not (repo / "new").exists()


def test_the_persons_work_that_a_branch_has_borrowed_stays(run, act, repo):
    repo.edit("a.txt", "line 1", "mine")
    card = act.accepting.accept(run(change(2, "its")).id, Options("branch"))
    act.accepting.revert(card.id)
    assert repo("show", f"{card.branch}:a.txt").startswith("mine\nline 2\n")


def test_a_card_that_went_on_after_its_delivery_can_deliver_that_again(run, again, act, repo):
    card = again(act.approve(run("touch one").id), "touch two")
    act.accepting.revert(card.id)
    assert not (repo / "one").exists()
    assert act.approve(card.id).commit and (repo / "one").exists() and (repo / "two").exists()
