"""The smallest parts of a typed schedule: lengths of time, times of day, and the names of days and months."""

import re
import unicodedata
from fractions import Fraction

from board.dates import MONTHS, WEEKDAYS
from board.errors import BadInput
from board.schedules.timetable_wording import UNITS

LONGEST_TEXT = 200
LONGEST = 3_660 * UNITS["day"]
COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBERS = {word: number for number, word in enumerate(COUNTING, 1)} | {"fifteen": 15, "twenty": 20, "thirty": 30}

AND = r"(?:,? and |, ?| ?& ?)"
UNIT = r"(?:weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)(?![a-z])"
AMOUNT = rf"(?:\d+(?:\.\d+)? ?|(?:half an?|half|an?|{'|'.join(NUMBERS)}) )"
LENGTH = rf"{AMOUNT}{UNIT}(?:(?:{AND}| )?{AMOUNT}{UNIT})*"
MONTH = rf"(?:{'|'.join(f'{name}|{name[:3]}' for name in MONTHS).lower()}|sept)\b"
WEEKDAY = rf"(?:{'|'.join(f'{name}s?|{name[:3]}' for name in WEEKDAYS).lower()}|tues|weds|thurs?)\b"
PLAIN_TIME = r"(?:(?:12 )?(?:noon|midday|midnight)|\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d(?::00)?|\d\d? o'?clock)\b"
TIME = rf"(?:{PLAIN_TIME}|\d\d?(?:\.\d\d)?\b)"
_MAY_BE_PM = re.compile(r"([1-9]|1[01])([:.]\d\d)?(:00| o'?clock)?")


def tidy(text: str) -> str:
    """In lower case, with plain digits, spaces and dashes, and no final full stop."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(
            "The text has {count:,} characters", "shorten it to the limit of {most}", count=len(text), most=LONGEST_TEXT
        )
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = re.sub("[\u2010-\u2015\u2212]", "-", "".join(filter(str.isprintable, text))).replace("’", "'")
    text = re.sub(r"(?<![a-z])([ap])\.m\b\.?", r"\1m", text)
    text = re.sub(rf"\b({MONTH}|{WEEKDAY})\.", r"\1 ", text)
    return " ".join(re.sub(r"[.。] *$", "", text).split())


def seconds_in(length: str) -> int:
    """`length` matches LENGTH."""
    total, previous = Fraction(0), LONGEST
    for amount, unit in re.findall(rf"({AMOUNT})({UNIT})", length):
        size = next(size for name, size in UNITS.items() if name[0] == unit[0])
        if size >= previous:
            raise BadInput(
                '"{text}" is not one length of time', 'write the larger unit first, such as "1h30m"', text=length
            )
        total, previous = total + size * amount_of(amount.strip()), size
    if total > LONGEST:
        raise BadInput("That is more than ten years", "write a shorter time")
    return round(total)


def names_unit(length: str, initials: str) -> bool:
    return any(unit[0] in initials for unit in re.findall(rf"{AMOUNT}({UNIT})", length))


def amount_of(word: str) -> Fraction:
    if word[0].isdigit():
        return Fraction(word)
    return Fraction(1, 2) if word.startswith("half") else Fraction(NUMBERS.get(word, 1))


def minute_of(time: str, part: str | None = None) -> int:
    """The minute of the day for text that matches TIME; `part` is morning, afternoon, evening or night."""
    time = re.sub(r"(12 )?(noon|midday)", "12pm", re.sub(r"(12 )?midnight", "12am", time))
    hour, minute, *_ = [*map(int, re.findall(r"\d+", time)), 0]
    if minute > 59 or hour > 23:
        raise BadInput('There is no time "{time}"', "write one from 00:00 to 23:59", time=time)
    if time.endswith("m"):
        if not 1 <= hour <= 12:
            raise BadInput(
                '"{time}" mixes two clocks', "write an hour from 1 to 12 with am or pm, or one without them", time=time
            )
        hour = hour % 12 + (12 if time.endswith("pm") else 0)
    elif part == "night" and hour == 12:
        hour = 0
    elif part not in (None, "morning") and (6 if part == "night" else 1) <= hour < 12 and time[0] != "0":
        hour += 12
    fits = {"morning": hour < 12, "afternoon": hour >= 12, "evening": hour >= 12, "night": not 6 <= hour < 17}
    if part and not fits[part]:
        raise BadInput('"{time}" is not in the {part}', "write just the day and the time", time=time, part=part)
    return 60 * hour + minute


def refuse_unclear_hours(first: str, second: str) -> None:
    """Of two times in a row, as in "9 and 5" or "1 to 5pm", one without am or pm may be meant for the afternoon."""
    early, late = minute_of(first), minute_of(second)
    if (_MAY_BE_PM.fullmatch(second) and late <= early < late + 720) or (
        _MAY_BE_PM.fullmatch(first) and second.endswith("pm") and early + 720 < late
    ):
        raise BadInput("Those hours can be read in two ways", 'write am or pm with each, such as "9am" and "5pm"')


def month_of(name: str) -> int:
    return [month[:3].lower() for month in MONTHS].index(name[:3]) + 1


def weekdays_in(text: str) -> list[int]:
    """From 1 for Monday to 7 for Sunday, for names, ranges, "weekdays" and "weekends"."""
    short = [name[:3].lower() for name in WEEKDAYS]
    text = re.sub(r"weekends?( days?)?", "sat-sun", re.sub(r"(week|work|working |business )days?", "mon-fri", text))
    days: set[int] = set()
    for first, last in re.findall(rf"({WEEKDAY})(?:(?: ?- ?| to | through | thru )({WEEKDAY}))?", text):
        start, end = short.index(first[:3]), short.index((last or first)[:3])
        days.update((start + step) % 7 or 7 for step in range((end - start) % 7 + 1))
    return sorted(days)
