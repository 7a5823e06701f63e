"""Subagents, plans, limits and permissions, as the window offers them."""

import os
import signal

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPushButton

from agent.config import config_file
from board import cards
from board.cards import attachments
from board.runs import leases
from board.statuses import Status
from hermes_desktop.window.card.panel import SUBAGENTS
from tests.support.scripted import Say, by_title, call, costing, results


def delegate(*goals):
    return call("delegate_task", tasks=[{"goal": goal} for goal in goals])


@pytest.fixture
def click(ui, mouse, qtbot):
    """Clicks a button with the real pointer, once it is there."""

    def run(text, within=ui.panel):
        def found():
            return [each for each in within.findChildren(QPushButton) if each.text() == text and each.isVisible()]

        ui.wait(found)
        qtbot.wait(50)  # For the layout.
        [button] = found()
        mouse.click(button.mapToGlobal(button.rect().center()))

    return run


@pytest.fixture
def double_click_interval(qapp):
    usual = qapp.doubleClickInterval()
    yield qapp.setDoubleClickInterval
    qapp.setDoubleClickInterval(usual)


def test_subagents_show_on_their_parents_face_and_open_from_it(ui, mouse, engine, model, act):
    model.script = by_title({"Parent": [delegate("Quick", "Slow"), "Done."], "Slow": Say(hold=model.hold())})
    parent = act.add("Parent", ready=True)
    ui.wait(lambda: model.of("Slow"))
    ui.wait_for(parent, Status.RUNNING)
    ui.wait(lambda: "✓ Quick ● Slow" in ui.tile(parent))
    assert (ui.titles(Status.RUNNING), ui.titles(Status.DONE)) == (["Parent"], [])
    mouse.click(ui.at(parent, "Slow"))
    ui.wait(ui.panel.isVisible)
    assert ui.panel.card.title == "Slow" and "Subagent" in ui.panel.facts.text()


def test_a_subagent_is_opened_stopped_and_retried_from_its_tab(ui, click, engine, model, act, store):
    gate = model.hold()
    scripts = {"Parent": [delegate("Stuck", "Slow"), "Done."], "Stuck": Say(hold=model.hold())}
    model.script = by_title(scripts | {"Slow": Say("At last.", hold=gate)})
    parent = act.add("Parent", ready=True)
    ui.window.open_card(parent.id)
    assert not ui.panel.tabs.isTabVisible(SUBAGENTS)
    ui.wait(lambda: model.of("Stuck") and model.of("Slow") and ui.panel.tabs.isTabVisible(SUBAGENTS))
    assert ui.panel.tabs.tabText(SUBAGENTS) == "Subagents 2"
    stuck, slow = cards.children(store, parent.id)

    ui.panel.tabs.setCurrentIndex(SUBAGENTS)
    click("Stuck")
    ui.wait(lambda: ui.panel.card.id == stuck.id)
    click(f"Back to #{parent.id}")
    ui.wait(lambda: ui.panel.card.id == parent.id)

    ui.panel.tabs.setCurrentIndex(SUBAGENTS)
    row = ui.panel.subagents.rows[stuck.id]
    click("Stop", row)
    ui.wait(lambda: row.state.text().startswith("Stopped"))
    assert [cards.get(store, each.id).status for each in (parent, slow)] == [Status.RUNNING] * 2

    model.script = by_title(scripts | {"Stuck": "Better."})
    click("Retry", row)
    ui.wait(lambda: row.state.text().startswith("Done"))
    gate.set()
    ui.wait_for(parent, Status.REVIEW)
    [told] = results(model.of("Parent")[-1])
    assert "Better." in told and "At last." in told


