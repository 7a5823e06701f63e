"""Bar charts. Every value is also given in words: beside its bar, or above the chart for the bar that is chosen."""

from PySide6.QtCore import QDate, QEvent, QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.insight_wording import Bar, Series, described
from hermes_desktop.wording.language import tr

_LINE, _ROW, _HEAD, _PLOT, _PAD = 18, 34, 58, 140, 14
Align = Qt.AlignmentFlag
_LEFT, _RIGHT = Align.AlignVCenter | Align.AlignLeft, Align.AlignVCenter | Align.AlignRight
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Home: -10_000, Qt.Key.Key_End: 10_000}


class Chart(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.series = Series("", "", [])
        self._chosen: int | None = None
        common.styled(self, role="box")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def readout(self) -> str:
        return self.series.note if self._chosen is None else _describe(self.series.bars[self._chosen])

    def show_series(self, series: Series) -> None:
        if series.scale:
            series = series._replace(bars=[bar._replace(name=_day(bar.name)) for bar in series.bars])
        if len(series.bars) != len(self.series.bars):
            self._chosen = None
        self.series = series
        values = [_describe(bar) for bar in series.bars if bar.size or bar.mark or not series.scale]
        self.setAccessibleName(series.title)
        self.setAccessibleDescription("\n".join([series.note, *(values or [tr("Nothing in this period")])]))
        self.setMinimumHeight(_HEAD + (_PLOT if series.scale else _ROW * max(len(series.bars), 2)) + _PAD - 4)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot, count, at = self._plot(), len(self.series.bars), event.position()
        index = (at.x() - plot.left()) * count // plot.width() if self.series.scale else (at.y() - _HEAD) // _ROW
        self._choose(int(index) if 0 <= index < count else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._choose(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, last = _STEPS.get(Qt.Key(event.key())), len(self.series.bars) - 1
        if step is None or last < 0:
            event.ignore()
            return
        start = self._chosen if self._chosen is not None else -1 if step > 0 else last + 1
        self._choose(max(0, min(last, start + step)))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.readout))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = QRectF(_PAD, 12, self.width() - 2 * _PAD, _LINE)
            _write(painter, line, self.series.title, "text", size=13, weight=600)
            _write(painter, line.translated(0, _LINE), self.readout, "muted" if self._chosen is None else "text")
            if not self.series.bars:
                middle = QRectF(self.rect()).adjusted(_PAD, _HEAD - _PAD, -_PAD, -_PAD)
                _write(painter, middle, tr("Nothing in this period"), "muted", Align.AlignCenter)
            elif self.series.scale:
                self._paint_days(painter, self.series.scale(self._most()))
            else:
                self._paint_rows(painter)
            if self.hasFocus():
                painter.setPen(theme.colour("accent"))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)

    def _choose(self, index: int | None) -> None:
        if index != self._chosen:
            self._chosen = index
            self.update()

    def _most(self) -> float:
        return max(self.series.top, *(bar.size for bar in self.series.bars)) or 1

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_PAD + 50, _HEAD + 6, -_PAD, -_PAD - _LINE - self._mark_room())

    def _mark_room(self) -> int:
        return _LINE - 2 if any(bar.mark for bar in self.series.bars) else 0

    def _paint_mark(self, painter: QPainter, slot: QRectF, text: str) -> None:
        """With its words, where there is room for some."""
        box = QRectF(slot.left(), slot.bottom() + 3, slot.width(), _LINE - 2)
        _write(painter, box, f"▲ {text}" if slot.width() > 60 else "▲", "purple", Align.AlignCenter, 11)

    def _paint_days(self, painter: QPainter, top: str) -> None:
        plot, bars, most = self._plot(), self.series.bars, self._most()
        for y, text in ((plot.top(), top), (plot.bottom(), "0")):
            _write(painter, QRectF(2, y - _LINE / 2, plot.left() - 8, _LINE), text, "muted", _RIGHT, 11)
            painter.setPen(theme.colour("border"))
            painter.drawLine(QPointF(plot.left(), y + 0.5), QPointF(plot.right(), y + 0.5))
        slot = plot.width() / len(bars)
        for index, bar in enumerate(bars):
            whole = QRectF(plot.left() + index * slot, plot.top(), slot, plot.height())
            if index == self._chosen:
                theme.fill(painter, whole, "tint")
            if bar.size:
                gap, height = slot * 0.16, max(2, plot.height() * bar.size / most)
                theme.fill(painter, whole.adjusted(gap, plot.height() - height, -gap, 0), "accent")
            if bar.mark:
                self._paint_mark(painter, whole, bar.mark)
        below = QRectF(plot.left(), plot.bottom() + 4 + self._mark_room(), plot.width(), _LINE)
        _write(painter, below, bars[0].name, "muted", _LEFT, 11)
        _write(painter, below, bars[-1].name, "muted", _RIGHT, 11)

    def _paint_rows(self, painter: QPainter) -> None:
        most = self._most()
        for index, bar in enumerate(self.series.bars):
            line = QRectF(_PAD, _HEAD + index * _ROW, self.width() - 2 * _PAD, _LINE)
            if index == self._chosen:
                theme.fill(painter, line.adjusted(-6, -2, 6, 12), "tint")
            taken = _write(painter, line, bar.text, "muted", _RIGHT)
            _write(painter, line.adjusted(0, 0, -taken - 12, 0), bar.name, "text")
            track = QRectF(line.left(), line.bottom() + 2, line.width(), 6)
            theme.fill(painter, track, "subtle")
            if bar.size:
                track.setWidth(max(3, track.width() * bar.size / most))
                theme.fill(painter, track, "accent")


def _describe(bar: Bar) -> str:
    return f"{bar.name}: {described(bar)}"


def _day(iso: str) -> str:
    return QLocale().toString(QDate.fromString(iso, Qt.DateFormat.ISODate), tr("MMM d"))


def _write(
    painter: QPainter, box: QRectF, text: str, colour: str, align: Align = _LEFT, size: int = 12, weight: int = 400
) -> int:
    """Returns the width that it took."""
    painter.setFont(theme.font(size, weight))
    painter.setPen(theme.colour(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine, shown)
    return painter.fontMetrics().horizontalAdvance(shown)
