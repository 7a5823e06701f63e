"""Collecting the literals that the source marks for translation."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ALL = None
# Each marking call, with how many of its first arguments are text.
WINDOW_MARKS = {"tr": 1, "later": 1, "trn": 2}
TEMPLATE_MARKS = {"Text": 1, "texts": ALL}
TOOL_TITLES = ("doing", "did", "about")  # Keywords of `tool` and `describe`.


def window() -> set[str]:
    """The literals given to `tr`, `trn` and `later`, and the titles and help of options."""
    found: set[str] = set()
    for call, name in _all_calls():
        found.update(_literals(call.args[1:3] if name == "option" else call.args[: WINDOW_MARKS.get(name, 0)]))
    return found


def stored() -> set[str]:
    """The templates of `Text`, of errors and of tools' titles. The command line speaks only English."""
    arguments = [argument for path, _, given in templates() if "/cli/" not in path for argument in given]
    for call, name in _all_calls():
        arguments += [word.value for word in call.keywords if name in ("tool", "describe") and word.arg in TOOL_TITLES]
    return set(_literals(arguments))


def templates() -> Iterator[tuple[str, ast.Call, list[ast.expr]]]:
    """Each call that makes a `Text` or an error, with its file and the arguments that are templates."""
    modules = _modules()
    classes = [node for tree in modules.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    errors = _subclasses("Problem", classes) - _subclasses("ToolError", classes)
    own = {call for node in classes if node.name in errors for call in ast.walk(node)}
    for path, tree in modules.items():
        for call, name in _calls(tree):
            if name in errors or (name == "__init__" and call in own):
                yield path, call, call.args[:2]
            elif name in TEMPLATE_MARKS:
                yield path, call, call.args[: TEMPLATE_MARKS[name]]


@cache
def _modules() -> dict[str, ast.Module]:
    paths = (path for top in ("hermes_desktop", "agent", "skills", "board") for path in (ROOT / top).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes(), path) for path in paths}


def _subclasses(base: str, classes: list[ast.ClassDef]) -> set[str]:
    direct = (node.name for node in classes if base in map(_name, node.bases))
    return {base}.union(*(_subclasses(name, classes) for name in direct))


@cache
def _calls(tree: ast.Module) -> list[tuple[ast.Call, str]]:
    return [(node, _name(node.func)) for node in ast.walk(tree) if isinstance(node, ast.Call)]


def _all_calls() -> Iterator[tuple[ast.Call, str]]:
    for tree in _modules().values():
        yield from _calls(tree)


def _name(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _literals(arguments: list[ast.expr]) -> Iterator[str]:
    for argument in arguments:
        if isinstance(argument, ast.IfExp):
            yield from _literals([argument.body, argument.orelse])
        elif isinstance(argument, ast.Constant) and isinstance(argument.value, str) and argument.value:
            yield argument.value
