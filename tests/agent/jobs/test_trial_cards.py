"""Which cards a trial takes, and what it does with one that cannot be replayed."""

import pytest

from agent.actions import attempts, trial_cards
from agent.config import config_file
from agent.providers import prices
from agent.workspace.copies import starts
from board import cards
from board.cards import run_state
from board.db.events import Actor
from board.repair import deletion
from skills.library import repository_skills
from skills.proposals import trials
from tests.support.lessons import DEPLOY, propose, put_skill
from tests.support.repository import Repository
from tests.support.scripted import call, refusal, title_of
from tests.support.trials import HELPFUL, lesson, obedient, other_cards, source_card


@pytest.fixture
def runs_of(act, store, model, work, folder):
    def run(count, **policy):
        put_skill(store.home)
        model.script = lambda _: [call("write_file", path="built", content=str(len(model.requests))), "Done."]
        schedule = {"typed": "every 5 hours", **policy}
        card, made = act.add("Deploy the build", folder=str(folder), check="test -e built", schedule=schedule), []
        for _ in range(count):
            act.schedules.run_now(card.id)
            work()
            made.append(cards.get(store, store.value("SELECT max(id) FROM cards")))
            while not made[-1].accepted:
                made[-1] = work(act.approve(made[-1].id))
        return made

    return run


def test_the_runs_of_a_schedule_count_as_one_card_and_do_not_crowd_out_others(
    act, store, model, work, runs_of, tmp_path, monkeypatch
):
    monkeypatch.setattr(starts, "MOST_CARDS", 4)
    model.script = obedient
    ordinary = work(*other_cards(act, tmp_path, 1))
    runs = runs_of(4)
    proposal = lesson(act, act.add("Source"), HELPFUL)
    assert trial_cards.choose(store, proposal).keys() == {ordinary.id, runs[-1].id}
    act.skills.start_trial(proposal.id)
    with store.write():
        trials.skip(store, trials.find(store, proposal.id), runs[-1].id, "It cannot be judged")
    assert trial_cards.choose(store, proposal).keys() == {ordinary.id, runs[-1].id}
    act.reject(proposal.id)
    assert trial_cards.choose(store, lesson(act, runs[-1], "touch built")).keys() == {ordinary.id}


def test_a_run_that_a_first_command_set_off_is_not_replayed(act, store, runs_of):
    runs_of(1, first="echo The disk is full")
    assert trial_cards.choose(store, lesson(act, act.add("Source"), HELPFUL)) == {}


def test_other_attempts_at_a_lessons_own_card_are_no_other_cards(act, store, model, work, tmp_path):
    model.script = obedient
    source, other = map(work, other_cards(act, tmp_path, 2))
    for card in (source, other):
        work(attempts.start(act, card.id, model_name="scripted"))
    [chosen] = trial_cards.choose(store, lesson(act, source, HELPFUL))
    assert cards.summary(store, chosen).title == other.title


def test_replays_have_the_repositorys_allowed_skills(act, store, model, work, folder):
    house = DEPLOY.replace("name: deploy", "name: house")
    Repository(folder).commit("Add a skill", **{".claude/skills/house/SKILL.md": house})
    act.skills.decide_on(repository_skills.in_folders(store, [str(folder)]), allow=True)

    def script(request):
        if "- house:" not in request["messages"][1]["content"]:
            return ["I do not know how."] * 5
        return [call("skill_view", name="house"), call("terminal", command="touch built"), "Done."]

    model.script = script
    work(act.add("Deploy the service", folder=str(folder), check="test -e built", ready=True))
    proposal = propose(act, "create", "ship", content=DEPLOY.replace("name: deploy", "name: ship"))
    act.skills.start_trial(proposal.id)
    work()
    [tried] = trials.find(store, proposal.id).cards
    assert tried.before.passed and tried.before.runs[0].skills == ["house"]


@pytest.mark.parametrize("trouble", ["refused", "model is gone", "deleted", "start is gone"])
def test_one_card_that_cannot_be_replayed_does_not_stop_the_rest(act, store, home, model, work, tmp_path, trouble):
    prices.kept_at(model.url, "old").write_text("{}")
    config_file.change(
        home, {"profiles.shop.model": "old"} if trouble == "model is gone" else {"profiles.shop.budget": 5}
    )
    model.script = obedient
    good = work(*other_cards(act, tmp_path, 1))
    bad = work(source_card(act, tmp_path / "shop", "Deploy the shop", profile="shop"))
    proposal = lesson(act, act.add("Source"), HELPFUL)

    def script(request):
        if title_of(request) != bad.title:
            return obedient(request)
        if trouble == "deleted":
            deletion.remove(store, Actor.PERSON, bad.id)
            return call("todo", todos=[])
        return refusal(400, "The prompt was flagged") if trouble == "refused" else refusal(404, "model 'old' not found")

    model.script = script
    act.skills.start_trial(proposal.id)
    if trouble == "start is gone":
        (tmp_path / "shop").rename(tmp_path / "moved")
        with store.write():
            run_state.put(store, bad.id, "pruned", True)
    work()
    trial = trials.find(store, proposal.id)
    assert trial.is_whole and trial.failure is None and [card.id for card in trial.cards] == [good.id]
    why = {"refused": "flagged", "model is gone": "has no model", "deleted": "", "start is gone": "no longer kept"}
    assert why[trouble] in " ".join(replay.skipped or "" for replay in trial.replays)


@pytest.mark.parametrize("status", [400, 503])
def test_a_model_that_fails_for_every_card_leaves_none_out(act, store, home, model, work, tmp_path, status):
    prices.kept_at(model.url, "own").write_text("{}")
    config_file.change(home, {"profiles.shop.model": "own", "agent.api_max_retries": 0})
    model.script = obedient
    work(other_cards(act, tmp_path, 2, profile="shop")[0])
    proposal = lesson(act, act.add("Source"), HELPFUL)
    model.script = lambda _: refusal(status, "Model unloaded")
    act.skills.start_trial(proposal.id)
    work()
    trial = trials.find(store, proposal.id)
    assert "Model unloaded" in trial.failure and [replay.is_due for replay in trial.replays] == [True] * 4
