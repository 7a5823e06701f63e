"""With the real keyboard, under Xvfb."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from board import cards
from board.cards import boards
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.card import panel
from skills.library import skill_index
from tests.support import long_run
from tests.support.scripted import call

SKILL = "---\nname: greet\ndescription: Use when greeting.\n---\nSay hello.\n"


def test_a_card_goes_from_creation_to_done_and_a_skill_is_approved_by_keyboard_alone(ui, keys, engine, model, store):
    model.script = [
        call("clarify", question="Whom?", choices=["Everyone"]),
        call("terminal", command="rm -rf old"),
        call("skill_manage", action="create", name="greet", content=SKILL),
        "Greeted.",
    ]
    keys("n", "'Greet them #social", "Return", "Escape", "alt+2")
    ui.wait_for(card := cards.get(store, 1), Status.BLOCKED)
    keys("ctrl+j", "'The team", "ctrl+Return")
    ui.wait(lambda: (wait := cards.get(store, 1).wait) and wait.kind == "approval")
    keys("ctrl+j", "ctrl+Return")
    ui.wait_for(card, Status.REVIEW)
    keys("ctrl+j", "ctrl+Return")
    ui.wait(lambda: ui.window.proposal.card)
    keys("ctrl+Return")
    ui.wait(lambda: sorted(ui.titles(Status.DONE)) == ["Greet them", "greet"])
    assert card.labels == ["social"] and skill_index.named(store, "greet").version == 1


def test_arrows_move_the_focus_and_with_alt_the_card_and_each_move_can_be_undone(ui, keys, act):
    *_, last = [act.add(title) for title in "abc"]
    ui.wait_for(last, Status.BACKLOG)
    keys("Down", "j", "alt+Up")
    assert ui.titles(Status.BACKLOG) == ["b", "a", "c"]
    keys("alt+Right", "Left", "End", "ctrl+Delete")
    assert [ui.titles(each) for each in (Status.BACKLOG, Status.READY, Status.ARCHIVED)] == [["a"], ["b"], ["c"]]
    keys("ctrl+z", "ctrl+z", "ctrl+z")
    assert ui.titles(Status.BACKLOG) == ["a", "b", "c"]
    keys("ctrl+shift+z", "ctrl+y")
    assert ui.titles(Status.READY) == ["b"] and "Moved #2 to Ready" in ui.window.toast.text.text()


def test_several_cards_are_moved_and_put_back_together(ui, keys, act):
    *_, last = [act.add(f"Card {number}") for number in range(30)]
    ui.wait_for(last, Status.BACKLOG)
    keys("Down", "Down", "shift+Down", "alt+2")
    assert ui.titles(Status.READY) == ["Card 1", "Card 2"]
    keys("ctrl+z", "Left", "ctrl+a", "ctrl+Delete")
    ui.wait(lambda: "Moved 30 cards" in ui.window.toast.text.text())
    keys("ctrl+z")
    ui.wait(lambda: ui.titles(Status.BACKLOG) == [f"Card {number}" for number in range(30)])


def test_letters_typed_in_a_field_are_no_commands(ui, keys, act, store):
    ui.wait_for(card := act.add("Card"), Status.BACKLOG)
    keys("Down", "m", "'a2 x?", "alt+Right", "Delete")
    assert ui.panel.composer.toPlainText() == "a2 x?" and cards.get(store, card.id).status is Status.BACKLOG


def test_the_palette_runs_commands_and_finds_cards_conversations_and_skills(ui, keys, act, store):
    act.skills.create_skill(SKILL)
    act.comment(act.add("Invoices", board="Billing").id, "The rounding is off")
    keys("ctrl+k", "'rounding", "Return")
    ui.wait(lambda: ui.panel.card and ui.window.columns.board == boards.named(store, "Billing"))
    keys("ctrl+k", "'prio urg", "Return")
    assert cards.get(store, 1).priority == "urgent"
    keys("ctrl+k", "'greeting", "Return")
    ui.wait(lambda: ui.window.page == "Skills")


def test_every_key_is_one_commands_and_stands_on_the_sheet(ui, keys):
    commands = [each for each in ui.window.commands.fixed.values() if each.keys]
    every = [key for each in commands for key in each.keys]
    keys("question")
    shown = {each.text() for each in QApplication.activeModalWidget().findChildren(QLabel)}
    QApplication.activeModalWidget().reject()
    assert len(every) == len(set(every)) and all({each.text, *each.hints} <= shown for each in commands)


def test_no_key_acts_on_a_card_that_the_filter_hides_and_enter_leads_to_what_it_shows(ui, keys, act):
    *_, last = [act.add(title) for title in ("apple", "pear")]
    ui.wait_for(last, Status.BACKLOG)
    keys("Down", "f", "'pear")
    ui.wait(lambda: ui.titles(Status.BACKLOG) == ["pear"])
    keys("Escape", "ctrl+Delete", "n", "'plum", "Return", "Escape", "ctrl+Delete")
    assert "Added #3" in ui.window.toast.text.text() and not ui.window.controller.history.done
    keys("f", "Return", "alt+2")
    assert ui.titles(Status.READY) == ["pear"] and not ui.panel.card


def test_cards_that_leave_the_board_leave_the_selection(ui, keys, act, store):
    away = act.add("away", board="Bugs")
    first, _, last = [act.add(title) for title in "abc"]
    ui.wait_for(last, Status.BACKLOG)
    keys("Down", "ctrl+a")
    act.edit(first.id, board=away.board)
    ui.wait(lambda: len(ui.window.columns.selection.picked) == 2)
    keys("Down", "End", "x", "ctrl+k", "'to board bugs", "Return")
    assert ui.window.toast.text.text() == "Moved 1 card to Bugs."
    keys("ctrl+Delete")
    assert [card.title for card in cards.select(store, Status.ARCHIVED)] == ["c"]


def test_cards_keep_their_order_however_they_were_selected(ui, keys, act):
    *_, last = [act.add(title) for title in "abc"]
    ui.wait_for(last, Status.BACKLOG)
    keys("Down", "End", "shift+Up", "shift+Up", "alt+2")
    assert ui.titles(Status.READY) == ["a", "b", "c"]


def test_undo_waits_for_a_long_move(ui, act):
    earlier, *many = [act.add(f"Card {number}") for number in range(24)]
    operations.move(ui.window.controller, earlier, Status.READY)
    operations.move_all(ui.window.controller, [card.id for card in many], Status.ARCHIVED)
    ui.window.run("undo")
    ui.wait(lambda: "Undone: Moved 23" in ui.window.toast.text.text())
    assert ui.titles(Status.READY) == ["Card 0"] and len(ui.titles(Status.BACKLOG)) == 23


def test_the_keyboard_goes_to_a_new_card_and_the_panel_follows_it_past_an_archived_one(ui, keys, act):
    ui.wait_for(act.add("Old"), Status.BACKLOG)
    keys("Down", "ctrl+n")
    ui.window.new_card.form.title.setText("New")
    ui.window.new_card.add.click()
    ui.window.activateWindow()
    ui.wait(ui.window.isActiveWindow)
    keys("Return", "ctrl+Delete")
    assert ui.titles(Status.ARCHIVED) == ["New"] and ui.panel.card.title == "Old"


def test_a_shortcut_that_leads_elsewhere_closes_the_palette(ui, keys):
    keys("ctrl+k", "ctrl+f")
    assert ui.window.page == "Search" and ui.window.finder.isHidden()


def test_a_comment_that_is_sent_from_another_tab_is_confirmed(ui, keys, act):
    with long_run.running(act.store, act.add("Card", ready=True).id) as run:
        run.journal.submit("Done.", cards.Verdict())
    ui.window.open_card(1)
    assert ui.panel.tabs.currentIndex() == panel.RESULT
    keys("'Note", "Return")
    assert ui.window.toast.text.text() == "Added your comment to #1."


def test_tab_leads_from_a_proposals_comment_to_its_buttons_which_keep_the_keyboard(ui, keys, engine, model, act):
    model.script = [call("skill_manage", action="create", name="greet", content=SKILL), "Greeted."]
    ui.wait_for(act.add("Greet", ready=True), Status.REVIEW)
    ui.window.show_card(2)
    ui.window.run("comment")
    keys("Tab")
    ui.window.controller.run(lambda actions: actions.pause())
    assert QApplication.focusWidget().text() == "Approve"
    keys("Return")
    assert ui.titles(Status.DONE) == ["greet"] and QApplication.focusWidget() is ui.window


def test_the_ring_is_on_the_card_that_keys_act_on(ui, keys, act):
    first, last = [act.add(title) for title in "ab"]
    ui.wait_for(last, Status.BACKLOG)
    ui.window.open_card(first.id)
    ui.window.columns.go_to(last.id)
    keys("F6")
    assert ui.window.columns.selection.focused == first.id


def test_a_toast_makes_way_for_the_bar_of_selected_cards(ui, keys, act):
    ui.wait_for(act.add("Card"), Status.BACKLOG)
    keys("Down", "alt+2", "x")
    toast, bar = ui.window.toast, ui.window.board.bulk
    assert toast.isVisible() and toast.geometry().bottom() < bar.mapTo(ui.window, bar.rect().topLeft()).y()


def test_tab_goes_down_the_sidebar_and_passes_over_empty_columns(ui, keys, act):
    ui.wait_for(act.add("Card"), Status.BACKLOG)
    stops = []
    for _ in range(26):
        keys("Tab")
        stops.append(QApplication.focusWidget().accessibleName() or QApplication.focusWidget().text())
    assert stops[:4] == ["Menu", "Inbox", "Home", "+ New board"]
    assert "Backlog" in stops and stops[stops.index("Collapse Ready") + 1] == "Collapse Running"


def test_keys_are_for_the_open_card_while_its_panel_covers_the_one_with_the_ring(ui, keys, act):
    shown, covered = (act.add(title) for title in ("Shown", "Covered"))
    act.move(covered.id, Status.DONE)
    ui.window.resize(1024, 640)
    ui.wait_for(covered, Status.DONE)
    ui.window.open_card(shown.id)
    ui.window.columns.go_to(covered.id)
    keys("ctrl+Delete")
    assert ui.titles(Status.ARCHIVED) == ["Shown"]


def test_the_palette_goes_on_covering_a_window_that_is_resized(ui):
    ui.window.run("palette")
    ui.window.resize(1000, 600)
    ui.wait(lambda: ui.window.finder.width() == 1000)
    assert ui.window.finder.isVisible() and ui.window.finder.geometry() == ui.window.rect()


@pytest.mark.parametrize("enter", ["Return", "KP_Enter"])
def test_n_a_title_and_ctrl_enter_start_a_card(ui, keys, store, enter):
    keys("n", "'Start me", f"ctrl+{enter}")
    ui.wait(lambda: ui.titles(Status.READY) == ["Start me"], 5)
    assert ui.window.columns.quick_add.field.text() == ""
