"""Cuts a schedule in plain words into its phrases, leaving no word unread."""

import re
from functools import cache

from board.errors import BadInput
from board.schedules.parse.units import AMOUNT, AND, LENGTH, MONTH, PLAIN_TIME, TIME, UNIT, WEEKDAY
from board.translatable import Text, texts

Spec = dict[str, str]

EXAMPLES = Text('"every 30m", "weekdays at 9am", "tomorrow 8am" or "0 9 * * 1-5"')
PLACE = r"(?:first|second|third|fourth|fifth|last|[1-5](?:st|nd|rd|th))"
DATE = r"\d\d?(?:st|nd|rd|th)?(?![\w:]| [ap]m\b)"
MONTH_DAY = r"(?:\d\d?(?:st|nd|rd|th)|first|last (?:week|work|working |business )day|last)(?: day)?"
DAYS = (
    rf"(?:(?:week|work|working |business )days?|weekends?(?: days?)?"
    rf"|{WEEKDAY}(?:(?: ?- ?| to | through | thru ){WEEKDAY})?)"
)
OF_MONTH = r"(?P<of_month> (?:of|in) (?:the |every |each )?month\b)?"
YEAR = r"(?:,? (?P<year>\d{4}))?"
ON = r"(?:on )?(?:the )?"
SHORT = r"(?:\d+ ?)?(?:h|hrs?|hours?|hourly|m|mins?|minutes?)"
DAILY = {"day", "daily", "everyday"}

# Other ways to say what PHRASES can read.
SYNONYMS = {
    r"\b(?:every )?nightly\b": "every night",
    r"\b(month|quarter)[ -](end|start)\b": r"\2 of \1",
    r"\b(?:at )?(?:the )?end of(?= (?:the |every |each )?(?:month|quarter)\b)": "last day of",
    r"\b(?:at )?(?:the )?(?:start|beginning) of(?= (?:the |every |each )?(?:month|quarter)\b)": "first day of",
    r"\bof (?:the |every |each )?quarter\b": "quarterly",
}
# Tried in this order at each place in the text. A group's name is what it says.
PHRASES = (
    r"(?P<once>once)(?! (?:a|an|per|every|each|daily|weekly|monthly)\b)",
    rf"in (?P<delay>{LENGTH})",
    rf"(?P<delay>{LENGTH}) from now",
    rf"(?:on )?(?P<every>every |each )?(?:the )?(?P<places>{PLACE}(?:{AND}{PLACE})*) (?P<placed>{WEEKDAY})"
    rf"(?: (?:of|in) (?:every |each )?(?P<months>{MONTH}(?:{AND}{MONTH})*)|{OF_MONTH})",
    rf"(?:on )?(?:every|each) (?P<other>other )?(?P<every>)(?={DAYS}\b|morning|afternoon|evening|night)",
    rf"(?P<every>every|each) (?={PLAIN_TIME})",
    rf"(?:once )?(?:every|each) (?P<period>(?:other |{AMOUNT})?(?:months?|years?|quarter|fortnight)|{LENGTH}"
    rf"|(?:other )?{UNIT}(?! day))",
    r"once (?:an?|per) (?P<period>minute|hour|day|week|fortnight|month|quarter|year)",
    r"(?:once )?(?P<period>hourly|daily|everyday|weekly|fortnightly|monthly|quarterly|yearly|annually)",
    rf"(?P<every>every |each )?{ON}(?P<day>{DATE}) (?:of )?(?P<month>{MONTH}){YEAR}",
    rf"(?P<every>every |each )?{ON}(?P<month>{MONTH}) (?:the )?(?P<day>{DATE}){YEAR}",
    r"(?:on )?(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
    rf"(?P<every>every |each )?{ON}(?P<dates>{MONTH_DAY}(?:{AND}(?:the )?{MONTH_DAY})*){OF_MONTH}",
    rf"(?:on )?day (?P<dates>\d\d?){OF_MONTH}",
    r"(?P<near>today|tonight|yesterday|(?:the )?day after tomorrow|tomorrow|this(?= (?:morning|afternoon|evening)))",
    rf"(?:on )?(?P<next>next|this) (?P<weekdays>{WEEKDAY})",
    rf"{ON}(?:from )?(?P<weekdays>{DAYS}(?:(?:{AND}|/| ){DAYS})*)",
    r"(?:in the |at )?(?P<part>morning|afternoon|evening|night)",
    rf"(?:from|between) (?P<opens>{TIME})(?: to | and | until | till | ?- ?)(?P<closes>{TIME})",
    rf"(?P<opens>{TIME})(?: to | ?- ?)(?P<closes>{PLAIN_TIME})",
    r"at (?::|minute )(?P<past>[0-5]?\d)|on the hour(?P<sharp>)",
    rf"(?:at |@ ?|(?={PLAIN_TIME}))(?P<times>{TIME}(?:{AND}(?:at )?{TIME}(?! {MONTH}|-))*)",
)
UNCLEAR = {
    r"\b(bi|semi)-?(week|month|annual)ly": texts(
        '"{words}" can mean two things', 'write "every 2 weeks on monday" or name the days'
    ),
    r"\b(twice|thrice|\w+ times)\b": texts(
        '"{words}" does not say when', 'name the times, such as "daily at 9am and 5pm"'
    ),
    r"(?<![\d/.:-])(\d\d?[/.-]\d\d?[/.-]\d+|\d\d?/\d\d?)": texts(
        '"{words}" can be day first or month first', 'write "4 March" or "2027-03-04"'
    ),
    r"\bin \w+ (month|year)s?\b": texts('"{words}" is not an exact day', 'write the date, such as "1 March 9am"'),
    r"\b(until|till|starting|ending|except)\b": texts(
        '"{words}" is not part of a schedule', "write only its days and times"
    ),
    r"\b(utc|gmt|[ecmp][sd]?t|ces?t|[bijk]st)\b": texts(
        '"{words}" is a time zone', "leave it out and set the schedule's zone instead"
    ),
}


