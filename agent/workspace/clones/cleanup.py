"""A schedule in a repository makes a clone for each run. Those in which nothing was done are not kept."""

import shutil

from agent.workspace.clones import bare_repository
from agent.workspace.clones.bare_repository import BareRepository
from board import cards
from board.cards import clones, run_state
from board.db.store import Store
from board.errors import Problem

_IDLE = """
SELECT id FROM clones JOIN cards USING (id) WHERE run_of IS NOT NULL AND status IN ('done', 'archived')
AND json_extract(verdict, '$.changed_nothing') AND json_extract(data, '$.tip') IS NULL AND id = coalesce(?, id)
AND NOT EXISTS (SELECT 1 FROM run_state WHERE card_id = id AND name = 'clone_kept')
"""


def remove_unused(store: Store) -> None:
    for clone in filter(None, (clones.find(store, row[0]) for row in store.rows(_IDLE, None))):
        bare = BareRepository(store.home, clone)
        with bare_repository.locked(store.home, clone.repository):
            try:
                is_untouched = not (clone.merged or clone.branched) and bare.result() == bare.git.tree_of(clone.base)
            except Problem:
                is_untouched = False
            with store.write():
                if not store.rows(_IDLE, clone.card):
                    continue
                if not is_untouched:
                    run_state.put(store, clone.card, "clone_kept", True)
                    continue
                clones.forget(store, clone.card)
                cards.set_workspace(store, clone.card, cards.summary(store, clone.card).folder)
            for folder in (clone.root, bare.folder):
                shutil.rmtree(folder, ignore_errors=True)
