"""An Asana project, whose tasks name every project that they are in."""

from dataclasses import replace
from pathlib import Path

from board.translatable import Text
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.dialects.base import Dialect


def _rewrite(table: Table, path: Path) -> Table:
    """Leave one project for each task: the exported one, which they all share, or else the first."""
    named = [table.named(row) for _, row in table.rows]
    lists = [cells["projects"].split(",") for cells in named if cells["projects"] and not cells["parenttask"]]
    common = set.intersection(*({name.strip() for name in names} for names in lists)) if lists else set()
    shared = ",".join(name for name in lists[0] if name.strip() in common) if lists else ""  # It may hold a comma.
    rows = []
    for (line, row), cells in zip(table.rows, named, strict=True):
        projects = cells["projects"].split(",")
        others = [name.strip() for name in (projects if shared else projects[1:]) if name.strip() not in common]
        rows.append((line, [*table.changed(row, projects=shared or projects[0]), ", ".join(others)]))
    return replace(table, headings=[*table.headings, "Other projects"], rows=rows)


ASANA = Dialect("asana", Text("an Asana export"), {"projects": "board", "otherprojects": "keep"}, rewrite=_rewrite)
