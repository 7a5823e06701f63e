"""A card's servers, addresses and secrets, its budget, and a machine with no sandbox, in the window."""

import httpx
import pytest
from PySide6.QtWidgets import QApplication, QLabel

from agent.backends.sandbox import platforms
from agent.config import config_file
from board import cards
from board.cards import boards, network
from board.statuses import Status
from hermes_desktop.window.board.board_dialog import BoardDialog
from hermes_desktop.window.board.empty_state import EmptyState
from hermes_desktop.window.card.budget_dialog import BudgetDialog
from tests.support.scripted import call, costing, results
from tests.support.services import Service

ASK = call("clarify", question="Go on?")


@pytest.fixture(autouse=True)
def _by_default(home, model):
    config_file.change(home, {"terminal.backend": None})


def said(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_its_server_opens_in_the_browser_while_it_runs(ui, engine, model, act, opened):
    model.script = [call("terminal", command="echo hi > index.html; python3 -m http.server 3000 &"), ASK, "Done."]
    ui.window.show_card((card := act.add("Serve", ready=True)).id)
    ui.wait(lambda: "Port 3000" in said(ui.panel.access))
    ui.press("Open in browser")
    assert httpx.get(opened[0], trust_env=False).text == "hi\n"
    act.move(card.id, Status.BACKLOG)
    ui.wait(lambda: not ui.panel.access.isVisible())


def test_an_address_is_allowed_for_the_board_listed_and_taken_back(ui, engine, model, act, store):
    with Service("127.0.0.2") as service:
        address = f"127.0.0.2:{service.port}"
        model.script = [*[call("terminal", command=f"curl -s {address}")] * 2, "Done."]
        ui.wait_for(card := act.add("Fetch", ready=True), Status.BLOCKED)
        assert address in ui.tile(card) and "Allow once" in ui.tile(card)
        ui.window.show_card(card.id)
        ui.press("Always for this board")
        ui.wait_for(card, Status.REVIEW)
    assert ui.panel.access.hosts.toPlainText() == f"Connected to: {address}"
    dialog = BoardDialog(ui.window.controller, boards.every(store)[0], ui.window)
    assert dialog.hosts.text() == address
    dialog.hosts.clear()
    dialog.saver.click()
    assert network.allowed(store, card.id) == []


def test_one_click_gives_the_real_secrets(ui, engine, model, act, folder):
    (folder / ".env").write_text("API_KEY=madeup1234567890abcdef\n")
    model.script = [ASK, call("terminal", command="grep -c madeup .env"), "Done."]
    ui.wait_for(card := act.add("Card", ready=True, folder=str(folder)), Status.BLOCKED)
    ui.window.show_card(card.id)
    ui.wait(lambda: "placeholders for the secrets in .env" in said(ui.panel.access))
    ui.press("Use real values")
    ui.wait(lambda: "get the real secrets in .env" in said(ui.panel.access))
    ui.wait_for(act.comment(card.id, "Yes"), Status.REVIEW)
    assert results(model.requests[-1])[-1] == "1"


def test_a_budget_is_raised_to_another_amount(ui, engine, model, act, store):
    model.script = [costing(call("search_files", pattern="x"), 10.5), costing("Done.", 1)]
    ui.wait_for(card := act.add("Card", ready=True), Status.BLOCKED)
    assert "Raise budget to $20" in ui.tile(card)
    ui.window.show_card(card.id)
    ui.press("Other amount…")
    [dialog] = [each for each in QApplication.topLevelWidgets() if isinstance(each, BudgetDialog)]
    assert dialog.amount.text() == "20.00" and dialog.parent() is ui.window
    for typed in ("3", "12.50"):
        assert dialog.isVisible()
        dialog.amount.setText(typed)
        dialog.saver.click()
    ui.wait_for(card, Status.REVIEW)
    assert cards.get(store, card.id).settings.max_cost == 12.5


@pytest.fixture
def _no_sandbox(monkeypatch, home):
    monkeypatch.setattr(platforms, "probe", lambda: "it is broken")
    monkeypatch.setattr(platforms.jail, "obstacle", lambda: "it is broken")
    config_file.change(home, {"model.base_url": "https://models.invalid/v1"})


def test_the_first_run_names_the_budgets_and_a_missing_sandbox(_no_sandbox, ui, home):
    empty = ui.window.findChild(EmptyState)
    ui.wait(empty.no_sandbox.isVisible)
    assert "as it is broken; allow that" in empty.no_sandbox.text.toPlainText() and "$10.00" in said(empty.first)
    ui.press("Copy the command", empty)
    assert QApplication.clipboard().text().endswith("sudo apparmor_parser -r /etc/apparmor.d/bwrap")
    ui.press("Run without a sandbox", empty)
    assert config_file.load(home).terminal_allow_unisolated and not empty.no_sandbox.isVisible()
