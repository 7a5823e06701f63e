import time

import pytest

from agent.actions import skills as skill_actions
from agent.config import config_file
from board import cards
from board.statuses import Status
from skills import curator
from skills.library import skill_index, track_record
from skills.proposals import proposals
from tests.support.lessons import DEPLOY, open_proposals, propose, put_skill
from tests.support.scripted import call


def age(store, **days):
    for name in days:
        put_skill(store.home, name)
    skill_actions.refresh(store)
    for name, each in days.items():
        store.execute("UPDATE skills SET touched_at = ? WHERE name = ?", time.time() - each * 86_400, name)


def states(store):
    return {each.name: each.state for each in skill_index.every(store)}


def test_it_marks_at_30_days_proposes_at_90_spares_and_rolls_back(act, store):
    age(store, fresh=29, idle=31, old=91, pinned=200, scheduled=200)
    act.skills.mark("pinned", pinned=True)
    store.update("cards", act.add("Weekly", skills=["scheduled"]).id, kind="recurring")
    done = act.skills.curate()
    assert done.stale == ["idle", "old"] and [each.title for each in open_proposals(store)] == ["old"]
    act.approve(done.cards[0])
    assert states(store)["old"] == "archived" and (store.home.root / "skills/old/SKILL.md").exists()
    act.skills.roll_back_curation()
    assert set(states(store).values()) == {"active"} and open_proposals(store) == []


def test_it_does_not_flood_review_or_ask_twice(act, store):
    age(store, **{f"old-{number}": 100 for number in range(7)})
    for card_id in (first := act.skills.curate().cards):
        act.reject(card_id)
    assert len(first) == 5 and len(act.skills.curate().cards) == 2


def test_it_is_due_weekly_and_only_when_idle(act, store, model, work):
    age(store, old=100)
    assert not curator.is_due(store, 168, 2)
    store.execute("UPDATE skill_versions SET at = at - 8 * 86400")
    act.schedules.run_now(act.add("Note the price", schedule={"typed": "every 30m"}).id)
    work()
    assert model.requests and curator.is_due(store, 168, 2)
    work(act.add("Busy", ready=True))
    assert not curator.is_due(store, 168, 2)


def test_an_idle_engine_runs_it(store, model, spawn):
    from tests.support.waiting import eventually

    age(store, old=100)
    store.execute("UPDATE skill_versions SET at = at - 8 * 86400")
    spawn("serve")
    eventually(lambda: open_proposals(store))
    assert model.requests == []


def test_a_merge_is_written_by_the_model_and_archives_the_other_when_approved(act, store, model, work):
    config_file.change(store.home, {"curator.consolidate": True})
    age(store, deploy=1, deploying=1)
    model.script = [DEPLOY.replace("Friday", "Friday or a holiday")]
    [merge] = act.skills.curate().cards
    assert work(cards.get(store, merge)).status is Status.REVIEW
    act.approve(merge)
    assert states(store) == {"deploy": "active", "deploying": "archived"}
    assert "or a holiday" in skill_index.text(store, skill_index.named(store, "deploy"))


@pytest.mark.parametrize(("had_a_good_version", "action"), [(True, "revert"), (False, "doubt")])
def test_a_skill_whose_cards_keep_coming_back_gets_one_review_card(act, store, model, work, had_a_good_version, action):
    path = put_skill(store.home)
    model.script = [call("skill_view", name="deploy"), "Done."]
    if had_a_good_version:
        act.approve(work(act.add("Good", ready=True)).id)
    act.approve(propose(act, old_string="30", new_string="0").id)
    for count in range(1, 5):
        act.move(work(act.add("Bad", ready=True)).id, Status.READY)
        assert len(open_proposals(store)) == (count >= 3)
    [review] = open_proposals(store)
    records = track_record.of(store, skill_index.named(store, "deploy"))
    assert (len(records[2].sent_back), records[2].accepted, proposals.get(store, review.id).action) == (4, [], action)
    act.approve(review.id)
    assert ("Wait 30" in path.read_text()) if had_a_good_version else states(store)["deploy"] == "archived"


def test_its_proposal_goes_once_the_skill_is_pinned(act, store):
    age(store, old=100)
    act.skills.curate()
    act.skills.mark("old", pinned=True)
    assert open_proposals(store) == []


def test_a_new_version_is_questioned_again_after_a_rejection(act, store, model, work):
    path = put_skill(store.home)
    model.script = [call("skill_view", name="deploy"), "Done."]
    for edit in ("One.", "Two."):
        path.write_text(DEPLOY + edit)
        for _ in range(3):
            act.move(work(act.add("Bad", ready=True)).id, Status.READY)
        [review] = open_proposals(store)
        act.reject(review.id)
