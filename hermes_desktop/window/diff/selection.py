"""The cursor in a diff, and the text between it and where a selection began."""

from typing import NamedTuple

from hermes_desktop.window.diff.file_diff import NEW, Row
from hermes_desktop.window.diff.layout import Block, Layout

END = 1 << 30  # A column past the end of any line.


class Point(NamedTuple):
    y: int  # The top of its row.
    column: int = 0


class Selection:
    def __init__(self) -> None:
        self.anchor = self.cursor = Point(0)
        self.side = NEW  # In a split file, it stays on one.

    @property
    def is_empty(self) -> bool:
        return self.anchor == self.cursor

    def move(self, to: Point, extends: bool = False) -> None:
        self.anchor, self.cursor = self.anchor if extends else to, to

    def columns(self, block: Block, side: int, y: int) -> range | None:
        """Those of a line that are selected."""
        first, last = sorted((self.anchor, self.cursor))
        if self.is_empty or not first.y <= y <= last.y or (block.is_split and side != self.side):
            return None
        return range(first.column if y == first.y else 0, last.column if y == last.y else END)

    def text(self, layout: Layout) -> str:
        """With nothing selected, the cursor's line."""
        first, last = sorted((self.anchor, self.cursor))
        parts = (self._part(block, row, y) for block, row, y in layout.rows(first.y, last.y))
        return "\n".join(part for part in parts if part is not None)

    def _part(self, block: Block, row: Row, y: int) -> str | None:
        side = block.side_of(row, self.side)
        columns = range(END) if self.is_empty else self.columns(block, side, y)
        return None if columns is None else block.file.lines[side][row.line(side) or 0][columns.start : columns.stop]
