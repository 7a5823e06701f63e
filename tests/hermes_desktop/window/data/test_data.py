import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel

from agent.config import config_file
from agent.engine import maintenance
from board import cards
from board.db import errors as db_errors
from board.repair import backups
from board.statuses import Status
from hermes_desktop.window import operations, translator
from hermes_desktop.window.application import Application
from hermes_desktop.window.data import data_dialogs
from hermes_desktop.window.data.data_dialogs import Notice
from hermes_desktop.window.settings import data_section
from tests.hermes_desktop.window.conftest import Driver
from tests.support.scripted import by_title, call


@pytest.fixture
def start(qapp, qtbot, qt_loop, home, monkeypatch):
    """The app as it is launched. No other connection is open, as the file is going to be replaced."""
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    asyncio._set_running_loop(qt_loop)
    started = []

    def run():
        started.append(application := Application(home, qt_loop))
        application.window.reveal()
        application.engine.start()
        return application, lambda: Driver(application.window, application.window.controller.store, qtbot)

    yield run
    for each in started:
        each.close()
        each.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qt_loop.set_exception_handler(None)
    asyncio._set_running_loop(None)


def notice(ui):
    ui.wait(lambda: [each for each in ui.window.findChildren(Notice) if each.isVisible()])
    return next(each for each in ui.window.findChildren(Notice) if each.isVisible())


def zero(home, first, count):
    words = [f"of={home.state}", "if=/dev/zero", "bs=4096", f"seek={first}", f"count={count}", "conv=notrunc"]
    subprocess.run(["dd", *words], check=True, capture_output=True)


@pytest.mark.parametrize(("first", "count"), [(0, 1), (1, 12)])
def test_a_damaged_file_is_repaired_at_launch_and_the_person_is_told(start, cli, home, model, first, count):
    for title in ("Backed up", "Later"):
        cli.json("add", title)
    zero(home, first, count)
    _, driver = start()
    ui = driver()
    assert "Backed up" in ui.titles(Status.BACKLOG) and "The original is kept in" in notice(ui).text.text
    ui.press("Close", notice(ui))
    ui.wait_for(ui.window.controller.actions.add("Afterwards", ready=True), Status.REVIEW)


def test_a_backup_is_restored_from_settings_and_damage_found_later_is_repaired(start, cli, home, model):
    cli.json("add", "Early")
    cli.json("add", "Late")
    application, driver = start()
    ui, first = driver(), application.window
    first.show_settings("data")
    ui.press("Restore…", first.findChild(data_section.Backups))
    ui.press("Restore", notice(ui))
    ui.wait(lambda: application.window is not first)
    ui = driver()
    assert ui.titles(Status.BACKLOG) == ["Early"] and "Restored" in ui.window.alarm.text.text()
    ui.wait_for(ui.window.controller.actions.move(1, Status.READY), Status.REVIEW)

    ui.window.controller.store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    zero(home, ui.window.controller.store.value("SELECT rootpage FROM sqlite_master WHERE name = 'templates'") - 1, 1)
    ui.window.show_settings("data")
    ui.press("Check everything", ui.window.findChild(data_section.Checks))
    assert "is damaged" in notice(ui).text.text and db_errors.is_noted(home)
    application.check_state_file()
    assert driver().titles(Status.REVIEW) == ["Early"] and "templates" in notice(driver()).text.text


def test_damage_that_a_command_meets_while_a_card_runs_is_repaired_once(start, cli, home, model):
    model.script = by_title({"Slow": [call("terminal", command="echo once >> log; sleep 60"), "Went on."]})
    application, driver = start()
    ui = driver()
    ui.window.controller.actions.add("Slow", ready=True)
    ui.wait(lambda: list(home.root.glob("workspaces/*/log")))
    maintenance.back_up(ui.window.controller.store)
    ui.wait(lambda: not backups.is_due(home))  # Or the daily backup may meet the damage first.
    ui.window.controller.store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    zero(home, ui.window.controller.store.value("SELECT rootpage FROM sqlite_master WHERE name = 'labels_name'") - 1, 1)
    with ThreadPoolExecutor() as pool:
        adding = pool.submit(cli, "add", "Labelled", "--label", "new")
        ui.wait(lambda: db_errors.is_noted(home))
        application.check_state_file()
    assert adding.result().returncode == 1 and "cut short" in adding.result().stderr
    ui = driver()
    assert "Nothing is missing" in notice(ui).text.text and len(list(home.root.glob("set-aside/*"))) == 1
    ui.wait_for(cards.get(ui.window.controller.store, 1), Status.REVIEW)
    assert next(home.root.glob("workspaces/*/log")).read_text() == "once\n"


def test_undo_after_a_removal_says_that_the_card_is_gone(ui, act, cli):
    controller, told = ui.window.controller, []
    operations.edit(controller, card_id := act.add("Private").id, title="Renamed")
    cli.json("delete", card_id, "--yes")
    controller.toast_requested.connect(lambda said, _: told.append(said))
    operations.undo(controller)
    ui.wait(lambda: told)
    assert f"no card {card_id}" in told[-1] and cli.json("list") == []


def test_removing_asks_first_and_closes_what_showed_the_card(ui, act, store, cli):
    first, second = act.add("First", body="x" * 9000), act.add("Second")
    ui.wait_for(second, Status.BACKLOG)
    ui.window.show_card(second.id)
    data_dialogs.remove(ui.window.controller, ui.panel, second)
    ui.press("Cancel", notice(ui))
    assert len(cards.select(store)) == 2
    cli.json("delete", second.id, "--yes")
    ui.wait(lambda: ui.titles(Status.BACKLOG) == ["First"] and not ui.panel.isVisible())
    ui.window.show_settings("data")
    part = ui.window.findChild(data_section.Space)
    ui.wait(lambda: f"#{first.id} First" in [each.text() for each in part.findChildren(QLabel)])
    ui.press("Delete permanently…", part)
    ui.press("Delete permanently", notice(ui))
    ui.wait(lambda: not ui.titles(Status.BACKLOG))


def test_a_language_that_is_set_from_outside_is_followed_and_a_hidden_window_stays_hidden(start, home, model):
    application, _ = start()
    application.window.hide()
    config_file.change(home, {"display.language": "ko"})
    try:
        application.check_settings()
        QApplication.processEvents()
        assert application.window.board.filterer.text() == "필터" and application.window.isHidden()
    finally:
        translator.apply("en")
