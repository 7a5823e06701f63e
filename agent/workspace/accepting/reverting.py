"""Working out how to take a delivery back, and keep all that the person has done since."""

import os
import time

from agent.backends.base import name_paths
from agent.workspace import listing
from agent.workspace.accepting import commit_messages
from agent.workspace.accepting.delivery import Conflict, Delivery, Files, refuse_if_under_way
from agent.workspace.copies import folder_details
from agent.workspace.copies.bare_repository import BareRepository, Commit
from agent.workspace.copies.git import OURS
from board.cards.copies import Copy
from board.cards.deliveries import Delivered
from board.errors import Problem
from board.home import Home
from board.translatable import Text


def plan(home: Home, copy: Copy, delivered: Delivered) -> Delivery:
    if not os.path.isdir(copy.original):
        raise Problem("The folder {folder} does not exist", "restore it, then try again", folder=copy.original)
    try:
        return _of_commits(home, copy, delivered) if delivered.commit else _of_files(home, copy, delivered)
    except Conflict as conflict:
        cause = Text(
            "It conflicts with later work in {paths}, so nothing was changed", paths=name_paths(conflict.paths)
        )
        raise Problem(cause, "revert the later work first, or take this back by hand") from conflict


def base(bare: BareRepository, copy: Copy, delivered: Delivered) -> str:
    """What the card's changes count from afterwards. If it has gone on since, its base holds what is taken back."""
    before, after = (delivered.parent or "", delivered.commit) if delivered.commit else delivered.trees
    if copy.final or (merged := bare.git.merge(after, copy.base, before)).conflicts:
        return copy.base
    is_same = merged.tree == bare.git.tree_of(copy.base)
    return copy.base if is_same else bare.git.with_env(**OURS).commit(merged.tree, "Reverted", copy.base)


def _of_commits(home: Home, copy: Copy, delivered: Delivered) -> Delivery:
    assert delivered.commit and delivered.parent and delivered.branch
    bare, branch = BareRepository(home, copy, delivers=True), delivered.branch
    here = bare.checked_out() or "HEAD"
    if branch == "HEAD" or bare.tip_of(branch) is None:  # It may have been merged, and then deleted.
        branch = here if bare.holds(here, delivered.commit) else ""
    if not (tip := bare.tip_of(branch)) or not bare.theirs.commit_of(delivered.commit):
        cause = Text(
            "Its commit {commit} is no longer on {branch}", commit=delivered.commit[:8], branch=delivered.branch
        )
        raise Problem(cause, "check out a branch that has it, then try again")
    if (merged := bare.git.merge(delivered.commit, tip, delivered.parent)).conflicts:
        raise Conflict(merged.conflicts)
    if merged.tree == bare.git.tree_of(tip):
        return Delivery(Text("Its changes were no longer on {branch}", branch=branch))
    files = None
    if branch == here:
        refuse_if_under_way(bare)
        read_at, as_read = time.time_ns(), bare.their_files()
        files = Files.merging(bare.git, as_read, read_at, tip, merged.tree)
    commit = Commit(merged.tree, commit_messages.reverting(bare, delivered.parent, delivered.commit))
    return Delivery(Text("Reverted on {branch}", branch=branch), files, branch, tip, [tip], [commit])


def _of_files(home: Home, copy: Copy, delivered: Delivered) -> Delivery:
    """Only those that it changed are read."""
    bare, (before, after) = BareRepository(home, copy, delivers=True), delivered.trees
    read_at, paths = time.time_ns(), (change.path for change in bare.git.changes(before, after))
    there = [path for path in paths if listing.is_reachable(copy.original, path) and _is_a_file(copy.original, path)]
    with bare.redirected.temporary_index() as indexed:
        indexed("read-tree", after)  # For the modes, where the disk keeps none.
        indexed.update_index(set(indexed.listed("ls-files")).difference(there), "--force-remove")
        indexed.update_index(there, "--add", "--replace")
        files = Files.merging(bare.git, indexed.write_tree(), read_at, after, before)
    details = folder_details.Changes(**delivered.details).taken_back() if delivered.details else None
    kept = home.replaced_by(copy.card) / (delivered.replaced or "")
    return Delivery(Text("Reverted in your folder"), files, details=details, like=kept)


def _is_a_file(folder: str, path: str) -> bool:
    return os.path.isfile(f"{folder}/{path}") or os.path.islink(f"{folder}/{path}")
