from datetime import date, timedelta

import pytest
from PySide6.QtCore import QDate, QMimeData, QPoint, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication, QCalendarWidget, QPushButton

from board import cards
from board.cards import attachments, boards, templates
from board.statuses import Status
from hermes_desktop.window.board import quick_add
from hermes_desktop.window.board.tile_layout import TileLayout
from hermes_desktop.window.card import attachment_input
from hermes_desktop.window.card.body_view import Body
from hermes_desktop.window.card.template_dialog import TemplateDialog
from hermes_desktop.window.widgets import theme
from hermes_desktop.wording import language


def choose(menu, text):
    next(each for each in menu.actions() if each.text() == text).trigger()
    menu.hide()


def picture():
    image, mime = QImage(8, 8, QImage.Format.Format_RGB32), QMimeData()
    image.fill(Qt.GlobalColor.red)
    mime.setImageData(image)
    return mime


def drop(widget, path):
    mime, action = QMimeData(), Qt.DropAction
    mime.setUrls([QUrl.fromLocalFile(path)])
    how = (QPointF(20, 20), action.CopyAction | action.MoveAction, mime, Qt.MouseButton.LeftButton)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, event := kind(*how, Qt.KeyboardModifier.ShiftModifier))
    assert event.dropAction() == action.CopyAction


def attached(store, card_id):
    return [each.name for each in attachments.of(store, card_id)]


@pytest.mark.parametrize(
    ("typed", "title", "labels"),
    [
        ("Fix #bug the login #p1, #bug", "Fix the login", ["bug", "p1"]),
        ("로그 정리 #결제 #हिंदी", "로그 정리", ["결제", "हिंदी"]),
        *((each, each, []) for each in ("After #12 and #12's", "C# # x", "See https://a.example/#top", "#alone", "")),
    ],
)
def test_labels_in_a_title(typed, title, labels):
    assert quick_add.parse(typed) == (title, labels)


def test_details_are_edited_and_the_face_shows_them(ui, act, store, qtbot):
    act.add("Other", labels=["billing"])
    act.add("Elsewhere", board="Work")
    card = act.add("Card", body="- [x] a\n- [ ] b")
    ui.window.open_card(card.id)
    form = ui.panel.form
    ui.panel.edit_field("labels")
    qtbot.keyClicks(form.labels, "ops, BI")
    assert form.labels.completer().currentCompletion() == "ops, billing"
    form.labels.completer().popup().hide()
    form.priority.setCurrentText("Urgent")
    form.due.opener.click()
    form.due.findChild(QCalendarWidget).clicked.emit(QDate(date.today() - timedelta(3)))
    act.edit(card.id, title="Renamed meanwhile")
    ui.wait(lambda: form.title.text() == "Renamed meanwhile")
    qtbot.keyClick(form.title, Qt.Key.Key_Return)
    assert "Renamed meanwhile Priority: Urgent 3 days overdue 1 of 2 ticked" in ui.tile(card)
    form.due.setText("someday")
    form.board.setCurrentText("Work")
    assert not ui.panel.save() and "not a due date" in ui.window.toast.text.text()
    form.due.setText("tomorrow")
    assert ui.panel.save() and not form.is_edited
    saved = cards.get(store, card.id)
    assert (saved.board, saved.due) == ("Work", str(date.today() + timedelta(1)))


