"""Nothing that is typed is lost, or sent before its time."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from board import cards
from board.db import key_values
from hermes_desktop.window.board.quick_add import QuickAdd
from hermes_desktop.window.card.attachment_input import TextBox
from hermes_desktop.window.card.composer import Composer
from hermes_desktop.window.card.new_card import NewCard
from hermes_desktop.window.card.panel import Panel
from hermes_desktop.window.widgets import common, ime

ENTER = Qt.Key.Key_Return


def drafts(store):
    return store.value("SELECT count(*) FROM marks WHERE name LIKE 'draft:%'")


def test_drafts_are_stored_unasked_and_go_once_sent(ui, act, store, qtbot):
    card, controller = act.add("Card"), ui.window.controller
    ui.window.open_card(card.id)
    ui.panel.composer.setPlainText("A comment")
    ui.panel.form.title.setText("Edited")
    ui.window.columns.quick_add.field.setText("Quick #ops")
    ui.window.new_card.begin(card.board, scheduled=True)
    ui.window.new_card.form.put({"title": "New", "priority": "low"})
    ui.window.new_card.when.text.setText("every 2h")
    ui.wait(lambda: drafts(store) == 4)

    # The first ones are never closed, as after a kill.
    panel, quick, new = Panel(controller), QuickAdd(controller, lambda: card.board), NewCard(controller, ui.window)
    for each in (panel, quick):
        each.setParent(ui.window)
    panel.show_card(card.id)
    new.begin(card.board)
    assert panel.composer.toPlainText() == "A comment" and panel.save() and panel.send()
    qtbot.keyClick(quick.field, ENTER)
    new.add.click()
    made = [cards.get(store, number) for number in (1, 2, 3)]
    assert [(each.title, each.labels, each.priority) for each in made] == [
        ("Edited", [], None),
        ("Quick", ["ops"], None),
        ("New", [], "low"),
    ]
    assert made[2].timing.typed == "every 2h" and drafts(store) == 0
    ui.window.new_card.reject()


def test_a_comment_is_stored_at_once_when_the_window_hides(ui, act, store):
    ui.window.open_card(act.add("Card").id)
    ui.panel.composer.setPlainText("Last words")
    ui.window.hide()
    assert key_values.get(store, "draft:comment:1") == '"Last words"'


def test_escape_in_a_field_reaches_the_window(ui, act):
    ui.window.open_card(act.add("Card").id)
    for field in (ui.panel.composer, ui.panel.form.title, ui.panel.form.body, ui.panel.form.priority):
        event = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Escape, Qt.KeyboardModifier.NoModifier)
        field.keyPressEvent(event)
        assert not event.isAccepted()


def compose(field, preedit="", commit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit)
    QApplication.sendEvent(field, event)


@pytest.fixture
def focused(qapp, qtbot):
    """Puts a field in a dialog with a default button and a shortcut, and returns what gets submitted."""
    ime.guard(qapp)
    qtbot.addWidget(dialog := QDialog())

    def focus(field):
        sent = []
        button = common.button("Send", lambda: sent.append("button"))
        dialog.setLayout(common.stack(field, button))
        button.setDefault(True)
        QShortcut("Ctrl+Return", dialog).activated.connect(lambda: sent.append("shortcut"))
        dialog.show()
        dialog.activateWindow()
        field.setFocus()
        qtbot.waitUntil(field.hasFocus)
        return sent

    yield focus
    guard = qapp.findChild(ime.Guard)
    guard.setParent(None)
    guard.deleteLater()


@pytest.mark.parametrize(
    ("kind", "held", "way"),
    [
        (QLineEdit, Qt.KeyboardModifier.NoModifier, "button"),
        (QLineEdit, Qt.KeyboardModifier.ControlModifier, "shortcut"),
        (Composer, Qt.KeyboardModifier.NoModifier, "comment"),
    ],
)
def test_enter_during_composition_submits_nothing(focused, qapp, qtbot, kind, held, way):
    sent = focused(field := kind())
    qapp.findChild(ime.Guard).echo.setInterval(60_000)
    if kind is Composer:
        field.submitted.connect(lambda: sent.append("comment"))
    compose(field, preedit="한")
    qtbot.keyClick(field, ENTER, held)
    compose(field, commit="한")
    compose(field, preedit="글")
    compose(field, commit="글")  # This time the input method commits first, and passes the key on.
    qtbot.keyClick(field, ENTER, held)
    assert sent == []
    qtbot.keyClick(field, ENTER, held)
    assert sent == [way]


def test_the_enter_that_ends_a_syllable_still_breaks_a_line(focused, qtbot):
    focused(field := TextBox())
    compose(field, preedit="한")
    compose(field, commit="한")
    qtbot.keyClick(field, ENTER)
    assert field.toPlainText() == "한\n"
