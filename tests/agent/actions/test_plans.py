"""Prerequisites, follow-up cards, breaking down, and attachments."""

from pathlib import Path

import pytest

from board import cards
from board.cards import attachments
from board.errors import BadInput
from board.runs import changed_files
from board.statuses import Status
from tests.support.scripted import by_title, call, results


def write(name):
    return [call("write_file", path=name, content=name), f"Wrote {name}."]


def test_a_card_waits_for_acceptance_then_gets_results_and_files(act, model, work, store):
    model.script = by_title({"First": write("a.txt")})
    first = act.add("First", ready=True)
    second = work(act.add("Second", ready=True, after=[first.id]))
    assert (second.status, second.reason) == (Status.READY, f"Waits for #{first.id}")
    act.approve(first.id)
    second = work(second)
    assert "Wrote a.txt." in model.of("Second")[0]["messages"][1]["content"]
    assert Path(second.workspace, "a.txt").read_text() == "a.txt" and changed_files.of(store, second.id) == {}


def test_cycles_and_unknown_cards_are_refused(act, store):
    first = act.add("First")
    third = act.add("Third", after=[act.add("Second", after=[first.id]).id])
    for after, cause in (([third.id], "cycle"), ([first.id], "itself"), ([99], "no card 99")):
        with pytest.raises(BadInput, match=cause):
            act.link(first.id, after)
    with pytest.raises(BadInput):
        act.add("Fourth", after=[99])
    assert [card.after for card in cards.select(store)] == [[], [1], [2]]


def test_a_plan_that_accepts_its_steps_runs_to_its_end(act, model, work, store):
    model.script = by_title({"First": write("a.txt"), "Second": write("b.txt")})
    second = act.add("Second", after=[act.add("First", check="test -f a.txt").id])
    last = act.start_plan(act.add("Last", after=[second.id], accepts_steps=True).id)
    last = work(last)
    assert [cards.get(store, each).status for each in (1, 2, 3)] == [Status.DONE, Status.DONE, Status.REVIEW]
    assert sorted(path.name for path in Path(last.workspace).iterdir()) == ["a.txt", "b.txt"]


@pytest.mark.parametrize(("check", "status"), [("false", Status.BLOCKED), (None, Status.REVIEW)])
def test_it_does_not_accept_a_failed_check_or_a_false_claim(act, model, work, check, status):
    model.script = ["I wrote report.pdf."]
    step = act.add("Step", check=check)
    act.start_plan(act.add("Last", after=[step.id], accepts_steps=True).id)
    assert work(step).status is status and not model.of("Last")


def test_an_archived_prerequisite_asks_the_person(act, store):
    first = act.add("First")
    second = act.add("Second", ready=True, after=[first.id])
    act.reject(first.id)
    assert "archived" in cards.get(store, second.id).reason and cards.get(store, second.id).status is Status.BLOCKED
    act.move(first.id, Status.BACKLOG)
    assert cards.get(store, second.id).status is Status.READY
    act.reject(first.id)
    freed = act.approve(second.id)
    assert (freed.status, freed.after) == (Status.READY, [])


def test_archiving_accepted_work_strands_nothing(act, model, work):
    first = act.move(act.add("First").id, Status.DONE)
    act.move(first.id, Status.ARCHIVED)
    assert work(act.add("Second", ready=True, after=[first.id])).status is Status.REVIEW


def test_the_agent_reads_its_own_board_and_adds_only_to_backlog(act, use, store):
    act.add("Neighbour", body="Its body")
    act.add("Elsewhere", board="Private")
    listed, shown, hidden, _ = use(
        call("kanban_list"),
        call("kanban_show", task_id=1),
        call("kanban_show", task_id=2),
        call("kanban_create", title="Follow up", parents=[3]),
    )
    assert "Neighbour" in listed and "Elsewhere" not in listed and "Its body" in shown and "no card 2" in hidden
    added = cards.get(store, 4)
    assert (added.title, added.status, added.after) == ("Follow up", Status.BACKLOG, [3])


def test_breaking_down_makes_a_plan_that_the_person_starts(act, model, work, store):
    steps = [call("kanban_create", title="One"), call("kanban_create", title="Two", parents=[2])]
    scripts = {"Rough": [*steps, call("write_file", path="a", content=""), "Two steps."]}
    model.script = by_title(scripts)
    rough = work(act.break_down(act.add("Rough").id))
    assert "no tool “write_file”" in results(model.requests[-1])[-1]
    assert [(card.status, card.after) for card in (cards.get(store, 2), cards.get(store, 3), rough)] == [
        (Status.BACKLOG, after) for after in ([], [2], [3])
    ]
    del scripts["Rough"]
    act.link(rough.id, None, accepts_steps=True)
    assert work(act.start_plan(rough.id)).result == "Rough is done."
    assert "Two is done." in str(model.requests[-1]) and "Break it down" not in str(model.requests[-1])


def test_attachments_are_kept_whole_and_reach_the_model(act, model, work, tmp_path, folder, store):
    source = tmp_path / "résumé.bin"
    source.write_bytes(bytes(range(256)))
    own = act.add("Own", ready=True, attach=[str(source), str(source)])
    act.add("Picked", ready=True, attach=[str(source)], folder=str(folder))
    source.unlink()
    own = work(own)
    assert [each.name for each in attachments.of(store, own.id)] == ["résumé.bin", "résumé 2.bin"]
    assert Path(own.workspace, "résumé 2.bin").read_bytes() == bytes(range(256))
    named = model.of("Picked")[0]["messages"][1]["content"].rpartition("attached a file: ")[2]
    assert Path(named).read_bytes() == bytes(range(256)) and not any(folder.iterdir())


def test_an_attachment_that_is_missing_or_too_large_makes_no_card(act, tmp_path, store):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(100_000_001)
    for name, cause in (("large", "100 MB"), ("absent", "does not exist"), (".", "not a file")):
        with pytest.raises(BadInput, match=cause):
            act.add("Card", attach=[str(tmp_path / name)])
    assert cards.select(store) == []
