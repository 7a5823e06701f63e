import os
from contextlib import closing
from pathlib import Path

import pytest

from board import cards
from board.cards import transcripts
from board.db import events, key_values, migrations, tables
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import BadInput
from board.messaging import pairing
from board.repair import deletion, orphans, recovery
from board.schedules import schedules
from board.search import fulltext
from board.statuses import Status
from board.translatable import Text
from hermes_desktop.gateways import inbound
from hermes_desktop.gateways.base import Incoming
from tests.support import damage
from tests.support.lessons import propose, put_skill
from tests.support.repository import Repository
from tests.support.scripted import by_title, call


def test_a_removed_card_leaves_no_word_and_gives_its_space_back(cli, model, home, tmp_path, folder):
    (tmp_path / "big.bin").write_bytes(os.urandom(12_000_000))
    write = call("write_file", path="a.txt", content="zyzzyva")
    model.script = by_title({"Of zyzzyva": [write, call("delegate_task", goal="More zyzzyva"), "It is a zyzzyva."]})
    cli.json("add", "Kept")
    own = cli.json("run", "Of zyzzyva", "--attach", tmp_path / "big.bin")
    theirs = cli.json("run", "Of zyzzyva", "--dir", folder, "--in-place")
    assert cli.json("search", "zyzzyva") and cli.json("space")["cards"][0]["card"] == own["id"]
    assert "--yes" in cli("delete", own["id"]).stderr
    for each in (theirs, own):
        cli.json("delete", each["id"], "--yes")
    assert [each["title"] for each in cli.json("list")] == ["Kept"] and cli.json("search", "zyzzyva") == []
    assert not Path(own["workspace"]).exists() and (folder / "a.txt").exists()
    assert b"zyzzyva" not in home.state.read_bytes() and home.state.stat().st_size < 1_000_000


def test_each_kind_of_card_can_go_and_the_rest_stays_whole(store, model, work, act):
    damage.live_in(store, model, work)
    act.schedules.run_now(cards.select(store, kind="recurring")[0].id)
    work()
    for card in cards.select(store, Status.BLOCKED):
        act.move(card.id, Status.BACKLOG)
    for card in [each for each in cards.select(store) if not (each.parent or each.title.startswith("Note"))]:
        deletion.remove(store, Actor.PERSON, card.id, only_conversation=True)
        assert not transcripts.messages(store, card.id) and cards.get(store, card.id).result == card.result
        damage.contents(store)
        deletion.remove(store, Actor.PERSON, card.id)
    assert not store.rows("PRAGMA foreign_key_check") and len(damage.contents(store)) == 72
    assert fulltext.find(store, "Remark") and not fulltext.find(store, "Wrote")


def test_a_card_without_its_conversation_starts_afresh(store, act, model, work):
    card = work(act.add("Card", ready=True))
    act.comment(card.id, "A private remark")
    deletion.remove(store, Actor.PERSON, card.id, only_conversation=True)
    assert work(act.move(card.id, Status.READY)).status is Status.REVIEW and "private" not in str(model.requests[-1])


def test_it_does_not_come_back_with_a_backup(cli, home):
    for title in ("Kept", "Removed"):
        cli.json("add", title)
    cli.json("backup")
    cli.json("delete", 2, "--yes")
    home.state.write_bytes(b"")
    assert recovery.repair(home).value()["lost"] == []
    with closing(Store(home)) as store:
        assert [each.title for each in cards.select(store)] == ["Kept"]


