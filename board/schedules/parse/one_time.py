"""The one moment that a schedule's words name."""

import math
import re
from datetime import date, datetime, timedelta
from itertools import pairwise

from board.dates import MONTHS, WEEKDAYS
from board.errors import BadInput
from board.schedules import timetable_wording
from board.schedules.parse.phrases import Spec
from board.schedules.parse.units import (
    TIME,
    minute_of,
    month_of,
    names_unit,
    refuse_unclear_hours,
    seconds_in,
    weekdays_in,
)
from board.schedules.timetable import Timetable, first_moment_from, moments_of
from board.translatable import Text

DAY = 86_400
USUAL_MINUTE = 9 * 60
SHAPES = ({"delay"}, {"near"}, {"weekdays", "next"}, {"weekdays", "year", "month", "day"})
ISO = r"\d{4}-\d\d-\d\d(?:t\d\d:\d\d|[t ]\d\d:\d\d(?=[:z+-]| [+-]))(?::\d\d(?:\.\d+)?)? ?(?:z|[+-]\d\d(?::?[0-5]\d)?)?"


def from_iso(text: str, zone: str, now: float) -> float | None:
    if not re.fullmatch(ISO, text, re.ASCII):
        return None
    try:
        when = datetime.fromisoformat((text[:10] + "T" + text[11:].replace(" ", "")).upper()).replace(microsecond=0)
    except ValueError:
        raise BadInput(
            'There is no such date and time as "{text}"', 'write one like "2027-03-01 09:00"', text=text
        ) from None
    _check_year(when.year, Timetable(zone).local(now).year)
    return _ahead(when.timestamp() if when.tzinfo else _only_moment(when, zone), zone, now)


def from_words(spec: Spec, zone: str, now: float, *, whole_day: bool = False) -> float:
    """With no time it is 09:00, or with `whole_day` the day's last second."""
    if not any(spec.keys() - {"once", "times", "part"} <= shape for shape in SHAPES):
        raise BadInput("These words do not name one moment", 'write one such as "tomorrow 8am" or "1 March 9am"')
    clock = Timetable(zone).local(now).replace(tzinfo=None, microsecond=0, fold=0)
    minutes = times_in(spec)
    if len(minutes) > 1:
        raise BadInput("A single run has a single time", 'keep one, or write "daily at 9am and 5pm" to repeat')
    delay = seconds_in(spec.get("delay", ""))
    if "delay" in spec and (delay % DAY or not names_unit(spec["delay"], "dw")):
        if minutes:
            raise BadInput('"in {delay}" already gives the time', "leave out one of the two", delay=spec["delay"])
        return _ahead(math.floor(now) + delay, zone, now)
    if "delay" in spec and not minutes and not whole_day:
        return _ahead(first_moment_from(clock + timedelta(seconds=delay), zone), zone, now)
    minute = minutes[0] if minutes else USUAL_MINUTE
    is_over = not (whole_day and not minutes) and minute <= 60 * clock.hour + clock.minute
    day = _day(spec, clock.date(), is_over) + timedelta(seconds=delay)
    if _part(spec) == "night" and minute < 6 * 60 and not (spec.get("near") == "tonight" and not is_over):
        day += timedelta(1)
    midnight = datetime(day.year, day.month, day.day)
    if whole_day and not minutes:
        return _ahead(first_moment_from(midnight + timedelta(1), zone) - 1, zone, now)
    return _ahead(_only_moment(midnight + timedelta(minutes=minute), zone), zone, now)


def times_in(spec: Spec) -> list[int]:
    part = _part(spec)
    if part and "times" not in spec:
        if part == "morning":
            return [USUAL_MINUTE]
        hour = 3 if part == "afternoon" else 8
        raise BadInput("The {part} is not one time", 'add one, such as "at {hour}pm"', part=part, hour=hour)
    times = re.findall(TIME, spec.get("times", ""))
    if not (part or any(re.fullmatch(r"(1[3-9]|2\d)([:.]\d\d)*", time) for time in times)):  # Not on the 24-hour clock.
        for first, second in pairwise(times):
            refuse_unclear_hours(first, second)
    return sorted({minute_of(time, part) for time in times})


