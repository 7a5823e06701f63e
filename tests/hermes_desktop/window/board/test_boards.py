import asyncio
import sys
import threading
from itertools import product

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from board import cards
from board.cards import boards
from board.cards.filters import Filter
from board.db.events import Actor
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.error_handler import ErrorHandler
from hermes_desktop.window.pages import PAGES
from hermes_desktop.window.widgets import theme
from hermes_desktop.window.window_factory import create_window


@pytest.fixture
def many(ui, store):
    with store.write():
        for number in range(300):
            cards.create(store, Actor.PERSON, f"Card {number}", board=1)
    ui.wait(lambda: ui.titles(Status.BACKLOG))
    ui.settle()
    return ui.column(Status.BACKLOG).list


def in_sight(view):
    return view.card_at(QPoint(20, 100)) or view.card_at(QPoint(20, 120))


def test_a_long_column_holds_a_stretch_and_keeps_its_place_when_cards_come_and_go(many, ui, act):
    ui.window.columns.go_to(200)
    seen = in_sight(many)
    act.move(1, Status.DONE)
    ui.wait(lambda: ui.titles(Status.DONE))
    assert in_sight(many) == seen and 185 < seen.id <= 200 and len(many.cards.cards) < 60
    for name, title in (("last", "Card 299"), ("first", "Card 1")):
        ui.window.run(name)
        assert title in ui.titles(Status.BACKLOG)


def test_a_drag_that_rests_at_the_edge_scrolls_on(many, ui, mouse):
    start, edge = ui.at(many.cards.cards[0]), many.mapToGlobal(QPoint(60, many.height() - 10))
    path = [
        word
        for y in (start.y() + 30, start.y() + 90, edge.y() - 3, edge.y())
        for word in ("mousemove", edge.x(), y, "sleep", 0.05)
    ]
    mouse.xdotool("mousemove", start.x(), start.y(), "mousedown", 1, *path, "sleep", 1.2, "mouseup", 1)
    ui.wait(lambda: many.cards.ids().index(1) > 10)


def test_ctrl_and_shift_clicks_select_and_the_selection_is_dragged(ui, mouse, act):
    made = [act.add(title) for title in "abcde"]
    ui.wait_for(made[-1], Status.BACKLOG)
    for key, card in (("ctrl", made[0]), ("ctrl", made[2]), ("shift", made[4])):
        mouse.xdotool(
            "mousemove", ui.at(card).x(), ui.at(card).y(), "keydown", key, "click", 1, "keyup", key, "sleep", 0.1
        )
    mouse.drag(ui.at(made[2]), ui.bottom_of(Status.READY))
    ui.wait(lambda: ui.titles(Status.READY) == list("acde"))
    ui.press("Undo", ui.window.toast)
    assert ui.titles(Status.BACKLOG) == list("abcde")


def test_an_edit_is_undone_unless_someone_has_edited_it_since(ui, act, store):
    controller, card = ui.window.controller, act.add("Old", labels=["a"])
    operations.edit(controller, card.id, title="New", labels=[], due="2027-01-01")
    operations.undo(controller)
    assert cards.get(store, card.id) == card
    operations.undo(controller, redo=True)
    act.edit(card.id, title="Another's")
    operations.undo(controller)
    assert "edited since" in ui.window.toast.text.text() and cards.get(store, card.id).title == "Another's"


def test_a_filter_shows_that_it_is_on_and_the_layout_is_remembered(ui, act, store):
    act.add("Other", board="Work")
    ui.window.show_board(boards.named(store, "Work"))
    ui.wait_for(card := act.add("Bug", board="Work", labels=["bug"]), Status.BACKLOG)
    ui.window.board.show_filter(Filter(label="bug"))
    ui.column(Status.DONE).head.click()
    ui.window.open_card(card.id)
    assert ui.titles(Status.BACKLOG) == ["Bug"] and ui.column(Status.BACKLOG).count.text() == "1 of 2"
    ui.window.save()
    again = create_window(store)
    assert (again.board.filterer.text(), again.panel.card.id, again.size()) == ("Filter on", card.id, ui.window.size())
    assert again.columns.by_status[Status.DONE].is_folded and not again.board.filter_bar.isHidden()
    again.close()
    again.deleteLater()


