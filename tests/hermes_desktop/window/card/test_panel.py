import os
import signal

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QLabel

from agent.config import config_file
from board import cards
from board.statuses import Status
from hermes_desktop.window import card_choices, operations
from hermes_desktop.window.board.card_model import HELD
from hermes_desktop.window.card import file_list
from hermes_desktop.window.widgets import theme
from hermes_desktop.window.widgets.text_view import TextView
from tests.support.scripted import Say, call, results
from tests.support.waiting import is_alive


def test_a_card_from_the_command_line_appears_and_starts(ui, engine, model, cli):
    model.script = [Say("Working", hold=model.hold())]
    cli.json("add", "From outside", "--ready")
    ui.wait(lambda: ui.titles(Status.RUNNING) == ["From outside"])


def test_a_card_that_serve_runs_streams_text_and_output(ui, model, act, spawn, folder, opened):
    gate = model.hold()
    command = "echo first line; until [ -e go ]; do sleep 0.05; done; echo x > made.txt"
    model.script = [Say("Half a thought", [("terminal", {"command": command})], gate), "The result."]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    ui.window.open_card(card.id)
    ui.panel.composer.setPlainText("half typed")
    spawn("serve")
    story = ui.panel.activity
    ui.wait(lambda: story.streaming.isVisible() and story.streaming.toPlainText() == "Half a thought")
    gate.set()
    ui.wait(lambda: story.calls and story.calls[1].details and story.calls[1].details.text.endswith("\nfirst line"))
    assert not story.streaming.isVisible() and "Running echo first" in ui.tile(card)
    (folder / "go").touch()
    ui.wait(lambda: ui.panel.card.status is Status.REVIEW)
    ui.panel.tabs.setCurrentWidget(result := ui.panel.result)
    assert result.document.text == "The result." and "tokens" in ui.panel.usage.text()
    assert ui.panel.composer.toPlainText() == "half typed"
    assert "made.txt" in result.files.names
    result.show_file("made.txt")
    ui.press("Open")
    assert opened == [(folder / "made.txt").as_uri()]