def month_and_day(spec: Spec) -> tuple[int, int]:
    month = int(spec["month"]) if spec["month"].isdigit() else month_of(spec["month"])
    day = int(spec["day"].rstrip("stndrh"))
    if not 1 <= month <= 12:
        raise BadInput("There is no month {month}", 'write year, month and day, such as "2027-03-01"', month=month)
    if not _date(2000, month, day):
        cause = Text("There is no {day} {month}, so it would never come", day=day, month=MONTHS[month - 1])
        raise BadInput(cause, "choose a day that it has")
    return month, day


def _part(spec: Spec) -> str | None:
    if spec.get("near") != "tonight":
        return spec.get("part")
    if spec.get("part") in ("morning", "afternoon"):
        raise BadInput("Tonight is not in the {part}", "keep one of the two", part=spec["part"])
    return "night"


def _day(spec: Spec, today: date, is_over: bool) -> date:
    """`is_over` says whether the time of day has gone by today."""
    weekdays = weekdays_in(spec.get("weekdays", ""))
    if len(weekdays) > 1:
        raise BadInput(
            "A single run has a single day", 'keep one, or write "every {days}" to repeat', days=spec["weekdays"]
        )
    if "month" in spec:
        day = _dated(spec, today)
        if weekdays and weekdays != [day.isoweekday()]:
            typed, weekday = f"{day.day} {MONTHS[day.month - 1]} {day.year}", WEEKDAYS[day.isoweekday() % 7]
            raise BadInput("{date} is a {weekday}", "correct the weekday or the date", date=typed, weekday=weekday)
        return day
    if weekdays:
        wait = (weekdays[0] - today.isoweekday()) % 7
        skips_today = spec["next"] == "next" if "next" in spec else is_over
        return today + timedelta(wait or (7 if skips_today else 0))
    if near := spec.get("near"):
        return today + timedelta(2 if "after" in near else {"yesterday": -1, "tomorrow": 1}.get(near, 0))
    if "delay" in spec:
        return today
    if "times" not in spec:
        raise BadInput("No day or time is given", 'write one such as "tomorrow 8am"')
    return today + timedelta(is_over)


def _dated(spec: Spec, today: date) -> date:
    month, day = month_and_day(spec)
    if "year" not in spec:
        dates = (_date(year, month, day) for year in range(today.year, today.year + 9))
        return next(found for found in dates if found and found >= today)
    _check_year(year := int(spec["year"]), today.year)
    if found := _date(year, month, day):
        return found
    raise BadInput("There is no 29 February in {year}, so it would never come", "choose another day or year", year=year)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _check_year(year: int, this_year: int) -> None:
    if year < this_year - 1:
        raise BadInput("The year {year} is in the past", "choose a time that is still to come", year=year)
    if year > this_year + 100:
        raise BadInput("The year {year} is over a hundred years away", "choose a nearer one", year=year)


def _only_moment(wall: datetime, zone: str) -> int:
    moments, values = moments_of(wall, zone), {"zone": zone, "time": timetable_wording.moment(wall)}
    if not moments:
        raise BadInput("The clock in {zone} skips {time}", "choose a time before or after the change", **values)
    if len(moments) > 1:
        values["first"], values["second"] = (Timetable(zone).local(at).isoformat(timespec="minutes") for at in moments)
        raise BadInput("The clock in {zone} shows {time} twice", 'write "{first}" or "{second}"', **values)
    return moments[0]


def _ahead(moment: float, zone: str, now: float) -> float:
    if moment <= now:
        time = timetable_wording.moment(Timetable(zone).local(moment))
        raise BadInput("{time} is in the past", "choose a time that is still to come", time=time)
    return float(moment)
