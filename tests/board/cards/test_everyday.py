from datetime import date

import pytest

from board import cards
from board.cards import attachments, boards, checklists, ordering, urgency
from board.cards.filters import Filter
from board.errors import BadInput
from board.runs import queue
from board.statuses import Status
from tests.support.scripted import call

FRIDAY = date(2026, 12, 25)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("Tomorrow", "2026-12-26"),
        ("mon", "2026-12-28"),
        ("friday", "2026-12-25"),
        ("in 2 weeks", "2027-01-08"),
        ("2027. 1. 5.", "2027-01-05"),
        (" ", None),
    ],
)
def test_due_dates(typed, day):
    assert urgency.due(typed, FRIDAY) == day


@pytest.mark.parametrize("typed", ["3/4/2027", "2027-02-30", "soon"])
def test_a_doubtful_due_date_is_refused(typed):
    with pytest.raises(BadInput, match="not a due date"):
        urgency.due(typed, FRIDAY)


def test_a_checklist_is_counted_outside_code_and_follows_edits(act):
    card = act.add("Pack", body="- [ ] a\n  1. [X] b\n```\n- [ ] code\n```\n[ ] no\n* [ ] c")
    assert card.checklist == (1, 3)
    assert act.edit(card.id, body=checklists.toggled(card.body, 2)).body.endswith("* [x] c")


def test_a_card_enters_ready_above_those_that_matter_less(act, store):
    for title, priority in (("a", None), ("b", "high"), ("c", "low"), ("d", "high")):
        act.add(title, priority=priority, ready=True)
    assert [each.title for each in cards.select(store, Status.READY)] == ["b", "d", "c", "a"]


def test_filters_narrow_columns_and_counts(act, store):
    act.add("Pay 100%", labels=["money"], priority="high", due="yesterday")
    act.add("Pay rent", priority="low", due="in 3 days")
    for only, titles in (
        (Filter("PAY %"), ["Pay 100%"]),
        (Filter("#2"), ["Pay rent"]),
        (Filter(label="money", priority="medium", due_within=-1), ["Pay 100%"]),
        (Filter(due_within=7), ["Pay 100%", "Pay rent"]),
    ):
        assert [each.title for each in cards.column(store, 1, Status.BACKLOG, 9, only)] == titles
        assert cards.counts(store, only) == {(1, Status.BACKLOG): len(titles)}


def test_a_full_review_pauses_new_work_on_that_board_but_not_what_is_sent_back(act, store, model, work):
    act.boards.set_up_board(boards.every(store)[0], max_review=2, max_running=1)
    first, _, third = (act.add(title, ready=True) for title in "abc")
    elsewhere = work(act.add("d", ready=True, board="Other"))
    assert elsewhere.status is Status.REVIEW and cards.get(store, third.id).reason == "Waits, as Review is at its limit"
    act.boards.set_up_board(boards.every(store)[0], max_review=1)
    act.move(first.id, Status.READY)
    assert queue.next_card(store) == first.id


def test_undoing_a_move_returns_a_card_to_review_or_its_question_unless_it_has_gone_on(act, store, model, work):
    model.script = [call("clarify", question="Which?"), "Done."]
    asking = work(act.add("a", ready=True))
    act.move(asking.id, Status.ARCHIVED)
    assert act.put_back(asking, "top", Status.ARCHIVED).wait == asking.wait
    finished = work(act.comment(asking.id, "This"))
    later = act.add("b", after=[finished.id], ready=True)
    act.approve(finished.id)
    assert act.put_back(finished, ordering.of(store, finished.id), Status.DONE).status is Status.REVIEW
    assert cards.get(store, later.id).waits_for == [finished.id]
    work(act.move(finished.id, Status.READY))
    act.move(finished.id, Status.BACKLOG)
    with pytest.raises(BadInput, match="gone on"):
        act.put_back(finished, "top", Status.BACKLOG)


def test_boards_templates_and_copies_on_the_command_line(cli, store, folder):
    (folder / "a.txt").write_text("a")
    assert cli.json("board", "set", "Work", "--dir", folder, "--max-review", 3, "--rename", "Job")["max_review"] == 3
    card = cli.json(
        "add", "Bug", "--board", "job", "--label", "bug", "--priority", "High", "--attach", folder / "a.txt"
    )
    assert (card["workspace"], card["priority"]) == (str(folder), "high")
    assert cli.json("template", "save", "Bug", card["id"])[0]["fields"]["labels"] == ["bug"]
    made = cli.json("add", "Crash", "--template", "bug", "--priority", "low")
    assert (made["title"], made["labels"], made["priority"]) == ("Crash", ["bug"], "low")
    edited = cli.json("edit", card["id"], "--dir", "", "--due", "2027-01-31", "--label", "x", "--priority", "")
    copy = cli.json("duplicate", card["id"])
    assert all(copy[name] == edited[name] for name in ("workspace", "due", "labels", "priority", "board"))
    assert len(attachments.of(store, copy["id"])) == 1 and len(cli.json("list", "--label", "x")) == 2
    assert "no cards" in cli("board", "remove", "Job").stderr
    for each in (card, copy):
        cli.json("edit", each["id"], "--board", "Home")
    assert [each["name"] for each in cli.json("board", "remove", "Job")] == ["Home"]
