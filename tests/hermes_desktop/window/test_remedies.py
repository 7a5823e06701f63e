"""An error in the window has a button where the command line names a command."""

import re
import threading

from agent.config import config_file
from board import cards, remedies
from board.cards import run_state
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.card.accept_dialog import AcceptDialog
from hermes_desktop.window.settings.model_dialog import ModelDialog
from hermes_desktop.window.settings.sections import SECTIONS


def test_a_refusal_has_a_button_that_leads_to_its_remedy(ui, act, store, home):
    card, other = act.add("Fix the build"), act.add("Fix the docs")
    controller, toast = ui.window.controller, ui.window.toast
    config_file.change(home, {"agent.disabled_toolsets": ["web"]})

    controller.run(lambda actions: actions.profiles.turn_on(card.id, "web"))
    assert toast.text.text() == "web is off for every card; turn it on under Settings › Tools."
    ui.press("Open Settings", toast)
    assert (ui.window.page, ui.window.pages["Settings"].section) == ("Settings", "tools")

    controller.run(lambda actions: actions.schedules.pause(card.id))
    assert toast.text.text() == f"Card {card.id} has no schedule; see the Schedules page."
    ui.press("Open Schedules", toast)
    assert ui.window.page == "Schedules"

    with store.write():
        for failed in (card, other):
            run_state.put(store, failed.id, "failed", "check")
    operations.move_all(controller, [card.id, other.id], Status.DONE)
    assert toast.text.text() == f"The check of card {other.id} failed; send it back, or accept it anyway."
    ui.press("Accept anyway…", toast)
    assert ui.window.findChild(AcceptDialog).isVisible()


def test_a_stored_reason_keeps_its_command_but_the_window_shows_a_button(ui, act, store, home, work):
    home.config.unlink(missing_ok=True)
    card = act.add("Write the report", ready=True)
    (engine := threading.Thread(target=work)).start()
    ui.wait(lambda: not engine.is_alive())
    ui.wait_for(card, Status.BLOCKED)
    assert "`hermes-desktop model`" in cards.get(store, card.id).reason
    assert "No model is chosen yet" in ui.tile(card)
    assert "hermes-desktop" not in ui.tile(card)
    ui.window.open_card(card.id)
    ui.press("Choose model")
    assert ui.window.findChild(ModelDialog).isVisible()


def test_every_remedy_has_words_without_a_command_and_a_place_that_exists():
    places = {"", remedies.MODEL_DIALOG, remedies.ACCEPT_DIALOG, remedies.SCHEDULES_PAGE, *SECTIONS}
    for words, place in remedies.IN_WINDOW.values():
        assert not re.search("`|--|hermes-desktop", words)
        assert place in places
