"""Moving a card's copy on to the person's newer work. It blocks."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from agent.system import files
from agent.workspace.copies import bare_repository, card_git, conflicts, earlier_cards, folder_details, trees
from agent.workspace.copies.bare_repository import BareRepository
from board import cards
from board.cards import comments, copies
from board.cards.copies import Copy
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.translatable import Text

FOR_THE_MODEL = "The person's newer work was brought into your folder. Your own changes lie on top of it, uncommitted."


def update(store: Store, copy: Copy, actor: Actor) -> Copy:
    """Put the card's changes on top of the person's folder as it stands now, with markers where they conflict.

    What it will do is stored first, so that it can be finished after a crash.
    """
    bare = BareRepository(store.home, copy, delivers=True)
    if copy.updating is None:
        (head, base), result = bare.starting_point(), bare.result()
        start = bare_repository.start_for(bare.git, earlier_cards.counting_deliveries(store, copy), base, result)
        merged = conflicts.marked(bare.git, bare.git.merge(start, base, result), base, result)
        bare.git("update-ref", f"refs/before-updates/{time.time_ns()}", result)
        marked = list(dict.fromkeys([*conflicts.unresolved(copy), *merged.conflicts]))
        copy = copies.save(store, replace(copy, updating=[head, base, merged.tree], marked=marked))
    assert copy.updating is not None
    head, base, tree = copy.updating
    to = trees.Destination(Path(copy.root), bare.folder, like=Path(copy.original), keeps_folders=not copy.branch)
    trees.write(bare.redirected, bare.result(), tree, to)
    target = copy.target if bare.tip_of(copy.target) else bare.checked_out()
    copy = replace(copy, target=target, head=head, base=base, updating=None, conflicts=[], inherited=None)
    if copy.merged and not copy.branch:
        folder_details.note_start(bare, Path(copy.root))
    copy = replace(copy, tip=None, merged=None, is_committed=False, is_set_up=False)  # These were of the old base.
    copy = replace(copy, submodules=bare.submodules(head, base))
    _start_again(bare, copy, tree)
    with store.write():
        for_person, for_model = conflicts.described(copy.marked)
        events.append(
            store, copy.card, actor, events.Note(text=Text("Brought in the newer work of your folder") + for_person)
        )
        comments.notify(store, copy.card, FOR_THE_MODEL + for_model)
        cards.clear_verdict(store, copy.card)
        cards.set_warning(store, copy.card, None)
        return copies.save(store, replace(copy, outcome=None))


def _start_again(bare: BareRepository, copy: Copy, tree: str) -> None:
    """Give it the index and the `.git` of its new base. `tree` is what its files now are."""
    with bare.card.temporary_index() as indexed:
        indexed("read-tree", copy.base)
        kept = set(indexed.listed("ls-files")).intersection(bare.git.listed("ls-tree", "-r", "--name-only", tree))
        sparse = [path for path in kept if not os.path.lexists(f"{copy.root}/{path}")] if copy.branch else []
        indexed.update_index(sparse, "--skip-worktree")
        indexed.maybe("update-index", "-q", "--ignore-submodules", "--refresh")
        files.replace(bare.index, Path(indexed.variables["GIT_INDEX_FILE"]), 0o600, keeps_time=True)
    if copy.branch:
        with tempfile.TemporaryDirectory(dir=bare.folder) as staging:
            made = card_git.make(bare, copy, Path(staging, "made"))
            if os.path.lexists(old := Path(copy.root, ".git")):
                old.rename(bare.folder / f"earlier-{time.time_ns()}")
            made.rename(old)
