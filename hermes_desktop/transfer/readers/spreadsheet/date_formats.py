"""Dates as spreadsheets and trackers spell them. A whole column decides whether the day or the month comes first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import Literal

from board import remedies
from board.translatable import Text
from hermes_desktop.transfer.readers import entry_limits

Order = Literal["dmy", "mdy"]

_MONTH_NAMES = (
    "january januar janvier janv enero ene", "february februar février févr febrero", "march märz mär mrz mars marzo",
    "april avril avr abril abr", "may mai mayo", "june juni juin junio", "july juli juillet juil julio",
    "august août agosto ago", "september sept septembre septiembre", "october oktober okt octobre octubre",
    "november novembre noviembre", "december dezember dez décembre déc diciembre dic",
)  # fmt: skip
_MONTHS = {
    name: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in (*names.split(), names[:3], f"{number}월", f"{number:02}월")
}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\([^()]*\)| [월화수목금토일]요일")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(?P<before>오전 |오후 )?(?P<hour>\d\d?)(?::(?P<minute>\d\d)|(?= ?[ap]m))"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?P<after>[ap]\.?m\.?|오전|오후)?"
    r" ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: [a-z]{3,4})?)?$"
)
_NAME, _YEAR, _GAP = r"(?P<m>[^\W\d]+|\d\d?월)", r"(?P<y>\d{4}|\d\d)", r"[-/., ]+"
_SURE = [
    re.compile(pattern)
    for pattern in (
        r"(?P<y>\d{4})[-/. ]+(?P<m>\d\d?|[^\W\d]+)[-/. ]+(?P<d>\d\d?)\.?",
        r"(?P<y>\d{4})(?P<m>\d\d)(?P<d>\d\d)",
        _YEAR + r" ?[년年] ?(?P<m>\d\d?) ?[월月] ?(?P<d>\d\d?) ?[일日]",
        r"(?P<d>\d\d?)(?:st|nd|rd|th)?[-/. ]*" + _NAME + _GAP + _YEAR,
        _NAME + _GAP + r"(?P<d>\d\d?)(?:st|nd|rd|th)?" + _GAP + _YEAR,
    )
]
_NUMBERS = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\.?")


def readings(value: str, year_first: bool = False) -> dict[str, datetime]:
    """What a cell could mean, by "dmy" and "mdy", or by "" if its spelling leaves no doubt."""
    if len(value) > 100:
        return {}
    words = _WEEKDAY.sub("", " ".join(value.lower().split()))
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", words):  # A spreadsheet's count of days.
        return {"": datetime(1899, 12, 30) + timedelta(seconds=round(float(words.replace(",", ".")) * 86_400))}
    if re.fullmatch(r"1\d{9}(\d{3})?", words):
        return {"": datetime.fromtimestamp(int(words[:10]), UTC)}
    time = _TIME.search(words)
    day, found = words[: time.start()] if time else words, {}
    spellings: dict[str, tuple[str, ...]] = {}
    if numbers := _NUMBERS.fullmatch(day):
        first, second, last = numbers.groups()
        spellings = {"dmy": (last, second, first), "mdy": (last, first, second)}
        if year_first and len(first) == len(last) == 2:
            spellings = {"": (first, second, last)}
    elif sure := next(filter(None, (pattern.fullmatch(day) for pattern in _SURE)), None):
        spellings = {"": sure.group("y", "m", "d")}
    for order, (year, month, number) in spellings.items():
        with suppress(ValueError):
            found[order] = _moment(int(year), _MONTHS.get(month) or int(month), int(number), time)
    return found


def _moment(year: int, month: int, day: int, time: re.Match[str] | None) -> datetime:
    year += 0 if year > 99 else 2000 if year < 70 else 1900
    if not 1970 < year < 3000:  # Not every system can count seconds outside these.
        raise ValueError(year)
    if not time:
        return datetime(year, month, day)
    hour, zone = int(time["hour"]), UTC if time["utc"] else None
    if half := time["before"] or time["after"]:
        hour = hour % 12 + 12 if half.startswith(("p", "오후")) else hour % 12
    if time["sign"]:
        offset = timedelta(hours=int(time["hours"]), minutes=int(time["minutes"] or 0))
        zone = timezone(-offset if time["sign"] == "-" else offset)
    return datetime(year, month, day, hour, int(time["minute"] or 0), int(time["second"] or 0), tzinfo=zone)


def column(
    cells: Iterable[tuple[int, str]], where: str, asked: Order | None, year_first: bool = False
) -> tuple[dict[str, datetime], str | None]:
    """Each date among the cells, which come with their lines, and the order that settled the doubtful ones."""
    found: dict[str, tuple[int, dict[str, datetime]]] = {}
    for line, value in cells:
        if value and value not in found:
            found[value] = line, readings(value, year_first)
    shown = {order for _, options in found.values() if len(options) == 1 for order in options if order}
    order = shown.pop() if len(shown) == 1 else asked
    dates, settled = {}, None
    for value, (line, options) in found.items():
        if len(set(options.values())) == 1:
            dates[value] = next(iter(options.values()))
        elif options and order:
            dates[value], settled = options[order], order
        elif options:
            one, other = (f"{moment.day} {moment:%B}" for moment in options.values())
            cause = Text("“{value}” could be {one} or {other}", value=value, one=one, other=other)
            raise entry_limits.error_at(where, line, cause, remedies.CHOOSE_DATE_ORDER)
    return dates, settled
