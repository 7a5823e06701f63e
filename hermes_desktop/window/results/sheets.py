"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

MOST_ROWS, MOST_COLUMNS = 10_000, 200
_SEPARATOR_LINE = re.compile(r'(?i)"?sep=([,;\t|])"?[,;\t]*\n')  # As Excel writes it.
_NUMBER = re.compile(r"[-+−–~≈(]?\s?[$€£¥₩₹]?\s?[-+−]?\.?\d[\d.,'’\s]*(e[-+]?\d+)?\s?(%|[$€£¥₩₹×x원]|[kKMB])?\)?")


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[list[str]]  # All of one length.
    is_cut: bool
    has_headings: bool
    numeric: list[bool]  # For each column,
    longest: list[str]  # and its longest cell.

    @classmethod
    def of(cls, name: str, every_row: Iterable[list[str]]) -> "Sheet":
        rows = list(islice(filter(any, every_row), MOST_ROWS + 1))
        width = max((max(at for at, cell in enumerate(row, 1) if cell) for row in rows), default=0)
        is_cut, width = len(rows) > MOST_ROWS or width > MOST_COLUMNS, min(width, MOST_COLUMNS)
        rows = [row[:width] + [""] * (width - len(row)) for row in rows[:MOST_ROWS]]
        columns = list(zip(*rows, strict=True))
        has_headings = len(rows) > 1 and all(rows[0][1:]) and not all(map(is_number, rows[0]))
        numeric = [are_numbers(column[1:200]) for column in columns]
        return cls(name, rows, is_cut, has_headings, numeric, [max(column, key=len) for column in columns])


def is_number(cell: str) -> bool:
    return len(cell) < 60 and bool(_NUMBER.fullmatch(cell.strip()))


def are_numbers(cells: Iterable[str]) -> bool:
    """Or formulas, and only most of them: a column of amounts may have a dash or a remark."""
    kinds = Counter(is_number(cell) or cell[0] == "=" for cell in cells if cell.strip())
    return kinds[True] > kinds[False]


def from_csv(text: str) -> Sheet:
    """Raises `csv.Error` for a quote that is not closed, which would swallow the rows after it."""
    if stated := _SEPARATOR_LINE.match(text):
        return Sheet.of("", _rows(text[stated.end() :], stated[1]))
    return Sheet.of("", _rows(text, max("\t;,|", key=lambda separator: _fit(text[:100_000], separator))))


def as_csv(rows: Iterable[list[str]], separator: str) -> str:
    written = io.StringIO()
    csv.writer(written, delimiter=separator, lineterminator="\n").writerows(rows)
    return written.getvalue()


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)


def _fit(text: str, separator: str) -> int:
    """How many of the first rows it splits into the same number of cells. `csv.Sniffer` fails on a title line."""
    widths = Counter[int]()
    with suppress(csv.Error):
        for row in islice(_rows(text, separator), 100):
            widths[len(row)] += 1
    return max((count for width, count in widths.items() if width > 1), default=0) or -(separator != "\t")
