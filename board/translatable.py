"""Text for people that is written in English and translated where it is shown."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, Self

TEMPLATE = "_template"  # Ends the name of the column or JSON key that holds the template of another.
_BLANK = re.compile(r"\{(\w+)(:,)?\}")


class Text(str):
    """English that remembers its template and values: `Text("Waits for #{id}", id=4)`.

    The template must be a literal, as that is how translations are collected. A value is translated only if it is a
    `Text` too. `+` and `join` keep the templates; an f-string or a method of `str` gives plain English.
    """

    template: str
    values: dict[str, str | int]

    def __new__(cls, template: str, /, **values: object) -> Self:
        if isinstance(template, cls) and template.values:
            return template
        template = str.__str__(str(template))  # A plain copy. A plugin may pass an exception.
        used = {name: values[name] for name, _ in _BLANK.findall(template) if name in values}
        kept = {name: value if type(value) is int else str(value) for name, value in used.items()}
        text = super().__new__(cls, _filled(template, kept))
        text.template, text.values = template, kept
        return text

    def __str__(self) -> Self:
        """So that `str(error)` keeps the template."""
        return self

    def __add__(self, other: str) -> "Text":
        return join("", (self, other))

    def __radd__(self, other: str) -> "Text":
        return join("", (other, self))

    def translated(self, look_up: Callable[[str], str]) -> str:
        inner = {name: value.translated(look_up) for name, value in self.values.items() if isinstance(value, Text)}
        return _filled(look_up(self.template), self.values | inner)


def texts(*literals: str) -> tuple[Text, ...]:
    return tuple(map(Text, literals))


def join(separator: str, parts: Iterable[str | None]) -> Text:
    """`str.join` that keeps each part's template, and leaves out empty parts."""
    values = {str(number): part for number, part in enumerate(filter(None, parts))}
    return Text(separator.join(f"{{{name}}}" for name in values), **values)


def packed(text: object) -> list[Any] | None:
    """What is stored beside the English. Text without values is its own template, and needs none."""
    return _packed(text) if isinstance(text, Text) and text.values else None


def with_templates(value: Any) -> Any:
    """A value for JSON, in which each `Text` of a mapping has its template beside it."""
    if isinstance(value, list | tuple):
        return list(map(with_templates, value))
    if not isinstance(value, dict):
        return value
    templates = {f"{name}{TEMPLATE}": parts for name, member in value.items() if (parts := packed(member))}
    return {name: with_templates(member) for name, member in value.items()} | templates


def restored(stored: Any) -> dict[str, Any]:
    """A row or a JSON object, with each template joined to its English again."""
    values = dict(stored)
    for name in [name for name in values if name.endswith(TEMPLATE)]:
        parts, name = values.pop(name), name.removesuffix(TEMPLATE)
        if name in values:
            values[name] = restore(values[name], parts)
    return values


def restore(english: Any, parts: str | list[Any] | None) -> Any:
    """The English is what counts: a template that does not come to it, as after a repair or an import, is ignored."""
    if not parts:
        return english
    try:
        text = _unpacked(json.loads(parts) if isinstance(parts, str) else parts, len(english))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return english
    return text if text == english else english


def _filled(template: str, values: dict[str, str | int]) -> str:
    def value_of(blank: re.Match[str]) -> str:
        value = values.get(blank[1], blank[0])
        return f"{value:,}" if blank[2] and isinstance(value, int) else str(value)

    if not values:
        return template
    filled = _BLANK.sub(value_of, template)
    return filled.strip(" ") if "" in values.values() else filled  # As in "Looked for skills: {query}" with no query.


def _packed(value: str | int) -> Any:
    if not isinstance(value, Text):
        return value
    return [value.template, {name: _packed(inner) for name, inner in value.values.items()}]


def _unpacked(parts: Any, longest: int) -> Any:
    if not isinstance(parts, list):
        return parts
    template, values = parts[0], {name: _unpacked(inner, longest) for name, inner in parts[1].items()}
    # Blanks that repeat at every level would grow without end. Only spaces can be missing from the English.
    if sum(len(str(values.get(name, ""))) for name, _ in _BLANK.findall(template)) > 2 * longest:
        raise ValueError("The template is longer than its text")
    return Text(template, **values)
