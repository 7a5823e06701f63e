"""Moving a card's copy on to the person's newer work. It blocks."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from agent.system import files
from agent.workspace.copies import bare_repository, card_git, conflicts, earlier_cards, folder_details, stacking, trees
from agent.workspace.copies.bare_repository import BareRepository
from board import cards
from board.cards import comments, copies, run_state
from board.cards.copies import Copy
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text

FOR_THE_MODEL = "The person's newer work was brought into your folder. Your own changes lie on top of it, uncommitted."
WITH_STEPS = "Your folder now has the latest results of the earlier steps. See that your own changes still fit them."


def by_the_person(store: Store, actor: Actor, card_id: int) -> Copy:
    if actor is not Actor.PERSON:
        raise BadInput("Only a person can update a card's copy", "ask them to")
    if (copy := copies.find(store, cards.get(store, card_id).id)) is None or copy.final:
        raise BadInput("Card {id} has no copy of a folder of yours", "it gets one when it runs", id=card_id)
    with bare_repository.locked(store.home, copy.original):
        card = cards.summary(store, card_id)
        if card.status not in (Status.BACKLOG, Status.BLOCKED, Status.REVIEW) or card.is_delivering:
            column = card.status.column
            raise BadInput("Card {id} is in {column}", "move it to Backlog first", id=card_id, column=column)
        return update(store, copies.find(store, card_id) or copy, actor)


def is_due(store: Store, copy: Copy) -> bool:
    """Whether the card must not go on with its copy as it is."""
    has_reason = copy.conflicts or copy.refusal or copy.merged or copy.updating or copy.is_behind
    return bool(has_reason or stacking.outdated_step(store, copy))


def update(store: Store, copy: Copy, actor: Actor) -> Copy:
    """Put the card's changes on top of the person's folder and the plan's earlier steps, as they stand now.

    What it will do is stored first, so that it can be finished after a crash.
    """
    bare = BareRepository(store.home, copy, delivers=True)
    if copy.updating is None:
        (head, base), result = bare.starting_point(), bare.result()
        steps, below = stacking.stacked(store, copy, base)
        if copy.steps and not copy.merged:
            start = stacking.own_start(copy)
        else:
            start = bare_repository.start_for(bare.git, earlier_cards.counting_deliveries(store, copy), base, result)
        merged = conflicts.marked(bare.git, bare.git.merge(start, below.tree, result), below.tree, result)
        bare.git("update-ref", f"refs/before-updates/{time.time_ns()}", result)
        marked = list(dict.fromkeys([*conflicts.unresolved(copy), *below.conflicts, *merged.conflicts]))
        planned = replace(copy, updating=[head, base, merged.tree], marked=marked)
        copy = copies.save(store, replace(planned, steps=steps, inherited=below.tree if steps else None))
    assert copy.updating is not None
    head, base, tree = copy.updating
    to = trees.Destination(Path(copy.root), bare.folder, like=Path(copy.original), keeps_folders=not copy.branch)
    trees.write(bare.redirected, bare.result(), tree, to)
    target = copy.target if bare.tip_of(copy.target) else bare.checked_out()
    copy = replace(copy, target=target, head=head, base=base, updating=None, conflicts=[], is_behind=False)
    copy = replace(copy, marked=conflicts.unresolved(copy), delivered_with=None)
    if copy.merged and not copy.branch:
        folder_details.note_start(bare, Path(copy.root))
    copy = replace(copy, tip=None, merged=None, is_committed=False, is_set_up=False)  # These were of the old base.
    copy = replace(copy, submodules=bare.submodules(head, base))
    copy = stacking.with_the_rest(store, copy)
    start_again(bare, copy, tree)
    with store.write():
        for_person, for_model = conflicts.described(copy.marked)
        events.append(
            store, copy.card, actor, events.Note(text=Text("Brought in the newer work of your folder") + for_person)
        )
        comments.notify(store, copy.card, (WITH_STEPS if copy.steps else FOR_THE_MODEL) + for_model + _refused(copy))
        cards.clear_verdict(store, copy.card)
        run_state.remove(store, copy.card, "checked_again")
        cards.set_warning(store, copy.card, None)
        return copies.save(store, replace(copy, outcome=None, refusal=None, refusal_output=""))


def _refused(copy: Copy) -> str:
    if copy.refusal is None:
        return ""
    what = "The person's git hook refused your work" if "hook" in copy.refusal else "The check failed on that"
    also = " It fails without your changes too." if "unusable" in copy.refusal else ""
    where = "in a fresh copy, which has none of your ignored files or installed packages"
    return f"\n{what}, {where}.{also} Mend the cause.\n{copy.refusal_output}"


def start_again(bare: BareRepository, copy: Copy, tree: str) -> None:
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
