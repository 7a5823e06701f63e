"""The shape of a table or a workbook, for a model that is shown only its first rows."""

import csv
import io
from contextlib import suppress
from itertools import pairwise

_SHEET = "[Sheet "
MOST_SHEETS = 50


def is_workbook(lines: list[str]) -> bool:
    return lines[0].startswith(_SHEET)


def shape(path: str, lines: list[str]) -> str:
    """A line to go before the rows; empty for a file that is no table."""
    if is_workbook(lines):
        starts = [at for at, line in enumerate(lines) if line.startswith(_SHEET)]
        sheets = [
            f"{lines[at].removeprefix(_SHEET)[:-1]} (rows: {end - at - 1:,}; offset={at + 1})"
            for at, end in pairwise([*starts, len(lines)])
        ]
        return f"[Sheets ({len(sheets)}): {', '.join(sheets[:MOST_SHEETS])}. A command can work on all of it.]\n"
    if path.lower().endswith((".csv", ".tsv")):
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO("\n".join(lines)), delimiter=max(",;\t", key=lines[0].count))
            size = f"{len(next(rows)):,} columns, with {sum(map(bool, rows)):,} rows below the first"
            return f"[A table of {size}. A command can work on all of it.]\n"
    return ""
