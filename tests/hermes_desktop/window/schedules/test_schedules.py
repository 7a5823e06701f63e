import pytest
from PySide6.QtWidgets import QApplication

from board import cards
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window.schedules import when_field
from tests.support.scripted import call, costing


def dialog():
    return QApplication.activeModalWidget()


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_a_refused_schedule_says_why_and_keeps_the_cards_text(ui, store):
    ui.window.show_page("Schedules")
    ui.press("New schedule", ui.window.pages["Schedules"])
    new = ui.window.new_card
    new.form.title.setText("Digest")
    new.form.body.setPlainText("A long text")
    new.when.text.setText("0 0 30 2 *")
    ui.press("Schedule it", new)
    assert new.error.text() == new.when.meaning.text() != "" and new.form.body.toPlainText() == "A long text"
    new.when.text.setText("weekdays at 9am")
    new.when.zone.setText("Asia/Seoul")
    assert new.when.meaning.text() == "Weekdays at 09:00 (Asia/Seoul)" and new.when.times.text().count("09:00") == 3
    ui.press("Schedule it", new)
    ui.wait(lambda: ui.window.pages["Schedules"].rows)
    assert [(each.kind, each.body) for each in cards.select(store)] == [("recurring", "A long text")]


@pytest.mark.parametrize("repeat", when_field._PICKS)
def test_whatever_can_be_picked_can_be_read(ui, repeat):
    ui.window.new_card.begin("Home", scheduled=True)
    when = ui.window.new_card.when
    pick(when.repeat, repeat)
    for choice in [each for each in when_field._PICKS[repeat][1] if each != "today"] or [""]:
        pick(when.choice, choice)
        assert when.meaning.property("role") == "strong", when.meaning.text()
    ui.window.new_card.reject()


def test_a_card_is_scheduled_in_the_editor_and_a_drag_runs_it_now(ui, mouse, engine, model, act, store):
    model.script = [costing("Summed up.", 0.25)]
    ui.wait_for(card := act.add("Digest"), Status.BACKLOG)
    ui.window.open_card(card.id)
    ui.press("Schedule…")
    pick(dialog().when.repeat, "Every week")
    dialog().limit.setText("soon")
    ui.press("Save", dialog())
    assert "soon" in dialog().error.text()
    dialog().limit.setText("30m")
    ui.press("Save", dialog())
    ui.wait(lambda: "09:00 Next:" in ui.tile(card))
    assert schedules.get(store, card.id).policy.seconds == 1800 and ui.panel.schedule.times.text().count("09:00") == 3

    mouse.drag(ui.at(card), ui.bottom_of(Status.READY))
    ui.wait(lambda: ui.titles(Status.REVIEW) == ["Digest"] == ui.titles(Status.BACKLOG))
    ui.window.show_page("Schedules")
    row = ui.window.pages["Schedules"].rows[card.id]
    row.toggle.click()
    assert row.summary.totals.text().startswith("1 run · $0.25 so far, about $1.") and [
        each.text() for each in row.history.lines
    ] == ["Summed up."]
    ui.press("Pause", row)
    assert schedules.due_times(store) == {}
    ui.press("Resume", row)
    assert card.id in schedules.due_times(store)


def test_what_a_run_was_allowed_is_offered_for_good_and_can_be_taken_back(ui, engine, model, act, store):
    model.script = [call("terminal", command="rm -rf build"), "Cleaned."]
    card = act.add("Clean", ready=True, schedule={"typed": "@daily"})
    ui.wait_for(run := cards.get(store, card.id + 1), Status.BLOCKED)
    assert "Allow Always Deny" in ui.tile(run)
    ui.wait_for(act.approve(run.id), Status.REVIEW)
    ui.window.open_card(card.id)
    ui.press("Always allow")
    assert schedules.get(store, card.id).policy.allowed == ["rm -rf build"]
    ui.press("Schedule…")
    dialog().permissions["rm -rf build"].click()
    ui.press("Save", dialog())
    assert schedules.get(store, card.id).policy.allowed == []


def test_a_proposed_schedule_is_dragged_to_done_and_lands_in_backlog(ui, mouse, engine, model, act, store):
    model.script = [call("cronjob", action="create", name="Report", prompt="Sum up", schedule="@weekly"), "Proposed."]
    ui.wait_for(act.add("Set it up", ready=True), Status.REVIEW)
    [card] = cards.select(store, kind="recurring")
    assert ui.tile(card).startswith("NEW SCHEDULE Report")
    mouse.drag(ui.at(card), ui.bottom_of(Status.DONE))
    ui.wait_for(card, Status.BACKLOG)
    assert card.id in schedules.due_times(store)
