"""Trials that nobody asks for."""

import json
import time
from contextlib import closing

import pytest
import time_machine

from agent.actions import trial_budget
from agent.config import config_file
from agent.jobs import idle_plan
from agent.providers import prices
from board import cards
from board.cards import holds, inbox
from board.db.events import Actor
from board.db.store import Store
from board.home import Home
from board.runs import jobs, queue, spending
from board.statuses import Status
from hermes_desktop.wording import trial_wording
from skills import curator
from skills.library import skill_index
from skills.proposals import proposals, trials
from skills.proposals.replays import Run
from tests.support.lessons import DEPLOY, propose, put_skill, remember
from tests.support.scripted import Say, call, costing, replies_in, title_of
from tests.support.trials import HARMFUL, HELPFUL, STEP, lesson, obedient, other_cards, source_card


@pytest.fixture
def past(act, model, work, tmp_path):
    model.script = obedient
    made = other_cards(act, tmp_path, 3)
    work()
    return made


def revising(command):
    def script(request):
        is_revision = request["messages"][0]["content"].startswith("You revise")
        return DEPLOY.replace(STEP, f"Run `{command}`") if is_revision else obedient(request)

    return script


def test_a_change_that_harms_is_revised_once_and_a_proven_one_comes_first_but_is_not_applied(
    past, act, store, model, serve_until
):
    older, proposal = remember(act, "Deploys are on Mondays."), lesson(act, act.add("Source"), HARMFUL)
    model.script = revising(HELPFUL)
    serve_until(lambda: (trial := trials.find(store, proposal.id)) and trial.verdict == "helps")
    [revision] = [json.dumps(request) for request in model.requests if "You revise" in json.dumps(request)]
    assert "Deploy to site 1" in revision and HARMFUL in revision and "Without it" in revision
    assert [item.card for item in inbox.items(store) if item.group == "lessons"] == [proposal.id, older.id]
    assert STEP in skill_index.text(store, skill_index.named(store, "deploy"))
    names = [
        trial_wording.replay_name(one)
        for one, _ in trial_wording.replays_of(trials.find(store, proposal.id), past[0].id)
    ]
    assert names == ["Without it", "With the change", "With an earlier text"]


def test_one_that_cannot_be_mended_is_archived_with_its_replays_and_stays_once_restored(
    past, act, store, model, serve_until
):
    proposal = lesson(act, act.add("Source"), HARMFUL)
    model.script = revising(HARMFUL)
    serve_until(lambda: cards.summary(store, proposal.id).status is Status.ARCHIVED)
    assert "3 other cards did worse" in cards.summary(store, proposal.id).reason
    assert trials.find(store, proposal.id).verdict == "harms"
    act.move(proposal.id, Status.REVIEW)
    idle_plan.plan(store)
    assert cards.summary(store, proposal.id).status is Status.REVIEW and not store.rows("SELECT * FROM jobs")


@pytest.mark.parametrize("meanwhile", ["edit", "network", "approve"])
def test_what_the_person_has_done_meanwhile_is_not_overridden(past, act, store, model, serve_until, meanwhile):
    proposal = lesson(act, act.add("Source"), HARMFUL)
    act.skills.start_trial(proposal.id, network=meanwhile == "network")
    if meanwhile == "approve":
        act.approve(proposal.id)
        assert "left Review" in trials.find(store, proposal.id).failure and not store.rows("SELECT * FROM jobs")
        return
    with store.write():
        trial = trials.find(store, proposal.id)
        for replay in trial.replays:
            passed = meanwhile == "network" or not replay.has_change
            trials.add_run(store, trial, replay, "", Run(passed, None, 3, 0, 0, True, 0, ""), set())
        trials.end(store, proposal.id, Actor.AGENT)
        store.execute("DELETE FROM replays WHERE card_id = ? AND ?", past[0].id, meanwhile == "network")
    idle_plan.plan(store)
    assert store.column("SELECT kind FROM jobs") == ["revise"] * (meanwhile == "edit")
    act.comment(proposal.id, "Leave it to me.")
    model.requests.clear()
    serve_until(lambda: not store.rows("SELECT * FROM jobs"))
    assert not model.requests and cards.summary(store, proposal.id).revision == 1


