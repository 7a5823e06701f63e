from pathlib import Path

import pytest

from agent.config import config_file, keys
from agent.providers.builtin import catalog
from agent.providers.builtin import server as built_in
from board.cards import boards
from board.statuses import Status
from hermes_desktop.window.settings.model_dialog import ModelDialog
from tests.support.hub import Hub
from tests.support.real_model import real_model_home
from tests.support.scripted import call


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(catalog, "recommended", lambda: catalog.MODELS[1])
    with Hub() as started:
        monkeypatch.setenv("HF_ENDPOINT", started.url)
        yield started


def greeted(ui):
    ui.window.greet()
    dialog = ui.window.findChild(ModelDialog)
    ui.wait(lambda: not dialog.is_busy)
    return dialog


def press(ui, dialog, button):
    button.click()
    ui.wait(lambda: not dialog.is_busy)
    return dialog.message.text()


def test_a_local_server_is_offered_tested_and_gets_the_waiting_card(ui, engine, server, act, monkeypatch):
    card = act.add("Card", ready=True)
    ui.wait_for(card, Status.BLOCKED)
    monkeypatch.setenv("HERMES_DESKTOP_LOCAL_SERVERS", server.url)
    dialog = greeted(ui)
    assert server.url in dialog.chosen.note.text()
    assert "without a tool call" in press(ui, dialog, dialog.tester)
    server.script = [call("read_file", path="plan.md"), "Done."]
    assert "makes tool calls" in press(ui, dialog, dialog.tester)
    dialog.user.click()
    ui.wait_for(card, Status.REVIEW)


def test_the_configured_server_is_tested_with_its_settings(ui, server, home):
    dialog = greeted(ui)
    config_file.change(home, {"model.base_url": server.url, "model.default": "scripted", "model.api_mode": "responses"})
    dialog.server.radio.click()
    dialog.server.url.setText(server.url)
    dialog.server.names.setCurrentText("scripted")
    server.script = [call("read_file", path="plan.md")]
    assert "makes tool calls" in press(ui, dialog, dialog.tester) and "input" in server.requests[0]


def test_a_typed_key_is_tried_then_kept(ui, server, home):
    server.key = "the-right-key"
    dialog = greeted(ui)
    option = dialog.server
    option.radio.click()
    assert "needs an address" in press(ui, dialog, dialog.user)
    option.url.setText(server.url)
    option.key.setText("wrong")
    option.names.setCurrentText("scripted")
    assert "refused the API key" in press(ui, dialog, dialog.tester)
    option.key.setText(server.key)
    dialog.user.click()
    ui.wait(lambda: config_file.load(home).has_model)
    assert keys.for_server(home, config_file.load(home), server.url) == server.key


def test_the_default_downloads_only_with_consent_and_resumes(ui, hub, home):
    hub.offer(catalog.MODELS[1])
    hub.hold_after = 1_500_000
    dialog = greeted(ui)
    assert dialog.user.text() == "Download 2.5 GB and use it" and not hub.requests
    dialog.user.click()
    ui.wait(lambda: dialog.bar.isVisible() and dialog.bar.value() > 0)
    assert "will resume next time" in press(ui, dialog, dialog.closer)
    hub.release.set()
    dialog.user.click()
    ui.wait(lambda: config_file.load(home).has_model)
    assert catalog.installed(home, catalog.MODELS[1]) and config_file.load(home).model().built_in


@pytest.mark.real_model
@pytest.mark.timeout(900)
def test_with_no_key_the_real_fallback_model_finishes_a_card(ui, engine, hub, home, act, folder):
    real_model_home(home)
    dialog = greeted(ui)
    press(ui, dialog, dialog.user)
    assert "refused" in dialog.notice.text() and "only for trying the app" in dialog.notice.text()
    dialog.user.click()
    card = act.add("Write the word hello to greeting.txt", ready=True, folder=str(folder))
    try:
        ui.wait_for(card, Status.RUNNING)
        ui.wait(lambda: "Reading the prompt" in ui.window.controller.feed.statuses.get(card.id, ""), 120)
        ui.wait_for(card, Status.REVIEW, 600)
    finally:
        built_in.stop(home)
    assert Path(act.approve(card.id).folder, "greeting.txt").read_text().strip() == "hello"


def test_no_model_is_pressed_on_someone_whose_board_has_another_agent(ui, act, store):
    welcome = ui.window.board.welcome
    assert welcome.no_model.isVisible()
    act.boards.set_up_board(boards.every(store)[0], agent="codex")
    ui.wait(welcome.first.isVisible)
    ui.window.greet()
    ui.settle()
    assert not ui.window.findChild(ModelDialog)
