"""What a conversation so far says about the step that may come next."""

import json
import posixpath
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from agent.providers.base import FAILED_CHECK
from board.cards.messages import Call, Message

STEP = "step"  # In a message's `extra`: the JSON as the model wrote it.
READING = ("read_file", "skill_view")
EDITING = ("patch", "write_file")
REPEATED = "You have made this very call before, so it did not run. Answer if the task is done; else try another way."
MOST_CALLS = 12  # Since the user last spoke. A small model that needs more is going in circles.
MOST_RETRIES = 2  # Of calls that fail in a row, before it may give up.
_MORE = re.compile(r"\n\[Lines \d+-\d+ of .*\]\Z")  # How read_file ends a part of a file.
_GUESS = re.compile(r"\n\[The encoding \S+ is a guess\. .*\]\Z")  # What it may add after that.
_FILES = re.compile(r"^Files: (.+)$", re.MULTILINE)


def listing(paths: list[str]) -> str:
    """The line of an opening message that says which files there are."""
    return f"Files: {shlex.join(paths)}" if paths else ""


def arguments(call: Call) -> dict[str, Any]:
    try:
        given = json.loads(call.arguments)
    except ValueError:
        return {}
    return given if isinstance(given, dict) else {}


def dump(step: dict[str, Any]) -> str:
    return json.dumps(step, ensure_ascii=False, separators=(",", ":"))


def step_of(message: Message, call: Call | None) -> str:
    """A call, or with None the answer, as the model wrote it. Another model's is put in the same form."""
    if STEP in message.extra:
        return str(message.extra[STEP])
    if call is None:
        return dump({"plan": "Done.", "answer": message.text})
    return dump({"plan": f"Use {call.name}.", "tool": call.name} | arguments(call))


@dataclass
class Situation:
    unread: set[str] = field(default_factory=set)  # Files that are known to exist, and that it has not seen whole.
    named: list[str] = field(default_factory=list)  # Those of them that the card names.
    texts: dict[str, str] = field(default_factory=dict)  # Files that it has seen, as they should be now.
    calls: list[Call] = field(default_factory=list)  # Since the user last spoke.
    tried: list[tuple[dict[str, Any], Call]] = field(default_factory=list)  # Since the person last spoke.
    must_fix: bool = False  # The check has failed, and it has done nothing but read since.

    @classmethod
    def of(cls, messages: list[Message]) -> "Situation":
        listed, card = _listed(messages[0].text), _FILES.sub("", messages[0].text)
        named = [path for path in listed if re.search(rf"(?<![\w./-]){re.escape(path)}(?!\.?\w)", card)]
        now = cls(listed, sorted(named))
        for message in messages:
            if message.role == "user":
                now.calls, now.must_fix = [], FAILED_CHECK in message.extra
                now.tried = [(step, call) for step, call in now.tried if now.must_fix and call.name not in READING]
                for path in message.extra.get(FAILED_CHECK, []):
                    now.texts.pop(path, None)
            for call in message.calls:
                now.calls.append(call)
                now.tried.append((_without_plan(step_of(message, call)), call))
                if not call.failed:
                    now._apply(call)
        return now

    def _apply(self, call: Call) -> None:
        given = arguments(call)
        path = _path(call)
        self.must_fix = self.must_fix and call.name in READING
        if call.name == "read_file":
            self.unread.discard(path)
            self.texts[path], is_a_part = _MORE.subn("", _GUESS.sub("", call.result))
            if is_a_part:
                self.unread.add(path)
        elif call.name == "write_file":
            self.texts[path] = str(given.get("content")).removesuffix("\n")
        elif call.name == "patch" and path in self.texts:
            self.texts[path] = self.texts[path].replace(str(given.get("old_string")), str(given.get("new_string")))

    def last_in_a_row(self, holds: Callable[[Call], object]) -> int:
        return len(list(takewhile(holds, reversed(self.calls))))

    @property
    def repeated_tool(self) -> str | None:
        """The tool of a call that has just been refused as a repeat. It would only be made again."""
        return self.calls[-1].name if self.calls and self.calls[-1].outcome == "repeated" else None

    @property
    def has_copied(self) -> bool:
        """Its last call was a patch that wrote the old text out again."""
        given = arguments(self.calls[-1]) if self.calls else {}
        return "old_string" in given and given["old_string"] == given.get("new_string")

    @property
    def has_only_read(self) -> bool:
        return bool(self.calls) and all(call.failed or call.name in READING for _, call in self.tried)

    @property
    def may_call(self) -> bool:
        return len(self.calls) < MOST_CALLS

    @property
    def may_answer(self) -> bool:
        """Left to itself, a small model reports success after any error. A refusal is not to be worked around."""
        faults = self.last_in_a_row(lambda call: call.outcome in ("failed", "unreadable"))
        return not (self.must_fix or 0 < faults <= MOST_RETRIES)

    def has_tried(self, message: Message) -> bool:
        """Whether it has made this call before, with nothing since that could give it another outcome."""
        step = _without_plan(message.extra[STEP])
        since: set[str] = set()  # The tools that have worked since.
        for earlier, call in reversed(self.tried):
            if earlier == step and call.outcome != "repeated":
                if call.failed:
                    return not since
                if call.name in READING:
                    return since <= set(READING)
                return call.name in EDITING or not since.intersection(EDITING)  # Such as tests, after an edit.
            if not call.failed:
                since.add(call.name)
        return False

    def would_overwrite(self, call: Call) -> bool:
        return call.name == "write_file" and _path(call) in self.unread


def _listed(opening: str) -> set[str]:
    try:
        return {path for line in _FILES.findall(opening) for path in shlex.split(line)}
    except ValueError:  # The card's own text has such a line.
        return set()


def _path(call: Call) -> str:
    return posixpath.normpath(str(arguments(call).get("path", "")))


def _without_plan(step: str) -> dict[str, Any]:
    return {name: value for name, value in json.loads(step, strict=False).items() if name != "plan"}
