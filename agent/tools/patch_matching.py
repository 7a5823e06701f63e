"""Finding the text that a model means to replace, while leaving every other byte of the file alone."""

import difflib
import re
from itertools import pairwise
from typing import NamedTuple

from board import text
from board.errors import Problem, ToolError
from board.translatable import Text

_BREAK = r"(?:\r\n|\r(?!\n)|(?<!\r)\n)"
_BLANK = " \t"
_NOT_IN_A_WORD = r"(?!(?<=\w)\w)"
_ALIKE = (
    "'\u2018\u2019\u201a\u2032",
    '"\u201c\u201d\u201e\u2033',
    "-\u2010\u2011\u2012\u2013\u2014\u2212",
    " \xa0\u2002\u2003\u2007\u2009\u202f\u3000",
)
_CLASSES = {character: f"[{re.escape(group)}]" for group in _ALIKE for character in group}


class Replaced(NamedTuple):
    text: str
    places: int
    is_exact: bool = True  # Else it differed in indentation, trailing spaces or look-alike characters.


def replace(content: str, old: str, new: str, everywhere: bool, form: text.Form) -> Replaced:
    """Line ends may always differ. Other differences are allowed only if there is no exact match."""
    if not old:
        raise Problem("old_string is empty", "give the text to replace, or use write_file")
    if old == new:
        raise Problem("old_string and new_string are the same, so nothing would change")
    lines = text.unix(old).split("\n")
    exact = re.compile(_BREAK.join(map(re.escape, lines)))
    found = _places(exact, content, everywhere, Text("add the text around it, or set replace_all"))
    if found and (everywhere or not _lacks_indentation(content, found[0], lines, new)):
        return Replaced(exact.sub(lambda _: form.lines(new), content), len(found))
    if old.strip():
        found = _places(re.compile(_loosely(lines)), content, everywhere, Text("add the text around it"))
    styled = [_in_its_style(content, match, lines, text.unix(new).split("\n")) for match in found]
    if not found or None in styled:
        error = ToolError(f"old_string is not in the file.{_nearest(content, lines)}")
        error.cause = Text("old_string is not in the file")  # All that a person sees of a reflection's failed patch.
        raise error
    for match, replacement in reversed(list(zip(found, styled, strict=True))):
        content = content[: match.start()] + form.lines(replacement or "") + content[match.end() :]
    return Replaced(content, len(found), is_exact=False)


def _places(wanted: re.Pattern[str], content: str, everywhere: bool, remedy: str) -> list[re.Match[str]]:
    """Unless it is wanted `everywhere`, two are too many, even if they overlap."""
    found = list(wanted.finditer(content))
    if len(found) == 1 and not everywhere:
        later = found[0]
        while (match := wanted.search(content, later.start() + 1)) and match.end() == found[0].end():
            later = match  # The same place, with less of its indentation.
        found += [match] if match else []
    if len(found) > 1 and not everywhere:
        numbers = ", ".join(str(text.unix(content[: match.start()]).count("\n") + 1) for match in found[:20])
        raise Problem("old_string is there {n} times, at the lines {lines}", remedy, n=len(found), lines=numbers)
    return found


def _lacks_indentation(content: str, match: re.Match[str], old: list[str], new: str) -> bool:
    """One line that is quoted with too little matches in mid-indentation, and would misplace the lines after it."""
    before = text.unix(content[max(match.start() - 200, 0) : match.start()]).rpartition("\n")[2]
    is_one_line = bool(_indent(old[0]) and old[0].strip(_BLANK)) and not any(old[1:])
    return is_one_line and bool(before) and not before.strip(_BLANK) and (len(old) > 1 or "\n" in new)


def _loosely(lines: list[str]) -> str:
    """It takes in the indentation of each of its lines, but for an empty last one. It never splits a word."""
    bare = ["".join(_CLASSES.get(each, re.escape(each)) for each in line.strip(_BLANK)) for line in lines]
    at_a_lines_start = r"(?<![^\r\n])[ \t]*"
    start = at_a_lines_start if _indent(lines[0]) else f"(?:{at_a_lines_start})?{_NOT_IN_A_WORD}"
    rest = [rf"[ \t]*{line}" if line else "" for line in bare[1:]]
    end = r"(?:[ \t]+|(?![^\r\n]))" if bare[-1] and lines[-1][-1] in _BLANK else _NOT_IN_A_WORD
    return rf"[ \t]*{_BREAK}".join([bare[0] and start + bare[0], *rest]) + end


