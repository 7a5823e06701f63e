import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from board.statuses import Status
from hermes_desktop.window.card import panel
from tests.support.scripted import call


@pytest.fixture
def card(ui, engine, model, act, folder):
    (folder / "app.py").write_text("import os\nLIMIT = 1\n")
    edit = call("patch", path="app.py", old_string="1", new_string="2")
    model.script = [edit, call("terminal", command="head -c 9 /dev/zero > blob"), "Done."]
    ui.wait_for(made := act.add("Work", ready=True, folder=str(folder), in_place=True), Status.REVIEW)
    ui.window.open_card(made.id)
    return made


def test_a_comment_on_a_line_goes_back_to_the_agent(card, ui, mouse, model, qtbot):
    ui.panel.tabs.setCurrentIndex(panel.CHANGES)
    code, blob = (each.code for each in ui.panel.changes.files)
    assert code.toPlainText() == "  import os\n− LIMIT = 1\n+ LIMIT = 2" and "Binary" in blob.text
    assert len({each.format.foreground().color().name() for each in code.document().begin().textFormats()}) > 1
    qtbot.wait(100)
    mouse.click(code.mapToGlobal(QPoint(60, code.height() - 6)))
    ui.panel.composer.insertPlainText("Make it 3")
    ui.press("Send back")
    ui.wait(lambda: "app.py, line 2 (`LIMIT = 2`): Make it 3" in str(model.requests[-1]))


def test_undo_from_here_and_redo(card, ui, folder):
    ui.panel.tabs.setCurrentIndex(panel.ACTIVITY)
    list(ui.panel.activity.calls.values())[-1].toggle()
    ui.press("Undo from here")
    ui.wait(QApplication.activeModalWidget)
    ui.press("Overwrite them", QApplication.activeModalWidget())
    ui.wait(lambda: "Restored 1 file" in ui.window.toast.text.text())
    assert not (folder / "blob").exists() and "2" in (folder / "app.py").read_text()
    ui.panel.tabs.setCurrentIndex(panel.CHANGES)
    ui.press("Redo")
    ui.wait(lambda: len(ui.panel.changes.files) == 2)


def test_reject_asks_about_what_the_person_has_edited_since(card, ui, folder):
    (folder / "app.py").write_text("Mine")
    (folder / "blob").unlink()
    ui.press("Reject")
    ui.wait(QApplication.activeModalWidget)
    ui.press("Keep them", QApplication.activeModalWidget())
    ui.wait(lambda: ui.titles(Status.ARCHIVED))
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [("app.py", "Mine")]


def test_undoing_a_rejection_brings_back_the_card_and_its_files(card, ui, folder):
    (folder / "blob").unlink()
    ui.window.run("reject")
    ui.wait(lambda: ui.titles(Status.ARCHIVED))
    assert "1" in (folder / "app.py").read_text()
    ui.window.run("undo")
    ui.wait(lambda: "2" in (folder / "app.py").read_text() and ui.titles(Status.REVIEW))
