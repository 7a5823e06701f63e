import threading

import httpx
import pytest
from PySide6.QtGui import QDesktopServices, QGuiApplication

from agent.config import config_file
from agent.providers.chatgpt import stored_account
from hermes_desktop.window.settings.model_dialog import ModelDialog
from tests.support.chatgpt import standing_in
from tests.support.scripted import call


@pytest.fixture
def plan(monkeypatch):
    with standing_in(monkeypatch) as started:
        yield started


def chooser(ui, home):
    dialog = ModelDialog(home, ui.window)
    dialog.open()
    ui.wait(lambda: not dialog.is_busy)
    return dialog


def press(ui, dialog, button):
    assert button.isVisible()
    button.click()
    ui.wait(lambda: not dialog.is_busy)
    return dialog.message.text()


def test_sign_in_test_use_and_sign_out(ui, plan, home, monkeypatch):
    def browse(url):
        threading.Thread(target=plan.browse, args=[url.toEncoded().toStdString()], daemon=True).start()
        return True

    monkeypatch.setattr(QDesktopServices, "openUrl", browse)
    plan.script = [call("read_file", path="plan.md"), "Done."]
    dialog = chooser(ui, home)
    dialog.chatgpt.radio.click()
    assert "press Continue with ChatGPT" in press(ui, dialog, dialog.user)
    assert press(ui, dialog, dialog.chatgpt.sign_in) == "It has 2 models."
    assert dialog.chatgpt.account.text() == "Signed in as pat@home.invalid"
    assert "makes tool calls" in press(ui, dialog, dialog.tester)
    dialog.user.click()
    ui.wait(lambda: config_file.load(home).has_model)

    dialog = chooser(ui, home)
    assert dialog.chosen is dialog.chatgpt and dialog.chatgpt.names.currentText() == "large"
    assert press(ui, dialog, dialog.chatgpt.sign_out) == "Signed out of ChatGPT."
    assert not stored_account.is_signed_in(home) and dialog.chatgpt.other.isVisible()


def test_without_a_browser_the_address_is_copied_and_stop_closes_the_port(ui, plan, home, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: False)
    dialog = chooser(ui, home)
    dialog.chatgpt.radio.click()
    dialog.chatgpt.sign_in.click()
    ui.wait(lambda: "address is copied" in dialog.message.text())
    redirect = httpx.URL(QGuiApplication.clipboard().text()).params["redirect_uri"]
    press(ui, dialog, dialog.closer)

    def is_closed():
        try:
            httpx.get(redirect, trust_env=False, timeout=0.2)
        except httpx.HTTPError as error:
            return isinstance(error, httpx.ConnectError)
        return False

    ui.wait(is_closed)
    assert dialog.chatgpt.sign_in.isEnabled() and not stored_account.is_signed_in(home)
