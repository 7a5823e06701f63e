from PySide6.QtCore import Qt

from board import cards
from board.cards import boards, plans
from tests.support.decoys import put

ENTER, ESCAPE = Qt.Key.Key_Return, Qt.Key.Key_Escape


def offered(suggestions):
    rows = suggestions.list.model()
    return [rows.index(row, 0).data() for row in range(rows.rowCount())] if suggestions.list.isVisible() else []


def test_an_at_sign_completes_the_files_that_are_not_ignored(ui, act, store, folder, qtbot):
    for name in ("src/renumber.py", "src/number.py", "build/number.o", "my notes.md"):
        put(folder / name, "")
    put(folder / ".gitignore", "*.o\n")
    act.boards.set_up_board(boards.every(store)[0], folder=str(folder))
    ui.window.write_a_card()
    form = ui.window.new_card.form
    form.title.setText("😀 Fix")
    qtbot.keyClicks(form.title, " @NUM")
    ui.wait(lambda: offered(form.title_files) == ["src/number.py", "src/renumber.py"])
    for key in (Qt.Key.Key_Down, ENTER):
        qtbot.keyClick(form.title_files.list, key)
    assert form.title.text() == "😀 Fix src/renumber.py " and not cards.select(store)

    form.focus("body")
    qtbot.keyClicks(form.body, "See @my")
    ui.wait(lambda: offered(form.body_files))
    qtbot.keyClick(form.body_files.list, Qt.Key.Key_Tab)
    qtbot.keyClicks(form.body, "me@src")
    assert not offered(form.body_files)
    qtbot.keyClicks(form.body, " @s")
    qtbot.keyClick(form.body_files.list, ESCAPE)
    assert form.body.toPlainText() == "See `my notes.md` me@src @s"
    assert form.isVisible() and not offered(form.body_files)


def test_comes_after_finds_a_card_by_its_title(ui, act, store, qtbot):
    schema, _, later = act.add("Design the schema"), act.add("Other"), act.add("Fill the schema")
    ui.window.show_card(later.id)
    ui.panel.edit_field("after")
    field = ui.panel.form.after
    assert ui.panel.form.skills.text() == ""
    qtbot.keyClicks(field, "schema")
    assert offered(field.suggestions) == ["#1 Design the schema · Backlog · Home"]
    qtbot.keyClick(field.suggestions.list, ENTER)
    qtbot.keyClicks(field, "2")
    assert (field.text(), field.named(), offered(field.suggestions)) == ("#1, 2", [1, 2], [])
    assert ui.panel.save() and cards.get(store, later.id).after == [1, 2] and plans.is_accepting(store, schema.id)


def test_ticking_repeat_moves_the_focus_to_the_schedule(ui):
    ui.window.write_a_card()
    dialog = ui.window.new_card
    ui.settle()
    assert not dialog.form.verticalScrollBar().maximum()
    dialog.repeats.click()
    assert dialog.focusWidget() is dialog.when.text
