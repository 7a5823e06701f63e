from PySide6.QtWidgets import QPushButton

from board import cards
from board.statuses import Status
from tests.support.repository import Repository
from tests.support.scripted import Say, call, costing


def offered(ui, card):
    ui.window.show_card(card.id)
    return {command.name for command in ui.window.commands.available()} & {"try", "compare"}


def test_trying_comparing_and_accepting(ui, engine, act, model, folder, store):
    repo, hold = Repository(folder), model.hold()
    scripts = {
        "scripted": [call("write_file", path="one.txt", content="one"), "One way."],
        "<b>other": [call("write_file", path="new.txt", content="new"), Say("Another way.", hold=hold)],
    }
    scripts = {name: [costing(reply, 0.25) for reply in replies] for name, replies in scripts.items()}
    model.script = lambda request: scripts[request["model"]]
    first, waiting = act.add("Work", ready=True, folder=str(folder), check="true"), act.add("Not begun")
    ui.wait_for(first, Status.REVIEW)
    assert offered(ui, waiting) == set() and offered(ui, first) == {"try"}

    ui.window.run("try")
    dialog = ui.window.dialogs.try_dialog
    dialog.model.line.setText("x" * 2_000)
    dialog.starter.click()
    assert dialog.isVisible() and "1,000" in dialog.error.text()
    dialog.model.line.setText("<b>other")
    dialog.starter.click()
    comparison = ui.window.dialogs.comparison
    one, two = comparison.columns
    assert comparison.isVisible() and not dialog.isVisible() and "<b>other" in two.worker.text()
    ui.wait(lambda: two.figures["Steps"].text() == "1" and two.state.text().startswith("Running"))
    assert [column.figures["Check"].text() for column in (one, two)] == ["✓ Passed", "Not run"]
    hold.set()
    ui.wait(lambda: two.report.text == "Another way." and two.changes.files and one.changes.files)
    assert [[file.path for file in column.changes.files] for column in (one, two)] == [["one.txt"], ["new.txt"]]
    assert two.figures["Cost"].text() == "$0.50" and "Alternative to #3" in ui.tile(first)

    ui.press("Accept #3", two.buttons)
    ui.wait(lambda: one.state.text() == "Archived · #3 was accepted instead")
    ui.settle()
    assert [button.text() for button in one.buttons.findChildren(QPushButton) if button.isVisible()] == ["Show card"]
    assert (repo / "new.txt").exists() and cards.get(store, 3).accepted

    act.remove(first.id)
    ui.wait(lambda: two.card is None)
    ui.press("Show card", one.buttons)
    assert not comparison.isVisible() and ui.panel.card.id == 3 and ui.panel.alternatives.isHidden()
