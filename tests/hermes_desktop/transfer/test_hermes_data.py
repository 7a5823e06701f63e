"""The cards, conversations, skills and memories of a Hermes Agent home."""

import json
import random
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from board.db.sqlite import sqlite3
from board.errors import BadInput
from board.statuses import Status
from hermes_desktop.transfer.readers import hermes
from hermes_desktop.transfer.readers.hermes import source, transcript
from tests.support.hermes_home import database, put, said, skill, snapshot, task
from tests.support.paths import PROJECT

SAMPLE = PROJECT.parent / "shared" / "data" / "hermes-home"
SUMMARY = "[CONTEXT COMPACTION] What went before."


def read(folder):
    """The records, and its conversations by title."""
    with hermes.read(folder) as records:
        return records, {
            each.title: list(each.conversation.messages()) for each in records.entries if each.conversation
        }


def told(records, *words):
    return any(all(word in line for word in words) for line in records.left_out)


@pytest.mark.skipif(not SAMPLE.is_dir(), reason="The sample home is not beside the project.")
def test_a_home_that_hermes_agent_wrote():
    before = snapshot(SAMPLE)
    records, talks = read(SAMPLE)
    cards = {each.title: each for each in records.entries if not (each.is_chat or each.recurrence)}
    assert (len(cards), len(records.skills), len(talks)) == (8, 3, 6)
    assert sum(len(each.after) for each in cards.values()) == 4
    assert sum(len(each.comments) for each in cards.values()) == 5
    assert sum(map(len, records.memories.values())) == 4
    assert sum(bool(each.recurrence) for each in records.entries) == 4
    assert cards["Audit the README"].result == "README has 2 lines and no install section."
    assert cards["배송 업체 선정"].settings == {"profile": "researcher"}
    assert records.settings["profiles.researcher.model"] == "http://127.0.0.1:8099/v1 mock-model"
    assert snapshot(SAMPLE) == before


def test_only_a_home_of_hermes_agent_is_one(folder, store):
    put(store.home.root, "config.yaml", "model: x")
    store.home.folder("run")
    assert not hermes.is_home(folder)
    assert not hermes.is_home(store.home.root)
    with pytest.raises(BadInput, match="not a Hermes Agent home"):
        read(folder)
    database(folder, "state.db")
    assert hermes.is_home(folder)


def test_every_board_with_links_comments_and_results(folder):
    database(
        folder,
        "kanban.db",
        tasks=[
            task("a", status="done"),
            task("b", status="blocked", priority=9, assignee="gone"),
            task("c", status="running"),
        ],
        task_links=[{"parent_id": "a", "child_id": "b"}, {"parent_id": "lost", "child_id": "c"}],
        task_comments=[{"task_id": "a", "author": "kim", "body": "Good."}, {"task_id": "lost", "body": "?"}],
        task_runs=[
            {"task_id": "a", "outcome": "completed", "summary": "First try"},
            {"task_id": "a", "outcome": "completed", "summary": "All done"},
            {"task_id": "a", "outcome": "crashed", "summary": "Oops"},
            {"task_id": "b", "outcome": "blocked", "summary": "Which one?"},
        ],
    )
    database(folder, "kanban/boards/shop/kanban.db", tasks=[task("a", title="x" * 1001, body="é" * 500_001)])
    put(folder, "kanban/boards/shop/board.json", {"name": "The shop", "archived": True})
    records, _ = read(folder)
    b, a, c, other = records.entries
    assert (a.status, a.result, a.comments[0].text, a.board) == (Status.DONE, "All done", "kim: Good.", None)
    assert (b.status, b.after, b.priority, b.labels) == (Status.BACKLOG, [a.key], "urgent", ["blocked", "@gone"])
    assert (b.body, b.result) == ("Blocked in Hermes Agent: Which one?", None)
    assert (c.status, c.after) == (Status.BACKLOG, [])
    assert (other.board, other.status, len(other.title), len(other.body)) == (
        "The shop",
        Status.ARCHIVED,
        1000,
        500_000,
    )
    assert other.key != a.key
    assert all(told(records, each) for each in ("prerequisite", "1 row of task_comments", "1,000 characters", "1 MB"))


def test_attachments_come_only_from_the_homes_own_folder_for_them(folder):
    put(folder, "kanban/attachments/a/plan.txt", "The plan")
    (folder / "kanban/attachments/a/link").symlink_to(put(folder, "auth.json", "tokens"))
    stored = ["C:\\old\\a\\plan.txt", "/old/a/plan.txt", str(folder / "auth.json"), "link"]
    rows = [{"task_id": "a", "filename": "plan.txt", "stored_path": each} for each in stored]
    database(folder, "kanban.db", tasks=[task("a")], task_attachments=rows)
    with hermes.read(folder) as records:
        found = {name: content() for name, content in records.entries[0].attachments.items()}
    assert found == {"plan.txt": b"The plan", "plan 2.txt": b"The plan"}
    assert sum("is not in kanban/attachments" in each for each in records.left_out) == 2
    assert told(records, "auth.json", "never read")