def read(text: str, examples: str = EXAMPLES) -> Spec:
    """What tidy text says, by the names of the groups in PHRASES."""
    if not text:
        raise BadInput("No time is given", "write one such as {examples}", examples=examples)
    spec: Spec = {}
    rest = text
    for pattern, usual in SYNONYMS.items():
        rest = re.sub(pattern, usual, rest)
    while rest:
        found = next(filter(None, (pattern.match(rest) for pattern in _patterns())), None)
        if not found:
            raise _unreadable(text, rest, examples)
        groups = {name: words for name, words in found.groupdict().items() if words is not None}
        periods = {spec.get("period", ""), groups.get("period", "")}
        if len(short := [period for period in periods if re.fullmatch(SHORT, period)]) == 1 and periods & DAILY:
            del spec["period"]  # "every day" adds nothing to "every 2 hours".
            groups["period"] = short[0]
        if spec.keys() & groups.keys():
            remedy = Text('give the days once and the times once, such as "mon and thu at 9am and 5pm"')
            raise BadInput('"{words}" clashes with what comes before it', remedy, words=found[0].strip(", "))
        spec |= groups
        rest = rest[found.end() :]
    return spec


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(rf"(?:{phrase})(?:, ?| |$|(?<= ))", re.ASCII) for phrase in PHRASES]


def _unreadable(text: str, rest: str, examples: str) -> BadInput:
    for pattern, (cause, remedy) in UNCLEAR.items():
        if found := re.search(pattern, rest):
            return BadInput(cause, remedy, words=found[0])
    if re.fullmatch(LENGTH, text) and examples == EXAMPLES:
        return BadInput('"{text}" can mean once or again and again', 'write "in {text}" or "every {text}"', text=text)
    if re.fullmatch(r"\d\d?", rest) and rest != text:
        return BadInput('The number "{rest}" is unclear alone', 'for a time write "at {rest}"', rest=rest)
    if re.fullmatch(r"every \d+", rest):
        return BadInput('"{rest}" has no unit', 'write "{rest} minutes" or "{rest} hours"', rest=rest)
    remedy = Text("write something like {examples}", examples=examples)
    return BadInput('"{rest}" cannot be read as a day or a time', remedy, rest=rest)
