"""A picture before and after."""

from PySide6.QtCore import QBuffer, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from hermes_desktop.window.widgets import theme
from hermes_desktop.wording.language import tr

LARGEST = QSize(720, 360)
MARGIN, CAPTION = 14, 24
# By their first bytes. Not SVG, which can name other files; it is compared as text.
_FORMATS = {b"\x89PNG": b"png", b"\xff\xd8\xff": b"jpeg", b"GIF8": b"gif", b"RIFF": b"webp", b"BM": b"bmp"}
_SIZE = "original size"


def decode(data: bytes) -> QImage | None:
    if (name := next((name for start, name in _FORMATS.items() if data.startswith(start)), None)) is None:
        return None
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, name)
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    if (image := reader.read()).isNull():
        return None
    shown = image.scaled(_fitted(image.size(), LARGEST), mode=Qt.TransformationMode.SmoothTransformation)
    shown.setText(_SIZE, f"{image.width()} × {image.height()}")
    return shown


def height(images: tuple[QImage | None, QImage | None], width: int) -> int:
    return max(_size(image, width).height() for image in images if image) + CAPTION + 2 * MARGIN


def paint(painter: QPainter, images: tuple[QImage | None, QImage | None], box: QRect) -> None:
    left = box.left() + MARGIN
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setFont(theme.font(12))
    for image, title, colour in zip(
        images, (tr("Before · {size}"), tr("After · {size}")), ("red", "green"), strict=True
    ):
        if image:
            painter.setPen(theme.colour(colour))
            painter.drawText(left, box.top() + MARGIN + 12, title.format(size=image.text(_SIZE)))
            frame = QRect(left, box.top() + MARGIN + CAPTION, 0, 0)
            frame.setSize(_size(image, box.width()))
            painter.fillRect(frame, theme.colour("subtle"))
            painter.drawImage(frame, image)
            painter.setPen(theme.colour("border"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(frame.adjusted(-1, -1, 0, 0))
            left += box.width() // 2


def _size(image: QImage, width: int) -> QSize:
    return _fitted(image.size(), QSize(width // 2 - 2 * MARGIN, LARGEST.height()))


def _fitted(size: QSize, room: QSize) -> QSize:
    return size.scaled(size.boundedTo(room), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
