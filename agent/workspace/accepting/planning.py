"""Working out what accepting a card would do to the person's folder as it is now. Nothing of theirs is changed."""

import time
from pathlib import Path

from agent.backends.base import name_paths
from agent.workspace.accepting import commit_messages, hooks
from agent.workspace.accepting.delivery import Conflict, Delivery, Files, index_after, refuse_if_under_way
from agent.workspace.copies import bare_repository, folder_details, trees
from agent.workspace.copies.bare_repository import UNCOMMITTED, BareRepository, Commit
from agent.workspace.secrets import copied_files, discovery, secret_file
from board.cards import Card
from board.cards.copies import Copy
from board.cards.merge_queue import Mode, Options
from board.db.store import Store
from board.errors import Problem
from board.translatable import Text


class Planner:
    def __init__(self, store: Store, card: Card, copy: Copy, options: Options) -> None:
        self._store, self._card, self._copy, self._options = store, card, copy, options
        self._bare = bare = BareRepository(store.home, copy, delivers=True)
        self._git, self.whole = bare.git, bare.result()
        self.result = self._without(options.without) if options.without else self.whole
        self._details = None if copy.branch else folder_details.Changes.of(bare, copy, options.without)

    def plan(self, mode: Mode) -> Delivery:
        copy = self._copy
        self._refuse_placeholders()
        if self.result == self._git.tree_of(copy.base) and not (copy.branched or copy.merged or self._details):
            return Delivery(Text("There was nothing to deliver"))
        if copy.branch is None:
            files, _ = self._files_and_start()
            return Delivery(Text("Applied to your folder"), files, details=self._details, like=Path(copy.root))
        return self._merge(mode == "merge") if mode in ("merge", "uncommitted") else self._branch(mode == "pr")

    def _without(self, paths: list[str]) -> str:
        changes = self._git.changes(self._copy.merged or self._copy.base, self.whole)
        if unknown := [path for path in paths if not any(trees.is_within(each.path, [path]) for each in changes)]:
            raise Problem("{paths} is not among its changes", "name a path as its diff does", paths=name_paths(unknown))
        return self._git.changed(
            self.whole, (each.taken_back() for each in changes if trees.is_within(each.path, paths))
        )

    def _refuse_placeholders(self) -> None:
        """They stand for the person's secrets, and must not take their place."""
        originals = (discovery.load(Path(self._copy.original), path) for path in copied_files.paths(self._copy))
        if marks := "|".join(mark for file in originals if file for mark in secret_file.placeholders_in(file.hidden)):
            options = ("-r", "--name-only", "--diff-filter=d", "--pickaxe-regex", f"-S{marks}")
            if paths := name_paths(self._git.listed("diff-tree", *options, self._copy.base, self.result)):
                remedy = Text("take that out of its copy, or send the card back")
                raise Problem("It has a placeholder for a secret in {paths}", remedy, paths=paths)

    def _files_and_start(self) -> tuple[Files, str]:
        read_at, as_read = time.time_ns(), self._bare.their_files()
        start = self._start_for(as_read)
        return Files.merging(self._git, as_read, read_at, start, self.result), start

    def _merge(self, commits: bool) -> Delivery:
        """Into the card's base branch; or, without `commits`, only into the files."""
        bare, target = self._bare, self._copy.target
        if target and target != bare.checked_out():
            if (tip := bare.tip_of(target)) is None:
                raise Problem("The branch {branch} is gone", "give the card another base branch", branch=target)
            if not commits:
                remedy = Text("switch back to it, or keep this as a branch")
                raise Problem("Your folder has left the branch {branch}", remedy, branch=target)
            if (made := self._replayed(tip, start := self._start_for(tip))) is None:
                raise Conflict(bare.git.merge(start, tip, self.result).conflicts)
            outcome = Text("Merged into {branch}, which is not the branch that your folder is on", branch=target)
            return Delivery(outcome, None, target, tip, [tip], made)
        refuse_if_under_way(bare)
        head, (files, start) = bare.theirs("rev-parse", "HEAD"), self._files_and_start()
        if not commits:
            return Delivery(Text("Left uncommitted in your folder"), files)
        if self._in_submodules():
            return Delivery(Text("Left uncommitted in your folder, as it changes a submodule"), files)
        made = self._replayed(head, start)
        if made is None or (made and index_after(bare, head, made[-1].tree) is None):
            return Delivery(Text("Left uncommitted in your folder, as it builds on your uncommitted work"), files)
        outcome = Text("Merged into {branch}", branch=(branch := bare.checked_out()) or Text("your detached HEAD"))
        return Delivery(outcome, files, branch or "HEAD", head, [head], made)

    def _branch(self, is_public: bool) -> Delivery:
        copy, bare = self._copy, self._bare
        assert copy.branch is not None
        if paths := name_paths(self._in_submodules()):
            remedy = Text("merge it, or leave its changes uncommitted")
            raise Problem("A branch cannot hold its changes inside a submodule ({paths})", remedy, paths=paths)
        tip = bare.tip_of(copy.branch)
        unpushed = bare.theirs("log", "--format=%s", tip or copy.head, "--not", "--remotes") if is_public else ""
        if UNCOMMITTED in unpushed.splitlines():
            raise Problem("Its branch holds a commit of your uncommitted work", "push it yourself, if that is meant")
        parents, made, remark = self._continued(tip, is_public) if tip else self._fresh(is_public)
        files = None
        if tip and made and copy.branch == bare.checked_out():
            read_at, as_read = time.time_ns(), bare.their_files()
            files = Files.merging(self._git, as_read, read_at, tip, made[-1].tree)
        outcome = Text("Kept as the branch {branch}", branch=copy.branch) + remark
        return Delivery(outcome, files, copy.branch, tip, parents, made)

    def _fresh(self, is_public: bool) -> tuple[list[str], list[Commit], str]:
        """On the commit that it started from; or on a later one, if that has the uncommitted work that it needs."""
        copy, git = self._copy, self._git
        for onto in filter(None, (None if copy.is_behind else copy.head, self._bare.tip_of(copy.target))):
            if (made := self._replayed(onto, copy.base)) is not None:
                return [onto], made, ""
        needed = git.merge(copy.base, copy.head, self.result).conflicts
        touched = {change.path for change in git.changes(copy.base, self.result)}
        borrowed = git.changed(copy.head, [each for each in git.changes(copy.head, copy.base) if each.path in touched])
        if copy.is_behind:
            raise Conflict(git.merge(copy.base, self._bare.tip_of(copy.target) or copy.head, self.result).conflicts)
        if is_public or (made := self._replayed(borrowed, copy.base)) is None:
            raise _builds_on(needed)
        remark = Text(", after a commit of your uncommitted work in {paths}", paths=name_paths(needed))
        return [copy.head], [Commit(borrowed, UNCOMMITTED), *made], remark

    def _continued(self, tip: str, is_public: bool) -> tuple[list[str], list[Commit], str]:
        """One more commit on a branch that is there already, and to which the person may have added."""
        copy, git = self._copy, self._git
        wanted = git.merge(copy.base, copy.head, self.result)
        if wanted.conflicts and is_public and self._replayed(tip, copy.base) is None:
            raise _builds_on(wanted.conflicts)
        if wanted.conflicts or not copy.branched:
            merged = git.merge(copy.base, tip, self.result)
        else:
            merged = git.merge(copy.branched, tip, wanted.tree)
        if merged.conflicts:
            paths, remedy = name_paths(merged.conflicts), Text("rename that branch, then accept it again")
            raise Problem("It conflicts with the branch {branch} in {paths}", remedy, branch=copy.branch, paths=paths)
        if merged.tree == git.tree_of(tip):
            return [tip], [], ""
        is_behind = git.maybe("merge-base", "--is-ancestor", copy.head, tip) is None and not wanted.conflicts
        return [tip, copy.head] if is_behind and copy.branched else [tip], [Commit(merged.tree, self._message())], ""

    def _replayed(self, onto: str, start: str) -> list[Commit] | None:
        """The card's commits on top of another, and then what it left uncommitted; None if they do not go there.

        They become one if the person has written its message, or has hooks, which are to see all that is committed.
        """
        git, options = self._git, self._options
        whole, last = git.merge(start, onto, self.result), git.tree_of(onto)
        if whole.conflicts or whole.tree == last:
            return None if whole.conflicts else []
        own = self._bare.commits(self.result) if start == self._copy.base else []
        if own and (options.message or options.without or hooks.of(self._copy)):
            return [Commit(whole.tree, self._message(own[0].message))]
        made = []
        for tree, message in [*own, Commit(self.result, self._message())]:
            step = whole if tree == self.result else git.merge(start, onto, tree)
            if not step.conflicts and step.tree != last:  # One that does not go there by itself joins the next.
                made.append(Commit(last := step.tree, message))
        return made

    def _message(self, own: str = "") -> str:
        return self._options.message or commit_messages.default(self._store, self._card, self._copy, own)

    def _start_for(self, theirs: str) -> str:
        return bare_repository.start_for(self._git, self._copy, theirs, self.result)

    def _in_submodules(self) -> list[str]:
        changes = self._git.changes(self._copy.base, self.result) if self._copy.submodules else []
        return [change.path for change in changes if trees.is_within(change.path, self._copy.submodules)]


def _builds_on(paths: list[str]) -> Problem:
    cause = Text("It builds on your uncommitted work in {paths}", paths=name_paths(paths))
    return Problem(cause, "commit that, then accept it again")
