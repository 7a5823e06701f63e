"""Reading and drawing a PDF in a child process. It is slow, so it is not for the window's thread."""

import asyncio
import base64
from dataclasses import dataclass, field

from PySide6.QtCore import QSize, QSizeF
from PySide6.QtGui import QImage

from board.errors import BadInput, ToolError

MOST_PAGES = 500


@dataclass(frozen=True)
class Pdf:
    data: bytes = field(repr=False)
    count: int
    sizes: list[QSizeF]  # In points. These and the text are of the first `MOST_PAGES`.
    text: str


def read(data: bytes, name: str) -> Pdf:
    from agent.tools.integrations import readers

    try:
        found = asyncio.run(readers.in_subprocess("pdf_pages", data, most_pages=MOST_PAGES))
    except ToolError as error:
        raise BadInput("{name} cannot be shown: it is damaged or too complex", name=name) from error
    if found["is_locked"]:
        raise BadInput("{name} has a password. Open it in your own program.", name=name)
    return Pdf(data, found["count"], [QSizeF(*size) for size in found["sizes"]], found["text"])


def draw(pdf: Pdf, sizes: dict[int, QSize]) -> dict[int, QImage]:
    """Those pages, each within that many pixels. A page that cannot be drawn has a null picture."""
    from agent.tools.integrations import readers

    pages = [(index, size.width(), size.height()) for index, size in sizes.items()]
    try:
        drawn = asyncio.run(readers.in_subprocess("pdf_pages", pdf.data, draw=pages))
    except ToolError:
        drawn = [""] * len(pages)
    return {index: QImage.fromData(base64.b64decode(png)) for index, png in zip(sizes, drawn, strict=True)}
