"""Everything as JSON, and back."""

import io
import json
import re
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.actions import skills as skill_actions
from agent.config import config_file, keys
from board import cards
from board.cards import templates, transcripts
from board.db import events, migrations
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.repair import deletion
from board.schedules import schedules
from board.search import fulltext
from board.statuses import Status
from board.translatable import Text, packed
from hermes_desktop.transfer import bulk_copy, exporter, tables
from hermes_desktop.transfer.json_stream import Stream
from skills import memory
from skills.library import skill_index
from skills.proposals import proposals
from tests.support.lessons import patch, put_skill, remember
from tests.support.paths import PROJECT
from tests.support.scripted import by_title, call
from tests.support.transfers import KEY, bring, everything, exported, haul

STAYING = {
    "engines", "leases", "commands", "live", "holds", "timed_holds", "jobs", "intents", "marks",  # Of the moment.
    "people", "heard", "letters", "letter_parts",
    "clones", "deliveries", "edits", "seen",  # Of workspaces.
}  # fmt: skip
NO_IDS = """accepts_steps accepted allowed apart asked boxes by_hand cache_write_tokens cached_tokens crc delivered
earlier_steps enabled failed fired given has_change imported input_tokens is_check is_hosted is_outdated network number
output_tokens pinned priority questioned raised rejected revision round size steps ticked times tokens under_way undone
unpriced version window""".split()  # noqa: SIM905
KINDS_WITH_NO_IDS = """attached board comment created edited edits engine files hold job left_queue memory moved note
offer ordered people plan removed revised sandbox skill used""".split()  # noqa: SIM905


@pytest.fixture
def other(tmp_path):
    with closing(Store(Home(tmp_path / "other"))) as opened:
        yield opened


@pytest.fixture
def lived_in(store, act, home, model, work):
    """With a row in most tables, made as it is in use."""
    put_skill(home)
    model.script = by_title(
        {
            "Lead": [
                call("skill_view", name="deploy"),
                call("delegate_task", goal="Help"),
                call("write_file", path="a.txt", content="Wait 60 seconds"),
                patch("30 seconds", "60 seconds"),
                "Walrus.",
            ],
            "Ask": [call("clarify", question="Which?"), "Thanks."],
        }
    )
    lead = act.add("Lead", ready=True, board="Work", labels=["one"], key="once")
    act.add("Ask", ready=True)
    act.add("Later", after=[lead.id])
    act.schedules.run_now(nightly := act.schedules.set(act.add("Nightly").id, "daily at 3am").id)
    work()
    act.schedules.pause(nightly)
    act.approve(remember(act, "Uses tabs", target="board", source=lead).id)
    act.skills.mark("deploy", pinned=True)
    act.skills.curate()
    with store.write():
        templates.put(store, Actor.PERSON, "Bug", {"title": "Fix"})
    bring(store, haul())
    return store


def titled(store, title):
    return cards.get(store, store.value("SELECT max(id) FROM cards WHERE title = ?", title))


