"""What a schedule's runs are told, and what becomes of them."""

import json
import time
from pathlib import Path

import pytest

from agent.actions.cards import Actions
from agent.config import config_file
from agent.tools import read_only_commands
from board import cards
from board.db import events
from board.db.events import Actor
from board.errors import BadInput
from board.runs import scheduled_runs
from board.schedules import schedules
from board.statuses import Status
from tests.support.lessons import is_reflection, open_proposals, put_skill
from tests.support.scripted import Say, call, costing, in_turn, refusal, results
from tests.support.waiting import eventually


@pytest.fixture
def every(act):
    def add(typed="every 1h", card=None, **options):
        return act.add("Digest", schedule={"typed": typed, "zone": "UTC", **options}, **card or {})

    return add


@pytest.fixture
def fire(store, work):
    """Lets a schedule's next time come, or pass by that many seconds, and works the board. Returns the run, if any."""

    def come(card, late=0):
        with store.write():
            scheduled_runs.fire(store, card.id, schedules.get(store, card.id).next_at + late)
        work()
        return (run := schedules.firings(store, card.id, 1)[0].card) and cards.get(store, run)

    return come


def told(store, card):
    return [each.data for each in events.after(store, 0, card.id) if each.kind == "schedule"]


def state(store, card):
    return schedules.get(store, card.id).state


def test_a_run_carries_the_settings_and_is_told_its_time_and_the_last_result(act, model, every, fire, folder, store):
    (folder / "style.txt").write_text("Short")
    put_skill(store.home)
    fields = {"body": "Be brief", "labels": ["ops"], "board": "Work", "folder": str(folder), "check": "true"}
    card = every(
        "0 9 * * *",
        fields
        | {"toolsets": ("terminal",), "max_cost": 2, "skills": ["deploy"], "attach": [str(folder / "style.txt")]},
    )
    act.comment(card.id, "Leave out drafts")
    model.script = in_turn("Three things changed.", "Nothing new.")
    first, second = fire(card), fire(card)
    assert (card.kind, card.status, second.kind, second.run_of) == ("recurring", Status.BACKLOG, "task", card.id)
    assert {name: getattr(second, name) for name in fields} == fields and second.settings.max_cost == 2
    opening = model.requests[1]["messages"][1]["content"]
    times = [
        time.strftime("%FT09:00:00+00:00", time.gmtime(schedules.firing_of(store, run.id).due_at))
        for run in (first, second)
    ]
    for part in (
        f"due at {times[1]}",
        f"#{first.id} at {times[0]}, reported:\nThree things changed.",
        "Leave out drafts",
        "Build the image",
    ):
        assert part in opening
    assert Path(opening.split("attached a file: ")[1].split("\n")[0]).read_text() == "Short"
    assert {each["function"]["name"] for each in model.requests[1]["tools"]} == {"terminal", "process"}


def test_runs_share_a_folder_and_only_the_newest_stays_in_review(act, model, every, fire, store):
    card = every()
    model.script = [call("terminal", command="echo x >> log; wc -l < log"), "Counted."]
    runs = [fire(card) for _ in range(3)]
    act.comment(runs[-1].id, "I am reading this one")
    runs.append(fire(card))
    assert results(model.requests[-1]) == ["4"] and cards.get(store, runs[0].id).reason == f"#{runs[1].id} is newer"
    assert {each.id for each in cards.select(store, Status.REVIEW)} == {runs[2].id, runs[3].id}


@pytest.mark.parametrize(("missed", "runs", "skipped"), [("once", 1, 5), ("skip", 0, 6)])
def test_missed_times_are_noted_either_way(model, every, fire, store, missed, runs, skipped):
    fire(card := every(missed=missed), late=5.5 * 3600)
    assert len(model.requests) == runs and schedules.firings(store, card.id)[-1].times == skipped
    assert any("asleep" in each["text"] for each in told(store, card))


def test_a_very_long_gap_is_accounted_for_a_part_at_a_time(model, every, store):
    card = every("* * * * *")
    now = schedules.get(store, card.id).next_at + 12_000 * 60
    for _ in range(3):
        with store.write():
            scheduled_runs.fire(store, card.id, now)
    assert [(each.times, bool(each.card)) for each in schedules.firings(store, card.id)] == [(1, True), (12_000, False)]


