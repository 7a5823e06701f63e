"""Changing the text of `config.yaml`. Comments, order, spellings and settings that we do not know stay."""

import io
import re
import sys
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from agent.config.key_matching import Keys, ParsedKeys
from board import yaml_text
from board.errors import BadInput
from board.text import unquoted
from board.translatable import Text


def edited(source: str, written: ParsedKeys, changes: dict[str, Any]) -> str:
    """None removes a setting, or a whole entry."""
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = sys.maxsize
    yaml.indent(mapping=2, sequence=4, offset=2)
    try:
        document = yaml.load(source) or CommentedMap()
    except (YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = Text("line {number}", number=mark.line + 1) if mark else Text("a value")
        cause = Text("In {file}, {where} would not survive an edit", file=written.file, where=where)
        raise BadInput(cause, "put it in quotes") from error
    only_comments = "" if document else re.sub(r"(?m)^(?!#).*\n?", "", source + "\n")
    places = dict(written.places)
    if (short := places.get("model.default")) and "model" not in places and "." not in short[0]:
        key = _key(document, short[0])
        document[key] = CommentedMap(default=document[key])
        places |= {"model": short, "model.default": (*short, "default")}
    for name, value in changes.items():
        inside = [place for known, place in places.items() if value is None and known.startswith(f"{name}.")]
        for place in (*inside, _place(places, name)):
            _put(document, place, _quoted(value))
    dumped = io.StringIO()
    yaml.dump(document, dumped)
    return only_comments + dumped.getvalue()


def _place(places: dict[str, Keys], name: str) -> Keys:
    section, _, leaf = name.rpartition(".")
    return places.get(name) or (*(_place(places, section) if section else ()), leaf)


def _key(mapping: dict[Any, Any], written: str) -> Any:
    return next((key for key in mapping if unquoted(str(key)) == written), written)


def _quoted(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_quoted, value))
    if isinstance(value, dict):
        return {_quoted(name): _quoted(member) for name, member in value.items()}
    return DoubleQuotedScalarString(value) if isinstance(value, str) and yaml_text.needs_quotes(value) else value


def _put(mapping: dict[Any, Any], place: Keys, value: Any) -> None:
    key, rest = _key(mapping, place[0]), place[1:]
    if not rest and value is None and isinstance(mapping, CommentedMap) and key in mapping.ca.items:
        mapping[key] = None  # The comments after it would go with the name.
    elif not rest and value is None:
        mapping.pop(key, None)
    elif not rest:
        mapping[key] = value
    elif isinstance(mapping.get(key), dict):
        _put(mapping[key], rest, value)
    elif value is not None:
        mapping[key] = CommentedMap()
        _put(mapping[key], rest, value)
