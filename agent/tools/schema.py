"""A tool's JSON Schema, derived from its signature, and the lenient reading of arguments against it."""

import inspect
import json
import re
import types
from collections.abc import Callable
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from board.errors import ToolError

_PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean"}


class Parameters:
    def __init__(self, function: Callable[..., Any], is_open: bool = False) -> None:
        """One that `is_open` takes any object, as another program has the schema and checks against it."""
        hints = get_type_hints(function, include_extras=True)
        declared = dict(list(inspect.signature(function).parameters.items())[1:])
        self._defaults = {name: arg.default for name, arg in declared.items() if arg.default is not arg.empty}
        self._schema: dict[str, Any] = {"type": "object"}
        if not is_open:
            self._schema = _object({name: hints[name] for name in declared}, set(self._defaults))

    def schema(self, required_only: bool, also: tuple[str, ...] = ()) -> dict[str, Any]:
        if not required_only:
            return self._schema
        required = {name: self._schema["properties"][name] for name in (*self._schema["required"], *also)}
        return self._schema | {"properties": required, "required": list(required)}

    def read(self, given: Any) -> dict[str, Any]:
        """Every argument, with defaults filled in. Unknown ones are dropped, and "42" is taken for 42."""
        return self._defaults | dict(_read(self._schema, given, "The arguments"))


def _object(hints: dict[str, Any], optional: set[str]) -> dict[str, Any]:
    properties = {name: _schema(hint) for name, hint in hints.items()}
    return {"type": "object", "properties": properties, "required": [name for name in hints if name not in optional]}


def _schema(hint: Any) -> dict[str, Any]:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _schema(inner[0]) | {"description": inner[1]}
    if origin in (Union, types.UnionType):
        [kind] = [member for member in inner if member is not type(None)]
        return _schema(kind)
    if origin is Literal:
        return {"type": "string", "enum": list(inner)}
    if origin is list:
        return {"type": "array", "items": _schema(inner[0])}
    if origin is dict:
        return {"type": "object"}
    if is_typeddict(hint):
        return _object(get_type_hints(hint), set(hint.__optional_keys__))
    return {"type": _PLAIN[hint]}


def _read(schema: dict[str, Any], value: Any, name: str) -> Any:
    kind = schema["type"]
    if isinstance(value, str) and kind != "string":
        value = _unquoted(value)
    match kind, value:
        case "object", dict() if "properties" not in schema:
            return value
        case "object", dict():
            given = {key: value[key] for key in schema["properties"] if value.get(key) is not None}
            if missing := [key for key in schema["required"] if key not in given]:
                raise ToolError(f"{name} must include {', '.join(missing)}.")
            return {key: _read(schema["properties"][key], member, key) for key, member in given.items()}
        case "array", _:
            return [_read(schema["items"], item, name) for item in (value if isinstance(value, list) else [value])]
        case "string", _ if "enum" in schema:
            if (choice := str(value).strip().lower()) not in schema["enum"]:
                raise ToolError(f"{name} must be one of {', '.join(schema['enum'])}.")
            return choice
        case "string", _:
            return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        case "boolean", bool() | 0 | 1:
            return bool(value)
        case "integer", int() | float() if abs(value) < 2**53 and value == int(value):
            return int(value)
        case "number", int() | float():
            return float(value)
    raise ToolError(f"{name} must be of type {kind}.")


def _unquoted(value: str) -> Any:
    try:
        return json.loads(value.lower() if re.fullmatch(r"(?i)true|false", value) else value)
    except (ValueError, RecursionError):
        return value
