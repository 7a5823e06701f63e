"""A CSV or TSV file from a spreadsheet, an issue tracker or a to-do app, or from our own export."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from board import remedies
from board.errors import BadInput
from board.statuses import Status
from hermes_desktop.transfer import csv_format
from hermes_desktop.transfer.mapping import Mapping, status_of
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.readers.spreadsheet import csv_table, date_formats, dialects, row_links
from hermes_desktop.transfer.readers.spreadsheet.column_mapping import Columns
from hermes_desktop.transfer.readers.spreadsheet.date_formats import Order
from hermes_desktop.transfer.readers.spreadsheet.dialects import (
    ASANA,
    JIRA,
    LINEAR,
    OURS,
    SPREADSHEET,
    TICKTICK,
    Dialect,
)
from hermes_desktop.transfer.readers.spreadsheet.row_links import plain
from hermes_desktop.transfer.readers.spreadsheet.synonyms import JIRA_IDS, NO, YES, fold
from hermes_desktop.transfer.records import Comment, Entry, Records

_DATED = ("due", "created", "moved", "done", "archived")
_JIRA_COMMENT = re.compile(r"(?s)([^;\n]{6,40});([^;\n]{0,200});(.*)")
_FOOTER = re.compile(r"(?i)((grand |sub)?totals?|sum|합계|총계|소계):?|```")
_ISSUE_URL = re.compile(r"https://[^/\s]+/\S+/(issues|pull)/\d+")
# Numbers, and what a spreadsheet makes of them, such as 1.2E+11 or 4-Mar.
_FIGURE = re.compile(r"(?i)[\W\d_]*(e\+\d+|[ap]m)?|\d+-[a-z]{3}|[a-z]{3}-\d\d")


def read(content: str, path: Path, dates: Order | None = None, mapping: Mapping | None = None) -> Records:
    mapping = mapping or Mapping()
    table = csv_table.read(content, path, mapping.named_columns)
    dialect = dialects.detect(table)
    mapping.start(dialect.tool, table.headings if dialect is SPREADSHEET else ())
    table = dialect.rewrite(table, path)
    if not table.rows:
        raise _no_rows(path)
    sheet = _Sheet(table, path, dates, dialect, mapping)
    for line, row in table.rows:
        sheet.add(line, row)
    if not sheet.records.entries:
        raise _no_rows(path)
    return sheet.finish()


def _no_rows(path: Path) -> BadInput:
    return BadInput("{path} has no row with a title under its headings", "add a row for each card", path=path)


class _Sheet:
    def __init__(
        self, table: csv_table.Table, path: Path, asked: Order | None, dialect: Dialect, mapping: Mapping
    ) -> None:
        self.table, self.dialect, self.mapping = table, dialect, mapping
        self.columns = Columns(table, dialect, mapping)
        if "title" not in self.columns.of:
            names = ", ".join(f"“{match.name[:40]}”" for match in mapping.matches[:12])
            raise BadInput(
                "{path} has no column of titles among {names}", remedies.CHOOSE_TITLES, path=path, names=names
            )
        self.keys, self.row_keys = entry_limits.Keys("sheet"), entry_limits.Keys("row")
        self.records, self.is_ours = Records(dialect.source), dialect is OURS
        self.records.notes += self.columns.notes()
        self.records.left_out += [*table.left_out, *self.columns.left_out()]
        if table.above:
            self.records.left_out.append(f"The text above the headings ({entry_limits.lines_named(table.above)}).")
        self.dates: dict[str, dict[str, datetime]] = {}
        for role in (role for role in (*_DATED, "comments") if role in self.columns.of):
            name = self.columns.names[self.columns.of[role][0]]
            cells, where = self._date_cells(table, role), f"{path}, column {name}"
            self.dates[role], order = date_formats.column(
                cells, where, asked, self.columns.is_korean, self.columns.language
            )
            if order:
                self.records.notes.append(f"Dates under {name} have the {'day' if order == 'dmy' else 'month'} first.")
        self.untitled: list[int] = []
        self.unread: dict[str, list[int]] = defaultdict(list)
        self.links = row_links.Links(self.records, table.parents)
        self.jira_id = next((self.columns.by_name[name] for name in JIRA_IDS if name in self.columns.by_name), None)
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
        entry.priority = self._priority(title)
        others = [(self.columns.names[index], cell) for index in self.columns.others if (cell := self._cell(index))]
        issue = "" if self.jira_id is None else self._cell(self.jira_id)
        entry.key = self._key(entry, body, created, issue, [cell for _, cell in others])
        entry.row_key = self.row_keys.make("\0".join(row))
        entry.body = entry_limits.paragraphs(body, entry_limits.facts([*self.facts, *others]))
        entry_limits.add(self.records, entry, f"Line {line}")
        self.links.add_row(line, entry, reference, issue)
        for role in ("after", "blocks", "parent"):
            for index in self.columns.of.get(role, ()):
                if cell := self._cell(index):
                    self.links.add_link(line, role, self.columns.names[index], cell)

    def finish(self) -> Records:
        for name, lines in self.links.resolve().items():
            where = entry_limits.lines_named(lines)
            self.records.notes.append(f"Values under {name} that name no single row are only in the body ({where}).")
        if self.untitled:
            self.records.left_out.append(f"Rows with no title ({entry_limits.lines_named(self.untitled)}).")
        for name, lines in self.unread.items():
            where = entry_limits.lines_named(lines)
            self.records.notes.append(f"Values under {name} that were not understood are kept in the body ({where}).")
        self.records.notes += self.mapping.settle_statuses()
        return self.records

    def _is_footer(self) -> bool:
        first, *rest = [cell.strip() for cell in self.row if cell.strip()] or [""]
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
        return "".join(
            csv_format.unguard(self.row[index]) for index in self.columns.of.get(role, ()) if index < len(self.row)
        )

    def _listed(self, role: str) -> list[str]:
        found = self._all(role)
        if self.is_ours:
            return [item for row in csv.reader(map(_flat, found), skipinitialspace=True) for item in row]
        return [item.strip() for cell in found for item in row_links.SEPARATORS.split(cell) if item.strip()]

    def _keep(self, role: str, value: str, unread: bool = False, place: int = 0) -> None:
        name = self.columns.names[self.columns.of[role][place]]
        self.facts.append((name, value))
        if unread:
            self.unread[name].append(self.line)

    def _date(self, role: str) -> datetime | None:
        found = None
        for place, index in enumerate(self.columns.of.get(role, ())):
            if not found and (cell := self._cell(index)) in self.dates[role]:
                found = self.dates[role][cell]
            elif cell := self._cell(index):
                self._keep(role, cell, not found, place)
        return found

    def _priority(self, title: str) -> str | None:
        if not (cell := self._one("priority")):
            return None
        match = self.mapping.match("priority", cell, self.dialect.priority(cell))
        match.count(title)
        if match.target == "keep":
            self._keep("priority", cell, unread=not match.is_choice)
        return None if match.target in ("keep", "none") else match.target

    def _comments(self) -> list[Comment]:
        found = list(self.table.comments.get(self.line, ()))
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
        cells = {role: cell for role in ("status", "category", "resolution") if (cell := self._one(role))}
        matches = {role: self.mapping.match("status", cell, self.dialect.status(cell)) for role, cell in cells.items()}
        for role, match in matches.items():
            if role == "resolution" and match.target in ("label", "archived"):
                self._keep(role, cells[role])
            is_label = role == next(iter(cells)) != "resolution" or match.is_choice
            if match.target == "label" and is_label:
                entry.labels.append(cells[role].lower())
        done, archived = self._ticked("done"), self._ticked("archived")
        entry.status = status_of(list(matches.values()), bool(done), bool(archived))
        for match in {match.name: match for match in matches.values()}.values():
            match.count(entry.title, entry.status)
        if done and entry.status is Status.BACKLOG:
            self._keep("done", done[0])
            return None
        dates = (
            self.dates[role].get(cell) for role, found in (("done", done), ("archived", archived)) for cell in found
        )
        return next(filter(None, dates), None)

    def _ticked(self, role: str) -> list[str]:
        """The cells that hold a yes or a date."""
        found = []
        for cell in self._all(role):
            if cell in self.dates[role] or fold(cell) in YES:
                found.append(cell)
            elif fold(cell) not in NO:
                self._keep(role, cell, unread=True)
        return found

    def _key(self, entry: Entry, body: str, made: datetime | None, issue: str, others: list[str]) -> str:
        """A tracker's own name for an issue. Otherwise what the row says, less what saving or progress changes."""
        url, created = self._cell(self.columns.by_name.get("url", len(self.row))), _day(made) if made else ""
        reference = plain(self._one("id"))
        if _ISSUE_URL.fullmatch(url):
            return self.keys.make(url)
        if (self.dialect is JIRA or self.dialect is LINEAR) and reference and (issue or created):
            return self.keys.make(self.records.source, reference, plain(issue) or created)
        if self.dialect is ASANA and len(reference) > 9 and reference.isdecimal() and created:
            return self.keys.make(self.records.source, reference, created)
        if self.dialect is TICKTICK and made:  # It numbers the tasks anew in each backup.
            return self.keys.make(self.records.source, entry.title, made.isoformat())
        words = sorted(cell.casefold() for cell in others if not _is_respelled(cell))
        return self.keys.make(reference, entry.title, body, entry.board or "", entry.due or "", created, *words)


def _day(moment: datetime) -> str:
    return f"{moment.astimezone(UTC) if moment.tzinfo else moment:%Y-%m-%d}"


def _flat(cell: str) -> str:
    return cell.replace("\n", " ")


def _is_respelled(cell: str) -> bool:
    """Whether a spreadsheet may write it another way when it saves."""
    return len(cell) <= 100 and bool(_FIGURE.fullmatch(cell) or fold(cell) in YES | NO or date_formats.readings(cell))
