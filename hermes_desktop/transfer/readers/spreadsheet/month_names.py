"""Days whose month is named in another language than English. dateparser reads them, and is loaded only for them."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

ENGLISH = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
)  # fmt: skip
_MOST_LANGUAGES = 40  # dateparser lists them by how much they are used. The rarer ones mostly add false matches.
_WORD = re.compile(r"[^\s\d.,/'’-]+")
# A year of two digits must follow the month directly, or the hour in "15 oct a las 10" would be taken for one.
_DAY_AND_YEAR = re.compile(r"\d\D+\d{4}|\d{4}\D+\d|^\d\d?[-/. ]*[^\s\d/-]+[-/., ]+\d\d(?![^\s,])")
_SETTINGS = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "DATE_ORDER": "DMY"}


def languages(text: str) -> set[str]:
    """Those in which one of its words is a month."""
    return {code for group in _groups(text.lower()) for code in group}


@lru_cache(20_000)
def read(text: str, likely: frozenset[str] = frozenset()) -> datetime | None:
    """None unless it has a day, a month and a year, and all the languages that it could be in agree.

    "5 listopada" is in November in Polish and in October in Croatian, so it is read only if one of them is `likely`.
    """
    groups = _groups(text)
    groups = [narrowed for group in groups if (narrowed := [code for code in group if code in likely])] or groups
    found = {_parser(*group).get_date_data(text).date_obj for group in groups} - {None}
    return found.pop() if len(found) == 1 else None


def _groups(text: str) -> list[list[str]]:
    """The languages that it could be in, grouped by the months that they see in it."""
    if not _DAY_AND_YEAR.search(text) or not 0 < len(words := _WORD.findall(text)) < 8:
        return []
    groups: dict[tuple[str, frozenset[str]], list[str]] = defaultdict(list)
    for word in words:
        for code, months in _months().get(word, {}).items():
            groups[word, frozenset(months)].append(code)
    return list(groups.values())


@cache
def _months() -> dict[str, dict[str, set[str]]]:
    """The months that a word can be, in each language."""
    from dateparser.data import language_order  # type: ignore[import-untyped]
    from dateparser.languages.loader import default_loader  # type: ignore[import-untyped]

    found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for code in language_order[:_MOST_LANGUAGES]:
        if code != "th":  # Its years are Buddhist, which dateparser does not convert.
            names = default_loader.get_locale(code).info
            for month in ENGLISH:
                for word in _WORD.findall(" ".join(names[month])):
                    found[word][code].add(month)
    return found


@cache
def _parser(*codes: str) -> Any:
    from dateparser.date import DateDataParser  # type: ignore[import-untyped]

    return DateDataParser(languages=list(codes), settings=_SETTINGS)