def test_on_a_small_screen_the_panel_lies_over_the_board(ui, act):
    ui.window.resize(1024, 640)
    ui.wait_for(card := act.add("Card"), Status.BACKLOG)
    before = ui.window.columns.geometry()
    ui.window.open_card(card.id)
    ui.settle()
    assert ui.window.size().toTuple() == (1024, 640) and ui.window.columns.geometry() == before
    assert ui.panel.visibleRegion().boundingRect() == ui.panel.rect()


def test_the_archive_view_and_the_context_menu_restore_a_card(ui, act, mouse):
    ui.wait_for(card := act.move(act.add("Old").id, Status.ARCHIVED), Status.ARCHIVED)
    ui.window.run("archive-view")
    ui.settle()
    mouse.xdotool("mousemove", ui.at(card).x(), ui.at(card).y(), "click", 3)
    ui.wait(QApplication.activePopupWidget)
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text() == "Move to Backlog\tAlt+1").trigger()
    menu.close()
    assert ui.titles(Status.BACKLOG) == ["Old"] and not ui.column(Status.BACKLOG).isVisible()


def test_every_control_has_a_name(ui, act):
    for page in (*PAGES, None):
        ui.window.show_page(page)
    ui.window.open_card(act.add("Card").id)
    kinds = (QAbstractButton, QLineEdit, QPlainTextEdit, QComboBox, QAbstractItemView)
    nameless = [
        (type(each.parent()).__name__, type(each).__name__)
        for each in ui.window.findChildren(QWidget)
        if isinstance(each, kinds)
        and not (each.accessibleName() or (isinstance(each, QAbstractButton) and any(map(str.isalpha, each.text()))))
        and each.isVisibleTo(next(filter(lambda part: part.isAncestorOf(each), ui.window.pages.values()), ui.window))
        and each.window().isVisible()
        and not isinstance(each.parent(), QLineEdit | QComboBox | QAbstractItemView)
        and type(each).__name__ != "QToolButton"
    ]
    assert not nameless


def luminance(colour):
    linear = [
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("look", [theme.LIGHT, theme.DARK])
def test_contrast_meets_wcag_aa(look):
    grounds = ("canvas", "sidebar", "surface", "subtle", "tint", "notice", "added", "removed")
    wanted = dict.fromkeys(product(("text", "muted", "accent", "amber", "purple", "green", "red"), grounds), 4.5)
    wanted |= {
        ("on_accent", "accent"): 4.5,
        ("on_accent", "accent_hover"): 4.5,
        ("outline", "surface"): 3,
        ("outline", "canvas"): 3,
    }
    shades = {pair: sorted(luminance(getattr(look, each)) for each in pair) for pair in wanted}
    assert not {pair: light / dark for pair, (dark, light) in shades.items() if light / dark < wanted[pair]}


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("where", ["slot", "background", "thread", "task"])
def test_an_unexpected_error_is_logged_and_stays_on_screen(where, ui, home, qt_loop, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    handler = ErrorHandler(home, qt_loop)
    handler.happened.connect(ui.window.raise_alarm)

    def fail(*_):
        raise KeyError("oops")

    {
        "slot": lambda: (
            ui.window.controller.chat_requested.disconnect(),
            ui.window.controller.chat_requested.connect(fail),
            ui.window.controller.chat_requested.emit(0),
        ),
        "background": lambda: ui.window.controller.run(fail, background=True),
        "thread": threading.Thread(target=fail).start,
        "task": lambda: asyncio.get_event_loop().call_soon(fail),
    }[where]()
    ui.wait(ui.window.alarm.isVisible)
    qt_loop.set_exception_handler(None)
    assert "oops" in ui.window.alarm.text.text() and "KeyError" in caplog.text and ui.window.isVisible()