def test_it_skips_while_a_run_asks_and_says_so_once(act, model, every, fire, store):
    model.script = [call("clarify", question="Which?"), "Done."]
    run = fire(card := every())
    assert [fire(card) for _ in range(4)] == [None] * 4 and state(store, card) == "active"
    assert [(each["notify"], each["open"]) for each in told(store, card) if "notify" in each] == [("needs_you", run.id)]
    act.reject(run.id)
    assert fire(card)


def test_three_failures_pause_it_and_a_success_resumes_it(act, model, every, fire, store, work):
    model.script, card = [refusal(400, "No")], every()
    for _ in range(2):
        act.reject(fire(card).id)
    assert state(store, card) == "active"
    run = fire(card)
    assert state(store, card) == "failing" and told(store, card)[-1]["notify"] == "failure"
    model.script = ["Done."]
    work(act.move(run.id, Status.READY))
    assert state(store, card) == "active"


def test_a_failure_that_is_left_alone_pauses_it_too(act, model, every, fire, store):
    model.script, card = [refusal(400, "No")], every()
    assert [bool(fire(card)) for _ in range(3)] == [True, False, False] and state(store, card) == "failing"
    act.schedules.resume(card.id)
    model.script = ["Done."]
    assert fire(card).status is Status.REVIEW and state(store, card) == "active"


def test_a_run_over_its_time_limit_does_not_hold_up_the_next(model, every, fire, store):
    model.script = in_turn(call("terminal", command="sleep 30"), "Done.")
    slow = fire(card := every(seconds=1))
    assert slow.wait.kind == "timeout" and fire(card).status is Status.REVIEW
    assert cards.get(store, slow.id).status is Status.ARCHIVED


def test_a_time_limit_does_not_start_again_when_the_run_resumes(act, model, work, every, fire):
    nap = call("terminal", command="sleep 2")
    model.script = [nap, call("clarify", question="Go on?"), nap, "Done."]
    run = fire(every(seconds=4))
    assert run.wait.kind == "question" and work(act.comment(run.id, "Yes")).wait.kind == "timeout"
    assert work(act.approve(run.id)).status is Status.REVIEW


@pytest.mark.parametrize(
    ("typed", "options", "runs"), [("every 1h", {}, 720), ("0 9,21 * * *", {}, 60), ("@daily", {"times": 5}, 4)]
)
def test_a_month_of_runs_is_priced_from_those_so_far(model, every, fire, store, cli, typed, options, runs):
    model.script, card = [costing("Done.", 0.5)], every(typed, **options)
    assert cli.json("show", card.id)["schedule"]["monthly_cost"] is None
    fire(card)
    assert cli.json("show", card.id)["schedule"]["monthly_cost"] == pytest.approx(runs / 2, abs=0.5)
    assert "$0.50 so far, about $" in cli("show", card.id).stdout


def test_results_are_accepted_or_silent_if_it_says_so(model, every, fire):
    card = every(accept=True, silent=True)
    model.script = in_turn("News.", "[SILENT]", "See gone.txt")
    assert [fire(card).status for _ in range(3)] == [Status.DONE, Status.ARCHIVED, Status.REVIEW]
    assert "had nothing to report" in (last := json.dumps(model.requests[-1])) and "News." in last


@pytest.mark.parametrize(("typed", "options", "runs"), [("every 1h", {"times": 2}, 2), ("in 2 hours", {}, 1)])
def test_it_ends(act, model, every, fire, store, typed, options, runs):
    card = every(typed, **options)
    act.move(card.id, Status.READY)
    act.reject(schedules.firings(store, card.id)[0].card)
    assert all(fire(card) for _ in range(runs)) and schedules.due_times(store) == {}
    assert cards.get(store, card.id).status is Status.ARCHIVED
    with pytest.raises(BadInput, match="no time left"):
        act.schedules.resume(card.id)
    assert act.schedules.set(card.id, "every 2h").status is Status.BACKLOG and schedules.due_times(store)


def test_an_end_date_includes_its_day(every, store):
    day = time.strftime("%F", time.gmtime(time.time() + 2 * 86_400))
    schedule = schedules.get(store, every("0 23 * * *", until=day).id)
    assert time.strftime("%F", time.gmtime(schedule.upcoming(time.time(), 9)[-1])) == day
    with pytest.raises(BadInput, match="end before"):
        every("in 30 days", until=day)


