"""Tool schemas, cut down to what every server accepts. Plugins' schemas are often generated, and use the rest."""

import json
from functools import lru_cache
from typing import Any

_COMBINATORS = ("anyOf", "oneOf", "allOf")
_NAMED = ("properties", "$defs", "definitions")
_NESTED = ("items", "prefixItems", "additionalProperties", "not", *_COMBINATORS)
_DROPPED = ("pattern", "format", "$schema")  # llama.cpp cannot make a grammar of many patterns and formats.
_BOUNDS = ("minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems")


def parameters(schema: dict[str, Any] | None, slashes: bool = True) -> dict[str, Any]:
    """A plain object at the top. Without `slashes`, enums that hold one are dropped, as xAI rejects them."""
    return _parameters(json.dumps(schema or {}), slashes)


@lru_cache(512)  # Every request has the same few.
def _parameters(written: str, slashes: bool) -> dict[str, Any]:
    top: dict[str, Any] = _clean(json.loads(written), slashes, is_top=True)
    properties = top.get("properties", {})
    for combinator in _COMBINATORS:
        for branch in top.pop(combinator, []):
            if isinstance(branch, dict):
                properties = branch.get("properties", {}) | properties
    return top | {"type": "object", "properties": properties}


def exactly(properties: dict[str, Any]) -> dict[str, Any]:
    """An object with all of these, and no others."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def closed(schema: Any) -> Any:
    """As Anthropic's structured outputs want it: no bounds, and no keys but an object's own."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    kept: dict[str, Any] = {}
    for name, value in schema.items():
        if name in _NAMED:
            kept[name] = {key: closed(inner) for key, inner in value.items()}
        elif name not in _BOUNDS:
            kept["anyOf" if name == "oneOf" else name] = closed(value) if name in _NESTED else value
    return kept | {"additionalProperties": False} if kept.get("properties") else kept


def _clean(schema: Any, slashes: bool, is_top: bool = False) -> Any:
    if isinstance(schema, list):
        return [_clean(inner, slashes) for inner in schema]
    if not isinstance(schema, dict):
        return schema
    schema = _not_nullable(schema)
    if "$ref" in schema:
        schema = {name: value for name, value in schema.items() if name in ("$ref", "$defs", "definitions")}
    clean: dict[str, Any] = {}
    for name, value in schema.items():
        if name in _NAMED and isinstance(value, dict):
            clean[name] = {key: _clean(inner, slashes) for key, inner in value.items()}
        elif name in _NESTED:
            clean[name] = _clean(value, slashes)
        elif name not in _DROPPED and (slashes or name != "enum" or "/" not in str(value)):
            clean[name] = value
    if clean.get("type") == "object" and not clean.get("properties") and not is_top:
        clean.pop("properties", None)  # A grammar reads an empty list of them as "no keys".
        clean.setdefault("additionalProperties", True)
    if clean.get("type") == "array":
        clean.setdefault("items", {})
    return clean


def _not_nullable(schema: dict[str, Any]) -> dict[str, Any]:
    if isinstance(kinds := schema.get("type"), list):
        kinds = [kind for kind in kinds if kind != "null"] or ["string"]
        rest = {name: value for name, value in schema.items() if name != "type"}
        schema = rest | {"anyOf": [{"type": kind} for kind in kinds]}
    for key in ("anyOf", "oneOf"):
        branches = [part for part in schema.get(key, []) if isinstance(part, dict) and part.get("type") != "null"]
        if len(branches) == 1:
            return _not_nullable(branches[0] | {name: value for name, value in schema.items() if name != key})
        if branches:
            schema = schema | {key: branches}
    return schema
