"""A card's changes as text, for a model or a record."""

from agent.workspace.checkpoints import diffs
from board.cards import CardSummary
from board.db.store import Store
from board.home import Home
from board.runs.edits import Span

MOST_FILES = 200


def of(store: Store, card: CardSummary) -> str:
    """Without the work of a plan's earlier steps. The same changes give the same text. It blocks."""
    spans = list(diffs.of(store, card, only_its_own=True).items()) if diffs.is_recorded(store, card) else []
    more = [f"And {len(spans) - MOST_FILES:,} more files."] if len(spans) > MOST_FILES else []
    return "\n".join([*(_of_a_file(store.home, path, span) for path, span in spans[:MOST_FILES]), *more])


def _of_a_file(home: Home, path: str, span: Span) -> str:
    lines = diffs.lines(home, span)
    if lines is None:
        return f"{path}: {diffs.remark(span)}, not text ({span.after.content[:12] if span.after else 'gone'})"
    return "\n".join([f"{path}: {diffs.remark(span)}", *(line.sign + line.text for line in lines)])
