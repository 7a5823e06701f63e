"""Dates as spreadsheets and trackers spell them. A whole column decides whether the day or the month comes first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import Literal

from board import remedies
from board.translatable import Text
from hermes_desktop.transfer.readers import entry_limits
from hermes_desktop.transfer.readers.spreadsheet import month_names

Order = Literal["dmy", "mdy"]

_MONTHS = (
    {"sept": 9, "mrz": 3}
    | {  # dateparser lacks "Mrz", which German Excel writes.
        name: number
        for number, month in enumerate(month_names.ENGLISH, 1)
        for name in (month, month[:3], f"{number}월", f"{number:02}월")
    }
)
_AFTERNOON = ("p", "오후", "午後", "下午")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\([^()]*\)| [월화수목금토일]요일")
_TIME = re.compile(
    r"(?:t|,? (?:at |às |à |a las |um )?)(?P<before>(?:오전|오후|午前|午後|上午|下午) ?)?"
    r"(?P<hour>\d\d?)(?::(?P<minute>\d\d)|(?= ?[ap]m))"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?P<after>[ap]\.? ?m\.?|오전|오후|午前|午後|上午|下午)?"
    r" ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: [a-z]{3,4})?)?$"
)
_NAME, _YEAR, _GAP = r"(?P<m>[^\W\d]+|\d\d?월)", r"(?P<y>\d{4}|\d\d)", r"[-/., ]+"
_SURE = [
    re.compile(pattern)
    for pattern in (
        r"(?P<y>\d{4})[-/. ]+(?P<m>\d\d?|[^\W\d]+)[-/. ]+(?P<d>\d\d?)\.?",
        r"(?P<y>\d{4})(?P<m>\d\d)(?P<d>\d\d)",
        r"(?P<d>\d\d?)/(?P<m>\d\d?)月/" + _YEAR,
        _YEAR + r" ?[년年] ?(?P<m>\d\d?) ?[월月] ?(?P<d>\d\d?) ?[일日]",
        r"(?P<d>\d\d?)(?:st|nd|rd|th)?[-/. ]*" + _NAME + _GAP + _YEAR,
        _NAME + _GAP + r"(?P<d>\d\d?)(?:st|nd|rd|th)?" + _GAP + _YEAR,
    )
]
_NUMBERS = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\.?")


def readings(value: str, year_first: bool = False, languages: frozenset[str] = frozenset()) -> dict[str, datetime]:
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
    elif (sure := _first_match(day)) and (sure["m"] in _MONTHS or sure["m"].isdecimal()):
        spellings = {"": sure.group("y", "m", "d")}
    elif named := month_names.read(day, languages):
        with suppress(ValueError):
            moment = _moment(named.year, named.month, named.day, time)
            found[""] = moment if time else datetime.combine(moment, named.timetz())
    for order, (year, month, number) in spellings.items():
        with suppress(ValueError):
            found[order] = _moment(int(year), _MONTHS.get(month) or int(month), int(number), time)
    return found


def _first_match(day: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(day) for pattern in _SURE)), None)


def _moment(year: int, month: int, day: int, time: re.Match[str] | None) -> datetime:
    year += 0 if year > 99 else 2000 if year < 70 else 1900
    if not 1970 < year < 3000:  # Not every system can count seconds outside these.
        raise ValueError(year)
    if not time:
        return datetime(year, month, day)
    hour, zone = int(time["hour"]), UTC if time["utc"] else None
    if half := time["before"] or time["after"]:
        hour = hour % 12 + 12 if half.startswith(_AFTERNOON) else hour % 12
    if time["sign"]:
        offset = timedelta(hours=int(time["hours"]), minutes=int(time["minutes"] or 0))
        zone = timezone(-offset if time["sign"] == "-" else offset)
    return datetime(year, month, day, hour, int(time["minute"] or 0), int(time["second"] or 0), tzinfo=zone)


def column(
    cells: Iterable[tuple[int, str]],
    where: str,
    asked: Order | None,
    year_first: bool = False,
    language: str | None = None,
) -> tuple[dict[str, datetime], str | None]:
    """Each date among the cells, which come with their lines, and the order that settled the doubtful ones."""
    found: dict[str, tuple[int, dict[str, datetime]]] = {}
    likely = frozenset([language] if language else [])
    for line, value in cells:
        if value and value not in found:
            found[value] = line, readings(value, year_first, likely)
    if unread := [value for value, (_, options) in found.items() if not options and month_names.languages(value)]:
        # The column's other months can show which language a doubtful one is in.
        likely = frozenset(set.intersection(*filter(None, map(month_names.languages, found))))
        found |= {value: (found[value][0], readings(value, year_first, likely)) for value in unread}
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
