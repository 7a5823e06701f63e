import threading
import time
from contextlib import closing

import pytest

from agent.config import config_file
from agent.providers import http
from agent.run import retries
from board import cards
from board.cards import live, transcripts
from board.db import events
from board.statuses import Status
from tests.support.scripted import Raw, Say, ScriptedServer, by_title, call, in_turn, refusal
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_DELAY", 0.001)
    monkeypatch.setattr(retries, "LONGEST_DELAY", 0.01)


def test_an_overload_and_a_dead_stream_are_tried_again_unchanged(act, model, work, store):
    half = Raw('data: {"choices": [{"delta": {"content": "Half"}}]}\n\n', content_type="text/event-stream")
    model.script = in_turn(refusal(503, "Overloaded"), half, "Whole.")
    card = work(act.add("Card", ready=True))
    assert len(set(model.bodies)) == 1 and [each.text for each in transcripts.messages(store, card.id)] == ["Whole."]


def test_retry_after_is_kept_and_shown_on_the_card(act, model, spawn, store):
    asked = []
    replies = in_turn(refusal(429, "Slow down", Retry_After="2"), "Done.")
    model.script = lambda request: asked.append(time.monotonic()) or replies(request)
    card = act.add("Card", ready=True)
    spawn("serve")
    eventually(lambda: any(piece.text.startswith("Trying again in") for piece in live.after(store, 0)))
    eventually(lambda: cards.get(store, card.id).result)
    assert asked[1] - asked[0] >= 2


def test_it_gives_up_in_the_end(act, model, work):
    model.script = refusal(500, "Broken")
    card = work(act.add("Card", ready=True))
    assert (card.wait.kind, len(model.requests)) == ("model", 1 + retries.RETRIES)


@pytest.mark.parametrize("reply", [refusal(401, "Incorrect API key"), refusal(402, "Insufficient credits")])
def test_a_refused_account_holds_the_queue(act, model, work, home, store, reply):
    config_file.change(home, {"engine.max_running": 2})
    model.script = reply
    for title in "ABCDE":
        act.add(title, ready=True)
    work()
    [asking], held = cards.select(store, Status.BLOCKED), cards.select(store, Status.READY)
    assert len(model.requests) == 2 and len(held) == 4 and all(f"Held until #{asking.id}" in c.reason for c in held)
    model.script = "Done."
    work(act.move(asking.id, Status.READY))
    assert len(cards.select(store, Status.REVIEW)) == 5


def test_going_offline_waits_for_as_long_as_it_takes(act, model, work, monkeypatch):
    work(act.add("Earlier", ready=True))
    monkeypatch.setattr(http, "is_local", lambda url: False)
    waits, wait, back = [], retries.RetryingProvider._wait, []

    async def come_back_late(*arguments):
        waits.append(await wait(*arguments))
        if len(waits) == 3 * retries.RETRIES_IN_MID_RUN:
            back.append(ScriptedServer(model.port))

    monkeypatch.setattr(retries.RetryingProvider, "_wait", come_back_late)
    model.close()
    assert work(act.add("Card", ready=True)).status is Status.REVIEW
    back.pop().close()


def test_the_fallback_goes_on_with_the_same_conversation(act, model, server, work, home, store):
    config_file.change(home, {"fallback_providers": f"{server.url} spare"})
    model.script = [call("terminal", command="echo found it"), refusal(503, "Overloaded")]
    card = work(act.add("Card", ready=True))
    [request] = server.requests
    assert card.status is Status.REVIEW and (request["model"], request["messages"][-1]["content"]) == (
        "spare",
        "found it",
    )
    assert any("falling back to spare" in str(event.data) for event in events.after(store, 0))


def test_empty_replies_are_not_a_result(act, model, work):
    model.script = in_turn("", "", "At last.")
    assert work(act.add("Card", ready=True)).result == "At last."
    model.script = ""
    assert "empty replies" in work(act.add("Mute", ready=True)).reason


def test_an_answer_that_is_cut_off_is_continued(act, model, work):
    model.script = [Say("The first ha", finish="length"), "lf and the second."]
    assert work(act.add("Card", ready=True)).result == "The first half and the second."


def test_a_window_guessed_while_the_server_was_down_is_asked_for_again(act, home, work):
    with closing(ScriptedServer()) as gone:
        config_file.change(home, {"model.base_url": gone.url, "model.default": "scripted"})
    card = work(act.add("Early", ready=True))
    with closing(ScriptedServer(gone.port)) as server:
        server.pages["/v1/models"] = {"data": [{"id": "scripted", "max_model_len": 16384}]}
        assert work(act.move(card.id, Status.READY)).status is Status.REVIEW
    assert transcripts.session(act.store, card.id).window == 16384


def test_after_an_empty_balance_a_subagent_goes_on_with_the_model_chosen_next(model, server, act, work, home):
    model.script = by_title({"Parent": [call("delegate_task", goal="Child"), "Done."], "Child": refusal(402, "No")})
    [child] = work(act.add("Parent", ready=True)).subagents
    config_file.change(home, {"model.base_url": server.url})
    assert work(act.move(child.id, Status.READY)).status is Status.DONE and len(server.requests) == 1


def test_offline_with_a_fallback_waits_for_the_first_choice(act, work, home, store, dead_url, monkeypatch):
    monkeypatch.setattr(http, "is_local", lambda url: False)
    with closing(ScriptedServer()) as gone:
        chosen = {"model.base_url": gone.url, "model.default": "scripted", "model.context_length": 32768}
        config_file.change(home, chosen | {"fallback_providers": f"{dead_url} spare"})
        work(act.add("Online", ready=True))
    card, back = act.add("Offline", ready=True), []

    def come_back():
        eventually(lambda: store.value("SELECT count(*) FROM sessions WHERE card_id = ?", card.id) == 3)
        store.close()
        back.append(ScriptedServer(gone.port))

    threading.Thread(target=come_back).start()
    assert work(card).status is Status.REVIEW and len(back[0].requests) == 1
    back[0].close()
