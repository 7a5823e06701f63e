"""A board as Trello's “Export as JSON” gives it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

from board.errors import BadInput
from board.statuses import Status
from board.text import unix
from board.translatable import Text
from hermes_desktop.transfer.mapping import Mapping, Match, status_of
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.readers.spreadsheet import date_formats, synonyms
from hermes_desktop.transfer.records import MOST_CARDS, Comment, Entry, Records

Json = dict[str, Any]
_VALUE_KINDS = ("text", "number", "date", "checked")


def is_board(document: object) -> bool:
    return isinstance(document, dict) and all(isinstance(document.get(part), list) for part in ("cards", "lists"))


def read(document: Any, path: Path, mapping: Mapping | None = None) -> Records:
    if not is_board(document):
        raise BadInput("{path} is neither a Trello board nor an export of this app", "choose one of those", path=path)
    if len(document["cards"]) > MOST_CARDS:
        raise entry_limits.too_many(Text("The Trello board"))
    board = _Board(document, mapping or Mapping())
    places = {name: place for place, name in enumerate(board.lists)}
    cards = sorted(_in_order(document, "cards"), key=lambda card: places.get(_text(card, "idList"), len(places)))
    for card in cards:
        board.add(card)
    if broken := len(document["cards"]) - len(cards):
        board.records.left_out.append(f"Entries under “cards” that are not cards: {broken:,}.")
    return board.finish()


class _Board:
    def __init__(self, document: Json, mapping: Mapping) -> None:
        self.document, self.mapping, self.keys = document, mapping, entry_limits.Keys("trello")
        mapping.start("trello")
        self.records = Records(Text("a Trello board"))
        self.lists, self.labels, self.members, self.fields = (
            {_text(item, "id"): item for item in _in_order(document, part)}
            for part in ("lists", "labels", "members", "customFields")
        )
        self.checklists: dict[str, list[Json]] = defaultdict(list)
        for checklist in _in_order(document, "checklists"):
            self.checklists[_text(checklist, "idCard")].append(checklist)
        self.comments: dict[str, list[Comment]] = defaultdict(list)
        self.history = self.uploads = self.missing_comments = 0
        for action in reversed(_objects(document, "actions")):  # The newest comes first.
            is_comment = synonyms.fold(_text(action, "type")) in ("commentcard", "copycommentcard")
            if is_comment and (body := _text(action, "data", "text")):
                author, at = _text(action, "memberCreator", "fullName"), _moment(action, "date")
                comment = Comment(f"{author}: {body}" if author else body, entry_limits.seconds(at))
                self.comments[_text(action, "data", "card", "id")].append(comment)
            else:
                self.history += 1

    def add(self, card: Json) -> None:
        name, column = _text(card, "id"), self.lists.get(_text(card, "idList"), {})
        title, description = _text(card, "name") or "Untitled", _text(card, "desc")
        entry = Entry(self.keys.make(name) if name else self.keys.make(title, description), title)
        match = self._match(column)
        is_archived = _is_set(card, "closed") or _is_set(column, "closed")
        entry.board = _text(self.document, "name")
        entry.status = status_of([match], _is_set(card, "dueComplete"), is_archived)
        if match.name and not _is_set(column, "closed"):
            match.count(title, entry.status)
        labels = _objects(card, "labels") or _named(card, "idLabels", self.labels)
        entry.labels = [_text(label, "name") or _text(label, "color").replace("_", " ") for label in labels]
        if match.target == "label" or not (match.is_choice or synonyms.status(match.name)):
            entry.labels.insert(0, _text(column, "name"))
        entry.due, moved = _day(card, "due"), _moment(card, "dateLastActivity")
        entry.moved_at = entry_limits.seconds(moved)
        entry.created_at = int(name[:8], 16) if re.fullmatch(r"[0-9a-f]{24}", name) else None  # An id begins with it.
        entry.comments = sorted(self.comments.pop(name, []), key=lambda comment: comment.at or 0)
        if (counted := _text(card, "badges", "comments")).isdecimal():
            self.missing_comments += max(0, int(counted[:9]) - len(entry.comments))
        checklists = map(_checklist, self.checklists.get(name) or _in_order(card, "checklists"))
        entry.body = entry_limits.paragraphs(description, *checklists, entry_limits.facts(self._facts(card)))
        entry_limits.add(self.records, entry, f"“{title[:60]}”")

    def finish(self) -> Records:
        exceptions = self.mapping.settle_statuses()
        for column in self.lists.values():
            status = Status.ARCHIVED if _is_set(column, "closed") else self._match(column).status
            self.records.notes.append(f"The list “{_text(column, 'name')}” → {status.column}.")
        self.records.notes += exceptions
        for count, what in (
            (self.uploads, "Uploaded files, to which the export and the cards only link"),
            (self.missing_comments, "Comments that Trello left out, as it exports only the last 1,000 actions"),
            (sum(map(len, self.comments.values())), "Comments on cards that are no longer on the board"),
            (self.history, "Trello's records of moves and edits"),
        ):
            self.records.left_out += [f"{what}: {count:,}."] if count else []
        if _text(self.document, "desc"):
            self.records.left_out.append("The board's description, as boards here have none.")
        return self.records

    def _match(self, column: Json) -> Match:
        """Several lists share Backlog, so each keeps its name as a label."""
        usual = synonyms.list_status(name := _text(column, "name"))
        return self.mapping.match("status", name, "label" if usual == "backlog" else usual)

    def _facts(self, card: Json) -> Iterable[tuple[str, str]]:
        members = _named(card, "idMembers", self.members)
        yield "Members", ", ".join(_text(user, "fullName") or _text(user, "username") for user in members)
        yield "Start", _day(card, "start") or _text(card, "start")
        yield "Due", "" if _day(card, "due") else _text(card, "due")
        yield "Location", _text(card, "address") or _text(card, "locationName")
        for item in _objects(card, "customFieldItems"):
            field = self.fields.get(_text(item, "idCustomField"), {})
            chosen = [option for option in _objects(field, "options") if option.get("id") == item.get("idValue")]
            values = (_text(holder, "value", kind) for holder in (*chosen, item) for kind in _VALUE_KINDS)
            yield _text(field, "name") or "Field", next(filter(None, values), "")
        for attachment in _objects(card, "attachments"):
            self.uploads += _is_set(attachment, "isUpload")
            yield "Attachment", " ".join(dict.fromkeys((_text(attachment, "name"), _text(attachment, "url")))).strip()
        yield "Trello", _text(card, "shortUrl") or _text(card, "url")


def _checklist(checklist: Json) -> str:
    lines = [f"### {_text(checklist, 'name') or 'Checklist'}", ""]
    for item in _in_order(checklist, "checkItems"):
        mark, due = "x" if _text(item, "state").lower() == "complete" else " ", _day(item, "due")
        lines.append(f"- [{mark}] {' '.join(_text(item, 'name').split())}{f' (due {due})' if due else ''}")
    return "\n".join(lines).strip()


def _text(parent: Any, *path: str) -> str:
    """Empty if anything on the way is missing or of another type."""
    for name in path:
        parent = parent.get(name) if isinstance(parent, dict) else None
    return unix(str(parent)).strip() if isinstance(parent, str | int | float) else ""


def _is_set(parent: Json, name: str) -> bool:
    return _text(parent, name).lower() in ("true", "1")


def _objects(parent: Json, name: str) -> list[Json]:
    found = parent.get(name)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def _in_order(parent: Json, name: str) -> list[Json]:
    def position(item: Json) -> float:
        try:
            return float(_text(item, "pos"))
        except ValueError:
            return 0

    return sorted(_objects(parent, name), key=position)


def _named(parent: Json, name: str, known: dict[str, Json]) -> list[Json]:
    ids = parent.get(name)
    return [known[key] for key in ids if isinstance(key, str) and key in known] if isinstance(ids, list) else []


def _moment(parent: Json, name: str) -> datetime | None:
    found = set(date_formats.readings(_text(parent, name)).values())
    return found.pop() if len(found) == 1 else None


def _day(parent: Json, name: str) -> str | None:
    """Trello stores the moment in UTC, and showed its day in the person's own zone."""
    moment = _moment(parent, name)
    return moment.astimezone().date().isoformat() if moment else None
