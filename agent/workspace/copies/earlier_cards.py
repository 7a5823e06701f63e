"""What a new copy takes over from earlier cards: a prerequisite's branch, or a scheduled run's undelivered work."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from agent.workspace import listing
from agent.workspace.copies import bare_repository, conflicts, copying, folder_details, left_behind, trees
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.copies.git import OURS
from board.cards import CardSummary, copies
from board.cards.copies import Copy
from board.db.store import Store
from board.errors import Problem
from board.runs import scheduled_runs
from board.translatable import Text


class SeparateBranches(Problem):
    """A card's prerequisites were kept on branches that do not hold each other."""


def stacked_on(store: Store, card: CardSummary, copy: Copy) -> str | None:
    """The branch of a prerequisite whose changes were kept there, and are not on the card's base branch."""
    bare, apart = BareRepository(store.home, copy), dict[str, str]()

    def holds(commit: str, other: str) -> bool:
        """Even after a squash."""
        fork = bare.git.maybe("merge-base", commit, other)
        return fork is not None and bare.git.merge(fork, commit, other) == (bare.git.tree_of(commit), [])

    for other in filter(None, (copies.find(store, card_id) for card_id in card.after)):
        tip = bare.tip_of(other.branch) if other.original == copy.original and not other.merged else None
        if tip and not any(
            holds(commit, tip) for commit in (bare.tip_of(copy.target or "HEAD") or "", *apart.values())
        ):
            apart = {branch: commit for branch, commit in apart.items() if not holds(tip, commit)} | {
                other.branch or "": tip
            }
    if len(apart) > 1:
        cause = Text("It comes after cards on separate branches ({branches})", branches=", ".join(apart))
        raise SeparateBranches(cause, "merge those, then retry")
    return next(iter(apart), None)


def with_earlier_run(store: Store, card: CardSummary, copy: Copy) -> Copy:
    """Put the changes of the run before on top of the folder as it is now, unless the person has decided on them."""
    earlier = copies.find(store, scheduled_runs.undecided_before(store, card) or 0)
    if (
        earlier is None
        or earlier.final
        or (earlier.original, bool(earlier.branch)) != (copy.original, bool(copy.branch))
    ):
        return copy
    if not Path(earlier.root).is_dir():
        return copy
    bare, before = BareRepository(store.home, copy), BareRepository(store.home, earlier, delivers=True)
    result = before.result()
    git = bare.git.with_env(**before.lent, **OURS)
    start = bare_repository.start_for(git, counting_deliveries(store, earlier), copy.base, result)
    merged = conflicts.marked(git, git.merge(start, copy.base, result), copy.base, result)
    git.send(bare.git, [git.commit(merged.tree, "Earlier runs", copy.base)], copy.base, even_borrowed=True)
    root, theirs = Path(copy.root), Path(earlier.root)
    to = trees.Destination(root, bare.folder, like=theirs, keeps_folders=not copy.branch)
    trees.write(bare.redirected, copy.base, merged.tree, to)
    has_more = take_the_rest(store, earlier, result, root)
    copies.save_unnoticed(store, replace(earlier, passed_on=result))
    marked = list(dict.fromkeys([*conflicts.unresolved(earlier), *merged.conflicts]))
    is_empty = merged.tree == git.tree_of(copy.base) and not has_more
    return replace(
        copy, continues=[] if is_empty else [*earlier.continues, earlier.card], inherited=merged.tree, marked=marked
    )


def take_the_rest(store: Store, earlier: Copy, result: str, root: Path) -> dict[str, Any]:
    """What an earlier card has done that its tree does not hold. Returns a record of it; empty if there was none."""
    theirs, added = Path(earlier.root), []
    if details := None if earlier.branch else folder_details.Changes.of(BareRepository(store.home, earlier), earlier):
        details.deliver(root)
    left = [path.rstrip("/") for path in left_behind.of(store, earlier, result) if not listing.history_of(path)]
    for path in (path for path in left if not ((theirs / path).is_symlink() or listing.is_installed(theirs / path))):
        if listing.is_reachable(theirs, path) and not os.path.lexists(root / path):  # Such as a log that git ignores.
            copying.add(theirs, root, path)
            added.append(path)
    return {"details": asdict(details) if details else None, "files": added} if details or left else {}


def give_back(taken: dict[str, Any], root: Path, aside: Path) -> None:
    """Undo `take_the_rest`. The files are moved `aside`, as the card may have changed them."""
    if taken["details"]:
        folder_details.Changes(**taken["details"]).taken_back().deliver(root)
    for path in (path for path in taken["files"] if listing.is_reachable(root, path) and os.path.lexists(root / path)):
        (aside / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).rename(aside / path)


def counting_deliveries(store: Store, copy: Copy) -> Copy:
    """If the person has since accepted the run that it went on from, what it took over counts as delivered."""
    earlier = copies.find(store, copy.continues[-1]) if copy.continues and not copy.merged else None
    if earlier and earlier.merged and copy.inherited:
        return replace(copy, merged=copy.inherited, is_committed=earlier.is_committed)
    return copy