def test_paused_or_archived_it_does_not_fire_or_catch_up(act, every, store):
    card = every()
    for stop in (act.schedules.pause, act.reject):
        stop(card.id)
        assert schedules.due_times(store) == {}
        assert act.schedules.resume(card.id).status is Status.BACKLOG
        assert schedules.due_times(store)[card.id] > time.time() and schedules.firings(store, card.id) == []


def test_what_a_watched_first_run_asked_for_is_offered_and_then_stands(act, model, work, fire, store):
    model.script = [call("terminal", command="rm -rf build"), "Cleaned."]
    watched = work(act.approve(work(act.add("Clean", ready=True)).id))
    card = act.schedules.set(watched.id, "every 1h")
    assert card.id != watched.id and schedules.asked_for(store, card.id) == ["rm -rf build"]
    work(act.always_allow(fire(card).id))
    assert fire(card).status is Status.REVIEW
    model.script = [call("terminal", command="rm -rf build ."), "Cleaned."]
    assert fire(card).wait.kind == "approval"


@pytest.mark.parametrize(("command", "calls"), [("true", 0), ("echo", 0), ("exit 3", 1), ("echo disk is full", 1)])
def test_a_first_command_decides_whether_the_model_is_called(model, every, fire, command, calls):
    run = fire(every(first=command))
    assert len(model.requests) == calls and run.status is (Status.REVIEW if calls else Status.ARCHIVED)
    assert all(command in json.dumps(each) and "Change nothing" in json.dumps(each) for each in model.requests)


def test_a_diagnosis_looks_freely_and_changes_nothing_unasked(act, model, every, fire, work, folder):
    steps = [call("terminal", command="ls | wc -l"), call("write_file", path="fix.txt", content="x"), "Diagnosed."]
    model.script = [*steps, call("terminal", command="touch fixed"), "Fixed."]
    run = fire(every(first="false", card={"folder": str(folder)}))
    assert (run.wait.detail, run.usage.steps) == ("fix.txt", 2)
    work(act.reject(run.id))
    assert list(folder.iterdir()) == []
    act.comment(run.id, "Go ahead")
    assert work(act.move(run.id, Status.READY)).result == "Fixed."


@pytest.mark.parametrize(
    "command",
    [
        "touch a",
        "ls > a",
        "find . -delete",
        'echo "$(mv a b)"',
        "git commit",
        "sed -i s/a/b/ f",
        "curl -d x http://a.example",
        "sort -o a b",
        "A=1 ls",
        "systemctl restart x",
    ],
)
def test_these_do_not_merely_look(command):
    assert not read_only_commands.is_read_only(command) and read_only_commands.is_read_only(
        "df -h && git log -3 2>&1 | tail -n 5 2>/dev/null"
    )


def test_runs_do_not_flood_the_proposals(model, every, fire, store):
    config_file.change(store.home, {"learning.reflect": True})
    facts = iter(["Port is busy", "Disk fills on Mondays", "Builds take long"])
    work = [("todo", {"todos": [{"content": str(number)}]}) for number in range(4)]
    model.script = lambda request: (
        ["Nothing."] if len(request["messages"]) > 2 else Say(calls=[*work, ("memory", {"content": next(facts)})])
    )
    card = every()
    assert all(fire(card) for _ in range(3))
    assert len(open_proposals(store)) == 1 and sum(map(is_reflection, model.requests)) == 1


def test_the_agent_proposes_and_a_person_approves(act, model, work, store, fire):
    proposing = call("cronjob", action="create", name="Report", prompt="Sum up", schedule="every Monday 18:30")
    model.script = [call("cronjob", action="create", prompt="x", schedule="0 0 30 2 *"), proposing, "Proposed."]
    work(act.add("Set it up", ready=True, toolsets=("cronjob",)))
    [card] = cards.select(store, kind="recurring")
    assert (
        "Error" in results(model.requests[-1])[0] and card.status is Status.REVIEW and schedules.due_times(store) == {}
    )
    for attempt in (
        lambda a: a.approve(card.id),
        lambda a: a.move(card.id, Status.READY),
        lambda a: a.schedules.set(card.id, accept=True),
        lambda a: a.schedules.set(1, "every 1h"),
    ):
        with pytest.raises(BadInput, match="Only a person"):
            attempt(Actions(store, Actor.AGENT))
    assert act.move(card.id, Status.DONE).status is Status.BACKLOG
    run = fire(card)
    assert run.settings.toolsets == ("cronjob",) and "cannot propose" in results(model.requests[-1])[1]


