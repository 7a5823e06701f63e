"""Reads what people type for a schedule, a time limit or an end date."""

import re

from board.errors import BadInput
from board.schedules import cron
from board.schedules.parse import one_time, phrases, recurring
from board.schedules.parse.phrases import Spec
from board.schedules.parse.units import LENGTH, seconds_in, tidy, weekdays_in
from board.schedules.timetable import Timetable, zone_named

ONCE = {"once", "next", "month", "near", "delay"}
END_EXAMPLES = '"2027-06-30" or "30 June 18:00"'


def parse(text: str, zone: str | None, now: float) -> Timetable:
    text, zone = tidy(text), zone_named(zone)
    if cron.looks_like(text):
        table = Timetable(zone, [cron.read(text)])
    elif (moment := one_time.from_iso(text, zone, now)) is not None:
        table = Timetable(zone, start=moment)
    elif _repeats(spec := phrases.read(text)):
        table = recurring.timetable(spec, zone, now)
    else:
        _refuse_if_it_might_repeat(spec)
        table = Timetable(zone, start=one_time.from_words(spec, zone, now))
    if table.after(now) is None:
        raise cron.NeverDue
    return table


def duration(text: str) -> int:
    """Seconds, from "30m", "1h30m" or "2 hours"."""
    text = tidy(text)
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        raise BadInput('"{text}" has no unit', 'write "{text} minutes" or "{text} hours"', text=text)
    if not re.fullmatch(LENGTH, text, re.ASCII):
        raise BadInput('"{text}" is not a length of time', 'write one such as "30m", "1h30m" or "2 hours"', text=text)
    if not (seconds := seconds_in(text)):
        raise BadInput('"{text}" is no time at all', 'write a longer one, such as "30m"', text=text)
    return seconds


def end_of(text: str, zone: str, now: float) -> float:
    """The last moment at which a schedule may fire: a day's last second, unless a time is given."""
    text, zone = tidy(text), zone_named(zone)
    if (moment := one_time.from_iso(text, zone, now)) is not None:
        return moment
    spec = phrases.read(text, END_EXAMPLES)
    if _repeats(spec) or not spec.keys() & {"month", "near", "delay", "weekdays"}:
        raise BadInput('"{text}" is not one date', "write one such as {examples}", text=text, examples=END_EXAMPLES)
    return one_time.from_words(spec, zone, now, whole_day=True)


def _repeats(spec: Spec) -> bool:
    if spec.keys() & {"every", "period", "of_month", "places"}:
        return True
    if spec.keys() & ONCE:
        return False
    days = spec.get("weekdays", "")
    return days.endswith("days") or len(weekdays_in(days)) > 1


def _refuse_if_it_might_repeat(spec: Spec) -> None:
    if spec.keys() & ONCE:
        return
    at = f" at {spec['times']}" if one_time.times_in(spec) and "times" in spec else ""
    at += f" in the {spec['part']}" if at and "part" in spec else ""
    if "weekdays" in spec:
        once, again = f"next {spec['weekdays']}{at}", f"every {spec['weekdays']}{at}"
    elif "dates" in spec:
        once, again = f"1 March{at}", f"monthly on the {spec['dates']}{at}"
    elif at:
        once, again = f"once{at}", f"daily{at}"
    else:
        return
    raise BadInput("That can mean once or again and again", 'write "{once}" or "{again}"', once=once, again=again)
