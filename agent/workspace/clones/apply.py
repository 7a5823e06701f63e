"""Putting a card's changes in the person's repository. Doing it again, after a crash at any point, only finishes it."""

import re
import time
from dataclasses import replace

from agent.workspace.clones import trees
from agent.workspace.clones.bare_repository import UNCOMMITTED, BareRepository, Commit
from agent.workspace.clones.git import NOTHING, OURS, Change, Git, GitError
from board.cards.clones import Clone
from board.errors import Problem
from board.home import Home
from board.translatable import Text

_UNDER_WAY = {
    "MERGE_HEAD": "a merge",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "index.lock": Text("another git command"),
}


class Conflict(Problem):
    def __init__(self, paths: list[str]) -> None:
        paths = [re.sub(r"~(person|card)$", "", each) for each in paths]
        cause = Text("It conflicts with newer work in {named}, so nothing was changed", named=trees.named(paths))
        super().__init__(cause, "send it back for the agent to resolve that, or resolve it yourself")
        self.paths = paths


class Delivery:
    def __init__(self, home: Home, clone: Clone, title: str) -> None:
        self._clone, self._title = clone, title[:200]
        self._vault = own = BareRepository(home, clone)
        self._result = own.result()
        is_known = all(own.theirs.maybe("var", f"GIT_{who}_IDENT") for who in ("AUTHOR", "COMMITTER"))
        self._signer: Git = own.beside if is_known else own.beside.having(**OURS)
        self._git = own.git

    @property
    def is_empty(self) -> bool:
        clone = self._clone
        return self._result == self._git.tree_of(clone.base) and not (clone.branched or clone.merged)

    def merge(self, commits: bool) -> Clone:
        """Into the branch that the card started from; or, without `commits`, only into the files."""
        own, target = self._vault, self._clone.target
        if target and target != own.checked_out():
            if (tip := own.tip_of(target)) is None:
                raise Problem(
                    "The branch {target} is gone",
                    "bring your newer work into the card, then accept it again",
                    target=target,
                )
            if not commits:
                raise Problem(
                    "Your folder has left the branch {target}",
                    "switch back to it, or keep this as a branch",
                    target=target,
                )
            if (new := self._replayed(tip, start := own.start_for(tip, self._result))) is None:
                raise Conflict(own.git.merge(start, tip, self._result).conflicts)
            self._advance(target, tip, new)
            return self._merged(
                Text("Merged into {target}, which is not the branch that your folder is on", target=target), True
            )
        self._refuse_if_under_way()
        head = own.theirs("rev-parse", "HEAD")
        start = own.start_for(own.their_files(), self._result) if self._clone.merged else self._clone.base
        new = self._replayed(head, start) if commits else None
        if self._follow(start, self._result, head, new):
            return self._merged(Text("Merged into {out}", out=own.checked_out() or Text("your detached HEAD")), True)
        outcome = Text("Left uncommitted in your folder") + Text(", as it builds on your uncommitted work") * commits
        return self._merged(outcome, self._clone.is_committed)

    def branch(self, is_public: bool) -> Clone:
        clone, own = self._clone, self._vault
        tip = own.tip_of(clone.branch)
        unpushed = own.theirs("log", "--format=%s", tip or clone.head, "--not", "--remotes") if is_public else ""
        if UNCOMMITTED in unpushed.splitlines():
            raise Problem("Its branch holds a commit of your uncommitted work", "push it yourself, if that is meant")
        new, remark = (self._continued(tip, is_public), "") if tip else self._fresh(is_public)
        self._advance(clone.branch, tip, new)
        return replace(
            clone,
            branched=new,
            conflicts=[],
            outcome=Text("Kept as the branch {branch}{remark}", branch=clone.branch, remark=remark),
        )

    def _fresh(self, is_public: bool) -> tuple[str, str]:
        """On the commit that it started from; or on a later one, if that has the uncommitted work that it needs."""
        clone, git = self._clone, self._git
        for onto in filter(None, (clone.head, self._vault.tip_of(clone.target))):
            if new := self._replayed(onto, clone.base):
                return new, ""
        needed = git.merge(clone.base, clone.head, self._result).conflicts
        touched = {each.path for each in git.changes(clone.base, self._result)}
        borrowed = [each for each in git.changes(clone.head, clone.base) if each.path in touched]
        onto = self._signer.commit(git.changed(clone.head, borrowed), UNCOMMITTED, clone.head)
        if is_public or (new := self._replayed(onto, clone.base)) is None:
            raise _builds_on(needed)
        return new, Text(", after a commit of your uncommitted work in {named}", named=trees.named(needed))

    def _continued(self, tip: str, is_public: bool) -> str:
        """One more commit on a branch that is there already, and to which the person may have added."""
        clone, git = self._clone, self._git
        wanted = git.merge(clone.base, clone.head, self._result)
        if wanted.conflicts and is_public and not self._replayed(tip, clone.base):
            raise _builds_on(wanted.conflicts)
        if wanted.conflicts or not clone.branched:
            merged = git.merge(clone.base, tip, self._result)
        else:
            merged = git.merge(clone.branched, tip, wanted.tree)
        if merged.conflicts:
            raise Problem(
                "It conflicts with the branch {branch} in {named}",
                "rename that branch, then accept it again",
                branch=clone.branch,
                named=trees.named(merged.conflicts),
            )
        if merged.tree == git.tree_of(tip):
            return tip
        is_behind = git.maybe("merge-base", "--is-ancestor", clone.head, tip) is None and not wanted.conflicts
        return self._signer.commit(merged.tree, self._title, tip, *[clone.head] * (is_behind and bool(clone.branched)))

    def _replayed(self, onto: str, start: str) -> str | None:
        """The card's commits on top of another, and then what it left uncommitted; None if they do not go there."""
        git = self._git
        whole, last = git.merge(start, onto, self._result), git.tree_of(onto)
        if whole.conflicts or whole.tree == last:
            return None if whole.conflicts else onto
        own = self._vault.commits(self._result) if start == self._clone.base else []
        made = onto
        for tree, message in [*own, Commit(self._result, self._title)]:
            step = whole if tree == self._result else git.merge(start, onto, tree)
            if not step.conflicts and step.tree != last:  # One that does not go there by itself joins the next.
                made, last = self._signer.commit(step.tree, message, made), step.tree
        return made

    def _advance(self, branch: str, old: str | None, new: str) -> None:
        own = self._vault
        if old and branch == own.checked_out():
            if not self._follow(old, new, old, new, or_nothing=True):
                raise Problem("It clashes with what you have staged", "commit or unstage that, then accept it again")
        elif old != new:
            rebasing = own.theirs.path("objects").parent.glob("worktrees/*/rebase-*/head-name")
            in_use = [f"branch {each.read_text(errors='replace').strip()}" for each in rebasing]
            if f"branch refs/heads/{branch}" in in_use + own.theirs("worktree", "list", "--porcelain").splitlines():
                raise Problem(
                    "{branch} is checked out in another working tree",
                    "leave it there, then accept again",
                    branch=branch,
                )
            self._refuse_if_under_way()
            own.git.send(own.theirs, [new], old or self._clone.head)
            own.theirs("update-ref", "-m", self._title, f"refs/heads/{branch}", new, old or "")

    def _follow(self, before: str, after: str, head: str, new: str | None, or_nothing: bool = False) -> bool:
        """Make a change to the person's files; and if it can be committed as `new`, to their index and branch."""
        own, git = self._vault, self._git
        self._refuse_if_under_way()
        read_at, files = time.time_ns(), own.their_files()
        if (merged := git.merge(before, files, after)).conflicts:
            raise Conflict(merged.conflicts)
        with own.beside.aside(own.theirs.path("index")) as copy:
            staged = copy("write-tree")
        index = git.merge(head, staged, new) if new else None
        if (index is None or index.conflicts) and or_nothing:
            return False
        trees.write(own.beside, files, merged.tree, read_at, own.protected)
        if new is None or index is None or index.conflicts:
            return False
        try:
            own.git.send(own.theirs, [new, index.tree], head)
            self._stage(git.changes(staged, index.tree))
            own.theirs("update-ref", "-m", self._title, "HEAD", new, head)
        except GitError as error:
            raise Problem("Its changes are in your files, but are not committed, as {error}", error=error) from error
        return True

    def _stage(self, changes: list[Change]) -> None:
        theirs = self._vault.theirs
        lock, deadline = theirs.path("index.lock"), time.monotonic() + 2
        while lock.exists() and time.monotonic() < deadline:  # An editor has noticed the new files, and is asking git.
            time.sleep(0.05)
        flags, gone = theirs.unwatched(), {each.path for each in changes if each.new_mode == NOTHING}
        theirs.stage(changes)
        for flag, paths in flags.items():
            kept = "".join(f"{each}\0" for each in paths.split("\0") if each and each not in gone)
            theirs("update-index", f"--{flag}", "-z", "--stdin", given=kept)

    def _refuse_if_under_way(self) -> None:
        folder = self._vault.theirs.path("HEAD").parent
        for name, what in _UNDER_WAY.items():
            if (folder / name).exists():
                raise Problem(
                    "Your repository is in the middle of {what} ({name})",
                    "finish that, then accept it again",
                    what=what,
                    name=name,
                )
        if unmerged := self._vault.theirs.listed("ls-files", "--unmerged"):
            path = trees.named([unmerged[0].partition("\t")[2]])
            raise Problem(
                "Your repository has a conflict of its own in {path}", "resolve that, then accept it again", path=path
            )

    def _merged(self, outcome: str, is_committed: bool) -> Clone:
        return replace(self._clone, merged=self._result, is_committed=is_committed, conflicts=[], outcome=outcome)


def _builds_on(paths: list[str]) -> Problem:
    return Problem(
        "It builds on your uncommitted work in {named}", "commit that, then accept it again", named=trees.named(paths)
    )
