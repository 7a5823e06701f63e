"""A Markdown checklist. Each outermost box is a card, and what is indented under it is the card's body."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.records import MOST_CARDS, Entry, Records

_BULLET = r"(?:[-*+•]|\d{1,9}[.)])"
_BOX = re.compile(rf"(?:{_BULLET}\s*)?\[(?P<mark>[\sxX✓✔/-]?)\](?![(\[:])\s*(?P<title>.*)")
_OUTERMOST = re.compile(rf"(?m)^{_BULLET} \[[ xX]\] \S")
_GROUP = re.compile(rf"{_BULLET}\s+(.+)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n)(?:(?:[\w-]+:| |- (?!\[)).*\n)*+---\n")
_MARKS = {"x": Status.DONE, "✓": Status.DONE, "✔": Status.DONE, "-": Status.ARCHIVED}


@dataclass(slots=True)
class _Item:
    line: int
    indent: int
    mark: str
    title: str
    under: list[str]  # Headings and plain list items.
    body: list[str] = field(default_factory=list)


def read(content: str, path: Path) -> Records:
    outline = _Outline()
    if next(islice(_OUTERMOST.finditer(content), MOST_CARDS, None), None):  # Far quicker than reading them.
        raise entry_limits.too_many(path)
    items = list(islice(outline.items(content), MOST_CARDS + 1))
    if len(items) > MOST_CARDS:
        raise entry_limits.too_many(path)
    if not items:
        raise BadInput("{path} has no checklist", "write each task on a line of its own, as “- [ ] Task”", path=path)
    records, keys = Records(Text("a Markdown checklist")), entry_limits.Keys("checklist")
    # A lone first-level heading over everything names the list.
    board = outline.titles[0] if len(outline.titles) == 1 and items[0].under[:1] == outline.titles else None
    depth = 1 if board else 0
    for item in items:
        body = textwrap.dedent("\n".join(item.body)).strip("\n")
        key = keys.make(*item.under[:depth], item.title, re.sub(r"\[[ xX]\]", "", body))
        status = _MARKS.get(item.mark.lower(), Status.BACKLOG)
        entry = Entry(key, item.title, body, status, board, item.under[depth:])
        entry_limits.add(records, entry, f"Line {item.line}")
    if outline.loose:
        records.left_out.append(f"Text that belongs to no task ({entry_limits.lines_named(sorted(outline.loose))}).")
    return records


class _Outline:
    def __init__(self) -> None:
        self.titles: list[str] = []
        self.loose: set[int] = set()
        self._headings: list[tuple[int, str]] = []
        self._groups: list[tuple[int, str, int]] = []  # Indent, text and line.

    def items(self, content: str) -> Iterator[_Item]:
        """An item's body is whole once the next has been given."""
        item, above = None, ""
        for number, line, is_code, opened_at in _lines(content):
            words = line.lstrip()
            indent = opened_at if is_code else len(line) - len(words)
            box = None if is_code else _BOX.fullmatch(words)
            if item and (not words or indent > item.indent + bool(box)):
                item.body.append(line)
                continue
            item, before, above = None, above, ""
            if box and box["title"]:
                self._leave_groups(indent)
                self.loose.difference_update(line for _, _, line in self._groups)
                under = [name for _, name in self._headings] + [name for _, name, _ in self._groups]
                item = _Item(number, indent, box["mark"], box["title"], under)
                yield item
            elif is_code and words:
                self.loose.add(number)
            elif heading := _HEADING.fullmatch(words):
                self._enter(len(heading[1]), re.sub(r" #+$", "", heading[2]))
            elif before and re.fullmatch(r"=+|--+", words):
                self.loose.discard(number - 1)
                self._enter(1 if words[0] == "=" else 2, before)
            elif words.strip("-*_ ") and not box:
                self.loose.add(number)
                self._leave_groups(indent)
                if group := _GROUP.fullmatch(words):
                    self._groups.append((indent, group[1].strip("*_: "), number))
                else:
                    above = words

    def _enter(self, level: int, heading: str) -> None:
        heading = heading.strip("*_: ")
        self._headings = [*(outer for outer in self._headings if outer[0] < level), (level, heading)]
        self._groups = []
        self.titles += [heading] if level == 1 else []

    def _leave_groups(self, indent: int) -> None:
        while self._groups and self._groups[-1][0] >= indent:
            self._groups.pop()


def _lines(content: str) -> Iterator[tuple[int, str, bool, int]]:
    """Each with its number, whether it is in a fence or a comment, and the indent at which that began."""
    front = _FRONT_MATTER.match(content)
    hidden, closing, opened_at = front[0].count("\n") if front else 0, "", 0
    for number, raw in enumerate(entry_limits.lines_of(content), 1):
        words = raw.strip()
        indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4)) if words else 0
        if closing and indent < opened_at and _BOX.fullmatch(words):
            closing = ""  # A fence ends with the item that it is in.
        is_code = bool(closing) or number <= hidden
        if closing == "-->":
            closing = "" if closing in words else closing
        elif closing:
            closing = "" if words.startswith(closing) and not words.strip(closing[0]) else closing
        elif fence := _FENCE.match(words):
            is_code, closing, opened_at = True, fence[0], indent
        elif words.startswith("<!--"):
            is_code, closing, opened_at = True, "" if "-->" in words else "-->", indent
        yield number, raw.rstrip() if is_code else " " * indent + words, is_code, opened_at
