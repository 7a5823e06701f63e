"""The text of PDF, Word and Excel files."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time, timedelta
from io import BytesIO
from typing import Any

from board.errors import Problem, ToolError

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_MARKS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}


def read(data: bytes, kind: str) -> str:
    try:
        return "\n".join({"PDF": _pdf, "Word": _word, "Excel": _excel}[kind](data))
    except (Problem, MemoryError, ImportError):
        raise
    except Exception as error:  # These libraries raise errors of every kind for a broken file.
        raise ToolError(f"It is damaged, or no {kind} file; ask for another copy.") from error


def _pdf(data: bytes) -> list[str]:
    from agent.tools.integrations.readers import pdf_text

    return pdf_text.lines(data)


def _word(data: bytes) -> Iterator[str]:
    import docx
    from docx.oxml.parser import parse_xml

    document = docx.Document(BytesIO(data))
    yield from _blocks(document.element.body, {style.style_id: style.name or "" for style in document.styles})
    for part in document.part.package.iter_parts():
        name = part.partname.rpartition("/")[2].removesuffix(".xml").rstrip("0123456789")
        if name in ("header", "footer", "footnotes", "endnotes", "comments"):
            lines = [line for line in _blocks(parse_xml(part.blob), {}) if line.strip()]
            yield from [f"[{name.capitalize()}]", *lines] if lines else []


def _blocks(parent: Any, styles: dict[str, str]) -> Iterator[str]:
    """By the XML, as python-docx's paragraphs leave out tracked insertions, text boxes and form fields."""
    for element in parent:
        if element.tag == f"{_W}p":
            yield _lead(element, styles) + _words(element).rstrip()
        elif element.tag == f"{_W}tr":
            if element.find(f"{_W}trPr/{_W}del") is None:
                yield _row(_cells(element))
        else:
            yield from _blocks(element, styles)


def _cells(row: Any) -> Iterator[str]:
    """One for each column, so that what follows a merged cell stays under its heading."""
    yield from [""] * int(_setting(row, "trPr", "gridBefore") or 0)
    for cell in row:
        if cell.tag in (f"{_W}tc", f"{_W}sdt"):
            yield " ".join(_blocks(cell, {}))
            yield from [""] * (int(_setting(cell, "tcPr", "gridSpan") or 1) - 1)


def _setting(element: Any, group: str, name: str) -> str | None:
    found = element.find(f"{_W}{group}/{_W}{name}")
    return None if found is None else str(found.get(f"{_W}val", "true"))


def _lead(paragraph: Any, styles: dict[str, str]) -> str:
    style = styles.get(paragraph.style, "")
    if style.startswith("Heading ") and style[-1].isdigit():
        return "#" * int(style[-1]) + " "
    return "- " if style.startswith("List ") or paragraph.find(f"{_W}pPr/{_W}numPr") is not None else ""


def _words(element: Any) -> str:
    if element.tag in (f"{_W}pPr", f"{_W}del", f"{_W}moveFrom", _FALLBACK):
        return ""
    if str(element.tag).endswith("}t"):
        return element.text or ""
    words = _MARKS.get(element.tag) or "".join(map(_words, element))
    if element.tag == f"{_W}r" and words.strip():  # Without these marks, 10⁶ would read as 106.
        if _setting(element, "rPr", "vertAlign") == "superscript":
            words = f"<sup>{words}</sup>"
        if _setting(element, "rPr", "strike") in ("true", "1", "on"):
            words = f"~~{words}~~"
    return words + ("\n" if element.tag == f"{_W}p" else "")


def _excel(data: bytes) -> Iterator[str]:
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    values, formulas = (load_workbook(BytesIO(data), read_only=True, data_only=cached) for cached in (True, False))
    for shown, written in zip(values.worksheets, formulas.worksheets, strict=True):
        yield f"[Sheet {shown.title}{'' if shown.sheet_state == 'visible' else ', hidden'}]"
        shown.reset_dimensions()  # Some programs state a wrong size.
        written.reset_dimensions()
        for number, rows in enumerate(zip(shown.rows, written.rows, strict=True), 1):
            cells = [cell_text(*pair) for pair in zip(*rows, strict=True)]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield f"{number} {_row(cells)}"


def cell_text(shown: Any, written: Any) -> str:
    value = shown.value
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    elif isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        value = f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    elif type(value) in (int, float):
        value = _number(value, shown.number_format)
    if written.data_type != "f":
        return "" if value is None else str(value)
    formula = str(getattr(written.value, "text", written.value))
    return formula if value is None else f"{value} ({formula})"


def _number(value: float, pattern: str) -> str:
    """Unrounded. A percent sign that is quoted or escaped is only a label, and scales nothing."""
    if "%" in re.sub(r'"[^"]*"|[\\_*].|\[[^]]*]', "", pattern):
        return f"{value * 100:.15g}%"
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"
    if re.fullmatch("0+", pattern) and digits.isdigit():  # Postal codes and the like.
        return digits.zfill(len(pattern))
    return f"{digits}%" if "%" in pattern.replace("_%", "") else digits


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"
