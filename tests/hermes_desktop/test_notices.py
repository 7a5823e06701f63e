from datetime import time

import pytest

from agent.config import config_file
from board import cards
from board.cards import Wait, workflow
from board.db import events
from board.db.events import Actor
from board.statuses import Status
from hermes_desktop import notices
from hermes_desktop.notices import Reader
from tests.support.lessons import remember
from tests.support.scripted import by_title, call, refusal

NOON = time(12)


@pytest.fixture
def reader(store):
    return Reader(store, "test")


@pytest.fixture
def ended(store, act):
    """Makes a card that the agent has left in Review, or waiting for something."""

    def make(title, wait=None):
        card = act.add(title, ready=True)
        with store.write():
            workflow.move(store, card, Status.RUNNING, Actor.AGENT)
            target = Status.BLOCKED if wait else Status.REVIEW
            workflow.move(store, cards.summary(store, card.id), target, Actor.AGENT, wait=wait and Wait(wait))
        return card

    return make


def told(reader, now=NOON, **options):
    return [each.heading for each in reader.take(now, **options)]


def test_each_kind_is_told_once_the_most_pressing_first(reader, store, act, model, work):
    model.script = by_title({"Ask": call("clarify", question="Which?"), "Fail": refusal(400, "No.")})
    for title in ("Do", "Fail", "Ask"):
        act.add(title, ready=True)
    work()
    remember(act, "Prefers pnpm")
    found = reader.take(NOON)
    assert [each.kind for each in found] == ["needs_you", "failure", "review", "proposal"]
    assert (found[0].text, found[2].text) == ("Which?", "Do is done.")
    assert notices.fold(found)[0] == "1 needs you, 1 failed, 1 ready for review, 1 new proposal"
    assert told(reader) == told(Reader(store, "test")) == []
    assert len(told(Reader(store, "chat"))) == 4


def test_a_subagent_is_told_of_only_when_it_asks(reader, act, model, work):
    tasks = [{"goal": "Fail"}, {"goal": "Ask"}, {"goal": "Do"}]
    scripts = {"Top": [call("delegate_task", tasks=tasks)], "Fail": refusal(400, "No.")}
    model.script = by_title(scripts | {"Ask": call("terminal", command="sudo true")})
    work(act.add("Top", ready=True))
    [notice] = reader.take(NOON)
    assert notice.heading == "Needs you: Ask" and "sudo true" in notice.text


def test_nothing_is_told_of_a_card_that_has_gone_on_or_that_a_person_moved(reader, store, act, ended):
    act.approve(ended("Accepted").id)
    proposal = remember(act, "Prefers pnpm")
    act.reject(proposal.id)
    act.move(proposal.id, Status.REVIEW)
    assert told(reader) == []


@pytest.mark.parametrize("wait", ["budget", "daily", "steps", "loop", "timeout"])
def test_a_limit_is_no_failure(reader, ended, wait):
    ended("Card", wait)
    assert told(reader) == ["Needs you: Card"]


def test_what_is_watched_or_turned_off_is_not_told_later_either(reader, store, ended):
    config_file.change(store.home, {"notifications.failure": False})
    watched, *_ = ended("Watched"), ended("Broken", "failure"), ended("Other")
    assert told(reader, watched=watched.id) == ["Ready for review: Other"]
    config_file.change(store.home, {"notifications.failure": True})
    assert told(Reader(store, "test")) == []


@pytest.mark.parametrize(
    ("hours", "quiet", "loud"),
    [("22:00-07:00", [22, 0, 6], [7, 21]), ("09:00-17:00", [9, 16], [8, 17]), ("09:00-09:00", [], [9, 10])],
)
def test_quiet_hours(reader, store, hours, quiet, loud):
    config_file.change(store.home, {"notifications.quiet_hours": hours})
    assert [hour for hour in quiet + loud if reader.is_quiet(time(hour))] == quiet


def test_what_still_waits_after_quiet_hours_is_told_even_after_a_restart(reader, store, act, ended):
    config_file.change(store.home, {"notifications.quiet_hours": "22-7"})
    handled, _ = ended("Handled"), ended("Waits")
    assert told(reader, time(23)) == []
    act.approve(handled.id)
    assert told(Reader(store, "test"), time(7)) == ["Ready for review: Waits"]


def test_a_schedule_says_what_it_likes_until_a_person_has_dealt_with_it(reader, store, act, ended):
    schedule, blocked = act.add("Nightly"), ended("Run", "question")

    def say(**data):
        with store.write():
            events.append(store, schedule.id, Actor.RULE, events.ScheduleNote(text="Skipped", **data))

    say()
    say(notify="needs_you", open=blocked.id)
    assert reader.take(NOON) == [notices.Notice("needs_you", blocked.id, "Nightly", "Skipped")]
    say(notify="needs_you", open=blocked.id)
    act.move(blocked.id, Status.BACKLOG)
    assert told(reader) == []


def test_a_broken_config_silences_nothing(reader, store, ended):
    store.home.config.write_text("model: [")
    ended("Card", "model")
    assert told(reader) == ["Failed: Card"]


def test_with_nothing_to_tell_nothing_is_written(reader, store, act):
    act.add("Card")
    before = store.value("SELECT total_changes()")
    assert told(reader) == [] and store.value("SELECT total_changes()") == before


def test_a_burst_names_a_few_and_text_is_one_short_line(reader, ended):
    for number in range(7):
        ended(f"Card {number}")
    assert notices.fold(reader.take(NOON)) == ("7 ready for review", "Card 0\nCard 1\nCard 2\nCard 3\nand 3 more")
    assert notices.line("a\0b\n\tc" + "d" * 99, 8) == "a b cdd…"
