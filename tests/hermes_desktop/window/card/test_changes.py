import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from board import cards
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.card import panel
from hermes_desktop.window.diff.layout import HEADER, ROW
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
    changes = ui.panel.changes
    ui.wait(lambda: [(file.path, file.is_text) for file in changes.files] == [("app.py", True), ("blob", False)])
    qtbot.wait(100)
    mouse.click(changes.view.mapToGlobal(QPoint(40, HEADER + 2 * ROW + 10)))
    ui.wait(lambda: changes.comments.editing)
    qtbot.keyClicks(changes.comments.editing.editor, "Make it 3")
    ui.press("Send back")
    ui.wait(lambda: model.requests[-1]["messages"][-1]["content"].endswith("app.py, line 2:\n> LIMIT = 2\n\nMake it 3"))
    assert changes.comments.editing is None and changes.comments.boxes[0].caption.text() == "Sent, on line 2"


def test_with_unsent_comments_on_lines_it_is_send_back_that_stands_out(card, ui, act):
    def primary():
        return [b.text() for b in ui.panel.buttons.findChildren(QPushButton) if b.property("role") == "primary"]

    assert primary() == ["Accept"]
    draft = act.review.comment_on_line(card.id, "app.py", 2, "Make it 3")
    ui.wait(lambda: primary() == ["Send back (1)"])
    act.review.delete_draft(card.id, draft.id)
    ui.wait(lambda: primary() == ["Accept"])


def test_accepting_with_unsent_comments_on_lines_asks_first(card, ui, act, store):
    act.review.comment_on_line(card.id, "app.py", 2, "Make it 3")
    ui.press("Accept")
    ui.wait(QApplication.activeModalWidget)
    dialog = QApplication.activeModalWidget()
    assert any("not seen your 1 comment" in label.text() for label in dialog.findChildren(QLabel))
    assert cards.get(store, card.id).status is Status.REVIEW
    ui.press("Accept", dialog)
    ui.wait(lambda: cards.get(store, card.id).status is Status.DONE)


def test_a_batch_leaves_out_a_card_with_unsent_comments_on_lines(card, ui, act, model, store):
    act.review.comment_on_line(card.id, "app.py", 2, "Make it 3")
    model.script = ["Done."]
    ui.wait_for(other := act.add("Other work", ready=True), Status.REVIEW)
    operations.move_all(ui.window.controller, [card.id, other.id], Status.DONE)
    ui.wait_for(other, Status.DONE)
    assert cards.get(store, card.id).status is Status.REVIEW
    assert f"Card {card.id} has comments that were not sent" in ui.window.toast.text.text()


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
