"""Images, and links that would not be opened, are shown as the Markdown that was written."""

import html
from collections.abc import Iterator

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextFormat

_LINK_STYLE = (
    QTextFormat.Property.IsAnchor,
    QTextFormat.Property.AnchorHref,
    QTextFormat.Property.ForegroundBrush,
    QTextFormat.Property.TextUnderlineStyle,
    QTextFormat.Property.FontUnderline,
    QTextFormat.Property.TextToolTip,
)


def may_open(url: QUrl) -> bool:
    return url.scheme() in ("http", "https", "mailto")


def is_link_or_image(style: QTextFormat) -> bool:
    return style.isImageFormat() or style.boolProperty(QTextFormat.Property.IsAnchor)


def links_in(block: QTextBlock) -> Iterator[tuple[QTextCursor, QTextCharFormat]]:
    """Each link and image, selected. The last comes first, so that it can be replaced."""
    cursor = QTextCursor(block)
    for start, length, style in reversed(_spans(block)):
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        yield cursor, style


def spell_out(cursor: QTextCursor, style: QTextCharFormat) -> None:
    text, target = cursor.selectedText(), style.anchorHref()
    if style.isImageFormat():
        name = style.stringProperty(QTextFormat.Property.ImageAltText)
        cursor.insertText(f"![{name}]({style.toImageFormat().name()})" * len(text), QTextCharFormat())
    elif may_open(QUrl(target)):
        hint = QTextCharFormat()
        hint.setToolTip(f"<span>{html.escape(target)}</span>")  # In place of its title, which Qt takes for HTML.
        cursor.mergeCharFormat(hint)
    else:
        for link_property in _LINK_STYLE:
            style.clearProperty(link_property)
        cursor.insertText(f"<{text}>" if text == target else f"[{text}]({target})", style)


def _spans(block: QTextBlock) -> list[tuple[int, int, QTextCharFormat]]:
    """Each image and link. A link with emphasis inside is still one."""
    spans: list[tuple[int, int, QTextCharFormat]] = []
    for span in block.textFormats():
        start, length, style = block.position() + span.start, span.length, QTextCharFormat(span.format)
        if not is_link_or_image(style):
            continue
        if spans and sum(spans[-1][:2]) == start and _is_one_link(spans[-1][2], style):
            start, before, style = spans.pop()
            length += before
        spans.append((start, length, style))
    return spans


def _is_one_link(first: QTextCharFormat, second: QTextCharFormat) -> bool:
    return first.anchorHref() == second.anchorHref() and not (first.isImageFormat() or second.isImageFormat())
