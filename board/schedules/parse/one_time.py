"""The one moment that a schedule's words name."""

import math
import re
from datetime import date, datetime, timedelta

from board.dates import MONTHS, WEEKDAYS
from board.errors import BadInput
from board.schedules import timetable_wording
from board.schedules.parse.phrases import Said
from board.schedules.parse.units import TIME, minute_of, month_of, names_unit, seconds_in, weekdays_in
from board.schedules.timetable import Timetable, first_moment_from, moments_of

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


def from_words(said: Said, zone: str, now: float, *, whole_day: bool = False) -> float:
    """With no time it is 09:00, or with `whole_day` the day's last second."""
    if not any(said.keys() - {"once", "times", "part"} <= shape for shape in SHAPES):
        raise BadInput("These words do not name one moment", 'write one such as "tomorrow 8am" or "1 March 9am"')
    clock = Timetable(zone).local(now).replace(tzinfo=None, microsecond=0, fold=0)
    minutes = times_in(said)
    if len(minutes) > 1:
        raise BadInput("A single run has a single time", 'keep one, or write "daily at 9am and 5pm" to repeat')
    delay = seconds_in(said.get("delay", ""))
    if "delay" in said and (delay % DAY or not names_unit(said["delay"], "dw")):
        if minutes:
            raise BadInput('"in {delay}" already gives the time', "leave out one of the two", delay=said["delay"])
        return _ahead(math.floor(now) + delay, zone, now)
    if "delay" in said and not minutes and not whole_day:
        return _ahead(first_moment_from(clock + timedelta(seconds=delay), zone), zone, now)
    minute = minutes[0] if minutes else USUAL_MINUTE
    is_over = not (whole_day and not minutes) and minute <= 60 * clock.hour + clock.minute
    day = _day(said, clock.date(), is_over) + timedelta(seconds=delay)
    if _part(said) == "night" and minute < 6 * 60 and not (said.get("near") == "tonight" and not is_over):
        day += timedelta(1)
    midnight = datetime(day.year, day.month, day.day)
    if whole_day and not minutes:
        return _ahead(first_moment_from(midnight + timedelta(1), zone) - 1, zone, now)
    return _ahead(_only_moment(midnight + timedelta(minutes=minute), zone), zone, now)


def times_in(said: Said) -> list[int]:
    part = _part(said)
    if part and "times" not in said:
        if part == "morning":
            return [USUAL_MINUTE]
        raise BadInput(
            "The {part} is not one time",
            'add one, such as "at {value}pm"',
            part=part,
            value=3 if part == "afternoon" else 8,
        )
    return sorted({minute_of(time, part) for time in re.findall(TIME, said.get("times", ""))})


def month_and_day(said: Said) -> tuple[int, int]:
    month = int(said["month"]) if said["month"].isdigit() else month_of(said["month"])
    day = int(said["day"].rstrip("stndrh"))
    if not 1 <= month <= 12:
        raise BadInput("There is no month {month}", 'write year, month and day, such as "2027-03-01"', month=month)
    if not _date(2000, month, day):
        raise BadInput(
            "There is no {day} {months}, so it would never come",
            "choose a day that it has",
            day=day,
            months=MONTHS[month - 1],
        )
    return month, day


def _part(said: Said) -> str | None:
    if said.get("near") != "tonight":
        return said.get("part")
    if said.get("part") in ("morning", "afternoon"):
        raise BadInput("Tonight is not in the {part}", "keep one of the two", part=said["part"])
    return "night"


def _day(said: Said, today: date, is_over: bool) -> date:
    """`is_over` says whether the time of day has gone by today."""
    weekdays = weekdays_in(said.get("weekdays", ""))
    if len(weekdays) > 1:
        raise BadInput(
            "A single run has a single day",
            'keep one, or write "every {weekdays}" to repeat',
            weekdays=said["weekdays"],
        )
    if "month" in said:
        day = _dated(said, today)
        if weekdays and weekdays != [day.isoweekday()]:
            name = f"{day.day} {MONTHS[day.month - 1]} {day.year}"
            raise BadInput(
                "{name} is a {weekdays}",
                "correct the weekday or the date",
                name=name,
                weekdays=WEEKDAYS[day.isoweekday() % 7],
            )
        return day
    if weekdays:
        wait = (weekdays[0] - today.isoweekday()) % 7
        skips_today = said["next"] == "next" if "next" in said else is_over
        return today + timedelta(wait or 7 * skips_today)
    if near := said.get("near"):
        return today + timedelta(2 if "after" in near else {"yesterday": -1, "tomorrow": 1}.get(near, 0))
    if "delay" in said:
        return today
    if "times" not in said:
        raise BadInput("No day or time is given", 'write one such as "tomorrow 8am"')
    return today + timedelta(is_over)


def _dated(said: Said, today: date) -> date:
    month, day = month_and_day(said)
    if "year" not in said:
        dates = (_date(year, month, day) for year in range(today.year, today.year + 9))
        return next(found for found in dates if found and found >= today)
    _check_year(year := int(said["year"]), today.year)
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
    moments, name = moments_of(wall, zone), timetable_wording.moment(wall)
    if not moments:
        raise BadInput(
            "The clock in {zone} skips {name}", "choose a time before or after the change", zone=zone, name=name
        )
    if len(moments) > 1:
        first, second = (Timetable(zone).local(moment).isoformat(timespec="minutes") for moment in moments)
        raise BadInput(
            "The clock in {zone} shows {name} twice",
            'write "{first}" or "{second}"',
            zone=zone,
            name=name,
            first=first,
            second=second,
        )
    return moments[0]


def _ahead(moment: float, zone: str, now: float) -> float:
    if moment <= now:
        name = timetable_wording.moment(Timetable(zone).local(moment))
        raise BadInput("{name} is in the past", "choose a time that is still to come", name=name)
    return float(moment)
