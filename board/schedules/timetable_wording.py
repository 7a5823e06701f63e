"""A timetable in plain English."""

from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise

from board.schedules.cron import MONTHS, WEEKDAYS, minutes_of_day, rule

UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
PLACES = ("first", "second", "third", "fourth", "fifth")
EVERY_DAY = "Every day"


def moment(when: datetime) -> str:
    clock = when.strftime("%H:%M:%S" if when.second else "%H:%M")
    return f"{WEEKDAYS[when.isoweekday() % 7][:3]} {when.day} {MONTHS[when.month - 1][:3]} {when.year} at {clock}"


def period(seconds: int) -> str:
    """What follows "every". Never days, which would suggest the same time on the clock."""
    parts = []
    for unit in ("hour", "minute", "second"):
        count, seconds = divmod(seconds, UNITS[unit])
        if count:
            parts.append(f"{count} {unit}{'s' * (count > 1)}")
    return parts[0].removeprefix("1 ") if len(parts) == 1 else " ".join(parts)


def of_crons(crons: list[str], every_days: int | None) -> str:
    days, minutes = _days(crons[0], every_days), sorted({minute for cron in crons for minute in minutes_of_day(cron)})
    if days is None or len({cron.split(maxsplit=2)[2] for cron in crons}) > 1:
        return "; ".join(map(_explained, crons))
    if steady := _steady(minutes):
        return f"Every {steady}" if days == EVERY_DAY else f"{days}, every {steady}"
    if len(minutes) <= 8 or len(crons) > 1 or every_days:
        return f"{days} at {_joined(map(_clock, minutes))}"
    return _explained(crons[0])


def _steady(minutes: list[int]) -> str | None:
    """Evenly spaced times, which may run past midnight."""
    if len(minutes) < 5:
        return None
    gaps = [later - earlier for earlier, later in pairwise([*minutes, minutes[0] + 1440])]
    step = max(gaps, key=gaps.count)
    breaks = [place for place, gap in enumerate(gaps) if gap != step]
    every = period(60 * step)
    if len(breaks) == 1:
        return f"{every} from {_clock(minutes[(breaks[0] + 1) % len(minutes)])} to {_clock(minutes[breaks[0]])}"
    if breaks:
        return None
    if step == 60:
        return f"hour at :{minutes[0]:02}" if minutes[0] else "hour, on the hour"
    return f"{every} from {_clock(minutes[0])} to {_clock(minutes[-1])}" if minutes[0] or step > 60 else every


def _days(cron: str, every_days: int | None) -> str | None:
    found = rule(cron)
    weekdays = sorted({day or 7 for day in found.weekdays if isinstance(day, int)})
    counted = sorted((day for day in found.weekdays if isinstance(day, tuple)), key=lambda day: abs(day[1]))
    names = [WEEKDAYS[day % 7] for day in weekdays]
    if every_days and cron.endswith(" *"):
        return f"Every {every_days} days"
    if every_days:
        return f"Every {every_days // 7} weeks on {_joined(names)}"
    all_dates, all_weekdays = found.days >= set(range(1, 32)), len(weekdays) == 7
    months = [MONTHS[month - 1] for month in sorted(found.months)]
    within = "" if len(months) == 12 else f" in {_joined(months)}"
    if (all_dates and all_weekdays) if found.day_and else (all_dates or all_weekdays):
        return EVERY_DAY + within
    if all_dates and not counted:
        usual = {"12345": "Weekdays", "67": "Weekends"}.get("".join(map(str, weekdays)))
        return (usual or _joined(f"{name}s" for name in names)) + within
    if all_dates and not weekdays:
        which = _joined(f"{PLACES[nth - 1] if nth > 0 else 'last'} {WEEKDAYS[day % 7]}" for day, nth in counted)
    elif all_weekdays and len(found.days) <= 6:
        if len(months) == len(found.days) == 1 and min(found.days) > 0:
            date = f"{min(found.days)} {months[0]}"
            return f"Every leap year on {date}" if date == "29 February" else f"Every year on {date}"
        last = {found.LAST: "last day", found.LAST_WEEKDAY: "last weekday"}
        which = _joined(last.get(day) or _ordinal(day) for day in sorted(found.days, key=abs))
        if max(found.days) > 28 and not within:
            which += " (if the month has one)"
    else:
        return None
    return f"On the {which} of {_joined(months)}" if within else f"Monthly on the {which}"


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


def _ordinal(day: int) -> str:
    return f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"


def _joined(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last
