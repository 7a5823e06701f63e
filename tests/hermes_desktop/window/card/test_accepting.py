import pytest
from PySide6.QtCore import Qt

from board import cards
from board.cards import boards, plans
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.board.board_dialog import BoardDialog
from hermes_desktop.window.card import panel
from hermes_desktop.window.card.accept_dialog import AcceptDialog
from tests.support.decoys import put
from tests.support.repository import Repository
from tests.support.scripted import by_title, call


@pytest.fixture
def repo(folder):
    return Repository(folder)


@pytest.fixture
def worked(act, model, repo, cli):
    """Each card runs its title as a command."""

    def run(*commands, after=(), **fields):
        model.script = by_title({command: [call("terminal", command=command), "Done."] for command in commands})
        for number, command in enumerate(commands, 1):
            links = {"after": [number - 1], "accepts_steps": True} if number in after else {}
            act.add(command, ready=True, folder=str(repo.folder), **fields, **links)
        cli("run")
        return [cards.get(act.store, number) for number in range(1, len(commands) + 1)]

    return run


def test_a_refused_card_shows_why_and_goes_back_in_one_click_and_undo_reverts(ui, worked, repo, store):
    one, two = worked("touch one", "touch two", check="! ls one two")
    operations.move_all(ui.window.controller, [two.id, one.id], Status.DONE)
    ui.wait(lambda: cards.get(store, two.id).refusal, 60)
    ui.window.show_card(two.id)
    ui.wait(lambda: "fails with your newer work" in ui.tile(two))
    assert "one\ntwo\n[exit 1]" in ui.panel.banner.output.toPlainText() and repo("rev-parse", "HEAD")[:8] in ui.tile(
        one
    )
    operations.undo(ui.window.controller)
    ui.wait_for(one, Status.REVIEW)
    assert repo.subjects()[0] == 'Revert "touch one"'
    ui.press("Send back to fix")
    assert cards.get(store, two.id).status is Status.READY


def test_a_failed_card_is_accepted_only_in_a_dialog_with_its_message_and_files(ui, worked, repo, store):
    [card] = worked("touch one two", check="false")
    operations.move(ui.window.controller, card, Status.DONE)
    dialog = ui.window.findChild(AcceptDialog)
    ui.wait(dialog.accepter.isEnabled)
    assert not (cards.get(store, card.id).is_delivering or dialog.accepter.isDefault())
    assert dialog.message.toPlainText() == "touch one two"
    dialog.message.setPlainText("Mine")
    dialog.files.item(1).setCheckState(Qt.CheckState.Unchecked)
    ui.press("Accept anyway", dialog)
    ui.wait_for(card, Status.DONE)
    assert repo("log", "-1", "--format=%s", "--name-only").split() == ["Mine", "one"]
    ui.window.show_card(card.id)
    ui.press("Revert")
    ui.wait(lambda: not cards.get(store, card.id).accepted)
    assert not (repo / "one").exists()


def test_the_end_of_a_plan_shows_each_steps_part(ui, worked):
    one, two = worked("touch one", "touch two", after=[2])
    ui.wait_for(one, Status.DONE)
    assert "not in your folder yet" in ui.tile(one)
    ui.window.show_card(two.id)
    ui.panel.tabs.setCurrentIndex(panel.CHANGES)
    changes = ui.panel.changes
    ui.wait(lambda: [file.path for file in changes.files] == ["one", "two"])
    changes.part.setCurrentIndex(1)
    changes.part.activated.emit(1)
    ui.wait(lambda: [file.path for file in changes.files] == ["one"])


def test_a_new_link_passes_its_steps_on_by_default(ui, act, store, qtbot):
    one, two = act.add("One"), act.add("Two")
    ui.window.show_card(two.id)
    ui.panel.edit_field("after")
    qtbot.keyClicks(ui.panel.form.after, str(one.id))
    assert ui.panel.save() and plans.is_accepting(store, one.id)


def test_a_board_that_is_given_a_folder_is_offered_a_check(ui, store, folder):
    put(folder / "Cargo.toml", "")
    (dialog := BoardDialog(ui.window.controller, board := boards.every(store)[0], ui.window)).show()
    dialog.folder.setText(str(folder))
    ui.press("Use this project's tests: cargo test", dialog)
    ui.press("Save", dialog)
    assert boards.settings(store, board.id).check == "cargo test"
