"""A timetable in words."""

from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise

from board import dates
from board.dates import MONTHS, WEEKDAYS
from board.schedules.cron import minutes_of_day, rule
from board.translatable import Text, join, texts

UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
PLACES = ("first", "second", "third", "fourth", "fifth")
_NTH = texts("first {day}", "second {day}", "third {day}", "fourth {day}", "fifth {day}", "last {day}")
_SEVERAL = texts("{count} hours", "{count} minutes", "{count} seconds")
EVERY_DAY = Text("Every day")


def moment(when: datetime) -> str:
    clock = when.strftime("%H:%M:%S" if when.second else "%H:%M")
    return Text("{weekday} {day} {month} {year} at {clock}", **dates.parts(when) | {"clock": clock})


def period(seconds: int) -> str:
    """What follows "every". Never days, which would suggest the same time on the clock."""
    if alone := {3_600: Text("hour"), 60: Text("minute"), 1: Text("second")}.get(seconds):
        return alone
    counts = (seconds // 3_600, seconds // 60 % 60, seconds % 60)
    forms = zip(counts, texts("1 hour", "1 minute", "1 second"), _SEVERAL, strict=True)
    return join(" ", (one if count == 1 else Text(several, count=count) for count, one, several in forms if count))


def of_crons(crons: list[str], every_days: int | None) -> str:
    days, minutes = _days(crons[0], every_days), sorted({minute for cron in crons for minute in minutes_of_day(cron)})
    if days is None or len({cron.split(maxsplit=2)[2] for cron in crons}) > 1:
        return "; ".join(map(_explained, crons))
    if steady := _steady(minutes, days == EVERY_DAY):
        return steady if days == EVERY_DAY else join(", ", [days, steady])
    if len(minutes) <= 8 or len(crons) > 1 or every_days:
        return Text("{days} at {times}", days=days, times=_joined(map(_clock, minutes)))
    return _explained(crons[0])


def _steady(minutes: list[int], is_first: bool) -> str | None:
    """Evenly spaced times, which may run past midnight. It has a capital if it `is_first` in its sentence."""
    if len(minutes) < 5:
        return None
    gaps = [later - earlier for earlier, later in pairwise([*minutes, minutes[0] + 1440])]
    step = max(gaps, key=gaps.count)
    breaks = [place for place, gap in enumerate(gaps) if gap != step]
    if len(breaks) > 1:
        return None
    if step == 60 and not breaks and minutes[0]:
        return Text("Every hour at :{minute}" if is_first else "every hour at :{minute}", minute=f"{minutes[0]:02}")
    if step == 60 and not breaks:
        return Text("Every hour, on the hour" if is_first else "every hour, on the hour")
    often = Text("Every {period}" if is_first else "every {period}", period=period(60 * step))
    if not (breaks or minutes[0] or step > 60):
        return often
    last = breaks[0] if breaks else -1
    start, end = _clock(minutes[(last + 1) % len(minutes)]), _clock(minutes[last])
    return Text("{often} from {start} to {end}", often=often, start=start, end=end)


def _days(cron: str, every_days: int | None) -> str | None:
    found = rule(cron)
    weekdays = sorted({day or 7 for day in found.weekdays if isinstance(day, int)})
    counted = sorted((day for day in found.weekdays if isinstance(day, tuple)), key=lambda day: abs(day[1]))
    if every_days and cron.endswith(" *"):
        return Text("Every {number} days", number=every_days)
    if every_days:
        names = _joined(WEEKDAYS[day % 7] for day in weekdays)
        return Text("Every {number} weeks on {days}", number=every_days // 7, days=names)
    all_dates, all_weekdays = found.days >= set(range(1, 32)), len(weekdays) == 7
    months = [MONTHS[month - 1] for month in sorted(found.months)]
    if (all_dates and all_weekdays) if found.day_and else (all_dates or all_weekdays):
        return _within(EVERY_DAY, months)
    if all_dates and not counted:
        usual = {"12345": Text("Weekdays"), "67": Text("Weekends")}.get("".join(map(str, weekdays)))
        return _within(usual or _joined(dates.EACH_WEEKDAY[day % 7] for day in weekdays), months)
    if all_dates and not weekdays:
        which = _joined(Text(_NTH[max(nth - 1, -1)], day=WEEKDAYS[day % 7]) for day, nth in counted)
    elif all_weekdays and len(found.days) <= 6:
        if len(months) == len(found.days) == 1 and min(found.days) > 0:
            when = {"day": min(found.days), "month": months[0]}
            is_leap = (found.days, found.months) == ({29}, {2})
            return Text("Every leap year on {day} {month}" if is_leap else "Every year on {day} {month}", **when)
        last = {found.LAST: Text("last day"), found.LAST_WEEKDAY: Text("last weekday")}
        which = _joined(last.get(day) or ordinal(day) for day in sorted(found.days, key=abs))
        if max(found.days) > 28 and len(months) == 12:
            which = Text("{which} (if the month has one)", which=which)
    else:
        return None
    if len(months) == 12:
        return Text("Monthly on the {which}", which=which)
    return Text("On the {which} of {months}", which=which, months=_joined(months))


def _within(days: str, months: list[Text]) -> str:
    return days if len(months) == 12 else Text("{days} in {months}", days=days, months=_joined(months))


def _explained(cron: str) -> str:
    """cronsim says "and" for day or weekday, and leaves out the one of them that allows every day."""
    minute, hour, day, month, weekday = cron.split()
    if rule(cron).day_and:
        return rule(cron).explain()
    if _days(f"0 0 {day} * {weekday}", None) == EVERY_DAY:
        return rule(f"{minute} {hour} * {month} *").explain()
    weekdays = rule(f"0 0 * * {weekday}").explain().removeprefix("At 00:00 ")
    return rule(cron).explain().replace(f" and {weekdays}", f" or {weekdays}")


def _clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def ordinal(day: int) -> str:
    forms = texts("{day}th", "{day}st", "{day}nd", "{day}rd")
    return Text(forms[0 if 10 < day < 14 or day % 10 > 3 else day % 10], day=day)


def _joined(words: Iterable[str]) -> str:
    *most, last = words
    return Text("{first} and {second}", first=join(", ", most), second=last) if most else last