def test_a_box_is_ticked_by_click_and_by_key_past_look_alikes(ui, act, store, qtbot):
    text = "Code:\n\n    - [ ] no box\n\nList:\n\n- [{}] one\n  - [{}] two\n"
    card, body = act.add("Card", body=text.format(" ", "x")), Body(ui.window.controller)
    qtbot.addWidget(body)
    body.show_for(card)
    qtbot.mouseClick(body.boxes[0], Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    qtbot.keyClick(body.boxes[1], Qt.Key.Key_Space)
    assert cards.get(store, card.id).body == text.format("x", " ")
    assert [(box.accessibleName(), box.isChecked()) for box in body.boxes] == [("one", True), ("two", False)]
    body.show_for(act.add("Empty"))
    assert body.isHidden() and not body.boxes


def test_duplicating_and_templates(ui, act, store, folder):
    card = act.add("Release", body="Steps", priority="high", check="true", toolsets=("terminal",))
    act.boards.set_up_board(boards.named(store, card.board), folder=str(folder))
    ui.window.open_card(card.id)
    ui.press("More…")
    choose(ui.panel.ways, "Duplicate")
    assert ui.panel.card.id != card.id and ui.titles(Status.BACKLOG) == ["Release", "Release"]
    ui.panel.save_as_template()
    ui.press("Save", ui.window.findChild(TemplateDialog))
    new = ui.window.new_card
    new.begin(card.board)
    new.form.title.setText("Release 2")
    ui.press("Template ▾", new)
    choose(new.templates, "Release")
    assert new.form.check.isVisible() and new.form.folder.placeholderText() == str(folder)
    new.add.click()
    made = cards.get(store, 3)
    assert (made.title, made.body, made.priority, made.folder) == ("Release 2", "Steps", "high", str(folder))
    assert made.settings.toolsets == ("terminal",)
    new.begin(card.board)
    ui.press("Template ▾", new)
    choose(new.templates.actions()[-1].menu(), "Release")
    new.templates.hide()
    new.reject()
    assert not templates.every(store)


def test_drops_and_pastes_attach(ui, act, store, folder, home):
    (notes := folder / "notes.txt").write_text("x")
    ui.window.open_card((card := act.add("Card")).id)
    drop(ui.panel, notes)
    ui.panel.composer.insertFromMimeData(picture())
    assert attached(store, card.id) == ["notes.txt", "Pasted picture.png"] and not ui.panel.composer.toPlainText()
    ui.panel.edit_field("title")
    next(
        each for each in ui.panel.findChildren(QPushButton)[::-1] if each.accessibleName() == "Remove notes.txt"
    ).click()
    assert attached(store, card.id) == ["Pasted picture.png"]
    ui.press("Undo", ui.window.toast)
    assert "notes.txt" in attached(store, card.id)
    drop(ui.panel, folder)
    assert "is not a file" in ui.window.toast.text.text()

    new = ui.window.new_card
    new.begin(card.board)
    drop(new, notes)
    new.form.body.insertFromMimeData(picture())
    new.form.title.setText("New")
    new.add.click()
    assert attached(store, 2) == ["notes.txt", "Pasted picture.png"]
    assert notes.exists() and not list((home.root / "drafts").iterdir())
    (cells := picture()).setText("1\t2")
    assert not attachment_input.can_take(cells)


def test_long_words_go_into_the_menu_and_are_never_clipped(ui, act, folder, monkeypatch, qtbot):
    monkeypatch.setattr(language, "_translate", lambda text: f"{text} 가나다라")
    ui.window.open_card(act.add("Card", folder=str(folder)).id)
    qtbot.wait(20)
    row = ui.panel.buttons
    shown = [each for each in row.findChildren(QPushButton) if each.isVisible()]
    assert all(each.width() >= each.sizeHint().width() and row.rect().contains(each.geometry()) for each in shown)
    row.more.click()
    assert "Open folder 가나다라" in [each.text() for each in row.menu.actions()]
    row.menu.hide()


@pytest.mark.parametrize(
    ("title", "sides"),
    [("12 שלום", [1]), ("Hi שלום", [0]), ("결제 🎉", [0]), ("مرحبا بالعالم " * 30, [0, 1]), ("桂林" * 99, [0, 1])],
    ids=["hebrew", "mixed", "korean", "long arabic", "long chinese"],
)
def test_a_title_starts_on_its_own_side_and_stays_in_its_box(qapp, title, sides):
    tile, image = TileLayout(QRectF(10, 10, 180, 0)), QImage(200, 120, QImage.Format.Format_ARGB32)
    tile.text(title, theme.font(13, 500), "text", lines=3)
    image.fill(0)
    with QPainter(image) as painter:
        tile.paint(painter)
    ink = [(x, y) for x in range(200) for y in range(120) if image.pixel(x, y)]
    assert sorted({x // 100 for x, _ in ink}) == sides
    assert all(8 <= x <= 191 and 10 <= y <= tile.height - 10 for x, y in ink)
    assert tile.words == [title.strip()]