def test_a_childs_question_is_answered_in_needs_you(ui, mouse, engine, model, act, store):
    ask = call("clarify", question="Which colour?", choices=["Red", "Blue"])
    model.script = by_title({"Parent": [delegate("Child"), "Done."], "Child": [ask, "Ok."]})
    parent = act.add("Parent", ready=True)
    ui.wait(lambda: ui.titles(Status.BLOCKED) == ["Child"])
    [child] = cards.children(store, parent.id)
    ui.wait_for(child, Status.BLOCKED)
    assert f"Subagent of #{parent.id}" in ui.tile(child) and "Which colour?" in ui.tile(child)
    assert "? Child" in ui.tile(parent)
    mouse.click(ui.at(child, "Blue"))
    ui.wait_for(parent, Status.REVIEW)
    assert results(model.of("Child")[-1]) == ["Blue"] and ui.titles(Status.BLOCKED) == []


def test_pause_all_lets_the_step_end_and_resume_goes_on(ui, click, engine, model, act, folder):
    gate, footer = model.hold(), ui.window.footer
    model.script = [Say(calls=[("write_file", {"path": "a", "content": ""})], hold=gate), "Done."]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    ui.wait(lambda: model.requests and footer.state.text() == "1 agent working")
    click("Pause all", footer)
    ui.wait(lambda: footer.state.text().startswith("Pausing"))
    gate.set()
    ui.wait_for(card, Status.READY)
    assert footer.state.text() == "Paused" and "paused" in ui.tile(card)
    assert len(model.requests) == 1 and not (folder / "a").exists()
    click("Resume", footer)
    ui.wait_for(card, Status.REVIEW)
    assert (footer.state.text(), footer.pause.text()) == ("Idle", "Pause all") and (folder / "a").exists()


def test_limits_open_from_the_days_cost_and_undo_no_change_made_meanwhile(ui, click, home, qtbot):
    click(ui.window.footer.today.text(), ui.window.footer)
    ui.wait(lambda: "Settings" in ui.window.pages)
    rows = ui.window.pages["Settings"].rows
    assert rows["budget.daily"].isVisible()
    config_file.change(home, {"budget.card": 1})
    qtbot.keyClicks(rows["budget.daily"].field, "$2.50\r")
    qtbot.keyClicks(rows["agent.max_turns"].field, "1,000\r")
    ui.wait(lambda: ui.window.footer.today.text().endswith("of $2.50"))
    assert [config_file.load(home)[name] for name in ("budget.daily", "agent.max_turns", "budget.card")] == [
        2.5,
        1000,
        1,
    ]


@pytest.mark.parametrize("setting", ["budget.card", "budget.daily"])
def test_a_spent_budget_is_raised_from_the_face(ui, mouse, engine, model, act, home, setting):
    config_file.change(home, {setting: 0.5})
    model.script = [costing(call("search_files", pattern="x"), 0.5), costing("Done.", 0.25)]
    card = act.add("Card", ready=True)
    ui.wait_for(card, Status.BLOCKED)
    assert "$0.50 is spent" in ui.tile(card) and len(model.requests) == 1
    mouse.click(ui.at(card, "Raise budget to $1"))
    ui.wait_for(card, Status.REVIEW)
    assert "$0.75" in ui.tile(card) and "$0.75" in ui.window.footer.today.text()


def test_a_card_is_taken_over_from_a_silent_engine(ui, mouse, model, act, spawn, store):
    model.script = [Say("From the sleeper.", hold=model.hold())]
    card, sleeper = act.add("Card", ready=True), spawn("serve")
    ui.wait(lambda: model.requests)
    ui.wait_for(card, Status.RUNNING)
    assert "Take over" not in ui.tile(card)
    with store.write():  # So that it does not fall asleep inside a transaction.
        sleeper.send_signal(signal.SIGSTOP)
    try:
        for beat in store.home.root.glob("run/*.beat"):
            os.utime(beat, (0, 0))
        model.script = ["From the other."]
        spawn("serve")
        ui.wait(lambda: len(leases.living_engines(store)) == 2)
        view = ui.column(Status.RUNNING).list
        ui.wait(lambda: view.visualRect(view.cards.index(0)).height() >= view.tiles.tile(view.cards.cards[0]).height)
        assert "not responding" in ui.tile(card) and len(model.requests) == 1
        mouse.click(ui.at(card, "Take over"))
        ui.wait_for(card, Status.REVIEW)
        assert "From the other." in ui.tile(card)
    finally:
        sleeper.send_signal(signal.SIGCONT)


