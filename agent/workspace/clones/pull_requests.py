"""Pushing a card's branch, and opening a pull request with `gh`."""

import os
import shutil

from agent.backends.local import environment
from agent.workspace.clones import git
from agent.workspace.clones.git import Git
from board.cards import Card
from board.cards.clones import Clone
from board.errors import Problem
from board.translatable import Text


def remote_of(clone: Clone) -> str:
    """Raises if there is no way to open a pull request, so call it before anything is changed."""
    _program()
    theirs = Git(clone.repository)
    remotes = theirs("remote").split()
    names = (f"branch.{clone.target}.pushRemote", "remote.pushDefault", f"branch.{clone.target}.remote")
    for name in (*(theirs.maybe("config", key) for key in names), "origin", *remotes):
        if name and name in remotes:
            return name
    raise Problem("The repository has no remote to push to", "add one, or accept it in another way")


def pull_request(card: Card, clone: Clone, remote: str) -> str:
    """Its address. One that is open for the branch already gets the push, and no second one."""
    theirs = Git(clone.repository, {"PATH": environment.path(), "GH_PROMPT_DISABLED": "1"}, hooks=True)
    theirs("push", "--quiet", "--set-upstream", "--", remote, f"refs/heads/{clone.branch}:refs/heads/{clone.branch}")
    if address := _gh(theirs, "list", f"--head={clone.branch}", "--state=open", "--json=url", "--jq=.[].url"):
        return address
    is_there = clone.target and theirs.commit_of(f"refs/remotes/{remote}/{clone.target}")
    base = [f"--base={clone.target}"] if is_there else []
    options = (f"--head={clone.branch}", *base, f"--title={card.title[:250]}", "--body-file=-")
    return _gh(theirs, "create", *options, given=(card.result or "")[:60_000])


def _program() -> str:
    if (program := shutil.which("gh", path=environment.path())) is None:
        raise Problem("A pull request needs GitHub's `gh`", "install it and log in, or accept the card in another way")
    return program


def _gh(like: Git, *words: str, given: str = "") -> str:
    done = git.run([_program(), "pr", *words], like, given)
    if done.returncode:
        why, remedy = git.error_text(done.stderr), Text("fix that, then accept it again")
        raise Problem("The branch was pushed, but `gh pr {verb}` failed ({why})", remedy, verb=words[0], why=why)
    return os.fsdecode(done.stdout).strip().rpartition("\n")[2]
