"""A budget holds for a card's whole tree and for the steps that it is broken into."""

import itertools

import pytest

from agent.config import config_file
from board import cards
from board.statuses import Status
from tests.support.scripted import Say, call, costing, results, title_of

_numbers = itertools.count()


def busy(dollars):
    return costing(call("write_file", path=f"{next(_numbers)}.txt", content="x"), dollars)


def test_nothing_is_delegated_from_a_spent_budget(model, act, work, store):
    model.script = [costing(call("delegate_task", goal="Child"), 1.1)]
    parent = work(act.add("Parent", ready=True, max_cost=1))
    assert (parent.wait.kind, parent.subagents) == ("budget", [])


def test_a_budget_set_while_the_parent_waits_binds_its_subagent(model, act, work):
    def script(request):
        if title_of(request) == "Parent":
            return costing(call("delegate_task", goal="Child"), 0)
        return busy(0.5) if results(request) else costing(call("clarify", question="Go on?"), 0)

    model.script = script
    parent = work(act.add("Parent", ready=True))
    act.edit(parent.id, max_cost=1)
    act.comment(parent.subagents[0].id, "Yes")
    assert work(parent).usage.cost == 1
    act.approve(parent.subagents[0].id)
    assert work(parent).usage.cost == 2


def test_the_steps_of_a_card_share_its_budget(model, act, work, store):
    steps = Say(calls=[("kanban_create", {"title": f"Step {number}"}) for number in range(3)])
    model.script = [costing(steps, 0.2), costing("Split.", 0)]
    work(act.break_down(act.add("Rough", max_cost=1).id))
    assert [each.settings.max_cost for each in cards.select(store)] == pytest.approx([0.2, 0.2, 0.2, 0.4])


def test_a_budget_in_tokens_holds_where_the_server_counts_none(model, act, work, home):
    config_file.change(home, {"budget.card_tokens": 5000})
    model.script = lambda request: Say(calls=busy(0).calls, usage={"prompt_tokens": 0})
    card = work(act.add("Uncounted", ready=True))
    assert card.wait.kind == "budget" and card.usage.steps <= 3 and card.usage.cost is None


def test_the_breaker_sees_through_the_names_of_long_outputs(model, act, work, home):
    config_file.change(home, {"model.context_length": 200_000})
    model.script = [call("terminal", command="seq 1 20000")]
    card = work(act.add("Round and round", ready=True))
    assert (card.status, card.wait.kind, card.usage.steps) == (Status.BLOCKED, "loop", 5)
