"""A PDF's pages, one under the other. Only those near the visible ones are drawn and kept."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea
from shiboken6 import isValid

from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.results import pdfs
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import tr

WIDEST, TALLEST, GAP = 1000, 2000, 10
_AHEAD, _AT_ONCE = 2, 6  # Pages.


class PdfView(QAbstractScrollArea):
    def __init__(self, controller: BoardController, pdf: pdfs.Pdf) -> None:
        super().__init__()
        self._controller, self._pdf = controller, pdf
        self.boxes: list[QRect] = []
        self.pictures: dict[int, QImage] = {}
        self._drawn_for: dict[int, QSize] = {}
        self._is_drawing = False
        self._drawer = common.timer(self, 40, self._draw, once=True)
        common.styled(self, role="pages")
        self.setAccessibleDescription(pdf.text[:2000])
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # Else it would change the pages' width.
        self.verticalScrollBar().setSingleStep(40)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar, room = self.verticalScrollBar(), self.viewport().size()
        position = bar.value() / self.boxes[-1].bottom() if self.boxes else 0
        largest, top = QSizeF(min(room.width() - 2 * GAP, WIDEST), TALLEST), GAP
        self.boxes = []
        for points in self._pdf.sizes:
            size = points.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio).toSize().expandedTo(QSize(1, 1))
            self.boxes.append(QRect(QPoint((room.width() - size.width()) // 2, top), size))
            top += size.height() + GAP
        bar.setRange(0, max(0, top - room.height()))
        bar.setPageStep(room.height())
        bar.setValue(round(position * self.boxes[-1].bottom()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for index in self._near(0):
                self._paint_page(painter, index)
        if self._missing() and not self._drawer.isActive():
            self._drawer.start()

    def _paint_page(self, painter: QPainter, index: int) -> None:
        box, picture = self.boxes[index].translated(0, -self.verticalScrollBar().value()), self.pictures.get(index)
        painter.fillRect(box.adjusted(-1, -1, 1, 1), theme.colour("strong_border"))
        painter.fillRect(box, Qt.GlobalColor.white)
        if picture is None or picture.isNull():
            words = tr("Reading…") if picture is None else tr("Page {number} cannot be shown.", number=index + 1)
            painter.setPen(theme.LIGHT.muted)
            painter.drawText(box.intersected(self.viewport().rect()), Qt.AlignmentFlag.AlignCenter, words)
        elif abs(picture.deviceIndependentSize().width() - box.width()) <= 2:
            painter.drawImage(box.topLeft(), picture)  # Stretching it by a pixel would blur it.
        else:
            painter.drawImage(QRectF(box), picture)

    def _near(self, pages: int) -> range:
        """The visible pages, and that many on each side."""
        top, height = self.verticalScrollBar().value(), self.viewport().height()
        first = sum(box.bottom() < top for box in self.boxes)
        end = sum(box.top() <= top + height for box in self.boxes)
        return range(max(0, first - pages), min(len(self.boxes), end + pages))

    def _pixels(self, index: int) -> QSize:
        return self.boxes[index].size() * self.devicePixelRatioF()

    def _missing(self) -> list[int]:
        pages = dict.fromkeys([*self._near(0), *self._near(_AHEAD)])
        return [index for index in pages if self._drawn_for.get(index) != self._pixels(index)]

    def _draw(self) -> None:
        if not self._is_drawing and (sizes := {index: self._pixels(index) for index in self._missing()[:_AT_ONCE]}):
            self._is_drawing = True
            pdf, keep = self._pdf, partial(self._keep, sizes)
            broken = dict.fromkeys(sizes, QImage())
            self._controller.run(lambda _: pdfs.draw(pdf, sizes), keep, lambda _: keep(broken), background=True)

    def _keep(self, sizes: dict[int, QSize], pictures: dict[int, QImage]) -> None:
        if not isValid(self):  # Another file was chosen meanwhile.
            return
        self._is_drawing = False
        for picture in pictures.values():
            picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.pictures |= pictures
        self._drawn_for |= sizes
        for index in self.pictures.keys() - set(self._near(_AHEAD + 1)):
            del self.pictures[index], self._drawn_for[index]
        self.viewport().update()
