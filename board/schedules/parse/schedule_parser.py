"""Reads what people type for a schedule, a time limit or an end date."""

import re

from board.errors import BadInput
from board.schedules import cron
from board.schedules.parse import one_time, phrases, recurring
from board.schedules.parse.phrases import Said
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
    elif _repeats(said := phrases.read(text)):
        table = recurring.timetable(said, zone, now)
    else:
        _refuse_if_it_might_repeat(said)
        table = Timetable(zone, start=one_time.from_words(said, zone, now))
    if table.after(now) is None:
        raise BadInput(cron.NEVER)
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
    said = phrases.read(text, END_EXAMPLES)
    if _repeats(said) or not said.keys() & {"month", "near", "delay", "weekdays"}:
        raise BadInput('"{text}" is not one date', "write one such as {examples}", text=text, examples=END_EXAMPLES)
    return one_time.from_words(said, zone, now, whole_day=True)


def _repeats(said: Said) -> bool:
    if said.keys() & {"every", "period", "of_month", "places"}:
        return True
    if said.keys() & ONCE:
        return False
    days = said.get("weekdays", "")
    return days.endswith("days") or len(weekdays_in(days)) > 1


def _refuse_if_it_might_repeat(said: Said) -> None:
    if said.keys() & ONCE:
        return
    at = f" at {said['times']}" if one_time.times_in(said) and "times" in said else ""
    at += f" in the {said['part']}" if at and "part" in said else ""
    if "weekdays" in said:
        once, again = f"next {said['weekdays']}{at}", f"every {said['weekdays']}{at}"
    elif "dates" in said:
        once, again = f"1 March{at}", f"monthly on the {said['dates']}{at}"
    elif at:
        once, again = f"once{at}", f"daily{at}"
    else:
        return
    raise BadInput("That can mean once or again and again", 'write "{once}" or "{again}"', once=once, again=again)
