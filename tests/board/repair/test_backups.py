import subprocess
import time
from contextlib import closing

import pytest
import time_machine

from agent.config import config_file
from agent.engine import maintenance
from board import cards
from board.db import errors as db_errors
from board.db import migrations, tables
from board.db import store as storing
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from board.messaging import pairing
from board.repair import backups, deletion, disk_usage, file_swap, recovery
from board.search import fulltext, search_index
from board.statuses import Status
from tests.support.waiting import eventually


def titles(store):
    return [each.title for each in cards.select(store)]


def test_one_backup_for_each_day_of_use_and_the_oldest_go(store, act, home):
    config_file.change(home, {"backups.keep": 3})
    manual = backups.make(store, "manual")
    with time_machine.travel(time.time()) as clock:
        for day in range(10):
            for _ in range(2 * (day < 5)):
                act.add(f"Day {day}")
                maintenance.back_up(store)
            maintenance.back_up(store)
            clock.shift(86_400)
    counts = []
    for each in (each for each in backups.every(home) if each.path != manual):
        with closing(tables.reading(each.path)) as copy:
            counts += copy.execute("SELECT count(*) FROM cards").fetchone()
    assert counts == [10, 9, 7] and manual.exists()


def test_a_backup_comes_before_a_migration(home):
    home.create()
    home.state.write_bytes(tables.blank(3))
    Store(home).close()
    [backup] = backups.every(home)
    with closing(tables.reading(backup.path)) as copy:
        assert backup.path.name.startswith("before-format-4") and tables.format_of(copy) == 3


def test_restoring_starts_nothing_revives_no_right_and_can_be_undone(cli, home, tmp_path):
    cli.json("add", "Early", "--ready")
    cli.json("add", "Digest", "--every", "daily at 9")
    with closing(Store(home)) as store, store.write():
        pairing.add(store, "slack", "U1", "Gone", "D1", "1")
    saved = cli.json("backup", tmp_path)["path"]
    cli.json("gateway", "unpair", "slack:U1")
    cli.json("add", "Late")
    kept = cli.json("restore", saved)["kept"]
    assert {each["title"]: each["status"] for each in cli.json("list")} == {"Digest": "backlog", "Early": "backlog"}
    assert cli.json("show", 2)["schedule"]["state"] == "paused" and cli.json("gateway")["people"] == []
    assert cli.json("add", "Next")["id"] == 4
    cli.json("restore", f"{kept}/state.db")
    assert "Late" in cli("list").stdout
    for bad, cause in ((home.state, "itself"), (tmp_path / "absent", "not a file"), (__file__, "cannot be restored")):
        assert (refused := cli("restore", bad)).returncode == 2 and cause in refused.stderr
    assert "exists already" in cli("backup", saved).stderr


def test_a_running_engine_lets_go_for_a_restore_and_goes_on(cli, spawn, model):
    cli.json("add", "Early")
    saved = cli.json("backup")["path"]
    serving = spawn("serve", stderr=subprocess.DEVNULL)
    cli.json("add", "Late", "--ready")
    eventually(lambda: cli.json("list", "--status", "review"))
    cli.json("restore", saved)
    cli.json("move", 1, "ready")
    eventually(lambda: cli.json("show", 1)["status"] == "review")
    assert serving.poll() is None and len(cli.json("list")) == 1


def test_a_file_that_another_program_holds_is_not_replaced(cli, spawn, home, monkeypatch):
    monkeypatch.setattr(file_swap, "CLOSE_TIMEOUT", 0.2)
    cli.json("add", "Early")
    spawn("watch", stderr=subprocess.PIPE).stderr.readline()
    with pytest.raises(Problem, match="quit it"):
        recovery.restore(home, backups.every(home)[0].path)
    assert cli("list").stderr == ""


def test_a_newer_file_is_refused_untouched_by_everything(cli, home):
    cli.json("add", "Early")
    with closing(sqlite3.connect(home.state)) as other:
        other.execute(f"PRAGMA user_version = {len(migrations.STEPS) + 1}")
    before = home.state.read_bytes()
    for command in (["list"], ["doctor", "--repair"], ["restore", backups.every(home)[0].path]):
        assert (refused := cli(*command)).returncode == 1 and "newer" in refused.stdout + refused.stderr
    assert home.state.read_bytes() == before


def test_busy_is_told_apart(home, monkeypatch):
    monkeypatch.setattr(storing, "BUSY_SECONDS", 0.05)
    with closing(Store(home)) as store, closing(sqlite3.connect(home.state)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(db_errors.Busy, match="locked"), store.write():
            pass


def test_a_damaged_index_is_made_again(store, act, cli):
    act.add("Pelican")
    for mend in (lambda: fulltext.find(store, "pelican"), lambda: cli("doctor", "--repair")):
        search_index.catch_up(store)
        store.execute("UPDATE search_card_words_data SET block = x'ffffffffffff' WHERE id > 10")
        assert "search index" in cli("doctor").stdout
        mend()
        assert search_index.is_sound(store) and cli.json("search", "pelican")
    assert not (store.home.root / "set-aside").exists()


def test_doctor_checks_each_thing_and_names_what_is_wrong(cli, model, home, dead_url):
    found = cli.json("doctor", "--repair")
    states = {each["name"]: each["state"] for each in found["checks"]}
    assert (
        states["file"] == states["model"] == "ok" and states["sandbox"] == "warning" and states["backups"] == "mended"
    )
    assert {"tray", "tools", "disk"} < set(states)
    config_file.change(home, {"model.base_url": dead_url, "toolsets": "default, homeassistant"})
    assert (said := cli("doctor")).returncode == 1 and "✗ model" in said.stdout and "homeassistant needs" in said.stdout


def test_a_synced_or_network_home_is_warned_of(cli, tmp_path, monkeypatch, home):
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(tmp_path / "OneDrive - Work" / "board"))
    assert "synced folder" in cli("add", "First").stderr and disk_usage.warning(home) is None
    mount = type("Mount", (), {"mountpoint": str(tmp_path), "fstype": "fuse.sshfs", "opts": "rw"})
    monkeypatch.setattr("psutil.disk_partitions", lambda all: [mount])
    assert "network drive" in disk_usage.warning(Home(tmp_path / "home"))


def test_only_a_person_removes_and_only_what_is_at_rest(store, act):
    first = act.add("First")
    second = act.add("Second", after=[first.id], ready=True)
    for actor, card, cause in (
        (Actor.AGENT, first, "Only a person"),
        (Actor.PERSON, second, "under way"),
        (Actor.PERSON, first, "would start"),
    ):
        with pytest.raises(BadInput, match=cause):
            deletion.remove(store, actor, card.id)
    assert cards.get(store, second.id).status is Status.READY and len(titles(store)) == 2
