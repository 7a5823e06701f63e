"""Mending, restoring and removing, when they are cut off or the home is not as it was."""

import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from agent.actions import skills as skill_actions
from agent.actions.cards import Actions
from board import cards
from board.cards import comments, transcripts
from board.db import event_index, tables
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.home import Home
from board.messaging import pairing
from board.repair import backups, deletion, recovery
from board.statuses import Status
from skills.library import skill_index
from tests.support import damage
from tests.support.lessons import propose, put_skill
from tests.support.repository import Repository, change
from tests.support.scripted import by_title, call

KILLED = """
import importlib, os, sys
from hermes_desktop.cli import main
module, name = sys.argv[1].rsplit(".", 1)
real = getattr(owner := importlib.import_module(module), name)
setattr(owner, name, lambda *given, **named: os._exit(9) if sys.argv[2] in str(given) else real(*given, **named))
main(sys.argv[3:])
"""


def killed(function, argument, *command):
    """The command dies as it calls that function with that among the arguments."""
    assert subprocess.run([sys.executable, "-P", "-c", KILLED, function, argument, *map(str, command)]).returncode == 9


def titles(home):
    with closing(Store(home)) as store:
        return sorted(each.title for each in cards.select(store))


@pytest.fixture
def crashed(store, act, tmp_path, monkeypatch):
    """A home whose last card is only in the log."""
    act.add("Early")
    backups.make(store, "daily")
    store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    act.add("Late")
    damage.copy_home(store.home.root, tmp_path / "crashed")
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(tmp_path / "crashed"))
    return Home.find()


@pytest.mark.parametrize(
    "moment", [("board.repair.orphans.patch", ""), ("os.replace", "state.db"), ("os.replace", "state.witness")]
)
def test_a_mend_that_is_killed_loses_nothing_and_leaves_no_scratch(crashed, cli, moment):
    with closing(tables.reading(backups.every(crashed)[0].path)) as copy:
        [page] = copy.execute("SELECT rootpage FROM sqlite_master WHERE name = 'labels_name'").fetchone()
    with crashed.state.open("r+b") as file:
        file.seek((page - 1) * damage.PAGE)
        file.write(bytes(damage.PAGE))
    killed(*moment, "doctor", "--repair")
    listed = cli("list")
    assert "Late" in listed.stdout and "Nothing is missing" in listed.stderr
    assert not list((crashed.root / "run").rglob("*.db")) and len(list((crashed.root / "set-aside").iterdir())) == 1


def test_a_restore_that_is_killed_at_its_end_changes_nothing(crashed, cli):
    killed("os.replace", "state.db", "restore", backups.every(crashed)[0].path)
    assert [each["title"] for each in cli.json("list")] == ["Early", "Late"] and recovery.find_damage(crashed) is None


def test_a_state_file_is_restored_with_its_log(crashed, tmp_path):
    recovery.restore(new := Home(tmp_path / "new"), crashed.state)
    assert titles(new) == ["Early", "Late"]


def test_zeros_in_the_witness_do_not_count_as_removals(crashed):
    event_index.path(crashed).write_bytes(bytes(event_index.path(crashed).stat().st_size))
    crashed.state.write_bytes(bytes(100) + crashed.state.read_bytes()[100:])
    assert recovery.repair(crashed) and titles(crashed) == ["Early", "Late"]


def test_damage_after_a_restore_does_not_bring_back_what_was_given_up(store, act, home):
    act.add("As it was")
    first = backups.make(store, "manual")
    act.edit(1, title="Given up")
    backups.make(store, "daily")
    store.close()
    recovery.restore(home, first)
    home.state.unlink()
    assert recovery.repair(home) and titles(home) == ["As it was"]


def test_after_a_restore_no_message_is_heard_again_and_no_proposal_is_stuck(store, act, home):
    put_skill(home)
    proposal = propose(act, old_string="30 seconds", new_string="60 seconds")
    act.comment(proposal.id, "Say why")
    act.move(proposal.id, Status.READY)
    with store.write():
        person = pairing.add(store, "slack", "U1", "Owner", "D1", "1")
        code = pairing.new_code(store, Actor.PERSON)
    saved = backups.make(store, "manual")
    with store.write():
        assert pairing.is_new_message(store, "slack", "2") and pairing.redeem(store, code)
        store.update("people", person.id, last_heard="2")
    store.close()
    recovery.restore(home, saved)
    with store.write():
        found = (
            pairing.is_new_message(store, "slack", "2"),
            pairing.redeem(store, code),
            pairing.every(store)[0].last_heard,
        )
    assert (*found, cards.get(store, proposal.id).status) == (False, False, "2", Status.REVIEW)


