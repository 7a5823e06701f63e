"""A Todoist project, whose rows are tasks, the sections that they are in, and the comments on them."""

import re
from dataclasses import replace
from pathlib import Path

from board.translatable import Text
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.readers.spreadsheet import date_formats
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.dialects.base import Dialect
from hermes_desktop.transfer.readers.spreadsheet.synonyms import fold
from hermes_desktop.transfer.records import Comment

_LABEL = re.compile(r"(?<!\S)@([\w/-]+)(?!\S)")
_USER_ID = re.compile(r"\s?\(\d+\)$")
_FILE_NUMBER = re.compile(r"( \[\w+\])?( ?\(\d+\))?$")  # A backup adds the project's id, and a browser numbers copies.
_ONLY_FOR_TODOIST = ("type", "indent", "datelang", "deadlinelang", "timezone", "iscollapsed")
_ADDED = ["Section", "Labels", "Parent task", "Project"]


def _rewrite(table: Table, path: Path) -> Table:
    kept = [heading for heading in table.headings if fold(heading) not in _ONLY_FOR_TODOIST]
    places = [index for index, heading in enumerate(table.headings) if heading in kept]
    tasks, project = replace(table, headings=kept + _ADDED, rows=[]), _FILE_NUMBER.sub("", path.stem)
    section, stray, languages = "", [], set()
    trail: list[tuple[int, int, str]] = []  # The last task and its parents, each with its indent, line and title.
    for line, row in table.rows:
        cells = table.named(row)
        kind, content = cells["type"].lower(), cells["content"]
        if kind == "section":
            section, trail = content, []
            stray += [line] if cells["description"] else []
        elif kind == "note" and trail:
            tasks.comments.setdefault(trail[-1][1], []).append(_comment(cells))
        elif kind in ("note", "project_note"):
            stray.append(line)
        elif kind != "meta":
            title = " ".join(_LABEL.sub("", content).split()).removeprefix("* ") or content
            indent = int(found[0]) if (found := re.match(r"\d{1,3}", cells["indent"])) else 1
            while trail and trail[-1][0] >= indent:
                trail.pop()
            if trail:
                tasks.parents[line] = trail[-1][1]
            row = table.changed(row, content=title, durationunit=cells["durationunit"] if cells["duration"] else "")
            added = [section, ",".join(_LABEL.findall(content)), trail[-1][2] if trail else "", project]
            tasks.rows.append((line, [*(row[index] for index in places), *added]))
            trail.append((indent, line, title))
            languages.add(cells["datelang"].lower()[:2])
    if stray:
        tasks.left_out.append(
            f"Comments and descriptions of the project or a section ({entry_limits.lines_named(stray)})."
        )
    languages -= {"", "en"}
    return replace(tasks, language=languages.pop() if len(languages) == 1 else None)


def _comment(cells: dict[str, str]) -> Comment:
    author, text = _USER_ID.sub("", cells["author"]), cells["content"]
    at = entry_limits.seconds(date_formats.readings(cells["date"]).get(""))
    return Comment(f"{author}: {text}" if author and text else text, at)


TODOIST = Dialect(
    "todoist",
    Text("a Todoist project"),
    {"content": "title", "deadline": "due", "date": "due"},
    priorities={
        "1": "urgent",
        "2": "high",
        "3": "medium",
        "4": "none",
    },  # Its API counts the other way; its CSV does not.
    has_two_due_dates=True,
    rewrite=_rewrite,
)
