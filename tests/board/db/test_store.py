import select
import stat
from contextlib import closing

import pytest

from board import cards
from board.db import change_signal, events
from board.db.sqlite import is_mended, sqlite3
from board.db.store import Store
from board.errors import Problem


def test_the_home_and_its_state_are_private(store):
    assert stat.S_IMODE(store.home.root.stat().st_mode) == 0o700
    assert stat.S_IMODE(store.home.state.stat().st_mode) == 0o600


def test_writes_are_durable_again_after_a_scratch_write(store):
    with store.write(durable=False):
        pass
    assert (store.value("PRAGMA journal_mode"), store.value("PRAGMA synchronous")) == ("wal", 2)


def test_a_failed_transaction_leaves_neither_card_nor_event(store, act):
    with pytest.raises(Problem):
        act.add("Fine", labels=["good", " "], board="New board")
    assert cards.select(store) == [] and events.after(store, 0) == []


@pytest.mark.parametrize(
    ("change", "cause"), [("PRAGMA user_version = 999", "newer"), ("PRAGMA application_id = 7", "another program")]
)
def test_a_file_that_is_not_ours_to_read_is_refused_untouched(home, change, cause):
    Store(home).close()
    with closing(sqlite3.connect(home.state)) as other:
        other.execute(change)
    before = home.state.read_bytes()
    with pytest.raises(Problem, match=cause):
        Store(home)
    assert home.state.read_bytes() == before


def test_a_file_that_is_no_database_is_named(home):
    home.create()
    home.state.write_text("not a database, but long enough to have a header" * 10)
    with pytest.raises(Problem, match=r"state\.db is damaged"):
        Store(home)


def test_processes_that_open_a_new_home_together_all_get_their_card_in(spawn, cli):
    adding = [spawn("add", f"Card {number}") for number in range(6)]
    assert [each.wait() for each in adding] == [0] * 6
    assert len(cli.json("list")) == 6


def test_another_process_rings_the_bell(store, cli):
    with closing(change_signal.Subscription(store.home)) as ear:
        assert not select.select([ear.descriptor], [], [], 0)[0]
        cli.json("add", "Ring")
        assert select.select([ear.descriptor], [], [], 0)[0]


def test_a_dead_listener_is_cleared_away(store, act, spawn):
    from subprocess import PIPE

    watcher = spawn("watch", stderr=PIPE)
    watcher.stderr.readline()
    watcher.kill()
    watcher.wait()
    act.add("Ring")
    assert list((store.home.root / "run" / "bell").glob("[!.]*")) == []


def test_the_state_file_is_opened_by_a_sqlite_without_the_wal_reset_fault(store):
    running = tuple(map(int, store.value("SELECT sqlite_version()").split(".")))
    assert running == sqlite3.sqlite_version_info and is_mended(running)
    versions = [(3, 40, 1), (3, 44, 5), (3, 44, 6), (3, 45, 0), (3, 50, 6), (3, 50, 7), (3, 51, 2), (3, 51, 3)]
    assert list(filter(is_mended, versions)) == [(3, 44, 6), (3, 50, 7), (3, 51, 3)]
