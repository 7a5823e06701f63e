"""Pushing a card's branch, and opening a pull request with `gh`."""

import os
import shutil

from agent.backends.local import environment
from agent.workspace.copies import git
from agent.workspace.copies.git import Git
from board.cards import Card
from board.cards.copies import Copy
from board.errors import Problem
from board.translatable import Text


def remote_of(copy: Copy) -> str:
    """Raises if there is no way to open a pull request, so call it before anything is changed."""
    _program()
    theirs = Git(copy.original)
    remotes = theirs("remote").split()
    names = (f"branch.{copy.target}.pushRemote", "remote.pushDefault", f"branch.{copy.target}.remote")
    for name in (*(theirs.maybe("config", key) for key in names), "origin", *remotes):
        if name and name in remotes:
            return name
    raise Problem("The repository has no remote to push to", "add one, or accept it in another way")


def pull_request(card: Card, copy: Copy, remote: str) -> str:
    """Its address. One that is open for the branch already gets the push, and no second one."""
    theirs = Git(copy.original, {"PATH": environment.path(), "GH_PROMPT_DISABLED": "1"}, hooks=True)
    theirs("push", "--quiet", "--set-upstream", "--", remote, f"refs/heads/{copy.branch}:refs/heads/{copy.branch}")
    if address := _gh(theirs, "list", f"--head={copy.branch}", "--state=open", "--json=url", "--jq=.[].url"):
        return address
    is_there = copy.target and theirs.commit_of(f"refs/remotes/{remote}/{copy.target}")
    base = [f"--base={copy.target}"] if is_there else []
    options = (f"--head={copy.branch}", *base, f"--title={card.title[:250]}", "--body-file=-")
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
