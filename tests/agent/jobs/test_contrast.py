"""Learning from what the person did afterwards, and from several cards; and who writes the lesson."""

import json
import os
import time

import pytest

from agent.actions import trial_cards
from agent.config import config_file
from agent.jobs import idle_plan
from agent.providers import prices
from board.statuses import Status
from skills.proposals import cautions
from tests.support.lessons import DEPLOY, is_reflection, open_proposals
from tests.support.scripted import call

WRITING = [call("write_file", path="price.txt", content="Prices\nTea: 3.5\n"), "Done."]


@pytest.fixture
def questions(model, home):
    """What reflections have been asked."""
    config_file.change(home, {"learning.reflect": True})
    model.script = lambda request: "Nothing to learn." if is_reflection(request) else [*WRITING, "Again."]
    return lambda: [request["messages"][-1]["content"] for request in model.requests if is_reflection(request)]


@pytest.fixture
def look(store, serve_until):
    def run():
        idle_plan.plan(store)
        serve_until(lambda: not store.rows("SELECT * FROM jobs"))

    return run


@pytest.fixture
def accepted(questions, act, work, folder):
    (folder / "price.txt").write_text("Prices\n")
    (folder / "other.txt").write_text("Mine\n")
    card = work(act.add("List the price", folder=str(folder), ready=True))
    return work(act.approve(card.id))


def save(path, text):
    """As if the card had been accepted an hour ago, and this saved since."""
    path.write_text(text)
    os.utime(path, (time.time() - 600,) * 2)


def test_a_card_that_went_well_is_left_alone_and_a_revert_is_looked_at_once(accepted, act, work, questions, look):
    look()
    assert questions() == []
    work(act.accepting.revert(accepted.id))
    act.comment(accepted.id, "Prices need two decimals.")
    look()
    look()
    [question] = questions()
    assert "then reverted it" in question and "two decimals" in question


def test_the_persons_edit_of_delivered_lines_is_a_lesson_but_not_their_other_work_or_their_secrets(
    accepted, store, folder, questions, look
):
    with store.write():
        store.update("cards", accepted.id, moved_at=time.time() - 3600)
    save(folder / "other.txt", "Changed\n")
    save(folder / "price.txt", "Our prices\nTea: 3.5\n")
    look()
    assert questions() == []
    (folder / ".env").write_text("SHOP_KEY=plumtree-orchard-river\n")
    (folder / "price.txt").write_text("Prices\nTea: 3.50 plumtree-orchard-river\n")
    look()
    assert questions() == []  # They may still be typing.
    save(folder / "price.txt", "Prices\nTea: 3.50 plumtree-orchard-river\n")
    look()
    look()
    [question] = questions()
    assert "price.txt:\n-Tea: 3.5\n+Tea: 3.50 [secret]" in question and "Changed" not in question


@pytest.mark.parametrize(
    "line",
    [
        'SECRET_KEY = "plumtree orchard"',
        "AWS_SECRET_ACCESS_KEY=plumtree/orchard",
        '  "password": "plumtree",',
        "+MIIEvQIBADANBgkqhkiG9w0BAQEFAASCplumtreeBKcwggSjAgEAAoIBAQC7",
    ],
)
def test_what_looks_like_a_secret_is_taken_out(line):
    assert "plumtree" not in cautions.without_secrets(f"-total = 3\n{line}\n")
    assert cautions.without_secrets("key = make(name)\nprice: 3.50") == "key = make(name)\nprice: 3.50"


def test_a_card_that_ran_again_after_it_was_accepted_is_not_replayed(accepted, act, store, work):
    assert trial_cards.has_its_start(store, accepted)
    assert not trial_cards.has_its_start(store, work(act.move(accepted.id, Status.READY)))


def test_a_stronger_model_is_shown_what_was_sent_back_beside_what_was_accepted(
    questions, act, home, model, work, folder, look
):
    card = work(act.add("List the price", folder=str(folder), ready=True))
    config_file.change(home, {"learning.model": "strong"})
    act.review.comment_on_line(card.id, "price.txt", 2, "Two decimals, please.")
    work(act.move(card.id, Status.READY))
    work(act.approve(card.id))
    look()
    first, second = questions()
    assert "Two decimals, please." in first and "The agent reports: Done." in first and "accepted it" not in first
    assert "The changes that they accepted:\nprice.txt: made\n+Prices" in second
    assert [request["model"] == "strong" for request in model.requests] == list(map(is_reflection, model.requests))


def test_once_a_day_cards_with_the_same_stumble_give_one_lesson_and_count_as_its_sources(
    act, store, home, model, work, look
):
    def stumble(title, command):
        model.script = [call("terminal", command=command), "Done."]
        return work(act.add(title, ready=True))

    locked = "echo 'database is locked by the exporter'; false"
    first, odd, second = stumble("Report May", locked), stumble("Count", "ls nowhere"), stumble("Report June", locked)
    config_file.change(home, {"learning.reflect": True, "learning.trials": False})
    model.requests.clear()
    reason = f"#{first.id} and #{second.id} met the lock."
    model.script = lambda request: call("skill_manage", action="create", name="deploy", content=DEPLOY, reason=reason)
    look()
    [request], [proposal] = model.requests, open_proposals(store)
    assert all(f"Card #{card.id}" in json.dumps(request) for card in (first, odd, second))
    assert sorted(trial_cards.sources(store, proposal)) == [first.id, second.id]

    config_file.change(home, {"learning.reflect": False})
    stumble("Report July", locked)
    config_file.change(home, {"learning.reflect": True})
    idle_plan.plan(store)
    assert not store.rows("SELECT * FROM jobs")


def test_cards_are_compared_only_by_a_model_that_has_worked_them_all(act, store, home, model, server, work, look):
    config_file.change(home, {"profiles.private.model": f"{server.url} local"})
    prices.kept_at(server.url, "local").write_text("{}")
    model.script = server.script = [call("terminal", command="echo 'database is locked'; false"), "Done."]
    work(act.add("Report on my health", profile="private", ready=True))
    for title in ("Report May", "Report June"):
        work(act.add(title, ready=True))
    config_file.change(home, {"learning.reflect": True})
    model.script = server.script = lambda request: "Nothing to learn."
    look()
    assert "Report May" in (compared := json.dumps(model.requests[-1])) and "Report June" in compared
    assert "health" not in json.dumps(model.requests) and "Report May" not in json.dumps(server.requests)
