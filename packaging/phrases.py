"""Finding the words for people in the source."""

import ast
import re
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLANK = "\0"
COLUMNS = {"Backlog", "Ready", "Running", "Needs you", "Review", "Done", "Archived"}
MARKS = {"tr": 1, "later": 1, "trn": 2}  # With how many of their first arguments are literals.
# Only the model or the command line gets to see what these say, or `calendar_phrases` knows it.
UNSHOWN = (
    "agent/run/prompt.py",
    "agent/tools/learned_context.py",
    "agent/providers/arguments.py",
    "agent/providers/constrained/situation.py",
    "agent/providers/constrained/turns.py",
    "board/schedules/timetable_wording.py",
)
TOOLS = (
    "agent/tools/",
    "agent/tools/integrations/",
)  # They answer the model. People see their titles, and what they ask.
SHOWN_WHOLE = ("risk.py", "mcp_client.py", "spotify_account.py")
SHOWN_OF_TOOLS = {"Ask", "note"}
SILENT_CALLS = {"debug", "info", "warning", "error", "exception", "compile", "sub", "search", "match", "fullmatch"}
SILENT_CALLS |= {"startswith", "endswith", "removeprefix", "removesuffix", "partition", "split", "strip", "Message"}
_PROSE = re.compile(r"[A-Za-z]{2}[,:;]? (\S+ )?[a-z]{2}|^[A-Z][a-z]+:? [#“]?\0|^[A-Z][a-z]+( [A-Z][a-z]+|ed|ing)$")
_CODE = re.compile(
    r"\b(SELECT|UPDATE|INTO|FROM|PRAGMA|WHERE|AND|OR|IN|IS|JOIN|BY|AS|CASE|WHEN|ELSE)\b|[\\{}|<$]|^[-(\[]|^## |&&"
)
_WORD_LIST = re.compile(r"[a-z0-9 ]{70,}")


def window() -> set[str]:
    """The literals given to `tr`, `trn` and `later`."""
    return COLUMNS | {
        each.value
        for _, tree in _modules("hermes_desktop", "agent", "skills", "board")
        for call in ast.walk(tree)
        if isinstance(call, ast.Call)
        for argument in call.args[: MARKS.get(_name(call), 0)]
        for each in ([argument.body, argument.orelse] if isinstance(argument, ast.IfExp) else [argument])
        if isinstance(each, ast.Constant) and isinstance(each.value, str) and each.value
    }


def stored() -> set[str]:
    """Templates of what the lower layers say, with a number in braces for each part that they fill in."""
    found = set(COLUMNS)
    for path, tree in _modules("agent", "skills", "board"):
        if not path.startswith(UNSHOWN):
            found.update(_said(tree, is_shown=not path.startswith(TOOLS) or path.endswith(SHOWN_WHOLE)))
    for path, tree in _modules("hermes_desktop"):
        if "/cli/" not in path:
            found.update(each for node in ast.walk(tree) if isinstance(node, ast.Raise) for each in _said(node, True))
    return found


def _modules(*packages: str) -> Iterator[tuple[str, ast.Module]]:
    for package in packages:
        for path in (ROOT / package).rglob("*.py"):
            yield path.relative_to(ROOT).as_posix(), ast.parse(path.read_bytes(), path)


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _said(node: ast.AST, is_shown: bool) -> Iterator[str]:
    if isinstance(node, ast.Assert | ast.Compare) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ):
        return
    if isinstance(node, ast.Call):
        if _name(node) in ("tool", "describe"):
            titles = (each.value for each in node.keywords if each.arg in ("doing", "did", "about"))
            yield from (str(each.value) for each in titles if isinstance(each, ast.Constant))
            return
        if _name(node) in SILENT_CALLS | MARKS.keys():
            yield from _said(node.func, is_shown)
            return
        is_shown |= _name(node) in SHOWN_OF_TOOLS
    inner = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Constant | ast.JoinedStr):
        inner = []
        lines = [line.strip() for text in _variants(node, inner) for line in text.split("\n")]
        yield from (_numbered(line) for line in lines if is_shown and _is_prose(line))
    for each in inner:
        yield from _said(each, is_shown)


def _is_prose(line: str) -> bool:
    return bool(_PROSE.search(line)) and not (_CODE.search(line) or _WORD_LIST.fullmatch(line))


def _variants(node: ast.AST, fillers: list[ast.AST]) -> list[str]:
    """Each text that an expression can come to. What it leaves blank is added to `fillers`."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(values):
            return ["".join(each) for each in product(*(_variants(value, fillers) for value in values))]
        case ast.FormattedValue(value):
            return _variants(value, fillers)
        case ast.IfExp(_, ast.Constant() | ast.JoinedStr() as body, other):
            return _variants(body, fillers) + _variants(other, fillers)
        case ast.BinOp(ast.Constant(str()) | ast.JoinedStr() as optional, ast.Mult()):
            return ["", *_variants(optional, fillers)]
        case ast.Constant():
            return [BLANK]
    fillers.append(node)
    return [BLANK]


def _numbered(text: str) -> str:
    numbers = count()
    return re.sub(f"{BLANK}+", lambda _: f"{{{next(numbers)}}}", text)
