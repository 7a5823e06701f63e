"""A CSV or TSV file from a spreadsheet, Jira, Linear or GitHub, or from our own export."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from board.errors import BadInput
from board.statuses import Status
from hermes_desktop.transfer import csv_format
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.readers.spreadsheet import csv_table, date_formats
from hermes_desktop.transfer.readers.spreadsheet.column_mapping import JIRA, LINEAR, OURS, Columns
from hermes_desktop.transfer.readers.spreadsheet.date_formats import Order
from hermes_desktop.transfer.readers.spreadsheet.synonyms import NO, PRIORITIES, STATUSES, YES, fold
from hermes_desktop.transfer.records import Comment, Entry, Records, links_closing_a_cycle

_DATED = ("due", "created", "moved", "done", "dropped")
_JIRA_COMMENT = re.compile(r"(?s)([^;\n]{6,40});([^;\n]{0,200});(.*)")
_FOOTER = re.compile(r"(?i)((grand |sub)?totals?|sum|합계|총계|소계):?|```")
_ISSUE_URL = re.compile(r"https://[^/\s]+/\S+/(issues|pull)/\d+")
# Numbers, and what a spreadsheet makes of them, such as 1.2E+11 or 4-Mar.
_FIGURE = re.compile(r"(?i)[\W\d_]*(e\+\d+|[ap]m)?|\d+-[a-z]{3}|[a-z]{3}-\d\d")


def read(content: str, path: Path, dates: Order | None = None) -> Records:
    table = csv_table.read(content, path)
    sheet = _Sheet(table, path, dates)
    for line, row in table.rows:
        sheet.add(line, row)
    if not sheet.records.entries:
        raise BadInput("{path} has no row with a title under its headings", "add a row for each card", path=path)
    return sheet.finish()


class _Sheet:
    def __init__(self, table: csv_table.Table, path: Path, asked: Order | None) -> None:
        self.columns, self.keys = Columns(table), entry_limits.Keys("sheet")
        self.records, self.is_ours = Records(self.columns.source), self.columns.source == OURS
        filled = {index for _, row in table.rows for index, cell in enumerate(row) if cell.strip()}
        self.records.notes += self.columns.notes(filled)
        if table.above:
            self.records.left_out.append(f"The text above the headings ({entry_limits.lines_named(table.above)}).")
        self.dates: dict[str, dict[str, datetime]] = {}
        for role in (role for role in (*_DATED, "comments") if role in self.columns.of):
            name = self.columns.names[self.columns.of[role][0]]
            cells, where = self._date_cells(table, role), f"{path}, column {name}"
            self.dates[role], order = date_formats.column(cells, where, asked, self.columns.is_korean)
            if order:
                self.records.notes.append(f"Dates under {name} have the {'day' if order == 'dmy' else 'month'} first.")
        self.untitled: list[int] = []
        self.unread: dict[str, list[int]] = defaultdict(list)
        self.by_reference: dict[str, Entry] = {}
        self.links: list[tuple[Entry, list[str]]] = []
        self.by_title: dict[str, Entry] = {}
        self.line = 0
        self.row: list[str] = []
        self.facts: list[tuple[str, str]] = []

    def add(self, line: int, row: list[str]) -> None:
        self.line, self.row, self.facts = line, row, []
        body, reference = self._text("body"), self._one("id")
        title = self._one("title") or body.strip().partition("\n")[0]
        if not self.is_ours and self._is_footer():
            self.records.left_out.append(f"Line {line}, which is a total or a fence, and not a task.")
            return
        if not title:
            self.untitled.append(line)
            return
        if reference and not self.is_ours:
            self._keep("id", reference)
        due, created, moved = self._date("due"), self._date("created"), self._date("moved")
        entry = Entry("", title, board=self._one("board"), labels=self._listed("labels"), comments=self._comments())
        entry.due, entry.result = due.date().isoformat() if due else None, self._text("result") or None
        moved = self._set_status(entry) or moved
        entry.created_at, entry.moved_at = entry_limits.seconds(created), entry_limits.seconds(moved)
        if (priority := self._one("priority")) and fold(priority) not in PRIORITIES:
            self._keep("priority", priority, unread=True)
        entry.priority = PRIORITIES.get(fold(priority))
        others = [(self.columns.names[index], cell) for index in self.columns.others if (cell := self._cell(index))]
        entry.key = self._key(entry, body, _day(created) if created else "", [cell for _, cell in others])
        entry.body = entry_limits.paragraphs(body, entry_limits.facts([*self.facts, *others]))
        entry_limits.add(self.records, entry, f"Line {line}")
        self.by_reference.setdefault(_plain(reference), entry)
        self.by_title.setdefault(_plain(title), entry)
        if wanted := self._listed("after"):
            self.links.append((entry, wanted))

    def finish(self) -> Records:
        self._link()
        if self.untitled:
            self.records.left_out.append(f"Rows with no title ({entry_limits.lines_named(self.untitled)}).")
        for name, lines in self.unread.items():
            where = entry_limits.lines_named(lines)
            self.records.notes.append(f"Values under {name} that were not understood are kept in the body ({where}).")
        return self.records

    def _is_footer(self) -> bool:
        first, *rest = (cell.strip() for cell in self.row if cell.strip())
        return bool(_FOOTER.fullmatch(first)) and all(len(cell) < 30 and _FIGURE.fullmatch(cell) for cell in rest)

    def _date_cells(self, table: csv_table.Table, role: str) -> Iterator[tuple[int, str]]:
        for line, row in table.rows:
            for cell in (row[index].strip() for index in self.columns.of[role] if index < len(row)):
                if role != "comments":
                    yield line, cell
                elif parts := _JIRA_COMMENT.fullmatch(cell):
                    yield line, parts[1]

    def _cell(self, index: int) -> str:
        return csv_format.unguard(self.row[index].strip()) if index < len(self.row) else ""

    def _all(self, role: str) -> list[str]:
        return [cell for index in self.columns.of.get(role, ()) if (cell := self._cell(index))]

    def _one(self, role: str) -> str:
        return self._cell(self.columns.of[role][0]) if role in self.columns.of else ""

    def _text(self, role: str) -> str:
        if not self.is_ours:
            return self._one(role)
        return "".join(csv_format.unguard(self.row[index]) for index in self.columns.of[role] if index < len(self.row))

    def _listed(self, role: str) -> list[str]:
        found = self._all(role)
        if self.is_ours:
            return [item for row in csv.reader(map(_flat, found), skipinitialspace=True) for item in row]
        return [item.strip() for cell in found for item in re.split(r"[,;|\n]", cell) if item.strip()]

    def _keep(self, role: str, value: str, unread: bool = False) -> None:
        name = self.columns.names[self.columns.of[role][0]]
        self.facts.append((name, value))
        if unread:
            self.unread[name].append(self.line)

    def _date(self, role: str) -> datetime | None:
        if (cell := self._one(role)) and cell not in self.dates[role]:
            self._keep(role, cell, unread=True)
        return self.dates[role].get(cell) if cell else None

    def _comments(self) -> list[Comment]:
        found = []
        for cell in self._all("comments"):
            if (parts := _JIRA_COMMENT.fullmatch(cell)) and (at := self.dates["comments"].get(parts[1])):
                author = "" if re.search(r"[0-9a-f-]{20}", parts[2]) else parts[2]  # An account's id names nobody.
                found.append(Comment(f"{author}: {parts[3]}" if author else parts[3], at.timestamp()))
            elif cell.isdigit():  # Only how many there are.
                self._keep("comments", cell)
            else:
                found.append(Comment(cell))
        return [comment for comment in found if comment.text.strip()]

    def _set_status(self, entry: Entry) -> datetime | None:
        """Set the status, and tell when the card was closed. One that we have no column for becomes a label."""
        typed, closed = self._one("status"), None
        statuses = {STATUSES.get(fold(self._one(role))) for role in ("status", "category", "resolution")}
        if typed and fold(typed) not in STATUSES:
            entry.labels.append(typed.lower())
        if (resolution := self._one("resolution")) and STATUSES.get(fold(resolution)) in (None, Status.ARCHIVED):
            self._keep("resolution", resolution)
        if (category := self._one("category")) and not typed and fold(category) not in STATUSES:
            entry.labels.append(category.lower())
        for role, status in (("done", Status.DONE), ("dropped", Status.ARCHIVED)):
            for cell in self._all(role):
                if cell in self.dates[role] or fold(cell) in YES:
                    statuses.add(status)
                    closed = closed or self.dates[role].get(cell)
                elif fold(cell) not in NO:
                    self._keep(role, cell, unread=True)
        entry.status = next((status for status in (Status.ARCHIVED, Status.DONE) if status in statuses), Status.BACKLOG)
        return closed

    def _key(self, entry: Entry, body: str, created: str, others: list[str]) -> str:
        """A tracker's own name for an issue. Otherwise what the row says, less what saving or progress changes."""
        named = {name: self._cell(self.columns.by_name.get(name, len(self.row))) for name in ("issueid", "url")}
        reference = _plain(self._one("id"))
        if _ISSUE_URL.fullmatch(named["url"]):
            return self.keys.make(named["url"])
        if self.records.source in (JIRA, LINEAR) and reference and (named["issueid"] or created):
            return self.keys.make(self.records.source, reference, _plain(named["issueid"]) or created)
        words = sorted(cell.casefold() for cell in others if not _is_respelled(cell))
        return self.keys.make(reference, entry.title, body, entry.board or "", entry.due or "", created, *words)

    def _link(self) -> None:
        for entry, wanted in self.links:
            for name in wanted:
                earlier = self.by_reference.get(_plain(name)) or self.by_title.get(_plain(name))
                if earlier and _plain(name):
                    entry.after += [] if earlier.key in entry.after else [earlier.key]
                else:
                    self.records.left_out.append(f"That “{entry.title}” waits for “{name[:100]}”, which no row names.")
        entries = {entry.key: entry for entry, _ in self.links}
        for key, link in links_closing_a_cycle({key: entry.after[::-1] for key, entry in entries.items()}):
            (entry := entries[key]).after.remove(link)
            self.records.left_out.append(f"A prerequisite of “{entry.title}”, with which it would wait for itself.")


def _day(moment: datetime) -> str:
    return f"{moment.astimezone(UTC) if moment.tzinfo else moment:%Y-%m-%d}"


def _flat(cell: str) -> str:
    return cell.replace("\n", " ")


def _plain(reference: str) -> str:
    """So that #007 and 7.0 are both 7."""
    return re.sub(r"^#?0*(?=\w)|\.0$", "", reference.casefold())


def _is_respelled(cell: str) -> bool:
    """Whether a spreadsheet may write it another way when it saves."""
    return len(cell) <= 100 and bool(_FIGURE.fullmatch(cell) or fold(cell) in YES | NO or date_formats.readings(cell))
