import pytest

from agent.config import config_file
from board import cards
from board.runs import changed_files, leases
from board.statuses import Status
from tests.support.scripted import Say, by_title, call, costing, refusal, results
from tests.support.waiting import eventually, is_alive, pids_in


def delegate(*goals, **each):
    return call("delegate_task", tasks=[{"goal": goal, **each} for goal in goals])


def tools_of(request):
    return {tool["function"]["name"] for tool in request.get("tools", [])}


def test_with_one_slot_a_parent_hears_of_a_result_a_failure_and_a_hang(act, model, work, home, store):
    config_file.change(home, {"engine.max_running": 1, "delegation.child_timeout_seconds": 2})
    model.script = by_title(
        {
            "Parent": [delegate("Succeed", "Fail", "Hang"), "All heard."],
            "Fail": refusal(400, "That was refused"),
            "Hang": Say("Hm", hold=model.hold()),
        }
    )
    parent = work(act.add("Parent", ready=True))
    assert parent.status is Status.REVIEW
    assert [child.outcome for child in parent.subagents] == ["result", "failed", "timeout"]
    [told] = results(model.of("Parent")[-1])
    assert "(Succeed) finished.\nSucceed is done." in told and "(Hang) timed out" in told
    assert "(Fail) failed" in told and "That was refused" in told
    assert cards.column(store, parent.board_id, Status.BLOCKED, 10) == []  # Their parent has dealt with them.


def test_they_run_side_by_side_while_the_parent_holds_no_slot(act, model, spawn, store):
    gate = model.hold()
    busy = Say("Busy", hold=gate)
    twins = Say(calls=[("delegate_task", {"goal": "A"}), ("delegate_task", {"goal": "B"})])
    model.script = by_title({"Parent": [twins, "Done."], "A": busy, "B": busy})
    parent = act.add("Parent", ready=True)
    spawn("serve")
    eventually(lambda: model.of("A") and model.of("B"))
    assert leases.slots_taken(store) == 2 and cards.get(store, parent.id).status is Status.RUNNING
    gate.set()
    eventually(lambda: cards.get(store, parent.id).status is Status.REVIEW)
    assert ["(A)" in told for told in results(model.of("Parent")[-1])] == [True, False]


def test_a_child_has_a_fresh_context_the_shared_folder_and_no_more_tools(act, model, work, home, store, folder):
    config_file.change(home, {"delegation.model": "cheap"})
    asked = delegate("Child", context="Use blue.", toolsets=["file", "terminal"])
    model.script = by_title({"Parent": [asked, "Done."], "Child": [call("write_file", path="a", content="1"), "Ok."]})
    parent = work(
        act.add(
            "Parent",
            body="A secret plan",
            ready=True,
            folder=str(folder),
            in_place=True,
            toolsets=("file", "delegation"),
        )
    )
    first = model.of("Child")[0]
    assert "Use blue." in str(first) and "secret plan" not in str(first) and len(first["messages"]) == 2
    assert tools_of(first) == {"read_file", "write_file", "patch", "search_files"} and first["model"] == "cheap"
    assert (folder / "a").read_text() == "1" and changed_files.of(store, parent.id) == {"a": "made"}
    assert parent.usage.output_tokens == 40 and parent.usage.steps == 2


def test_two_levels_and_fifty_subagents_are_the_limit(act, model, work):
    model.script = by_title(
        {
            "Parent": [delegate("Child"), delegate(*map(str, range(49))), "Done."],
            "Child": [delegate("Grandchild"), "Ok."],
        }
    )
    assert len(work(act.add("Parent", ready=True)).subagents) == 1
    assert "delegate_task" not in tools_of(model.of("Grandchild")[0])
    assert "50 subagents" in results(model.of("Parent")[-1])[1]