def test_it_gives_way_to_a_real_card_goes_on_where_it_was_and_takes_in_later_cards(
    act, store, model, work, serve_until, tmp_path
):
    model.script = obedient
    first = work(*other_cards(act, tmp_path, 1))
    proposal, never, real_work = lesson(act, act.add("Source"), HELPFUL), model.hold(), model.hold()
    asked, urgent = [], []

    def script(request):
        if title_of(request) != first.title:
            return obedient(request) if real_work.is_set() else Say(calls=[("skills_list", {})], hold=real_work)
        asked.append((replies_in(request), real_work.is_set()))
        if len(asked) == 3:
            urgent.append(source_card(act, tmp_path / "urgent", "Deploy urgently"))
            return Say("Too late.", hold=never)
        return obedient(request)

    def is_whole():
        if urgent and not real_work.is_set() and replay_waits(store.home):
            assert "when the board is idle" in trial_wording.progress(store, trials.find(store, proposal.id))
            real_work.set()
        return (trial := trials.find(store, proposal.id)) and len(trial.cards) == 2 and trial.is_whole

    model.script = script
    serve_until(is_whole)
    assert asked[:4] == [(0, False), (1, False), (2, False), (2, True)]
    assert trials.find(store, proposal.id).count("better") == 2


def replay_waits(home):
    [state] = home.root.glob("trials/*/state.db")
    with closing(Store(Home(state.parent))) as inner:
        return cards.summary(inner, 1).status is Status.READY


def test_it_is_not_waited_for_and_leaves_its_place_to_a_trial_that_is_asked_for(past, act, store, model, serve_until):
    automatic, never = lesson(act, act.add("Source"), HELPFUL), model.hold()
    model.script = [Say("Too late.", hold=never)]
    model.requests.clear()
    asked_for = []

    def is_replaced():
        if model.requests and not asked_for:
            assert not queue.is_busy(store)
            asked_for.append(propose(act, "create", "ship", content=DEPLOY.replace("name: deploy", "name: ship")))
            act.skills.start_trial(asked_for[0].id)
        return asked_for and jobs.is_taken(store, "trial", asked_for[0].id)

    serve_until(is_replaced)
    assert jobs.is_open(store, "trial", automatic.id)


def test_after_a_pause_it_goes_on_with_the_model_that_was_chosen_meanwhile(
    act, store, home, model, server, work, serve_until, tmp_path
):
    model.script = server.script = obedient
    work(*other_cards(act, tmp_path, 1))
    proposal, held = lesson(act, act.add("Source"), HELPFUL), model.hold()
    prices.kept_at(server.url, "scripted").write_text("{}")
    model.script = [Say(calls=[("skills_list", {})], hold=held)]
    model.requests.clear()

    def is_whole():
        if model.requests and not held.is_set():
            act.pause()
            config_file.change(home, {"model.base_url": server.url})
            act.resume()
            held.set()
        return (trial := trials.find(store, proposal.id)) and trial.is_whole

    serve_until(is_whole)
    assert len(model.requests) <= 2 and trials.find(store, proposal.id).count("better") == 1


def test_a_replay_that_ends_during_a_pause_is_judged_only_afterwards(act, store, home, model, work, serve_until):
    model.script = lambda _: "It is teal."
    check = "while test -e hold; do touch checking; sleep 0.05; done"
    card = work(act.add("Name the deploy page's colour", check=check, ready=True))
    work(act.approve(work(act.move(card.id, Status.READY)).id))
    put_skill(home)
    lesson(act, act.add("Source"), HELPFUL)
    model.script = [call("write_file", path="hold", content=""), "It is red."]
    model.requests.clear()
    resumed_after = []

    def is_judged():
        if not (holds.is_paused(store) or resumed_after):
            for mark in list(home.root.glob("trials/*/workspaces/copy/checking")):
                act.pause()
                mark.with_name("hold").unlink()
        elif not (resumed_after or list(home.root.glob("trials/*"))):
            time.sleep(0.5)
            resumed_after.append(len(model.requests))
            act.resume()
        return "## The new result" in json.dumps(model.requests)

    serve_until(is_judged)
    assert resumed_after == [2]


def test_a_schedules_first_command_does_not_take_the_model_from_it(act, store, model, serve_until):
    card = act.add("Watch the site", schedule={"typed": "every 5 hours", "first": "sleep 60"})
    act.schedules.run_now(card.id)
    seen = []

    def is_running():
        seen.append((queue.is_idle(store), queue.needs_a_model(store)))
        return store.value("SELECT 1 FROM leases")

    serve_until(is_running)
    assert seen[-1] == (False, False)


@pytest.mark.parametrize("failure", [None, "The server is down."])
def test_one_that_did_not_finish_is_taken_up_again_soon(past, act, store, failure):
    """With no failure, as after an import."""
    proposal = lesson(act, act.add("Source"), HELPFUL)
    idle_plan.plan(store)
    with store.write():
        trials.end(store, proposal.id, Actor.AGENT, failure)
    idle_plan.plan(store)
    assert jobs.is_open(store, "trial", proposal.id) == (failure is None)
    with time_machine.travel(time.time() + 301):
        idle_plan.plan(store)
    assert jobs.is_open(store, "trial", proposal.id)


