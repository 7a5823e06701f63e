"""The timetable for words that repeat."""

import math
import re
from dataclasses import replace

from board.errors import BadInput
from board.schedules import cron
from board.schedules.parse.one_time import DAY, USUAL_MINUTE, month_and_day, times_in
from board.schedules.parse.phrases import MONTH_DAY, Spec
from board.schedules.parse.units import (
    AMOUNT,
    AND,
    MONTH,
    UNIT,
    amount_of,
    minute_of,
    month_of,
    names_unit,
    refuse_unclear_hours,
    seconds_in,
    weekdays_in,
)
from board.schedules.timetable import Timetable
from board.schedules.timetable_wording import PLACES

PERIODS = {
    "hourly": "hour",
    **dict.fromkeys(("daily", "everyday"), "day"),
    "weekly": "week",
    "monthly": "month",
    **dict.fromkeys(("fortnightly", "fortnight"), "2 weeks"),
    **dict.fromkeys(("quarterly", "quarter"), "3 months"),
    **dict.fromkeys(("yearly", "annually"), "year"),
}
TIMES = {"every", "period", "times", "part"}


def timetable(spec: Spec, zone: str, now: float) -> Timetable:
    count, unit = _period(spec)
    if unit == "second":
        return _interval(spec, count, zone, now)
    minutes = times_in(spec) or [USUAL_MINUTE]
    if (spec.get("part"), unit) in (("night", "week"), ("night", "month"), ("night", "year")) and minutes[0] < 6 * 60:
        raise BadInput("After midnight it is the next day", "write that day and the time, without the night")
    if "months" in spec and (count, unit) in ((1, "month"), (1, "year")):
        return _monthly(spec, 1, minutes, zone, now)
    if unit == "year":
        _allow(spec, TIMES | {"month", "day"})
        if count != 1:
            raise BadInput("A schedule repeats at least every year", 'write "every year on 1 March" or a single date')
        month, day = month_and_day(spec) if "month" in spec else (1, 1)
        return Timetable(zone, cron.for_times(minutes, f"{day} {month} *"))
    if unit == "month":
        return _monthly(spec, count, minutes, zone, now)
    _allow(spec, TIMES | {"other", "weekdays"} if unit == "week" or count == 1 else TIMES | {"other"})
    table = Timetable(zone, cron.for_times(minutes, f"* * {_weekdays(spec, '1' if unit == 'week' else '*')}"))
    if count == 1:
        return table
    return replace(table, start=table.after(now), days=count * (7 if unit == "week" else 1))


def _period(spec: Spec) -> tuple[int, str]:
    """How many seconds, days, weeks, months or years lie between runs."""
    if "period" not in spec:
        if spec.keys() & {"dates", "places"}:
            return 1, "month"
        if "month" in spec:
            return 1, "year"
        if "other" in spec and len(weekdays_in(spec.get("weekdays", ""))) > 2:
            raise BadInput('"every other" is unclear with so many days', 'name them, or write "every 2 weeks on ..."')
        return 2 if "other" in spec else 1, "week" if "weekdays" in spec else "day"
    if "other" in spec:
        raise _clash()
    period = PERIODS.get(spec["period"], spec["period"]).replace("other ", "2 ")
    if found := re.fullmatch(rf"({AMOUNT})?(month|year|quarter|fortnight)s?", period):
        size, unit = {"quarter": (3, "month"), "fortnight": (2, "week")}.get(found[2], (1, found[2]))
        count = size * amount_of((found[1] or "1").strip())
        if count.denominator > 1 or not 1 <= count <= 120:
            raise BadInput('A schedule cannot repeat every "{period}"', "write a small whole number", period=period)
        return int(count), unit
    period = f"1 {period}" if re.fullmatch(UNIT, period) else period
    seconds = seconds_in(period)
    if seconds < 60:
        raise BadInput("That is more often than once a minute", 'write "every minute" or a longer time')
    if seconds % DAY or not names_unit(period, "dw"):
        return seconds, "second"
    if seconds % (7 * DAY) == 0 and (names_unit(period, "w") or "weekdays" in spec):
        return seconds // (7 * DAY), "week"
    return seconds // DAY, "day"


def _interval(spec: Spec, seconds: int, zone: str, now: float) -> Timetable:
    if spec.keys() == {"period"}:
        return Timetable(zone, start=float(math.floor(now) + seconds), seconds=seconds)
    if "times" in spec:
        raise BadInput(
            "An interval does not go with a time of day", 'write "every 2 hours from 9 to 17" or "daily at 9"'
        )
    _allow(spec, {"period", "every", "weekdays", *(("opens", "closes") if "opens" in spec else ("past", "sharp"))})
    step, days, past = seconds // 60, f"* * {_weekdays(spec, '*')}", int(spec.get("past", 0))
    if seconds % 60 or seconds >= DAY:
        raise BadInput("Within set days or hours an interval is whole minutes and under a day", "write such a one")
    if "opens" in spec:
        return Timetable(zone, cron.for_times(_window(spec, step), days))
    if spec.keys() & {"past", "sharp"} and step % 60:
        raise _clash()
    if 1440 % step:
        raise BadInput("That interval does not divide a day evenly", 'add the hours, such as "from 9 to 17"')
    if step < 60 and 60 % step == 0:
        return Timetable(zone, [f"*/{step} * {days}"])
    if step == 60:
        return Timetable(zone, [f"{past} * {days}"])
    return Timetable(zone, cron.for_times(list(range(past, 1440, step)), days))


