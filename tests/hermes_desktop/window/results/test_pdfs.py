import pytest
from PySide6.QtCore import QSize, Qt

from board.errors import Problem
from hermes_desktop.window.results import pdfs
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.results.file_view import FileView
from tests.support.documents import pdf


def test_pages_are_drawn_as_they_come_into_view_and_copied_as_text(ui, qtbot, act, store, folder, monkeypatch):
    monkeypatch.setattr(pdfs, "MOST_PAGES", 12)
    (folder / "a.pdf").write_bytes(pdf(*(f"Invoice {number}" for number in range(13))))
    qtbot.addWidget(shown := FileView(ui.window.controller))
    shown.resize(430, 500)
    shown.show()
    shown.show_file(CardFolder.of(store, act.add("Card", folder=str(folder))), "a.pdf")
    ui.wait(lambda: shown.view and 0 in shown.view.pictures)
    view = shown.view
    assert view.pictures[0].size() == view.boxes[0].size() * view.devicePixelRatioF()
    assert not view.pictures[0].isNull() and 11 not in view.pictures
    assert "first 12 of 13 pages" in shown.note.text()
    assert shown.for_clipboard().text().split("\n\n") == [f"Invoice {number}" for number in range(12)]
    qtbot.keyClick(view, Qt.Key.Key_End)
    ui.wait(lambda: 11 in view.pictures)
    assert 0 not in view.pictures


def test_a_picture_is_bounded_and_a_missing_page_spares_the_others(qapp):
    drawn = pdfs.draw(pdfs.Pdf(pdf("One"), 1, [], ""), {0: QSize(90_000, 90_000), 1: QSize(100, 100)})
    assert drawn[0].size() == QSize(4000, 4000) and drawn[1].isNull()


@pytest.mark.parametrize("reason", ["damaged", "password"])
def test_a_pdf_that_cannot_be_shown_says_why(reason):
    with pytest.raises(Problem, match=reason):
        pdfs.read(pdf("One", password="secret") if reason == "password" else b"%PDF-1.7 cut off", "a.pdf")
