"""Putting a card's changes in the person's folder. Doing it again, after a crash at any point, only finishes it."""

import re
import time
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from agent.backends.base import name_paths
from agent.workspace.copies import bare_repository, folder_details, partial_writes, trees
from agent.workspace.copies.bare_repository import UNCOMMITTED, BareRepository, Commit
from agent.workspace.copies.git import NOTHING, OURS, Change, Git, GitError
from agent.workspace.secrets import copied_files, discovery, secret_file
from board.cards.copies import Copy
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
    def __init__(self, home: Home, copy: Copy, title: str) -> None:
        self._home, self._copy, self._title = home, copy, title[:200]
        self._bare = bare = BareRepository(home, copy, delivers=True)
        self._git, self.result = bare.git, bare.result()
        partial_writes.remove_drafts(bare.git, copy.original)
        self._details = None if copy.branch else folder_details.Changes(bare, copy)
        is_known = all(bare.theirs.maybe("var", f"GIT_{who}_IDENT") for who in ("AUTHOR", "COMMITTER"))
        self._signer: Git = bare.redirected if is_known else bare.redirected.with_env(**OURS)

    @property
    def is_empty(self) -> bool:
        copy = self._copy
        return self.result == self._git.tree_of(copy.base) and not (copy.branched or copy.merged or self._details)

    def refuse_placeholders(self) -> None:
        """They stand for the person's secrets, and must not take their place."""
        originals = (discovery.load(Path(self._copy.original), path) for path in copied_files.paths(self._copy))
        if marks := "|".join(mark for file in originals if file for mark in secret_file.placeholders_in(file.hidden)):
            options = ("-r", "--name-only", "--diff-filter=d", "--pickaxe-regex", f"-S{marks}")
            if paths := name_paths(self._git.listed("diff-tree", *options, self._copy.base, self.result)):
                remedy = Text("take that out of its copy, or send the card back")
                raise Problem("It has a placeholder for a secret in {paths}", remedy, paths=paths)

    def into_plain_folder(self) -> Copy:
        assert self._details is not None
        read_at, files = time.time_ns(), self._bare.their_files()
        self._write(self._start_for(files), files, self.result, read_at)
        try:
            remaining = self._details.deliver(Path(self._copy.original))
        except OSError as error:
            cause = Text("{path} cannot be written ({why})", path=error.filename, why=error.strerror)
            raise Problem(cause, "fix that, then try again") from error
        outcome = Text("Applied to your folder")
        if remaining:
            outcome += Text(
                "; {paths} stayed where it was, with files that are not the card's to move or delete",
                paths=name_paths(remaining),
            )
        return self._merged(outcome, True)

    def merge(self, commits: bool) -> Copy:
        """Into the branch that the card started from; or, without `commits`, only into the files."""
        bare, target = self._bare, self._copy.target
        if target and target != bare.checked_out():
            if (tip := bare.tip_of(target)) is None:
                remedy = Text("bring your newer work into the card, then accept it again")
                raise Problem("The branch {branch} is gone", remedy, branch=target)
            if not commits:
                remedy = Text("switch back to it, or keep this as a branch")
                raise Problem("Your folder has left the branch {branch}", remedy, branch=target)
            if (new := self._replayed(tip, start := self._start_for(tip))) is None:
                raise Conflict(bare.git.merge(start, tip, self.result).conflicts)
            self._advance(target, tip, new)
            outcome = Text("Merged into {branch}, which is not the branch that your folder is on", branch=target)
            return self._merged(outcome, True)
        self._refuse_if_under_way()
        head = bare.theirs("rev-parse", "HEAD")
        start = self._start_for(bare.their_files()) if self._copy.merged else self._copy.base
        new = self._replayed(head, start) if commits and not self._in_submodules() else None
        if self._apply_to_folder(start, self.result, head, new):
            branch = bare.checked_out() or Text("your detached HEAD")
            return self._merged(Text("Merged into {branch}", branch=branch), True)
        outcome = Text("Left uncommitted in your folder")
        if commits and self._in_submodules():
            outcome = Text("Left uncommitted in your folder, as it changes a submodule")
        elif commits:
            outcome = Text("Left uncommitted in your folder, as it builds on your uncommitted work")
        return self._merged(outcome, self._copy.is_committed)

    def branch(self, is_public: bool) -> Copy:
        copy, bare = self._copy, self._bare
        assert copy.branch is not None
        if paths := name_paths(self._in_submodules()):
            remedy = Text("merge it, or leave its changes uncommitted")
            raise Problem("A branch cannot hold its changes inside a submodule ({paths})", remedy, paths=paths)
        tip = bare.tip_of(copy.branch)
        unpushed = bare.theirs("log", "--format=%s", tip or copy.head, "--not", "--remotes") if is_public else ""
        if UNCOMMITTED in unpushed.splitlines():
            raise Problem("Its branch holds a commit of your uncommitted work", "push it yourself, if that is meant")
        new, remark = (self._continued(tip, is_public), "") if tip else self._fresh(is_public)
        self._advance(copy.branch, tip, new)
        outcome = Text("Kept as the branch {branch}", branch=copy.branch) + remark
        return replace(copy, branched=new, conflicts=[], outcome=outcome)

    def _fresh(self, is_public: bool) -> tuple[str, str]:
        """On the commit that it started from; or on a later one, if that has the uncommitted work that it needs."""
        copy, git = self._copy, self._git
        for onto in filter(None, (copy.head, self._bare.tip_of(copy.target))):
            if new := self._replayed(onto, copy.base):
                return new, ""
        needed = git.merge(copy.base, copy.head, self.result).conflicts
        touched = {change.path for change in git.changes(copy.base, self.result)}
        borrowed = [change for change in git.changes(copy.head, copy.base) if change.path in touched]
        onto = self._signer.commit(git.changed(copy.head, borrowed), UNCOMMITTED, copy.head)
        if is_public or (new := self._replayed(onto, copy.base)) is None:
            raise _builds_on(needed)
        return new, Text(", after a commit of your uncommitted work in {paths}", paths=name_paths(needed))

    def _continued(self, tip: str, is_public: bool) -> str:
        """One more commit on a branch that is there already, and to which the person may have added."""
        copy, git = self._copy, self._git
        wanted = git.merge(copy.base, copy.head, self.result)
        if wanted.conflicts and is_public and not self._replayed(tip, copy.base):
            raise _builds_on(wanted.conflicts)
        if wanted.conflicts or not copy.branched:
            merged = git.merge(copy.base, tip, self.result)
        else:
            merged = git.merge(copy.branched, tip, wanted.tree)
        if merged.conflicts:
            paths, remedy = name_paths(merged.conflicts), Text("rename that branch, then accept it again")
            raise Problem("It conflicts with the branch {branch} in {paths}", remedy, branch=copy.branch, paths=paths)
        if merged.tree == git.tree_of(tip):
            return tip
        is_behind = git.maybe("merge-base", "--is-ancestor", copy.head, tip) is None and not wanted.conflicts
        parents = [tip, copy.head] if is_behind and copy.branched else [tip]
        return self._signer.commit(merged.tree, self._title, *parents)

    def _replayed(self, onto: str, start: str) -> str | None:
        """The card's commits on top of another, and then what it left uncommitted; None if they do not go there."""
        git = self._git
        whole, last = git.merge(start, onto, self.result), git.tree_of(onto)
        if whole.conflicts or whole.tree == last:
            return None if whole.conflicts else onto
        commits = self._bare.commits(self.result) if start == self._copy.base else []
        made = onto
        for tree, message in [*commits, Commit(self.result, self._title)]:
            step = whole if tree == self.result else git.merge(start, onto, tree)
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
            bare.git.send(bare.theirs, [new], old or self._copy.head)
            bare.theirs("update-ref", "-m", self._title, f"refs/heads/{branch}", new, old or "")

    def _apply_to_folder(self, before: str, after: str, head: str, new: str | None, or_nothing: bool = False) -> bool:
        """Make a change to the person's files; and if it can be committed as `new`, to their index and branch."""
        bare, git = self._bare, self._git
        self._refuse_if_under_way()
        read_at, files = time.time_ns(), bare.their_files()
        with bare.redirected.temporary_index(bare.theirs.path("index")) as indexed:
            staged = indexed.write_tree()
        index = git.merge(head, staged, new) if new else None
        if (index is None or index.conflicts) and or_nothing:
            return False
        self._write(before, files, after, read_at)
        if new is None or index is None or index.conflicts:
            return False
        try:
            bare.git.send(bare.theirs, [new, index.tree], head)
            self._stage(git.changes(staged, index.tree))
            bare.theirs("update-ref", "-m", self._title, "HEAD", new, head)
        except GitError as error:
            raise Problem("Its changes are in your files, but are not committed, as {error}", error=error) from error
        return True

    def _write(self, before: str, files: str, after: str, read_at: int) -> None:
        """Make a change to the person's `files`, as they were read at that time."""
        bare, copy = self._bare, self._copy
        theirs = partial_writes.taken_back(self._git, files)
        if (merged := self._git.merge(before, theirs, after)).conflicts:
            raise Conflict(merged.conflicts)
        replaced = self._home.replaced_by(copy.card) / datetime.now().strftime("%Y-%m-%d %H.%M.%S.%f")
        like = None if copy.branch else Path(copy.root)
        to = trees.Destination(
            Path(copy.original), bare.folder, read_at, bare.protected, like, replaced, not copy.branch
        )
        partial_writes.begin(self._git, theirs, merged.tree)
        trees.write(bare.redirected, files, merged.tree, to)
        partial_writes.end(self._git)

    def _start_for(self, theirs: str) -> str:
        return bare_repository.start_for(self._git, self._copy, theirs, self.result)

    def _in_submodules(self) -> list[str]:
        changes = self._git.changes(self._copy.base, self.result) if self._copy.submodules else []
        return [change.path for change in changes if trees.is_within(change.path, self._copy.submodules)]

    def _stage(self, changes: list[Change]) -> None:
        theirs = self._bare.theirs
        lock, deadline = theirs.path("index.lock"), time.monotonic() + 2
        while lock.exists() and time.monotonic() < deadline:  # An editor has noticed the new files, and is asking git.
            time.sleep(0.05)
        flags, gone = theirs.unwatched(), {change.path for change in changes if change.new_mode == NOTHING}
        theirs.stage(changes)
        for flag, paths in flags.items():
            theirs.update_index([path for path in paths if path not in gone], f"--{flag}")

    def _refuse_if_under_way(self) -> None:
        folder = self._bare.theirs.path("HEAD").parent
        for name, what in _UNDER_WAY.items():
            if (folder / name).exists():
                remedy = Text("finish that, then accept it again")
                raise Problem("Your repository is in the middle of {what} ({file})", remedy, what=what, file=name)
        if unmerged := self._bare.theirs.listed("ls-files", "--unmerged"):
            path, remedy = name_paths([unmerged[0].partition("\t")[2]]), Text("resolve that, then accept it again")
            raise Problem("Your repository has a conflict of its own in {path}", remedy, path=path)

    def _merged(self, outcome: str, is_committed: bool) -> Copy:
        return replace(self._copy, merged=self.result, is_committed=is_committed, conflicts=[], outcome=outcome)


def _builds_on(paths: list[str]) -> Problem:
    cause = Text("It builds on your uncommitted work in {paths}", paths=name_paths(paths))
    return Problem(cause, "commit that, then accept it again")
