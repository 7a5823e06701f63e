"""The MCP servers in Settings: signing in, and entries pasted from other tools."""

import json
import socket
import threading
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QLabel, QPushButton

from agent.config import config_file, keys, mcp_servers
from agent.tools import toolsets
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.mcp_dialog import ServerDialog
from hermes_desktop.window.settings.mcp_paste_dialog import PasteDialog
from hermes_desktop.window.settings.page import SettingsPage
from tests.support.mcp_oauth_server import OAuthServer, browse
from tests.support.scripted import call, results


@pytest.fixture
def wiki():
    with closing(OAuthServer()) as started:
        yield started


@pytest.fixture
def page(qapp, qtbot, store):
    controller = BoardController(store, None)
    qtbot.addWidget(made := SettingsPage(controller))
    made.show()
    made.choose("mcp")
    yield made
    controller.feed.close()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def click(page, qtbot):
    def run(text):
        def shown():
            return [button for button in page.findChildren(QPushButton) if button.text() == text and button.isVisible()]

        qtbot.waitUntil(lambda: bool(shown()), timeout=30_000)
        qtbot.mouseClick(shown()[0], Qt.MouseButton.LeftButton)

    return run


@pytest.fixture
def wait_for(page, qtbot):
    def run(words):
        def is_shown():
            said = [label.text() for label in page.servers.findChildren(QLabel) if label.isVisible()]
            assert any(words in text for text in said), said

        qtbot.waitUntil(is_shown, timeout=30_000)

    return run


@pytest.fixture
def browser(monkeypatch):
    def open_url(url):
        threading.Thread(target=browse, args=[url.toString()]).start()
        return True

    monkeypatch.setattr(QDesktopServices, "openUrl", open_url)


def test_a_server_is_signed_in_to_from_the_window_and_works_after_its_token_expires(
    page, click, wait_for, wiki, browser, model, cli, qtbot
):
    wiki.authority.lifetime = 1
    click("Add a server")
    dialog = page.findChild(ServerDialog)
    dialog.name.setText("wiki")
    dialog.target.setText(wiki.url)
    click("Save")
    click("Sign in")
    wait_for("Signed in · 1 tool · Resources")
    qtbot.waitUntil(lambda: not wiki.authority.has_live_tokens())
    wiki.authority.lifetime, before = 3600, wiki.authority.refreshes
    model.script = [call("mcp__wiki__whoami"), call("mcp__wiki__read_resource", uri="wiki://home"), "You are Ada."]
    assert cli.json("run", "Who am I?")["status"] == "review"  # Its engine is another process.
    who, front_page = results(model.requests[-1])
    assert who.endswith("Ada, with [secret]") and front_page.endswith("Welcome to the wiki.")
    assert (wiki.authority.refreshes - before, wiki.authority.reuses) == (1, 0)
    click("Sign out")
    wait_for("Sign in to let cards use this server.")
    assert not wiki.authority.refresh


def test_a_sign_in_can_be_declined_and_cancelled(page, click, wait_for, wiki, browser, act, monkeypatch):
    toolsets.put_server(act, "wiki", {"url": wiki.url, "auth": "oauth"})
    page.refresh()
    wiki.authority.agrees = False
    click("Sign in")
    wait_for("Access to wiki was not granted")
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: False)
    click("Sign in")
    wait_for("No browser could be opened")
    port = urlsplit(QGuiApplication.clipboard().text()).port
    click("Cancel")
    wait_for("Sign in to let cards use this server.")
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", port)) != 0


def test_a_typed_client_secret_becomes_a_key(page, click, wait_for, wiki, home):
    click("Add a server")
    dialog = page.findChild(ServerDialog)
    dialog.name.setText("wiki")
    assert not dialog.lines["oauth.client_id"].isVisible()
    dialog.target.setText(wiki.url)
    assert dialog.lines["oauth.client_id"].isVisible()
    dialog.lines["oauth.client_id"].setText("mine")
    dialog.lines["oauth.client_secret"].setText("between-us")
    click("Save")
    wait_for("Sign in to let cards use this server.")
    assert mcp_servers.named(config_file.load(home), "wiki").oauth_client_secret == "${MCP_WIKI_CLIENT_SECRET}"
    assert keys.value(home, "MCP_WIKI_CLIENT_SECRET") == "between-us"


def test_a_pasted_entry_shows_its_name_but_not_its_key_and_comes_back_whole(page, click, wait_for, home, qtbot):
    entry = {"url": "https://me:hush@weather.invalid/mcp?city=Seoul&apiKey=hush", "envFile": ".env", "autoApprove": []}
    home.config.write_text(pasted := json.dumps({"mcpServers": {"날씨": entry, "Zero": {"cmd": "serve"}}}))
    page.refresh()
    wait_for("날씨 · https://me:[secret]@weather.invalid/mcp?city=Seoul&apiKey=[secret]")
    wait_for("Needs a command or an address")
    with qtbot.waitSignal(page._controller.toast_requested) as told:
        click("Remove")
    assert list(mcp_servers.every(config_file.load(home))) == ["mcp-zero"]
    told.args[1].do()
    assert home.config.read_text() == pasted


def test_a_pasted_snippet_adds_its_servers_and_stays_open_for_one_to_be_corrected(page, click, wait_for, home):
    snippet = (
        '{"servers": {\n// Mine\n"one": {"command": "${UNSET_HERE}"}, "two": {"command": "%s", "disabled": true}}}'
    )
    click("Paste…")
    dialog = page.findChild(PasteDialog)
    dialog.snippet.setPlainText(snippet % "${workspaceFolder}/serve")
    click("Add")
    wait_for("Needs UNSET_HERE")
    assert dialog.isVisible() and dialog.error.text().startswith("two was not added")
    dialog.snippet.setPlainText(snippet % "serve")
    click("Add")
    assert not dialog.isVisible() and list(mcp_servers.every(config_file.load(home))) == ["mcp-one", "mcp-two"]
