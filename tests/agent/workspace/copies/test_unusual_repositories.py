import os
import shutil
import subprocess
from pathlib import Path

import pytest

from agent.workspace.checkpoints import diffs
from agent.workspace.copies import updating
from board.cards.merge_queue import Options
from board.db.events import Actor
from board.errors import Problem
from board.statuses import Status
from tests.agent.workspace.copies.test_deliveries import notes
from tests.support.decoys import put
from tests.support.repository import LINES, Repository, change
from tests.support.scripted import results


@pytest.fixture
def library(repo, tmp_path):
    (tmp_path / "lib").mkdir()
    Repository(tmp_path / "lib").commit("Log", **{"kept.log": "x"})
    repo("-c", "protocol.file.allow=always", "submodule", "-q", "add", tmp_path / "lib", "lib")
    repo.commit("Library", **{".gitignore": "*.log\n"})
    return repo / "lib"


def test_beside_a_submodule_a_change_is_committed(run, act, repo, library, model):
    before = repo.everything()
    card = run(f"ls lib; {change(1, 'its')}; git commit -qam Its")
    assert results(model.requests[-1]) == ["a.txt\nb.txt\nkept.log"] and repo.everything() == before
    assert act.approve(card.id).delivery == "Merged into main"
    assert repo("show", "--name-only", "--format=%s").split() == ["Its", "a.txt"] and not repo.status()


def test_a_change_inside_a_submodule_is_left_uncommitted_there(run, act, repo, library):
    card = run(f"{change(1, 'its', 'lib/a.txt')}; touch lib/new")
    with pytest.raises(Problem, match="inside a submodule"):
        act.accepting.accept(card.id, Options("branch"))
    assert "changes a submodule" in act.approve(card.id).delivery
    assert repo("-C", "lib", "status", "--porcelain").split() == ["M", "a.txt", "??", "new"]


def test_the_files_of_a_repository_that_the_card_made_are_delivered_without_it(run, act, repo):
    card = run("git init -q web; git init -q web/inner; echo x > web/.gitignore; touch web/page web/x web/inner/deep")
    assert "web/.git/, web/inner/.git/, web/x are not delivered" in act.approve(card.id).delivery
    assert repo("ls-files", "web").split() == ["web/.gitignore", "web/inner/deep", "web/page"]
    assert not (repo / "web/.git").exists()


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="Git LFS is not installed")
def test_large_files_have_their_content_in_the_copy_and_are_committed_as_pointers(run, act, repo, store, model):
    repo("lfs", "install", "--local")
    repo("lfs", "track", "*.bin")
    repo("add", ".gitattributes")
    repo.commit("Data", **{f"{name}.bin": name for name in ("edited", "theirs", "same")})
    for path in repo.folder.glob("*.bin"):
        os.utime(path, (1e9, 1e9))  # Git reads a file again if it is as new as the index, and the copy has no filter.
    repo("update-index", "--refresh")
    before = repo.everything()
    card = run("cat same.bin; git status -s; printf draft > edited.bin; git commit -qam Draft; printf its > edited.bin")
    assert results(model.requests[-1]) == ["same"] and list(diffs.of(store, card)) == ["edited.bin"]
    assert repo.everything() == before
    repo.commit("Mine", **{"theirs.bin": "mine"})
    act.accepting.accept(card.id, Options("branch"))
    assert all("git-lfs" in repo("show", f"{card.branch}{back}:edited.bin") for back in ("", "~"))
    act.move(card.id, Status.BACKLOG)
    updating.by_the_person(store, Actor.PERSON, card.id)
    assert Path(card.workspace, "theirs.bin").read_text() == "mine" and list(diffs.of(store, card)) == ["edited.bin"]
    act.accepting.accept(card.id, Options("merge"))
    assert (repo / "edited.bin").read_text() == "its" and not repo.status() and "OK" in repo("lfs", "fsck")


