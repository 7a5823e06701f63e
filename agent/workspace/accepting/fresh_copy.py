"""A throw-away copy of the person's folder as a delivery would leave it, with their dependencies and not the card's."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from agent.backends.sandbox import state_dirs
from agent.system import processes
from agent.workspace.copies import bare_repository, creation, trees
from agent.workspace.copies.bare_repository import BareRepository, ref_of
from agent.workspace.copies.git import OURS, Git
from board.cards import CardSummary, running_commands
from board.cards.copies import Copy
from board.db.store import Store
from board.repair import deletion


@contextmanager
def of_tree(
    store: Store, card: CardSummary, copy: Copy, tree: str, is_sandboxed: bool, keep_waiting: Callable[[], None]
) -> Iterator[Copy]:
    """`tree` is in the bare repository of the card's own `copy`."""
    remove_all(store, card.id)
    maker = creation.Maker(store, card, copy.branch and copy.original, is_sandboxed, lambda *_: None, True)
    try:
        with bare_repository.locked(store.home, copy.original):
            fresh = maker.make(f"accepting-{card.id}-{os.urandom(4).hex()}", is_the_cards=False)
        keep_waiting()
        bare = BareRepository(store.home, fresh)
        git = bare.redirected.with_env(**BareRepository(store.home, copy).lent)
        to = trees.Destination(Path(fresh.root), bare.folder, keeps_folders=not copy.branch)
        trees.write(git, fresh.base, with_submodules(git, fresh, tree), to)
        Path(fresh.workspace).mkdir(parents=True, exist_ok=True)
        yield fresh
    finally:
        remove_all(store, card.id)


def stage(store: Store, copy: Copy, fresh: Copy, tree: str, head: str, branch: str) -> None:
    """Leave its `.git` as if that tree were about to be committed. Call it before anything has run there."""
    ours, made = BareRepository(store.home, copy).git, Git(fresh.root)
    ours.send(made, [ours.with_env(**OURS).commit(tree, "To be committed", head)], head, even_borrowed=True)
    if branch != "HEAD":
        made("symbolic-ref", "HEAD", ref_of(branch))
    made("update-ref", "HEAD", head)
    made("read-tree", tree)
    made.maybe("update-index", "-q", "--ignore-submodules", "--refresh")
    # The person's filters, such as Git LFS, do not run here, so the files that they clean would look changed.
    made.update_index(made.listed("diff-files", "--name-only", "--ignore-submodules"), "--assume-unchanged")


def with_submodules(git: Git, copy: Copy, tree: str) -> str:
    """A commit only names its submodules, and a copy has their files."""
    is_named = any(git("ls-tree", tree, "--", f":(literal){path}").startswith("160000") for path in copy.submodules)
    inside = (
        [each for each in git.changes(tree, copy.base) if trees.is_within(each.path, copy.submodules)]
        if is_named
        else []
    )
    return git.changed(tree, inside) if inside else tree


def remove_all(store: Store, card_id: int) -> None:
    """Also what a crash has left."""
    home = store.home
    if running_commands.any_of(store, card_id):
        with store.write(durable=False):
            running_commands.mark_for_kill(store, card_id=card_id)
        processes.kill_stopped(home)
    for place in ("workspaces", "vaults", "outputs", "sandboxes"):
        for folder in (home.root / place).glob(f"accepting-{card_id}-*"):
            deletion.delete_folder(state_dirs.of_workspace(home.root, str(folder)))
            deletion.delete_folder(folder)
