"""Markdown as people and models write it, turned into HTML that can leave the app."""

import html
import re
from collections.abc import Callable, Iterator

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

from board.text import unix

_TAGS = {
    "a", "blockquote", "br", "code", "em", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "img", "input", "li", "ol",
    "p", "pre", "s", "strong", "table", "tbody", "td", "th", "thead", "tr", "ul",
}  # fmt: skip
_ATTRIBUTES = {
    "a": {"href"}, "img": {"src", "alt"}, "input": {"checked"}, "ol": {"start"}, "td": {"align"}, "th": {"align"},
}  # fmt: skip
_OPENS = re.compile(r"(?i)(https?://|mailto:)")
_EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp);base64,")
_LONGEST, _MOST_BRACKETS = 400_000, 20_000  # More would take many seconds.
_DEEPEST = 40  # The parser drops what is nested further.
_OPTIONS = {"html": False, "breaks": True, "alerts": False, "strikethrough_single_tilde": False, "maxNesting": _DEEPEST}
_MARKDOWN = MarkdownIt("gfm-like2", _OPTIONS)
_MARKDOWN.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]  # Or setup.py would be an address.


class Prose:
    """`picture` gives the data URL of a picture that belongs to the card. No other is shown or fetched."""

    def __init__(self, picture: Callable[[str], str | None]) -> None:
        self._picture = picture

    def html(self, text: str) -> str:
        is_too_slow = len(text) > _LONGEST or text.count("[") > _MOST_BRACKETS
        blocks = [] if is_too_slow else _MARKDOWN.parse(text)
        if is_too_slow or any(block.level >= _DEEPEST - 1 for block in blocks):
            return f"<pre>{html.escape(text)}</pre>"
        for block in blocks:
            if style := block.attrs.get("style"):  # Of a table's cell.
                block.attrs = {"align": str(style).removeprefix("text-align:")}
            block.children = list(self._with_safe_targets(block.children or []))
        return _sanitized(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}).strip())

    def _with_safe_targets(self, tokens: list[Token]) -> Iterator[Token]:
        """Images and links that lead anywhere else are spelled out."""
        link_end = ""
        for token in tokens:
            address = str(token.attrs.get("src") or token.attrs.get("href") or "")
            target, spelled = _MARKDOWN.normalizeLinkText(address), ""
            if token.type == "image" and (picture := self._picture(address)):
                token.attrs["src"] = picture
            elif token.type == "image":
                spelled = f"![{token.content}]({target})"
            elif token.type == "link_open" and not _OPENS.match(address):
                spelled, link_end = "[", f"]({target})"
            elif token.type == "link_close":
                spelled, link_end = link_end, ""
            yield Token("text", "", 0, content=spelled) if spelled else token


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


def closed(text: str) -> str:
    """With a fence that was left open closed, so that it does not take in what follows."""
    text = unix(text).strip("\n").rstrip()
    last = MarkdownIt("commonmark", {"html": False}).disable("inline").parse(f"{text}\n\nmore")[-1]
    return f"{text}\n{last.markup}" if last.type == "fence" else text
