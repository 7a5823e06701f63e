"""One line of code, ready to draw: its colours, and the words in which it differs from the line that it replaces."""

import difflib
import re
from functools import cache, lru_cache
from itertools import accumulate

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from hermes_desktop.window.diff.syntax import Run
from hermes_desktop.window.widgets import theme

LONGEST = 1_000  # Of a longer line, only the part in sight is laid out.
MOST_WORDS = 250
LEAST_KEPT = 0.4  # Of a line's characters. With less, nearly all of it would be marked.
_WORD = re.compile(r"\w+|\s|[^\w\s]")
# They would not be seen, or would reorder or break the line.
_HIDDEN = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


def font() -> QFont:
    return theme.font(12, mono=True)


@cache
def column_width() -> float:
    return QFontMetricsF(font()).horizontalAdvance("0")


@lru_cache(maxsize=500)
def changed_words(old: str, new: str) -> tuple[list[range], list[range]]:
    """The characters of each."""
    if max(len(old), len(new)) > LONGEST:
        return [], []
    words = _WORD.findall(old), _WORD.findall(new)
    head = _shared_start(*words)
    tail = _shared_start(words[0][head:][::-1], words[1][head:][::-1])
    old_words, new_words = (side[head : len(side) - tail] for side in words)
    if max(len(old_words), len(new_words)) > MOST_WORDS:
        return [], []
    old_starts, new_starts = ([0, *accumulate(map(len, side))][head:] for side in words)
    matcher = difflib.SequenceMatcher(str.isspace, old_words, new_words, autojunk=False)
    codes = [code[1:] for code in matcher.get_opcodes() if code[0] != "equal"]
    removed = [range(old_starts[start], old_starts[end]) for start, end, _, _ in codes if end > start]
    added = [range(new_starts[start], new_starts[end]) for _, _, start, end in codes if end > start]
    kept = len(old.strip()) - sum(len(old[part.start : part.stop].strip()) for part in removed)
    if kept < LEAST_KEPT * min(len(old.strip()), len(new.strip())):
        return [], []
    return _joined(removed, old), _joined(added, new)


def word_at(text: str, column: int) -> range:
    return next((range(*word.span()) for word in _WORD.finditer(text) if word.end() > column), range(column, column))


def _shared_start(old: list[str], new: list[str]) -> int:
    differing = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))


def _joined(parts: list[range], text: str) -> list[range]:
    """Those with only spaces between them become one."""
    found: list[range] = []
    for part in parts:
        if found and text[found[-1].stop : part.start].isspace():
            found[-1] = range(found[-1].start, part.stop)
        else:
            found.append(part)
    return found


@cache
def _option() -> QTextOption:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    option.setTabStopDistance(4 * column_width())
    return option


class CodeLine:
    """Columns count Python's characters from the start of the whole line, and x counts from its left end."""

    def __init__(self, text: str, runs: tuple[Run, ...], marks: list[range], first: int = 0) -> None:
        self.marks, self._first, self._left = marks, first, first * column_width()
        self._text = _HIDDEN.sub("\ufffd", text[first : first + LONGEST])
        self._layout = QTextLayout(self._text, font())
        self._layout.setTextOption(_option())
        self._layout.setCacheEnabled(True)
        self._layout.setFormats([self._format(*run) for run in runs if first < run[1] and run[0] < first + LONGEST])
        self._layout.beginLayout()
        self._line = self._layout.createLine()
        self._layout.endLayout()

    def x_of(self, column: int) -> float:
        found: tuple[float, int] = self._line.cursorToX(self._units(column))  # type: ignore[assignment]
        return self._left + found[0]

    def column_at(self, x: float) -> int:
        units = self._line.xToCursor(x - self._left)
        return self._first + len(self._text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))

    def draw(self, painter: QPainter, left: float, middle: float) -> None:
        self._layout.draw(painter, QPointF(left + self._left, round(middle - self._line.height() / 2)))

    def _units(self, column: int) -> int:
        """Qt counts in UTF-16."""
        before = self._text[: max(0, column - self._first)]
        return len(before) if before.isascii() else len(before.encode("utf-16-le")) // 2

    def _format(self, start: int, end: int, colour: str) -> QTextLayout.FormatRange:
        made, style = QTextLayout.FormatRange(), QTextCharFormat()
        style.setForeground(theme.colour(colour))
        made.start, made.format = self._units(start), style
        made.length = self._units(end) - made.start
        return made