def test_a_bad_schedule_leaves_the_card_as_it_was(act, store):
    card = act.add("Mine", body="Long text")
    with pytest.raises(BadInput):
        act.schedules.set(card.id, "now and then")
    assert cards.get(store, card.id) == card
    act.schedules.set(card.id, "@daily")
    assert act.schedules.remove(card.id) == card


def test_serve_fires_it_and_the_commands_tell_its_history_and_cost(model, cli, spawn, store):
    model.script = [costing("Summed up.", 0.25)]
    card = cli.json(
        "add", "Digest", "--every", "weekdays at 9am", "--tz", "Asia/Seoul", "--time-limit", "30m", "--silent"
    )
    assert card["schedule"]["next"].endswith("T09:00:00+09:00") and len(card["schedule"]["upcoming"]) == 3
    store.execute("UPDATE schedules SET next_at = ?", int(time.time()) + 2)
    spawn("serve"), spawn("serve")
    eventually(lambda: cards.select(store, Status.REVIEW))
    assert [(each["card"], each["outcome"], each["cost"]) for each in cli.json("schedule", "history", 1)] == [
        (2, "finished", 0.25)
    ]
    assert cli.json("schedule", "pause", 1)["schedule"]["state"] == "paused"
    changed = cli.json("schedule", "set", 1, "--no-silent", "--time-limit", "", "--allow", "git push")["schedule"]
    assert (changed["state"], changed["options"]["seconds"], changed["options"]["allowed"]) == (
        "paused",
        None,
        ["git push"],
    )
    assert cli.json("schedule", "run", 1)["run_of"] == 1 and "Weekdays at 09:00 (Asia/Seoul)" in cli("schedule").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["add", "X", "--every", ""],
        ["add", "X", "--tz", "UTC"],
        ["add", "X", "--every", "@daily", "--times", "0"],
        ["add", "X", "--every", "@daily", "--until", "2001-01-01"],
        ["schedule", "pause", "9"],
        ["schedule", "preview", "@daily", "--from", "soon"],
    ],
)
def test_bad_input_adds_nothing(cli, store, arguments):
    assert cli(*arguments).returncode == 2 and cards.select(store) == []


def test_a_standing_permission_does_not_reach_into_another_folder(model, every, fire, folder, tmp_path):
    (tmp_path / "other" / "build").mkdir(parents=True)
    model.script = [call("terminal", command="cd ../other"), call("terminal", command="rm -rf build"), "Done."]
    assert fire(every(allowed=["rm -rf build"], card={"folder": str(folder), "in_place": True})).wait.kind == "approval"


def test_a_run_that_was_sent_back_keeps_its_place_in_review(act, model, every, fire, work, store):
    model.script = ["Disk is full.", "[SILENT]"]
    run = fire(card := every(silent=True))
    work(act.move(run.id, Status.READY))
    assert fire(card).status is cards.get(store, run.id).status is Status.REVIEW


def test_a_watched_card_hands_on_its_comments_and_stays(act, model, work, fire, store):
    act.comment(act.add("Digest").id, "Never touch drafts")
    fire(act.schedules.set(work(act.move(1, Status.READY)).id, "every 1h"))
    assert "Never touch drafts" in json.dumps(model.requests[-1]) and cards.get(store, 1).status is Status.REVIEW


def test_overlapping_runs_do_not_pile_up_in_ready(act, model, every, fire, store):
    card = every(overlap=True)
    act.pause()
    assert [bool(fire(card)) for _ in range(3)] == [True, False, False]


def test_changing_the_end_loses_no_due_time_and_cannot_end_it_unseen(act, model, every, fire, store):
    fire(card := every())
    store.execute("UPDATE schedules SET next_at = 1000")
    assert act.schedules.set(card.id, times=10).timing.next_at == 1000
    with pytest.raises(BadInput, match="1 runs already"):
        act.schedules.set(card.id, times=1)


def test_the_same_words_start_a_one_time_card_again(act, model, every, fire):
    fire(card := every("in 2 hours"))
    assert act.schedules.set(card.id, "in 2 hours").timing.state == "active"


def test_a_one_time_card_that_never_ran_says_so(model, every, fire, store):
    fire(card := every("in 2 hours", missed="skip"), late=3600)
    assert told(store, card)[-1]["notify"] == "needs_you" and cards.get(store, card.id).status is Status.BACKLOG
