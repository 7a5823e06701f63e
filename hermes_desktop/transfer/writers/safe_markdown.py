"""Markdown as people and models write it, written again so that no viewer runs its HTML or fetches its pictures."""

import re
from collections.abc import Iterator

from markdown import Markdown
from markdown.extensions import Extension, fenced_code, tables
from pymdownx import highlight, superfences  # type: ignore[import-untyped]

from board.db.store import clean
from board.text import unix
from hermes_desktop.transfer.writers import markdown_blocks
from hermes_desktop.transfer.writers.markdown_blocks import Block, Container
from hermes_desktop.transfer.writers.markdown_spans import Spans
from hermes_desktop.transfer.writers.safe_html import is_too_tangled

_MARKER = re.compile(r"^(?:[-*+](?= |\n|$)|[0-9]+[.)]|[>#=])")  # What would start a block in a paragraph's first line.
_ACTS = re.compile(r'<img |<a href="(?!https?://|mailto:|[^:/?#&"]*[/?#"])', re.IGNORECASE)


def of(text: str, quoted: bool = False) -> str:
    """Code stays in its list item or quote, unless a viewer that finds no fence there would act on it."""
    text = re.sub("[\x02\x03]", "", clean(unix(text))).strip("\n").rstrip()  # Python-Markdown's own marks.
    try:
        blocks = markdown_blocks.split(text)
    except markdown_blocks.TooDeep:
        blocks = [Block("fenced", [], text.split("\n"))]
    _make_safe(blocks)
    outer = [Container()] if quoted else []
    written = "\n".join(_lines(blocks, outer, moves_code=False))
    if any(block.is_code and (outer or block.containers) for block in blocks) and not _is_inert(written):
        written = "\n".join(_lines(blocks, outer, moves_code=True))
    return written.strip("\n")


def _make_safe(blocks: list[Block]) -> None:
    spans = Spans()
    for block in blocks:
        if block.kind == "paragraph" and block.lines:
            text = "\n".join(block.lines)
            if (rest := spans.take_definitions(text)) != text:
                rest = _MARKER.sub(lambda found: f"&#{ord(found[0][0])};{found[0][1:]}", rest.lstrip(" "))
                block.lines = [rest] if rest else []
    for block in blocks:
        if block.is_code:
            block.lines = _fenced(block)
        elif block.kind == "table":
            block.lines = [spans.safe(row, in_table=True) for row in block.lines]
        elif block.kind != "blank" and block.lines:
            block.lines = spans.safe("\n".join(block.lines)).split("\n")


def _fenced(block: Block) -> list[str]:
    """Indented code too, which would be prose if a list came before it."""
    code, gap = block.lines, []
    while block.kind == "indented" and not code[-1].strip(" \t"):
        code, gap = code[:-1], [""]
    ticks = "`" * max([3, *(len(run) + 1 for line in code for run in re.findall("`{3,}", line))])
    return [ticks + block.language, *code, ticks, *gap]


def _lines(blocks: list[Block], outer: list[Container], moves_code: bool) -> Iterator[str]:
    """Code that is moved to the margin ends the list items that it was in."""
    marks: dict[Container, str] = {}

    def prefixed(containers: list[Container], line: str) -> str:
        prefix = "".join(marks.get(container, container.first) for container in containers)
        marks.update({container: container.later for container in containers if container not in marks})
        return prefix + line if line else prefix.rstrip()

    for block in blocks:
        containers = [*outer, *block.containers]
        if moves_code and block.is_code:
            yield from (prefixed(containers, ""), "", *block.lines, "")
            marks.update({container: "" for container in containers if not container.is_quote})
        else:
            yield from (prefixed(containers, line) for line in block.lines)


def _is_inert(written: str) -> bool:
    """In Python-Markdown, with either of its ways to find fences. Neither finds all that CommonMark does."""
    if is_too_tangled(written):
        return False
    written += "\n\n# Next\n\n```\n<b>\n```"  # A fence that seems to stay open would turn later code into prose.
    for fences in (fenced_code, superfences):
        with_html, without_html = (_viewer(fences.makeExtension()) for _ in range(2))
        without_html.preprocessors.deregister("html_block")
        without_html.inlinePatterns.deregister("html")
        try:
            if (shown := with_html.convert(written)) != without_html.convert(written) or _ACTS.search(shown):
                return False
        except RecursionError:
            return False
    return True


def _viewer(fences: Extension) -> Markdown:
    return Markdown(extensions=[tables.makeExtension(), highlight.makeExtension(use_pygments=False), fences])
