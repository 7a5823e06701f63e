"""What a change says, in its telling words, so that the same lesson is known again in other wording."""

from dataclasses import dataclass

from skills.library import matching
from skills.proposals import changes
from skills.proposals.changes import Change

SHORT = 20
_NEGATIONS = frozenset({"no", "not", "never", "don", "doesn", "avoid", "without"})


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


def overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one else 0


def lines(change: Change, sign: str) -> list[str]:
    """Those that it adds (+) or takes away (-)."""
    return [line[1:] for line in changes.diff(change) if line.startswith(sign) and line[1:].strip()]


def of(change: Change) -> Keywords:
    """The words that it brings; or, if it brings none, those that it takes away."""
    replaced = lines(change, "-")
    added, dropped = (dict.fromkeys(matching.in_order("\n".join(side))) for side in (lines(change, "+"), replaced))
    lost = [f"-{term}" for term in [*(word for word in dropped if word not in added), *change.archives]]
    return Keywords([word for word in added if word not in dropped] or lost or list(added), replaced[:50])
