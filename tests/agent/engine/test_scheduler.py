"""The real scheduler, under a fake clock."""

import asyncio
import json
import random
from contextlib import closing

import pytest
import time_machine

from agent.engine.scheduler import Scheduler
from board import cards
from board.db.store import Store
from board.schedules import schedules
from board.statuses import Status
from tests.support.clock import at, tick
from tests.support.paths import TESTS

CASES = json.loads((TESTS / "data" / "schedules.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_preview_gives_the_times_or_the_cause(cli, case):
    count = len(case.get("next", [0]))
    done = cli(
        "schedule", "preview", case["schedule"], "--tz", case["tz"], "--from", case["from"], "--count", count, "--json"
    )
    if case.get("refused"):
        assert done.returncode == 2 and done.stderr.count("\n") == 1
    else:
        assert json.loads(done.stdout) == case["next"]


@pytest.mark.parametrize("case", [each for each in CASES if "next" in each], ids=lambda case: case["why"])
def test_it_fires_at_those_times_and_not_a_second_before(store, act, case):
    async def live(clock):
        card = act.add("Work", schedule={"typed": case["schedule"], "zone": case["tz"]})
        scheduler = Scheduler(store)
        for due in map(at, case["next"]):
            for moment, runs in ((due - 1, 0), (due, 1)):
                clock.move_to(moment)
                await tick(store, scheduler)
                assert len(cards.select(store, Status.READY)) == runs
            act.move(cards.select(store, Status.READY)[0].id, Status.DONE)
        scheduler.stop()
        return [each.due_at for each in reversed(schedules.firings(store, card.id))]

    with time_machine.travel(at(case["from"]), tick=False) as clock:
        assert asyncio.run(live(clock)) == list(map(at, case["next"]))


def test_a_year_of_sleeps_and_restarts_with_two_engines_gives_each_due_time_one_card_or_one_skip(store, act, home):
    start, end, chance = at("2027-01-01T00:00:30-05:00"), at("2028-01-01T00:00:30-05:00"), random.Random(1)
    # With how often each is due in New York's 2027, worked out by hand.
    wanted = {"30 2 * * *": 365, "30 1 * * *": 365, "weekdays at 9am": 261, "0 * 7,14 3,11 *": 96, "every 7h": 1251}

    async def live(clock, stores):
        made = [
            act.add(text, schedule={"typed": text, "zone": "America/New_York", "missed": missed})
            for text in wanted
            for missed in ("once", "skip")
        ]
        engines, now = [Scheduler(each) for each in stores], start
        while now < end:
            soonest = min(schedules.due_times(store).values())
            now = min(
                end, soonest + (chance.uniform(0, 4 * 86_400) if chance.random() < 0.02 else chance.uniform(0, 2))
            )
            clock.move_to(now)
            if chance.random() < 0.05:
                which = chance.randrange(2)
                engines[which].stop()
                engines[which] = Scheduler(stores[which])
            await tick(store, *chance.sample(engines, chance.choice([1, 2, 2])))
            for run in cards.select(store, Status.READY) if chance.random() < 0.7 else []:
                act.move(run.id, Status.DONE)
        for each in engines:
            each.stop()
        return made

    with closing(Store(home)) as other, time_machine.travel(start, tick=False) as clock:
        for each in (store, other):
            each.execute("PRAGMA synchronous = OFF")
        made = asyncio.run(live(clock, [store, other]))
    outcomes = set()
    for card in made:
        schedule, due, runs = schedules.get(store, card.id), start, []
        for firing in reversed(history := schedules.firings(store, card.id)):
            stretch = [due := schedule.after(due) for _ in range(firing.times)]
            assert (stretch[0], stretch[-1]) == (firing.due_at, firing.last_due_at)
            assert (firing.card is None) == (firing.outcome is not None) and (firing.times == 1 or not firing.card)
            runs += [firing.card] * bool(firing.card)
            outcomes.add(firing.outcome)
        assert sum(each.times for each in history) == wanted[card.title] and schedule.after(due) > end
        assert runs == [row["id"] for row in store.rows("SELECT id FROM cards WHERE run_of = ? ORDER BY id", card.id)]
    assert outcomes == {None, "missed", "busy"}
    [(with_card, skipped)] = store.rows("SELECT count(card_id), total(times) - count(card_id) FROM firings")
    print(f"{2 * sum(wanted.values()):,} due times: {with_card:,} cards, {skipped:,.0f} noted skips")
