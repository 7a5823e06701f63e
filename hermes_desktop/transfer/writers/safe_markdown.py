"""Markdown as people and models write it, changed so that no viewer runs its HTML or fetches its pictures.

Code is left as it is only where every viewer will take it for code.
"""

import re

from board.text import unix
from hermes_desktop.transfer.writers.safe_html import FENCE, closes

_MARK = re.compile(
    r"\\[^<]|(?<!\S)[(*_]*(?P<ticks>`+)(?!`)(?P<code>.{1,500}?)(?<!`)(?P=ticks)(?!`)"
    r"|\]\((?:https?://|mailto:)[^\s`<()\\]*\)|(?P<live>[<`]|!(?=\[)|(?<=\])[(:]|\\(?=<))"
)


def of(text: str) -> str:
    """A fence is moved to the margin and closed, so that it ends where it seems to."""
    lines, written, at = unix(text).strip("\n").rstrip().split("\n"), [], 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if not (fence := FENCE.match(line.lstrip())):
            written.append(_inline(line))
            continue
        end = next((place for place in range(at, len(lines)) if closes(lines[place], fence[1])), len(lines))
        code = [inner.removeprefix(line[: len(line) - len(line.lstrip())]) for inner in lines[at:end]]
        ticks = "`" * max([3, *(len(run) + 1 for inner in code for run in re.findall("`{3,}", inner))])
        written += [ticks + fence[2], *code, ticks]
        at = end + 1
    return "\n".join(written)


def _inline(line: str) -> str:
    """A table cuts code at a bar, after which its backticks pair up otherwise."""
    is_cut = any("|" in (found["code"] or "") for found in _MARK.finditer(line))
    if is_cut and re.search(r"[<\]]", line):
        return re.sub(r"[<`\[\]\\]", lambda mark: _escaped(mark[0]), line)
    return _MARK.sub(lambda found: _escaped(found[0]) if found["live"] else found[0], line)


def _escaped(mark: str) -> str:
    return "&lt;" if mark == "<" else f"\\{mark}"
