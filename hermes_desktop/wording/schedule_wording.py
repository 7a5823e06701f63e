"""Schedules and their history in words, for the window and the command line alike."""

import time

from board import cards, dates
from board.db.store import Store
from board.runs import scheduled_runs
from board.runs.spending import money
from board.schedules import schedules
from board.schedules.schedules import Firing, Schedule
from board.statuses import Status
from board.translatable import Text
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import is_english, later, sentence, tr, trn

STATES = {
    "proposed": later("Awaits your approval"),
    "paused": later("Paused"),
    "failing": later("Paused: 3 runs in a row could not finish"),
    "ended": later("Ended"),
}


def meaning(schedule: Schedule) -> str:
    phrase = schedule.timetable.meaning
    if not (is_english() or isinstance(phrase, Text)):  # The oddest rules are explained by cronsim, only in English.
        phrase = tr("By the cron rule {rule}", rule="; ".join(schedule.timetable.crons))
    return f"{sentence(phrase)} ({schedule.timetable.zone})"


def when(schedule: Schedule, moment: float) -> str:
    return sentence(scheduled_runs.when(schedule, moment))


def next_times(schedule: Schedule, now: float) -> list[str]:
    """For one that is not active, those that it would have."""
    return [when(schedule, moment) for moment in schedule.upcoming(now=now)]


def soon(schedule: Schedule, moment: float, now: float) -> str:
    local, today = schedule.timetable.local(moment), schedule.timetable.local(now).date()
    days = (local.date() - today).days
    form = later("{day} {month} {year} {clock}" if days > 300 else "{day} {month} {clock}")
    if 0 <= days < 7:
        form = later("today {clock}" if days == 0 else "tomorrow {clock}" if days == 1 else "{weekday} {clock}")
    weekday, month = sentence(dates.WEEKDAYS[local.isoweekday() % 7]), sentence(dates.SHORT_MONTHS[local.month - 1])
    return tr(form, weekday=weekday, day=local.day, month=month, year=local.year, clock=f"{local:%H:%M}")


def options(schedule: Schedule) -> list[str]:
    policy = schedule.policy
    lines = {
        tr("Runs first: {command}", command=policy.first): policy.first,
        tr("Skips missed times"): policy.missed == "skip",
        tr("Runs may overlap"): policy.overlap,
        tr("Time limit {duration}", duration=card_wording.duration(policy.seconds or 0)): policy.seconds,
        tr("Accepts its results"): policy.accept,
        tr("Silent when there is nothing to report"): policy.silent,
        tr("Sends results to {names}", names=", ".join(policy.deliver)): policy.deliver,
        tr("Ends {when}", when=when(schedule, policy.until or 0)): policy.until,
        tr("{done} of {count} runs", done=schedule.fired, count=policy.times): policy.times,
    }
    allowed = [tr("Always allows: {action}", action=action) for action in policy.allowed]
    return [line for line, applies in lines.items() if applies] + allowed


def totals(store: Store, card_id: int) -> str:
    runs, cost = schedules.totals(store, card_id)
    price = tr("price unknown") if cost is None else money(cost)
    if monthly := schedules.monthly_cost(store, schedules.get(store, card_id), time.time()):
        price = tr("{cost} so far, about {monthly} a month", cost=price, monthly=money(monthly))
    return f"{trn('{count} run', '{count} runs', runs)} · {price}" if runs else tr("No runs yet")


def outcome(store: Store, firing: Firing) -> tuple[str, str]:
    """What came of a due time, and a role for its colour."""
    if firing.card is None:
        assert firing.outcome is not None
        why = sentence(scheduled_runs.SKIPS[firing.outcome])
        return trn("Skipped: {why}", "Skipped {count} times: {why}", firing.times, why=why), "muted"
    card = cards.summary(store, firing.card)
    if card.status in (Status.READY, Status.RUNNING, Status.BLOCKED):
        if card.wait:
            return tr("Needs you: {reason}", reason=sentence(card.reason or "")), "warning"
        return sentence(card.status.column), "active"
    if firing.outcome in ("finished", "silent"):
        return " ".join(card.excerpt.split()), "" if firing.outcome == "finished" else "muted"
    return (tr("Could not finish"), "bad") if firing.outcome else (tr("Stopped"), "muted")