def _window(spec: Spec, step: int) -> list[int]:
    """From the opening time up to the closing time, both included."""
    opens = minute_of(spec["opens"])
    if spec["closes"] in ("24", "24:00"):
        closes = 1439
    else:
        closes = minute_of(spec["closes"])
        refuse_unclear_hours(spec["opens"], spec["closes"])
    if opens == closes:
        raise BadInput("Those hours end when they begin", 'write two different times, such as "from 9 to 17"')
    minutes = list(range(opens, closes + 1 + (1440 if closes < opens else 0), step))
    if len(minutes) < 2:
        raise BadInput("The interval is longer than those hours", "shorten it, or name a single time instead")
    if minutes[-1] >= 1440 and "weekdays" in spec:
        raise BadInput("Those hours run into the next day, so the days are unclear", "end them by 23:59")
    return [minute % 1440 for minute in minutes]


def _monthly(spec: Spec, count: int, minutes: list[int], zone: str, now: float) -> Timetable:
    if "months" in spec and count > 1:
        raise _clash()
    _allow(spec, TIMES | {"of_month", *(("places", "placed", "months") if "places" in spec else ("dates",))})
    is_monthly = bool(spec.keys() & {"period", "of_month", "months"})
    if "places" in spec:
        weekday = weekdays_in(spec["placed"])[0]
        nths = [str(PLACES.index(place) + 1) if place in PLACES else place for place in re.split(AND, spec["places"])]
        words = f"{spec['places']} {spec['placed']}"
        if not is_monthly and len(nths) == 1 and nths[0][0] in "2345":
            raise _unclear(words, f"every {nths[0][0]} weeks on {spec['placed']}")
        if not is_monthly and "every" not in spec:
            raise BadInput('"{words}" is unclear alone', 'add "of the month"', words=words)
        dates, weekdays = "*", ",".join(f"{weekday}L" if nth == "last" else f"{weekday}#{nth[0]}" for nth in nths)
    else:
        dates, weekdays = ",".join(map(_date, re.findall(rf"{MONTH_DAY}|\d+", spec.get("dates", "1")))), "*"
        if not is_monthly and dates.isdecimal() and dates != "1" and spec["dates"].endswith(" day"):
            raise _unclear(spec["dates"], f"every {dates} days")
    if 12 % count:
        raise BadInput(
            "Every {n} months does not divide a year evenly", "write 2, 3, 4, 6 or 12 months, or weeks", n=count
        )
    named = cron.listed(sorted(set(map(month_of, re.findall(MONTH, spec.get("months", ""))))))
    table = Timetable(zone, cron.for_times(minutes, f"{dates} {named or '*'} {weekdays}"))
    if count == 1:
        return table
    first = 1 if spec["period"] in ("quarter", "quarterly") else table.local(table.after(now) or now).month
    if "quarter" in spec["period"] and "last" in spec.get("dates", "") + spec.get("places", ""):
        first = 3  # A quarter's last day is in its last month.
    months = cron.listed([month for month in range(1, 13) if (month - first) % count == 0])
    return Timetable(zone, cron.for_times(minutes, f"{dates} {months} {weekdays}"))


def _date(words: str) -> str:
    if words.startswith("last"):
        return "L" if words in ("last", "last day") else "LW"
    day = int(re.sub(r"\D", "", words) or 1)
    if not 1 <= day <= 31:
        raise BadInput(
            "No month has a day {n}, so it would never come", 'choose from 1 to 31, or "the last day"', n=day
        )
    return str(day)


def _weekdays(spec: Spec, otherwise: str) -> str:
    return cron.listed(weekdays_in(spec["weekdays"])) if "weekdays" in spec else otherwise


def _allow(spec: Spec, names: set[str]) -> None:
    if spec.keys() - names:
        raise _clash()


def _unclear(words: str, interval: str) -> BadInput:
    """For a number that may be a place in the month or the length of an interval."""
    return BadInput(
        '"{words}" is unclear alone', 'add "of the month", or write "{interval}"', words=words, interval=interval
    )


def _clash() -> BadInput:
    return BadInput(
        "These words do not make one schedule together",
        'write one such as "weekdays at 9am", "every 2 hours from 9 to 17" or "monthly on the 1st"',
    )
