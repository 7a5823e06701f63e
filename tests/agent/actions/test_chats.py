import time

import pytest
import time_machine

from agent.config import config_file
from agent.providers.builtin import server as built_in
from board import cards
from board.cards import boards, inbox, transcripts
from board.errors import BadInput
from board.runs import leases, queue
from board.statuses import COLUMNS, Status
from hermes_desktop.chat_input import ChatInput
from tests.support.real_model import MODEL, real_model_home
from tests.support.scripted import Say, call, results


@pytest.fixture
def talk(act):
    return ChatInput(act)


def reflections(model):
    return [each for each in model.requests if "Nothing to learn" in each["messages"][-1]["content"]]


def test_a_chat_is_in_no_column_and_takes_no_slot(talk, act, model, work, store, home):
    config_file.change(home, {"engine.max_running": 1})
    busy, waiting = act.add("Busy", ready=True), act.add("Waits", ready=True)
    with leases.engine(store) as other:
        with store.write():
            leases.take(store, busy, other)
        talk.submit("Hello")
        assert queue.next_card(store, has_a_slot=False) == talk.card_id
        with store.write():
            leases.take(store, cards.summary(store, talk.card_id), other)
        assert leases.slots_taken(store) == 1 and queue.next_card(store, has_a_slot=False) is None
    work()
    shown = [each.id for status in COLUMNS for each in cards.column(store, boards.every(store)[0].id, status, 9)]
    assert sorted(shown) == [busy.id, waiting.id] and sum(cards.counts(store).values()) == 2
    assert cards.get(store, talk.card_id).result == "Done."


def test_it_reflects_every_ten_turns_and_at_its_end(talk, model, work, home, store):
    config_file.change(home, {"learning.reflect": True})
    lesson = call("memory", target="user", content="Prefers tea to coffee")
    model.script = lambda request: lesson if reflections(model) and request is reflections(model)[-1] else "Yes."
    for turn in range(12):
        talk.submit(f"Turn {turn}: I prefer tea to coffee")
        work()
        assert len(reflections(model)) == (turn >= 9)
    talk.submit("/new")
    work()
    assert len(reflections(model)) == 2 and len(cards.select(store, Status.REVIEW, "memory")) == 1


def test_what_was_interrupted_is_not_done_later(talk, model, work, store, folder):
    talk.folder = str(folder)
    doomed = Say(calls=[("terminal", {"command": "rm -rf x"}), ("write_file", {"path": "a", "content": ""})])
    model.script = [doomed, "Fine."]
    talk.submit("Go")
    work()
    assert not cards.counts(store) and [item.card for item in inbox.items(store)] == [talk.card_id]
    assert "allowed or denied" in talk.submit("Hm").text
    talk.submit("/stop")
    talk.submit("Never mind")
    work()
    assert all("interrupted" in each for each in results(model.requests[-1])) and not list(folder.iterdir())
    assert model.requests[-1]["messages"][-1]["content"] == "Hm\n\nNever mind"


def test_a_subagents_question_is_answered_in_the_chat(talk, model, work, store):
    asks = [call("clarify", question="Which?"), "Did the blue one."]
    model.script = lambda request: (
        asks
        if "You are a subagent" in request["messages"][1]["content"]
        else [call("delegate_task", goal="Paint"), "Painted."]
    )
    talk.submit("Have it painted")
    work()
    talk.submit("Blue")
    work()
    assert cards.get(store, talk.card_id).result == "Painted." and ["Blue"] in map(results, model.requests)


def test_commands_change_this_chat_alone(talk, model, work, store, act):
    assert "scripted" in talk.submit("/model").text and talk.card_id is None
    talk.submit("/model other")
    talk.submit("/usr/bin/env is what?")
    work()
    assert talk.submit("/tools todo").text.startswith("✓ todo\n")
    talk.submit("More")
    work()
    assert [each["model"] for each in model.requests] == ["other"] * 2 and len(model.requests[-1]["tools"]) == 1
    assert "tidy-folder" in talk.submit("/skills tidy").text and "/refine" in talk.submit("/help").text
    made = cards.get(store, talk.submit("/card").card)
    assert (made.title, made.status) == ("More", Status.BACKLOG) and "/usr/bin/env" in made.body
    assert f"#{made.id} More" in talk.submit("/list").text and talk.submit(f"/run #{made.id}").card == made.id
    assert work(made).status is Status.REVIEW and model.requests[-1]["model"] == "scripted"
    for bad in ("/show x", "/show 99", f"/run {made.id}", f"/stop {made.id}", f"/run {talk.card_id}", "/tools nothing"):
        with pytest.raises(BadInput):
            talk.submit(bad)


def test_a_chat_is_told_once_of_a_new_day(talk, model, work):
    with time_machine.travel(time.mktime((2030, 1, 1, 12, 0, 0, 0, 0, -1))) as clock:
        for said, days in (("A", 0), ("B", 2), ("C", 0), ("D", 0)):
            talk.submit(said)
            work()
            clock.shift(days * 86_400)
    told = [each["content"] for each in model.requests[-1]["messages"][2:] if each["role"] == "user"]
    assert told == ["B", "[Today: Thursday 2030-01-03]\n\nC", "D"]


@pytest.mark.real_model
@pytest.mark.timeout(600)
def test_the_tiny_model_answers_rather_than_acts(talk, work, home, store):
    config_file.choose_model(real_model_home(home), "builtin", MODEL.name)
    with pytest.raises(BadInput, match="no built-in model"):
        talk.submit("/model nope")
    try:
        talk.submit("What is the capital of France?")
        work()
    finally:
        built_in.stop(home)
    assert "Paris" in cards.get(store, talk.card_id).result and not transcripts.session(store, talk.card_id).tools