def test_with_no_budget_it_runs_on_the_cards_that_cost_nothing(past, act, store, model, work, tmp_path):
    prices.kept_at(model.url, "large").write_text("{}")
    model.script = lambda request: [costing(reply, 0.01) for reply in obedient(request)]
    work(source_card(act, tmp_path / "paid", model_name="large"))
    proposal = lesson(act, act.add("Source"), HELPFUL)
    idle_plan.plan(store)
    assert trials.find(store, proposal.id).planned.keys() == {card.id for card in past}


def test_a_card_that_was_too_costly_is_tried_once_the_budget_is_raised(act, store, model, work, serve_until, tmp_path):
    model.script = lambda request: [costing(reply, 0.25) for reply in obedient(request)]
    work(*other_cards(act, tmp_path, 1))
    proposal = lesson(act, act.add("Source"), HELPFUL)
    act.skills.set_trial_budget(0.5)
    serve_until(lambda: (trial := trials.find(store, proposal.id)) and trial.is_whole)
    assert "daily budget of $0.50" in trials.find(store, proposal.id).replays[0].skipped
    act.skills.set_trial_budget(20)
    serve_until(lambda: trials.find(store, proposal.id).cards)
    assert trials.find(store, proposal.id).count("better") == 1


def test_a_revision_is_shown_only_the_cards_that_its_model_works(
    past, act, store, home, model, server, work, serve_until, tmp_path
):
    config_file.change(home, {"profiles.private.model": f"{server.url} local"})
    prices.kept_at(server.url, "local").write_text("{}")
    model.script = server.script = revising(HELPFUL)
    private = work(source_card(act, tmp_path / "private", profile="private"))
    proposal = lesson(act, act.add("Source"), HARMFUL)
    serve_until(lambda: cards.summary(store, proposal.id).revision > 1)
    assert private.title not in json.dumps(model.requests) and past[0].title not in json.dumps(server.requests)


def test_on_a_paid_model_it_shows_the_cost_and_keeps_to_the_budget_that_is_then_given(
    act, store, home, model, work, cli, serve_until, tmp_path
):
    model.script = [costing(call("terminal", command=HELPFUL), 0.25), costing("Done.", 0.25)]
    other_cards(act, tmp_path, 2)
    work()
    proposal = lesson(act, act.add("Source"), HELPFUL)
    idle_plan.plan(store)
    assert trials.find(store, proposal.id) is None
    offer = cli.json("show", proposal.id)["proposal"]["trial_offer"]
    assert (offer["cost"], offer["daily_budget"]) == (2, 3)

    act.skills.set_trial_budget(0.7)
    assert trial_budget.offer(store, cards.summary(store, proposal.id)) is None
    serve_until(lambda: store.value("SELECT 1 FROM jobs WHERE due_at > 0 AND engine_id IS NULL"))
    assert 0.7 <= spending.on_jobs_today(store, "trial")[0] <= 1 and trials.find(store, proposal.id).is_open

    act.skills.stop_trial(proposal.id)
    config_file.change(home, {"learning.daily_budget": 100})
    idle_plan.plan(store)
    assert not jobs.is_open(store, "trial", proposal.id)


@pytest.mark.parametrize("is_needed", [False, True])
def test_the_curator_proposes_dropping_a_skill_only_if_cards_do_as_well_without_it(
    act, store, home, model, work, serve_until, tmp_path, monkeypatch, is_needed
):
    monkeypatch.setattr(curator, "USED_BY", 3)
    doing = [call("terminal", command=HELPFUL), "Done."]

    def script(request):
        if "- deploy:" in request["messages"][1]["content"]:
            return [call("skill_view", name="deploy"), *doing]
        return ["I do not know how."] * 5 if is_needed else doing

    model.script = script
    made = other_cards(act, tmp_path, 3)
    work()
    for card in made:
        act.approve(card.id)
    work()
    assert act.skills.curate().cards == [] and inbox.items(store) == []
    [question] = proposals.waiting_for_evidence(store)
    serve_until(lambda: not proposals.waiting_for_evidence(store))
    assert cards.summary(store, question).status is (Status.ARCHIVED if is_needed else Status.REVIEW)
    summary = trial_wording.verdict(store, trials.find(store, question))[0]
    assert summary.startswith("Harms: 0 of 3" if is_needed else "Cards do as well without it: 3 of 3")
    act.skills.curate()
    assert not proposals.waiting_for_evidence(store) and not skill_index.named(store, "deploy").is_put_away