def test_answering_and_sending_back(ui, engine, model, act, qtbot):
    model.script = [call("clarify", question="Which?"), "First.", "Second."]
    card = act.add("Card", ready=True)
    ui.window.open_card(card.id)
    ui.wait(ui.panel.needs.isVisible)
    qtbot.keyClicks(ui.panel.composer, "The red one")
    qtbot.keyClick(ui.panel.composer, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    ui.wait_for(card, Status.REVIEW)
    qtbot.keyClicks(ui.panel.composer, "Shorter")
    ui.press("Send back")
    ui.wait(lambda: ui.panel.card.result == "Second.")
    assert results(model.requests[-1]) == ["The red one"]
    assert model.requests[-1]["messages"][-1]["content"].endswith("Shorter")


def test_a_late_click_does_not_allow_the_next_request(ui, engine, model, act, store):
    model.script = [call("terminal", command="rm -r a"), call("terminal", command="rm -r b")]
    card = act.add("Card", ready=True)
    ui.wait_for(card, Status.BLOCKED)
    allow, _ = card_choices.remedies(ui.window.controller, cards.get(store, card.id))
    act.reject(card.id)
    ui.wait(lambda: (wait := cards.get(store, card.id).wait) and wait.detail == "rm -r b")
    allow.do()
    assert cards.get(store, card.id).status is Status.BLOCKED and "meantime" in ui.window.toast.text.text()


def test_a_dead_engine_is_started_again(ui, engine, model, act):
    ui.wait(engine.process.processId)
    first = engine.process.processId()
    os.kill(first, signal.SIGKILL)
    ui.wait_for(act.add("Card", ready=True), Status.REVIEW)
    second = engine.process.processId()
    engine.stop()
    assert first != second and not is_alive(second)


def test_edits_and_drafts_survive_leaving_the_card(ui, act, store):
    one, two = act.add("One"), act.add("Two")
    ui.window.open_card(one.id)
    ui.panel.composer.setPlainText("A draft")
    ui.panel.form.title.setText(" ")
    ui.window.open_card(two.id)
    assert ui.panel.card.id == one.id and "title is empty" in ui.window.toast.text.text()
    ui.panel.form.title.setText("Uno")
    ui.window.open_card(two.id)
    ui.window.open_card(one.id)
    assert (cards.get(store, one.id).title, ui.panel.composer.toPlainText()) == ("Uno", "A draft")


def test_a_new_card_with_a_missing_folder_keeps_what_was_typed(ui, folder, store):
    ui.press("New card", ui.window)
    dialog = ui.window.new_card
    dialog.form.title.setText("Card")
    dialog.form.folder.setText(str(folder / "nope"))
    dialog.start.click()
    assert "does not exist" in dialog.error.text() and dialog.isVisible()
    dialog.form.folder.setText(str(folder))
    dialog.start.click()
    assert [(card.title, card.workspace) for card in cards.select(store, Status.READY)] == [("Card", str(folder))]


def test_an_archived_card_can_be_restored(ui, act):
    operations.move(ui.window.controller, act.add("Card"), Status.ARCHIVED)
    assert ui.titles(Status.ARCHIVED) == ["Card"]
    ui.press("Undo", ui.window.toast)
    assert ui.titles(Status.BACKLOG) == ["Card"]


def test_a_long_column_pages_and_keeps_its_place(ui, act, store, qtbot):
    with store.write():
        for number in range(HELD * 3):
            act.add(f"Card {number}")
    view = ui.column(Status.BACKLOG).list
    bar = view.verticalScrollBar()
    ui.wait(bar.maximum)
    bar.triggerAction(bar.SliderAction.SliderToMaximum)
    ui.wait(lambda: view.cards.cards[-1].id > HELD)
    place = view.box_of(HELD)
    ui.wait_for(act.move(1, Status.DONE), Status.DONE)
    assert view.box_of(HELD) == place and len(view.cards.cards) == HELD


def test_markup_stays_text_and_loads_nothing(ui, act, tmp_path, opened, qtbot):
    picture = QImage(60, 60, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "red.png"))
    hostile = f'<img src="{tmp_path}/red.png"><b>bold</b> ![x]({tmp_path}/red.png) [go](file:///etc/passwd)'
    card = act.add(hostile, body=hostile, labels=["<i>a</i>"], board="<h1>B</h1>")
    act.comment(card.id, hostile)
    ui.window.open_card(card.id)
    ui.window.toast.tell(hostile)
    qtbot.wait(50)
    views = [view for view in ui.panel.findChildren(TextView) if view.text]
    assert len(views) == 3 and all("<b>bold</b>" in view.toPlainText() for view in views)
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in ui.window.findChildren(QLabel))
    shot = ui.window.grab().toImage()
    assert not any(shot.pixelColor(x, y) == QColor("red") for x in range(0, 1280, 20) for y in range(0, 720, 20))
    for url in ("file:///etc/passwd", "javascript:alert(1)", "https://example.com/"):
        views[0].anchorClicked.emit(QUrl(url))
    assert opened == ["https://example.com/"]


def test_a_click_never_runs_a_program_that_the_model_wrote(ui, act, folder, opened):
    (folder / "run.desktop").touch()
    file_list.open_path(ui.window.controller, act.add("Card", folder=str(folder)), "run.desktop")
    assert opened == [folder.as_uri()]


@pytest.mark.parametrize(("name", "look"), [("dark", theme.DARK), ("light", theme.LIGHT)])
def test_the_theme_is_switched_and_kept(ui, home, name, look):
    ui.window.choose_theme(name)
    assert ui.window.grab().toImage().pixelColor(700, 500) == QColor(look.canvas)
    assert config_file.load(home)["display.theme"] == name
