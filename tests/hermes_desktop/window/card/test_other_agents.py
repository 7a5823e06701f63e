"""Another agent in the window. `make test-agents` runs the first test with the real ones too."""

import os

import psutil
import pytest
from PySide6.QtWidgets import QLabel

from agent.config import config_file
from board import cards
from board.cards import boards, transcripts
from board.statuses import Status
from hermes_desktop.window.board.board_dialog import BoardDialog
from hermes_desktop.window.settings.agents_section import AgentList
from tests.support import agents
from tests.support.repository import Repository, change
from tests.support.scripted import Say


def sleepers():
    return [child for child in psutil.process_iter(["cmdline"]) if child.info["cmdline"] == ["sleep", "987.6"]]


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.delenv("XDG_CONFIG_HOME")
    (tmp_path / "user" / "project").mkdir(parents=True)
    return tmp_path / "user"


@pytest.mark.timeout(400)
@pytest.mark.parametrize("agent", [agents.Small(), *agents.REAL], ids=lambda agent: agent.name)
def test_from_a_drag_to_a_merge_with_a_request_a_comment_a_stop_and_a_kill(
    agent, user, ui, mouse, act, store, home, server, monkeypatch, request
):
    agents.require_no_way_out()
    patience = 20 if agent.name == "small" else 60
    agent.set_up(home, user, server, monkeypatch, asks=True)
    repo, board, thinking = Repository(user / "project"), boards.every(store)[0], server.hold()
    act.boards.set_up_board(
        board,
        folder=str(repo.folder),
        agent=agent.name,
        check="grep -q three a.txt",
        allowed_hosts=[f"localhost:{server.port}"],
    )
    replies, seen = [agent.runs(change(3, "three"), "I start with the third line."), agent.runs("rm b.txt")], []
    replies.append(Say("", hold=thinking))

    def script(asked):
        """The last is repeated, as an agent that is being ended may get one more request in."""
        seen.append(agents.conversation(asked))
        return replies.pop(0) if len(replies) > 1 else replies[0]

    def now():
        return cards.get(store, card.id)

    def decide(command, button):
        ui.wait(lambda: now().wait, patience)
        assert (now().wait.kind, command in now().wait.detail) == ("approval", True), now().reason
        ui.wait(lambda: command in ui.panel.needs.detail.toPlainText())
        ui.press(button)

    def sleeps(label):
        ui.wait(lambda: now().wait or (label in (now().step or "") and sleepers()), patience)
        assert now().wait is None, now().reason

    agents.stand_in_for(server, agent, script)
    card, engine = act.add("Spell out the third line"), request.getfixturevalue("engine")
    ui.wait_for(card, Status.BACKLOG)
    mouse.drag(ui.at(card), ui.bottom_of(Status.READY))
    ui.window.show_card(card.id)
    decide("three", "Allow")
    ui.wait(lambda: len(seen) == 2)
    decide("rm b.txt", "Deny")

    ui.wait(lambda: "The person denied this" in seen[-1], patience)
    replies[0] = agent.runs("true first; sleep 987.6")
    ui.panel.composer.setPlainText("Leave the other lines alone")
    ui.panel.composer.submitted.emit()
    sleeps("first")
    assert "Leave the other lines alone" in seen[-1]

    ui.press("Stop")
    ui.wait(lambda: not sleepers())
    ui.wait_for(card, Status.BACKLOG)
    replies[0] = agent.runs("true second; sleep 987.6")
    ui.press("Start")
    sleeps("second")
    [before] = sleepers()

    replies[0] = "The third line is spelled out.\n\nCommit: Spell out the third line"
    engine.process.kill()
    ui.wait(lambda: now().wait or now().status is Status.REVIEW, patience)
    assert now().status is Status.REVIEW and not before.is_running(), now().reason
    assert "I start with the third line." in seen[-1] and "Work so far" not in seen[-1]
    assert seen[-1].count("Leave the other lines alone") == 1
    messages = transcripts.messages(store, card.id)
    assert [call.outcome for message in messages for call in message.calls] == ["ok", "denied", *["interrupted"] * 2]
    assert sum("I start with" in message.text for message in messages) == 1
    assert now().verdict.check and now().usage.input_tokens and repo.status() == []

    ui.wait_for(card, Status.REVIEW)
    assert any("can read its login" in label.text() for label in ui.panel.access.findChildren(QLabel))
    if pictures := os.environ.get("PICTURES"):
        ui.window.grab().save(f"{pictures}/{agent.name}.png")
    ui.press("Merge into main")
    ui.wait(lambda: now().status is Status.DONE, patience)
    assert repo.subjects()[0] == "Spell out the third line" and "three\n" in (repo / "a.txt").read_text()
    assert repo("show", "--name-only", "--format=") == "a.txt"


def test_a_card_and_a_board_choose_their_agent(ui, act, store):
    dialog = BoardDialog(ui.window.controller, boards.every(store)[0], ui.window)
    dialog.agent.setCurrentText("Codex")
    dialog.saver.click()
    assert boards.settings(store, 1).agent == "codex"
    card = act.add("Card")
    ui.window.show_card(card.id)
    ui.panel.form.agent.setCurrentText("OpenCode")
    ui.panel.form.model_name.setText("local/m")
    ui.panel.form.entered.emit()
    chosen = cards.get(store, card.id).settings
    assert (chosen.agent, chosen.model_name) == ("opencode", "local/m")


def test_settings_say_which_agents_are_installed(ui, home, server):
    agents.add_small(home, server)
    config_file.change(home, {"agents.codex.command": "no-such-program"})
    ui.window.controller.settings_requested.emit("agents")
    listed = ui.window.findChild(AgentList)

    def texts():
        return [label.text() for label in listed.findChildren(QLabel)]

    ui.wait(lambda: "small" in texts())
    assert texts()[texts().index("small") + 1] == "Installed"
    assert texts()[texts().index("Codex") + 1 :][:2] == [
        "Not installed",
        "npm install -g @agentclientprotocol/codex-acp",
    ]
