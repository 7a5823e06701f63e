"""What a card was given reaches whoever goes on with it: after a summary, a breakdown, or a join in a plan."""

import json
from pathlib import Path

import pytest

from agent.config import config_file
from board import cards
from board.statuses import Status
from tests.support.scripted import Say, by_title, call, results
from tests.support.strict import Strict


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "spec.txt").write_text("The specification")
    return str(tmp_path / "spec.txt")


def test_breaking_a_card_down_keeps_what_it_was_given(model, act, work, spec, folder):
    model.script = by_title({"Rough": [call("kanban_create", title="Step"), "Split."]})
    act.approve(work(act.add("Earlier", ready=True)).id)
    rough = act.add("Rough", attach=[spec], after=[1], folder=str(folder))
    act.comment(rough.id, "Never touch production")
    work(act.break_down(rough.id))
    model.script = by_title({})
    work(act.start_plan(rough.id))
    work(act.approve(3))
    for title in ("Step", "Rough"):
        told = json.dumps(model.of(title)[-1])
        assert "attachments/spec.txt" in told and "Never touch production" in told and "Earlier is done." in told


def test_a_step_cannot_wait_for_what_comes_after_its_card(model, act, work):
    rough = act.add("Rough")
    later = act.add("Later", after=[rough.id])
    model.script = [call("kanban_create", title="Step", parents=[later.id]), "Split."]
    assert work(act.break_down(rough.id)).status is Status.BACKLOG
    assert "comes after this card" in results(model.requests[-1])[0]


def test_a_follow_up_does_not_get_the_end_of_a_plan_accepted(model, act, work):
    end = act.add("End", after=[act.add("Start").id], accepts_steps=True)
    model.script = by_title({"End": [call("kanban_create", title="Follow up", parents=[end.id]), "Done."]})
    assert work(act.start_plan(end.id)).status is Status.REVIEW


def test_where_branches_join_a_changed_file_wins_over_an_inherited_one(model, act, work):
    first = act.add("First")
    branches = [act.add(title, after=[first.id]).id for title in ("Leave", "Fix")]
    join = act.add("Join", after=branches, accepts_steps=True)
    versions = {"First": "old", "Fix": "new"}
    model.script = by_title({k: [call("write_file", path="app.py", content=v), "Done."] for k, v in versions.items()})
    assert Path(work(act.start_plan(join.id)).workspace, "app.py").read_text() == "new"


def test_a_prerequisite_that_is_redone_is_waited_for_and_told_again(model, act, work, store):
    model.script = by_title({"First": ["One.", "The second try."]})
    first, then = act.add("First", ready=True), act.add("Then", after=[1], ready=True)
    work(act.approve(work(first).id))
    act.move(first.id, Status.READY)
    assert work(act.move(then.id, Status.READY)).waits_for == [first.id]
    work(act.approve(first.id))
    assert "The second try." in json.dumps(model.of("Then")[-1]) and cards.get(store, then.id).status is Status.REVIEW


def test_an_answer_that_was_cut_off_is_whole_though_a_summary_came_between(model, act, work, home):
    config_file.change(home, {"model.context_length": 8192})
    model.script = Strict(8192, [Say("Start " + "word " * 2800, finish="length"), "the end."])
    result = work(act.add("Write at length", ready=True)).result
    assert result.startswith("Start ") and result.endswith("word the end.")


def test_an_attachment_kept_outside_the_folder_is_not_called_missing(model, act, work, spec, folder):
    model.script = ["I read spec.txt."]
    assert work(act.add("Read", ready=True, folder=str(folder), attach=[spec])).verdict.missing == []
