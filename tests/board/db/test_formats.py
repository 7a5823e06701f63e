"""A state file and an export of each released format must go on opening whole, and their cards must work.

`NEW_FORMAT_FIXTURE=1 pytest tests/board/db/test_formats.py` adds those of the present format, once.
"""

import json
import lzma
import os
from contextlib import closing
from pathlib import Path

import pytest

from agent.actions import skills as skill_actions
from agent.actions.cards import DENIED, Actions
from agent.providers.constrained.situation import REPEATED
from board import cards
from board.cards import attachments, copies, transcripts
from board.db import events, migrations, tables
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.home import Home
from board.messaging import outbox, pairing
from board.repair import backups, recovery
from board.schedules import schedules
from board.search import fulltext
from board.statuses import Status
from hermes_desktop.gateways import inbound
from hermes_desktop.gateways.base import Incoming
from skills.library import skill_index
from tests.support import damage
from tests.support.lessons import remember
from tests.support.paths import TESTS
from tests.support.scripted import call
from tests.support.transfers import bring, exported, haul

FOLDER = TESTS / "data" / "formats"
FORMATS = sorted(each.name.partition(".")[0] for each in FOLDER.glob("*.db.xz"))
ELSEWHERE, SERVER = "/elsewhere", "http://model.invalid/v1"


def facts(store):
    """What a person would miss, in terms that no migration changes."""
    found = {}
    for card in (cards.get(store, row[0]) for row in store.rows("SELECT id FROM cards")):
        said = transcripts.messages(store, card.id)
        found[str(card.id)] = {
            "is": [card.kind, card.status.value, card.board, card.title, card.labels, card.after, card.parent],
            "text": [len(card.body), card.result, card.timing and card.timing.typed],
            "messages": [[each.role, len(each.text), [one.name for one in each.calls]] for each in said],
            "comments": store.value("SELECT count(*) FROM comments WHERE card_id = ?", card.id),
            "attachments": {each.name: len(attachments.data(store, each)) for each in attachments.of(store, card.id)},
        }
    return found


def unpacked(name, target):
    target.write_bytes(lzma.decompress((FOLDER / f"{name}.xz").read_bytes()))
    return target


def expected(number):
    return json.loads((FOLDER / f"{number}.json").read_text(encoding="utf-8"))


