"""Reading a card's file for its preview. It can be slow, so it is not for the window's thread."""

import asyncio
import csv
from dataclasses import dataclass
from pathlib import PurePath

from PySide6.QtGui import QImage

from board import text
from board.errors import BadInput, ToolError
from board.translatable import Text
from hermes_desktop.window.results import pdfs, pictures, sheets
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.results.pdfs import Pdf
from hermes_desktop.window.results.sheets import Sheet

MOST_TEXT_MB, MOST_DOCUMENT_MB = 10, 50
_WORKBOOKS = (".xlsx", ".xlsm")


@dataclass(frozen=True)
class Markdown:
    text: str


@dataclass(frozen=True)
class PlainText:
    text: str
    note: str = ""
    is_prose: bool = False


@dataclass(frozen=True)
class Workbook:
    sheets: list[Sheet]


Preview = Markdown | PlainText | Workbook | Pdf | QImage


def read(folder: CardFolder, name: str) -> Preview:
    """Raises a `Problem` that says why a file has no preview."""
    suffix = PurePath(name).suffix.lower()
    if suffix in pictures.SUFFIXES:
        return pictures.read(folder, name)
    if suffix in _WORKBOOKS:
        return _workbook(folder.read(name, MOST_DOCUMENT_MB), name)
    if suffix == ".pdf":
        return pdfs.read(folder.read(name, MOST_DOCUMENT_MB), name)
    if suffix == ".docx":
        return _word(folder.read(name, MOST_DOCUMENT_MB), name)
    try:
        content = text.unix(text.decode(folder.read(name, MOST_TEXT_MB))[0])
    except text.NotText as error:
        raise BadInput("There is no preview for a file such as {name}", name=name) from error
    if not content.strip():
        raise BadInput("{name} is empty", name=name)
    if suffix in (".csv", ".tsv"):
        try:
            return Workbook([sheets.from_csv(content)])
        except csv.Error:
            return PlainText(content, Text("It cannot be read as a table, so it is shown as text."))
    return Markdown(content) if suffix in (".md", ".markdown") else PlainText(content)


def _workbook(data: bytes, name: str) -> Workbook:
    from agent.tools.integrations import readers

    limits = {"most_rows": sheets.MOST_ROWS + 1, "most_columns": sheets.MOST_COLUMNS + 1}
    try:
        found = asyncio.run(readers.in_subprocess("workbook", data, **limits))
    except ToolError as error:
        raise BadInput("{name} cannot be read: it is damaged, too large or has a password", name=name) from error
    if not any(rows for _, rows in found):
        raise BadInput("{name} is empty", name=name)
    return Workbook([Sheet.of(title, rows) for title, rows in found])


def _word(data: bytes, name: str) -> PlainText:
    from agent.tools.integrations import readers

    try:
        content = asyncio.run(readers.document("Word", data))
    except ToolError as error:
        raise BadInput(
            "No text can be read from {name}: it is scanned, damaged or has a password", name=name
        ) from error
    return PlainText(content, Text("Only its text is shown. Open it to see its pages."), is_prose=True)
