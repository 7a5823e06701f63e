from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from agent.actions import destinations
from board import cards
from board.messaging import pairing
from board.schedules import schedules
from board.statuses import COLUMNS, Status
from hermes_desktop.window.schedules.schedule_dialog import ScheduleDialog
from hermes_desktop.window.settings.messaging_section import Destinations, PairedPeople
from hermes_desktop.window.widgets.text_view import TextView
from tests.support.scripted import Say, call


def test_a_chat_streams_asks_stops_and_becomes_a_card(ui, model, engine, qtbot, store):
    model.script = [call("terminal", command="rm -rf old"), Say("It is gone, and", hold=model.hold()), "Welcome."]
    ui.window.show_page("Chat")
    page = ui.window.pages["Chat"]

    def send(text):
        qtbot.keyClicks(page.composer, text)
        qtbot.keyClick(page.composer, Qt.Key.Key_Return)

    def shown():
        return [each.text for each in page.findChildren(TextView) if each.isVisible()]

    send("Remove <b>old</b>")
    ui.wait(page.needs.isVisible)
    send("Careful")
    assert page.reply.isVisible() and "allowed or denied" in page.reply.text
    ui.press("Allow", page)
    ui.wait(lambda: "It is gone, and" in shown())
    assert not page.reply.isVisible()
    ui.press("Stop", page)
    send("Thanks")
    ui.wait(lambda: "Welcome." in shown() and not page.stopper.isVisible())
    assert {"Remove <b>old</b>", "It is gone, and [Interrupted]"} <= set(shown())
    assert not any(ui.titles(each) for each in COLUMNS)
    send("/card Sweep")
    assert "Added #2" in page.reply.text and ui.titles(Status.BACKLOG) == ["Sweep"]
    qtbot.keyClicks(page.composer, "Half a thought")
    ui.press("New chat", page)
    assert page.composer.toPlainText() == "" and cards.get(store, 1).status is Status.DONE
    ui.window.show_page(None)
    ui.window.show_card(1)
    assert ui.window.page == "Chat" and page.composer.toPlainText() == "Half a thought"
    assert page.chats.currentItem().text() == "Remove <b>old</b>"


def test_pairing_destinations_and_a_schedules_delivery(ui, store, home, act, standin):
    standin.routes["POST /"] = {}
    ui.window.show_settings("messaging")
    paired, named = (ui.window.findChild(each) for each in (PairedPeople, Destinations))
    ui.press("Pair a phone", paired)
    assert paired.code.isVisible() and pairing.redeem(store, paired.code.text)
    with store.write():
        pairing.add(store, "slack", "U1", "<b>Me</b>", "D1", "1")
    ui.wait(lambda: "<b>Me</b> · Slack" in [each.text() for each in paired.findChildren(QLabel)])
    assert not paired.code.isVisible()
    named.name.setText("hook")
    named.url.setText(standin.url.replace("http", "json"))
    ui.press("Add", named)
    ui.wait(lambda: not named.url.text())
    ui.press("Test", named)
    ui.wait(lambda: "was sent" in ui.window.toast.text.text())
    card = act.add("Digest", schedule={"typed": "daily at 9"})
    dialog = ScheduleDialog(ui.window.controller, card, ui.window)
    assert list(dialog.deliveries) == ["slack", "hook"]
    dialog.deliveries["hook"].click()
    dialog.saver.click()
    ui.press("Unpair", paired)
    assert schedules.get(store, card.id).policy.deliver == destinations.every(store) == ["hook"]
