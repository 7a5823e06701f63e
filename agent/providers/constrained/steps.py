"""One reply under the constrained protocol: the schema that it is held to, and reading it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from agent.providers import schemas
from agent.providers.base import BadReply, ModelError, Progress
from agent.providers.constrained import edits
from agent.providers.constrained.situation import STEP, Situation
from board.cards.messages import Call, Message
from board.translatable import Text

MAX_PLAN = 300  # Characters.

_TEXT = {"type": "string"}
_PLAN = r'\s*\{\s*"plan"\s*:\s*"(?:[^"\\]|\\.)*"\s*,\s*'
_ANSWER = re.compile(_PLAN + r'"answer"\s*:\s*"')
_TOOL = re.compile(_PLAN + r'"tool"\s*:\s*"([^"]+)"')
# The whole characters of a JSON string. The first half of a surrogate pair is not one until more has come.
_CHARACTERS = re.compile(r'(?:[^"\\]|\\[^u]|\\u(?![dD][89abAB])\w{4}|\\u\w{4}(?=[^\\]|\\[^u]|\\u\w{4}))*')


def schema(tools: list[dict[str, Any]], now: Situation, must_call: bool) -> dict[str, Any]:
    plan = _plan(now)
    calls = [
        schemas.exactly({"plan": plan, "tool": {"const": tool["name"]}} | arguments)
        for tool in (tools if now.may_call else [])
        if tool["name"] != now.repeated_tool or now.has_copied
        for arguments in _ways_to_call(tool, now)
    ]
    may_answer = not calls or (now.may_answer and not must_call)
    return {"anyOf": [*calls, schemas.exactly({"plan": plan, "answer": _TEXT})] if may_answer else calls}


def _plan(now: Situation) -> dict[str, Any]:
    """Left to begin as it likes, a small model finds that the code is correct, or that reading it was the task."""
    if now.has_copied:
        start = "That was the same code again[.] The mistake in it is "
    elif now.must_fix and now.texts:
        start = "The check fails because "
    elif now.has_only_read:
        start = "No file is changed yet[.] Next I will "
    else:
        return _TEXT | {"maxLength": MAX_PLAN}
    return _TEXT | {"pattern": rf'^{start}[^"\\\n]{{1,{MAX_PLAN}}}$'}


def _ways_to_call(tool: dict[str, Any], now: Situation) -> list[dict[str, Any]]:
    if tool["name"] == "patch":  # Only what it has seen, so that it looks before it edits and cannot misquote.
        return [
            {"path": {"const": path}, f"old_{part}": {"enum": choices}, f"new_{part}": _TEXT}
            for path, text in now.texts.items()
            for part, choices in (("function", edits.functions_of(text)), ("line", edits.lines_of(text)))
            if choices and not (part == "function" and now.repeated_tool == "patch")
        ]
    if tool["name"] == "read_file" and now.named and not now.tried:  # It would edit whichever it read first.
        return [{"path": {"enum": now.named}}]
    parameters = tool["parameters"]
    return [{name: parameters["properties"][name] for name in parameters.get("required", [])}]


def read(text: str, now: Situation) -> tuple[Message, bool]:
    """The message, and whether it was cut off. An answer's beginning is worth keeping, but half a call is not."""
    text = _whole(text.strip())
    try:
        step: dict[str, Any] = json.loads(text, strict=False)
    except ValueError as error:
        if _ANSWER.match(text):
            return Message("assistant", _answer_so_far(text)), True
        if _TOOL.match(text):  # Asked again, it would write the same.
            remedy = Text("reword the card, or choose a larger model")
            raise BadReply("The model's tool call was too long for it to finish", remedy) from error
        step = {}
    match step:
        case {"tool": "patch", "path": str(path), "old_line": str(old), "new_line": str(new)}:
            name, given = "patch", {"path": path} | edits.replace_line(now.texts.get(path, ""), old, new)
        case {"tool": "patch", "path": str(path), "old_function": str(old), "new_function": str(new)}:
            name, given = "patch", {"path": path} | edits.replace_function(now.texts.get(path, ""), old, new)
        case {"tool": str(name)}:
            given = {key: value for key, value in step.items() if key not in ("plan", "tool")}
        case {"answer": str(answer)}:
            return Message("assistant", _whole(answer), extra={STEP: text}), False
        case _:
            raise ModelError("This model needs a server that holds it to a JSON schema", "update the server")
    call = Call("", name, _whole(json.dumps(given, ensure_ascii=False)))
    return Message("assistant", "", [call], {STEP: text}), False


def _answer_so_far(text: str) -> str:
    opening = _ANSWER.match(text)
    characters = opening and _CHARACTERS.match(text, opening.end())
    return _whole(json.loads(f'"{characters[0]}"', strict=False)) if characters else ""


def _whole(text: str) -> str:
    """Without the half surrogate pairs that JSON allows and UTF-8 does not."""
    return text.encode(errors="replace").decode()


@dataclass
class AnswerStream:
    """Progress that shows an answer's text as it comes, and of a call only its name."""

    progress: Progress
    raw: str = ""
    shown: int = 0

    def text(self, piece: str) -> None:
        named = _TOOL.match(self.raw)
        self.raw += piece
        if not named and (tool := _TOOL.match(self.raw)):
            self.progress.status(Text("Preparing {name}", name=tool[1]))
        if fresh := _answer_so_far(self.raw)[self.shown :]:
            self.shown += len(fresh)
            self.progress.text(fresh)

    def status(self, line: str) -> None:
        self.progress.status(line)
