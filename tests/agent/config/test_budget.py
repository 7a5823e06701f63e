"""Costs, and all that stops a run from spending more."""

from dataclasses import replace

import pytest

from agent.config import config_file
from board import cards
from board.cards.run_settings import ModelChoice
from board.db import events
from board.runs import leases, spending
from board.statuses import Status
from hermes_desktop.wording import card_wording
from tests.support.scripted import Say, call, costing, title_of
from tests.support.waiting import eventually


def steps(count, dollars=0.25):
    return [
        costing(each, dollars) for each in [*(call("search_files", pattern=str(at)) for at in range(count)), "Done."]
    ]


def test_an_unknown_price_is_not_zero(act, model, work, server):
    model.script = [Say("Done.", usage={"prompt_tokens": 100, "completion_tokens": 5})]
    card = work(act.add("Card", ready=True, max_cost=1))
    assert card.usage.cost is None and "price unknown" in card_wording.usage(card.usage) and "unknown" in card.warning


@pytest.mark.parametrize("setting", [{"budget.card": 0.5}, {"budget.card_tokens": 2000}])
def test_a_cards_budget_stops_it_and_can_be_raised(act, model, work, home, setting):
    config_file.change(home, setting)
    model.script = steps(3)
    card = work(act.add("Card", ready=True))
    assert (card.wait.kind, card.usage.cost, len(model.requests)) == ("budget", 0.5, 2)
    assert work(act.move(card.id, Status.READY)).wait.kind == "budget" and len(model.requests) == 2
    assert work(act.approve(card.id)).status is Status.REVIEW and len(model.requests) == 4


def test_the_days_budget_stops_one_card_and_holds_the_rest(act, model, work, home, store):
    config_file.change(home, {"budget.daily": 0.75, "engine.max_running": 1})
    model.script = steps(1)
    _, second, third = (act.add(title, ready=True) for title in "ABC")
    assert work(second).wait.kind == "daily" and spending.today(store).cost == 0.75
    assert "Today's budget" in work(third).reason and not model.of("C")
    act.approve(second.id)
    assert work(third).status is Status.REVIEW


def test_the_step_limit_counts_afresh_when_it_is_let_go_on(act, model, work, home):
    config_file.change(home, {"agent.max_turns": 3})
    model.script = steps(4)
    card = work(act.add("Card", ready=True))
    assert (card.wait.kind, len(model.requests)) == ("steps", 3)
    assert work(act.approve(card.id)).status is Status.REVIEW


@pytest.mark.parametrize("cycle", [1, 2])
def test_the_breaker_stops_a_run_that_repeats_itself(act, model, work, cycle):
    model.script = [call("read_file", path=f"absent-{at % cycle}") for at in range(5 * cycle + 1)] + ["Done."]
    card = work(act.add("Card", ready=True))
    assert (card.wait.kind, len(model.requests)) == ("loop", 5 * cycle)
    assert work(act.approve(card.id)).status is Status.REVIEW


def test_the_same_call_with_new_results_is_no_loop(act, model, work):
    model.script = [call("terminal", command="echo x >> a; wc -l a")] * 7 + ["Done."]
    assert work(act.add("Card", ready=True)).status is Status.REVIEW


def test_pause_all_keeps_the_reply_in_flight_and_starts_nothing(act, model, spawn, store, folder):
    gate = model.hold()
    model.script = [Say(calls=[("write_file", {"path": "a", "content": ""})], hold=gate), "Done."]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    spawn("serve")
    eventually(lambda: model.requests)
    act.pause()
    act.add("Later", ready=True)
    gate.set()
    eventually(lambda: not leases.slots_taken(store))
    assert {each.reason for each in cards.select(store)} == {"Everything is paused"}
    assert len(model.requests) == 1 and not (folder / "a").exists()
    act.resume()
    eventually(lambda: cards.get(store, card.id).result)
    assert len(model.of("Card")) == 2 and (folder / "a").exists()


