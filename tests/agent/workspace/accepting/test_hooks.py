import subprocess

import pytest

from board import cards
from board.cards import copies
from board.cards.merge_queue import Options
from board.errors import Problem
from tests.support.decoys import put

NO_SECRET = "! git diff --cached | grep SECRET"


def hook(path, script):
    put(path, f"#!/bin/sh\n{script}\n").chmod(0o755)


def test_a_refusal_is_obeyed_even_by_force_and_sees_what_any_commit_would_hold(run, act, repo, store):
    hook(repo / ".git/hooks/pre-commit", NO_SECRET)
    card, before = run("echo SECRET > new"), repo.everything()
    with pytest.raises(Problem, match="pre-commit hook refused it"):
        act.accepting.accept(card.id, Options(force=True))
    assert repo.everything() == before and "+SECRET" in copies.find(store, card.id).refusal_output
    act.approve(run("echo SECRET > new; git add new; git commit -qm Its; echo fine > new").id)
    assert repo.subjects() == ["Its", "First"] and "SECRET" not in repo("log", "-p")


def test_what_hooks_change_is_committed_and_a_bad_message_is_refused(run, act, repo):
    repo("commit", "--amend", "-qm", "JOB-0 First")
    hook(repo / ".git/hooks/pre-commit", "echo tidy > new; git add new")
    hook(repo / ".git/hooks/commit-msg", 'grep -q JOB- "$1" && printf "\\nChange-Id: 1\\n" >> "$1"')
    card = run("echo messy > new")
    with pytest.raises(Problem, match=r"commit-msg hook refused.*another message"):
        act.approve(card.id)
    act.accepting.accept(card.id, Options(message="JOB-1 Add it"))
    assert repo("log", "-1", "--format=%B") == "JOB-1 Add it\n\nChange-Id: 1"
    assert (repo / "new").read_text() == "tidy\n" and not repo.status()


def test_a_tracked_hook_that_the_card_changes_cannot_leave_the_sandbox(run, act, repo, tmp_path):
    """Laid out as husky does it: ignored launchers, that run tracked scripts with the project's own programs."""
    repo.commit("Hooks", **{".husky/pre-commit": "lint", ".gitignore": "node_modules/\n"})
    hook(repo / ".husky/_/pre-commit", 'PATH="node_modules/.bin:$PATH" sh -e .husky/pre-commit')
    put(repo / ".husky/_/.gitignore", "*")
    hook(repo / "node_modules/.bin/lint", "echo linted > linted; git add linted")
    repo("config", "core.hooksPath", ".husky/_")
    act.approve(run(f"echo '; touch {tmp_path}/escaped || true' >> .husky/pre-commit").id)
    assert (repo / "linted").exists() and not (tmp_path / "escaped").exists()


@pytest.mark.parametrize("script", ["no-such-program", "cat {private}"])
def test_a_hook_that_cannot_run_is_named_and_can_be_overridden(script, run, act, repo, store, tmp_path):
    hook(repo / ".git/hooks/pre-commit", script.format(private=put(tmp_path / "private", "")))
    hook(repo / ".git/hooks/commit-msg", 'echo Seen > "$1"')
    card = run("touch new")
    with pytest.raises(Problem, match="hook cannot run"):
        act.approve(card.id)
    assert cards.get(store, card.id).refusal == "hook_unusable"
    assert "without your pre-commit hook" in act.accepting.accept(card.id, Options(force=True)).delivery
    assert repo.subjects()[0] == "Seen"


def test_commits_and_reverts_are_signed_and_a_locked_key_changes_nothing(run, act, repo, tmp_path):
    for name, value in {"gpg.format": "ssh", "user.signingkey": tmp_path / "key", "commit.gpgsign": "yes"}.items():
        repo("config", name, value)
    card, before = run("touch one; git add one; git commit -qm Its; touch two"), repo.everything()
    with pytest.raises(Problem, match="could not be signed"):
        act.approve(card.id)
    assert repo.everything() == before
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], check=True)
    act.accepting.revert(act.approve(card.id).id)
    assert ["gpgsig" in repo("cat-file", "commit", f"HEAD~{back}") for back in range(4)] == [True, True, True, False]


def test_a_hook_never_commits_what_a_filter_hides(run, act, repo):
    for way in ("clean", "smudge"):
        repo("config", f"filter.hide.{way}", "tr a-z n-za-m")
    repo.commit("Hidden", **{".gitattributes": "*.dat filter=hide\n", "a.dat": "secret\n"})
    hook(repo / ".git/hooks/pre-commit", "git diff --quiet && echo secret > b.dat && git add -A")
    act.approve(run("touch new").id)
    assert [repo("show", f"HEAD:{name}.dat") for name in "ab"] == ["frperg"] * 2 and not repo.status()
    assert (repo / "a.dat").read_text() == "secret\n"
