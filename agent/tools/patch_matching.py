"""Finding the text that a model means to replace, while leaving every other byte of the file alone."""

import difflib
import re

from board import text
from board.errors import Problem, ToolError
from board.translatable import Text

_BREAK = r"(?:\r\n|\r|\n)"


def replace(content: str, old: str, new: str, everywhere: bool, form: text.Form) -> tuple[str, int]:
    """The edited text and how many places changed. Line ends, then spaces at the ends of lines, may differ."""
    if not old:
        raise Problem("old_string is empty", "give the text to replace, or use write_file")
    if old == new:
        raise Problem("old_string and new_string are the same, so nothing would change")
    lines = text.unix(old).split("\n")
    exact = _BREAK.join(map(re.escape, lines))
    loose = rf"[ \t]*{_BREAK}".join(re.escape(line.rstrip(" \t")) for line in lines)
    for pattern in (exact, loose) if old.strip() else (exact,):
        edited, count = re.subn(pattern, form.lines(new).replace("\\", "\\\\"), content)
        if count > 1 and not everywhere:
            raise Problem("old_string is there {n} times", "add the text around it, or set replace_all", n=count)
        if count:
            return edited, count
    error = ToolError(f"old_string is not in the file.{_nearest(content, lines)}")
    error.cause = Text("old_string is not in the file")  # All that a person is shown, when a reflection's patch fails.
    raise error


def _nearest(content: str, wanted: list[str]) -> str:
    """The part of the file that the model most likely meant, as it really stands."""
    lines = text.unix(content).split("\n", 20_000)[:20_000]
    skipped, first = next(((at, line) for at, line in enumerate(wanted) if line.strip()), (0, ""))
    bare = [line.strip()[:200] for line in lines]
    for close in difflib.get_close_matches(first.strip()[:200], bare, n=1):
        start = max(0, bare.index(close) - skipped)
        return f" The nearest text, at line {start + 1}, is:\n" + "\n".join(lines[start : start + len(wanted)])
    return " Read the file again."
