"""Five-field cron: checking what was typed, and writing it for times of day."""

import re
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from board.dates import MONTHS, WEEKDAYS
from board.errors import BadInput
from board.translatable import Text

if TYPE_CHECKING:
    from cronsim import CronSim

ALIASES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
FIELDS = (("minute", 0, 59), ("hour", 0, 23), ("day", 1, 31), ("month", 1, 12), ("weekday", 0, 7))
NAMES = {"month": MONTHS, "weekday": WEEKDAYS}
SPECIAL = {"day": r"lw?", "weekday": r"[0-7](l|#[1-5])"}


class NeverDue(BadInput):
    def __init__(self) -> None:
        super().__init__("That day never comes, so the schedule would never fire", "choose a day that the month has")


@lru_cache(maxsize=1024)
def rule(cron: str) -> "CronSim":
    from cronsim import CronSim

    return CronSim(cron, datetime(2000, 1, 1))


@lru_cache(maxsize=256)
def minutes_of_day(cron: str) -> tuple[int, ...]:
    return tuple(sorted(60 * hour + minute for hour in rule(cron).hours for minute in rule(cron).minutes))


def for_times(minutes: list[int], days: str) -> list[str]:
    """Crons that are due at exactly these minutes of the day; `days` is their last three fields."""
    hours: dict[str, list[int]] = {}
    for hour in sorted({minute // 60 for minute in minutes}):
        past = sorted({minute % 60 for minute in minutes if minute // 60 == hour})
        hours.setdefault(listed(past), []).append(hour)
    return [f"{past} {listed(some)} {days}" for past, some in hours.items()]


def listed(numbers: list[int]) -> str:
    if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]}-{numbers[-1]}"
    return ",".join(map(str, numbers))


def looks_like(text: str) -> bool:
    return "*" in text or bool(re.match(r"@[a-z]|(?!\d{4}[-/])[\d,/?-]+ [\d,/?-]+ [\d,/?lw-]+( |$)", text))


def read(text: str) -> str:
    """The cron in lower-case text, checked and with numbers for its names."""
    from cronsim import CronSimError

    if text == "@reboot":
        raise BadInput('"@reboot" names no time', 'write one, such as "daily at 9am"')
    if text.startswith("@"):
        if text not in ALIASES:
            raise BadInput('There is no cron shorthand "{text}"', "use one of {all}", text=text, all=", ".join(ALIASES))
        return ALIASES[text]
    parts = text.split()
    if len(parts) != 5:
        remedy = Text('write minute, hour, day, month and weekday, such as "0 9 * * 1-5"')
        if len(parts) > 5:
            remedy = Text("leave out any seconds, year or command and {write}", write=remedy)
        raise BadInput("Cron has five fields and this has {count}", remedy, count=len(parts))
    cron = " ".join(",".join(_term(term, *FIELDS[n]) for term in part.split(",")) for n, part in enumerate(parts))
    try:
        rule(cron)
    except CronSimError:
        raise NeverDue from None
    return cron


def _term(typed: str, field: str, least: int, most: int) -> str:
    term, values = typed, {"field": field, "typed": typed, "least": least, "most": most}
    for number, name in enumerate(NAMES.get(field, ()), least):
        term = re.sub(rf"\b({name.lower()}|{name[:3].lower()})\b", str(number), term)
    if field in SPECIAL and re.fullmatch(SPECIAL[field], term):
        return term.upper()
    found = re.fullmatch(r"(?:\*|([0-9]{1,4})(?:-([0-9]{1,4}))?)(?:/([0-9]{1,3}))?", term)
    if not found or any(end and not least <= int(end) <= most for end in found.group(1, 2)):
        raise BadInput('The cron {field} cannot be "{typed}"', "write * or numbers from {least} to {most}", **values)
    first, last, step = (None if group is None else int(group) for group in found.groups())
    if step == 0:
        raise BadInput('The cron {field} "{typed}" has a step of 0', "write a step of 1 or more", **values)
    if field == "weekday" and first and last == 0:
        last = 7
    if first is not None and last is not None and last < first:
        remedy = Text('write "{first}-{most},{least}-{last}"', first=first, last=last, **values)
        raise BadInput('The cron {field} range "{typed}" runs backwards', remedy, **values)
    return ("*" if first is None else str(first)) + ("" if last is None else f"-{last}") + (f"/{step}" if step else "")
