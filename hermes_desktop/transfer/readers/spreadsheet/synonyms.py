"""Looking up the names of columns, statuses and priorities in the vocabulary."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from hermes_desktop.transfer.readers.spreadsheet.vocabulary import LANGUAGES


@lru_cache(4096)
def fold(name: str) -> str:
    """Letters and digits alone, so that "Due_Date:" is "due date", "Done 🎉" is "done" and "État" is "etat"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    name = unicodedata.normalize("NFC", bare).casefold()
    return "".join(filter(str.isalnum, name)) or name.strip().rstrip("\ufe0f")


def _words(*lists: str) -> list[str]:
    return [fold(name) for names in lists for name in names.split(",")]


def _meanings(tables: Iterable[dict[str, str]]) -> dict[str, str]:
    """A word that is in two tables has the meaning of the first."""
    found: dict[str, str] = {}
    for meaning, names in (item for table in tables for item in table.items()):
        for name in _words(names):
            found.setdefault(name, meaning)
    return found


_ALL = LANGUAGES.values()
_HEADINGS = _meanings([*({"id": words.jira_key} for words in _ALL), *(words.columns for words in _ALL)])
_ROLES = {name: (role, rank) for rank, (name, role) in enumerate(_HEADINGS.items())}
_LANGUAGE_OF = _meanings(
    {code: ",".join([*words.columns.values(), words.jira_key])} for code, words in LANGUAGES.items()
)
JIRA_KEYS, JIRA_IDS = _words(*(words.jira_key for words in _ALL)), _words(*(words.jira_id for words in _ALL))
STATUSES, PRIORITIES = _meanings(words.statuses for words in _ALL), _meanings(words.priorities for words in _ALL)
YES, NO = set(_words(*(words.yes for words in _ALL))), set(_words(*(words.no for words in _ALL)))


def role(heading: str) -> tuple[str, int] | None:
    """With the rank of its name. "Labels.1" and "Due (UTC)" count too."""
    if len(heading) > 100:
        return None
    return _ROLES.get(fold(heading)) or _ROLES.get(fold(re.sub(r"(?i)(\.\d+|\((utc|[dmy/.-]+)\))\s*$", "", heading)))


def language(headings: Iterable[str]) -> str | None:
    """That of most of the headings that are not English."""
    counts = Counter(code for heading in headings if (code := _LANGUAGE_OF.get(fold(heading), "en")) != "en")
    return counts.most_common(1)[0][0] if counts else None


@lru_cache(4096)
def status(name: str) -> str | None:
    """Jira writes "Terminé(e)"."""
    return STATUSES.get(fold(name)) or STATUSES.get(fold(re.sub(r"\(\w\)$", "", name)))


def list_status(name: str) -> str | None:
    """Of a Trello list, whose name may be numbered or go on: "4. Done", "Done (March)", "Done - Sprint 4"."""
    plain = re.sub(r"^\W*\d+\W*", "", unicodedata.normalize("NFKC", name))
    return status(name) or status(re.split(r"[(\[:/–—【]| - |\d", plain)[0])
