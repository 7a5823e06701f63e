"""The form of a board's CSV file, which its writer and its reader share."""

import re

HEADINGS = [
    "Card", "Title", "Status", "Board", "Labels", "Priority", "Due", "After", "Created", "Moved",
    "Description", "Result",
]  # fmt: skip
CONTINUED = " (continued)"
MOST_CHARACTERS = 16_000  # Excel holds 32,767 UTF-16 units in a cell, and spills the rest into new rows.

_SIGN = r"[=+\-@＝＋－＠]"
# Where the list separator is a semicolon, a spreadsheet may start a cell after one, and at each line.
_START, _FILLER = r"(?:^|(?<=[;\r\n]))", r"(?:['\"]|[^\S\r\n])*+"
_FORMULA = re.compile(rf"{_START}(?={_FILLER}{_SIGN})|^(?='*[\t\r\n])")
_GUARD = re.compile(rf"{_START}'(?={_FILLER}{_SIGN})|^'(?='*[\t\r\n])")


def guard(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub("'", text)


def unguard(cell: str) -> str:
    return _GUARD.sub("", cell) if "'" in cell else cell
