"""One file of a diff, as rows of an old and a new line."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtGui import QImage

from agent.workspace.checkpoints import diffs, line_diff
from hermes_desktop.window.diff.syntax import Colouring

OLD, NEW = 0, 1
MOST_COMPARED = 900  # Pairs of lines in one change, to put those that are alike side by side.
LEAST_ALIKE = 0.5


class Row(NamedTuple):
    """Each side's line, from 0."""

    old: int | None
    new: int | None

    def line(self, side: int) -> int | None:
        return self.new if side == NEW else self.old


class Chunk(NamedTuple):
    is_changed: bool
    lines: tuple[range, range]  # Old and new.
    split: list[Row]
    unified: list[Row]


@dataclass(eq=False)
class FileDiff:
    change: diffs.File
    lines: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))
    is_text: bool = True
    pictures: tuple[QImage | None, QImage | None] = (None, None)
    opened: list[range] = field(default_factory=list)  # The context that was asked for, as new lines.

    def __post_init__(self) -> None:
        """It takes long for a large file."""
        self.path, self.span = self.change.path, self.change.span
        self.chunks = [self._chunk(stretch) for stretch in line_diff.compare(*self.lines)]
        changed = [chunk for chunk in self.chunks if chunk.is_changed]
        self.removed = sum(len(chunk.lines[OLD]) for chunk in changed)
        self.added = sum(len(chunk.lines[NEW]) for chunk in changed)
        pairs = [(old, new) for chunk in changed for old, new in chunk.split if old is not None and new is not None]
        self.partners = dict(pairs), {new: old for old, new in pairs}  # For each side, the line that a line replaces.
        self.colourings = (
            Colouring(self.change.renamed_from or self.path, self.lines[OLD]),
            Colouring(self.path, self.lines[NEW]),
        )
        self.columns = max(map(_columns, self.lines[OLD] + self.lines[NEW]), default=0)

    def version(self, side: int) -> str:
        entry = self.span.after if side == NEW else self.span.before
        return entry.content if entry else ""

    def _chunk(self, stretch: line_diff.Stretch) -> Chunk:
        if not stretch.is_changed:
            rows = list(map(Row, stretch.old, stretch.new))
            return Chunk(False, (stretch.old, stretch.new), rows, rows)
        unified = [Row(line, None) for line in stretch.old] + [Row(None, line) for line in stretch.new]
        split, old_at, new_at = list[Row](), stretch.old.start, stretch.new.start
        for old, new in self._alike(stretch.old, stretch.new):
            split += [*_beside(range(old_at, old), range(new_at, new)), Row(old, new)]
            old_at, new_at = old + 1, new + 1
        split += _beside(range(old_at, stretch.old.stop), range(new_at, stretch.new.stop))
        return Chunk(True, (stretch.old, stretch.new), split, unified)

    def _alike(self, removed: range, added: range) -> list[tuple[int, int]]:
        """The most alike are paired first, and no two pairs cross."""
        if not 1 < len(removed) * len(added) <= MOST_COMPARED:
            return []
        old_words = {line: line_diff.words(self.lines[OLD][line]) for line in removed}
        new_words = {line: line_diff.words(self.lines[NEW][line]) for line in added}
        scores = [(-line_diff.likeness(old_words[old], new_words[new]), old, new) for old in removed for new in added]
        pairs: list[tuple[int, int]] = []
        for _, old, new in sorted(score for score in scores if -score[0] >= LEAST_ALIKE):
            if all((old - other_old) * (new - other_new) > 0 for other_old, other_new in pairs):
                pairs.append((old, new))
        return sorted(pairs)


def _beside(removed: range, added: range) -> list[Row]:
    return [Row(old, new) for old, new in zip_longest(removed, added)]


def _columns(line: str) -> int:
    """At most: a character that is not ASCII may be twice as wide."""
    return len(line.expandtabs(4)) + len(line) - len(line.encode("ascii", "ignore"))
