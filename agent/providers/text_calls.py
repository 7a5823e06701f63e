"""Tool calls that arrive as text, because the server did not recognize the model's way of writing them.

A model stops after its calls. So they count only at the very end of a reply, and never inside code or a sentence.
"""

import json
import re
from collections.abc import Collection
from typing import Any

from agent.providers import arguments
from board.cards.messages import Call

_START = re.compile(r"(?:^ {0,3}|(?<=[.!。]) ?)(?=<tool_call>|<function=)", re.MULTILINE)
_OPEN = re.compile(r"\s*(<tool_call>)?\s*")
_CLOSE = re.compile(r"[\s}\]]*(</tool_call>)?\s*")
_FUNCTION = re.compile(r"<function=([^>\s]+)>\s*")
_PARAMETER = re.compile(r"<parameter=([^>\s]+)>\n?(.*?)\n?</parameter>\s*(?=<parameter=|</function>|\Z)", re.DOTALL)
_FUNCTION_END = re.compile(r"\s*</function>")
_NAME = re.compile(r'\s*\[?\s*\{\s*"name"\s*:\s*"([^"]+)"\s*,\s*"(?:arguments|parameters)"')
_FENCED = re.compile(r"```(?:json|tool_call)?\s*\n(.*)```", re.DOTALL)
_CUT, _UNREADABLE = "{", "?"  # Arguments that `arguments.read` fails in these two ways.


def split(text: str, offered: Collection[str]) -> tuple[str, list[Call]]:
    """The text without the calls at its end, and those calls."""
    if calls := _bare(text.strip(), offered):
        return "", calls
    for start in _START.finditer(text):
        before = text[: start.start()]
        quoted = before.count("```") % 2 or before.count("~~~") % 2 or before.rpartition("\n")[2].count("`") % 2
        if not quoted and (calls := _tagged(text, start.end())):
            return before.rstrip(), calls
    return text, []


def _bare(text: str, offered: Collection[str]) -> list[Call]:
    """The calls of a reply that is nothing but JSON."""
    text = fenced[1].strip() if (fenced := _FENCED.fullmatch(text)) else text.removeprefix("[TOOL_CALLS]").lstrip()
    try:
        value, end = arguments.first_value(text)
        calls = [_from_json(entry, bare=True) for entry in (value if isinstance(value, list) else [value])]
    except arguments.CutOff:
        named = _NAME.match(text)
        calls, end = [Call("", named[1], _CUT)] if named else [], len(text)
    except ValueError:
        return []
    return calls if not text[end:].strip("}] \n") and all(call.name in offered for call in calls) else []


def _tagged(text: str, place: int) -> list[Call]:
    """The calls from here to the end; none if anything else is there."""
    calls = []
    while place < len(text):
        tagged = text.startswith("<tool_call>", place)
        place = _past(_OPEN, text, place)
        if function := _FUNCTION.match(text, place):
            call, place = _xml_call(function[1], text, function.end())
        elif tagged and text.startswith("{", place):
            call, place = _json_call(text, place)
        else:
            return []
        calls.append(call)
        place = _past(_CLOSE, text, place)
    return calls


def _json_call(text: str, place: int) -> tuple[Call, int]:
    try:
        value, end = arguments.first_value(text, place)
        return _from_json(value, bare=False), end
    except ValueError as error:
        named = _NAME.match(text, place)
        return _failed(named[1] if named else "", error, text, place, "</tool_call>")


def _xml_call(name: str, text: str, place: int) -> tuple[Call, int]:
    """Qwen's parameters, each a string that the tool's schema later gives a type; or Llama's JSON in the same tag."""
    given: Any = {}
    try:
        if text.startswith("{", place):
            given, place = arguments.first_value(text, place)
        while parameter := _PARAMETER.match(text, place):
            if "\n<parameter=" in parameter[2]:
                raise arguments.CutOff
            given[parameter[1]], place = parameter[2], parameter.end()
        if not (end := _FUNCTION_END.match(text, place)):
            raise arguments.CutOff
    except ValueError as error:
        return _failed(name, error, text, place, "</function>")
    return Call("", name, json.dumps(given, ensure_ascii=False)), end.end()


def _failed(name: str, error: ValueError, text: str, place: int, closing: str) -> tuple[Call, int]:
    """A call that will not run. It reaches to the last closing tag, as what it holds may look like further calls."""
    end = text.rfind(closing, place)
    call = Call("", name, _CUT if isinstance(error, arguments.CutOff) else _UNREADABLE)
    return call, len(text) if end < 0 else end + len(closing)


def _from_json(value: Any, bare: bool) -> Call:
    if isinstance(value, dict) and isinstance(value.get("function"), dict):
        value = value["function"]
    if not isinstance(value, dict) or not isinstance(value.get("name"), str):
        raise ValueError("It names no tool.")
    given = [value[key] for key in ("arguments", "parameters") if key in value]
    if bare and (not given or value.keys() - {"name", "arguments", "parameters", "type", "id"}):
        raise ValueError("It is data that happens to have a name.")
    found = given[0] if given else {key: member for key, member in value.items() if key != "name"}
    return Call("", value["name"], json.dumps(found, ensure_ascii=False))


def _past(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place
