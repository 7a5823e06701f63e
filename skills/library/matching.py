"""The telling words of a text, by which lessons are compared with each other and with cards."""

import re
from collections.abc import Iterator

from board.search import tokenizer

_FILLER = """
a about also always an and any are as at be because by can do does for from has have i if in into is it its of on or
person please should so that the their them then there they this to use used user uses using was we were when which
will with you your name description metadata version author procedure pitfalls verification
"""
_PLAIN = frozenset(_FILLER.split())
_NUMBERING = re.compile(r"(?m)^\s*\d+[.)] ")
_IN_ANY_CARD = "all ask card each every file folder how it make me must my need new no not now one our task up what"


def in_order(text: str) -> Iterator[str]:
    """Words without their endings. Where a script has no spaces, pairs of characters stand for words."""
    for word in tokenizer.split(_NUMBERING.sub("", text[:100_000])):
        if tokenizer.is_unspaced(word):
            yield from (word[at : at + 2] for at in range(max(len(word) - 1, 1)))
        elif (word := word.casefold()) not in _PLAIN and (len(word) > 1 or word.isdigit()):
            yield re.sub(r"(?<=[a-z]{3})(ing|ed|es|e|s)$", "", word)[:12]


def terms(text: str) -> set[str]:
    return set(in_order(text))


def shared(about: str, card: str) -> int:
    """How many words say that a skill, or a card, is `about` the same as this card."""
    return sum(not term.isdigit() for term in (terms(about) & terms(card)) - terms(_IN_ANY_CARD))
