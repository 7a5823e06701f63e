"""A run across restarts, sleep and take-overs."""

import json
import os
import signal
from itertools import pairwise

import pytest

from agent.config import config_file
from agent.providers.builtin import server as built_in
from board import cards
from board.cards import transcripts
from board.runs import heartbeats, leases
from board.statuses import Status
from tests.support.real_model import MODEL, real_model_home
from tests.support.scripted import Say, call, results
from tests.support.waiting import eventually


def test_a_question_a_restart_and_the_answer(act, model, spawn, store, cli, folder):
    model.script = [
        call("terminal", command="echo once >> log; COLOR=red"),
        call("clarify", question="Which size?"),
        call("terminal", command="echo $COLOR"),
        "Done.",
    ]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    engine = spawn("serve")
    eventually(lambda: cards.get(store, card.id).wait)
    engine.kill()
    engine.wait()
    cli.json("comment", card.id, "Large")
    assert [each["status"] for each in cli.json("run")] == ["review"]
    assert results(model.requests[-1])[1:] == ["Large", "red"] and (folder / "log").read_text() == "once\n"
    assert len(model.requests) == 4 and model.requests[2]["messages"][:4] == model.requests[1]["messages"]


@pytest.fixture
def asleep(act, model, spawn, store):
    """An engine that was put to sleep in mid-reply, beside a second one."""
    gate = model.hold()
    model.script = [Say("From the sleeper.", hold=gate)]
    card, sleeper = act.add("Card", ready=True), spawn("serve")
    eventually(lambda: model.requests and store.value("SELECT 1 FROM live WHERE kind = 'text'"))
    with store.write():  # So that it does not fall asleep inside a transaction.
        sleeper.send_signal(signal.SIGSTOP)
    for beat in store.home.root.glob("run/*.beat"):
        os.utime(beat, (0, 0))
    gate.set()
    model.script = ["From the other."]
    spawn("serve")
    eventually(lambda: len(leases.living_engines(store)) == 2)
    yield card, sleeper
    sleeper.send_signal(signal.SIGCONT)


def test_a_sleeping_engine_keeps_its_card(asleep, act, store, model, cli):
    card, sleeper = asleep
    other = act.add("Other", ready=True)
    eventually(lambda: cards.get(store, other.id).result)
    assert cli.json("show", card.id)["reason"] == heartbeats.NOT_RESPONDING
    sleeper.send_signal(signal.SIGCONT)
    assert eventually(lambda: cards.get(store, card.id).result) == "From the sleeper." and len(model.of("Card")) == 1


def test_once_taken_over_it_can_write_no_more(asleep, store, cli):
    card, sleeper = asleep
    cli.json("move", card.id, "ready")
    eventually(lambda: cards.get(store, card.id).result)
    sleeper.send_signal(signal.SIGCONT)
    eventually(lambda: all(beat.stat().st_mtime for beat in store.home.root.glob("run/*.beat")))
    sleeper.terminate()
    sleeper.wait()
    assert [each.text for each in transcripts.messages(store, card.id)] == ["From the other."]


@pytest.mark.real_model
@pytest.mark.timeout(600)
def test_llama_cpp_has_each_request_cached_for_the_next_across_a_restart(act, home, store, spawn):
    config_file.choose_model(real_model_home(home), "builtin", MODEL.name)
    card = act.add("Write the word hello to greeting.txt", ready=True)
    try:
        for comment in ("Now write the word bye to farewell.txt", None):
            engine = spawn("serve")
            eventually(lambda: cards.get(store, card.id).status in (Status.REVIEW, Status.BLOCKED), 280)
            engine.kill()
            engine.wait()
            if comment:
                before = cards.get(store, card.id).usage.steps
                act.comment(card.id, comment)
                act.move(card.id, Status.READY)
    finally:
        built_in.stop(home)
    counts = store.rows("SELECT input_tokens, cached_tokens FROM spending ORDER BY id")
    shares = [round(cached / earlier, 2) for (earlier, _), (_, cached) in pairwise(counts)]
    print(f"Cached, as a share of the request before: {json.dumps(shares)}; the restart came after step {before}")
    assert 2 <= before < len(counts) and min(shares) >= 0.9
