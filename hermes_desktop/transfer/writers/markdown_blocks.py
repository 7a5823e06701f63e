"""Cuts Markdown into prose and code, each within its quotes and list items, by the rules of CommonMark.

Python-Markdown has rules of its own for these, and does not find a fence that is in a list item or a quote.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from hermes_desktop.transfer.writers.safe_html import FENCE, closes

Kind = Literal["blank", "line", "paragraph", "table", "fenced", "indented"]  # A line is a heading or a rule.

_DEEPEST = 20
_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(r" {0,3}(?P<mark>[-*+]|[0-9]{1,9}[.)])(?: *$| {1,4}(?! )| )")
_RULE = re.compile(r" {0,3}([-*_])(?: *+\1){2,} *$")
_HEADING = re.compile(r" {0,3}#{1,6}(?: |$)")
_UNDERLINE = re.compile(r" {0,3}(?:=+|-+) *$")
_TABLE_RULER = re.compile(r"(?=.*-)(?=.*[|:])[-:| ]+$")


class TooDeep(Exception):
    """Viewers give up on so many levels, each in its own way."""


@dataclass(eq=False)
class Container:
    """A quote or a list item, by what its first line and its later lines begin with."""

    first: str = "> "
    later: str = "> "

    @property
    def is_quote(self) -> bool:
        return ">" in self.later


@dataclass
class Block:
    kind: Kind
    containers: list[Container]
    lines: list[str] = field(default_factory=list)
    fence: str = ""  # While it is open.
    indent: int = 0  # Of the fence.
    language: str = ""

    @property
    def is_code(self) -> bool:
        return self.kind in ("fenced", "indented")


def split(text: str) -> list[Block]:
    blocks = [Block("blank", [])]
    for line in text.split("\n"):
        _add(blocks, line)
    return blocks[1:]


def _add(blocks: list[Block], line: str) -> None:
    last, wide = blocks[-1], line.expandtabs(4)
    containers, at = _continued(last.containers, wide)
    is_within, rest = containers == last.containers, wide[at:]
    if is_within and last.fence:
        if _indent(rest) < 4 and closes(rest, last.fence):
            last.fence = ""
        else:
            last.lines.append(_from_column(line, at + min(last.indent, _indent(rest))))
        return
    if is_within and last.kind == "paragraph" and _UNDERLINE.match(rest):
        blocks.append(Block("line", containers, [rest]))
        return
    while opened := _opened(rest, interrupts=containers == last.containers and last.kind == "paragraph"):
        containers, at = [*containers, opened[0]], at + opened[1]
        rest = wide[at:]
        if len(containers) > _DEEPEST:
            raise TooDeep
    is_within, indent = containers == last.containers, _indent(rest)
    # A paragraph goes on in a line that lacks the marks of its containers.
    is_prose = (last.kind == "paragraph" and containers == last.containers[: len(containers)]) or (
        last.kind == "table" and is_within and indent < 4
    )
    if is_within and last.kind == "indented" and (indent >= 4 or indent == len(rest)):
        last.lines.append(_from_column(line, at + 4))
    elif indent == len(rest):
        blocks.append(Block("blank", containers, [""]))
    elif indent >= 4 and not is_prose:
        blocks.append(Block("indented", containers, [_from_column(line, at + 4)]))
    elif indent < 4 and (fence := FENCE.match(rest, indent)):
        blocks.append(Block("fenced", containers, [], fence[1], indent, fence[2]))
    elif _HEADING.match(rest) or _RULE.match(rest):
        blocks.append(Block("line", containers, [rest]))
    elif not is_prose:
        blocks.append(Block("paragraph", containers, [rest]))
    elif last.kind == "paragraph" and _TABLE_RULER.match(rest):
        blocks.append(Block("table", last.containers, [last.lines.pop(), rest]))
    else:
        last.lines.append(rest)


def _continued(containers: list[Container], line: str) -> tuple[list[Container], int]:
    """Those that the line is still in, and the column after their marks."""
    at = 0
    for depth, container in enumerate(containers):
        if container.is_quote and (quote := _QUOTE.match(line, at)):
            at = quote.end()
        elif not container.is_quote and not line[at : at + len(container.later)].strip(" "):
            at += len(container.later)
        else:
            return containers[:depth], at
    return containers, at


def _opened(rest: str, interrupts: bool) -> tuple[Container, int] | None:
    """With the width of its mark. Only an item with text, and numbered 1 if at all, `interrupts` a paragraph."""
    if quote := _QUOTE.match(rest):
        return Container(), quote.end()
    if not (item := _ITEM.match(rest)) or _RULE.match(rest):
        return None
    is_empty = item.end() == len(rest)
    if interrupts and (is_empty or item["mark"][:-1] not in ("", "1")):
        return None
    mark = f"{item[0].rstrip()} " if is_empty else item[0]
    return Container(mark, " " * len(mark)), item.end()


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def _from_column(line: str, column: int) -> str:
    """The tabs after it are kept."""
    start = next((at for at in range(len(line)) if len(line[:at].expandtabs(4)) >= column), len(line))
    return " " * (len(line[:start].expandtabs(4)) - column) + line[start:]
