import json
import os
import pty
import re
import signal
from subprocess import PIPE

import pytest

from agent.config import config_file
from agent.providers.builtin import catalog
from board import cards
from board.runs import leases
from board.statuses import Status
from tests.support import command_line
from tests.support.hub import Hub
from tests.support.scripted import Say, call
from tests.support.waiting import eventually, is_alive, pids_in

CONTRACT = {"id", "kind", "title", "body", "status", "board", "labels", "parent", "after", "result", "reason"}


@pytest.fixture
def start_command():
    """As a shell starts it, so that each command has to import all that it needs."""
    return command_line.started_anew


def test_a_cards_life(cli, model, folder):
    model.script = [call("clarify", question="Which name?"), call("write_file", path="a.txt", content="x"), "Made."]
    card = cli.json("add", "Make it", "--label", "ops", "--board", "Work", "--dir", folder, "--body", "Details")
    assert card.keys() >= CONTRACT | {"workspace", "usage"}
    assert (card["status"], card["board"], card["labels"], card["kind"]) == ("backlog", "Work", ["ops"], "task")
    cli.json("move", card["id"], "Ready")
    asked = cli("run")
    assert asked.returncode == 1 and "Which name?" in asked.stderr
    assert cli.json("comment", card["id"], "a.txt")["status"] == "ready"
    assert [each["result"] for each in cli.json("run")] == ["Made."]
    shown = cli.json("show", card["id"])
    assert shown["files"] == [{"path": "a.txt", "change": "made"}] and shown["events"][0]["kind"] == "created"
    assert cli.json("approve", card["id"])["status"] == "done"
    assert cli.json("reject", card["id"], "--why", "Changed my mind")["status"] == "archived"
    assert cli.json("list") == [] and len(cli.json("list", "--status", "archived", "--board", "work")) == 1


