"""On a real file system of 24 MB, which only the processes of one test can see."""

import json
import subprocess
import sys
import textwrap

import pytest

from tests.support.repository import Repository
from tests.support.scripted import by_title, call

PRELUDE = """
import json, os, subprocess, sys, time
from tests.support.waiting import eventually
COMMAND = [sys.executable, "-P", "-m", "hermes_desktop"]
def cli(*words):
    return subprocess.run([*COMMAND, *words], capture_output=True, text=True, stdin=subprocess.DEVNULL)
"""


def within(script, *mounts):
    command = [
        "bwrap",
        "--dev-bind",
        "/",
        "/",
        *map(str, mounts),
        sys.executable,
        "-c",
        PRELUDE + textwrap.dedent(script),
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_full_disk_pauses_the_engine_and_loses_nothing_that_was_acknowledged(home, model, tmp_path, monkeypatch):
    disk = tmp_path / "disk"
    disk.mkdir()
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(disk / "home"))
    model.script = by_title(
        {"Fills": [call("terminal", command="echo once >> log; cat /dev/zero > disk/filler"), "Full."]}
    )
    found = within(
        f"""
        os.mkdir("{disk}/home")
        open("{disk}/home/config.yaml", "w").write(open("{home.config}").read())
        cli("add", "Fills", "--ready", "--dir", "{tmp_path}", "--in-place")
        serving = subprocess.Popen([*COMMAND, "serve"], stderr=subprocess.PIPE, text=True)
        stopped = eventually(lambda: (card := json.loads(cli("show", "1", "--json").stdout))["needs"] and card)
        while os.statvfs("{disk}").f_bavail:  # Another program takes the rest.
            subprocess.run("cat /dev/zero >> {disk}/filler", shell=True, stderr=subprocess.DEVNULL)
        added = [cli("add", f"Card {{each}}", "--ready", "--body", "x" * 50_000) for each in range(4)]
        told = [cli(*each) for each in (["list"], ["doctor"], ["backup"])]
        os.remove("{disk}/filler")
        cli("add", "After", "--ready"), cli("move", "1", "ready")
        eventually(lambda: {{card["status"] for card in json.loads(cli("list", "--json").stdout)}} == {{"review"}})
        serving.terminate()
        print(json.dumps({{
            "stopped": stopped["reason"],
            "added": [[each.returncode, each.stderr] for each in added],
            "told": [each.stdout + each.stderr for each in told],
            "served": serving.communicate()[1],
            "cards": json.loads(cli("list", "--json").stdout),
            "checks": json.loads(cli("doctor", "--json").stdout)["checks"],
        }}))
        """,
        *("--size", 24_000_000, "--tmpfs", disk),
    )
    assert "is nearly full" in found["stopped"]
    acknowledged = {f"Card {at}" for at, (status, _) in enumerate(found["added"]) if status == 0}
    refusals = [said for status, said in found["added"] if status]
    assert refusals and all("is full; free some space" in each and "Traceback" not in each for each in refusals)
    assert {each["title"] for each in found["cards"]} == {"Fills", "After", *acknowledged}
    assert "Fills" in found["told"][0] and all("is full" in each for each in (*found["told"][1:], found["served"]))
    assert found["checks"][0]["state"] == "ok" and len(model.of("Fills")) == 2
    assert {each["status"] for each in found["cards"]} == {"review"} and (tmp_path / "log").read_text() == "once\n"


@pytest.mark.parametrize("is_repository", [False, True])
def test_a_copy_that_would_not_fit_is_not_begun(home, model, tmp_path, folder, monkeypatch, is_repository):
    (disk := tmp_path / "disk").mkdir()
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(disk))
    for name in "abc":
        (folder / name).write_bytes(b"x" * 8_000_000 + name.encode())
    if is_repository:
        Repository(folder).commit("Second", **dict.fromkeys("abc", "x" * 8_000_000))
    model.script = [call("terminal", command="rm a"), "Done."]
    reason, free = within(
        f"""
        open("{disk}/config.yaml", "w").write(open("{home.config}").read())
        card = json.loads(cli("run", "Card", "--dir", "{folder}", "--json").stdout)
        print(json.dumps([card["reason"], os.statvfs("{disk}").f_bavail * 4096]))
        """,
        *("--size", 24_000_000, "--tmpfs", disk),
    )
    assert (
        f"A copy of its files needs {25 if is_repository else 49} MB" in reason
        and free > 15_000_000
        and (folder / "a").exists()
    )


