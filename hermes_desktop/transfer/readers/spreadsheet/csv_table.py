"""Finding the table in a CSV or TSV file: its separator, its headings and its rows."""

import csv
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from board.errors import BadInput
from board.translatable import Text, texts
from hermes_desktop.transfer.mapping import identity
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.readers.spreadsheet import synonyms
from hermes_desktop.transfer.records import MOST_CARDS, Comment

if TYPE_CHECKING:
    from _csv import Reader

Row = tuple[int, list[str]]  # With the line on which it starts.

_MOST_COLUMNS = 16_384
_NO_SEPARATOR = "\x1f"
_HINT = re.compile(r'(?i)"?sep=(.)"?[,;\t]*\n')
# `gh issue list` prints no headings into a pipe.
_GH_ROW = re.compile(r'(?im)^"?\d+(?:\.0)?"?([\t,;])"?(open|closed)"?\1')
_GH_HEADINGS = ["Number", "State", "Title", "Labels", "Updated"]


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[Row]  # None is blank, or longer than the headings.
    above: list[int]  # The lines with text above the headings.
    is_from_gh: bool
    # What a tool says by the order of its rows, which its dialect works out. Rows are known by their lines.
    parents: dict[int, int] = field(default_factory=dict)
    comments: dict[int, list[Comment]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    language: str | None = None  # Of its dates.

    @cached_property
    def _names(self) -> list[str]:
        return [synonyms.fold(heading) for heading in self.headings]

    def named(self, row: list[str]) -> dict[str, str]:
        """Its cells by folded heading. One that it lacks is empty."""
        return defaultdict(str, zip(self._names, map(str.strip, row), strict=False))

    def changed(self, row: list[str], /, **cells: str) -> list[str]:
        """With those cells replaced, and as long as the headings."""
        return [cells.get(name, row[index] if index < len(row) else "") for index, name in enumerate(self._names)]


def read(content: str, path: Path, named: Container[str] = ()) -> Table:
    """`named` has the headings that the person has given a meaning."""
    csv.field_size_limit(max(csv.field_size_limit(), entry_limits.FILE_BYTES))
    separators = ",;\t|"
    if hint := _HINT.match(content):
        content, separators = content[hint.end() - 1 :], hint[1].replace('"', ",")
    gh = _GH_ROW.search(content[:2000])
    found = _find_headings(content[: gh.start()] if gh else content, separators, named)
    if gh and not (found and len(found[1][1]) > 2):
        separator, start, headings = gh[1], content.count("\n", 0, gh.start()), _GH_HEADINGS
    elif found := found or _widest_row(content, separators):
        separator, (start, headings) = found
    else:
        raise BadInput("{path} is empty", "choose a file with a row of headings and a row for each card", path=path)
    is_from_gh = headings is _GH_HEADINGS
    if len(headings) > _MOST_COLUMNS:
        remedy = Text("remove those that you do not need")
        raise BadInput("{path} is over the limit of {columns:,} columns", remedy, path=path, columns=_MOST_COLUMNS)
    if content.count("\n") > MOST_CARDS:
        filled = (cells for cells in _reader(content, separator) if "".join(cells).strip())
        before = sum(1 for _ in _records(content, separator, until=start))
        if next(islice(filled, before + MOST_CARDS, None), None):
            raise entry_limits.too_many(path)
    rows, above, folded = [], [], [heading.strip().casefold() for heading in headings]
    for line, cells in _checked(content, separator, path):
        if line < start + is_from_gh:
            above.append(line)
        elif "".join(cells[len(headings) :]).strip():
            cause = Text("there are {cells} cells for {columns} columns", cells=len(cells), columns=len(headings))
            remedy = Text("put double quotes around a cell that holds the separator, or add the missing heading")
            raise entry_limits.error_at(path, line, cause, remedy)
        elif line > start and (len(cells) == 1 or [cell.strip().casefold() for cell in cells] != folded):
            rows.append((line, cells[: len(headings)]))
    return Table([" ".join(heading.split()) for heading in headings], rows, above, is_from_gh)


def _find_headings(content: str, separators: str, named: Container[str]) -> tuple[str, Row] | None:
    """The row with the most known names, no further down than the first one that is as wide as the table."""
    found: list[tuple[tuple[int, int, int], str, Row]] = []
    for separator in separators:
        top = _top(content, separator)
        widths = [sum(bool(cell.strip()) for cell in cells) for _, cells in top]
        for (line, cells), width in zip(top, widths, strict=True):
            roles = {role[0] for role in map(synonyms.role, cells) if role}
            chosen = sum(identity(cell) in named for cell in cells if len(cell) < 200)
            if chosen or roles & {"title", "body"}:
                found.append(((len(roles) + chosen, width, -line), separator, (line, cells)))
            if width == max(widths) and (width > 2 or chosen or roles & {"title", "body"}):
                break
    if not found:
        return None
    _, separator, row = max(found)
    return separator if len(row[1]) > 1 else _NO_SEPARATOR, row


def _widest_row(content: str, separators: str) -> tuple[str, Row] | None:
    """Where no heading is known: the first row that is as long as any, by the separator that most rows agree on."""
    found: list[tuple[tuple[bool, int, int], str, Row]] = []
    for separator in separators:
        if top := _top(content, separator):
            ends = [max(index for index, cell in enumerate(cells) if cell.strip()) for _, cells in top]
            row = top[ends.index(max(ends))]
            alike = sum(len(cells) == len(row[1]) for _, cells in top)
            found.append(((len(row[1]) > 1 and 2 * alike > len(top), alike, len(row[1])), separator, row))
    if not found:
        return None
    _, separator, row = max(found)
    return separator if len(row[1]) > 1 else _NO_SEPARATOR, row


def _top(content: str, separator: str) -> list[Row]:
    return list(islice(_records(content[:500_000] + "\n", separator), 50))


def _reader(content: str, separator: str, strict: bool = False) -> "Reader":
    return csv.reader(entry_limits.lines_of(content), delimiter=separator, skipinitialspace=True, strict=strict)


def _records(content: str, separator: str, until: float = float("inf")) -> Iterator[Row]:
    reader, line = _reader(content, separator), 1
    for cells in reader:
        if line > until:
            return
        if "".join(cells).strip():
            yield line, cells
        line = reader.line_num + 1


def _is_well_quoted(content: str, separator: str) -> bool:
    try:
        for _ in _reader(re.sub(r'" +', '"', content), separator, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _checked(content: str, separator: str, path: Path) -> Iterator[Row]:
    """A quote that is never closed would swallow the rows after it."""
    if _is_well_quoted(content, separator):
        yield from _records(content, separator)
        return
    lines = content.split("\n")
    if separator in ("\t", _NO_SEPARATOR) and len({text.count(separator) for text in lines if text.strip()}) == 1:
        # Programs that print tabs quote nothing.
        yield from ((number, text.split(separator)) for number, text in enumerate(lines, 1) if text.strip())
        return
    for line, cells in _records(content, separator):
        breaks = sum(cell.count("\n") for cell in cells)
        if breaks and not _is_well_quoted("\n".join(lines[line - 1 : line + breaks]) + "\n", separator):
            raise entry_limits.error_at(
                path, line, *texts("a quote is not closed", 'close it, and write a quote in a cell as ""')
            )
        yield line, cells