def test_run_with_a_title_works_that_card_alone_and_shows_progress(cli, model, act, store):
    model.script = [Say("Looking.", [("terminal", {"command": "echo hi"})]), "All done."]
    other = act.add("Other", ready=True)
    done = cli("run", "Mine")
    assert done.returncode == 0 and "Ran echo hi" in done.stdout and done.stdout.count("All done.") == 1
    assert cards.get(store, other.id).status is Status.READY


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", " "], "title is empty"),
        (["run", ""], "title is empty"),
        (["add", "x", "--dir", "/no/such"], "does not exist"),
        (["add", "x", "--body-file", "/no/such"], "cannot be read"),
        (["add", "x", "--toolsets", "flie"], "no toolset"),
        (["show", "99"], "no card 99"),
        (["watch", "9" * 25], "no card 9"),
        (["move", "1", "sideways"], "not a status"),
        (["list", "--board", "Nope"], "no board"),
        (["config", "set", "model.defualt", "x"], "did you mean model.default"),
        (["config", "set", "engine.max_running", "0"], "above 0"),
    ],
)
def test_bad_input_gets_one_sentence(cli, arguments, cause):
    done = cli(*arguments, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_body_file_as_notepad_saves_it(cli, tmp_path):
    (tmp_path / "body.md").write_text("안녕\n- one\n", "utf-16", newline="\r\n")
    assert cli.json("add", "x", "--body-file", tmp_path / "body.md")["body"] == "안녕\n- one\n"
    assert cli.json("add", "x", "--body-file", "-", input="piped")["body"] == "piped"


def test_a_title_cannot_drive_the_terminal(cli):
    assert "\x1b" not in cli("add", "\x1b[2Jgone").stdout + cli("list").stdout + cli("show", 1).stdout


def test_quick_commands_import_nothing_heavy(cli):
    imported = cli("add", "x", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "peewee" in imported and not any(name in imported for name in ("PySide6", "httpx", "agent.engine.engine"))


def test_a_project_with_folders_named_like_ours_does_not_break_the_run(cli, model, folder):
    (folder / "agent").mkdir()
    (folder / "agent" / "__init__.py").write_text("raise SystemExit('shadowed')")
    model.script = [call("write_file", path="a", content="x"), "Done."]
    cli.json("run", "Card", "--dir", ".", "--in-place", cwd=folder)
    assert (folder / "a").read_text() == "x"


def test_watch_streams_a_card_that_serve_runs(spawn, model, act):
    gate = model.hold()
    model.script = [Say("Live words\n", hold=gate)]
    card = act.add("Card")
    text, lines = (spawn("watch", card.id, *flags, stdout=PIPE, stderr=PIPE) for flags in ([], ["--json"]))
    text.stderr.readline(), lines.stderr.readline()
    spawn("serve")
    act.move(card.id, Status.READY)
    assert "Live words\n" in iter(text.stdout.readline, "")
    gate.set()
    assert any(json.loads(line)["data"].get("to") == "review" for line in iter(lines.stdout.readline, ""))


def test_run_says_so_when_another_engine_has_taken_the_cards(cli, spawn, model, store):
    assert cli("run").stdout == "No card is Ready.\n"
    spawn("serve")
    eventually(lambda: leases.living_engines(store))
    assert "the window or `serve` takes each at once" in cli("run").stdout


def test_a_failed_step_says_why_and_a_stuck_card_says_what_else_can_be_done(cli, model):
    model.script = [call("read_file", path="gone.txt"), call("terminal", command="seq 9; exit 3"), "Done."]
    done = cli("run", "Card", "--check", "echo no greeting; false")
    for printed in (done.stdout, cli("show", 1).stdout):
        assert re.search(r"✗ .*gone.txt\n +Error: .*gone.txt", printed)
        assert re.search(r"✗ .*seq 9; exit 3\n +7\n +8\n +9\n +.*3", printed)
        assert re.search(r"✗ Check failed: .*\n(.*\n)* +no greeting\n", printed)
    assert "`comment 1 TEXT`" in done.stderr and "`reject 1`" in done.stderr


def test_a_download_shows_its_progress_in_a_log_too(cli):
    with Hub() as hub:
        hub.offer(model := catalog.MODELS[1])
        done = cli("model", "builtin", model.name, env=os.environ | {"HF_ENDPOINT": hub.url})
    bars = re.findall(r"\[#* *\]", done.stderr)
    assert done.returncode == 0 and 1 <= len(bars) == len(set(bars)) <= 6 and "\r" not in done.stderr


def test_the_first_digest_counts_from_the_boards_start(cli):
    cli("add", "First")
    assert re.match(r"Since \d\d:\d\d: 0 finished", cli("inbox").stdout)


def test_ctrl_c_ends_the_commands_and_leaves_the_card_to_resume(spawn, model, folder, store):
    model.script = [call("terminal", command="echo $$ > pids; sleep 300")]
    running = spawn("run", "Card", "--dir", folder, "--in-place", stderr=PIPE)
    [pid] = pids_in(folder / "pids", 1)
    running.send_signal(signal.SIGINT)
    assert running.wait() == 130 and "Traceback" not in running.stderr.read()
    assert not is_alive(pid) and cards.get(store, 1).status is Status.READY


def test_config_keeps_keys_out_of_its_file(cli, model, home):
    cli.json("config", "set", "engine.max_running", "2")
    assert cli.json("config", "get", "engine.max_running") == 2
    model.key, model.script = "the-secret-key", [call("read_file", path="plan.md")]
    assert "wants an API key" in cli("model", "test").stderr
    cli.json("config", "set", "model.api_key", model.key)
    assert cli.json("model", "test")["ok"] and model.key not in home.config.read_text()
    assert cli.json("model", "list") == ["scripted"]


def test_a_first_run_in_a_terminal_offers_the_server_that_it_found(spawn, server, home, monkeypatch):
    monkeypatch.setenv("HERMES_DESKTOP_LOCAL_SERVERS", server.url)
    ours, theirs = pty.openpty()
    running = spawn("run", "Card", stdin=theirs, stdout=theirs, stderr=theirs)
    seen = bytearray()
    eventually(lambda: seen.extend(os.read(ours, 1000)) or b"Which model" in seen)
    assert server.url.encode() in seen and b"built-in" in seen and not server.requests
    os.write(ours, b"\n")
    assert running.wait() == 0 and config_file.load(home).model().base_url == server.url
    os.close(ours), os.close(theirs)
