"""The text of a PDF, with what is typed into its forms."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from board.errors import ToolError


def lines(data: bytes) -> list[str]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ToolError("It is encrypted; ask for a copy with no password.") from error
        raise
    with closing(document):
        document.init_forms()
        pages = [_page(page, document.formenv) for page in document]
    if not any(pages):
        raise ToolError("It has no text, so it is probably scanned; run OCR on it, or look at its pages as pictures.")
    return [f"[Page {number}]\n{page or '(no text; perhaps scanned)'}" for number, page in enumerate(pages, 1)]


def _page(page: Any, form: Any) -> str:
    with closing(page):
        # PDFium marks a hyphen at the end of a line with U+FFFE.
        text = page.get_textpage().get_text_range().replace("\r\n", "\n").replace("\ufffe", "-\n")
        answers = [f"[Field {name}] {value}" for name, value in dict(_fields(page, form)).items() if value]
    return "\n".join([text, *answers]).strip()


def _fields(page: Any, form: Any) -> Iterator[tuple[str, str]]:
    """What is typed into a form is no part of the page's own text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        widget = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(widget) == raw.FPDF_ANNOT_WIDGET:
            if form and (name := _string(raw.FPDFAnnot_GetFormFieldName, form, widget)):
                yield name, _selected(form, widget) or _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)
            else:  # Merging PDFs often keeps the fields, and loses the form that lists them.
                name, value = (_string(raw.FPDFAnnot_GetStringValue, widget, key) for key in (b"T", b"V"))
                yield name, value
        raw.FPDFPage_CloseAnnot(widget)


def _selected(form: Any, widget: Any) -> str:
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
    chosen = [option for option in options if raw.FPDFAnnot_IsOptionSelected(form, widget, option)]
    return ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, widget, option) for option in chosen)


def _string(get: Callable[..., int], *arguments: Any) -> str:
    """PDFium gives the size on a first call, and UTF-16 with a closing zero on a second."""
    buffer = ctypes.create_string_buffer(get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw[:-2].decode("utf-16-le", errors="replace")
