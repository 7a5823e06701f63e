"""Markdown as one line of plain words, for places that show only a text's start."""

import re
from functools import lru_cache

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextFormat

_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_LONGEST = 1000
_CUT_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*$")
_PICTURE = "\ufffc"


@lru_cache(512)
def plain(markdown: str) -> str:
    """Its prose. Tables and code count only where there is nothing else. The text may have been cut anywhere."""
    document = QTextDocument()
    document.setMarkdown(_closed(markdown[:_LONGEST]), _FEATURES)
    blocks = [document.findBlockByNumber(number) for number in range(document.blockCount())]
    parts = [(" ".join(block.text().replace(_PICTURE, "").split()), _is_prose(block)) for block in blocks]
    words = [text for text, is_prose in parts if text and is_prose] or [text for text, _ in parts if text]
    joined = "".join(f"{text} " if text[-1] in ".!?:。" else f"{text} · " for text in words)
    return joined.removesuffix(" · ").strip()


def _closed(markdown: str) -> str:
    """With the link, code or bold text in which it was cut brought to an end."""
    markdown = _CUT_LINK.sub(r"\1", markdown).rstrip()
    last = markdown.rpartition("\n")[2]
    for mark, opening in (("`", r"(?<!\S)`\w[^`]*$"), ("**", r"(?<!\S)\*\*\w[^*]*$")):
        if re.search(opening, last):
            markdown += mark
    return markdown


def _is_prose(block: QTextBlock) -> bool:
    is_code = block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)
    return not (is_code or QTextCursor(block).currentTable() or block.text().startswith("|"))