def test_restoring_leaves_the_skills_as_their_files_are(store, act, home):
    file = put_skill(home)
    proposal = propose(act, old_string="30 seconds", new_string="60 seconds")
    saved = backups.make(store, "manual")
    act.approve(proposal.id)
    put_skill(home, "newer")
    store.close()
    recovery.restore(home, saved)
    skill_actions.refresh(store)
    assert (
        skill_index.find(store, "newer")
        and b"60 seconds" in skill_index.files(store, skill_index.find(store, "deploy"))["SKILL.md"]
    )
    act.reject(proposal.id, "")
    assert "60 seconds" in file.read_text()


def test_an_older_format_is_restored_and_no_number_is_given_again(store, act, home, tmp_path):
    (tmp_path / "old.db").write_bytes(tables.blank(3))
    act.add("Present")
    store.close()
    recovery.restore(home, tmp_path / "old.db")
    assert act.add("Next").id == 2 and titles(home) == ["Next"]


def test_a_removal_that_is_killed_is_finished(store, act, model, work, cli, home):
    card = work(act.add("Private", ready=True))
    backups.make(store, "daily")
    store.close()
    killed("board.db.event_index.mark_removed", "", "delete", card.id, "--yes")
    assert cli.json("list") == [] and not Path(card.workspace).exists()
    home.state.unlink()
    assert recovery.repair(home).value()["lost"] == [] and titles(home) == []


def test_a_removed_conversation_does_not_come_back_with_a_backup(store, act, model, work, home):
    card = work(act.add("Card", ready=True))
    act.comment(card.id, "A private remark")
    backups.make(store, "daily")
    deletion.remove(store, Actor.PERSON, card.id, only_conversation=True)
    store.close()
    home.state.unlink()
    recovery.repair(home)
    assert not transcripts.messages(store, card.id) and not comments.all_from_person(store, card.id)


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_home_that_is_moved_or_copied_works_in_its_own_folders(
    cli, model, home, folder, tmp_path, monkeypatch, carry
):
    repository = Repository(folder)
    write, again = call("write_file", path="a.txt", content="one\n"), call("terminal", command="echo two >> a.txt")
    model.script = by_title(
        {
            "Own": [write, call("terminal", command="pwd"), "Wrote.", again, "Again."],
            "Clone": [call("terminal", command=change(1, "first")), "Changed.", again, "Again."],
        }
    )
    own, _ = cli.json("run", "Own"), cli.json("run", "Clone", "--dir", folder)
    shutil.rmtree(home.root / "run" / "bell")
    carry(home.root, new := tmp_path / "new")
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(new))
    with closing(Store(Home(new))) as store:
        for each in (1, 2):
            Actions(store).comment(each, "Add a line")
            Actions(store).move(each, Status.READY)
    cli("run")
    made = Path(cli.json("show", 1)["workspace"], "a.txt")
    assert made.is_relative_to(new) and made.read_text() == "one\ntwo\n"
    assert not home.root.exists() or Path(own["workspace"], "a.txt").read_text() == "one\n"
    cli.json("undo", 1)
    cli.json("approve", 2)
    said = (repository / "a.txt").read_text()
    assert not made.exists() and said.startswith("first\n") and said.endswith("two\n")


def test_old_versions_of_a_text_are_overwritten_too(home, monkeypatch):
    """SQLite is built with or without this as its default."""
    real = sqlite3.connect

    def careless(*given, **named):
        (connection := real(*given, **named)).execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", careless)
    with closing(Store(home)) as store:
        Actions(store).add("Card")
        for result in ("zyzzyva " * 20_000, "Short"):
            with store.write():
                store.update("card_texts", 1, result=result)
        deletion.remove(store, Actor.PERSON, 1)
    assert b"zyzzyva" not in home.state.read_bytes()
