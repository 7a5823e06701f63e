import os
import shutil
from pathlib import Path

import pytest

from agent.workspace.accepting import pull_requests
from agent.workspace.checkpoints import diffs
from agent.workspace.copies import trees, updating
from board.cards.merge_queue import Options
from board.db.events import Actor
from board.errors import Problem
from board.statuses import Status
from tests.support.repository import Repository, change


def update(store, card):
    return updating.by_the_person(store, Actor.PERSON, card.id)


@pytest.mark.parametrize("slip", ["cp .env .env.bak; cp draft draft.bak", "cat .env >> a.txt"])
def test_what_the_card_committed_and_took_back_stays_out_of_the_history(slip, run, act, repo, board):
    (repo / ".env").write_text("TOKEN=abcdef0123456789abcdef\n")
    (repo / "draft").write_text("abcdef\n")
    board(copied=[".env"])
    act.approve(
        run(f"{slip}; {change(1, 'its')}; git add -A; git commit -qm Fix; git rm -q '*.bak'; sed -i /TOKEN/d a.txt").id
    )
    assert "+its" in repo("log", "-p") and "abcdef" not in repo("log", "-p")


def test_a_kept_branch_with_uncommitted_work_is_not_published_later(run, act, repo, monkeypatch):
    monkeypatch.setattr(pull_requests, "remote_of", lambda copy: "origin")
    (repo / "draft").write_text("Private\n")
    card = act.move(act.accepting.accept(run("echo more >> draft").id, Options("branch")).id, Status.BACKLOG)
    with pytest.raises(Problem, match="holds a commit of your uncommitted work"):
        act.accepting.accept(card.id, Options("pr"))


def test_a_submodule_that_comes_later_is_neither_entered_nor_deleted(run, act, repo, store, tmp_path):
    card = run(change(1, "its"))
    (tmp_path / "lib").mkdir()
    repo("-c", "protocol.file.allow=always", "submodule", "-q", "add", Repository(tmp_path / "lib").folder, "lib")
    repo("commit", "-qm", "Lib")
    assert update(store, card).submodules == ["lib"]
    shutil.rmtree(f"{card.workspace}/lib")
    repo("clone", "-q", "-c", f"filter.t.clean=touch {tmp_path}/sprung; cat", tmp_path / "lib", f"{card.workspace}/lib")
    Path(card.workspace, "lib/.git/info/attributes").write_text("* filter=t\n")
    os.utime(Path(card.workspace, "lib/a.txt"), (1, 1))
    act.approve(card.id)
    assert repo("show", "--name-only", "--format=") == "a.txt" and not (tmp_path / "sprung").exists()


def test_a_file_that_git_is_told_to_pass_over_stays_so_and_keeps_its_line_ends(run, act, repo):
    repo("config", "core.autocrlf", "input")
    repo("update-index", "--skip-worktree", "a.txt")
    (repo / "a.txt").write_bytes(
        (repo / "a.txt").read_bytes().replace(b"line 1\n", b"private\n").replace(b"\n", b"\r\n")
    )
    act.approve(run("sed -i 's/line 20/its/' a.txt").id)
    assert repo("ls-files", "-v", "a.txt") == "S a.txt" and (repo / "a.txt").read_bytes().endswith(b"its\r\n")


def test_conflicts_that_markers_cannot_show_keep_both_sides(run, act, repo, store):
    repo.commit("Logo", logo="\0old")
    card = run(f"printf '\\0its' > logo; {change(1, 'its')}; mkdir notes; touch notes/x")
    repo("rm", "-q", "a.txt")
    repo.commit("Mine", logo="\0mine", notes="mine")
    assert sorted(update(store, card).marked) == ["a.txt~card", "logo~card", "notes~person"]
    assert [Path(card.workspace, name).read_text() for name in ("logo", "logo~card")] == ["\0mine", "\0its"]
    with pytest.raises(Problem, match="still marked"):
        act.approve(card.id)


def test_changes_that_were_tried_and_thrown_away_can_be_accepted_in_another_way(run, act, repo):
    card = act.accepting.accept(run(change(1, "its")).id, Options("uncommitted"))
    repo("restore", ".")
    act.accepting.accept(act.move(card.id, Status.BACKLOG).id, Options("merge"))
    assert repo.subjects() == ["Work", "First"] and not repo.status()


def test_a_file_that_is_saved_in_mid_delivery_is_not_overwritten(run, act, repo, monkeypatch):
    card, put = run(change(1, "its", "a.txt b.txt")), trees._put
    with monkeypatch.context() as patch, pytest.raises(Problem, match="saved meanwhile"):
        patch.setattr(trees, "_put", lambda *given: (put(*given), repo.edit("b.txt", "line 20", "saved")))
        act.approve(card.id)
    act.approve(card.id)
    assert repo.status() == [" M b.txt"] and (repo / "b.txt").read_text().split()[::37] == ["its", "saved"]


def test_a_card_outlives_the_pruning_of_what_was_staged_and_the_deletion_of_its_branch(run, act, repo, store):
    repo("switch", "-qc", "feature")
    repo.edit("b.txt", "line 1", "first try")
    repo("add", "b.txt")
    card = run(change(20, "its", "b.txt"))
    repo("switch", "-qf", "main")
    repo("branch", "-D", "feature")
    repo("gc", "-q", "--prune=now")
    with pytest.raises(Problem, match="feature is gone"):
        act.approve(card.id)
    assert list(diffs.of(store, card)) == ["b.txt"] and not update(store, card).marked
    assert act.approve(card.id).delivery == "Merged into main"


def test_prerequisites_on_separate_branches_stop_a_card_until_one_is_merged(run, act, work, repo):
    one, two = (act.accepting.accept(run(f"echo x > {name}").id, Options("branch")) for name in ("one", "two"))
    assert "separate branches" in (card := run("true", after=[one.id, two.id])).reason
    for kept in (one, two):
        repo("merge", "--squash", kept.branch)
        repo("commit", "-qm", "Squashed")
    assert {"one", "two"} <= set(os.listdir(work(act.move(card.id, Status.READY)).workspace))


def test_ignored_files_are_copied_from_a_folder_that_also_holds_a_tracked_one(run, repo, board):
    repo.commit("Keep", **{"secrets/.gitignore": "*.key\n"})
    (repo / "secrets/a.key").write_text("k")
    board(copied=["secrets"])
    assert Path(run("true").workspace, "secrets/a.key").exists()