@pytest.mark.parametrize("options", [["--sparse"], ["--sparse", "--filter=blob:none"]], ids=["sparse", "partial"])
def test_a_sparse_checkout_deletes_nothing_that_it_leaves_out(run, act, repo, store, tmp_path, model, options):
    repo.commit("More", **{"in/a.txt": LINES, "out/far": "far"})
    repo("config", "uploadpack.allowFilter", "true")
    repo("clone", "-q", *options, f"file://{repo.folder}", sparse := tmp_path / "sparse")
    repo("-C", sparse, "sparse-checkout", "set", "--sparse-index", "in")
    card = run(f"ls; {change(1, 'its', 'in/a.txt')}; git commit -qam Its", folder=str(sparse))
    assert results(model.requests[-1]) == ["a.txt\nb.txt\nin"] and list(diffs.of(store, card)) == ["in/a.txt"]
    put(sparse / "b.txt", "mine")
    updating.by_the_person(store, Actor.PERSON, card.id)
    assert act.approve(card.id).delivery == "Merged into main"
    assert repo("-C", sparse, "show", "--name-only", "--format=") == "in/a.txt"
    assert repo("-C", sparse, "status", "--porcelain") == " M b.txt" and not (sparse / "out").exists()


def test_a_repository_with_no_commit_gets_a_copy(plain, act, folder):
    subprocess.run(["git", "init", "-q", folder], check=True)
    put(folder / "a", "mine")
    card = plain("git add a; git -c user.name=a -c user.email=a@b commit -qm Its; touch b")
    assert not (folder / "b").exists() and ".git/ are not delivered" in act.approve(card.id).delivery
    assert (folder / "b").exists() and not (folder / ".git/index").exists()


@pytest.mark.parametrize(("theirs", "ours"), [("hermes", "hermes-1-work"), ("hermes/1-work/x", "hermes/1-work-2")])
def test_its_branch_makes_way_for_the_persons(run, act, repo, theirs, ours):
    repo("branch", theirs)
    assert act.accepting.accept(run("touch new").id, Options("branch")).branch == ours and repo.subjects(ours) == [
        "Work",
        "First",
    ]


def test_patterns_are_pathspecs_and_the_include_file_gives_no_real_secret(run, repo, board, store):
    files = {".gitignore": "*.local\n.env\ndata/\n*.json\n", ".worktreeinclude": "*.json\n.env\n", "web/app/x": ""}
    repo.commit("More", **files)
    ignored = [
        "a.local",
        "web/app/b.local",
        "web/skip.local",
        "web/app/data/1",
        "data/used/2",
        "data/other",
        "web/c.json",
    ]
    for name in ignored:
        put(repo / name, "x")
    put(repo / ".env", "TOKEN=madeup0123456789abcdef\n")
    board(copied=["**/*.local", ":!web/skip.local", "app/data", "data/used", "nothing.*", "a.txt"])
    card = run("true", folder=str(repo / "web"))
    top = Path(card.workspace).parent
    assert [name for name in ignored if not (top / name).exists()] == ["web/skip.local", "data/other"]
    assert "placeholder" in (top / ".env").read_text() and "nothing matches nothing.* " in notes(store, card) + " "


def test_only_the_set_up_installs_hooks_and_none_is_delivered(run, act, repo, board, model, sandboxed):
    board(set_up="printf '#!/bin/sh\\necho hooked' > .git/hooks/pre-commit; chmod +x .git/hooks/*; git config a.b c")
    settings = (repo / ".git/config").read_text()
    card = run("git commit -q --allow-empty -m Its; git config a.b", "touch .git/hooks/x new 2>&-; ls .git/hooks")
    assert results(model.requests[-1]) == ["hooked\nc", "pre-commit"]
    act.approve(card.id)
    assert not (repo / ".git/hooks/pre-commit").exists() and (repo / ".git/config").read_text() == settings
