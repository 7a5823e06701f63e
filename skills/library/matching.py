"""The telling words of a text, by which lessons are compared with each other and with cards."""

import re
from collections.abc import Iterator

from board.search import tokenizer

_FILLER = """
a about also always an and any are as at be because by can do does for from has have i if in into is it its of on or
person please should so that the their them then there they this to use used user uses using was we were when which
will with you your
"""
_IN_ANY_SKILL = "name description metadata version author procedure pitfalls verification"
_NUMBERING = re.compile(r"(?m)^\s*\d+[.)] ")
_IN_ANY_CARD = """
all asked card each every file files folder how make me must my need new no not now our task tasks what write
"""
_OF_SKILLS, _OF_CARDS = (frozenset(f"{_FILLER} {more}".split()) for more in (_IN_ANY_SKILL, _IN_ANY_CARD))


def in_order(text: str, plain: frozenset[str] = _OF_SKILLS) -> Iterator[str]:
    """Words without their endings. Where a script has no spaces, pairs of characters stand for words."""
    for word in tokenizer.split(_NUMBERING.sub("", text[:100_000])):
        if tokenizer.is_unspaced(word):
            yield from (word[at : at + 2] for at in range(max(len(word) - 1, 1)))
        elif (word := word.casefold()) not in plain and (len(word) > 1 or word.isdigit()):
            yield re.sub(r"(?<=[a-z]{3})(ing|ed|es|e|s)$", "", word)[:12]


def terms(text: str) -> set[str]:
    return set(in_order(text))


def shared(about: str, card: str) -> int:
    """How many words say that a skill, or a card, is `about` the same as this card."""
    return sum(not term.isdigit() for term in set(in_order(about, _OF_CARDS)).intersection(in_order(card, _OF_CARDS)))
