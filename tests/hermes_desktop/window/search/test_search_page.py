import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment

from board.search import fulltext
from board.statuses import Status
from hermes_desktop.window.search.search_page import INVITATION, SearchPage


@pytest.fixture
def page(ui, qtbot):
    made = SearchPage(ui.window.controller)
    made.opened = []
    ui.window.controller.open_requested.connect(made.opened.append)
    made.resize(800, 600)
    with qtbot.waitExposed(made):
        made.show()
    made.begin()
    yield made
    made.close()
    made.deleteLater()


def test_results_come_as_one_types_and_open_by_key_or_click(ui, page, act, qtbot):
    second, first = act.add("Chores", body="Squash the migrations"), act.add("Migration plan")
    assert page.empty.text() == INVITATION
    qtbot.keyClicks(page.field, "migrati")
    ui.wait(lambda: [row.hit.card for row in page.rows] == [first.id, second.id])
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Up, Qt.Key.Key_Return):
        qtbot.keyClick(page.field, key)
    qtbot.mouseClick(page.rows[1].snippet, Qt.MouseButton.LeftButton)
    assert page.opened == [second.id, first.id, second.id]

    qtbot.keyClicks(page.field, " walrus")
    ui.wait(lambda: not page.rows)
    assert page.empty.isVisible() and page.empty.text().startswith("Nothing")


def test_enter_waits_for_the_results(ui, page, act, qtbot):
    card = act.add("Walrus")
    qtbot.keyClicks(page.field, "walrus")
    qtbot.keyClick(page.field, Qt.Key.Key_Return)
    ui.wait(lambda: page.opened == [card.id])


def test_markup_stays_text_and_a_move_shows(ui, page, act):
    body = '😀 <img src="a.png"> <b>walrus</b> &amp;'
    card = act.add("Card", body=body)
    page.field.setText("walrus")
    ui.wait(lambda: page.rows)
    assert QTextDocumentFragment.fromHtml(page.rows[0].snippet.text()).toPlainText() == body
    assert '">walrus</span>' in page.rows[0].snippet.text()
    act.move(card.id, Status.DONE)
    ui.wait(lambda: page.rows[0].hit.status is Status.DONE)


def test_a_slow_search_neither_holds_the_window_nor_shows_late(ui, page, act, monkeypatch):
    act.add("Walrus")
    otter = act.add("Otter")
    began, release, find = threading.Event(), threading.Event(), fulltext.find

    def slow(store, query, *rest, **options):
        if query == "walrus":
            began.set()
            assert release.wait(10)
        return find(store, query, *rest, **options)

    monkeypatch.setattr(fulltext, "find", slow)
    page.field.setText("walrus")
    ui.wait(began.is_set)
    page.field.setText("otter")
    release.set()
    ui.wait(lambda: page.rows)
    assert [row.hit.card for row in page.rows] == [otter.id]
