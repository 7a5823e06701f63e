"""Telling what a path holds, and handing it to its reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from board import remedies, text
from board.cards import checklists
from board.errors import BadInput
from board.home import Home
from board.translatable import Text
from hermes_desktop.transfer import export_loader
from hermes_desktop.transfer.mapping import Mapping
from hermes_desktop.transfer.records import Records

Dates = Literal["dmy", "mdy"]
JSON_BYTES = 200_000_000
_HEAD = 4096
_CHECKLISTS = (".md", ".markdown", ".mdown")
_SHEETS = (".csv", ".tsv", ".tab")


def is_state_file(home: Home, path: Path) -> bool:
    """Under any name. Even reading it as a plain file would drop this process's locks."""
    return path.exists() and any(file.exists() and path.samefile(file) for file in home.root.glob("state.db*"))


def check(home: Home, path: Path) -> None:
    if not path.exists():
        raise BadInput("{path} does not exist", "check the path", path=path)
    if path.samefile(home.root) or is_state_file(home, path):
        raise BadInput("{path} is this app's own data", "choose a Hermes Agent home, or a file to import", path=path)
    if not (path.is_dir() or path.is_file()):
        raise BadInput("{path} is neither a file nor a folder", "save it as a file first", path=path)


def is_export(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() not in (*_CHECKLISTS, *_SHEETS) and export_loader.is_export(path)


@contextmanager
def read(
    path: Path, dates: Dates | None, encoding: str | None = None, mapping: Mapping | None = None
) -> Iterator[Records]:
    """Anything but an export of ours."""
    if path.is_file():
        yield _file(path, dates, encoding, mapping)
        return
    from hermes_desktop.transfer.readers import hermes  # A reader is loaded only for its kind of source.

    with hermes.read(path) as records:
        yield records


def _file(path: Path, dates: Dates | None, encoding: str | None, mapping: Mapping | None) -> Records:
    from hermes_desktop.transfer.readers import checklist, entry_limits, trello
    from hermes_desktop.transfer.readers.spreadsheet import sheet_reader

    with path.open("rb") as file:
        head, ending = file.read(_HEAD).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n"), path.suffix.lower()
    if head.startswith(b"SQLite format 3"):
        remedy = Text("import Hermes Agent's whole folder, or restore a backup of this app")
        raise BadInput("{path} is a database", remedy, path=path)
    is_json = ending == ".json" or (head.startswith(b"{") and ending not in (*_CHECKLISTS, *_SHEETS))
    limit = JSON_BYTES if is_json else entry_limits.FILE_BYTES
    if path.stat().st_size > limit:
        remedy = Text("export a smaller board") if is_json else entry_limits.SPLIT_IT
        raise BadInput("{path} is over the limit of {limit} MB", remedy, path=path, limit=limit // 1_000_000)
    content, form = text.read(path, limit, encoding)
    if is_json:
        records = trello.read(text.load_json(content, str(path)), path, mapping)
    else:
        content = content if content.endswith("\n") else content + "\n"
        is_checklist = ending in _CHECKLISTS or (ending not in _SHEETS and checklists.boxes(head.decode("latin-1")))
        records = checklist.read(content, path) if is_checklist else sheet_reader.read(content, path, dates, mapping)
    if form.guessed_text:
        sample = next((entry.title for entry in records.entries if not entry.title.isascii()), "")
        example = f", as in “{sample[:60]}”" if sample else ""
        guess = f"The encoding is a guess: the file was read as {form.encoding}{example}."
        records.notes.insert(0, f"{guess} " + remedies.CHOOSE_ENCODING)
    return records