def test_an_idle_board_makes_no_request(act, model, work, store):
    model.script = [call("clarify", question="Which?")]
    work(act.add("Asks", ready=True))
    act.comment(act.add("Unstarted").id, "A note")
    act.add("Waits", ready=True, after=[1])
    seen = events.last_id(store)
    work()
    assert len(model.requests) == 1 and {event.kind for event in events.after(store, seen)} <= {"engine"}


def notes(store, card):
    return [event.text for event in events.after(store, 0, card.id) if isinstance(event, events.Note)]


def test_by_default_a_card_asks_at_ten_dollars_and_the_person_chooses_the_next_amount(act, model, work, store, cli):
    model.script = steps(9, dollars=4)
    card = work(act.add("Card", ready=True))
    assert (card.usage.cost, card_wording.lift(card.wait)) == (12, "Raise budget to $20")
    assert cli.json("show", card.id)["needs"]["raise_to"] == 20
    assert "$12.00 is spent already" in cli("approve", card.id, "--budget", "11").stderr
    assert "must be an amount" in cli("approve", card.id, "--budget", "lots").stderr
    cli.json("approve", card.id, "--budget", "$15")
    assert (work(card).usage.cost, work(card).settings.max_cost) == (16, 15)
    assert work(act.approve(card.id)).settings.max_cost == 30
    [told] = notes(store, card)
    assert "more than $10.00, and all cards at $50.00 a day" in told


def test_by_default_the_day_asks_at_fifty_dollars(act, model, work, home, store):
    config_file.change(home, {"engine.max_running": 1})
    model.script = steps(0, dollars=9)
    added = [act.add(f"Card {number}", ready=True) for number in range(9)]
    assert work(added[6]).wait.raise_to == 100 and spending.today(store).cost == 54
    act.raise_budget(added[6].id, "65")
    assert "$65.00 is spent" in work(added[8]).reason and spending.today(store).cost == 72


def test_fifty_subagents_together_keep_to_the_default(act, model, work, store):
    crowd = costing(call("delegate_task", tasks=[{"goal": f"Part {number}"} for number in range(50)]), 0.1)
    model.script = lambda request: [crowd, *steps(300, 0.5)] if title_of(request) == "Card" else steps(300, 0.5)
    card = work(act.add("Card", ready=True))
    assert card.wait.kind == "budget" and 10 <= spending.today(store).cost <= 12.1


@pytest.mark.parametrize(
    ("is_hosted", "cost", "stops"), [(True, None, True), (False, None, False), (True, 0.01, False)]
)
def test_by_default_tokens_limit_only_a_hosted_model_with_no_price(
    act, model, work, monkeypatch, is_hosted, cost, stops
):
    monkeypatch.setattr(spending, "is_hosted", lambda model: is_hosted)
    usage = {"prompt_tokens": 3000, "completion_tokens": 5_997_000} | ({"cost": cost} if cost else {})
    model.script = [replace(step, usage=usage) for step in steps(2)]
    card = work(act.add("Card", ready=True))
    assert (card.status is Status.BLOCKED) == stops and "price" not in (card.warning or "")
    if stops:
        assert (
            "10,000,000 tokens is spent" in card.reason
            and card_wording.lift(card.wait) == "Raise budget to 20.0M tokens"
        )
        assert work(act.approve(card.id)).status is Status.REVIEW
        model.script = [replace(step, usage=usage) for step in steps(0)]
        later = [work(act.add("More", ready=True)) for _ in range(7)]
        assert [card.wait and card.wait.kind for card in later] == [*[None] * 6, "daily"]
        assert work(act.approve(later[-1].id)).status is Status.REVIEW


def test_which_servers_count_as_hosted():
    own = ["", "http://localhost:1/v1", "http://[::1]/", "http://192.168.1.5:8080", "http://box/v1", "http://box.local"]
    assert [spending.is_hosted(ModelChoice("m", url)) for url in [*own, "https://api.example.com/v1"]] == [
        *[False] * 6,
        True,
    ]
