"""A PDF's pages as pictures, for the window's preview."""

import base64
from contextlib import closing, suppress
from io import BytesIO
from typing import Any

import pypdfium2 as pdfium

from board.errors import ToolError

MOST_SIDE, MOST_CHARACTERS = 4000, 10_000_000
_LETTER = (612, 792)


def read(data: bytes, most_pages: int = 0, draw: list[tuple[int, int, int]] | None = None) -> Any:
    """A summary of the first pages; or a PNG, in Base64, for each (index, width, height) to `draw`."""
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            return {"is_locked": True}
        raise ToolError("It is damaged, or no PDF file.") from error
    with closing(document):
        document.init_forms()
        return _summary(document, most_pages) if draw is None else [_picture(document, *page) for page in draw]


def _summary(document: Any, most_pages: int) -> dict[str, Any]:
    sizes, texts, room = [], [], MOST_CHARACTERS
    for index in range(min(len(document), most_pages)):
        size = _LETTER
        with suppress(pdfium.PdfiumError), closing(document[index]) as page:  # One broken page spares the others.
            size = page.get_size()
            texts.append(page.get_textpage().get_text_bounded()[:room])
            room -= len(texts[-1])
        sizes.append(size if min(size) >= 1 else _LETTER)
    text = "\n\n".join(texts).replace("\r\n", "\n").strip()
    return {"is_locked": False, "count": len(document), "sizes": sizes, "text": text}


def _picture(document: Any, index: int, width: int, height: int) -> str:
    """Empty if the page is broken."""
    try:
        with closing(document[index]) as page:
            # PDFium's sizes are rounded up, so half a pixel less gives exactly the size that was asked for.
            across, down = (min(side, MOST_SIDE) - 0.5 for side in (width, height))
            picture = page.render(scale=min(across / page.get_width(), down / page.get_height())).to_pil()
    except (pdfium.PdfiumError, ValueError, ZeroDivisionError):
        return ""
    picture.save(saved := BytesIO(), "PNG", compress_level=1)
    return base64.b64encode(saved.getvalue()).decode()