def go_on(store, model, work):
    """With a finished card, a question, a proposal, a schedule and a chat."""
    act, rewrite = Actions(store), call("write_file", path="b.txt", content="More")
    model.script = lambda request: "Went on." if "b.txt" in json.dumps(request["messages"]) else rewrite
    with store.write():  # A card keeps the server that it has run on.
        for table, column in (("cards", "settings"), ("sessions", "model")):
            store.execute(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", SERVER, model.url)
    skill_actions.refresh(store)
    finished, asking = (store.value("SELECT min(id) FROM cards WHERE title = ?", title) for title in ("Write", "Ask"))
    chat = store.value("SELECT max(id) FROM cards WHERE kind = 'chat' AND status = 'backlog'")
    for each in (finished, asking, chat):
        act.comment(each, "The blue one")
    act.move(finished, Status.READY)
    act.schedules.run_now(cards.select(store, kind="recurring")[0].id)
    act.approve(cards.select(store, Status.REVIEW, "skill")[0].id)
    work()
    for card in (cards.get(store, each) for each in (finished, asking, store.value("SELECT max(id) FROM cards"))):
        assert (card.status, card.result) == (Status.REVIEW, "Went on."), card.reason
        assert Path(card.workspace, "b.txt").is_relative_to(store.home.root) and Path(card.workspace, "b.txt").exists()
    assert transcripts.messages(store, chat)[-1].text == "Went on." and skill_index.find(store, "run-db-migrations")
    assert fulltext.find(store, "본문") and fulltext.find(store, "quokkas")
    assert not store.rows("PRAGMA foreign_key_check") and backups.make(store, "manual")


@pytest.mark.parametrize("number", FORMATS)
def test_a_state_file_opens_whole_and_can_be_worked(number, home, cli, model, request):
    unpacked(f"{number}.db", home.state)
    assert cli("list").stderr == "" and recovery.find_damage(home) is None
    store, wanted = request.getfixturevalue("store"), expected(number)
    assert facts(store) == wanted["cards"] and damage.contents(store)
    assert [[each.address, each.card_id] for each in pairing.every(store)] == wanted["people"]
    assert outbox.waiting(store) == wanted["letters"]
    for [workspace] in store.rows("SELECT workspace FROM cards WHERE workspace IS NOT NULL"):
        assert Path(workspace).is_relative_to(home.root)
        Path(workspace).mkdir(parents=True, exist_ok=True)  # As if they had come along.
    go_on(store, model, request.getfixturevalue("work"))


@pytest.mark.parametrize("number", FORMATS)
def test_an_export_imports_whole_and_can_be_worked(number, store, model, work, tmp_path):
    bring(store, unpacked(f"{number}.export.json", tmp_path / "all.json"))
    wanted = expected(number)["cards"]
    for card in (each for each in wanted.values() if each["is"][1] == "ready"):
        card["is"][1] = "backlog"
    assert facts(store) == wanted and damage.contents(store)
    go_on(store, model, work)


@pytest.mark.parametrize("number", [15, 16])
def test_what_earlier_formats_said_only_in_words_becomes_data(number, home):
    home.create()
    results = [(1, DENIED), (1, REPEATED), (1, "No such file"), (0, DENIED)]
    moves = [("person", "Allowed: rm -r 'é; b'"), ("person", "Denied: ls"), ("person", None), ("agent", "Allowed: ls")]
    with closing(sqlite3.connect(unpacked(f"{number}.db", home.state))) as old, old:
        calls = [row[0] for row in old.execute("SELECT id FROM calls ORDER BY id LIMIT 4")]
        for call_id, result in zip(calls, results, strict=True):
            old.execute("UPDATE calls SET failed = ?, result = ? WHERE id = ?", (*result, call_id))
        sql = "INSERT INTO events (card_id, kind, actor, at, data) VALUES (1, 'moved', ?, 0, ?)"
        for actor, reason in moves:
            old.execute(sql, (actor, json.dumps({"from": "blocked", "to": "ready", "reason": reason})))
        for card_id, reason in enumerate(["Asks to change git's own files", "Asks to delete a whole folder"], 1):
            old.execute("UPDATE cards SET reason = ?, wait = ? WHERE id = ?", (reason, '{"kind": "approval"}', card_id))
    with closing(Store(home)) as store:
        assert [cards.get(store, card_id).wait.can_run_code for card_id in (1, 2)] == [True, False]
        assert [transcripts.call(store, call_id).outcome for call_id in calls] == ["denied", "repeated", "failed", "ok"]
        moved = events.after(store, 0, 1)[-4:]
        assert [(event.actor, event.reason) for event in moved] == moves
        assert [event.allowed for event in moved] == ["rm -r 'é; b'", None, None, None]
        assert schedules.asked_for(store, 1) == ["rm -r 'é; b'"]


def test_cards_and_schedules_in_plain_folders_stay_in_place_and_clones_are_copies(home):
    home.create()
    clone = {"card": 3, "repository": "/r", "root": "/c", "inner": ".", "objects": [], "branch": "b", "target": None}
    with closing(sqlite3.connect(unpacked("15.db", home.state))) as old, old:
        [schedule] = old.execute("SELECT id FROM cards WHERE kind = 'recurring'").fetchone()
        for card_id, apart in ((1, 0), (2, 1), (3, 1), (schedule, 0)):
            old.execute("UPDATE cards SET folder = '/r', parent = NULL, apart = ? WHERE id = ?", (apart, card_id))
        old.execute("INSERT INTO clones VALUES (3, ?)", [json.dumps(clone | {"head": "1", "base": "1"})])
    with closing(Store(home)) as store:
        placed = [cards.get(store, card_id).settings.in_place for card_id in (1, 2, 3, schedule)]
        assert placed == [True, None, None, True] and copies.find(store, 3).original == "/r"


def test_there_is_one():
    assert FORMATS and int(FORMATS[-1]) <= len(migrations.STEPS)


if os.environ.get("NEW_FORMAT_FIXTURE"):

    def test_adding_the_present_format(store, act, model, work, cli, tmp_path):
        number = f"{len(migrations.STEPS):02}"
        assert number not in FORMATS
        damage.live_in(store, model, work)
        model.script = lambda request: "Good morning to you."
        with store.write():
            pairing.add(store, "slack", "U1", "Owner", "D1", "1")
        inbound.receive(store, "slack", Incoming("2", "U1", "Owner", "D1", "Good morning"))
        work()
        inbound.receive(store, "slack", Incoming("3", "U1", "Owner", "D1", "/help"))
        outbox.note_sent(store, letter := outbox.next_for_each_address(store)[0], len(letter.text), "4")
        outbox.post(store, "slack:U1", "Still to be sent", 1)
        act.approve(remember(act, "Uses tabs").id)
        bring(store, haul())
        act.add("Waiting", ready=True)
        fulltext.find(store, "remark")
        cli.json("list")
        with closing(Store(copy := Home(tmp_path / "copy"))):
            pass
        store.copy_to(str(copy.state))
        with closing(sqlite3.connect(copy.state)) as db:
            for table in tables.of_format(len(migrations.STEPS)).values():
                for column in (name for name, kinds in table.columns.items() if str in kinds):
                    for own in ((str(tmp_path), ELSEWHERE), (model.url, SERVER)):
                        db.execute(f'UPDATE {table.name} SET "{column}" = replace("{column}", ?, ?)', own)
            db.commit()
            db.execute("VACUUM")
        state = copy.state.read_bytes()
        with closing(Store(copy)) as scrubbed:
            wanted = {"cards": facts(scrubbed), "letters": outbox.waiting(scrubbed)}
            wanted["people"] = [[each.address, each.card_id] for each in pairing.every(scrubbed)]
        export = exported(store, file := tmp_path / "all.json") and file.read_bytes()
        export = export.replace(bytes(tmp_path), ELSEWHERE.encode()).replace(model.url.encode(), SERVER.encode())
        for name, data in ((f"{number}.db.xz", state), (f"{number}.export.json.xz", export)):
            assert tmp_path.parent.name.encode() not in data and b"127.0.0.1" not in data
            (FOLDER / name).write_bytes(lzma.compress(data))
        rows = ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in wanted.pop("cards").items())
        (FOLDER / f"{number}.json").write_text(f'{json.dumps(wanted)[:-1]}, "cards": {{\n{rows}\n}}}}\n')
