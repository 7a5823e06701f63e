from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from agent.workspace.checkpoints import contents
from board import cards
from board.cards import line_comments
from board.runs import edits
from board.statuses import Status
from hermes_desktop.window.card.changes_tab import Changes
from hermes_desktop.window.diff import code_line, painting
from hermes_desktop.window.diff.file_diff import NEW
from hermes_desktop.window.diff.layout import HEADER, ROW
from hermes_desktop.window.diff.loading import Place

Key, Modifier = Qt.Key, Qt.KeyboardModifier
BEFORE = 'TEXT = """\n' + "if so\n" * 150 + 'for one\n"""\nlimit = 1\n'
AFTER = BEFORE.replace("for one", "for two").replace("limit = 1", "limit = 2")


@pytest.fixture
def card(act, store, folder):
    store.update("cards", (made := act.add("Work")).id, workspace=str(folder))
    return cards.get(store, made.id)


@pytest.fixture
def edit(store, home, card):
    def entry(content):
        data = content.encode() if isinstance(content, str) else content
        return data and edits.Entry("file", 0o644, contents.keep(home, data), len(data))

    def record(path, before, after):
        with store.write():
            edits.add(store, card.id, None, card.workspace, {path: (entry(before), entry(after))})

    record("src/app.py", BEFORE, AFTER)
    return record


@pytest.fixture
def tab(ui, qtbot, card, edit):
    """Opens a new one each time, as after a restart."""

    def opened(width=1200):
        qtbot.addWidget(made := Changes(ui.window.controller))
        made.resize(width, 600)
        with qtbot.waitExposed(made):
            made.show()
        made.activateWindow()
        made.show_for(card)
        ui.wait(lambda: made.files)
        made.view.setFocus()
        ui.wait(made.view.hasFocus)
        return made

    return opened


def shown(view):
    return [row for _, row, _ in view.arranged.rows(0, view.arranged.height)]


def test_context_expands_and_a_long_string_is_coloured_as_one(tab, ui, qtbot):
    changes = tab()
    [file], view = changes.files, changes.view
    assert [row.new for row in shown(view)] == list(range(148, 154))
    ui.wait(lambda: file.colourings[NEW].of(151) == ((0, 7, "amber"),))
    assert view.renderer.line(file, NEW, 151, True).marks == [range(4, 7)]
    qtbot.keyClick(view, Key.Key_Home)
    qtbot.keyClick(view, Key.Key_Return)
    assert shown(view)[0].new == 48
    qtbot.keyClick(view, Key.Key_End)
    assert view.top > 0 and view.pinned.y() <= 0 < view.pinned.geometry().bottom()


def test_the_view_is_remembered_and_gives_way_when_narrow(tab, edit):
    edit("b.txt", None, "b")
    narrow = tab(430)
    assert not narrow.view.is_split and narrow.chooser.isVisible() and not narrow.tree.isVisible()
    wide = tab()
    assert wide.view.is_split and wide.tree.isVisible()
    wide.mode.setCurrentIndex(1)
    wide.mode.activated.emit(1)
    assert not tab().view.is_split


def test_text_is_selected_on_one_side_and_copied(tab, qtbot):
    view = (changes := tab()).view
    left, y = painting.pane(changes.files[0], True, NEW, view.viewport().width()).code + 2, HEADER + 4 * ROW + 10
    qtbot.mousePress(
        view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(left + int(4 * code_line.column_width()), y)
    )
    qtbot.mouseMove(view.viewport(), QPoint(left + 300, y + 2 * ROW))
    qtbot.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(left + 300, y + 2 * ROW))
    qtbot.keyClick(view, Key.Key_C, Modifier.ControlModifier)
    assert QApplication.clipboard().text() == 'two\n"""\nlimit = 2'


def test_a_viewed_mark_lasts_until_the_file_changes(tab, edit):
    tab().view.pinned.viewed.click()
    assert (view := tab().view).viewed == {"src/app.py"} and not shown(view)
    edit("src/app.py", AFTER, AFTER + "more\n")
    assert not (view := tab().view).viewed and shown(view)


def test_a_draft_is_kept_edited_sent_and_follows_its_line(tab, edit, ui, qtbot, act, store, card):
    changes = tab()
    qtbot.keyClick(changes.view, Key.Key_End)
    qtbot.keyClick(changes.view, Key.Key_Return)
    with qtbot.waitSignal(changes.drafts_changed):
        qtbot.keyClicks(changes.comments.editing.editor, "Make it")
    qtbot.keyClick(changes.comments.editing.editor, Key.Key_Escape)

    changes = tab()
    ui.press("Edit", changes)
    qtbot.keyClicks(changes.comments.editing.editor, " 3")
    qtbot.keyClick(changes.comments.editing.editor, Key.Key_Return, Modifier.ControlModifier)
    assert [(draft.line, draft.text) for draft in line_comments.drafts(store, card.id)] == [(154, "Make it 3")]

    act.move(card.id, Status.READY)
    edit("src/app.py", AFTER, "import os\n" + AFTER.replace("limit = 2", "first()\nlimit = 3"))
    [box] = tab().comments.boxes
    assert box.isVisible() and box.caption.text() == "Sent, on line 156 · it has changed since"


def test_a_draft_whose_file_has_left_the_diff_can_still_be_deleted(tab, edit, ui, store, card, qtbot):
    edit("b.txt", None, "b")
    (changes := tab()).view.comment_requested.emit(Place("b.txt", NEW, 0))
    qtbot.keyClicks(changes.comments.editing.editor, "Why?")
    changes.close()
    edit("b.txt", "b", None)
    changes = tab()
    assert changes.comments.boxes[0].caption.text() == "Draft, on b.txt, line 1"
    ui.press("Delete", changes)
    assert not line_comments.drafts(store, card.id)


def test_pictures_and_very_long_lines_are_shown(tab, edit, tmp_path):
    def picture(width):
        QImage(width, 10, QImage.Format.Format_RGB32).save(path := str(tmp_path / "made.png"))
        return Path(path).read_bytes()

    edit("a.png", picture(10), picture(20))
    edit("b.js", None, "x" * 200_000 + "\u202e😀")
    changes = tab()
    assert [image.width() for image in changes.files[0].pictures] == [10, 20]
    (bar := changes.view.horizontalScrollBar()).setValue(bar.maximum())
    changes.view.grab()
    assert 0 < changes.view.renderer.line(changes.files[1], NEW, 0, True).x_of(200_002) - bar.value() < 1000
