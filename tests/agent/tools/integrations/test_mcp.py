import json
import socket
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from agent.actions.cards import Actions
from agent.config import config_file, keys, mcp_servers
from agent.tools import mcp_tools, toolsets
from agent.tools.integrations import mcp_client
from board.db import events
from board.db.events import Actor
from board.errors import BadInput
from board.statuses import Status
from skills.proposals.evidence import UNTRUSTED
from tests.support.paths import TESTS
from tests.support.scripted import Raw, call, results
from tests.support.waiting import eventually, is_alive

PROGRAMS = Path(sys.executable).parent
MOODY = {"command": sys.executable, "args": [str(TESTS / "support/mcp_server.py")]}


def offered(request):
    return [each["function"]["name"] for each in request["tools"]]


def notes(store, card):
    return " ".join(each.data["text"] for each in events.after(store, 0, card.id) if each.kind == "note")


@pytest.fixture
def excel(folder):
    """excel-mcp-server, over streamable HTTP."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [PROGRAMS / "excel-mcp-server", "streamable-http", "--port", str(port), "--allow-dir", folder]
    with subprocess.Popen(command, env={"EXCEL_MCP_AUTH_TOKEN": "a-token-of-some-length"}) as started:
        eventually(listens, 60)
        yield f"http://127.0.0.1:{port}/mcp"
        started.kill()


def test_a_real_server_over_stdio_is_a_toolset_that_is_on(cli, act, model, work):
    cli("mcp", "add", "Time", "--", PROGRAMS / "mcp-server-time", "--local-timezone", "UTC")
    script = "from hermes_tools import *\nprint('UTC' in mcp__Time__get_current_time(timezone='UTC'))"
    asked = call("mcp__Time__convert_time", source_timezone="UTC", time="01:00", target_timezone="Asia/Seoul")
    model.script = [
        asked,
        call("execute_code", code=script),
        ".",
    ]
    toolsets.switch(act, "code_execution", True)
    assert work(act.add("When?", ready=True)).status is Status.REVIEW
    direct, scripted = results(model.requests[-1])
    assert direct.startswith(UNTRUSTED) and "T10:00:00+09:00" in direct and scripted == f"{UNTRUSTED}\nTrue"
    assert cli("tools", "list").stdout.endswith("MCP servers:\n✓ mcp-time        get_current_time, convert_time\n")
    assert cli.json("mcp", "remove", "time") == []


def test_a_real_server_over_http_has_many_tools_which_are_searched_and_ask_first(
    excel, act, model, work, home, folder, store
):
    keys.save_named(home, "SHEETS", "a-token-of-some-length")
    server = toolsets.put_server(act, "excel", {"url": excel, "headers": "Authorization: Bearer ${SHEETS}"})
    made = call("mcp_call", name="mcp__excel__create_workbook", arguments={"path": "new.xlsx"})
    read = call("mcp_call", name="mcp__excel__describe_workbook", arguments='{"path": "new.xlsx"}')
    model.script = [call("mcp_search", query="create a workbook"), made, read, call("mcp_call", name="terminal"), "."]
    card = work(act.add("A sheet", ready=True))
    assert card.wait.detail == 'mcp__excel__create_workbook {"path": "new.xlsx"}' and not list(folder.iterdir())
    assert work(act.approve(card.id)).status is Status.REVIEW
    found, _, described, refused = results(model.requests[-1])
    assert json.loads(found.splitlines()[1])["name"] == "mcp__excel__create_workbook"
    assert openpyxl.load_workbook(folder / "new.xlsx").sheetnames[0] in described and "whole name" in refused
    assert len(json.dumps(mcp_servers.tools(home, server))) > 3 * mcp_tools.BUDGET
    assert [each for each in offered(model.requests[0]) if "mcp" in each] == ["mcp_search", "mcp_call"]
    assert len(model.bodies[0]) < 12_000 and "a-token" not in home.config.read_text()


def test_a_crashed_server_restarts_and_a_hung_one_times_out(use, act, monkeypatch):
    monkeypatch.setattr(mcp_client, "PULSE", 1)
    toolsets.put_server(act, "m", MOODY | {"trusted": True, "timeout": 2})
    pid = call("mcp__m__pid")
    told = use("mcp-m", pid, pid, call("mcp__m__crash"), pid, call("mcp__m__hang"), pid)
    pids = [int(told[at].split()[-1]) for at in (0, 1, 3, 5)]
    assert pids[0] == pids[1] and len(set(pids)) == 3 and not any(map(is_alive, pids))
    assert "ended in mid-call" in told[2] and "no answer in 2 s" in told[4] and "outcome is unknown" in told[4]


def test_errors_empty_replies_pictures_odd_names_and_keys(use, act, home, store, monkeypatch, model):
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-server")
    keys.save_named(home, "MINE", "short-key")
    settings = {"trusted": True, "env": {"GIVEN": "${MINE}"}, "tools.exclude": "cr*, hang"}
    server = toolsets.put_server(act, "m", MOODY | settings)
    mcp_client.check(home, server)
    [odd] = [name for name in mcp_tools.of(home, server) if "say" in name]
    names = ("refuse", "picture", "variables", "crash")
    refusal, picture, variables, left_out, empty = use(
        "mcp-m", *(call(f"mcp__m__{each}") for each in names), call(odd, context="{x}")
    )
    assert "Over the rate limit." in refusal and empty.endswith("It answered with nothing.")
    assert (Path(use.card.workspace) / picture.partition("Saved ")[2]).read_bytes().startswith(b"\x89PNG")
    assert "GIVEN=[secret]" in variables and "OPENAI" not in variables and "There is no tool" in left_out
    assert odd.replace("_", "").isalnum() and odd in offered(model.requests[0])


def test_a_card_goes_on_without_servers_that_do_not_start(use, act, store, standin, dead_url):
    standin.routes["POST /mcp"] = Raw({}, 401)
    servers = {
        "absent": {"command": "no-such-program"},
        "dies": {"command": sys.executable, "args": ["-c", "pass"]},
        "mute": {"command": sys.executable, "args": ["-c", "import time; time.sleep(60)"], "connect_timeout": 1},
        "down": {"url": dead_url},
        "locked": {"url": f"{standin.url}/mcp", "headers": {"X-Key": "wrong"}},
        "keyless": {"url": dead_url, "headers": {"X-Key": "${NOT_SET}"}},
    }
    for name, settings in servers.items():
        toolsets.put_server(act, name, settings)
    use(" ".join(f"mcp-{name}" for name in servers))
    said = notes(store, use.card)
    assert use.card.status is Status.REVIEW and all(f"server {name} did not start" in said for name in servers)
    for cause in (
        "no-such-program cannot be used",
        "mcp-dies.log",
        "no answer in 1 s",
        "needs NOT_SET",
        "refused the key",
    ):
        assert cause in said


def test_entries_as_hermes_agent_writes_them(home, act):
    home.config.write_text(
        "mcp_servers:\n  off:  # Mine\n    command: npx\n    args: [-y, 8080]\n    env: {DEBUG: true}\n"
        "    enabled: false\n    sampling: {enabled: false}\n    tools: {include: [a]}\n"
    )
    server = mcp_servers.named(config_file.load(home), "off")
    assert (server.target, server.env) == ("npx -y 8080", {"DEBUG": "true"}) and not server.keeps("b")
    assert "mcp-off" not in toolsets.enabled(config_file.load(home))
    toolsets.switch(act, "mcp-off", True)
    assert "mcp-off" in toolsets.enabled(config_file.load(home)) and "# Mine" in home.config.read_text()
    assert "mcp-off" not in toolsets.enabled(config_file.load(home), "telegram")
    toolsets.switch(act, "mcp-off", True, "telegram")
    assert "mcp-off" in toolsets.enabled(config_file.load(home), "telegram")


@pytest.mark.parametrize(
    ("actor", "name", "settings", "cause"),
    [
        (Actor.AGENT, "a", {"command": "x"}, "Only a person"),
        (Actor.PERSON, "a.b", {"command": "x"}, "one word"),
        (Actor.PERSON, "a", {}, "either a command or an address"),
        (Actor.PERSON, "a", {"command": "x", "env": "no value"}, "NAME=value"),
    ],
)
def test_a_bad_entry_is_refused(store, actor, name, settings, cause):
    with pytest.raises(BadInput, match=cause):
        toolsets.put_server(Actions(store, actor), name, settings)
    assert not mcp_servers.every(config_file.load(store.home))
