"""Review means finished."""

from agent.config import config_file
from board.statuses import Status
from hermes_desktop.wording import card_wording
from tests.support.scripted import by_title, call, results


def test_a_card_that_gives_up_needs_the_person_and_can_go_on(act, model, work):
    model.script = [call("kanban_block", reason="It needs a login."), "Done."]
    card = work(act.add("Fetch", ready=True))
    assert (card.wait.kind, card.reason, card.result) == ("gave_up", "It gave up: It needs a login.", None)
    act.comment(card.id, "Here is one")
    assert work(act.move(card.id, Status.READY)).result == "Done." and "Here is one" in str(model.requests[-1])


def test_a_subagent_gives_up_to_its_parent_which_hears_of_its_files(act, model, work):
    part = [call("write_file", path="half", content="x"), call("kanban_block", reason="No access")]
    model.script = by_title({"Work": [call("delegate_task", goal="Part"), "Done."], "Part": part})
    assert work(act.add("Work", ready=True)).status is Status.REVIEW
    assert results(model.of("Work")[-1])[0].endswith("(Files that it changed: half)\nIt gave up: No access")


def test_it_is_reminded_once_of_what_is_unfinished_and_then_review_shows_it(act, model, work):
    plan, build = call("todo", todos=[{"content": "Test"}]), call("terminal", command="sleep 60", background=True)
    model.script = [plan, build, "Done, in out.pdf."]
    card = work(act.add("Build", ready=True))
    reminder = model.requests[-1]["messages"][-1]["content"]
    assert len(model.requests) == 4 and all(word in reminder for word in ("sleep 60", "Test", "out.pdf"))
    shown = [line for line, is_good in card_wording.findings(card) if is_good is False]
    assert [line.rpartition(": ")[2] for line in shown] == ["out.pdf", "sleep 60", "Test"]


def test_a_reminder_never_keeps_a_result_waiting_for_more_steps(act, model, work, home):
    config_file.change(home, {"agent.max_turns": 2})
    model.script = [call("todo", todos=[{"content": "Test"}]), "Done."]
    card = work(act.add("Build", ready=True))
    assert card.status is Status.REVIEW and card.verdict.open_items == ["Test"]


def test_a_command_that_ends_during_the_check_is_not_called_stopped(act, model, work):
    model.script = [call("terminal", command="until [ -e go ]; do sleep .05; done", background=True), "Done."]
    card = work(act.add("Build", ready=True, check="touch go; sleep 1"))
    assert card.verdict.running == []


def test_a_parent_hears_of_a_command_that_its_subagent_left_running(act, model, work):
    part = [call("terminal", command="sleep 60", background=True), "Built."]
    model.script = by_title({"Work": [call("delegate_task", goal="Part"), "Done."], "Part": part})
    work(act.add("Work", ready=True))
    assert "were stopped: sleep 60" in results(model.of("Work")[-1])[0]
