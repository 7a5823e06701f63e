import shutil
from datetime import datetime, timedelta

import pytest
from jeepney import DBusAddress, new_method_return, new_signal
from PySide6.QtCore import Qt

from agent.config import config_file
from board import cards
from board.cards import Wait, holds, workflow
from board.db.events import Actor
from board.errors import Problem
from board.statuses import Status
from hermes_desktop import autostart
from hermes_desktop.window import single_instance
from hermes_desktop.window.tray import notifier
from hermes_desktop.window.tray import tray as trays
from tests.support import bus

NAME = "org.freedesktop.Notifications"


@pytest.fixture
def tray(ui, monkeypatch):
    for name in ("GATHER", "GAP", "QUIET_CHECK"):
        monkeypatch.setattr(notifier, name, 0.1)
    made = trays.Tray(ui.window)
    yield made
    made.close()


@pytest.fixture
def shown(monkeypatch):
    """What a notification service without markup is asked to show. `shown.click(n)` activates the nth."""
    if not shutil.which("dbus-daemon"):
        pytest.skip("A private bus needs dbus-daemon.")

    class Shown(list):
        closed = ()

        def click(self, number):
            source = DBusAddress("/org/freedesktop/Notifications", interface=NAME)
            service.send(new_signal(source, "ActionInvoked", "us", (number, "default")))

    def answer(connection, method, message):
        if method.endswith(".Notify"):
            connection.send(new_method_return(message, "u", (len(found) + 1,)))
            found.append(message.body[3:5])
        elif method.endswith(".CloseNotification"):
            found.closed += message.body
        else:
            connection.send(new_method_return(message, "as", (["actions", "body"],)))

    found = Shown()
    with bus.private() as address, bus.service(address, NAME, answer) as service:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        yield found


def put(store, card, *statuses, reason=None):
    with store.write():
        for status in statuses:
            wait = Wait("question") if status is Status.BLOCKED else None
            workflow.move(store, cards.summary(store, card.id), status, Actor.AGENT, wait=wait, reason=reason)
    return card


def entries(tray):
    return {action.text(): action for action in tray.icon.menu.actions() if action.text()}


def test_the_icon_and_its_menu_follow_the_board(tray, ui, act, store):
    assert (tray.icon.state, tray.icon.toolTip()) == ("idle", "Hermes Desktop: idle")
    entries(tray)["Pause all"].trigger()
    ui.wait(lambda: tray.icon.state == "paused")
    entries(tray)["Resume"].trigger()
    assert not holds.is_paused(store)
    for number in range(1, 8):
        put(store, act.add(f"Done {number}", ready=True), Status.RUNNING, Status.REVIEW)
    asks = put(store, act.add("Q&A", board="Other", ready=True), Status.RUNNING, Status.BLOCKED)
    ui.wait(lambda: tray.icon.state == "needs-you")
    assert tray.icon.toolTip() == "Hermes Desktop: 1 needs you, 7 ready for review"
    reviews = [f"#{number}  Done {number}" for number in range(1, 8)]
    waiting = ["Blocking an agent (1)", "#8  Q&&A", "Results (7)", *reviews]
    assert list(entries(tray)) == ["Open", *waiting, "Add a card…", "Pause all", "Quit"]
    ui.window.show_page("Search")
    entries(tray)["#8  Q&&A"].trigger()
    assert ui.panel.card.id == asks.id and ui.window.page == "Inbox"


def test_each_notification_opens_its_own_card_and_the_watched_one_makes_none(shown, tray, ui, act, store, model):
    first, second, watched = (act.add(title, ready=True) for title in ("First", "Second", "Watched"))
    ui.window.reveal(watched.id)
    ui.wait(ui.window.isActiveWindow)
    put(store, watched, Status.RUNNING, Status.REVIEW)
    put(store, first, Status.RUNNING, Status.BLOCKED, reason="Is a < b?")
    ui.wait(lambda: shown)
    put(store, second, Status.RUNNING, Status.REVIEW)
    ui.wait(lambda: len(shown) == 2)
    assert shown == [("Needs you: First", "Is a < b?"), ("Ready for review: Second", "")]
    for number, card in ((1, first), (2, second)):
        shown.click(99)  # Another program's.
        shown.click(number)
        ui.wait(lambda card=card: ui.panel.card.id == card.id)
    ui.wait(lambda: shown.closed == (1, 2))


def test_what_quiet_hours_held_back_comes_when_they_end(shown, tray, ui, act, store, qtbot):
    start, end = (datetime.now() + timedelta(hours=hours) for hours in (-1, 1))
    config_file.change(store.home, {"notifications.quiet_hours": f"{start:%H:%M}-{end:%H:%M}"})
    for title in ("One", "Two"):
        put(store, act.add(title, ready=True), Status.RUNNING, Status.REVIEW)
    qtbot.wait(500)
    assert not shown
    config_file.change(store.home, {"notifications.quiet_hours": None})
    ui.wait(lambda: shown == [("2 ready for review", "One\nTwo")])


def test_without_a_service_the_icon_shows_the_message(tray, ui, act, store, model, monkeypatch):
    said = []
    monkeypatch.setattr(tray.icon, "showMessage", lambda heading, *_: said.append(heading))
    card = put(store, act.add("Card", ready=True), Status.RUNNING, Status.REVIEW)
    ui.wait(lambda: said == ["Ready for review: Card"])
    tray.icon.messageClicked.emit()
    assert ui.panel.card.id == card.id


def test_quit_saves_an_edit_and_stays_for_one_that_cannot_be_saved(tray, ui, act, store, model, qtbot):
    card = act.add("Card")
    ui.window.open_card(card.id)
    ui.panel.form.title.setText(" ")
    with qtbot.assertNotEmitted(ui.window.ended):
        entries(tray)["Quit"].trigger()
    ui.panel.form.title.setText("Edited")
    with qtbot.waitSignal(ui.window.ended):
        entries(tray)["Quit"].trigger()
    assert cards.get(store, card.id).title == "Edited"


def test_quick_add_keeps_a_title_that_is_refused(tray, qtbot, store):
    entries(tray)["Add a card…"].trigger()
    tray.adder.field.setText("x" * 1001)
    qtbot.keyClick(tray.adder.field, Qt.Key.Key_Return)
    assert "1,000" in tray.adder.note.text() and tray.adder.field.text() and not cards.select(store)


def test_the_settings_refuse_bad_hours_and_store_the_rest(ui, home):
    ui.window.show_settings("notifications")
    page = ui.window.pages["Settings"]
    page.rows["notifications.review"].box.click()
    quiet = page.rows["notifications.quiet_hours"]
    quiet.field.setText("at night")
    assert not page.save() and "two times of day" in quiet.error.text()
    quiet.field.setText("22 to 7")
    assert page.save()
    assert config_file.load(home).values == {"notifications.review": False, "notifications.quiet_hours": "22:00-07:00"}
    for wanted in (True, False):
        page.at_login.box.click()
        assert autostart.is_on(home) == wanted


def test_a_first_launch_that_does_not_answer_is_reported_and_one_that_has_left_is_replaced(home, monkeypatch):
    monkeypatch.setattr(single_instance, "TIMEOUT_SECONDS", 0.1)
    first, second = single_instance.SingleInstance(home), single_instance.SingleInstance(home)
    assert first.acquire() and not first.answer()
    with pytest.raises(Problem, match="does not answer"):
        second.acquire()
    first.close()
    assert second.acquire()
    second.close()
