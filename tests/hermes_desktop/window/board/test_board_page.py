from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from board import cards
from board.cards import Subagent, boards
from board.statuses import Status
from hermes_desktop.window.board import card_tile
from hermes_desktop.window.widgets.plain_text import plain
from tests.support.decoys import put
from tests.support.repository import Repository


def test_a_new_board_takes_a_folder_and_a_check_and_shows_them(ui, store, folder, qtbot):
    Repository(folder)
    put(folder / "Cargo.toml", "")
    ui.window.run("new-board")
    dialog = QApplication.activeModalWidget()
    for name, path, refusal in (("home", folder, "already a board"), ("", folder / "gone", "does not exist")):
        dialog.name.setText(name)
        dialog.folder.setText(str(path))
        dialog.creator.click()
        assert refusal in dialog.error.text() and len(boards.every(store)) == 1
    dialog.folder.setText(str(folder))
    dialog.suggestion.click()
    qtbot.keyClick(dialog.check, Qt.Key.Key_Return)
    facts = ui.window.board.facts
    ui.wait(lambda: facts.branch.text() == "Branch: main")
    assert ui.window.columns.board.name == folder.name and facts.folder.text().endswith(folder.name)
    assert facts.check.text() == "Check: cargo test"


def test_empty_columns_give_up_their_room_but_not_during_a_drag(ui, act):
    card, ready, backlog = act.add("One"), ui.column(Status.READY), ui.column(Status.BACKLOG)
    ui.wait(lambda: 100 < ready.width() < backlog.width() / 2)
    before = ready.geometry()
    backlog.list.dragging.emit(True)
    ui.wait_for(act.move(card.id, Status.READY), Status.READY)
    assert ready.geometry() == before
    backlog.list.dragging.emit(False)
    ui.wait(lambda: abs(ready.width() - backlog.width()) < 2)


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("# Audit\n\n| A | B |\n|--|--|\n| 1 | 2 |\n\nSee [it](a.md). ![](c.png)", "Audit · See it."),
        ("- *One* `a*b`\n- [x] Two\n```py\nx = 1", "One a*b · Two"),
        ("| A | B |\n|--|--|\n| 1 | 2 |", "A · B · 1 · 2"),
        ("Cut in [a link](http://exa", "Cut in a link"),
        ("Cut in **bold te", "Cut in bold te"),
        ("2 * 3 <b>is</b> snake_case_name", "2 * 3 <b>is</b> snake_case_name"),
    ],
)
def test_a_face_shows_markdown_as_plain_words(qapp, markdown, words):
    assert plain(markdown) == words


def test_a_face_tells_what_a_parent_waits_for_and_how_a_step_was_delivered(ui, act, store):
    card = cards.summary(store, act.add("One").id)

    def face(**changes):
        return card_tile.draw(replace(card, **changes), 300, ui.window.controller).words

    ended = Subagent(2, "Ended", Status.DONE, "result")
    for status, step in ((Status.RUNNING, "Waiting for 1 subagent"), (Status.BLOCKED, "A subagent needs you")):
        assert step in face(status=Status.RUNNING, subagents=[ended, Subagent(3, "Other", status, None)])
    assert "Working" in face(status=Status.RUNNING, subagents=[ended], usage=replace(card.usage, steps=2))
    assert "Delivered with #4" in face(status=Status.DONE, accepted=True, delivery="Delivered with #4")