def _in_its_style(content: str, match: re.Match[str], old: list[str], new: list[str]) -> str | None:
    """The new text, with the file's own indentation and characters. None if the indentation cannot be carried over."""
    theirs = text.unix(match[0]).split("\n")
    starts_a_line = content[match.start() - 1 : match.start()] in ("", "\r", "\n")
    pairs = [(_indent(one), _indent(other)) for one, other in zip(old, theirs, strict=True) if one.strip(_BLANK)]
    later = dict(pairs[1:] if old[0].strip(_BLANK) else pairs)
    # A first line is often quoted from its first word on, and then says nothing of the others.
    is_apart = (
        not starts_a_line
        or not old[0].strip(_BLANK)
        or (not _indent(old[0]) and later.get("", _indent(theirs[0])) != _indent(theirs[0]))
    )
    known = later if is_apart else dict(pairs)
    if any(known[one] != other for one, other in (pairs[1:] if is_apart and old[0].strip(_BLANK) else pairs)):
        return None
    step = _step([*known, *map(_indent, new[1:])])
    bare = _with_its_characters(*("\n".join(line.strip(_BLANK) for line in lines) for lines in (old, theirs, new)))
    indents = [_carried_over(_indent(line), known, step) for line in new]
    if is_apart:
        indents[0] = _indent(theirs[0]) + _indent(new[0]).removeprefix(_indent(old[0]))
    unindented = (indent for indent, line in list(zip(indents, new, strict=True))[1:] if line and not _indent(line))
    if len(known) == 1 and "" not in known and any(unindented):
        return None  # One level does not tell whether such a line is meant to be at the margin.
    ends = [line[len(line.rstrip(_BLANK)) :] for line in new]
    return "\n".join(
        line and indent + line + end for indent, line, end in zip(indents, bare.split("\n"), ends, strict=True)
    )


def _with_its_characters(old: str, theirs: str, new: str) -> str:
    """What the edit leaves as it was keeps the file's own quotes, dashes and spaces."""
    if old == theirs or len(old) != len(theirs):
        return new
    steps = difflib.SequenceMatcher(None, old, new).get_opcodes()
    return "".join(theirs[start:end] if kind == "equal" else new[first:last] for kind, start, end, first, last in steps)


def _carried_over(indent: str, known: dict[str, str], step: int) -> str:
    """`known` has the file's indentation for some of the model's, whose levels are `step` characters apart."""
    if indent in known or not known:
        return known.get(indent, indent)
    nearest = min(known, key=lambda other: abs(len(other) - len(indent)))
    widest, narrowest = max(known, key=len), min(known, key=len)
    character = (known[widest] or indent or " ")[0]
    if len(widest) > len(narrowest):
        scale = (len(known[widest]) - len(known[narrowest])) / (len(widest) - len(narrowest))
    else:
        scale = 1 if character == (indent or nearest)[0] else 1 / step if character == "\t" else 4
    return character * max(0, len(known[nearest]) + round((len(indent) - len(nearest)) * scale))


def _step(indents: list[str]) -> int:
    """A single space aligns a line, and is no level."""
    steps = (deeper - width for width, deeper in pairwise(sorted(set(map(len, indents)))))
    return min((step for step in steps if step > 1), default=4)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(_BLANK))]


def _nearest(content: str, wanted: list[str]) -> str:
    """The part of the file that the model most likely meant, as it really stands."""
    lines = text.unix(content).split("\n", 20_000)[:20_000]
    skipped, first = next(((at, line) for at, line in enumerate(wanted) if line.strip()), (0, ""))
    bare = [line.strip()[:200] for line in lines]
    for close in difflib.get_close_matches(first.strip()[:200], bare, n=1):
        start = max(0, bare.index(close) - skipped)
        return f" The nearest text, at line {start + 1}, is:\n" + "\n".join(lines[start : start + len(wanted)])
    return " Read the file again."
