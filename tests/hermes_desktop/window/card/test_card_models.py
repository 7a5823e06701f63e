"""A card's model and effort in the window, extra headers in Settings, and cards that wait for a usage limit."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from agent.config import config_file
from board import cards, dates
from board.statuses import Status
from hermes_desktop.window.settings.page import SettingsPage
from hermes_desktop.window.status_bar import StatusBar
from hermes_desktop.window.tray.tray import Tray
from tests.support.scripted import refusal


@pytest.fixture
def waiting(ui, act, model, engine, store):
    """A card whose model, the default, has reached its limit."""
    limit = refusal(429, "Usage limit reached", Retry_After="7200")
    model.script = lambda request: limit if request["model"] == "scripted" else "Done."
    card = act.add("Card", ready=True)
    ui.wait(lambda: cards.get(store, card.id).waits_until)
    ui.window.open_card(card.id)
    ui.wait(lambda: ui.panel.card.waits_until)
    ui.wait_for(card, Status.READY)
    return cards.get(store, card.id)


def test_new_card_offers_the_servers_models_and_the_card_runs_on_the_one_typed(ui, model, engine, store):
    model.pages["/v1/models"] = {"data": [{"id": "scripted"}, {"id": "small-fast"}]}
    ui.window.write_a_card()
    form = ui.window.new_card.form
    form.title.setText("Card")
    form.focus("model_name")
    form.models.showPopup()
    ui.wait(lambda: form.models.count() == 2)
    form.models.hidePopup()
    QTest.keyClicks(form.models, "small")
    form.models.completer().popup().hide()
    form.efforts.setCurrentIndex(form.efforts.findText("high"))
    ui.window.new_card.start.click()
    ui.wait_for(card := cards.get(store, 1), Status.REVIEW)
    assert (model.requests[0]["model"], model.requests[0]["reasoning_effort"]) == ("small", "high")
    ui.window.open_card(card.id)
    assert (ui.panel.form.model_name.text(), ui.panel.form.reasoning_effort.text()) == ("small", "high")


def test_a_waiting_card_shows_the_time_everywhere(ui, waiting):
    time = dates.today_or_later(waiting.waits_until)
    assert f"Waits until {time}" in ui.tile(waiting)
    assert ui.panel.activity.status.text() == f"Resumes automatically at {time}."
    assert ui.window.findChild(StatusBar).state.text() == f"1 card waits until {time}"
    tray = Tray(ui.window)
    assert f"1 card waits until {time}" in tray.icon.toolTip()
    tray.close()


def test_a_waiting_card_can_be_retried_or_given_another_model(ui, waiting, model, store):
    ui.press("Retry now")
    ui.wait(
        lambda: len(model.requests) == 2 and ui.panel.card.moved_at > waiting.moved_at and ui.panel.card.waits_until
    )
    ui.press("Choose model")
    assert ui.panel.form.models.isVisible()
    ui.panel.form.model_name.setText("other")
    ui.press("Save")
    ui.wait_for(waiting, Status.REVIEW)
    assert ui.window.findChild(StatusBar).state.text() == "Idle"


def test_headers_are_hidden_once_stored_and_survive_an_edit_of_the_others(ui, qtbot, home):
    qtbot.addWidget(page := SettingsPage(ui.window.controller))
    row = page.rows["model.headers"]

    def enter(text):
        row.field.selectAll()
        QTest.keyClick(row.field, Qt.Key.Key_Delete)
        row.field.insertPlainText(text)
        return row.save()

    assert enter("X-Key: hunter2\nX-Team=${TEAM}") and row.field.toPlainText() == "X-Key=[secret]\nX-Team=${TEAM}"
    assert not enter("X-Renamed=[secret]") and "typed anew" in row.error.text()
    assert enter("X-Key=[secret]\nX-Title=Mine")
    assert config_file.load(home)["model.headers"] == {"X-Key": "hunter2", "X-Title": "Mine"}
