"""The `schedule` commands."""

import time
from argparse import Namespace
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from agent.actions.schedules import count_of_runs
from board import cards
from board.cards import Card
from board.db.store import Store
from board.errors import BadInput
from board.runs import scheduled_runs
from board.schedules import schedules
from board.schedules.parse import schedule_parser
from board.schedules.timetable import zone_named
from board.statuses import Status
from hermes_desktop.cli import console, views
from hermes_desktop.cli.common import MODEL_FIELDS, actions, given
from hermes_desktop.wording import schedule_wording

MOST_PREVIEWED = 10_000


def preview(store: Store, arguments: Namespace) -> None:
    if not 0 < arguments.count <= MOST_PREVIEWED:
        raise BadInput("--count must be from 1 to {most:,}", most=MOST_PREVIEWED)
    zone = zone_named(arguments.tz)
    due: float | None = time.time() if arguments.start is None else _moment(arguments.start, zone)
    timetable, found = schedule_parser.parse(arguments.schedule, zone, due or 0), list[datetime]()
    while len(found) < arguments.count and due is not None and (due := timetable.after(due)) is not None:
        found.append(timetable.local(due))
    lines = [f"{timetable.meaning} ({zone})", *(f"{moment:%a %Y-%m-%d %H:%M %z}" for moment in found)]
    console.answer(arguments, [moment.isoformat(timespec="seconds") for moment in found], "\n".join(lines))


def list_(store: Store, arguments: Namespace) -> None:
    found = [cards.get(store, card_id) for card_id in schedules.every(store)]
    shown = [describe(store, card) for card in found if arguments.all or card.status is not Status.ARCHIVED]
    console.answer(arguments, [value for value, _ in shown], "\n\n".join(text for _, text in shown) or "No schedules.")


def set_(store: Store, arguments: Namespace) -> None:
    with store.write():
        old, changes = schedules.find(store, cards.get(store, arguments.id).id), options(arguments)
        if arguments.allow or arguments.disallow:
            allowed = (old.policy.allowed if old else []) + arguments.allow
            for rule in (rule for rule in arguments.disallow if rule not in allowed):
                raise BadInput("The schedule has no standing permission for “{rule}”", "quote one exactly", rule=rule)
            changes["allowed"] = [rule for rule in allowed if rule not in arguments.disallow]
        card = actions(store).schedules.set(arguments.id, arguments.schedule, arguments.tz, **changes)
        card = actions(store).edit(card.id, **fields) if (fields := given(arguments, *MODEL_FIELDS)) else card
    console.answer(arguments, *describe(store, card))


def act(store: Store, arguments: Namespace) -> None:
    card = getattr(actions(store).schedules, arguments.action)(arguments.id)
    console.answer(arguments, *describe(store, card))


def history(store: Store, arguments: Namespace) -> None:
    schedule, value, lines = schedules.get(store, arguments.id), [], []
    iso = schedule.timetable.iso
    for firing in schedules.firings(store, schedule.id, arguments.limit):
        cost = cards.summary(store, firing.card).usage.cost if firing.card else None
        times = {"due": iso(firing.due_at), "last_due": iso(firing.last_due_at), "times": firing.times}
        value.append(times | {"card": firing.card, "by_hand": firing.by_hand, "outcome": firing.outcome, "cost": cost})
        run, outcome = f"#{firing.card}  " if firing.card else "", schedule_wording.outcome(store, firing)[0]
        lines.append(f"{scheduled_runs.when(schedule, firing.due_at)}  {run}{outcome[:100]}")
    console.answer(arguments, value, "\n".join([*lines, schedule_wording.totals(store, schedule.id)]))


def options(arguments: Namespace) -> dict[str, Any]:
    """Those that were given, as `actions.schedules.set` takes them. An empty value removes a limit."""
    found = given(arguments, "missed", "overlap", "accept", "silent", "until", "first")
    if arguments.time_limit is not None:
        found["seconds"] = schedule_parser.duration(arguments.time_limit) if arguments.time_limit.strip() else None
    if arguments.times is not None:
        found["times"] = count_of_runs(arguments.times)
    if arguments.deliver is not None:
        found["deliver"] = [name for name in arguments.deliver.replace(",", " ").split() if name.lower() != "none"]
    return found | ({"allowed": arguments.allow} if arguments.allow else {})


def describe(store: Store, card: Card) -> tuple[dict[str, Any], str]:
    """A card as JSON and as text, with all about its schedule."""
    value, line = views.card_json(card), views.card_line(card).strip()
    if (schedule := schedules.find(store, card.id)) is None:
        return value, line
    policy, now, (runs, cost) = schedule.policy, time.time(), schedules.totals(store, card.id)
    offered = [rule for rule in schedules.asked_for(store, card.id) if rule not in policy.allowed]
    value["schedule"] |= {
        "meaning": schedule.timetable.meaning,
        "upcoming": [schedule.timetable.iso(moment) for moment in schedule.upcoming(now)],
        "options": vars(policy) | {"until": policy.until and schedule.timetable.iso(policy.until)},
        "offered": offered,
        "runs": runs,
        "cost": cost,
        "monthly_cost": schedules.monthly_cost(store, schedule, now),
    }
    times = "; ".join(schedule_wording.next_times(schedule, now))
    lines = [
        schedule_wording.meaning(schedule),
        schedule_wording.STATES.get(schedule.state, ""),
        times and f"{'Next' if schedule.state == 'active' else 'Would be next'}: {times}",
        *schedule_wording.options(schedule),
        *(f"You allowed this once, and `schedule set {card.id} --allow` would for good: {rule}" for rule in offered),
        schedule_wording.totals(store, card.id),
    ]
    return value, "\n  ".join([line, *filter(None, lines)])


def _moment(typed: str, zone: str) -> float:
    with suppress(ValueError):
        moment = datetime.fromisoformat(typed.strip())
        if 1970 < moment.year < 9000:
            return (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))).timestamp()
    raise BadInput("“{typed}” is not a time that --from can take", "write it as 2027-01-31T09:00:00+01:00", typed=typed)