def test_a_new_card_takes_a_check_a_prerequisite_and_an_attachment(ui, click, engine, model, act, store, folder, qtbot):
    (folder / "brief.txt").write_text("blue")
    first, dialog = act.add("First"), ui.window.new_card
    click("New card", ui.window)
    qtbot.keyClicks(dialog.form.title, "Second")
    qtbot.keyClicks(dialog.form.check, "grep blue brief.txt")
    qtbot.keyClicks(dialog.form.after, "the first")
    click("Attach files…", dialog)
    ui.wait(lambda: dialog.findChild(QFileDialog))
    qtbot.keyClicks(dialog.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit"), f"{folder / 'brief.txt'}\r")
    click("Add and start", dialog)
    ui.wait(lambda: "takes card numbers" in dialog.error.text())

    dialog.form.after.setText(f"#{first.id}")
    click("Add and start", dialog)
    ui.wait(lambda: ui.titles(Status.READY) == ["Second"])
    [second] = cards.select(store, Status.READY)
    assert f"Waits for #{first.id}" in ui.tile(second) and not model.requests
    assert [each.name for each in attachments.of(store, second.id)] == ["brief.txt"]
    assert not dialog.isVisible() and not dialog.form.to_attach and not dialog.form.check.text()
    act.move(first.id, Status.DONE)
    ui.wait_for(second, Status.REVIEW)
    assert "Check passed" in ui.tile(second)


def test_a_broken_down_card_waits_until_its_plan_is_started(ui, click, engine, model, act, store):
    steps = [call("kanban_create", title="One"), call("kanban_create", title="Two", parents=[2])]
    model.script = by_title({"Rough": [*steps, "Two steps."]})
    rough = act.add("Rough")
    ui.window.open_card(rough.id)
    click("Break down")
    ui.wait(lambda: sorted(ui.titles(Status.BACKLOG)) == ["One", "Rough", "Two"])
    assert "After #3" in ui.tile(rough) and not model.of("One")
    click("Start the plan")
    ui.wait(lambda: sorted(ui.titles(Status.DONE)) == ["One", "Two"])
    ui.wait_for(rough, Status.REVIEW)


def test_a_double_click_on_allow_allows_one_request(ui, click, engine, model, act, folder, double_click_interval):
    for name in "ab":
        (folder / name).mkdir()
    model.script = [call("terminal", command="rm -r a"), call("terminal", command="rm -r b"), "Done."]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    ui.window.open_card(card.id)
    double_click_interval(30_000)  # So that the next request comes between the clicks on any machine.
    click("Allow")
    ui.wait(lambda: ui.panel.needs.detail.text == "rm -r b")
    click("Allow")
    assert ui.panel.card.status is Status.BLOCKED and [path.name for path in folder.iterdir()] == ["b"]
    double_click_interval(1)
    click("Allow")
    ui.wait_for(card, Status.REVIEW)
    assert not (folder / "b").exists()


def test_a_comment_typed_before_deny_reaches_the_model(ui, click, engine, model, act, folder, qtbot):
    (folder / "old").mkdir()
    model.script = [call("terminal", command="rm -r old"), "Left alone."]
    card = act.add("Card", ready=True, folder=str(folder))
    ui.window.open_card(card.id)
    ui.wait(ui.panel.needs.isVisible)
    qtbot.keyClicks(ui.panel.composer, "Rename it instead")
    click("Deny")
    ui.wait_for(card, Status.REVIEW)
    assert "denied" in results(model.requests[1])[0] and "Rename it instead" in str(model.requests[1])
    assert (folder / "old").exists() and not ui.panel.composer.toPlainText()
