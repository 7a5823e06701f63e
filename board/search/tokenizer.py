"""Text in any script as words for an FTS5 table with `tokenize = 'porter ascii'`, and queries to match them.

Scripts without spaces, and Korean, are indexed character by character, and their words are looked for as phrases.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable
from functools import cache

UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece"  # Thai, Lao
    "\u0f40-\u0fbc\u1000-\u103f\u1050-\u109d\u1780-\u17d3"  # Tibetan, Myanmar, Khmer
    "\u1950-\u19c9\u1a20-\u1a7f\u1b00-\u1b4c\ua000-\ua48c\ua980-\ua9c0"  # Tai, Balinese, Yi, Javanese
    "\u1100-\u11ff\uac00-\ud7a3"  # Hangul
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3105-\u312f\u31f0-\u31ff"  # Kana, Bopomofo
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"  # Han
    "\u2600-\u27bf\U0001f300-\U0001faff"  # Emoji
)
LONGEST = 64  # Characters of a word that count.
MOST_TERMS = 48
LONGEST_PHRASE = 200  # Tokens that count.

_BREAK = "·"  # Ends a run of characters, so that no phrase matches across a space or a comma.
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_PIECE = re.compile(r'["“„](?P<phrase>[^"“”„]*)["”“](?!\w)|\S+')
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")
# Accents, the optional vowels of Hebrew and Arabic, and invisible joiners.
_IGNORED = re.compile(
    "[\u00ad\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670\u200b-\u200d\u2060\ufe00-\ufe0f"
    "]"
)
_SPELLED = dict(zip("ßẞæÆœŒøØłŁđĐı™", "ss SS ae AE oe OE o O l L d D i ®".split(), strict=True))  # noqa: SIM905
_SPECIAL = re.compile(f"[{''.join(_SPELLED)}]")
_COMMON_WORDS = """
a about after all also an and any are as at be been before but by can could did do does each for from get had has have
he her his how i if in into is it its just make me more my no not of on one only or our out please s she should so some
t than that the their them then there these they this those to up us use was we were what when where which who why will
with would you your
"""
_COMMON = frozenset(_COMMON_WORDS.split())


def plain(text: str) -> str:
    """Without accents, ligatures and wide forms. Case is kept."""
    if text.isascii():
        return text
    spelled = _SPECIAL.sub(lambda found: _SPELLED[found[0]], text)
    return unicodedata.normalize("NFC", _IGNORED.sub("", unicodedata.normalize("NFKD", spelled)))


def split(text: str) -> list[str]:
    """The plain words of a text. A run of an unspaced script counts as one."""
    text = plain(text)
    return (_ASCII_WORD if text.isascii() else _patterns()[0]).findall(text)


def is_unspaced(word: str) -> bool:
    return bool(_IS_UNSPACED.match(word))


def parts(word: str) -> list[str]:
    """The characters of an unspaced run, or the humps of a name in camel case, in lower case."""
    if not word.isascii() and is_unspaced(word):
        return _patterns()[1].findall(word)
    if word.islower() or len(word) > LONGEST:
        return [_whole(word)]
    return [part.casefold() for part in _HUMP.split(word)]


def indexed(text: str) -> str:
    """What to insert for a text."""
    tokens: list[str] = []
    for word in split(text):
        tokens += (pieces := parts(word))
        if not word.isascii() and is_unspaced(word):
            tokens.append(_BREAK)
        elif len(pieces) > 1:
            tokens.append(_whole(word))
    return " ".join(tokens)


def terms(query: str) -> list[str]:
    """The words of a query that count."""
    words = (word for choices in _groups(query) for piece in choices for word in _words(piece))
    return list(dict.fromkeys(words))[:MOST_TERMS]


def all_of(query: str, unfinished: bool = False) -> str | None:
    """Matches what has every word and "quoted phrase", in any order; of those with OR between them, any one.

    If the query is `unfinished`, its last word may be a beginning.
    """
    found = terms(query)
    wanted = {word: _either(word) for word in found}
    if unfinished and found and not is_unspaced(last := _whole(found[-1])):
        # The index holds stems, which the beginning of a word can already have run past.
        stems = [f'"{last[:end]}"' for end in range(max(len(last) - 3, 5), len(last))]
        wanted[found[-1]] = "(" + " OR ".join([wanted[found[-1]], f'"{last}"*', *stems]) + ")"

    def matching(piece: re.Match[str]) -> str:
        words = _words(piece)
        if piece["phrase"] and len(words) > 1:
            return _joined("OR", map(_phrase, (piece["phrase"], plain(piece["phrase"]).lower())))
        return _joined("AND", (wanted.get(word, "") for word in words))

    return _joined("AND", (_joined("OR", map(matching, choices)) for choices in _groups(query))) or None


def any_of(text: str) -> str | None:
    """Matches what shares a telling word with the start of a text."""
    wanted: list[str] = []
    for word in split(text[:10_000]):
        pieces = parts(word)
        if is_unspaced(word):  # Where its words end is not known, so each pair of characters stands for one.
            wanted += [" ".join(pieces[at : at + 2]) for at in range(max(len(pieces) - 1, 1))]
        else:
            wanted += [part for part in (_whole(word), *pieces) if part not in _COMMON]
    return " OR ".join(f'"{term}"' for term in list(dict.fromkeys(wanted))[:MOST_TERMS]) or None


def _groups(query: str) -> list[list[re.Match[str]]]:
    """The query's words and phrases, with those that OR joins in one group. An OR that joins nothing is a word."""
    groups: list[list[re.Match[str]]] = []
    pieces = deque(_PIECE.finditer(query))
    while pieces:
        piece = pieces.popleft()
        if piece[0] == "OR" and groups and pieces:
            groups[-1].append(pieces.popleft())
        else:
            groups.append([piece])
    return groups


def _words(piece: re.Match[str]) -> list[str]:
    return [word[: LONGEST + 1] for word in split(piece[0])]


def _phrase(text: str) -> str:
    tokens = indexed(text).removesuffix(_BREAK).split()
    return f'"{" ".join(tokens[:LONGEST_PHRASE])}"'


def _joined(operator: str, operands: Iterable[str]) -> str:
    return f" {operator} ".join(f"({operand})" for operand in list(dict.fromkeys(filter(None, operands)))[:MOST_TERMS])


def _whole(word: str) -> str:
    return word[:LONGEST].casefold()


def _either(word: str) -> str:
    pieces = parts(word)
    phrase = f'"{" ".join(pieces)}"'
    return phrase if len(pieces) == 1 or is_unspaced(word) else f'({phrase} OR "{_whole(word)}")'


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A word, and a character with its marks. Python takes marks, such as the vowels of Hindi, for punctuation."""
    codes = (*range(0x300, 0x3100), *range(0xA600, 0xAC00))
    marks = "".join(chr(code) for code in codes if unicodedata.category(chr(code)).startswith("M"))
    letter = rf"[^\W_{UNSPACED}]"
    return re.compile(f"[{UNSPACED}]+|{letter}+(?:[{marks}]+{letter}*)*"), re.compile(f".[{marks}]*")
