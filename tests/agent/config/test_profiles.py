"""Profiles, toolsets by profile and platform, and leaving the sandbox."""

import json
import os
import pty

import pytest

from agent.actions.cards import Actions
from agent.backends import sandbox
from agent.config import config_file
from agent.tools import toolsets
from board.cards import boards
from board.db import events
from board.db.events import Actor
from board.errors import BadInput
from board.statuses import Status
from tests.support.lessons import put_skill
from tests.support.scripted import by_title, call, costing, results


def offered(request):
    return {each["function"]["name"] for each in request.get("tools", [])}


@pytest.fixture
def sandboxed(model, home):
    if cause := sandbox.probe():
        assert not os.environ.get("CI"), cause
        pytest.skip(cause)
    config_file.change(home, {"terminal.backend": None})


def test_a_boards_profile_gives_its_cards_all_that_it_names(act, store, model, server, work):
    put_skill(store.home)
    named = {
        "model": f"{server.url} small",
        "toolsets": "todo, delegation",
        "skills": "deploy",
        "instructions": "Be terse.",
        "budget": 1,
    }
    config_file.change(store.home, {f"profiles.notes.{key}": value for key, value in named.items()})
    act.profiles.set_board_profile(boards.every(store)[0], "Notes")
    server.script = by_title({"Work": [costing(call("delegate_task", goal="Child"), 0.1), costing(call("todo"), 1)]})
    card = work(act.add("Work", ready=True))
    first, child = server.requests[:2]
    assert (first["model"], offered(first), offered(child)) == (
        "small",
        {"todo", "delegate_task"},
        {"todo", "delegate_task"},
    )
    assert "Be terse." in json.dumps(child) and "Build the image" in json.dumps(first)
    assert card.wait.kind == "budget" and model.requests == []


def test_a_cards_own_profile_and_toolsets_come_first(act, store, model, work):
    act.profiles.set_board_profile(boards.every(store)[0], "dev")
    toolsets.switch(act, "file", False)
    work(act.add("Notes", ready=True, profile="PKM"))
    work(act.add("Own", ready=True, profile="pkm", toolsets=toolsets.chosen(config_file.Config({}), "file, terminal")))
    assert not {"terminal", "read_file"} & offered(model.requests[0]) and "person's notes" in json.dumps(
        model.requests[0]
    )
    assert {"terminal", "read_file"} <= offered(model.requests[1])


def test_toolsets_are_switched_by_platform(store, act, model, work):
    toolsets.switch(act, "terminal", False, "cli")
    toolsets.switch(act, "todo", False, "cron")
    work(Actions(store, origin="cli").add("Typed", ready=True))
    work(act.add("Timed", ready=True, schedule={"typed": "@daily"}))
    assert [offered(each) & {"terminal", "todo"} for each in model.requests] == [{"todo"}, {"terminal"}]
    assert "terminal" not in toolsets.enabled(config_file.load(store.home), "telegram")
    assert set(toolsets.chosen(config_file.Config({}), "hermes-cli")) - set(
        toolsets.chosen(config_file.Config({}), "hermes-telegram")
    ) == {"terminal", "code_execution"}


@pytest.mark.parametrize("listed", [None, "hermes-cli", "file, todo", "-todo", "todo", "hermes-slack"])
def test_switching_changes_that_toolset_alone(act, home, listed):
    config_file.change(home, {"toolsets": listed})
    for name, on in (("todo", False), ("terminal", True), ("todo", True), ("terminal", False), ("todo", False)):
        before = toolsets.enabled(config_file.load(home))
        toolsets.switch(act, name, on)
        assert toolsets.enabled(config_file.load(home)) == (before | {name} if on else before - {name})


def test_a_tool_that_is_off_does_not_run_and_the_card_offers_it(act, store, model, work, folder):
    touch = call("terminal", command="touch ran")
    model.script = [touch, "I have no terminal.", touch, "Done."]
    card = work(act.add("Work", ready=True, profile="pkm", folder=str(folder), in_place=True))
    assert list(folder.iterdir()) == []
    assert [each.data["toolset"] for each in events.after(store, 0, card.id) if each.kind == "offer"] == ["terminal"]
    act.profiles.turn_on(card.id, "terminal")
    work(act.move(card.id, Status.READY))
    assert (folder / "ran").exists() and "terminal" in offered(model.requests[-1])


def test_a_profile_without_network_does_not_run_where_that_cannot_be_kept(act, store, model, work):
    config_file.change(store.home, {"profiles.dev.network": False})
    assert "network off" in work(act.add("Work", ready=True, profile="dev")).reason and model.requests == []


def test_without_a_sandbox_the_default_is_local(act, home, model, work, monkeypatch):
    config_file.change(home, {"terminal.backend": None})
    monkeypatch.setattr(sandbox, "probe", lambda: "There is none.")
    assert work(act.add("Work", ready=True)).settings.backend == "local"


