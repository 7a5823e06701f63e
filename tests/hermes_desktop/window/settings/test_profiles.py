from PySide6.QtWidgets import QApplication

from agent.config import config_file, profiles
from agent.tools import toolsets
from board import cards
from board.cards import boards
from board.statuses import Status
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
    ui.press("Take back", page)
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
    ui.press("Turn on for this card")
    assert cards.get(store, 1).settings.turned_on == ("terminal",)
