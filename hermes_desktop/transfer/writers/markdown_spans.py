"""The prose of Markdown, parsed for its code and links, and written again in a form that all viewers read alike."""

import html
import re
import string
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import ReferenceProcessor
from markdown.treeprocessors import InlineProcessor
from markdown.util import AMP_SUBSTITUTE, Registry

from hermes_desktop.transfer.writers.safe_html import is_too_tangled

_PARSED = {
    "backtick", "escape", "reference", "link", "image_link", "image_reference", "short_reference", "short_image_ref",
    "autolink", "automail",
}  # fmt: skip
_ESCAPE = re.compile("\x02([0-9]+)\x03")  # How Python-Markdown holds a character that came after a backslash.
_OPENS = re.compile(r"(?i)https?://|mailto:|[^:/?#&]*(?:[/?#]|$)")  # The last is a relative address.
_BARE_URL = re.compile(r"(?i)://|www\.|mailto:|xmpp:")
_LIVE = re.compile(
    r"(?P<brackets>\[[\w !,.^-]*\](?!\s*[(:]))"  # Such as a task's box. With no definitions left, it is no link.
    r"|\x02(?P<escaped>[0-9]+)\x03"
    r"|[\[\]`]|<(?! )|!(?=\[)|(?<=\])\(|~(?=~~)|\{(?=:|[^{}]*=)|\\(?![\w \n])"
)
# A bare URL can swallow a backslash, and not every viewer knows one before all of these.
_ENTITIES = {"<": "&lt;", "`": "&#96;", "~": "&#126;"}


class Spans:
    """For one text. Emphasis and the like can do no harm, so they are not parsed, and stay as they were written."""

    def __init__(self) -> None:
        self._markdown = Markdown()
        self._markdown.ESCAPED_CHARS = list(string.punctuation)
        usual, self._markdown.inlinePatterns = self._markdown.inlinePatterns, Registry()
        for name in _PARSED:
            self._markdown.inlinePatterns.register(usual[name], name, -usual.get_index_for_name(name))
        self._markdown.treeprocessors.register(InlineProcessor(self._markdown), "inline", 0)

    def take_definitions(self, paragraph: str) -> str:
        """What follows the link definitions at its start. Their addresses are written into the links that use them."""
        at = 0
        while (found := ReferenceProcessor.RE.match(paragraph, at)) and not found[1].startswith("^"):
            target = found[2].strip("<>"), found[5] or found[6]
            self._markdown.references.setdefault(found[1].strip().lower(), target)
            at = found.end() + (not found[0].endswith("\n"))
        return paragraph[at:]

    def safe(self, text: str, in_table: bool = False) -> str:
        root = Element("div")
        paragraph = SubElement(root, "p")
        paragraph.text = text
        if not is_too_tangled(text):
            try:
                self._markdown.treeprocessors["inline"].run(root)
            except RecursionError:
                return _text(text)
        if any("$" in (code.text or "") for code in paragraph.iter("code")):  # A formula must not end within code.
            for element in paragraph.iter():
                element.tail = (element.tail or "").replace("$", "&#36;")
                if element.tag != "code":
                    element.text = (element.text or "").replace("$", "&#36;")
        return _content(paragraph, in_table, in_link=False)


def _content(parent: Element, in_table: bool, in_link: bool) -> str:
    parts, before = [], parent.text or ""
    for child in parent:
        span = _code(child, in_table) if child.tag == "code" else _link(child, in_table, in_link)
        if _BARE_URL.search(_decoded(re.split("[ \n]", before)[-1])):
            before += " "  # Or a viewer would take the opening mark for a part of the URL.
        elif before.endswith("!") and span.startswith("["):
            before = before[:-1] + "&#33;"
        parts += [_text(before), span]
        before = child.tail or ""
    return "".join([*parts, _text(before)])


def _code(code: Element, in_table: bool) -> str:
    text = _unescaped(html.unescape(code.text or "")).replace("\n", " ")
    if in_table:
        text = re.sub(r"(?<!\\)\\*\|", r"\\|", text)
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks} {text} {ticks}" if "`" in text or not text or text.endswith("\\") else f"`{text}`"


def _link(link: Element, in_table: bool, in_link: bool) -> str:
    """A picture becomes a link to it. A link that could run something is spelled out."""
    address = _decoded(link.get("href") or link.get("src") or "")
    if AMP_SUBSTITUTE in (link.text or ""):  # Python-Markdown hides an e-mail address in entities.
        link.text = _decoded(link.text or "")
    words = _content(link, in_table, in_link=True) if link.tag == "a" else _text(link.get("alt") or address)
    words = words.replace("\n", " ")
    if in_link or not _OPENS.match(address):
        return f"\\[{words}\\]" + ("" if in_link else f"\\({_literal(address)}) ")
    url = re.sub(r"[^\w!#%&*+,./:;=?@~()-]", lambda found: quote(found[0]), address)
    if re.search("[()]", re.sub(r"\([^()]*\)", "", url)):
        url = url.replace("(", "%28").replace(")", "%29")
    if link.text == address == url and re.match("https?://", url) and not link.get("title") and not len(link):
        return f"<{url}>"
    title = f' "{_literal(_decoded(title))}"' if (title := link.get("title")) else ""
    return f"[{words}]({re.sub(r'&(?=#?[A-Za-z0-9]+;)', '&amp;', url)}{title})"


def _text(text: str) -> str:
    def inert(found: re.Match[str]) -> str:
        mark = chr(int(found["escaped"])) if found["escaped"] else found[0]
        return found["brackets"] or _ENTITIES.get(mark) or f"\\{mark}"

    return _LIVE.sub(inert, text)


def _literal(text: str) -> str:
    return re.sub(r"[^\w ,./:;?#%+=@'-]", lambda found: f"&#{ord(found[0])};", text)


def _decoded(text: str) -> str:
    """A name without its semicolon, as in "?a=1&copy=2", is no entity here."""
    text = text.replace(AMP_SUBSTITUTE, "&")
    return _unescaped(re.sub(r"&#?\w{1,32};", lambda found: html.unescape(found[0]), text))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1])), text)