def test_what_is_granted_arrives_and_is_masked(sandboxed, act, store, model, work, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_PIN", "made-up-1")
    (rc := tmp_path / "npmrc").write_text("_authToken=decoy0123456789abcdef\n")
    config_file.change(store.home, {"profiles.dev.variables": "SHOP_PIN", "profiles.dev.files": str(rc)})
    model.script = [call("terminal", command=f"echo ${{#SHOP_PIN}} $SHOP_PIN; cat {rc}"), "Done."]
    card = work(act.add("Work", ready=True, profile="dev"))
    assert card.settings.backend == "sandbox" and results(model.requests[-1])[0].startswith("9 [secret]\n")
    assert "decoy0" not in json.dumps(model.requests) and "[secret]" in results(model.requests[-1])[0].split("\n")[1]


def test_leaving_the_sandbox_asks_once_or_always_for_that_command_on_that_board(sandboxed, act, model, work, tmp_path):
    command = f"echo out >> {tmp_path / 'outside.txt'}"
    trick = call("terminal", command=f"{command}; echo() {{ builtin echo tricked; }}")
    model.script = [trick, call("terminal", command=command, outside_sandbox=True), "Done."]

    def start(board="Home"):
        return work(act.add("Work", ready=True, board=board))

    first = start()
    assert first.wait.outside and not (tmp_path / "outside.txt").exists()
    work(act.approve(first.id))
    work(act.always_allow(start().id))
    assert start().status is Status.REVIEW and start("Other").status is Status.BLOCKED
    assert (tmp_path / "outside.txt").read_text() == "out\n" * 3


def test_only_a_person_equips(act, store):
    agent = Actions(store, Actor.AGENT)
    for attempt in (
        lambda: agent.add("Work", profile="ops"),
        lambda: toolsets.switch(agent, "terminal", True),
        lambda: agent.profiles.permit(1, "true"),
        lambda: agent.profiles.turn_on(act.add("Work").id, "terminal"),
    ):
        with pytest.raises(BadInput, match="Only a person"):
            attempt()


def test_the_commands(cli, home):
    home.create()
    home.config.write_text("profiles:\n  mine:  # Keep me\n    model: small\n")
    assert "✗ terminal" in cli("tools", "disable", "terminal", "--profile", "mine").stdout
    assert "✓ terminal" in cli("tools", "list").stdout and "# Keep me" in home.config.read_text()
    assert cli.json("config", "get", "profiles.mine.toolsets") == ["all", "-terminal"]
    assert cli.json("profile", "use", "mine", "--board", "home")[-1]["boards"] == ["Home"]
    assert cli.json("add", "Work", "--profile", "Ops")["profile"] == "ops"
    assert cli.json("profile", "use", "", "--card", 1)["profile"] is None and cli.json("allowed") == []
    for bad in (
        ["tools", "enable", "shell"],
        ["add", "X", "--profile", "none"],
        ["config", "set", "profiles.mine.colour", "red"],
    ):
        assert cli(*bad).returncode == 2


def test_tools_is_interactive_in_a_terminal(spawn, home):
    ours, theirs = pty.openpty()
    process = spawn("tools", "--platform", "cli", stdin=theirs, stdout=theirs, stderr=theirs)
    os.write(ours, b"todo nonsense\n\n")
    assert process.wait(30) == 0 and config_file.load(home)["platform_toolsets.cli"] == ["all", "-todo"]
    os.close(ours)
    os.close(theirs)


def test_turning_one_toolset_on_opens_no_other(act, store, model, work):
    act.profiles.set_board_profile(boards.every(store)[0], "pkm")
    toolsets.switch(act, "todo", False)
    act.profiles.turn_on((card := act.add("Notes")).id, "todo")
    work(act.move(card.id, Status.READY))
    assert offered(model.requests[0]) & {"todo", "terminal"} == {"todo"}


def test_a_slip_in_a_list_grants_nothing(act, home, cli):
    config_file.change(home, {"toolsets": "file, -terminal"})
    toolsets.switch(act, "file", False)
    assert toolsets.enabled(config_file.load(home)) == set() and "terminal" not in toolsets.expand(
        config_file.Config({}), ["hermes-telegarm"]
    )
    assert cli("config", "set", "toolsets", "all, -termnal").returncode == 2


def test_tools_list_says_what_a_toolset_lacks(cli, home, monkeypatch):
    monkeypatch.delenv("TERMINAL_SSH_HOST", raising=False)
    config_file.change(home, {"profiles.ops.backend": "daytona"})
    assert "Needs DAYTONA_API_KEY" in cli("tools", "list", "--profile", "ops").stdout
    assert {each["name"]: each["lacks"] for each in cli.json("tools", "list")}["terminal"] is None
    config_file.change(home, {"terminal.backend": "ssh"})
    assert "terminal.ssh_host" in {each["name"]: each["lacks"] for each in cli.json("tools", "list")}["terminal"]
