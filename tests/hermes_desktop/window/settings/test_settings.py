"""The Settings page, and what an empty board says."""

import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from agent.config import config_file, keys, mcp_servers, option_index
from agent.tools import registry
from board import cards
from board.cards import boards
from board.db.events import Actor
from board.statuses import Status
from hermes_desktop.window.board.empty_state import EXAMPLES, EmptyState
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings import rows
from hermes_desktop.window.settings.mcp_dialog import ServerDialog
from hermes_desktop.window.settings.page import SettingsPage
from hermes_desktop.window.settings.sections import SECTIONS
from hermes_desktop.window.settings.special_rows import SpotifyRow
from hermes_desktop.window.widgets import theme


@pytest.fixture
def controller(qapp, store):
    theme.apply("light")
    made = BoardController(store, None)
    yield made
    made.feed.close()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def open_page(controller, qtbot):
    def run():
        made = SettingsPage(controller)
        qtbot.addWidget(made)
        made.resize(820, 600)  # What the smallest window leaves it.
        made.show()
        return made

    return run


@pytest.fixture
def page(open_page):
    return open_page()


def test_every_option_has_a_named_control_that_a_search_for_its_key_finds(page):
    assert {"general", "model", "limits", "tools", "notifications"} <= set(SECTIONS)
    assert sum(len(area.options) for area in option_index.AREAS) == len(option_index.OPTIONS)
    for name, option in option_index.OPTIONS.items():
        assert option.title and option.help
        page.search.setText(name)
        part = page.rows[name] if option.set_by == "row" else {"chooser": page.model, "grid": page.tools}[option.set_by]
        assert part.isVisible(), name
        assert option.set_by != "row" or part.control.accessibleName() == option.title
    page.search.setText("no such thing")
    assert page.nothing.isVisible()
    kinds = [type(page.rows[name]) for name in ("curator.enabled", "display.theme", "budget.card", "terminal.ssh_key")]
    assert kinds == [rows.SwitchRow, rows.ChoiceRow, rows.NumberRow, rows.PathRow]


def test_each_choice_that_is_offered_can_be_stored():
    assert all(option.read(each) == each for option in option_index.OPTIONS.values() for each in option.choices)


def test_a_change_and_its_reset_keep_the_comments(page, controller, home, qtbot):
    home.config.write_text("# Mine.\nagent:\n  max_turns: 7  # Few.\n# Looks.\ndisplay:\n  theme: light\nother: 1\n")
    page.choose("limits")
    steps, look = page.rows["agent.max_turns"], page.rows["display.theme"]
    assert (steps.field.text(), steps.default.text()) == ("7", "Default: 200")
    with qtbot.waitSignal(controller.settings_changed):
        qtbot.keyClick(look.box, Qt.Key.Key_Down)
    steps.resetter.click()
    assert config_file.load(home).values == {"display.theme": "dark"}
    assert not steps.field.text() and steps.resetter.isHidden()
    assert all(each in home.config.read_text() for each in ("# Mine.", "# Few.", "# Looks.", "other: 1"))


@pytest.mark.parametrize("amount", ["lots", "-1", "nan"])
def test_a_refused_value_stays_with_its_reason(page, home, qtbot, amount):
    row = page.rows["budget.card"]
    qtbot.keyClicks(row.field, f"{amount}\r")
    config_file.change(home, {"budget.card": 3})
    assert not page.save() and row.error.isVisible() and "US dollars above 0" in row.error.text()
    assert row.field.text() == amount and config_file.load(home)["budget.card"] == 3
    qtbot.keyClick(row.field, Qt.Key.Key_Escape)
    assert row.field.text() == "3.00" and row.error.isHidden() and page.save()


def test_a_broken_file_shows_its_cause_until_it_is_fixed(open_page, home, opened, qtbot):
    home.config.write_text("display: [")
    page = open_page()
    assert page.broken.isVisible() and "not valid YAML" in page.cause.text and page.save()
    assert not page.rows["display.theme"].isVisible()
    page.fixer.click()
    assert opened == [home.config.as_uri()] and home.config.read_text() == "display: ["
    home.config.write_text("display: {theme: dark}")
    qtbot.waitUntil(page.broken.isHidden)
    assert page.rows["display.theme"].box.currentData() == "dark"


