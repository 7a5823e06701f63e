import socket

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QDrag, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from board.cards import Verdict
from hermes_desktop.window.card import attachment_input
from hermes_desktop.window.results.document_parts import Prose, Table
from tests.support import long_run

INK = (255, 0, 254)


@pytest.fixture
def finished(ui, act, store, folder):
    def opened(result, *names):
        card = act.add("Report", ready=True, folder=str(folder), in_place=True)
        with long_run.running(store, card.id) as run:
            run.journal.note_files(dict.fromkeys(names, "made"))
            run.journal.submit(result, Verdict(changed_nothing=not names))
        ui.window.controller.feed.read()
        ui.window.open_card(card.id)
        ui.settle()
        return ui.panel.result

    return opened


def has_ink(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    return bytes(INK) * 8 in bytes(image.constBits())


def test_a_wide_table_scrolls_and_splits_no_number(finished):
    row = "|" + " $4,630 | 1 234 567,89 |" * 8
    tab = finished(f"Before\n{row}\n{'|---' * 16}|\n{row}\n\nAfter\n```\na|b\n-|-\n```")
    assert list(map(type, tab.document.parts)) == [Prose, Table, Prose]
    table = tab.document.parts[1]
    blocks = map(table.document().findBlockByNumber, range(table.document().blockCount()))
    assert {block.layout().lineCount() for block in blocks if block.text()} == {1}
    assert table.horizontalScrollBar().maximum() > 0 and table.width() <= tab.width()
    assert not any(is_good is False for _, is_good in tab.findings)


def test_only_the_cards_own_pictures_appear(ui, finished, folder, tmp_path):
    for path in (folder / "chart.png", outside := tmp_path / "outside.png"):
        Image.new("RGB", (40, 40), INK).save(path)
    (folder / "link.png").symlink_to(outside)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        targets = [outside, "../outside.png", f"http://127.0.0.1:{server.getsockname()[1]}/a.png", "link.png"]
        tab = finished(" ".join(f"![a]({target})" for target in targets))
        ui.wait(lambda: "link.png (picture not shown)" in tab.document.parts[0].toPlainText())
        ui.press("Copy")
        assert not has_ink(tab) and "<img" not in QApplication.clipboard().mimeData().html()
        with pytest.raises(BlockingIOError):
            server.accept()
    for target in ("chart.png", folder / "chart.png"):
        tab = finished(f"![]({target})")
        ui.wait(lambda tab=tab: has_ink(tab))


def test_previewing_copying_and_saving_by_keyboard(ui, finished, folder, tmp_path, qtbot):
    def press(*keys):
        for key in keys:
            qtbot.keyClick(ui.window.focusWidget(), key)

    (folder / "a b.csv").write_text("Vendor,Total\nHosting,12\n")
    (folder / "notes.md").write_text("# Notes")
    tab = finished("See [the rows](a%20b.csv).", "a b.csv", "notes.md")
    tab.page.setFocus()
    press(Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return)
    ui.wait(lambda: tab.file_view.preview)
    ui.press("Copy")
    assert QApplication.clipboard().text() == "Vendor\tTotal\nHosting\t12\n"
    ui.press("Save to…")
    dialog = tab.findChild(QFileDialog)
    dialog.fileSelected.emit(str(saved := tmp_path / "saved.csv"))
    dialog.close()
    ui.wait(lambda: "Saved" in ui.window.toast.text.text())
    assert saved.read_text() == (folder / "a b.csv").read_text()
    tab.files.setFocus()
    press(Qt.Key.Key_Right)
    ui.wait(lambda: tab.file_view.document.text == "# Notes")
    press(Qt.Key.Key_Escape)
    assert tab.name is None and tab.page.isVisible()


def test_a_file_is_dragged_out_as_a_copy(finished, folder, qtbot, monkeypatch):
    def start(drag, actions):
        drags.append((actions, attachment_input.paths(drag.mimeData()), attachment_input.can_take(drag.mimeData())))

    drags = []
    monkeypatch.setattr(QDrag, "exec", start)
    (folder / "a.txt").touch()
    chips = finished("Done", "a.txt").files
    at = chips.visualRect(chips.model().index(0)).center()
    qtbot.mousePress(chips.viewport(), Qt.MouseButton.LeftButton, pos=at)
    for distance in (2, 3):
        qtbot.mouseMove(chips.viewport(), at * distance)
    qtbot.mouseRelease(chips.viewport(), Qt.MouseButton.LeftButton, pos=at * 3)
    assert drags == [(Qt.DropAction.CopyAction, [str(folder / "a.txt")], False)]
