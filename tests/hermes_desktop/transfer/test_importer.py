"""Applying what a reader has found."""

import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import time

import pytest

from agent.actions import skills as skill_actions
from agent.config import config_file, keys
from board import cards
from board.cards import attachments, boards
from board.db.events import Actor
from board.errors import BadInput, Problem
from board.repair import deletion
from board.search import fulltext
from board.statuses import Status
from hermes_desktop import notices
from hermes_desktop.transfer import pending_files
from hermes_desktop.transfer.importer import Import
from hermes_desktop.transfer.records import Entry, Records, Recurrence
from skills import memory
from skills.library import skill_index
from tests.support.lessons import put_skill
from tests.support.paths import PROJECT
from tests.support.transfers import KEY, bring, everything, haul


def test_everything_arrives_at_rest(store, act, home, model, work):
    own = act.add("Mine")
    done = bring(store, haul(), with_keys=True)
    assert +done.new == {
        **dict.fromkeys(
            ("boards", "links", "comments", "attachments", "conversations", "schedules", "skills", "keys"), 1
        ),
        "cards": 2,
        "memories": 2,
        "settings": 3,
    }
    design, build, chat, digest = (cards.get(store, own.id + each) for each in (1, 2, 3, 4))
    assert (design.status, design.accepted, design.labels, design.priority) == (Status.DONE, True, ["ui"], "high")
    assert (build.status, build.after, build.board, build.checklist) == (Status.BACKLOG, [design.id], "Shop", (1, 2))
    assert [(each.name, attachments.data(store, each)) for each in attachments.of(store, build.id)] == [
        (".._plan.txt", b"plan")
    ]
    assert (chat.kind, digest.timing.state, digest.timing.next_at) == ("chat", "paused", None)
    assert [each.title for each in cards.select(store, Status.BACKLOG)] == ["Mine", "Build", "Digest"]
    assert skill_index.files(store, skill_index.named(store, "deploy")) == haul().skills["deploy"]
    assert memory.entries(home, "USER.md") == ["Likes tea"] and keys.value(home, "OPENROUTER_API_KEY") == KEY
    configured = config_file.load(home)
    assert [configured[each] for each in ("agent.max_turns", "mcp_servers.files.enabled", "telegram.enabled")] == [
        7,
        False,
        False,
    ]
    assert not store.rows("PRAGMA foreign_key_check") and not pending_files.folder(home).exists()
    assert KEY not in repr(everything(store)[0])
    work()
    assert not model.requests and not notices.Reader(store, "test").take(time(12))
    assert not store.rows("SELECT 1 FROM jobs UNION SELECT 1 FROM letters UNION SELECT 1 FROM firings")


def test_a_conversation_is_found_and_goes_on(store, act, model, work):
    bring(store, haul())
    hits = [fulltext.find(store, each)[0] for each in ("live", "Perth", "Rottnest", "oak")]
    assert [(each.card, each.where) for each in hits] == [(3, "comment"), (3, "call"), (3, "message"), (2, "comment")]
    model.script = lambda request: "By ferry."
    assert work(act.comment(3, "How do I get there?")).result == "By ferry."
    [request] = model.requests
    assert [each["content"] for each in request["messages"][3:] if each["content"]] == [
        "Where do quokkas live?", "An island off Perth", "On Rottnest.", "How do I get there?",
    ]  # fmt: skip
    assert request["tools"]
    assert work(act.move(2, Status.READY)).status is Status.REVIEW
    assert "not the person, says:\nUse oak" in model.requests[-1]["messages"][1]["content"]


def test_a_preview_changes_nothing(store, home):
    skill_actions.refresh(store)
    before = everything(store)
    with closing(Import(store)) as work:
        work.prepare(haul())
        assert (work.summary.new["cards"], work.keys) == (2, ["OPENROUTER_API_KEY"])
        with pytest.raises(Problem, match="under way"):
            bring(store, haul())
        pending_files.recover(store)
        assert (pending_files.folder(home) / pending_files.ROWS).exists()
    assert everything(store) == before and not pending_files.folder(home).exists()


def test_what_was_changed_or_removed_does_not_come_again(store, act, home):
    bring(store, haul(), with_keys=True)
    deletion.remove(store, Actor.PERSON, 1)
    act.edit(2, title="Renamed")
    with store.write():
        boards.rename(store, Actor.PERSON, boards.named(store, "Shop"), "Store")
    act.skills.change_memory("USER.md", "tea", None)
    (home.root / "skills" / "deploy").rename(home.root / "gone")
    config_file.change(home, {"agent.max_turns": None}, removed="mcp_servers.files")
    keys.remove_named(home, "OPENROUTER_API_KEY")
    skill_actions.refresh(store)
    before = everything(store)
    again = bring(store, haul(), with_keys=True)
    assert everything(store) == before and not again.new.total() and again.already_here["cards"] == 2
    later = haul()
    later.entries.append(Entry("e", "Ship", after=["a", "b"]))
    assert bring(store, later).new["cards"] == 1
    assert (cards.get(store, 5).title, cards.get(store, 5).after) == ("Ship", [2])


