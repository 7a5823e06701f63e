"""The YAML reader, for settings, skills and imports. Values are text or None, so `3.10` is not `3.1`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from board import limits
from board.errors import BadInput
from board.text import CLOSING_QUOTES, OPENING_QUOTES, unquoted
from board.translatable import Text

LIMIT = 1_000_000
MOST_VALUES = 20_000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NOTHING = ("", "~", "null", "Null", "NULL")
_FENCED = re.compile(r"\s*+```\w*+ *+(\n.*\n)```\s*+", re.DOTALL)
_LINE = re.compile(r"(?m)^([ \t\xa0\u3000]*+)(#|-[ \xa0]|[\w.-]++[:：](?:\xa0|\u3000)?|$)")


class InvalidYaml(BadInput):
    """The syntax is wrong, so a repaired copy may still be read."""


def parse(source: str, name: str, lenient: bool = False, convert: Callable[[str], Any] = unquoted) -> Any:
    """`convert` is given each value that has no straight quotes.

    `lenient` is for other people's files: the last of duplicate keys counts, and a lone curly quote is text.
    """
    events = yaml.parse(source, _LOADER)
    builder = _Builder(events, name, lenient, convert)
    try:
        documents = [builder.value(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.YAMLError as error:
        if "nesting depth" in str(error):  # The parser looks ahead, and has a limit of its own.
            raise limits.too_deep(name) from error
        mark = getattr(error, "problem_mark", None)
        where = Text(" at line {line}", line=mark.line + 1) if mark else ""
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise InvalidYaml(
            "{name} is not valid YAML{where} ({cause})", "correct it there", name=name, where=where, cause=cause
        ) from error
    if len(documents) > 1 and not lenient:
        raise BadInput("{name} holds several YAML documents", "take out the --- lines between them", name=name)
    return documents[0] if documents else None


def load(source: str, name: str) -> tuple[Any, str]:
    """The value of a typed file, and its source as it was read: indented with plain spaces."""
    source = _LINE.sub(_with_plain_spaces, source.lstrip("\ufeff"))
    if fenced := _FENCED.fullmatch(source):  # Pasted from a chat or a README.
        source = fenced[1]
    try:
        return parse(source, name), source
    except InvalidYaml:
        if not re.search(r"(?m)^ *\t", source):
            raise
    readings, failures = [], []
    for width in (2, 4, 8) if re.search(r"(?m)^\t* ", source) else (2,):  # With tabs alone, any width will do.
        spaced = _without_tabs(source, width)
        try:
            readings.append((parse(spaced, name), spaced))
        except InvalidYaml as error:
            failures.append(error)
    if not readings:
        raise failures[0]
    if any(value != readings[0][0] for value, _ in readings):
        raise BadInput(
            "{name} is indented with both tabs and spaces, which is ambiguous", "use spaces alone", name=name
        )
    return readings[0]


def too_large(name: str) -> BadInput:
    cause = Text("{name} is over the limit of 20,000 values or 1 MB, with its aliases written out", name=name)
    return BadInput(cause, "make it shorter")


def needs_quotes(text: str) -> bool:
    """Whether it would be read as something else, though YAML lets it stand bare."""
    return text.startswith(tuple(OPENING_QUOTES)) or not text.isprintable()


def _with_plain_spaces(line: re.Match[str]) -> str:
    return re.sub("：[\xa0\u3000]?", ": ", line[0]).replace("\xa0", " ").replace("\u3000", "  ")


def _without_tabs(source: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]++(?:-\t)?", lambda indent: indent[0].replace("-\t", "- ").expandtabs(width), source)


class _Builder:
    """Makes values from the parser's events, counting each alias as all that it stands for."""

    def __init__(self, events: Iterator[Any], name: str, lenient: bool, convert: Callable[[str], Any]) -> None:
        self._events, self._name, self._lenient, self._convert = events, name, lenient, convert
        self._anchors: dict[str, Any] = {}
        self._count = self._size = 0

    def value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _syntax_error(event, Text("an alias refers to nothing before it"))
            self._charge(self._anchors[event.anchor], depth)
            return self._anchors[event.anchor]
        value: Any = self._scalar(event) if isinstance(event, yaml.ScalarEvent) else []
        self._charge(value, depth)
        if isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self._inside()]
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _inside(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _scalar(self, event: yaml.ScalarEvent) -> Any:
        if event.style:
            return event.value
        if event.value in _NOTHING:
            return None
        if event.value[0] in OPENING_QUOTES and not (self._lenient or set(CLOSING_QUOTES) & set(event.value[1:])):
            raise _syntax_error(event, Text("curly quotes stand where straight ones belong"))
        return self._convert(event.value)

    def _mapping(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for event in self._inside():
            key = self.value(event, depth)
            key = key if isinstance(key, str) else getattr(event, "value", str(key))  # `null` is a name like any other.
            if key in own and not self._lenient:
                raise _syntax_error(event, Text("“{key}” is there twice", key=key[:60]))
            own[key] = self.value(next(self._events), depth)
        merged = own.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if isinstance(other, dict):
                own |= {key: value for key, value in other.items() if key not in own}
        return own

    def _charge(self, value: Any, depth: int) -> None:
        self._count += 1
        self._size += len(value) if isinstance(value, str) else 0
        if self._count > MOST_VALUES or self._size > LIMIT:
            raise too_large(self._name)
        if isinstance(value, list | dict):
            if depth >= limits.LEVELS:
                raise limits.too_deep(self._name)
            for inner in [*value, *value.values()] if isinstance(value, dict) else value:
                self._charge(inner, depth + 1)


def _syntax_error(event: Any, problem: str) -> yaml.YAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
