import os
import random
import shutil
from collections import Counter
from contextlib import closing

import pytest

from agent.actions import skills as skill_actions
from agent.actions.cards import Actions
from board import cards
from board.db import events, integrity
from board.db.store import Store
from board.home import Home
from board.repair import backups, recovery
from board.search import fulltext
from board.statuses import Status
from tests.support import damage


@pytest.fixture
def lived_in(store, model, work, tmp_path):
    damage.live_in(store, model, work)
    damage.copy_home(store.home.root, tmp_path / "sound")
    return tmp_path / "sound", damage.contents(store), events.last_id(store)


def originals(folder):
    return {
        each.name: data for each in folder.glob("state.db*") if "-shm" not in each.name and (data := each.read_bytes())
    }


@pytest.mark.timeout(600)
def test_many_kinds_of_damage_each_end_in_a_working_board_and_a_true_report(lived_in, tmp_path):
    (sound, truth, last_event), tally = lived_in, Counter()
    for seed in range(count := 60 * int(os.environ.get("SEEDS", "1"))):
        chance, home = random.Random(seed), Home(shutil.copytree(sound, tmp_path / "damaged"))
        damage.inflict(home.state, kind := damage.KINDS[seed % len(damage.KINDS)], chance)
        if has_no_backup := chance.random() < 0.2:
            shutil.rmtree(home.root / "backups")
        before, report = originals(home.root), recovery.repair(home)
        with closing(Store(home)) as store:
            now, case = damage.contents(store, last_event), f"{seed} {kind} {report and report.text()}"
            told = report.value() if report else dict.fromkeys(("lost", "incomplete", "doubtful"), ())
            assert set(told["lost"]) == truth.keys() - now.keys() and now.keys() <= truth.keys(), case
            differing = {each for each in now if now[each] != truth[each]}
            assert differing <= {*told["incomplete"], *told["doubtful"]}, case
            assert all(each in differing or not truth[each][0].body for each in told["incomplete"]), case
            if report:
                assert originals(report.kept) == before, case
                assert told["events_lost"] == last_event - store.value(
                    "SELECT count(*) FROM events WHERE id <= ?", last_event
                )
                assert ("Nothing is missing" in told["text"]) <= (now == truth), case
                assert has_no_backup or not set(told["lost"]) & set(range(1, 60)), case
            made = Actions(store).add("Afterwards", ready=True)
            skill_actions.refresh(store)
            assert made.id > max(truth) and integrity.find_damage(home.state, is_live=True) is None, case
            assert not store.rows("PRAGMA foreign_key_check"), case
            assert seed % 10 or fulltext.find(store, "afterwards")[0].card == made.id, case
        tally["mended" if report else "harmless"] += 1
        tally["whole"] += now == truth
        shutil.rmtree(home.root)
    print(dict(tally))
    assert tally["mended"] > 0.8 * count


def test_any_command_mends_it_says_so_and_the_board_works_a_card(lived_in, cli, monkeypatch, model):
    sound, truth, _ = lived_in
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(sound))
    (sound / "state.db-wal").unlink()
    listed = cli("list")
    assert listed.returncode == 0 and f"These cards are lost: #{max(truth)}." in listed.stderr
    assert "lack a part of what they had: #12." in listed.stderr and "Note 2.24" in listed.stdout
    assert cli.json("run", "Write")["result"] == "Wrote." and cli("list").stderr == ""
    (sound / "state.db").unlink()
    assert "Digest 2" in cli("list").stdout


def test_what_may_have_run_already_does_not_run_again(store, act, model, work, tmp_path):
    card = act.add("Pay the bill", ready=True)
    backups.make(store, "daily")
    store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    work()
    damage.copy_home(store.home.root, tmp_path / "copy")
    (tmp_path / "copy" / "state.db-wal").unlink()
    assert recovery.repair(Home(tmp_path / "copy")).value()["incomplete"] == [card.id]
    with closing(Store(Home(tmp_path / "copy"))) as mended:
        assert cards.get(mended, card.id).status is Status.BACKLOG
