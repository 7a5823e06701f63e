"""A TickTick backup, which has codes for statuses and priorities, its own checklist marks, and dates in UTC."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from board.translatable import Text
from hermes_desktop.transfer.readers.spreadsheet import date_formats
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.dialects.base import Dialect
from hermes_desktop.transfer.readers.spreadsheet.synonyms import YES, fold

_BOXES = {"▫": "- [ ] ", "▪": "- [x] "}
_ITEM = re.compile(r"\n?([▫▪])\ufe0f? ?")
_LAYOUT = (
    "kind", "ischecklist", "order", "timezone", "isallday", "isfloating", "columnorder", "viewmode", "projectkind",
)  # fmt: skip


def _rewrite(table: Table, path: Path) -> Table:
    rows = [(line, table.changed(row, **_plain(table.named(row)))) for line, row in table.rows]
    return replace(table, rows=rows, above=[])  # Above the headings are only the backup's date, version and legend.


def _plain(cells: dict[str, str]) -> dict[str, str]:
    changes, kind = {}, cells["kind"].lower()
    if kind == "checklist" or fold(cells["ischecklist"]) in YES:
        changes["content"] = _ITEM.sub(lambda found: f"\n{_BOXES[found[1]]}", cells["content"])
    if kind == "note":
        changes["tags"] = f"{cells['tags']},note"
    if fold(cells["columnname"]) == "notsectioned":
        changes["columnname"] = ""
    start, due = (_local(cells[name], cells["timezone"]) for name in ("startdate", "duedate"))
    is_all_day = fold(cells["isallday"]) in YES
    if is_all_day and start and due and due.date() > start.date():
        due -= timedelta(days=1)  # A span of days ends at the midnight after its last one.
    if start:
        changes["startdate"] = f"{start:%Y-%m-%d}" if is_all_day else f"{start:%Y-%m-%d %H:%M}"
    if due:
        changes["duedate"] = f"{due:%Y-%m-%d}"
    return changes


def _local(cell: str, zone: str) -> datetime | None:
    """In the task's own zone, or else in the person's."""
    moment = date_formats.readings(cell).get("")
    if not (moment and moment.tzinfo):
        return moment
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return moment.astimezone(ZoneInfo(zone))
    return moment.astimezone()


TICKTICK = Dialect(
    "ticktick",
    Text("a TickTick backup"),
    # A task that was reopened, or that repeats, can have a time of completion and yet be open.
    {"listname": "board", "columnname": "labels", "completedtime": "moved"} | dict.fromkeys(_LAYOUT, "skip"),
    statuses={"0": "backlog", "1": "done", "2": "done", "-1": "archived"},  # 2 is a finished task that it has put away.
    priorities={"0": "none", "1": "low", "3": "medium", "5": "high"},
    rewrite=_rewrite,
)