def test_a_key_is_stored_never_shown_and_removed(page, home, qtbot):
    page.choose("keys")
    part = page.keys
    part.name.setCurrentText("not a name")
    qtbot.keyClicks(part.value, "s3cret'value\r")
    qtbot.waitUntil(part.error.isVisible)
    assert part.value.text() == "s3cret'value" and not keys.saved(home)
    part.name.setCurrentText("DAYTONA_API_KEY")
    part.adder.click()
    qtbot.waitUntil(lambda: not part.is_busy)
    assert keys.value(home, "DAYTONA_API_KEY") == "s3cret'value"
    part.value.undo()
    shown = " ".join(each.text() for kind in (QLabel, QLineEdit) for each in page.findChildren(kind))
    assert "DAYTONA_API_KEY" in shown and "s3cret" not in shown
    [remover] = [each for each in part.findChildren(type(part.adder)) if each.text() == "Remove"]
    remover.click()
    qtbot.waitUntil(lambda: not part.is_busy)
    assert not keys.is_set(home, "DAYTONA_API_KEY")


def test_many_toolsets_and_profiles_fit_and_are_reached_by_arrow_keys(open_page, home, qtbot, monkeypatch):
    names = [*registry.toolsets(), *(f"home_assistant_{each}" for each in range(14))]
    monkeypatch.setattr(registry, "toolsets", lambda: names)
    config_file.change(home, {f"profiles.a_rather_long_name_{each}.toolsets": "all" for each in range(9)})
    page = open_page()
    for name in SECTIONS:
        page.choose(name)
        qtbot.wait(10)
        assert page.scroller.widget().minimumSizeHint().width() <= page.scroller.viewport().width(), name
    page.choose("tools")
    qtbot.waitUntil(lambda: all(box.height() >= box.sizeHint().height() for box in page.tools.boxes.values()))
    page.tools.boxes["delegation", (None, None)].setFocus()  # Subagents, above Terminal.
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Space):
        qtbot.keyClick(page.focusWidget(), key)
    assert config_file.load(home)["platform_toolsets.desktop"] == ["all", "-terminal"]


def press(within, text):
    QTest.qWait(20)  # New buttons show on the next turn of the event loop.
    [button] = [each for each in within.findChildren(QPushButton) if each.text() == text and not each.isHidden()]
    button.click()


def test_an_mcp_server_is_added_tried_removed_and_brought_back(page, controller, home, qtbot):
    page.choose("mcp")
    press(page.servers, "Add a server")
    dialog = page.findChild(ServerDialog)
    dialog.name.setText("time")
    press(dialog, "Save")
    assert "either a command or an address" in dialog.error.text()
    dialog.target.setText(f"'{Path(sys.executable).parent / 'mcp-server-time'}' --local-timezone UTC")
    dialog.pairs.setPlainText("A=b c")
    press(dialog, "Save")
    qtbot.waitUntil(lambda: "2 tools" in [each.text() for each in page.servers.findChildren(QLabel)], timeout=60_000)
    added = mcp_servers.named(config_file.load(home), "time")
    assert (added.args, added.env) == (["--local-timezone", "UTC"], {"A": "b c"})
    page.choose("tools")
    assert page.tools.boxes["mcp-time", (None, None)].isChecked()
    page.choose("mcp")
    with qtbot.waitSignal(controller.toast_requested) as told:
        press(page.servers, "Remove")
    assert not mcp_servers.every(config_file.load(home))
    told.args[1].do()
    assert mcp_servers.named(config_file.load(home), "time") == added


def test_signing_in_to_spotify(page, home, qtbot, standin, opened):
    standin.routes["POST /api/token"] = {"access_token": "a", "refresh_token": "r"}
    config_file.change(home, {"spotify.client_id": "id", "spotify.accounts_url": standin.url, "spotify.port": 0})
    button = page.findChild(SpotifyRow).button
    button.click()
    qtbot.waitUntil(lambda: bool(opened))
    asked = dict(parse_qsl(urlsplit(opened[0]).query))
    httpx.get(asked["redirect_uri"], params={"state": asked["state"], "code": "c"}, trust_env=False)
    qtbot.waitUntil(button.isEnabled)
    assert keys.value(home, "SPOTIFY_REFRESH_TOKEN") == "r"


def test_an_empty_board_says_what_to_do_next(controller, store, home, qtbot):
    welcome = EmptyState(controller)
    qtbot.addWidget(welcome)
    welcome.show_for(boards.every(store)[0])
    assert welcome.no_model.isVisible() and not welcome.first.isVisible()
    with qtbot.waitSignal(controller.model_requested):
        welcome.chooser.click()
    config_file.choose_model(home, "custom", "any", "http://127.0.0.1:9/v1")
    qtbot.waitUntil(welcome.first.isVisible)
    with qtbot.waitSignal(controller.open_requested) as opening:
        welcome.examples[0].click()
    card = cards.get(store, *opening.args)
    assert (card.title, card.status) == (next(iter(EXAMPLES.values())), Status.READY) and welcome.isHidden()
    with store.write():
        later = boards.ensure(store, "Later", Actor.PERSON)
    welcome.show_for(later)
    assert welcome.hint.isVisible() and not welcome.first.isVisible()
