"""Dates and timetables, as `board.schedules.timetable_wording` words them, in the person's language."""

import re
from functools import cache, lru_cache

from hermes_desktop.wording.language import later, tr

LONGEST = 200
# fmt: off
WEEKDAYS = [
    later("Monday"), later("Tuesday"), later("Wednesday"), later("Thursday"), later("Friday"), later("Saturday"),
    later("Sunday"),
]
_WORDS = {
    *WEEKDAYS,
    later("Mondays"), later("Tuesdays"), later("Wednesdays"), later("Thursdays"), later("Fridays"),
    later("Saturdays"), later("Sundays"), later("Weekdays"), later("Weekends"),
    later("Mon"), later("Tue"), later("Wed"), later("Thu"), later("Fri"), later("Sat"), later("Sun"),
    later("January"), later("February"), later("March"), later("April"), later("May"), later("June"), later("July"),
    later("August"), later("September"), later("October"), later("November"), later("December"),
    later("Jan"), later("Feb"), later("Mar"), later("Apr"), later("Jun"), later("Jul"), later("Aug"), later("Sep"),
    later("Oct"), later("Nov"), later("Dec"),
    later("Every day"), later("Every hour"), later("Every minute"), later("Every second"),
    later("Every hour, on the hour"), later("last day"), later("last weekday"),
}
# The first one whose blanks can all be said is taken.
_FORMS = [
    later("Once, on {moment}"), later("{weekday} {day} {month} {year} at {clock}"),
    later("{weekday} {day} {month} {year}, {clock}"),
    later("Every hour at :{minute}"), later("Every {number} days"), later("{days} at {times}"),
    later("Every {number} weeks on {days}"), later("Every leap year on {day} {month}"),
    later("Every year on {day} {month}"), later("{often} from {clock} to {end}"), later("Every {period}"),
    later("{which} (if the month has one)"), later("Monthly on the {which}"), later("On the {which} of {months}"),
    later("{days} in {months}"), later("{first}, {second}"), later("{first} and {second}"),
    later("first {weekday}"), later("second {weekday}"), later("third {weekday}"), later("fourth {weekday}"),
    later("fifth {weekday}"), later("last {weekday}"), later("{day}th"),
    later("{number} hours"), later("{number} minutes"), later("{number} seconds"), later("{amount} {rest}"),
]
# fmt: on
_CLOCK = r"\d\d:\d\d(?::\d\d)?"
_SHAPES = dict.fromkeys(("day", "year", "minute", "number"), r"\d+") | {
    "weekday": "[A-Z][a-z]+",
    "month": "[A-Z][a-z]+",
    "clock": _CLOCK,
    "end": _CLOCK,
    "amount": r"\d+ [a-z]+",
    "often": "Every [a-z0-9 ]+",
}


def said(english: str) -> str | None:
    """None unless the whole of it is a date or a timetable."""
    if len(english) > LONGEST:
        return None
    regular = re.sub(r"(?<=\d)(st|nd|rd)\b", "th", english.replace(", every ", ", Every "))
    parsed = _parsed(re.sub(r"\b(1 (?:hour|minute|second))\b", r"\1s", regular))
    return _spoken(parsed) if parsed else None


_Parsed = str | tuple[str, dict[str, "_Parsed"]]


def _spoken(parsed: _Parsed) -> str:
    if isinstance(parsed, str):
        return tr(parsed) if parsed in _WORDS else parsed
    return tr(parsed[0], **{name: _spoken(part) for name, part in parsed[1].items()})


@lru_cache(2048)
def _parsed(text: str) -> _Parsed | None:
    if text in _WORDS or re.fullmatch(rf"\d+|{_CLOCK}", text):
        return text
    for form in _FORMS:
        if found := _pattern(form).fullmatch(text):
            parts = {name: part for name, each in found.groupdict().items() if (part := _parsed(each))}
            if len(parts) == len(found.groups()):
                return form, parts
    return None


@cache
def _pattern(form: str) -> re.Pattern[str]:
    return re.compile(
        re.sub(r"\\\{(\w+)\\\}", lambda blank: f"(?P<{blank[1]}>{_SHAPES.get(blank[1], '.+?')})", re.escape(form))
    )
