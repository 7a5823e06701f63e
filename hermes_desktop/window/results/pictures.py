"""Decoding a card's pictures, on any thread."""

import re
from io import BytesIO
from xml.dom import minidom

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from board.errors import BadInput
from hermes_desktop.window.results.card_folder import CardFolder

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".ico", ".svg")
MOST_MB, MOST_SVG_MB = 50, 5
MOST_PIXELS = 60_000_000
LARGEST = QSize(2400, 8000)
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "ICO")
# A part of the same drawing, or an embedded PNG or JPEG. An embedded SVG could name files in its turn.
_SELF_CONTAINED = re.compile(r"#[\w.:-]+|data:image/\w+;base64,\s*(iVBORw0KGgo|/9j/)[A-Za-z0-9+/=\s]*")


def read(folder: CardFolder, name: str) -> QImage:
    is_svg = name.lower().endswith(".svg")
    data = folder.read(name, MOST_SVG_MB if is_svg else MOST_MB)
    try:
        return _drawing(data) if is_svg else _bitmap(data, name)
    except BadInput:
        raise
    except Exception as error:  # Decoders raise errors of every kind for a broken file.
        raise BadInput("{name} is damaged, or is not a picture", name=name) from error


def fitted(picture: QImage, room: QSize, scale: float) -> QImage:
    """For a screen of that `scale`, on white: most charts with no background have dark text."""
    size = picture.deviceIndependentSize().toSize()
    size = size.scaled(size.boundedTo(room), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)) * scale
    scaled = picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    shown = QImage(size, QImage.Format.Format_RGB32)
    shown.fill(Qt.GlobalColor.white)
    with QPainter(shown) as painter:
        painter.drawImage(shown.rect(), scaled)
    shown.setDevicePixelRatio(scale)
    return shown


def _bitmap(data: bytes, name: str) -> QImage:
    from PIL import Image, ImageOps

    too_large = BadInput("{name} has too many pixels to preview", name=name)
    try:
        opened = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise too_large from error
    if opened.width * opened.height > MOST_PIXELS:
        raise too_large
    picture = ImageOps.exif_transpose(opened).convert("RGBA")
    picture.thumbnail((LARGEST.width(), LARGEST.height()))
    pixels = picture.tobytes()
    return QImage(pixels, picture.width, picture.height, QImage.Format.Format_RGBA8888).copy()


def _drawing(data: bytes) -> QImage:
    root = minidom.parseString(data).documentElement
    if root is None:
        raise ValueError
    _drop_references(root)
    renderer = QSvgRenderer(root.toxml().encode())
    if not renderer.isValid() or renderer.defaultSize().isEmpty():
        raise ValueError
    size = renderer.defaultSize().boundedTo(QSize(100_000, 100_000)) * 2
    size = size.scaled(size.boundedTo(LARGEST), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    picture = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(0)
    with QPainter(picture) as painter:
        renderer.render(painter)
    picture.setDevicePixelRatio(2)
    return picture


def _drop_references(element: minidom.Element) -> None:
    """Qt would read the pictures and style sheets that a drawing names."""
    for name, value in element.attributes.items():
        if name.endswith("href") and not _SELF_CONTAINED.fullmatch(value):
            element.removeAttribute(name)
    for child in list(element.childNodes):
        if isinstance(child, minidom.ProcessingInstruction):
            element.removeChild(child)
        elif isinstance(child, minidom.Element):
            _drop_references(child)
