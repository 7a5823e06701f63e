"""The `import` and `export` commands."""

import json
import os
import pty
import subprocess

import pytest

from agent.config import keys
from board import cards
from board.cards import running_commands
from hermes_desktop.transfer import exporter
from tests.support.hermes_home import put, skill, snapshot
from tests.support.paths import PROJECT
from tests.support.transfers import KEY, everything

SAMPLE = PROJECT.parent / "shared" / "data" / "hermes-home"


@pytest.fixture
def source(tmp_path):
    put(folder := tmp_path / "hermes", "skills/one/SKILL.md", skill("one"))
    put(folder, "config.yaml", "agent: {max_turns: 7}\n")
    put(folder, ".env", f"OPENROUTER_API_KEY={KEY}\n")
    return folder


@pytest.mark.skipif(not SAMPLE.is_dir(), reason="The sample home is not beside the project.")
def test_the_sample_home_imports_once_and_travels_on(cli, store, tmp_path):
    untouched = snapshot(SAMPLE)
    new = cli.json("import", SAMPLE)["new"]
    wanted = {"cards": 8, "links": 4, "comments": 5, "skills": 3, "memories": 4, "schedules": 4, "conversations": 6}
    assert {kind: new[kind] for kind in wanted} == wanted
    assert cli.json("config", "get", "profiles.researcher.model")
    before = everything(store)
    assert not any(cli.json("import", SAMPLE)["new"].values())
    assert everything(store) == before and snapshot(SAMPLE) == untouched
    cli.json("export", file := tmp_path / "all.json")
    elsewhere = os.environ | {"HERMES_DESKTOP_HOME": str(tmp_path / "empty")}
    cli.json("import", file, env=elsewhere)
    assert cli("export", env=elsewhere).stdout == file.read_text(encoding="utf-8")
    assert not any(cli.json("import", SAMPLE, env=elsewhere)["new"].values())


def test_what_is_not_recognised_is_named_and_can_be_mapped(cli, store, tmp_path):
    (file := tmp_path / "tasks.csv").write_text("Title,Status,Room\nPay,Sorted,Hall\n")
    said = cli("import", file, "--preview").stdout.partition("Not recognised:")[2]
    assert all(part in said for part in ("“Room”", "--column", "“Sorted”", "--status"))
    mapping = cli.json("import", file, "--status", "sorted=Done", "--column", "Room=labels")["mapping"]
    assert mapping[-1] == {"kind": "status", "name": "Sorted", "becomes": "done", "basis": "chosen", "rows": 1}
    assert [(each.status, list(each.labels)) for each in cards.select(store)] == [("done", ["Hall"])]


def test_a_sheet_is_previewed_and_then_imported(cli, store, tmp_path):
    (file := tmp_path / "tasks.csv").write_text("Title;Due\nPay;03/04/2031\n")
    assert cli.json("import", file, "--preview", "--dates", "dmy")["new"]["cards"] == 1 and not cards.select(store)
    assert "1 new" in cli("import", file, "--dates", "dmy", "--board", "Bills").stdout
    assert [(each.board, each.due) for each in cards.select(store)] == [("Bills", "2031-04-03")]


@pytest.mark.parametrize(
    ("typed", "skills", "kept"), [("n\n", False, False), ("y\nn\n", True, False), ("y\ny\n", True, True)]
)
def test_a_terminal_is_asked_and_about_keys_apart(spawn, home, source, typed, skills, kept):
    ours, theirs = pty.openpty()
    process = spawn("import", source, stdin=theirs, stderr=theirs, stdout=subprocess.DEVNULL)
    os.write(ours, typed.encode())
    assert process.wait(30) == (not skills)
    shown = os.read(ours, 10_000).decode()
    for each in (ours, theirs):
        os.close(each)
    assert "agent.max_turns: 7" in shown and "OPENROUTER_API_KEY" in shown and KEY not in shown
    assert ((home.root / "skills" / "one").exists(), bool(keys.saved(home))) == (skills, kept)


def test_only_a_person_imports(cli, store, act, source):
    with store.write():
        running_commands.record(store, act.add("Running").id, "engine", "mark", os.getpid())
    done = cli("import", source, env=os.environ | {running_commands.MARK_VARIABLE: "mark"})
    assert (done.returncode, done.stderr) == (2, "Only a person can import; ask them to.\n")


def test_a_board_and_a_card_are_exported_by_flag_or_ending(cli, act, tmp_path):
    act.add("=SUM(1)", body="Words")
    assert cli.json("export", tmp_path / "b.csv")["format"] == "csv" and "'=SUM(1)" in (tmp_path / "b.csv").read_text()
    assert "Words" in cli("export", "--card", 1).stdout
    cli.json("export", tmp_path / "c.html", "--card", 1)
    assert (tmp_path / "c.html").read_text().lower().startswith("<!doctype html")
    assert "--card ID" in cli("export", tmp_path / "d.md").stderr and not (tmp_path / "d.md").exists()


def test_the_state_file_is_neither_written_over_nor_read_as_a_source(cli, act, home, tmp_path):
    act.add("Kept")
    (link := tmp_path / "link").symlink_to(home.state)
    assert [cli(command, link).returncode for command in ("export", "import")] == [2, 2]
    assert json.loads(cli("export").stdout)["tables"]["cards"][0]["title"] == "Kept"


def test_a_file_is_never_half_overwritten(home, folder):
    (path := folder / "all.json").write_text("Old")
    with pytest.raises(KeyboardInterrupt), exporter.saving(home, path) as file:
        file.write(b"New")
        raise KeyboardInterrupt
    assert [each.read_text() for each in folder.iterdir()] == ["Old"]
