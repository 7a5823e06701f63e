from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from agent.config import config_file, profiles
from agent.tools import registry, toolsets
from board import cards
from board.cards import boards, workflow
from board.db.events import Actor
from board.statuses import Status
from hermes_desktop.window.card.panel import ACTIVITY
from hermes_desktop.window.settings import titles
from hermes_desktop.window.settings.mcp_dialog import ServerDialog
from tests.support.scripted import call


def test_a_profile_is_made_switched_and_given_to_a_board(ui, act, store):
    act.profiles.permit(1, "git push")
    ui.window.show_settings("profiles")
    page = ui.window.pages["Settings"]
    ui.press("New profile", page)
    dialog = QApplication.activeModalWidget()
    dialog.name.setText("dev")
    dialog.lines["folders"].setText("~/My notes, /srv/data")
    dialog.network.click()
    ui.press("Save", dialog)
    assert "no other has" in dialog.error.text()
    dialog.name.setText("quiet")
    ui.press("Save", dialog)
    page.profile_tools.boxes["terminal", (None, "quiet")].click()
    page.choose("tools")
    page.tools.boxes["todo", (None, None)].click()
    configured = config_file.load(store.home)
    profile = profiles.get(configured, "quiet")
    assert (profile.network, profile.folders) == (False, ["~/My notes", "/srv/data"])
    assert toolsets.enabled(configured) - toolsets.enabled(configured, profile="quiet") == {"terminal"}
    assert not page.tools.boxes["todo", ("cli", None)].isChecked()
    page.choose("profiles")
    page.boards.pickers["Home"].setCurrentText("quiet")
    page.boards.pickers["Home"].activated.emit(0)
    ui.press("Revoke", page)
    assert (boards.profile_of(store, 1), boards.permissions(store, 1)) == ("quiet", [])


def test_a_card_picks_a_profile_and_offers_the_tool_that_it_lacked(ui, engine, model, store):
    model.script = [call("terminal", command="true"), "I have no terminal."]
    ui.window.new_card.begin("Home")
    ui.window.new_card.form.title.setText("Notes")
    ui.window.new_card.form.profile.setCurrentText("PKM")
    ui.press("Add and start", ui.window.new_card)
    ui.wait_for(cards.get(store, 1), Status.REVIEW)
    ui.window.open_card(1)
    assert "PKM · not isolated" in ui.panel.facts.text()
    ui.panel.tabs.setCurrentIndex(ACTIVITY)
    ui.press("Turn on for this card")
    assert cards.get(store, 1).settings.turned_on == ("terminal",)


def test_a_deleted_profile_is_replaced_wherever_it_was_used(ui, act, store, home):
    config_file.change(home, {"profiles.quiet.network": False, "profiles.other.budget": 1})
    act.profiles.set_board_profile(boards.every(store)[0], "quiet")
    card = act.add("One", profile="quiet", ready=True)
    act.boards.save_template("Kept", card.id)
    with store.write():
        workflow.move(store, cards.summary(store, card.id), Status.RUNNING, Actor.AGENT)
    ui.window.show_settings("profiles")
    ui.settle()
    buttons = {button.accessibleName(): button for button in ui.window.findChildren(QPushButton)}
    assert "Delete… dev" not in buttons
    buttons["Delete… quiet"].click()
    dialog = QApplication.activeModalWidget()
    assert "1 board, 1 card, 1 template" in dialog.about.text()
    dialog.replacement.setCurrentText("other")
    ui.press("Delete profile", dialog)
    assert "Card 1 is working" in dialog.error.text() and boards.profile_of(store, 1) == "quiet"
    act.move(card.id, Status.BACKLOG)
    ui.press("Delete profile", dialog)
    assert config_file.load(home).names_under("profiles") == ["other"]
    assert act.profiles.users_of("other") == (boards.every(store), [card.id], ["Kept"])


def test_enter_saves_an_mcp_server(ui, home, qtbot):
    (dialog := ServerDialog(ui.window.controller, None, ui.window)).open()
    dialog.name.setText("clock")
    dialog.target.setText("true")
    qtbot.keyClick(dialog.target, Qt.Key.Key_Return)
    assert config_file.load(home).names_under("mcp_servers") == ["clock"]


def test_every_toolset_of_ours_has_a_title():
    assert sorted(titles.TOOLSETS) == registry.toolsets()
