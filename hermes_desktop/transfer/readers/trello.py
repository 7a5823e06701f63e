"""A board as Trello's “Export as JSON” gives it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from board.errors import BadInput
from board.statuses import Status
from board.text import unix
from board.translatable import Text
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.readers.spreadsheet import date_formats, synonyms
from hermes_desktop.transfer.records import MOST_CARDS, Comment, Entry, Records

Thing = dict[str, Any]


def is_board(document: object) -> bool:
    return isinstance(document, dict) and all(isinstance(document.get(part), list) for part in ("cards", "lists"))


def read(document: Thing) -> Records:
    if not is_board(document):
        raise BadInput("This is not a Trello board", "in the board's menu choose Print, export, and share, then JSON")
    if len(document["cards"]) > MOST_CARDS:
        raise entry_limits.too_many(Text("The Trello board"))
    board = _Board(document)
    places = {name: place for place, name in enumerate(board.lists)}
    cards = sorted(_in_order(document, "cards"), key=lambda card: places.get(_text(card, "idList"), len(places)))
    for card in cards:
        board.add(card)
    if broken := len(document["cards"]) - len(cards):
        board.haul.left_out.append(f"Entries under “cards” that are not cards: {broken:,}.")
    return board.finish()


class _Board:
    def __init__(self, document: Thing) -> None:
        self.document, self.haul, self.keys = document, Records("a Trello board"), entry_limits.Keys("trello")
        self.lists, self.labels, self.members, self.fields = (
            {_text(each, "id"): each for each in _in_order(document, part)}
            for part in ("lists", "labels", "members", "customFields")
        )
        self.checklists: dict[str, list[Thing]] = defaultdict(list)
        for checklist in _in_order(document, "checklists"):
            self.checklists[_text(checklist, "idCard")].append(checklist)
        self.remarks: dict[str, list[Comment]] = defaultdict(list)
        self.history = self.uploads = self.missing_comments = 0
        for action in reversed(_things(document, "actions")):  # The newest comes first.
            is_comment = synonyms.fold(_text(action, "type")) in ("commentcard", "copycommentcard")
            if is_comment and (said := _text(action, "data", "text")):
                author, at = _text(action, "memberCreator", "fullName"), _moment(action, "date")
                remark = Comment(f"{author}: {said}" if author else said, entry_limits.seconds(at))
                self.remarks[_text(action, "data", "card", "id")].append(remark)
            else:
                self.history += 1

    def add(self, card: Thing) -> None:
        name, column = _text(card, "id"), self.lists.get(_text(card, "idList"), {})
        title, description = _text(card, "name") or "Untitled", _text(card, "desc")
        entry = Entry(self.keys.make(name) if name else self.keys.make(title, description), title)
        entry.board, entry.status = _text(self.document, "name"), synonyms.list_status(_text(column, "name"))
        labels = _things(card, "labels") or _named(card, "idLabels", self.labels)
        entry.labels = [_text(each, "name") or _text(each, "color").replace("_", " ") for each in labels]
        if entry.status is Status.BACKLOG or synonyms.fold(_text(column, "name")) not in synonyms.STATUSES:
            entry.labels.insert(0, _text(column, "name"))
        if _is_set(card, "closed") or _is_set(column, "closed"):
            entry.status = Status.ARCHIVED
        elif _is_set(card, "dueComplete") and entry.status is Status.BACKLOG:
            entry.status = Status.DONE
        entry.due, moved = _day(card, "due"), _moment(card, "dateLastActivity")
        entry.moved_at = entry_limits.seconds(moved)
        entry.created_at = int(name[:8], 16) if re.fullmatch(r"[0-9a-f]{24}", name) else None  # An id begins with it.
        entry.remarks = sorted(self.remarks.pop(name, []), key=lambda each: each.at or 0)
        if (counted := _text(card, "badges", "comments")).isdecimal():
            self.missing_comments += max(0, int(counted[:9]) - len(entry.remarks))
        checklists = map(_checklist, self.checklists.get(name) or _in_order(card, "checklists"))
        entry.body = entry_limits.paragraphs(description, *checklists, entry_limits.facts(self._facts(card)))
        entry_limits.add(self.haul, entry, f"“{title[:60]}”")

    def finish(self) -> Records:
        for column in self.lists.values():
            status = synonyms.list_status(_text(column, "name"))
            status = Status.ARCHIVED if _is_set(column, "closed") else status
            self.haul.notes.append(f"The list “{_text(column, 'name')}” → {status.column}.")
        for count, what in (
            (self.uploads, "Uploaded files, to which the export and the cards only link"),
            (self.missing_comments, "Comments that Trello left out, as it exports only the last 1,000 actions"),
            (sum(map(len, self.remarks.values())), "Comments on cards that are no longer on the board"),
            (self.history, "Trello's records of moves and edits"),
        ):
            self.haul.left_out += [f"{what}: {count:,}."] * bool(count)
        if _text(self.document, "desc"):
            self.haul.left_out.append("The board's description, as boards here have none.")
        return self.haul

    def _facts(self, card: Thing) -> Iterable[tuple[str, str]]:
        members = _named(card, "idMembers", self.members)
        yield "Members", ", ".join(_text(each, "fullName") or _text(each, "username") for each in members)
        yield "Start", _day(card, "start") or _text(card, "start")
        yield "Due", "" if _day(card, "due") else _text(card, "due")
        yield "Location", _text(card, "address") or _text(card, "locationName")
        for item in _things(card, "customFieldItems"):
            field = self.fields.get(_text(item, "idCustomField"), {})
            chosen = [each for each in _things(field, "options") if each.get("id") == item.get("idValue")]
            values = (_text(each, "value", kind) for each in (*chosen, item) for kind in _VALUE_KINDS)
            yield _text(field, "name") or "Field", next(filter(None, values), "")
        for each in _things(card, "attachments"):
            self.uploads += _is_set(each, "isUpload")
            yield "Attachment", " ".join(dict.fromkeys((_text(each, "name"), _text(each, "url")))).strip()
        yield "Trello", _text(card, "shortUrl") or _text(card, "url")


_VALUE_KINDS = ("text", "number", "date", "checked")


def _checklist(checklist: Thing) -> str:
    lines = [f"### {_text(checklist, 'name') or 'Checklist'}", ""]
    for item in _in_order(checklist, "checkItems"):
        mark, due = "x" if _text(item, "state").lower() == "complete" else " ", _day(item, "due")
        lines.append(f"- [{mark}] {' '.join(_text(item, 'name').split())}{f' (due {due})' if due else ''}")
    return "\n".join(lines).strip()


def _text(thing: Any, *path: str) -> str:
    """Empty if anything on the way is missing or of another type."""
    for name in path:
        thing = thing.get(name) if isinstance(thing, dict) else None
    return unix(str(thing)).strip() if isinstance(thing, str | int | float) else ""


def _is_set(thing: Thing, name: str) -> bool:
    return _text(thing, name).lower() in ("true", "1")


def _things(thing: Thing, name: str) -> list[Thing]:
    found = thing.get(name)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _in_order(thing: Thing, name: str) -> list[Thing]:
    def position(each: Thing) -> float:
        try:
            return float(_text(each, "pos"))
        except ValueError:
            return 0

    return sorted(_things(thing, name), key=position)


def _named(thing: Thing, name: str, known: dict[str, Thing]) -> list[Thing]:
    ids = thing.get(name)
    return [known[each] for each in ids if isinstance(each, str) and each in known] if isinstance(ids, list) else []


def _moment(thing: Thing, name: str) -> datetime | None:
    found = set(date_formats.readings(_text(thing, name)).values())
    return found.pop() if len(found) == 1 else None


def _day(thing: Thing, name: str) -> str | None:
    """Trello stores the moment in UTC, and showed its day in the person's own zone."""
    moment = _moment(thing, name)
    return moment.astimezone().date().isoformat() if moment else None
