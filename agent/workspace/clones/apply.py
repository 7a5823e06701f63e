"""Putting a card's changes in the person's repository. Doing it again, after a crash at any point, only finishes it."""

import re
import time
from dataclasses import replace

from agent.backends.base import name_paths
from agent.workspace.clones import trees
from agent.workspace.clones.bare_repository import UNCOMMITTED, BareRepository, Commit
from agent.workspace.clones.git import NOTHING, OURS, Change, Git, GitError
from board.cards.clones import Clone
from board.errors import Problem
from board.home import Home
from board.translatable import Text

_UNDER_WAY = {
    "MERGE_HEAD": Text("a merge"),
    "CHERRY_PICK_HEAD": Text("a cherry-pick"),
    "REVERT_HEAD": Text("a revert"),
    "rebase-merge": Text("a rebase"),
    "rebase-apply": Text("a rebase"),
    "index.lock": Text("another git command"),
}


class Conflict(Problem):
    def __init__(self, paths: list[str]) -> None:
        paths = [re.sub(r"~(person|card)$", "", path) for path in paths]
        cause = Text("It conflicts with newer work in {paths}, so nothing was changed", paths=name_paths(paths))
        super().__init__(cause, "send it back for the agent to resolve that, or resolve it yourself")
        self.paths = paths


