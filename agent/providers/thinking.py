"""Taking out the thinking that a model writes into its text, between tags such as `<think>`.

A tag counts only at the start of a line and outside a code fence, so an answer can still speak of one.
"""

import re

from agent.providers.base import Progress
from board.translatable import Text

TAGS = ("think", "thinking", "reasoning", "thought")
_FENCE = "```"
_CALLS = ("<tool_call>", "<function=")  # From here on, a tag is part of an argument, such as a file to write.
_LONE_END = re.compile(r"</think>[ \t]*(\r?\n|\Z)\s*")


class Filter:
    """Takes text in pieces, and gives back what is outside the tags. However it is split, the result is the same."""

    def __init__(self, tags: tuple[str, ...] = TAGS) -> None:
        self._openings = [f"<{tag}>" for tag in tags]
        self._held = ""
        self._line_start = True
        self._fenced = self._after_block = self._in_call = False
        self.closing = ""  # The tag that is waited for.

    def feed(self, piece: str) -> str:
        self._held += piece
        shown = []
        while self._held:
            if self.closing:
                if not self._leave_block():
                    break
            elif self._after_block:
                self._held = self._held.lstrip()
                self._after_block = not self._held
            elif self._line_start and not self._in_call:
                if not self._begin_line():
                    break
            else:
                line, end, self._held = self._held.partition("\n")
                shown.append(line + end)
                self._line_start = bool(end)
        return "".join(shown)

    def rest(self) -> str:
        """What was held back in case it began a tag."""
        return "" if self.closing else self._held

    def _leave_block(self) -> bool:
        if end := re.search(self.closing, self._held, re.IGNORECASE):
            self._held, self.closing, self._after_block = self._held[end.end() :], "", True
        else:
            self._held = self._held[-len(self.closing) :]
        return bool(end)

    def _begin_line(self) -> bool:
        """False if it is too early to tell what the line starts with."""
        line = self._held.lstrip(" \t")
        head = line[:16].lower()
        marks = [_FENCE] if self._fenced else [_FENCE, *self._openings, *_CALLS]
        found = next((mark for mark in marks if head.startswith(mark)), "")
        if not found and any(mark.startswith(head) for mark in marks):
            return False
        if found in self._openings:
            self._held, self.closing = line[len(found) :], f"</{found[1:]}"
        else:
            self._line_start, self._in_call = False, found in _CALLS
            self._fenced ^= found == _FENCE
        return True


def strip(text: str) -> str:
    if "<" not in text:
        return text
    # Some chat templates write the opening tag themselves, so that only the closing one arrives.
    if end := _LONE_END.search(text):
        before = text[: end.start()]
        if not any(mark in before.lower() for mark in ("<think>", *_CALLS)) and before.count(_FENCE) % 2 == 0:
            text = text[end.end() :]
    tags = Filter()
    kept = tags.feed(text) + tags.rest()
    return text if kept == text else kept.lstrip("\r\n")


class VisibleText:
    """A reply's text as it streams. Neither thinking nor a call written as text is shown."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._pieces: list[str] = []
        self._filter = Filter((*TAGS, "tool_call"))

    def add(self, piece: str) -> None:
        self._pieces.append(piece)
        if shown := self._filter.feed(piece):
            self._progress.text(shown)
        elif self._filter.closing:
            self._progress.status(Text("Thinking"))

    def end(self) -> str:
        if rest := self._filter.rest():
            self._progress.text(rest)
        return strip("".join(self._pieces))
