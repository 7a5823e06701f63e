"""A workbook's cells as a spreadsheet program shows them, for the window's preview."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from io import BytesIO
from itertools import islice
from typing import Any

from agent.tools.integrations.readers.documents import cell_text

_LABEL = r'(?:"[^"]*"|\\.|[$€£¥₩₹ ])*'
_FIXED_POINT = re.compile(rf"({_LABEL})(#,##)?0(?:\.(0+))?(%?)({_LABEL})")


def read(data: bytes, most_rows: int, most_columns: int) -> list[tuple[str, list[list[str]]]]:
    """Each visible sheet's name, and its rows that are not empty."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    values, formulas = (load_workbook(BytesIO(data), read_only=True, data_only=cached) for cached in (True, False))
    sheets = []
    for shown, written in zip(values.worksheets, formulas.worksheets, strict=True):
        if shown.sheet_state == "visible":
            shown.reset_dimensions()  # Some programs state a wrong size.
            written.reset_dimensions()
            pairs = zip(shown.rows, written.rows, strict=True)
            rows = (list(map(_cell, row[:most_columns], sources)) for row, sources in pairs)
            sheets.append((shown.title, list(islice(filter(any, rows), most_rows))))
    return sheets


def _cell(shown: Any, written: Any) -> str:
    """A formula that no program has calculated yet is shown as it was written."""
    if type(shown.value) in (int, float):
        positive = re.sub(r"\[\$([^]-]*)[^]]*]", r'"\1"', shown.number_format.partition(";")[0])
        if pattern := _FIXED_POINT.fullmatch(re.sub(r"[_*].", "", positive)):
            return _number(shown.value, *pattern.groups(""))
    return cell_text(shown, written if shown.value is None else shown)


def _number(value: float, before: str, thousands: str, decimals: str, percent: str, after: str) -> str:
    with localcontext(rounding=ROUND_HALF_UP):
        digits = f"{abs(Decimal(str(value))) * (100 if percent else 1):{',' if thousands else ''}.{len(decimals)}f}"
    return re.sub(r'["\\]', "", f"{'-' if value < 0 else ''}{before}{digits}{percent}{after}")
