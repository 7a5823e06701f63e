"""Plans, attachments, checks, budgets and pausing, from the command line."""

import pytest

from board import cards
from board.cards import attachments, holds
from board.statuses import Status
from tests.support.scripted import by_title, call, costing


def is_refused(done, cause):
    return (done.returncode, done.stdout) == (2, "") and cause in done.stderr and done.stderr.count("\n") == 1


def test_link_adds_and_removes_prerequisites_and_keeps_the_others(cli, act):
    for title in "ABCD":
        act.add(title)
    assert cli.json("link", 4, "--after", 1, "--after", "#2")["after"] == [1, 2]
    assert cli.json("link", 4, "--after", 3, "--not-after", 1)["after"] == [2, 3]


@pytest.mark.parametrize(("after", "cause"), [(3, "cycle"), (1, "itself"), (99, "no card 99")])
def test_a_refused_link_changes_nothing(cli, act, store, after, cause):
    act.add("Third", after=[act.add("Second", after=[act.add("First").id]).id])
    free = act.add("Free")
    assert is_refused(cli("link", 1, "--after", free.id, "--after", after, "--accept-steps", "--json"), cause)
    assert [(card.after, card.accepts_steps) for card in cards.select(store)] == [
        (each, False) for each in ([], [1], [2], [])
    ]


def test_attached_files_are_listed_and_reach_the_cards_folder(cli, act, model, folder):
    (folder / "a.txt").write_text("blue")
    (folder / "résumé 1.bin").write_bytes(bytes(range(256)))
    card = act.add("Card", ready=True, check="grep blue a.txt")
    assert cli.json("attach", card.id, "a.txt", folder / "résumé 1.bin", cwd=folder)["id"] == card.id
    listed = cli.json("show", card.id)["attachments"]
    assert listed == [{"name": "a.txt", "size": 4}, {"name": "résumé 1.bin", "size": 256}]
    assert [each["status"] for each in cli.json("run")] == ["review"] and "a.txt" in str(model.requests[0])


def test_one_missing_file_attaches_none(cli, act, store, folder):
    (folder / "a.txt").touch()
    card = act.add("Card")
    assert is_refused(cli("attach", card.id, folder / "a.txt", folder / "absent"), "does not exist")
    assert attachments.of(store, card.id) == []


def test_a_card_is_broken_down_and_its_plan_runs_to_its_end(cli, act, model):
    steps = [call("kanban_create", title="One"), call("kanban_create", title="Two", parents=[2])]
    model.script = by_title({"Rough": [*steps, "Two steps."]})
    assert cli.json("breakdown", act.add("Rough").id)["status"] == "ready"
    cli.json("run")
    planned = {each["title"]: each["after"] for each in cli.json("list", "--status", "backlog")}
    assert planned == {"One": [], "Two": [2], "Rough": [3]}
    model.script = by_title({})
    cli.json("link", 1, "--accept-steps")
    started = cli.json("move", 1, "ready", "--plan")
    assert (started["status"], started["reason"]) == ("ready", "Waits for #3")
    ended = [(each["title"], each["status"]) for each in cli.json("run")]
    assert ended == [("One", "done"), ("Two", "done"), ("Rough", "review")]


def test_starting_a_plan_leaves_finished_and_later_cards_alone(cli, act, store):
    first = act.move(act.add("First").id, Status.DONE)
    third = act.add("Third", after=[act.add("Second", after=[first.id]).id])
    act.add("Later", after=[third.id])
    cli.json("move", third.id, "ready", "--plan")
    assert [cards.get(store, each).status for each in (1, 2, 3, 4)] == ["done", "ready", "ready", "backlog"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["breakdown", 1], "in Backlog"),
        (["move", 1, "done", "--plan"], "only starts cards"),
        (["move", 1, "ready", "--plan", "--model", "other"], "without --model"),
        (["add", "x", "--after", 99], "no card 99"),
        (["add", "x", "--budget", "lots"], "amount of US dollars"),
        (["add", "x", "--budget", 0], "above 0"),
        (["add", "x", "--check", "true", "--toolsets", "file"], "needs the terminal"),
    ],
)
def test_bad_input_changes_nothing(cli, act, store, arguments, cause):
    card = act.add("Card", ready=True)
    assert is_refused(cli(*arguments), cause) and cards.select(store) == [card]


def test_a_paused_board_runs_nothing_until_it_is_resumed(cli, act, model, store):
    card = act.add("Card", ready=True)
    assert cli.json("pause") == cli.json("pause") == {"paused": True}
    held = cli("run")
    assert held.returncode == 0 and "paused" in held.stderr and not model.requests
    assert cli.json("show", card.id)["reason"] == "Everything is paused"
    assert cli.json("resume") == {"paused": False} and not holds.every(store)
    assert [each["status"] for each in cli.json("run")] == ["review"]


def test_a_card_keeps_to_its_prerequisite_its_budget_and_its_check(cli, act, model):
    model.script = [costing(call("write_file", path="a", content=""), 0.5), costing("Done.", 0.25)]
    first = act.add("First")
    card = cli.json("add", "Second", "--ready", "--after", first.id, "--check", "test -f a", "--budget", "$0.50")
    assert (card["after"], card["check"], card["verdict"]) == ([first.id], "test -f a", None)
    assert cli.json("run") == [] and not model.requests
    act.move(first.id, Status.DONE)
    stopped = cli("run")
    assert (
        stopped.returncode == 1 and f"Raise budget to $1 with `hermes-desktop approve {card['id']}`" in stopped.stderr
    )
    assert cli.json("show", card["id"])["needs"]["kind"] == "budget"
    cli.json("approve", card["id"])
    [ended] = cli.json("run")
    assert (ended["status"], ended["usage"]["cost"]) == ("review", 0.75)
    assert ended["verdict"] == {
        "check": "test -f a",
        "changed_nothing": False,
        "missing": [],
        "running": [],
        "open_items": [],
        "failed_command": None,
        "dependencies": [],
        "admits_failure": False,
    }
