"""Where everything in a diff is, from top to bottom. It takes a time for each change, and none for each line."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from agent.workspace.checkpoints.diffs import CONTEXT
from hermes_desktop.window.diff import pictures
from hermes_desktop.window.diff.file_diff import NEW, OLD, Chunk, FileDiff, Row
from hermes_desktop.window.diff.loading import Place

ROW, GAP, HEADER, NOTE = 22, 24, 36, 44  # Heights.
EXPANDED_AT_ONCE = 100
Kind = Literal["header", "same", "changed", "gap", "note", "pictures", "comment"]


@dataclass(slots=True)
class Block:
    kind: Kind
    file: FileDiff
    top: int
    height: int
    is_split: bool = False
    rows: Sequence[Row] = ()
    lines: tuple[range, ...] = (
        range(0),
        range(0),
    )  # The old and new ones that a gap hides, or that its rows are among.

    @property
    def has_code(self) -> bool:
        return self.kind in ("same", "changed")

    def row_at(self, y: int) -> Row:
        return self.rows[(y - self.top) // ROW]

    def side_of(self, row: Row, wanted: int) -> int:
        """The side whose line stands for the row."""
        side = wanted if self.is_split else NEW
        return side if row.line(side) is not None else 1 - side

    def next_to_show(self) -> list[range]:
        """Of a gap: the lines that are nearest to a change."""
        lines, half = self.lines[NEW], EXPANDED_AT_ONCE // 2
        if lines.start == 0:
            return [lines[-EXPANDED_AT_ONCE:]]
        if lines.stop == len(self.file.lines[NEW]):
            return [lines[:EXPANDED_AT_ONCE]]
        return [lines[:half], lines[-half:]]


class Inset(NamedTuple):
    """Room for a comment, under its line."""

    key: int
    place: Place
    height: int


def splits(file: FileDiff, is_split: bool) -> bool:
    """A file that was made or deleted has only one side to show."""
    return is_split and all(file.lines)


class Layout:
    def __init__(
        self,
        files: Sequence[FileDiff] = (),
        is_split: bool = False,
        folded: Container[str] = (),
        insets: Sequence[Inset] = (),
        width: int = 0,
    ) -> None:
        self.blocks: list[Block] = []
        self.height = 0
        self.inset_tops: dict[int, int] = {}
        self.headers: dict[str, int] = {}  # Each path's first block.
        self.bottoms: dict[str, int] = {}
        for file in files:
            self.headers[file.path] = len(self.blocks)
            self._add("header", file, HEADER)
            if file.path not in folded:
                own = [inset for inset in insets if inset.place.path == file.path]
                self._add_file(file, splits(file, is_split), own, width)
            self.bottoms[file.path] = self.height
        self._tops = [block.top for block in self.blocks]

    def at(self, y: int) -> Block | None:
        return self.blocks[bisect_right(self._tops, y) - 1] if 0 <= y < self.height else None

    def between(self, top: int, bottom: int) -> list[Block]:
        return self.blocks[max(0, bisect_right(self._tops, top) - 1) : bisect_right(self._tops, bottom)]

    def row_top(self, y: int) -> int:
        """Of the row or block that is nearest to there."""
        y = max(0, min(y, self.height - 1))
        block = self.at(y)
        return 0 if block is None else y - (y - block.top) % ROW if block.has_code else block.top

    def rows(self, top: int, bottom: int) -> Iterator[tuple[Block, Row, int]]:
        """The lines of code from one height to another, each with its own."""
        for block in self.between(top, bottom):
            if block.has_code:
                first = max(0, (top - block.top) // ROW)
                for at in range(first, min(len(block.rows), (bottom - block.top) // ROW + 1)):
                    yield block, block.rows[at], block.top + at * ROW

    def place_at(self, y: int, wanted: int = NEW) -> Place | None:
        """With the line -1, for what is not one."""
        if (block := self.at(y)) is None:
            return None
        if not block.has_code:
            return Place(block.file.path, NEW, block.lines[NEW].start if block.kind == "gap" else -1)
        side = block.side_of(row := block.row_at(y), wanted)
        return Place(block.file.path, side, row.line(side) or 0)

    def top_of(self, place: Place) -> int | None:
        """Of the line; or else of the gap that hides it, or of its file."""
        if (first := self.headers.get(place.path)) is None:
            return None
        for block in self.between(self.blocks[first].top, self.bottoms[place.path] - 1) if place.line >= 0 else ():
            if place.line in block.lines[place.side]:
                if block.kind == "gap":
                    return block.top
                if (at := _index(block.rows, place)) is not None:
                    return block.top + at * ROW
        return self.blocks[first].top

    def _add(self, kind: Kind, file: FileDiff, height: int) -> Block:
        self.blocks.append(Block(kind, file, self.height, height))
        self.height += height
        return self.blocks[-1]

    def _add_file(self, file: FileDiff, is_split: bool, insets: list[Inset], width: int) -> None:
        if any(file.pictures):
            self._add("pictures", file, pictures.height(file.pictures, width))
        elif not (file.added or file.removed):
            self._add("note", file, NOTE)
        if not (file.added or file.removed or insets):
            return
        first, last = file.chunks[0], file.chunks[-1]
        for chunk in file.chunks:
            own = insets and [inset for inset in insets if inset.place.line in chunk.lines[inset.place.side]]
            rows = chunk.split if is_split else chunk.unified
            if chunk.is_changed or (len(rows) <= 2 * CONTEXT and chunk is not first and chunk is not last):
                self._add_rows(file, chunk, is_split, rows, own)
            else:
                self._add_context(file, chunk, is_split, own)

    def _add_context(self, file: FileDiff, chunk: Chunk, is_split: bool, insets: list[Inset]) -> None:
        old, new = chunk.lines
        shown = [(lines.start - new.start, lines.stop - new.start) for lines in file.opened]
        if chunk is not file.chunks[0]:
            shown.append((0, CONTEXT))
        if chunk is not file.chunks[-1]:
            shown.append((len(new) - CONTEXT, len(new)))
        for inset in insets:
            at = inset.place.line - (old if inset.place.side == OLD else new).start
            shown.append((at - CONTEXT, at + CONTEXT + 1))
        done = 0
        for start, stop in [*sorted(shown), (len(new), len(new))]:
            start, stop = min(start, len(new)), min(stop, len(new))
            if start > done + 1:  # A single line takes no more room than a gap would.
                gap = self._add("gap", file, GAP)
                gap.is_split, gap.lines = is_split, (old[done:start], new[done:start])
                done = start
            if stop > done:
                self._add_rows(file, chunk, is_split, chunk.split[done:stop], insets)
                done = stop

    def _add_rows(self, file: FileDiff, chunk: Chunk, is_split: bool, rows: list[Row], insets: list[Inset]) -> None:
        if not insets:
            kind: Kind = "changed" if chunk.is_changed else "same"
            self.blocks.append(Block(kind, file, self.height, len(rows) * ROW, is_split, rows, chunk.lines))
            self.height += len(rows) * ROW
            return
        done = 0
        for at, inset in sorted((at, inset) for inset in insets if (at := _index(rows, inset.place)) is not None):
            if at >= done:
                self._add_rows(file, chunk, is_split, rows[done : at + 1], [])
                done = at + 1
            self.inset_tops[inset.key] = self._add("comment", file, inset.height).top
        if done < len(rows):
            self._add_rows(file, chunk, is_split, rows[done:], [])


def _index(rows: Sequence[Row], place: Place) -> int | None:
    side, line = place.side, place.line
    return next((at for at, row in enumerate(rows) if row[side] == line), None)
