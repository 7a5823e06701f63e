from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from PySide6.QtWidgets import QPushButton

from agent.backends.sandbox import platforms
from agent.config import config_file
from agent.workspace import dev_server
from board import cards
from board.cards import network, running_commands
from board.statuses import Status
from tests.support.repository import Repository
from tests.support.scripted import call
from tests.support.waiting import eventually


@pytest.fixture
def card(act, model, folder, cli, store):
    """In Review, having run a server."""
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
    return card


def test_a_finished_cards_server_opens_in_the_browser_until_it_is_stopped_or_sent_back(ui, card, folder, store, opened):
    ui.window.show_in_the_inbox(card.id)
    ui.window.fill_with_the_card(True)
    ui.press("Open in browser")
    ui.wait(lambda: opened)
    assert httpx.get(opened[0], trust_env=False).text == "page\n"
    ui.press("Stop")
    ui.wait(lambda: "Open in browser" in [button.text() for button in ui.panel.buttons.findChildren(QPushButton)])
    with pytest.raises(httpx.TransportError):
        httpx.get(opened[0], trust_env=False)

    ui.press("Open in browser")
    ui.wait(lambda: len(opened) == 2)
    assert httpx.get(opened[1], trust_env=False).text == "page\n"
    ui.press("Send back")
    ui.wait(lambda: not network.servers(store, card.id))
    assert not (folder / "index.html").exists()


def test_the_end_of_its_server_spares_the_commands_of_a_cards_next_run(act, card, store):
    with ThreadPoolExecutor() as pool:
        serving = pool.submit(store.run_and_close, lambda own: dev_server.serve(own, cards.summary(own, card.id)))
        eventually(lambda: network.servers(store, card.id))
        act.move(card.id, Status.READY)
        with store.write():
            running_commands.record(store, card.id, "engine", "next", None)
        serving.result()
    assert running_commands.may_run(store, "next")
