"""What a change says, in its telling words, so that the same lesson is known again in other wording."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from board.search import tokenizer
from skills.proposals import changes
from skills.proposals.changes import Change

SHORT = 20
_FILLER = """
a about also always an and any are as at be because by can do does for from has have i if in into is it its of on or
person please should so that the their them then there they this to use used user uses using was we were when which
will with you your name description metadata version author procedure pitfalls verification
"""
_PLAIN = frozenset(_FILLER.split())
_NEGATIONS = frozenset({"no", "not", "never", "don", "doesn", "avoid", "without"})
_NUMBERING = re.compile(r"(?m)^\s*\d+[.)] ")


@dataclass(frozen=True)
class Keywords:
    words: list[str]  # In their order.
    replaces: list[str]  # Lines.

    def likeness(self, other: "Keywords") -> float:
        return overlap(set(self.words), set(other.words))

    def is_same(self, other: "Keywords", enough: float) -> bool:
        """In a short lesson one word, or the order of two, can turn the sense, so it may only have gained words."""
        is_elsewhere = self.replaces and other.replaces and not set(self.replaces) & set(other.replaces)
        if is_elsewhere or self.likeness(other) < enough:
            return False
        if len({*self.words, *other.words}) >= SHORT:
            return True
        fewer, more = sorted((self.words, other.words), key=len)
        rest = iter(more)
        return all(word in rest for word in fewer) and not (set(more) - set(fewer)) & _NEGATIONS


def terms(text: str) -> set[str]:
    return set(_in_order(text))


def overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one else 0


def lines(change: Change, sign: str) -> list[str]:
    """Those that it adds (+) or takes away (-)."""
    return [line[1:] for line in changes.diff(change) if line.startswith(sign) and line[1:].strip()]


def of(change: Change) -> Keywords:
    """The words that it brings; or, if it brings none, those that it takes away."""
    replaced = lines(change, "-")
    added, dropped = (dict.fromkeys(_in_order("\n".join(side))) for side in (lines(change, "+"), replaced))
    lost = [f"-{term}" for term in [*(word for word in dropped if word not in added), *change.archives]]
    return Keywords([word for word in added if word not in dropped] or lost or list(added), replaced[:50])


def _in_order(text: str) -> Iterator[str]:
    """Words without their endings. Where a script has no spaces, pairs of characters stand for words."""
    for word in tokenizer.split(_NUMBERING.sub("", text[:100_000])):
        if tokenizer.is_unspaced(word):
            yield from (word[at : at + 2] for at in range(max(len(word) - 1, 1)))
        elif (word := word.casefold()) not in _PLAIN and (len(word) > 1 or word.isdigit()):
            yield re.sub(r"(?<=[a-z]{3})(ing|ed|es|e|s)$", "", word)[:12]
