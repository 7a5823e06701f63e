import pytest

from board.cards import boards
from board.search import insights
from board.search.insights import Reviews, Spent, Stay
from board.statuses import Status
from hermes_desktop.wording import insight_wording
from tests.support import history
from tests.support.lessons import DEPLOY, propose
from tests.support.scripted import call, costing


@pytest.fixture
def week(store):
    history.a_week(store)
    return insights.report(store, 7)


def test_a_card_is_finished_once_on_the_day_it_reached_done(week):
    assert week.finished == 4
    assert [day.finished for day in week.days] == [0, 0, 0, 0, 2, 0, 2]


def test_only_results_that_a_person_judged_are_reviews(week):
    assert week.reviews == Reviews(first_time=1, after_changes=1, rejected=1)


def test_time_in_a_column_adds_up_a_cards_visits(week):
    assert week.columns == {
        "backlog": Stay(4, 60),
        "ready": Stay(3, 10),
        "running": Stay(3, 100),
        "review": Stay(3, 600),
    }
    assert "blocked" not in week.columns


def test_cost_by_day_board_model_and_purpose(week):
    assert week.spent == Spent(4, 30_000, 15_000, 3_000, pytest.approx(1), 0)
    assert [day.spent.known_cost for day in week.days[-3:]] == [0.75, 0.05, 0.2]
    parts = week.boards | week.models | week.purposes
    assert {name: each.known_cost for name, each in parts.items()} == pytest.approx(
        {"Home": 0.8, "Work": 0.2, "large": 0.75, "small": 0.25, "work": 0.95, "reflect": 0.05}
    )
    assert [each.figure for each in insight_wording.headlines(week)] == ["4", "1 of 3", "$1.00", "50%", "$0.05"]


def test_a_reverted_card_counts_against_the_first_try_while_it_is_open(act, store, model, work, folder):
    model.script = [call("write_file", path="a.txt", content="A"), "Done.", "Again."]
    card = work(act.add("Write it", folder=str(folder), ready=True))
    work(act.approve(card.id))
    assert insights.report(store, 7).reviews == Reviews(1, 0, 0)
    work(act.accepting.revert(card.id))
    assert insights.report(store, 7).reviews == Reviews(0, 0, 1)
    work(act.move(card.id, Status.READY))
    assert insights.report(store, 7).reviews == Reviews(0, 0, 1)
    work(act.approve(card.id))
    assert insights.report(store, 7).reviews == Reviews(0, 1, 0)


def test_weeks_have_the_reviewed_cards_with_their_own_work_and_the_skills_that_arrived(act, store, model, work):
    model.script = [costing(call("todo", todos=[]), 0.25), costing("Done.", 0.25), costing("Again.", 0.5)]
    right, corrected = act.add("Right", ready=True), act.add("Corrected", ready=True)
    work()
    work(act.move(corrected.id, Status.READY))
    for card in (right, corrected, propose(act, "create", content=DEPLOY)):
        act.approve(card.id)
    report = insights.report(store, 14)
    week = report.weeks[-1]
    assert (week.reviewed, week.first_time, week.steps, week.spent.known_cost, week.skills) == (
        2,
        1,
        5,
        1.5,
        ["deploy"],
    )
    assert not any(earlier.reviewed or earlier.skills for earlier in report.weeks[:-1])
    shown = [insight_wording.described(series.bars[-1]) for series in insight_wording.charts(report)[:3]]
    assert shown == ["1 of 2 · ▲ deploy", "2.5 · 2 cards · ▲ deploy", "$0.75 · 2 cards · ▲ deploy"]


def test_one_board(week, store):
    work = insights.report(store, 7, boards.named(store, "Work").id)
    assert (work.finished, work.reviews.total, list(work.models)) == (1, 0, ["small"])


def test_an_unknown_price_is_never_shown_as_free(week, store):
    month = insights.report(store, 30)
    assert insight_wording.headlines(month)[2] == ("Cost", "$1.00", "Plus 55.0k tokens at an unknown price")
    [models] = [each for each in insight_wording.charts(month) if each.title == "Cost by model"]
    assert models.bars[0][:3] == ("mystery", 55_000, "55.0k tokens · price unknown")


def test_the_command(week, cli):
    assert cli.json("insights", "--days", 7, "--board", "home")["finished"] == 3
    assert "Reflection" in cli("insights").stdout
    refused = cli("insights", "--days", 0)
    assert refused.returncode == 2 and "from 1 to 3,660" in refused.stderr