def test_every_table_column_and_kind_of_event_is_accounted_for(store):
    """Whoever adds one says in `transfer.tables` whether it travels and where it holds ids, or else says so here."""
    every = {row[0] for row in store.rows("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert {each for each in every if not re.match("search_|skill_words|sqlite_", each)} == {*tables.CARRIED, *STAYING}
    for table in tables.CARRIED:
        for name, kind in store.rows("SELECT name, type FROM pragma_table_info(?)", table):
            target = bulk_copy.target_of(store, table, name)
            assert target in tables.CARRIED or (target is None and (kind != "INTEGER" or name in NO_IDS)), (table, name)
    with_ids = {each.when.split("'")[1] for each in tables.INSIDE["events", "data"]}
    assert set(events._TYPES) == {*with_ids, *KINDS_WITH_NO_IDS}
    manual = (PROJECT / "docs" / "import-export.md").read_text(encoding="utf-8")
    assert [each for each in tables.CARRIED if f"`{each}`" not in manual] == []


def test_an_empty_home_gets_the_same_data(lived_in, other, tmp_path):
    first = exported(lived_in, file := tmp_path / "all.json")
    assert {name for name, rows in first["tables"].items() if not rows} == {
        "alternatives",
        "permissions",
        "trials",
        "replays",
        "run_state",
    }
    held = {
        (table, name) for table, rows in first["tables"].items() for row in rows for name in row if row[name] == "{}"
    }
    assert held <= {(table, name) for table, names in tables.JSON.items() for name in names} | {("calls", "arguments")}
    assert not bring(other, file).left_out
    assert exported(other) == first
    assert fulltext.find(other, "walrus")[0].title == "Lead" and skill_index.search(other, "billing")[0].pinned
    for home in (other, lived_in):
        before = everything(home)
        assert not bring(home, file).new.total() and everything(home) == before


def test_templates_and_outcomes_travel_unless_they_say_more_than_the_english(lived_in, act, other, tmp_path):
    store, names = lived_in, ("True", "Masked", "Padded", "Huge", "Broken", "Ready")
    reason = Text("Waits for #{id}", id=4)
    for name in names:
        card = act.add(name, ready=name == "Ready")
        store.update("cards", card.id, reason=reason, step=reason, warning=Text("Ran {command}", command=KEY))
        events.append(store, card.id, Actor.RULE, events.Note(text=reason))
    store.execute("UPDATE cards SET warning = 'Ran [secret]' WHERE warning IS NOT NULL")
    store.execute("UPDATE calls SET outcome = 'denied', failed = 1 WHERE name = 'write_file'")
    document = exported(store)
    assert KEY not in json.dumps(document)

    huge = "x"
    for _ in range(60):
        huge = ["{a}{a}", {"a": huge}]
    forged = {"Masked": ["Waits for #{id}", {"id": KEY}], "Padded": [reason.template, {"id": 4, "more": KEY}]}
    forged |= {"Huge": huge, "Broken": [1, 2, 3]}
    for row in (row for row in document["tables"]["cards"] if row["title"] in forged):
        row["reason_template"] = json.dumps(forged[row["title"]])
        [note] = (
            event for event in document["tables"]["events"] if (event["card_id"], event["kind"]) == (row["id"], "note")
        )
        note["data"] = json.dumps({"text": reason, "text_template": forged[row["title"]]}).replace("_t", "\\u005ft")
    (file := tmp_path / "all.json").write_text(json.dumps(document))
    bring(other, file)

    assert KEY not in repr(everything(other))
    for name in names[:-1]:
        card = titled(other, name)
        for text in (card.reason, events.after(other, 0, card.id)[-1].text):
            assert text == reason and packed(text) == (packed(reason) if name == "True" else None)
    ready = other.rows("SELECT reason, reason_template, step, step_template FROM cards WHERE title = 'Ready'")
    assert tuple(ready[0]) == (None,) * 4
    calls = "SELECT title, title_template, outcome FROM calls ORDER BY id"
    assert list(map(tuple, other.rows(calls))) == list(map(tuple, store.rows(calls)))
    assert other.value("SELECT title_template FROM calls WHERE outcome = 'denied'")

    document["tables"]["calls"][0]["outcome"] = "unheard of"
    file.write_text(json.dumps(document))
    with pytest.raises(BadInput, match="the row of calls with id 1 is not valid"):
        bring(other, file)


def test_a_home_with_cards_gets_every_reference_right(lived_in, act, other, tmp_path, model, work):
    """The fuller home takes in a copy of itself that counts as another's."""
    lead = titled(lived_in, "Lead")
    session = transcripts.session(lived_in, lead.id).id
    lived_in.execute("REPLACE INTO run_state VALUES (?, 'retooled', ?)", lead.id, str(session))
    lived_in.execute("UPDATE proposals SET seconded = ?", [[lead.id, "Too"]])
    lived_in.execute("UPDATE curations SET cards = ?", [lead.id])
    document = exported(lived_in)
    document["tables"]["origins"] = []
    document["tables"]["curations"][0]["at"] += 1
    for row in document["tables"]["cards"]:
        row["created_at"] += 1
    (file := tmp_path / "all.json").write_text(
        json.dumps(dict(reversed(document.items())), indent=2), encoding="utf-16"
    )
    store, count = lived_in, document["card_count"]
    bring(store, file)
    assert not store.rows("PRAGMA foreign_key_check") and store.value("SELECT count(*) FROM cards") == 2 * count
    lead, ask = titled(store, "Lead"), titled(store, "Ask")
    assert lead.id > count and lead.board == "Work" and lead.subagents[0].id > count
    assert (
        titled(store, "Later").after == [lead.id] == events.after(store, 0, titled(store, "Later").id)[-1].data["after"]
    )
    owners = {
        "message": "SELECT card_id FROM messages WHERE id = ?",
        "session": "SELECT card_id FROM sessions WHERE id = ?",
        "call": "SELECT card_id FROM calls JOIN messages ON messages.id = message_id WHERE calls.id = ?",
        "proposal": "SELECT source FROM cards WHERE id = ?",
        "open": "SELECT run_of FROM cards WHERE id = ?",
    }
    told = [event for card in range(count + 1, 2 * count + 1) for event in events.after(store, 0, card)]
    for name, sql in owners.items():
        assert {store.value(sql, each.data[name]) == each.card for each in told if name in each.data} == {True}
    proposal = proposals.get(store, titled(store, "deploy").id)
    assert {store.value(owners["call"], each.call) for each in proposal.evidence.steps} == {lead.id}
    assert proposal.seconded == [(lead.id, "Too")]
    assert store.value("SELECT cards FROM curations ORDER BY id DESC") == f"[{lead.id}]"
    assert store.value("SELECT value FROM run_state WHERE card_id = ?", lead.id) == str(
        transcripts.session(store, lead.id).id
    )
    assert store.value("SELECT count(*) FROM skill_uses") == 2 and store.value(owners["call"], ask.wait.call) == ask.id
    assert work(act.comment(ask.id, "That one")).result == "Thanks."


def test_a_boards_memories_follow_it_to_its_new_number(lived_in, other, tmp_path):
    exported(lived_in, file := tmp_path / "all.json")
    other.insert("boards", name="Mine", folded="mine")
    bring(other, file)
    name = memory.of_board(titled(other, "Lead").board_id)
    assert name != memory.of_board(2) and memory.entries(other.home, name) == ["Uses tabs"]
    assert proposals.get(other, titled(other, "Uses tabs").id).applied.name == name
    assert len(memory.versions(other, name)) == 1


def test_what_was_under_way_arrives_at_rest_and_a_later_export_adds_to_it(store, act, other, tmp_path):
    first, gone = act.add("First", ready=True), act.add("Gone")
    nightly = act.schedules.set(act.add("Nightly").id, "daily at 3am")
    exported(store, file := tmp_path / "all.json")
    bring(other, file)
    assert (cards.get(other, first.id).status, schedules.get(other, nightly.id).state) == (Status.BACKLOG, "paused")
    assert not schedules.due_times(other)
    deletion.remove(other, Actor.PERSON, gone.id)
    act.add("Second", after=[first.id, gone.id])
    act.schedules.run_now(nightly.id)
    exported(store, file)
    assert bring(other, file).new["cards"] == 2 and not other.rows("PRAGMA foreign_key_check")
    assert (cards.get(other, 4).after, schedules.firing_of(other, 5).by_hand) == ([first.id], True)
    exported(other, file)
    assert not bring(store, file).new.total()


def test_only_an_untouched_starter_skill_gives_way(store, other, tmp_path):
    for each in (store, other):
        skill_actions.refresh(each)
    for home, name in ((store.home, "tidy-folder"), (store.home, "fix-failing-test"), (other.home, "fix-failing-test")):
        with (skill_index.root(home) / name / "SKILL.md").open("a") as file:
            file.write(f"\nLearned in {home.root.name}.\n")
    exported(store, file := tmp_path / "all.json")
    assert [each.partition(":")[0] for each in bring(other, file).left_out] == ["The skill fix-failing-test"]
    tidy, fix = (skill_index.named(other, each) for each in ("tidy-folder", "fix-failing-test"))
    assert (tidy.version, tidy.state) == (2, "active") and "in home" in skill_index.text(other, tidy)
    assert "in other" in skill_index.text(other, fix) and not other.rows("PRAGMA foreign_key_check")


def test_two_exports_without_cards_leave_a_board(store, other, tmp_path):
    for name in ("one", "two"):
        put_skill(store.home, name)
        exported(store, file := tmp_path / "all.json")
        assert bring(other, file).new["skills"] == 1
    assert other.value("SELECT group_concat(name) FROM boards") == "Home"


def test_no_secret_leaves(store, home):
    keys.save_named(home, "OPENROUTER_API_KEY", KEY)
    server = {
        "env": {"A": "hunter-one", "B": "${MINE}"},
        "args": ["--token", "hunter-two"],
        "url": "http://h/?key=hunter",
    }
    config_file.change(home, {f"mcp_servers.x.{name}": value for name, value in server.items()})
    config_file.change(
        home, {"model.api_key": "hunter-four", "profiles.p.instructions": f"Use {KEY}", "agent.max_turns": 5}
    )
    summary = exporter.write(store, out := io.BytesIO())
    assert b"hunter" not in out.getvalue() and KEY.encode() not in out.getvalue() and len(summary.left_out) == 5
    assert json.loads(out.getvalue())["settings"] == {"agent.max_turns": 5, "mcp_servers.x.env": {"B": "${MINE}"}}


def test_an_older_format_goes_through_the_migrations(store, tmp_path):
    card = {"id": 7, "board_id": 1, "kind": "task", "status": "done", "position": 1, "title": "Old", "settings": "{}"}
    rows = {
        "boards": [{"id": 1, "name": "Then", "folded": "then"}],
        "cards": [card | {"steps": 3, "created_at": 1, "moved_at": 2}],
        "card_texts": [{"id": 7, "body": "", "result": None}],
    }
    (file := tmp_path / "old.json").write_text(
        json.dumps({"format": tables.FORMAT, "format_version": 1, "tables": rows})
    )
    bring(store, file)
    old = cards.get(store, 7)
    assert (old.board, old.accepted, old.usage.cost) == ("Then", True, None)  # The last two are the second step's work.


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (r'"format_version": \d+', f'"format_version": {len(migrations.STEPS) + 1}', "newer"),
        (r'"card_count": \d+', '"card_count": 200001', "200,000"),
        (r'"status": "backlog"', '"status": "soon"', "cards with id 2"),
        (r'"position": 1.0', '"position": Infinity', "cards with id 1"),
        (r'"after_id": 1', '"after_id": 99', "missing"),
        (r'"priority"', '"urgency"', "other columns"),
        (r'"labels": \[', '"people": [', "no table people"),
        (r'"name": "\.\._plan', '"name": "../plan', "attachments"),
        (r'"USER\.md": \[', '"../USER.md": [', "memories"),
        (r'"boxes": 2', '"boxes": [2]', "a list"),
        (r'"boxes": 2', '"boxes": ' + "[" * 5000, "100 levels"),
        (r'\\"origin\\"', r'\\"origen\\"', "origen"),
        (r'(?s)"messages".*', "", "ends too early"),
    ],
    ids=range(13),
)
def test_a_broken_export_is_refused_whole(store, other, tmp_path, old, new, cause):
    bring(store, haul())
    exported(store, file := tmp_path / "all.json")
    file.write_text(re.sub(old, new, file.read_text(encoding="utf-8"), count=1), encoding="utf-8")
    before = everything(other)
    with pytest.raises(BadInput, match=cause):
        bring(other, file)
    assert everything(other) == before


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


def walked(text, chunk):
    stream = Stream(io.StringIO(text), "It", chunk)
    found = {name: list(stream.items()) for name in stream.members()}
    stream.end()
    return found


@given(
    st.dictionaries(st.text(), st.lists(VALUES, max_size=4), max_size=3), st.integers(1, 60), st.booleans(), st.data()
)
def test_the_stream_reads_as_json_does_wherever_its_chunks_end(document, chunk, is_spread, data):
    text = json.dumps(document, indent=1 if is_spread else None, ensure_ascii=is_spread)
    assert walked(text, chunk) == document
    with pytest.raises(BadInput):
        walked(text[: data.draw(st.integers(0, len(text) - 1))], chunk)