def test_a_removed_proposal_or_chat_leaves_no_word_and_the_rest_goes_on(store, act, home, model, work):
    put_skill(home)
    first, second = (propose(act, old_string="30 seconds", new_string=each) for each in ("zyzzyva", "60 seconds"))
    with store.write():
        person = pairing.add(store, "slack", "U1", "Owner", "D1", "1")
    inbound.receive(store, "slack", Incoming("2", "U1", "Owner", "D1", "Of zyzzyva"))
    work()
    chat = pairing.every(store)[0].card_id
    for ref, said in enumerate(("/card A zyzzyva", "/list"), 3):
        inbound.receive(store, "slack", Incoming(str(ref), "U1", "Owner", "D1", said))
    work()
    store.execute("UPDATE letters SET state = 'sent'")
    added = store.value("SELECT max(id) FROM cards")
    for each in (chat, added):
        key_values.put(store, f"draft:comment:{each}", '"zyzzyva"')
    for each in (first.id, chat, added, second.source):
        deletion.remove(store, Actor.PERSON, each)
    assert tables_with(store, "zyzzyva") == []
    assert cards.get(store, second.id).status is Status.REVIEW and damage.contents(store)
    act.approve(second.id)
    inbound.receive(store, "slack", Incoming("9", "U1", "Owner", "D1", "Hello again"))
    assert pairing.at(store, person.address).card_id > added


def test_a_schedule_goes_on_without_a_run_and_does_not_go_while_one_is_under_way(store, act, model, work, cli):
    schedule = act.add("Digest", schedule={"typed": "daily at 9"})
    act.schedules.run_now(schedule.id)
    with pytest.raises(BadInput, match="under way"):
        deletion.remove(store, Actor.PERSON, schedule.id)
    work()
    deletion.remove(store, Actor.PERSON, 2)
    act.schedules.run_now(schedule.id)
    work()
    assert cli("show", schedule.id).returncode == 0
    deletion.remove(store, Actor.PERSON, schedule.id)
    assert work(act.move(3, Status.READY)).status is Status.REVIEW


def test_a_removed_clone_goes_with_its_vault_and_leaves_the_repository(act, store, model, work, folder, home):
    before = Repository(folder).everything()
    model.script = by_title({"Clone": [call("terminal", command="mkdir d; touch d/f; chmod 500 d"), "Done."]})
    deletion.remove(store, Actor.PERSON, work(act.add("Clone", ready=True, folder=str(folder))).id)
    assert not [*home.root.glob("workspaces/*"), *home.root.glob("vaults/*")]
    assert all(path.read_bytes() == data for path, data in before.items())


def tables_with(store, word):
    names = tables.of_format(len(migrations.STEPS))
    return [name for name in names if word in str([*map(tuple, store.rows(f"SELECT * FROM {name}"))])]


@pytest.mark.parametrize("only_conversation", [True, False])
@pytest.mark.parametrize("is_allowed", [True, False])
def test_no_template_outlives_its_sentence(store, act, model, work, home, folder, is_allowed, only_conversation):
    model.script = [call("terminal", command=f"rm -rf {folder.parent / 'zyzzyva'}"), "Done."]
    card = work(act.add("Tidy", ready=True, folder=str(folder)))
    assert card.wait.kind == "approval"
    (act.approve if is_allowed else act.reject)(card.id)
    assert work(card).status is Status.REVIEW
    with store.write():
        cards.set_reason(store, card.id, Text("Denied: {detail}", detail="zyzzyva"))
        events.note(store, card.id, Text("Denied: {detail}", detail="zyzzyva"))
    assert not is_allowed or "zyzzyva" in store.value("SELECT title_template FROM calls")
    assert store.value("SELECT 1 FROM events WHERE instr(json_extract(data, '$.reason_template'), 'zyzzyva')")
    assert bool(schedules.asked_for(store, card.id)) == is_allowed
    deletion.remove(store, Actor.PERSON, card.id, only_conversation)
    assert tables_with(store, "zyzzyva") == [] and b"zyzzyva" not in home.state.read_bytes()


def test_a_reason_that_a_repair_clears_takes_its_template_along(store, act, home):
    card = act.add("Asks")
    with store.write():
        store.update("cards", card.id, reason=Text("Asks {what}", what="zyzzyva"), wait={"kind": "question", "call": 9})
    with closing(sqlite3.connect(home.state)) as connection, connection:
        assert orphans.patch(connection) == {card.id}
    assert tables_with(store, "zyzzyva") == []
