"""Cards that wait for a usage limit to reset."""

import asyncio
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from agent import providers
from agent.config import config_file
from agent.engine.engine import Engine
from agent.providers.base import UsageLimit
from agent.run import retries
from board import cards, dates
from board.cards import holds
from board.runs import leases, queue
from board.statuses import Status
from hermes_desktop.cli import follow
from tests.support.scripted import by_title, call, in_turn, refusal, title_of

HOUR = 3600


@pytest.fixture
def limit(monkeypatch, model, home):
    """While `resets_at` is set, the default model refuses every request after the first `allowed`."""
    limit, connect = SimpleNamespace(resets_at=time.time() + HOUR, refused=0, allowed=0), providers.connect
    config_file.change(home, {"engine.max_running": 1})

    def limited(choice, home, key):
        provider = connect(choice, home, key)

        async def complete(request, progress):
            if limit.resets_at is None or choice.name != "scripted" or len(model.requests) < limit.allowed:
                return await provider.complete(request, progress)
            limit.refused += 1
            raise UsageLimit("The plan's usage limit is reached", "wait", resets_at=limit.resets_at)

        return SimpleNamespace(limits=provider.limits, complete=complete)

    monkeypatch.setattr(providers, "connect", limited)
    return limit


@pytest.fixture
def settle(store):
    """Runs a new engine until all that is left waits."""

    def is_settled():
        is_leased = store.value("SELECT 1 FROM leases UNION ALL SELECT 1 FROM jobs WHERE due_at < ?", time.time())
        return not is_leased and queue.next_card(store) is None

    async def serve():
        engine = asyncio.create_task(Engine(store).serve())
        await asyncio.sleep(0)
        await follow.until(store, lambda: engine.done() or is_settled())
        engine.cancel()
        with suppress(asyncio.CancelledError):
            await engine

    def run(card=None):
        asyncio.run(serve())
        return card and cards.get(store, card.id)

    return run


def test_cards_wait_in_order_across_a_restart_while_others_go_on(act, limit, settle, server, store):
    for title in "ABC":
        act.add(title, ready=True)
    assert settle(act.add("Elsewhere", ready=True, model_name=f"{server.url} other")).status is Status.REVIEW
    settle()
    waiting = cards.select(store, Status.READY)
    assert [(card.title, card.waits_until) for card in waiting] == [(title, limit.resets_at) for title in "ABC"]
    assert (
        waiting[2].reason == f"Waits until {dates.today_or_later(limit.resets_at)}: The plan's usage limit is reached"
    )
    assert (limit.refused, leases.slots_taken(store), cards.select(store, Status.BLOCKED)) == (1, 0, [])
    assert queue.is_busy(store)


def test_they_go_on_when_the_wall_clock_has_passed_the_time(act, limit, settle, work, model, monkeypatch):
    limit.allowed, model.script = 1, [call("terminal", command="echo once >> count; cat count"), "Done."]
    card = settle(act.add("Card", ready=True))
    assert card.waits_until
    limit.resets_at, now = None, time.time
    monkeypatch.setattr(time, "time", lambda: now() + HOUR)  # As after a laptop's sleep.
    assert work(card).status is Status.REVIEW and model.requests[-1]["messages"][-1]["content"] == "once"


def test_a_subagent_waits_past_its_time_limit(act, limit, settle, work, model, home, store, monkeypatch):
    config_file.change(home, {"delegation.child_timeout_seconds": 600})
    limit.allowed, model.script = 1, by_title({"Parent": [call("delegate_task", goal="Child"), "Done."]})
    card = settle(act.add("Parent", ready=True))
    assert list(holds.timed(store)) == [card.subagents[0].id] and card.subagents[0].outcome is None
    limit.resets_at, now = None, time.time
    monkeypatch.setattr(time, "time", lambda: now() + HOUR)
    assert work(card).subagents[0].outcome == "result"


def test_a_parents_new_model_frees_its_subagents(act, limit, settle, model):
    tasks = [{"goal": "One"}, {"goal": "Two"}]
    limit.allowed, model.script = 1, by_title({"Parent": [call("delegate_task", tasks=tasks), "Done."]})
    card = settle(act.add("Parent", ready=True))
    assert settle(act.edit(card.id, model_name="other")).status is Status.REVIEW


def test_the_person_can_stop_retry_or_choose_another_model(act, limit, settle, store, model):
    stopped, changed, retried, behind = (act.add(title, ready=True) for title in "ABCD")
    settle()
    assert act.move(stopped.id, Status.BACKLOG).waits_until is None
    assert act.move(behind.id, Status.READY, "bottom").waits_until  # Only reordered.
    assert settle(act.edit(changed.id, model_name="other")).status is Status.REVIEW
    assert settle(act.move(retried.id, Status.READY)).waits_until and limit.refused == 2
    limit.resets_at = None
    settle(act.move(retried.id, Status.READY))
    assert [title_of(request) for request in model.requests] == ["B", "C", "D"] and not holds.timed(store)


def test_another_default_model_ends_the_wait(act, limit, settle, home):
    card = settle(act.add("Card", ready=True))
    config_file.change(home, {"model.default": "other"})
    assert settle(card).status is Status.REVIEW


def test_a_fallback_is_used_and_if_that_fails_the_card_waits(act, limit, settle, server, home):
    config_file.change(home, {"fallback_providers": f"{server.url} spare"})
    assert settle(act.add("Card", ready=True)).status is Status.REVIEW
    server.key = "not-given"
    assert settle(act.add("Card", ready=True)).waits_until == limit.resets_at


@pytest.mark.parametrize(("resets_at", "tries"), [(0, 1 + retries.RETRIES), (1e18, 1), (float("nan"), 1)])
def test_a_time_that_cannot_be_right_ends_in_needs_you(act, limit, work, store, monkeypatch, resets_at, tries):
    monkeypatch.setattr(retries, "FIRST_DELAY", 0.001)
    limit.resets_at = resets_at
    assert (work(act.add("Card", ready=True)).wait.kind, limit.refused, holds.every(store)) == ("model", tries, {})


def test_a_reflection_is_put_off_without_using_a_try(act, limit, settle, store):
    limit.allowed = 1
    card = settle(act.add("Card", ready=True))
    act.skills.refine(card.id, "")
    settle()
    [(failures, due_at)] = store.rows("SELECT failures, due_at FROM jobs")
    assert (failures, limit.refused) == (0, 1) and due_at >= limit.resets_at - 1


def test_the_command_line_says_until_when(act, limit, settle, cli, spawn):
    card = settle(act.add("Card", ready=True))
    shown = cli.json("show", card.id)
    assert shown["waits_until"] and shown["needs"] is None and card.reason in cli("list").stdout
    running = spawn("run", stderr=-1, stdout=-1)
    assert card.reason in running.stderr.readline()
    act.resume()
    assert running.wait(60) == 0 and cards.get(act.store, card.id).status is Status.REVIEW


def test_one_question_in_the_terminal_says_until_when_and_waits_for_its_answer(act, model, spawn):
    model.script = in_turn(refusal(429, "Usage limit reached", Retry_After=str(HOUR)), "Hello.")
    running = spawn("chat", "-q", "Hi", stderr=-1, stdout=-1)
    assert any(line.startswith("Waits until") for line in running.stderr)
    act.resume()
    assert (running.wait(60), running.stdout.read()) == (0, "Hello.\n")
