"""An engine in a process of its own: slots, stopping, and dying."""

import pytest

from agent.config import config_file
from board import cards
from board.cards import live
from board.runs import leases
from board.statuses import Status
from tests.support.scripted import Say, call, results
from tests.support.waiting import eventually, is_alive, pids_in

# A child that ignores TERM, one that leaves the session, and one that drops its environment.
STUBBORN = (
    "(trap '' TERM; echo $BASHPID >> pids; sleep 300) & "
    "(setsid sh -c 'echo $$ >> pids; exec sleep 300' &); "
    "(env -i /bin/sh -c 'echo $$ >> pids; exec /bin/sleep 300' &); "
    "echo $$ >> pids; sleep 300"
)


def count(store, status):
    return len(cards.select(store, status))


def test_four_run_at_once_from_the_top_across_two_engines(act, model, spawn, store):
    gate = model.hold()
    model.script = [Say("Working", hold=gate)]
    spawn("serve"), spawn("serve")
    eventually(lambda: len(leases.living_engines(store)) == 2)
    for number in range(6):
        act.add(f"Card {number}", ready=True)
    eventually(lambda: len(live.after(store, 0)) == 8)  # A status and a text each.
    assert [card.title for card in cards.select(store, Status.READY)] == ["Card 4", "Card 5"]
    gate.set()
    eventually(lambda: count(store, Status.REVIEW) == 6)
    assert len(model.requests) == 6 and live.after(store, 0) == []


def test_the_built_in_model_runs_one_at_a_time(home):
    config_file.choose_model(home, "builtin", "smollm2-360m")
    assert config_file.load(home).max_running == 1


@pytest.mark.parametrize("engine_alive", [True, False])
def test_stopping_ends_the_whole_tree_even_with_no_engine(act, model, spawn, folder, cli, engine_alive):
    model.script = [call("terminal", command=STUBBORN), "Done."]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    engine = spawn("serve")
    pids = pids_in(folder / "pids", 4)
    if not engine_alive:
        engine.kill()
        engine.wait()
    assert all(map(is_alive, pids))
    assert cli.json("move", card.id, "backlog")["status"] == "backlog"
    assert not any(map(is_alive, pids))


@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_the_next_engine_resumes_and_repeats_no_call(act, model, spawn, folder, work, how):
    model.script = [
        call("terminal", command="echo once >> log; mkdir sub; cd sub; COLOR=red"),
        call("terminal", command="echo twice >> ../log; echo $$ > ../pids; sleep 300"),
        call("terminal", command="echo $COLOR ${PWD##*/}"),
        "Done.",
    ]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    engine = spawn("serve")
    [pid] = pids_in(folder / "pids", 1)
    getattr(engine, how)()
    engine.wait()
    assert work(card).status is Status.REVIEW
    assert not is_alive(pid) and (folder / "log").read_text() == "once\ntwice\n"
    _, interrupted, resumed = results(model.requests[-1])
    assert "outcome is unknown" in interrupted and resumed == "red sub"


def test_stopping_in_mid_reply_stores_nothing_and_resumes_with_the_same_request(act, model, spawn, store):
    model.script = [Say("Half a", hold=model.hold())]
    card = act.add("Card", ready=True)
    spawn("serve")
    eventually(lambda: any(piece.text == "Half a" for piece in live.after(store, 0)))
    act.move(card.id, Status.BACKLOG)
    assert live.after(store, 0) == []
    model.script = ["Whole."]
    act.move(card.id, Status.READY)
    assert eventually(lambda: cards.get(store, card.id).result) == "Whole."
    assert model.bodies[0] == model.bodies[1]


def test_a_background_command_outlives_a_question_but_not_the_card(act, model, spawn, store, folder):
    model.script = [
        call("terminal", command="echo $$ > pids; sleep 300", background=True),
        call("clarify", question="Is it up?"),
        call("process", action="list"),
        "Done.",
    ]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    spawn("serve")
    [pid] = pids_in(folder / "pids", 1)
    eventually(lambda: count(store, Status.BLOCKED))
    act.comment(card.id, "Yes")
    eventually(lambda: count(store, Status.REVIEW))
    assert "[running]" in results(model.requests[-1])[-1]
    eventually(lambda: not is_alive(pid))
