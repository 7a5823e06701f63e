"""A state file in the first format, as an engine that was killed in mid-run left it."""

import json
import lzma
from contextlib import closing

import pytest

from board import cards
from board.cards import comments, transcripts
from board.db import events, migrations
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.home import Home
from board.runs import changed_files
from board.statuses import Status
from skills.proposals import trials
from tests.support.paths import TESTS
from tests.support.scripted import call, results

[SPINE] = [step for step in migrations.STEPS if step.name == "01_spine.sql"]
AT = 1_700_000_000.0
DONE, STOPPED = 1, 2
COMMAND = {"command": "echo once >> log"}


def old_rows(url, folder):
    model = {"name": "scripted", "base_url": url, "api_mode": "chat_completions", "context_length": 32768}
    settings = {"origin": "cli", "model": model, "model_name": None, "toolsets": ["terminal"], "backend": "local"}
    card = {"board_id": 1, "kind": "task", "position": 1, "settings": settings | {"max_steps": 200}}
    card |= {"folder": folder, "workspace": folder, "created_at": AT, "moved_at": AT}
    card |= {"input_tokens": 500, "cached_tokens": 100, "output_tokens": 10, "steps": 1}
    parameters = {"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]}
    session = {"reason": "Started", "model": model, "window": 32768, "system": "Old rules.", "workspace": folder}
    session |= {"tools": [{"name": "terminal", "description": "Run a command.", "parameters": parameters}], "at": AT}
    message = {"role": "assistant", "at": AT, "extra": {}}
    finished = {"ref": "old-call", "name": "terminal", "state": "finished", "title": "Ran echo once >> log"}
    return {
        "cards": [
            card | {"id": DONE, "status": "done", "title": "Finished"},
            card | {"id": STOPPED, "status": "running", "title": "Halfway"},
        ],
        "card_texts": [{"id": DONE, "body": "Café 안녕", "result": "Made it."}, {"id": STOPPED, "body": ""}],
        "labels": [{"card_id": DONE, "name": "ops"}],
        "files": [{"card_id": DONE, "path": "a.txt", "change": "made"}],
        "events": [{"card_id": DONE, "kind": "created", "actor": "person", "at": AT, "data": {"title": "Finished"}}],
        "comments": [
            {"card_id": STOPPED, "actor": "person", "kind": "comment", "delivered": 0, "at": AT, "text": "Be brief"}
        ],
        "sessions": [
            session | {"id": 1, "card_id": DONE, "opening": "# Card 1: Finished"},
            session | {"id": 2, "card_id": STOPPED, "opening": "# Card 2: Halfway"},
        ],
        "messages": [
            message | {"id": 1, "card_id": DONE, "session_id": 1, "text": "Made it."},
            message | {"id": 2, "card_id": STOPPED, "session_id": 2, "text": ""},
        ],
        "calls": [finished | {"message_id": 2, "arguments": COMMAND, "result": "(no output)"}],
        "run_state": [{"card_id": STOPPED, "name": "shell", "value": {"directory": folder, "script": ""}}],
        "engines": [{"id": "0123456789abcdef", "pid": 2**30, "started_at": AT}],
        "leases": [{"card_id": STOPPED, "engine_id": "0123456789abcdef"}],
    }


@pytest.fixture
def store(home, model, folder):
    (folder / "log").write_text("once\n")
    home.create()
    with closing(sqlite3.connect(home.state)) as old, old:
        old.executescript(SPINE.read_text(encoding="utf-8"))
        old.executescript(f"PRAGMA user_version = 1; PRAGMA application_id = {migrations.APPLICATION_ID}")
        for table, rows in old_rows(model.url, str(folder)).items():
            for row in rows:
                values = [json.dumps(value) if isinstance(value, dict | list) else value for value in row.values()]
                old.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", values)
    with closing(Store(home)) as opened:
        yield opened


def test_it_gets_the_format_of_a_new_file(store, tmp_path):
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with closing(Store(Home(tmp_path / "new"))) as new:
        assert list(map(tuple, store.rows(schema))) == list(map(tuple, new.rows(schema)))
    assert store.value("PRAGMA user_version") == len(migrations.STEPS)
    assert store.value("PRAGMA integrity_check") == "ok" and store.rows("PRAGMA foreign_key_check") == []


def test_its_cards_are_whole(store):
    stopped, done = cards.select(store)
    assert (done.status, done.title, done.labels) == (Status.DONE, "Finished", ["ops"])
    assert (done.body, done.result, changed_files.of(store, DONE)) == ("Café 안녕", "Made it.", {"a.txt": "made"})
    assert (done.usage.input_tokens, done.usage.cached_tokens, done.usage.cost) == (500, 100, None)
    assert [message.text for message in transcripts.messages(store, DONE)] == ["Made it."]
    assert [event.kind for event in events.after(store, 0, DONE)] == ["created"]
    assert (stopped.status, stopped.title) == (Status.RUNNING, "Halfway") and comments.undelivered(store, STOPPED)


def test_the_stopped_card_goes_on_where_it_was(store, model, work, folder):
    model.script = [call("terminal", **COMMAND), call("terminal", command="cat log"), "Done."]
    card = work(cards.get(store, STOPPED))
    assert (card.status, card.result, card.usage.steps) == (Status.REVIEW, "Done.", 3)
    assert results(model.requests[-1]) == ["(no output)", "once"] and (folder / "log").read_text() == "once\n"
    assert model.requests[0]["messages"][0]["content"] == "Old rules." and "Be brief" in str(model.requests[0])


def test_the_done_card_counts_as_a_finished_prerequisite(act, model, work):
    assert work(act.add("Next", ready=True, after=[DONE])).status is Status.REVIEW
    assert "Made it." in str(model.of("Next")[0])


@pytest.mark.parametrize("finished", [0, 3, 4])
def test_a_trial_of_the_source_card_keeps_its_runs_and_those_that_it_lacked(home, finished):
    home.create()
    home.state.write_bytes(lzma.decompress((TESTS / "data/formats/15.db.xz").read_bytes()))
    run = {"passed": True, "ending": None, "tokens": 9, "cost": None, "loaded": True, "asked": 0, "result": "Done."}
    with closing(sqlite3.connect(home.state)) as db, db:
        [proposal] = db.execute("SELECT min(id) FROM proposals").fetchone()
        runs = json.dumps([run | {"steps": number} for number in range(finished)])
        db.execute(
            "INSERT INTO trials VALUES (?, 1, 1, 0, '', 1, 1, 2, 'Stopped', ?, ?)", (proposal, '{"comments": 2}', runs)
        )
    with closing(Store(home)) as store:
        trial = trials.find(store, proposal)
    assert [replay.run and replay.run.steps for replay in trial.replays] == [*range(finished), *[None] * (4 - finished)]
    assert [(replay.round, replay.has_change) for replay in trial.replays] == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert (trial.planned, trial.network, trial.failure, trial.verdict) == ({1: "source"}, True, "Stopped", "unclear")
    assert all((run.judge, run.left_out.comments) == ("check", 2) for card in trial.cards for run in card.after.runs)