class Delivery:
    def __init__(self, home: Home, clone: Clone, title: str) -> None:
        self._clone, self._title = clone, title[:200]
        self._bare = bare = BareRepository(home, clone)
        self._git, self._result = bare.git, bare.result()
        is_known = all(bare.theirs.maybe("var", f"GIT_{who}_IDENT") for who in ("AUTHOR", "COMMITTER"))
        self._signer: Git = bare.redirected if is_known else bare.redirected.with_env(**OURS)

    @property
    def is_empty(self) -> bool:
        return self._result == self._git.tree_of(self._clone.base) and not (self._clone.branched or self._clone.merged)

    def merge(self, commits: bool) -> Clone:
        """Into the branch that the card started from; or, without `commits`, only into the files."""
        bare, target = self._bare, self._clone.target
        if target and target != bare.checked_out():
            if (tip := bare.tip_of(target)) is None:
                remedy = Text("bring your newer work into the card, then accept it again")
                raise Problem("The branch {branch} is gone", remedy, branch=target)
            if not commits:
                remedy = Text("switch back to it, or keep this as a branch")
                raise Problem("Your folder has left the branch {branch}", remedy, branch=target)
            if (new := self._replayed(tip, start := bare.start_for(tip, self._result))) is None:
                raise Conflict(bare.git.merge(start, tip, self._result).conflicts)
            self._advance(target, tip, new)
            outcome = Text("Merged into {branch}, which is not the branch that your folder is on", branch=target)
            return self._merged(outcome, True)
        self._refuse_if_under_way()
        head = bare.theirs("rev-parse", "HEAD")
        start = bare.start_for(bare.their_files(), self._result) if self._clone.merged else self._clone.base
        new = self._replayed(head, start) if commits else None
        if self._apply_to_folder(start, self._result, head, new):
            branch = bare.checked_out() or Text("your detached HEAD")
            return self._merged(Text("Merged into {branch}", branch=branch), True)
        outcome = Text("Left uncommitted in your folder")
        if commits:
            outcome = Text("Left uncommitted in your folder, as it builds on your uncommitted work")
        return self._merged(outcome, self._clone.is_committed)

    def branch(self, is_public: bool) -> Clone:
        clone, bare = self._clone, self._bare
        tip = bare.tip_of(clone.branch)
        unpushed = bare.theirs("log", "--format=%s", tip or clone.head, "--not", "--remotes") if is_public else ""
        if UNCOMMITTED in unpushed.splitlines():
            raise Problem("Its branch holds a commit of your uncommitted work", "push it yourself, if that is meant")
        new, remark = (self._continued(tip, is_public), "") if tip else self._fresh(is_public)
        self._advance(clone.branch, tip, new)
        outcome = Text("Kept as the branch {branch}", branch=clone.branch) + remark
        return replace(clone, branched=new, conflicts=[], outcome=outcome)

    def _fresh(self, is_public: bool) -> tuple[str, str]:
        """On the commit that it started from; or on a later one, if that has the uncommitted work that it needs."""
        clone, git = self._clone, self._git
        for onto in filter(None, (clone.head, self._bare.tip_of(clone.target))):
            if new := self._replayed(onto, clone.base):
                return new, ""
        needed = git.merge(clone.base, clone.head, self._result).conflicts
        touched = {change.path for change in git.changes(clone.base, self._result)}
        borrowed = [change for change in git.changes(clone.head, clone.base) if change.path in touched]
        onto = self._signer.commit(git.changed(clone.head, borrowed), UNCOMMITTED, clone.head)
        if is_public or (new := self._replayed(onto, clone.base)) is None:
            raise _builds_on(needed)
        return new, Text(", after a commit of your uncommitted work in {paths}", paths=name_paths(needed))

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
            paths, remedy = name_paths(merged.conflicts), Text("rename that branch, then accept it again")
            raise Problem("It conflicts with the branch {branch} in {paths}", remedy, branch=clone.branch, paths=paths)
        if merged.tree == git.tree_of(tip):
            return tip
        is_behind = git.maybe("merge-base", "--is-ancestor", clone.head, tip) is None and not wanted.conflicts
        parents = [tip, clone.head] if is_behind and clone.branched else [tip]
        return self._signer.commit(merged.tree, self._title, *parents)

    def _replayed(self, onto: str, start: str) -> str | None:
        """The card's commits on top of another, and then what it left uncommitted; None if they do not go there."""
        git = self._git
        whole, last = git.merge(start, onto, self._result), git.tree_of(onto)
        if whole.conflicts or whole.tree == last:
            return None if whole.conflicts else onto
        commits = self._bare.commits(self._result) if start == self._clone.base else []
        made = onto
        for tree, message in [*commits, Commit(self._result, self._title)]:
            step = whole if tree == self._result else git.merge(start, onto, tree)
            if not step.conflicts and step.tree != last:  # One that does not go there by itself joins the next.
                made, last = self._signer.commit(step.tree, message, made), step.tree
        return made

    def _advance(self, branch: str, old: str | None, new: str) -> None:
        bare = self._bare
        if old and branch == bare.checked_out():
            if not self._apply_to_folder(old, new, old, new, or_nothing=True):
                raise Problem("It clashes with what you have staged", "commit or unstage that, then accept it again")
        elif old != new:
            rebasing = bare.theirs.path("objects").parent.glob("worktrees/*/rebase-*/head-name")
            in_use = [f"branch {file.read_text(errors='replace').strip()}" for file in rebasing]
            if f"branch refs/heads/{branch}" in in_use + bare.theirs("worktree", "list", "--porcelain").splitlines():
                remedy = Text("leave it there, then accept again")
                raise Problem("{branch} is checked out in another working tree", remedy, branch=branch)
            self._refuse_if_under_way()
            bare.git.send(bare.theirs, [new], old or self._clone.head)
            bare.theirs("update-ref", "-m", self._title, f"refs/heads/{branch}", new, old or "")

    def _apply_to_folder(self, before: str, after: str, head: str, new: str | None, or_nothing: bool = False) -> bool:
        """Make a change to the person's files; and if it can be committed as `new`, to their index and branch."""
        bare, git = self._bare, self._git
        self._refuse_if_under_way()
        read_at, files = time.time_ns(), bare.their_files()
        if (merged := git.merge(before, files, after)).conflicts:
            raise Conflict(merged.conflicts)
        with bare.redirected.temporary_index(bare.theirs.path("index")) as copy:
            staged = copy("write-tree")
        index = git.merge(head, staged, new) if new else None
        if (index is None or index.conflicts) and or_nothing:
            return False
        trees.write(bare.redirected, files, merged.tree, read_at, bare.protected)
        if new is None or index is None or index.conflicts:
            return False
        try:
            bare.git.send(bare.theirs, [new, index.tree], head)
            self._stage(git.changes(staged, index.tree))
            bare.theirs("update-ref", "-m", self._title, "HEAD", new, head)
        except GitError as error:
            raise Problem("Its changes are in your files, but are not committed, as {error}", error=error) from error
        return True

    def _stage(self, changes: list[Change]) -> None:
        theirs = self._bare.theirs
        lock, deadline = theirs.path("index.lock"), time.monotonic() + 2
        while lock.exists() and time.monotonic() < deadline:  # An editor has noticed the new files, and is asking git.
            time.sleep(0.05)
        flags, gone = theirs.unwatched(), {change.path for change in changes if change.new_mode == NOTHING}
        theirs.stage(changes)
        for flag, paths in flags.items():
            kept = "".join(f"{path}\0" for path in paths.split("\0") if path and path not in gone)
            theirs("update-index", f"--{flag}", "-z", "--stdin", given=kept)

    def _refuse_if_under_way(self) -> None:
        folder = self._bare.theirs.path("HEAD").parent
        for name, what in _UNDER_WAY.items():
            if (folder / name).exists():
                remedy = Text("finish that, then accept it again")
                raise Problem("Your repository is in the middle of {what} ({file})", remedy, what=what, file=name)
        if unmerged := self._bare.theirs.listed("ls-files", "--unmerged"):
            path, remedy = name_paths([unmerged[0].partition("\t")[2]]), Text("resolve that, then accept it again")
            raise Problem("Your repository has a conflict of its own in {path}", remedy, path=path)

    def _merged(self, outcome: str, is_committed: bool) -> Clone:
        return replace(self._clone, merged=self._result, is_committed=is_committed, conflicts=[], outcome=outcome)


def _builds_on(paths: list[str]) -> Problem:
    cause = Text("It builds on your uncommitted work in {paths}", paths=name_paths(paths))
    return Problem(cause, "commit that, then accept it again")
