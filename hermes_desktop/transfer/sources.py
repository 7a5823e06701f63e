"""Telling what a path holds, and handing it to its reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from board import text
from board.cards import checklists
from board.errors import BadInput
from board.home import Home
from hermes_desktop.transfer import export_loader
from hermes_desktop.transfer.records import Haul

Dates = Literal["dmy", "mdy"]
JSON_BYTES = 200_000_000
_HEAD = 4096
_CHECKLISTS = (".md", ".markdown", ".mdown")
_SHEETS = (".csv", ".tsv", ".tab")


def is_state_file(home: Home, path: Path) -> bool:
    """Under any name. Even reading it as a plain file would drop this process's locks."""
    return path.exists() and any(each.exists() and path.samefile(each) for each in home.root.glob("state.db*"))


def check(home: Home, path: Path) -> None:
    if not path.exists():
        raise BadInput(f"{path} does not exist; check the path.")
    if path.samefile(home.root) or is_state_file(home, path):
        raise BadInput(f"{path} is this app's own data; choose a Hermes Agent home, or a file to import.")
    if not (path.is_dir() or path.is_file()):
        raise BadInput(f"{path} is neither a file nor a folder; save it as a file first.")


def is_export(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() not in (*_CHECKLISTS, *_SHEETS) and export_loader.is_export(path)


@contextmanager
def read(path: Path, dates: Dates | None) -> Iterator[Haul]:
    """Anything but an export of ours."""
    if path.is_file():
        yield _file(path, dates)
        return
    from hermes_desktop.transfer.readers import hermes

    if not hermes.is_home(path):
        raise BadInput(f"{path} is not a Hermes Agent home; choose that folder (usually ~/.hermes), or a file.")
    with hermes.read(path) as haul:
        yield haul


def _file(path: Path, dates: Dates | None) -> Haul:
    from hermes_desktop.transfer.readers import checklist, trello
    from hermes_desktop.transfer.readers.spreadsheet import sheet_reader

    head, ending = _head(path).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n"), path.suffix.lower()
    if head.startswith(b"SQLite format 3"):
        raise BadInput(f"{path} is a database; import Hermes Agent's whole folder, or restore a backup of this app.")
    if ending in _SHEETS:
        return sheet_reader.read(path, dates)
    if ending == ".json" or (head.startswith(b"{") and ending not in _CHECKLISTS):
        if path.stat().st_size > JSON_BYTES:
            raise BadInput(f"{path} is over the limit of {JSON_BYTES // 1_000_000} MB; export a smaller board.")
        document = text.load_json(text.parse(path.read_bytes(), str(path), JSON_BYTES)[0], str(path))
        if not trello.is_board(document):
            raise BadInput(f"{path} is neither a Trello board nor an export of this app; choose one of those.")
        return trello.read(document)
    if ending in _CHECKLISTS or checklists.boxes(head.decode("latin-1")):
        return checklist.read(path)
    return sheet_reader.read(path, dates)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD)