def test_a_live_log_is_seen_and_nothing_in_the_source_changes(folder):
    with closing(sqlite3.connect(database(folder, "kanban.db", tasks=[task("a")]), isolation_level=None)) as live:
        live.execute("INSERT INTO tasks (id, title) VALUES ('b', 'Committed')")
        live.executescript("BEGIN; INSERT INTO tasks (id, title) VALUES ('c', 'Not committed')")
        before = snapshot(folder)
        assert {each.title for each in read(folder)[0].entries} == {"Task a", "Committed"}
        assert snapshot(folder) == before
    before = snapshot(folder)
    assert len(read(folder)[0].entries) == 2
    assert snapshot(folder) == before


def test_a_file_that_is_being_written_is_read_as_it_was_at_one_moment(folder):
    path = database(folder, "kanban.db", tasks=[task(str(n), title="0", body="x" * 2000) for n in range(50)])
    writing = (
        "import sqlite3, sys, time\nc = sqlite3.connect(sys.argv[1], isolation_level=None)\n"
        "c.execute('PRAGMA wal_autocheckpoint = 100')\nprint(flush=True)\n"
        "while True: c.execute('UPDATE tasks SET title = title + 1'); time.sleep(0.002)"
    )
    with subprocess.Popen([sys.executable, "-c", writing, path], stdout=subprocess.PIPE) as writer:
        try:
            writer.stdout.readline()
            for _ in range(30):
                records, _ = read(folder)
                assert (len(records.entries), len({each.title for each in records.entries}), records.left_out) == (
                    50,
                    1,
                    [],
                )
        finally:
            writer.kill()


@pytest.mark.parametrize("seed", range(12))
def test_damage_is_reported_and_the_rest_is_read(folder, seed):
    put(folder, "memories/USER.md", "Likes tea.")
    rows = [said("s", "user", f"{n} " + "x" * 900) for n in range(200)]
    path = database(folder, "state.db", sessions=[{"id": "s", "title": "Talk"}], messages=rows)
    data, page = bytearray(path.read_bytes()), 4096 * random.Random(seed).randrange(10, 45)
    start, end, filler = [(page, page + 4096, bytes(4096)), (page, None, b""), (0, 16, bytes(16))][seed % 3]
    data[start:end] = filler
    path.write_bytes(data)
    records, talks = read(folder)
    assert told(records, "state.db", "damaged")
    assert records.memories == {"USER.md": ["Likes tea."]}
    assert len(talks.get("Talk", [])) in [range(196, 200), range(20, 200), [0]][seed % 3]


def test_too_many_cards_are_refused(folder, monkeypatch):
    monkeypatch.setattr(source, "MOST_CARDS", 2)
    database(folder, "kanban.db", tasks=[task(each) for each in "abc"])
    with pytest.raises(BadInput, match="limit of 2 cards"):
        read(folder)


def test_calls_get_their_results_and_rewound_rows_stay_behind(folder):
    parts = [{"type": "text", "text": "What is this?"}, {"type": "image_url", "image_url": {"url": "data:,x"}}]
    rows = [
        said("s", "user", "\0json:" + json.dumps(parts)),
        said("s", "user", "Taken back", active=0),
        said("s", "assistant", None, [("1", "read_file"), ("2", "terminal"), ("3", "patch")], timestamp=9.0),
        said("s", "tool", '{"error": "No."}', tool_call_id="2"),
        said("s", "tool", "Its text", tool_call_id="1"),
        said("s", "assistant", "", [("1", "todo")]),
        said("s", "tool", "Noted", tool_call_id="1"),
    ]
    database(folder, "state.db", sessions=[{"id": "s", "started_at": 5.0}, {"id": "empty"}], messages=rows)
    records, talks = read(folder)
    [[asked, first, second]] = talks.values()
    assert (asked.text, asked.at, second.at) == ("What is this?\n\n[image]", 5, 9)
    results = [(each.result, each.failed) for each in first.calls + second.calls]
    assert results == [("Its text", False), ('{"error": "No."}', True), (transcript.NO_RESULT, True), ("Noted", False)]
    assert second.calls[0].ref != "1"
    assert all(told(records, each) for each in ("rewound", "image", "empty session"))


