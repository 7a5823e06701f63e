"""Markdown as people and models write it, turned into HTML that can leave the app."""

import html
import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

import nh3
from markdown import Markdown
from markdown.extensions import nl2br, sane_lists, tables
from markdown.treeprocessors import Treeprocessor
from pymdownx import highlight, magiclink, saneheaders, superfences, tasklist, tilde  # type: ignore[import-untyped]

from board.text import unix

_ITEM = re.compile(r"([-*+]|\d{1,9}[.)])( +)(?![-* ]+$)(.*)")
FENCE = re.compile(r"(`{3,}(?!.*`)|~{3,})\s*([\w+#.-]*)")
_RULER = re.compile(r"[-:| ]+")
_TAGS = {
    "a", "blockquote", "br", "code", "del", "em", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "img", "input", "li", "ol",
    "p", "pre", "span", "strong", "table", "tbody", "td", "th", "thead", "tr", "ul",
}  # fmt: skip
_ATTRIBUTES = {
    "a": {"href"}, "img": {"src", "alt"}, "input": {"checked"}, "ol": {"start"}, "td": {"align"}, "th": {"align"},
}  # fmt: skip
_OPENS = re.compile(r"(?i)(https?://|mailto:)")
_EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp);base64,")
_TOO_DEEP = re.compile(r"(?m)^(?: *+>){40}")
_MOST_COST = 20_000_000


class Prose:
    """`picture` gives the data URL of a picture that belongs to the card. No other is shown or fetched."""

    def __init__(self, picture: Callable[[str], str | None]) -> None:
        self._picture = picture
        self._markdown = self._converter()

    def html(self, text: str) -> str:
        normalized = "\n".join(_normalized(unix(text)))
        if not is_too_tangled(normalized):
            try:
                return _sanitized(self._markdown.reset().convert(normalized))
            except RecursionError:
                self._markdown = self._converter()
        return f"<pre>{html.escape(text)}</pre>"

    def _converter(self) -> Markdown:
        extensions = [
            tables.makeExtension(use_align_attribute=True),
            highlight.makeExtension(use_pygments=False),
            tilde.makeExtension(subscript=False),
            *(module.makeExtension() for module in (nl2br, sane_lists, magiclink, saneheaders, superfences, tasklist)),
        ]
        made = Markdown(extensions=extensions)
        made.preprocessors.deregister("html_block")  # HTML is shown as it was written, as in the window.
        made.inlinePatterns.deregister("html")
        made.treeprocessors.register(_Targets(self._picture), "targets", -1)
        return made


class _Targets(Treeprocessor):
    """Images and links that lead anywhere else are spelled out."""

    def __init__(self, picture: Callable[[str], str | None]) -> None:
        super().__init__()
        self._picture = picture

    def run(self, root: Element) -> None:
        for image in list(root.iter("img")):
            if found := self._picture(source := image.get("src", "")):
                image.set("src", found)
            else:
                image.tag, image.text, image.attrib = "span", f"![{image.get('alt', '')}]({source})", {}
        for link in list(root.iter("a")):
            target = link.get("href", "")
            if not (_OPENS.match(target) or "\x02" in target):  # That mark stands in an e-mail address's entities.
                link.tag, link.attrib = "span", {}
                link.text, link.tail = f"[{link.text or ''}", f"]({target}){link.tail or ''}"


def _sanitized(markup: str) -> str:
    def kept(tag: str, name: str, value: str) -> str | None:
        allowed = {"href": _OPENS, "src": _EMBEDDED}.get(name)
        return value if allowed is None or allowed.match(value) else None

    return nh3.clean(
        markup,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=kept,
        url_schemes={"http", "https", "mailto", "data"},
        set_tag_attribute_values={"input": {"type": "checkbox", "disabled": ""}},
    )


def is_too_tangled(text: str) -> bool:
    return _cost(text) > _MOST_COST or bool(_TOO_DEEP.search(text))


def _cost(text: str) -> int:
    """Python-Markdown scans the rest of a paragraph for each mark in it, and copies the rest of the text for each."""
    text = re.sub(r"(?ms)^[ >]*(`{3,}).*?^[ >]*\1$", "", text)
    marks = sum(
        len(re.findall(r"[\[\]`*_~<(>]", block)) * len(block) for block in re.split(r"\n\n|\n *[-*+] |\n\|", text)
    )
    return marks + len(text) * text.count("\n") // 500


def closes(line: str, fence: str) -> bool:
    return line.strip().startswith(fence) and not line.strip().strip(fence[0])


def _normalized(text: str) -> Iterator[str]:
    """As Python-Markdown wants it: four spaces a level, a blank line before a list or a table, and fences closed."""
    lines, at = text.expandtabs(4).split("\n"), 0
    opened: list[tuple[int, bool]] = []  # Each list item around this line: its indent, and whether it has a number.
    last = "blank"
    while at < len(lines):
        words, at = lines[at].lstrip(" "), at + 1
        indent = len(lines[at - 1]) - len(words)
        if not words.strip():
            last = "blank"
            yield ""
            continue
        item = _ITEM.fullmatch(words) if opened or indent < 4 or last != "blank" else None
        fence = FENCE.match(words)
        left = None
        if item or fence or last in ("blank", "block") or words.startswith(("#", "|")):
            while opened and indent < opened[-1][0] + 2:
                left = opened.pop()
        margin = "    " * len(opened)
        if item:
            is_numbered = item[1][0].isdigit()
            if last == "block" or (not opened and (left is None or left[1] != is_numbered)) or last == "later":
                yield ""
            opened.append((indent, is_numbered))
            last = "item"
            yield f"{margin}{item[1].replace(')', '.')} {item[3]}"
        elif fence:
            end = next((index for index in range(at, len(lines)) if closes(lines[index], fence[1])), len(lines))
            code = [line[min(indent, len(line) - len(line.lstrip(" "))) :] for line in lines[at:end]]
            ticks = "`" * max([3, *(len(run) + 1 for line in code for run in re.findall("`{3,}", line))])
            yield from ("", margin + ticks, *(margin + line for line in code), margin + ticks, "")
            at, last = end + 1, "block"
        else:
            is_table = "|" in words and at < len(lines) and {"|", "-"} <= set(lines[at]) and _RULER.fullmatch(lines[at])
            if is_table or left:
                yield ""
            yield margin + words if opened else lines[at - 1]
            last = "item" if last == "item" and not (is_table or left) else "later"
