import httpx
import pytest

from agent.backends.sandbox import platforms
from agent.config import config_file
from board.cards import network
from tests.support.repository import Repository
from tests.support.scripted import call


def test_a_finished_cards_server_opens_in_the_browser_until_it_is_sent_back(ui, act, model, folder, cli, store, opened):
    if problem := platforms.probe():
        pytest.skip(problem)
    config_file.change(store.home, {"terminal.backend": "sandbox"})
    model.script = [
        call("terminal", command="echo page > index.html; python3 -m http.server 3000", background=True),
        call("terminal", command="until curl -s localhost:3000; do sleep 0.2; done; sleep 2"),
        "Done.",
    ]
    card = act.add("Serve", ready=True, folder=str(Repository(folder).folder))
    cli("run")
    ui.window.show_in_the_inbox(card.id)
    ui.window.fill_with_the_card(True)
    ui.press("Open in browser")
    ui.wait(lambda: opened)
    assert httpx.get(opened[0], trust_env=False).text == "page\n"
    ui.press("Send back")
    ui.wait(lambda: not network.servers(store, card.id))
    assert not (folder / "index.html").exists()
