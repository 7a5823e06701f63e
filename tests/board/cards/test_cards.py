import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agent.actions.cards import Actions
from board import cards
from board.cards import copies, workflow
from board.db import events
from board.db.events import Actor
from board.errors import BadInput, LeaseLost
from board.runs import changed_files, leases
from board.runs.journal import Journal
from board.statuses import Status


def titles(store, status=Status.BACKLOG):
    return [card.title for card in cards.select(store, status)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " \n\t"}, "title is empty"),
        ({"title": "x" * 1001}, "limit of 1,000"),
        ({"title": "x", "body": "é" * 500_001}, "limit of 1 MB"),
        ({"title": "x", "folder": "/no/such/folder"}, "does not exist"),
    ],
)
def test_bad_fields_are_refused_with_their_cause(act, fields, cause):
    with pytest.raises(BadInput, match=cause):
        act.add(**fields)


def test_text_stays_text(act):
    text = "결제 '; DROP TABLE cards; -- <b>{x}</b> %s 😀"
    card = act.add(text, body=text, labels=[text], board=text)
    assert (card.title, card.body, card.labels, card.board) == (text, text, [text], text)


def test_half_a_character_does_not_lose_the_card(act):
    assert act.add("caf\udce9").title == "caf\ufffd"


def test_a_zero_is_not_stored_as_damage_is_known_by_it(act):
    assert act.add("a\0b").title == "a\ufffdb"


def test_a_key_makes_a_card_once(act, store):
    assert act.add("First", key="k").id == act.add("Second", key="k", ready=True).id
    assert titles(store) == ["First"]


def test_boards_match_in_any_case(act):
    assert act.add("a", board="Café").board_id == act.add("b", board="CAFÉ ").board_id


def test_an_edit_keeps_what_it_replaced(act, store):
    card = act.add("Old", body="long thought")
    act.edit(card.id, title="New", body="", labels=["x"], folder=None)
    assert events.after(store, 0, card.id)[-1].data["was"] == {"title": "Old", "body": "long thought", "labels": []}


def test_order_survives_many_drops_into_one_gap(act, store):
    act.add("first")
    last = act.add("last")
    for number in range(70):
        act.move(act.add(str(number)).id, Status.BACKLOG, place=last.id)
    assert titles(store) == ["first", *map(str, range(70)), "last"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(drags=st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=8))
def test_any_drags_give_the_order_that_a_list_would(act, store, drags):
    order = [card.id for card in cards.select(store)] or [act.add(str(number)).id for number in range(5)]
    for source, target in drags:
        moved, before = order[source], order[target]
        act.move(moved, Status.BACKLOG, place=before)
        if moved != before:
            order.remove(moved)
            order.insert(order.index(before), moved)
    assert [card.id for card in cards.select(store)] == order


def test_a_drop_on_running_starts_the_card_next(act, store):
    act.add("Waiting", ready=True)
    act.move(act.add("Urgent").id, Status.RUNNING)
    assert titles(store, Status.READY) == ["Urgent", "Waiting"]


@pytest.mark.parametrize("target", [Status.BLOCKED, Status.REVIEW])
def test_a_person_cannot_drop_into_the_agents_columns(act, target):
    with pytest.raises(BadInput, match="Only the agent"):
        act.move(act.add("Card").id, target)


@pytest.mark.parametrize("actor", [Actor.AGENT, Actor.PROGRAM])
def test_only_a_person_or_their_rule_accepts_or_starts(store, actor):
    assert all(workflow.refusal(source, Status.DONE, actor) for source in Status if source is not Status.DONE)
    with pytest.raises(BadInput, match="Only a person"):
        Actions(store, actor).add("Mine", ready=True)


def test_a_stopped_run_can_write_nothing_even_when_the_card_runs_again(act, store):
    card = act.add("Card", ready=True)
    with leases.engine(store) as engine:
        with store.write():
            stale = Journal(store, leases.take(store, card, engine))
        act.move(card.id, Status.BACKLOG)
        with store.write():
            leases.take(store, act.move(card.id, Status.READY), engine)
        with pytest.raises(LeaseLost):
            stale.submit("From the old run", cards.Verdict())
    assert cards.get(store, card.id).result is None


def test_a_file_made_then_deleted_was_never_there(act, store):
    card = act.add("Card")
    with store.write():
        changed_files.note(store, card.id, {"scratch": "made", "kept": "made", "old": "deleted"})
        changed_files.note(store, card.id, {"scratch": "deleted", "kept": "changed", "old": "made"})
    assert changed_files.of(store, card.id) == {"kept": "made", "old": "changed"}


def test_a_refused_move_has_a_cause_and_a_remedy(store, act):
    with pytest.raises(BadInput) as raised, store.write():
        workflow.move(store, act.add("Card"), Status.DONE, Actor.AGENT)
    assert (raised.value.cause, raised.value.remedy) == ("Only a person can accept a card", "ask them to approve it")
    assert str(raised.value) == str(workflow.refusal(Status.BACKLOG, Status.DONE, Actor.AGENT))


def test_a_clone_keeps_a_path_that_is_named_like_a_template(store, act):
    copy = copies.Copy(act.add("Card").id, "/a", "/b", "", [], "card", None, "1", "1", set_up={"mail_template": "2"})
    assert copies.find(store, copies.save(store, copy).card) == copy