@pytest.mark.parametrize("child", ["s", "next"])
def test_a_compressed_conversation_reads_as_one_with_nothing_twice(folder, child):
    early = [("user", "Hello"), ("assistant", "Hi"), ("user", "Go on"), ("assistant", "Middle"), ("user", "Go on")]
    rows = [said("s", *each, active=int(child != "s"), compacted=int(child == "s")) for each in early]
    rows += [said("s", "assistant", "", [("1", "todo")]), said("s", "tool", "The whole result", tool_call_id="1")]
    rows += [said(child, *each) for each in [*early[:2], ("user", SUMMARY), ("assistant", "", [("1", "todo")])]]
    rows += [
        said(child, "tool", "[pruned]", tool_call_id="1"),
        said(child, "user", "Go on"),
        said("sub", "user", "Dig"),
    ]
    sessions = [
        {"id": "s", "title": "Talk", "started_at": 1, "end_reason": "compression", "input_tokens": 1},
        {"id": "sub", "parent_session_id": "s", "started_at": 2, "model_config": '{"_delegate_from": "s"}'},
        {"id": "next", "parent_session_id": "s", "started_at": 3, "cache_read_tokens": 2},
    ]
    database(folder, "state.db", sessions=sessions, messages=rows)
    records, talks = read(folder)
    assert [each.text for each in talks["Talk"]] == [*(text for _, text in early), "", "Go on"]
    assert talks["Talk"][5].calls[0].result == "The whole result"
    assert records.entries[0].conversation.usage.input_tokens == 3
    assert records.entries[1].body == "Subagent of the conversation “Talk”."


def test_a_workers_conversations_are_on_its_card_whichever_profile_had_them(folder):
    runs = [{"task_id": "a", "summary": "", "metadata": '{"worker_session_id": "late"}'}]
    database(folder, "kanban.db", tasks=[task("a")], task_runs=runs)
    database(folder, "state.db", sessions=[{"id": "late", "started_at": 2}], messages=[said("late", "user", "Again")])
    rows = [said("early", "user", "work kanban task a"), said("chat", "user", "Hello")]
    database(folder, "profiles/p/state.db", sessions=[{"id": "early", "started_at": 1}, {"id": "chat"}], messages=rows)
    records, talks = read(folder)
    assert [each.text for each in talks["Task a"]] == ["work kanban task a", "Again"]
    assert [(each.is_chat, each.settings) for each in records.entries] == [(False, {}), (True, {"profile": "p"})]


VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["id", "function", "name", "type", "text"]), inner),
    max_leaves=6,
).map(json.dumps)
ROWS = st.fixed_dictionaries(
    {
        "role": st.sampled_from(["user", "assistant", "tool"]),
        "content": st.none() | st.binary() | st.just(SUMMARY) | VALUES.map("\0json:".__add__),
        "tool_calls": VALUES,
        "tool_call_id": st.sampled_from([None, "", "1"]),
        "tool_name": st.none(),
        "timestamp": st.floats() | st.text(max_size=3),
    }
)


@given(st.lists(ROWS, max_size=8))
def test_any_rows_give_finished_calls_with_names_of_their_own(rows):
    found = transcript.messages(rows, 1.0, set())
    calls = [call for message in found for call in message.calls]
    assert len({call.ref for call in calls}) == len(calls)
    assert all(call.state == "finished" and call.name for call in calls)
    assert all(message.at > 0 and isinstance(message.text, str) for message in found)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_skills_and_memories(folder, encoding):
    put(folder, "memories/MEMORY.md", "Un café\r\nnoir\r\n§\r\nCosts 5 § each\r\n".encode(encoding))
    put(folder, "config.yaml", "skills: {disabled: [off]}")
    for name in ("ops/ship", "off", ".archive/old"):
        put(folder, f"skills/{name}/SKILL.md", skill(name.rpartition("/")[2]).encode(encoding))
    put(folder, "skills/ops/ship/scripts/go.sh", "true")
    put(folder, "skills/broken/SKILL.md", "---\nname: broken\n---\n")
    put(folder, "profiles/p/skills/ship/SKILL.md", skill("ship", "Otherwise."))
    put(folder, "profiles/p/skills/own/SKILL.md", skill("own"))
    put(folder, "profiles/p/memories/USER.md", "Private")
    records, _ = read(folder)
    assert records.memories == {"MEMORY.md": ["Un café\nnoir", "Costs 5 § each"]}
    assert {name: set(files) for name, files in records.skills.items()} == {
        "ops/ship": {"SKILL.md", "scripts/go.sh"},
        "own": {"SKILL.md"},
    }
    for words in ("off turned", "old archived", "broken description", "Profile ship another", "Profile USER.md"):
        assert told(records, *words.split())


def test_an_unfinished_card_goes_on_from_its_workers_conversation(folder, cli, act, model, work):
    rows = [said("s", "user", "work kanban task a"), said("s", "assistant", "I wait for the budget.")]
    database(folder, "state.db", sessions=[{"id": "s"}], messages=rows)
    database(folder, "kanban.db", tasks=[task("a", status="blocked", body="Choose a courier.")])
    cli.json("import", folder)
    [card] = cli.json("list")
    assert "work kanban" not in cli("show", card["id"]).stdout
    model.script = lambda request: "Courier chosen."
    assert work(act.move(card["id"], Status.READY)).result == "Courier chosen."
    assert all(each in json.dumps(model.requests[-1]) for each in ("Choose a courier.", "I wait for the budget."))
