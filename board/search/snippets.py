"""Where a query's words stand in a text, and how well the text fits them. The index alone says whether it matches."""

import re
import unicodedata

from board import limits
from board.search import tokenizer

Span = tuple[int, int]

WIDTH = 180
LEAD = 40  # Characters before the first match.

_STRIDE = 200
_ENDINGS = "(?:ation|ment|ness|ence|ance|able|ing|ion|ful|ive|ity|ous|ism|ent|ant|ed|er|ly|al|at|ic|iz|e|s|y|i){0,3}"
_ROOT = re.compile(rf"(.{{2,}}?(.))\2?{_ENDINGS}")
_CHARACTER = re.compile(".[\uff9e\uff9f]?")  # Half-width kana keep their voicing marks apart.
_LETTER = "[0-9A-Za-z\u0370-\u052f]"  # Latin, Greek and Cyrillic. A class of all letters is slow to compile.


class QueryWords:
    """The words of a query."""

    def __init__(self, query: str, unfinished: bool = False) -> None:
        terms = tokenizer.terms(query)
        self._literal = " ".join(tokenizer.plain(query).casefold().split()).strip("\"'")
        roots = [[term] if tokenizer.is_unspaced(term) else list(map(_root, tokenizer.parts(term))) for term in terms]
        self._roots = [root for of_term in roots for root in of_term]
        self._has_letters = not all(map(tokenizer.is_unspaced, terms))
        self._patterns = [_pattern(term, unfinished and term == terms[-1]) for term in terms]

    def fit(self, text: str) -> float:
        """From 0 to 3: more for words that recur, in a short text, and as they were typed. BM25, less its IDF."""
        if self._has_letters:
            text = tokenizer.plain(text).casefold()
        damping = 0.4 + len(text) / 400
        total = 0.0
        for root in self._roots:
            if count := text.count(root):
                total += count / (count + damping)
        return total / len(self._roots) * (3 if self._literal in text else 1.5)

    def snippet(self, text: str) -> tuple[str, list[Span]]:
        """One line from where most of the words are, with their places in it."""
        text = unicodedata.normalize("NFC", " ".join(text.split()))
        at = self._best_place(text)
        start = max(0, min(at - LEAD, len(text) - WIDTH))
        if start:
            start = text.find(" ", start, at) + 1 or start
        end = start + WIDTH
        if end < len(text):
            space = text.rfind(" ", end - 20, end)
            end = space if space > at else end
        line = ("…" if start else "") + limits.shortened(text[start:], end - start)
        return line, self._spans(line)

    def _best_place(self, text: str) -> int:
        best, most = 0, 0
        for start in range(0, len(text), _STRIDE):
            stretch = tokenizer.plain(text[start : start + _STRIDE + tokenizer.LONGEST])
            folded = stretch.casefold()
            if sum(root in folded for root in self._roots) <= most:
                continue
            count = sum(bool(pattern.search(stretch)) for pattern in self._patterns)
            if count > most:
                best, most = start, count
            if most == len(self._patterns):
                break
        return best + next((start for start, _ in self._spans(text[best : best + _STRIDE + tokenizer.LONGEST])), 0)

    def _spans(self, text: str) -> list[Span]:
        letters = {found.start(): tokenizer.plain(found[0]) for found in _CHARACTER.finditer(text)}
        places = [at for at, letter in letters.items() for _ in letter] + [len(text)]
        plain = "".join(letters.values())
        spans: list[Span] = []
        for start, end in sorted(found.span() for pattern in self._patterns for found in pattern.finditer(plain)):
            start, end = places[start], max(places[end], places[end - 1] + 1)
            if spans and start <= spans[-1][1]:
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
        return spans


def _root(word: str) -> str:
    """Near enough to the stem that the index uses."""
    found = _ROOT.fullmatch(word)
    return found[1] if found else word


def _pattern(term: str, unfinished: bool) -> re.Pattern[str]:
    if tokenizer.is_unspaced(term):
        return re.compile(re.escape(term))
    roots = map(_root, tokenizer.parts(term))
    forms = r"[\W_]?".join(f"{re.escape(root)}{re.escape(root[-1])}?{_ENDINGS}" for root in roots)
    if unfinished:
        forms = rf"{forms}|{re.escape(term)}\w*?"
    return re.compile(rf"(?:(?<!{_LETTER})|(?=[A-Z]))(?i:{forms})(?:(?!{_LETTER})|(?=[A-Z]))")
