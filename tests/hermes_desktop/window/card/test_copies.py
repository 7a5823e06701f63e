from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from agent.workspace import listing
from board.cards import boards
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.card import panel
from tests.support.decoys import put
from tests.support.repository import LINES, Repository
from tests.support.scripted import call


@pytest.fixture
def repo(folder):
    return Repository(folder)


@pytest.fixture
def card(ui, engine, model, act, repo):
    model.script = [call("patch", path="a.txt", old_string="line 3\n", new_string="its\n"), "Done."]
    ui.wait_for(made := act.add("Work", ready=True, folder=str(repo.folder)), Status.REVIEW)
    return made


def test_a_drag_to_done_merges_what_the_changes_tab_shows(card, ui, mouse, repo):
    ui.window.open_card(card.id)
    ui.panel.tabs.setCurrentIndex(panel.CHANGES)
    ui.wait(lambda: [each.path for each in ui.panel.changes.files] == ["a.txt"])
    ui.window.open_card(None)
    ui.wait_for(card, Status.REVIEW)
    mouse.drag(ui.at(card), ui.bottom_of(Status.DONE))
    ui.wait(lambda: "Merged into main" in ui.window.toast.text.text())
    assert ui.titles(Status.DONE) == ["Work"] and repo.subjects() == ["Work", "First"]


def test_undo_after_a_merge_does_not_take_back_something_earlier(card, ui, act, repo):
    operations.move(ui.window.controller, act.add("Earlier"), Status.ARCHIVED)
    ui.window.open_card(card.id)
    ui.press("Merge into main")
    ui.wait(lambda: "Merged into main" in ui.window.toast.text.text())
    ui.window.run("undo")
    ui.wait_for(card, Status.REVIEW)
    assert repo.subjects()[0] == 'Revert "Work"' and ui.titles(Status.ARCHIVED) == ["Earlier"]


def test_a_conflict_opens_the_card_and_the_person_resolves_it(card, ui, repo):
    repo.commit("Mine", **{"a.txt": LINES.replace("line 3\n", "mine\n")})
    ui.window.open_card(card.id)
    ui.press("Merge into main")
    ui.wait(lambda: "was not accepted" in ui.window.toast.text.text())
    assert "Conflict" in ui.tile(card)
    ui.press("Resolve it myself")
    ui.wait(lambda: "marked" in ui.window.toast.text.text())
    Path(ui.panel.card.workspace, "a.txt").write_text("both\n")
    ui.press("More…")
    next(each for each in ui.panel.ways.actions() if each.text() == "Keep the branch").trigger()
    ui.panel.ways.hide()
    ui.wait_for(card, Status.DONE)
    assert repo("show", f"{ui.panel.card.branch}:a.txt") == "both"


def test_the_boards_settings_offer_to_copy_env(ui, store):
    ui.window.run("board-settings")
    dialog = QApplication.activeModalWidget()
    dialog.env.click()
    dialog.accepting.setCurrentIndex(dialog.accepting.findData("pr"))
    dialog.copied.setText("/etc/hosts")
    dialog.saver.click()
    assert "not a path inside" in dialog.error.text()
    dialog.copied.setText("local/*")
    dialog.saver.click()
    settings = boards.settings(store, 1)
    assert (settings.accepting, settings.copied) == ("pr", [".env", "local/*"])


def test_a_plain_folder_is_changed_by_accept_and_not_by_reject(ui, engine, model, act, folder):
    for name, button in (("rejected", "Reject"), ("accepted", "Apply to folder")):
        model.script = [call("write_file", path=name, content="x"), "Done."]
        ui.wait_for(made := act.add(name, ready=True, folder=str(folder)), Status.REVIEW)
        ui.window.open_card(made.id)
        ui.press(button)
    ui.wait(lambda: "Applied to your folder" in ui.window.toast.text.text())
    assert ui.titles(Status.ARCHIVED) == ["rejected"] and [path.name for path in folder.iterdir()] == ["accepted"]


def test_a_folder_that_is_slow_to_copy_is_asked_about(ui, engine, model, act, folder):
    with put(folder / "film", "").open("wb") as file:
        file.truncate(int(listing.MOST_SECONDS + 1) * listing.BYTES_A_SECOND)
    ui.wait_for(made := act.add("Work", ready=True, folder=str(folder)), Status.BLOCKED)
    ui.window.open_card(made.id)
    [choice] = (each for each in ui.panel.needs.findChildren(QPushButton) if each.accessibleName() == "Work in place")
    choice.click()
    ui.wait_for(made, Status.REVIEW)
    assert ui.panel.card.workspace == str(folder)


def test_the_set_up_that_a_card_offers_becomes_the_boards(ui, engine, model, act, store, folder):
    put(folder / "package-lock.json", "{}"), put(folder / "node_modules/left/index.js", "")
    ui.wait_for(made := act.add("Work", ready=True, folder=str(folder)), Status.REVIEW)
    ui.window.open_card(made.id)
    ui.press("Use as set-up command")
    ui.wait(lambda: boards.settings(store, 1).set_up == "npm ci" and not ui.panel.access.isVisible())
