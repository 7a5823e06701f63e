"""A card's tile as a list of things to paint, laid out once from the top down and painted many times."""

import math
import unicodedata
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from hermes_desktop.window.widgets import theme
from hermes_desktop.window.widgets.common import Choice

GAP = 5
_LONGEST = 600  # Characters; more could never fit.
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class TileLayout:
    def __init__(self, area: QRectF) -> None:
        self._left, self._width, self._top, self._y = area.left(), area.width(), area.top(), area.top()
        self._strokes: list[Callable[[QPainter], None]] = []
        self.words: list[str] = []  # All that it says, for screen readers.
        self.targets: list[tuple[QRectF, Choice]] = []

    @property
    def height(self) -> int:
        return round(self._y - GAP + self._top)

    def paint(self, painter: QPainter) -> None:
        for stroke in self._strokes:
            stroke(painter)

    def text(self, text: str, font: QFont, colour: str, lines: int = 1, keep_breaks: bool = False) -> bool:
        """Wrapped text. Returns whether all of it fits."""
        rest = text[:_LONGEST].strip().replace("\n", " ↵ ") if keep_breaks else " ".join(text[:_LONGEST].split())
        if not rest:
            return True
        is_reversed = _reads_from_the_right(rest) and not keep_breaks  # A command reads from the left.
        metrics, wrapped = QFontMetricsF(font), _wrap(rest, font, self._width, lines)
        whole = len(text) <= _LONGEST and metrics.horizontalAdvance(wrapped[-1]) <= self._width + 1
        if not whole:
            wrapped[-1] = metrics.elidedText(wrapped[-1], Qt.TextElideMode.ElideRight, self._width)
        for line in wrapped:
            self._line(line, font, colour, is_reversed)
        self.words.append(rest)
        self._y += GAP
        return whole

    def note(self, text: str, colour: str = "muted", lines: int = 1) -> None:
        self.text(text, theme.font(12), colour, lines)

    def facts(self, facts: list[tuple[str, str, str]]) -> None:
        """Short texts side by side, each with its colour and what is said for it."""
        if facts:
            font = theme.font(12, 500)
            placed = self._flow([(text, font, 0) for text, _, _ in facts], 16, gap=10)
            for (box, text), (_, colour, spoken) in zip(placed, facts, strict=True):
                self._words(box, text, font, colour, spoken)

    def entry(self, sign: str, colour: str, choice: Choice) -> None:
        """One line of a list, which can be clicked."""
        font, box = theme.font(12), QRectF(self._left, self._y - 1, self._width, 17)
        shown = QFontMetricsF(font).elidedText(choice.text, Qt.TextElideMode.ElideRight, self._width - 15)
        self._words(box, sign, font, colour)
        self._words(box.translated(15, 0), shown, font, "muted", choice.text)
        self.targets.append((box, choice))
        self._y += 19

    def bar(self, share: float) -> None:
        self._box(QRectF(self._left, self._y + 1, self._width, 4), "subtle", radius=2)
        self._box(QRectF(self._left, self._y + 1, max(4, self._width * share), 4), "accent", radius=2)
        self._y += 6 + GAP

    def chips(self, names: list[str], after: list[str]) -> None:
        """Labels, followed by plain words."""
        names = names if len(names) <= 4 else [*names[:3], f"+{len(names) - 3}"]
        parts = [(name, theme.font(11), 6) for name in names]
        fits = QFontMetricsF(theme.font(12)).horizontalAdvance(" · ".join(after)) < self._width
        parts += [(text, theme.font(12), 0) for text in ([" · ".join(after)] if fits else _in_two(after))]
        for (box, text), (whole, font, padding) in zip(self._flow(parts, 18), parts, strict=True):
            if padding:
                self._box(box, "subtle", radius=4)
            self._words(box.translated(padding, 0), text, font, "text" if padding else "muted", whole)

    def buttons(self, choices: list[Choice]) -> None:
        """A label that is too long for the card takes two lines, as its end may be an amount."""
        font, x, bottom = theme.font(12, 500), 0.0, self._y + 1 - GAP
        metrics, room = QFontMetricsF(font), self._width - 18
        for choice in choices:
            lines = [line.strip() for line in _wrap(" ".join(choice.text[:_LONGEST].split()) or " ", font, room, 2)]
            lines[-1] = metrics.elidedText(lines[-1], Qt.TextElideMode.ElideRight, room)
            width = round(max(map(metrics.horizontalAdvance, lines))) + 19
            if not x or x + width > self._width:
                x, self._y = 0, bottom + GAP
            box = QRectF(self._left + x, self._y, width, 9 + 15 * len(lines))
            fill, outline = ("accent", "accent") if choice.primary else ("surface", "strong_border")
            self._box(box, fill, 6, outline)
            spoken = [*self.words, choice.text]
            for at, line in enumerate(lines):
                place = QRectF(box.x() + 9, box.y() + 15 * at, width, 24)
                self._words(place, line, font, "on_accent" if choice.primary else "text")
            self.words = spoken
            self.targets.append((box, choice))
            x, bottom = x + width + GAP, max(bottom, box.bottom())
        self._y = bottom + GAP + 1

    def _flow(self, parts: list[tuple[str, QFont, int]], height: int, gap: int = GAP) -> list[tuple[QRectF, str]]:
        """Boxes side by side, wrapping, for texts with their font and padding."""
        placed, x = [], 0.0
        for text, font, padding in parts:
            metrics = QFontMetricsF(font)
            shown = metrics.elidedText(text[:_LONGEST], Qt.TextElideMode.ElideRight, self._width - 2 * padding)
            width = round(metrics.horizontalAdvance(shown)) + 2 * padding + 1
            if x and x + width > self._width:
                x, self._y = 0, self._y + height + GAP
            placed.append((QRectF(self._left + x, self._y, width, height), shown))
            x += width + gap
        self._y += height + GAP
        return placed

    def _line(self, text: str, font: QFont, colour: str, is_reversed: bool) -> None:
        """Each line of a text runs in the whole text's direction, and is as tall as its tallest letter."""
        layout = QTextLayout(text, font)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        option.setTextDirection(Qt.LayoutDirection.RightToLeft if is_reversed else Qt.LayoutDirection.LeftToRight)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        line = layout.createLine()
        line.setLineWidth(self._width)
        layout.endLayout()
        height = max(font.pixelSize() + 5, math.floor(line.height()))
        indent = self._width - line.naturalTextWidth() if is_reversed else 0
        corner = QPointF(self._left + indent, self._y + round((height - line.height()) / 2))

        def stroke(painter: QPainter) -> None:
            painter.setPen(theme.colour(colour))
            layout.draw(painter, corner)

        self._strokes.append(stroke)
        self._y += height

    def _words(self, box: QRectF, text: str, font: QFont, colour: str, spoken: str = "") -> None:
        def stroke(painter: QPainter) -> None:
            painter.setFont(font)
            painter.setPen(theme.colour(colour))
            painter.drawText(box, _LEFT | Qt.TextFlag.TextDontClip, text)

        self.words.append(spoken or text)
        self._strokes.append(stroke)

    def _box(self, box: QRectF, fill: str, radius: int, outline: str | None = None) -> None:
        def stroke(painter: QPainter) -> None:
            painter.setPen(theme.colour(outline) if outline else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(fill))
            painter.drawRoundedRect(box.translated(QPointF(0.5, 0.5)) if outline else box, radius, radius)

        self._strokes.append(stroke)


def _reads_from_the_right(text: str) -> bool:
    """As its first letter does."""
    return next((kind != "L" for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), False)


def _in_two(words: list[str]) -> list[str]:
    return [" · ".join(part) for part in (words[:-1], words[-1:]) if part]


def _wrap(text: str, font: QFont, width: float, most: int) -> list[str]:
    """At most that many lines. The last holds all that is left, whether it fits or not."""
    layout, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    starts: list[int] = []
    layout.beginLayout()
    while len(starts) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(2 * line.textStart())
    layout.endLayout()
    units = text.encode("utf-16-le")  # Qt counts in these.
    ends = [*starts[1:], len(units)]
    return [units[start:end].decode("utf-16-le", "replace").rstrip() for start, end in zip(starts, ends, strict=True)]