def test_nothing_of_the_persons_gives_way(store, home):
    mine = put_skill(home, text=b"---\nname: deploy\ndescription: Mine.\n---\nMine.\n")
    config_file.change(home, {"agent.max_turns": 9, "model.default": "mine"})
    keys.save_named(home, "OPENROUTER_API_KEY", "mine")
    theirs = haul()
    theirs.settings |= {"model.base_url": "http://127.0.0.1:9/v1", "agent.max_turn": 1, "terminal.timeout": "soon"}
    left_out = "\n".join(bring(store, theirs, with_keys=True).left_out)
    for word in (
        "skill deploy",
        "agent.max_turns:",
        "setting model:",
        "OPENROUTER_API_KEY",
        "did you mean",
        "terminal.timeout",
    ):
        assert word in left_out
    assert b"Mine." in mine.read_bytes() and keys.value(home, "OPENROUTER_API_KEY") == "mine"
    assert (config_file.load(home)["agent.max_turns"], config_file.load(home)["model.base_url"]) == (9, None)


def test_keys_need_consent_which_can_come_later(store, home):
    assert "consent" in bring(store, haul()).left_out[-1] and not keys.saved(home)
    assert +bring(store, haul(), with_keys=True).new == {"keys": 1} and keys.saved(home)


def test_what_cannot_be_is_named(store):
    entries = [
        Entry("a", "A\0\ud83d", after=["b", "nowhere"]),
        Entry("b", "B", after=["a"]),
        Entry("a", "Twin"),
        Entry("c", "C", recurrence=Recurrence("now and then")),
    ]
    done = bring(store, Records("a test", entries), board="One")
    assert [sum(word in each for each in done.left_out) for word in ("cycle", "join", "same id", "now and then")] == [
        1
    ] * 4
    assert [(each.title, each.board) for each in cards.select(store)] == [
        ("A\ufffd\ufffd", "One"),
        ("B", "One"),
        ("C", "One"),
    ]


def test_a_failure_on_the_way_leaves_nothing(store, home):
    skill_actions.refresh(store)
    before, bad = everything(store), haul()
    bad.entries.append(replace(bad.entries[0], key="z", title="x" * 1001))
    with pytest.raises(BadInput, match="1,001 characters"):
        bring(store, bad)

    def stop(share):
        if share > 0.9:
            raise KeyboardInterrupt

    with closing(Import(store)) as work, pytest.raises(KeyboardInterrupt):
        work.prepare(haul())
        work.apply(True, stop)
    assert everything(store) == before and not pending_files.folder(home).exists()


def in_a_child(preparation):
    code = f"""
import os, resource
from board.home import Home
from board.db.store import Store
from hermes_desktop.transfer import importer, pending_files
from tests.support.transfers import haul, Entry
source = haul()
source.entries += [Entry(str(n), "Filler", "x" * 10_000) for n in range(100)]
work = importer.Import(Store(Home.find()))
work.prepare(source)
{preparation}
work.apply(True)
"""
    return subprocess.run([sys.executable, "-c", code], cwd=PROJECT, capture_output=True, text=True)


KILL = "lambda *_, **__: os.kill(os.getpid(), 9)"


@pytest.mark.parametrize(
    ("preparation", "ending"),
    [(f"importer.events.append = {KILL}", -9), ("resource.setrlimit(resource.RLIMIT_FSIZE, (600_000,) * 2)", 1)],
)
def test_an_end_before_the_commit_leaves_nothing(store, home, preparation, ending):
    skill_actions.refresh(store)
    before, child = everything(store), in_a_child(preparation)
    assert child.returncode == ending, child.stderr
    pending_files.recover(store)
    assert everything(store) == before and not pending_files.folder(home).exists()


@pytest.mark.parametrize("step", ["config_file.change", "memory.record_change", "sync.record_change"])
def test_an_end_after_the_commit_is_finished_by_the_next_process(store, home, step):
    assert in_a_child(f"pending_files.{step} = {KILL}").returncode == -9
    skill_actions.refresh(store)  # As an engine would, in the meantime.
    pending_files.recover(store)
    assert len(cards.select(store)) == 104 and skill_index.named(store, "deploy").version == 1
    assert (memory.entries(home, "USER.md"), config_file.load(home)["agent.max_turns"]) == (["Likes tea"], 7)
    assert keys.value(home, "OPENROUTER_API_KEY") == KEY and not pending_files.folder(home).exists()


def test_files_that_cannot_be_written_yet_follow_later(store, home):
    with closing(Import(store)) as work:
        work.prepare(haul())
        (home.root / "memories").write_text("In the way")
        with pytest.raises(Problem, match="still waiting"):
            work.apply()
    (home.root / "memories").unlink()
    pending_files.recover(store)
    assert memory.entries(home, "MEMORY.md") == ["Port 81"] and skill_index.find(store, "deploy")