def test_each_gets_a_share_of_the_budget(act, model, work):
    spender = [costing(call("search_files", pattern=str(step)), 0.2) for step in range(9)]
    model.script = by_title(
        {"Parent": [costing(delegate("A", "B"), 0.1), costing("Done.", 0)], "A": spender, "B": costing("Ok.", 0)}
    )
    parent = work(act.add("Parent", ready=True, max_cost=1.0))
    assert "budget of $0.30 is spent" in results(model.of("Parent")[-1])[0]
    assert parent.status is Status.REVIEW and parent.usage.cost == pytest.approx(0.5)


def test_a_write_over_what_another_changed_is_refused(act, model, work, folder):
    (folder / "a").write_text("old")
    read, write = call("read_file", path="a"), call("write_file", path="a", content="parent's")
    edit = call("patch", path="a", old_string="old", new_string="child's")
    model.script = by_title({"Parent": [read, delegate("Child"), write, "Done."], "Child": [edit, "Ok."]})
    work(act.add("Parent", ready=True, folder=str(folder), in_place=True))
    assert "changed since you read it" in results(model.of("Parent")[-1])[-1]
    assert (folder / "a").read_text() == "child's"


def test_stopping_a_parent_stops_its_tree_and_starting_it_resumes_them(act, model, spawn, store, folder):
    sleep = call("terminal", command="echo $$ >> pids; sleep 300")
    model.script = by_title(
        {"Parent": [delegate("A", "B"), "Done."], "A": [sleep, "Ok."], "B": [delegate("C"), "Ok."], "C": [sleep, "Ok."]}
    )
    parent = act.add("Parent", ready=True, folder=str(folder), in_place=True)
    spawn("serve")
    pids = pids_in(folder / "pids", 2)
    act.move(parent.id, Status.BACKLOG)
    assert {card.status for card in cards.select(store)} == {Status.BACKLOG}
    eventually(lambda: not any(map(is_alive, pids)))
    act.move(parent.id, Status.READY)
    eventually(lambda: cards.get(store, parent.id).status is Status.REVIEW)
    assert [card.outcome for card in cards.select(store) if card.parent] == ["result"] * 3


def test_a_stopped_child_is_reported_and_so_is_its_retry(act, model, spawn, store):
    scripts = {
        "Parent": [delegate("Child"), call("clarify", question="Now?"), "Done."],
        "Child": Say(hold=model.hold()),
    }
    model.script = by_title(scripts)
    parent = act.add("Parent", ready=True)
    spawn("serve")
    eventually(lambda: model.of("Child"))
    [child] = cards.children(store, parent.id)
    act.move(child.id, Status.BACKLOG)
    eventually(lambda: cards.get(store, parent.id).wait)
    assert "was stopped by the person" in results(model.of("Parent")[-1])[0]
    scripts["Child"] = "Better."
    act.comment(child.id, "Try harder")
    act.move(child.id, Status.READY)
    eventually(lambda: cards.get(store, child.id).status is Status.DONE)
    act.comment(parent.id, "Yes")
    eventually(lambda: cards.get(store, parent.id).result)
    assert "Try harder" in str(model.of("Child")[-1]) and "Better." in model.of("Parent")[-1]["messages"][-1]["content"]


def test_a_childs_question_shows_on_the_board_and_outlasts_the_engine(act, model, work, store):
    model.script = by_title(
        {"Parent": [delegate("Child"), "Done."], "Child": [call("clarify", question="Red?"), "Ok."]}
    )
    parent = work(act.add("Parent", ready=True))
    [asking] = cards.column(store, parent.board_id, Status.BLOCKED, 10)
    assert (parent.status, asking.parent, asking.reason) == (Status.RUNNING, parent.id, "Red?")
    act.comment(asking.id, "Blue")
    assert work(parent).status is Status.REVIEW and results(model.of("Child")[-1]) == ["Blue"]


def test_a_misnamed_toolset_is_refused_with_the_right_names(model, act, work):
    model.script = [call("delegate_task", tasks=[{"goal": "Child", "toolsets": ["shell"]}]), "Gave up."]
    assert work(act.add("Parent", ready=True)).subagents == []
    assert "no toolset “shell”" in (said := results(model.requests[-1])[0]) and "terminal" in said