def test_a_queue_of_cards_does_not_eat_the_room_that_is_kept(home, model, tmp_path, monkeypatch):
    (disk := tmp_path / "disk").mkdir()
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(disk))
    fill = call("terminal", command="for name in $(seq 999); do head -c 500000 /dev/zero > $name; sleep 0.02; done")
    model.script = [fill, call("terminal", command="truncate -s 0 [0-9]*"), "Cleared up."]
    waiting, free, retried = within(
        f"""
        open("{disk}/config.yaml", "w").write(open("{home.config}").read() + "engine: {{max_running: 1}}")
        for number in range(5):
            cli("add", f"Card {{number}}", "--ready")
        waiting = [card["reason"] for card in json.loads(cli("run", "--json").stdout)]
        free = os.statvfs("{disk}").f_bavail * 4096
        cli("move", "1", "ready")
        print(json.dumps([waiting, free, json.loads(cli("run", "--json").stdout)[0]["status"]]))
        """,
        *("--size", 60_000_000, "--tmpfs", disk),
    )
    assert len(waiting) == 5 and all("is nearly full" in reason for reason in waiting)
    assert free > 6_000_000 and retried == "review"


def test_a_read_only_home_is_told_apart(cli, home):
    cli.json("add", "Card")
    said = within("print(json.dumps(cli('add', 'More').stderr))", "--ro-bind", home.root, home.root)
    assert "cannot be written; check the permissions" in said and len(cli.json("list")) == 1


def test_a_sound_file_that_cannot_be_written_is_never_called_damaged(cli, home):
    cli.json("add", "Card")
    [saved] = cli.json("backup", "--list")
    script = f"""
        commands = (["doctor"], ["doctor", "--repair"], ["restore", "{saved["path"]}"], ["delete", "1", "--yes"])
        print(json.dumps([(done := cli(*each)).stdout + done.stderr for each in commands]))
        """
    for said in within(script, "--ro-bind", home.root, home.root):
        assert "cannot be written; check the permissions" in said and "damaged" not in said, said


def test_mending_restoring_and_removing_on_a_full_disk(cli, home, tmp_path, monkeypatch):
    (tmp_path / "big").write_bytes(b"1" * 3_000_000)
    cli.json("add", "Big", "--attach", tmp_path / "big")
    cli.json("add", "Small")
    saved = cli.json("backup")["path"]
    (disk := tmp_path / "disk").mkdir()
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(disk / "home"))
    found = within(
        f"""
        def fill(but):
            subprocess.run(f"cat /dev/zero >> {disk}/filler; truncate -s -{{but}} {disk}/filler", shell=True)
        def told(*words):
            return (done := cli(*words)).stdout + done.stderr
        subprocess.run(["cp", "-a", "{home.root}", "{disk}/home"])
        fill(0)
        refused = [told("doctor")]
        fill(0)
        refused += [told("restore", "{saved}")]
        os.remove("{disk}/home/state.db")
        fill(5_000_000)
        refused += [told("list")]
        left = os.listdir("{disk}/home/set-aside") if os.path.exists("{disk}/home/set-aside") else []
        os.remove("{disk}/filler")
        mended = told("list")
        subprocess.run("head -c 1000000 /dev/zero > {disk}/home/run/reserve", shell=True)
        fill(40_000)
        print(json.dumps([refused, left, mended, told("delete", "2", "--yes")]))
        """,
        *("--size", 40_000_000, "--tmpfs", disk),
    )
    refused, left, mended, removed = found
    assert all("is full; free some space" in each and "damaged" not in each for each in refused), refused
    assert (
        not left
        and "lost" not in mended.partition("set-aside")[2]
        and "Small" in mended
        and removed.startswith("Removed")
    )
