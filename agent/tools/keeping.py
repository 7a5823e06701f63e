"""In place, nothing is written over until a copy of it is kept, or the person has agreed to do without."""

from agent.config.budget import RunStopped
from agent.tools.context import RunContext
from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from board import cards
from board.cards import run_state
from board.translatable import Text


class NoUndo(RunStopped):
    def __init__(self, why: str) -> None:
        cause = Text("{why}, so its next step could destroy files for good", why=why)
        super().__init__(cause, "let it go on without undo, or give it another folder", kind="no_undo")


def require_copies(context: RunContext, only: str | None = None) -> None:
    """Of the whole workspace, or of `only` that file. Call it after a checkpoint."""
    taken, backend = context.state.tracker.snapshot, context.settings.backend
    if not context.state.tracker.is_the_persons:
        return
    if backend not in ON_THIS_MACHINE:
        why = Text("The {backend} backend keeps no copies of your files", backend=backend)
    elif (only in taken.left_out and only in taken.entries) if only is not None else taken.has_unkept_files:
        why = Text("Its folder is too large to keep a copy of, or has a file that cannot be read")
    else:
        return
    root = cards.summary(context.store, context.card.root)
    if run_state.get(context.store, root.run_of or root.id, "goes_without_undo") != root.folder:
        raise NoUndo(why)
