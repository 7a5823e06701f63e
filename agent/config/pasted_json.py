"""JSON as other tools' settings and READMEs have it: with comments, whole or in part."""

import json
import re
from typing import Any

from board import yaml_text
from board.errors import BadInput
from board.translatable import Text
from board.yaml_text import InvalidYaml

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*+"|(?<![^\s,{}\[\]"])(?P<comment>//.*|/\*[\s*](?s:.*?)\*/)""")
_SNIPPET = re.compile(r'(?m)^(?:\{|[ \t]++\{(?=\s*+"(?:mcpServers|servers)"))')
_SURROGATE_PAIR = re.compile(r"(?i:\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})")  # JSON has them, and YAML does not.
_USE_PASTE = Text("take the snippet out, and add it whole with Paste under Settings › MCP servers")


def load(source: str, name: str) -> Any:
    """An object, some of an object's members, or the same in YAML."""
    source = _without_comments(source).rstrip().removesuffix(",")
    source = _SURROGATE_PAIR.sub(lambda pair: str(json.loads(f'"{pair[0]}"')), source)
    is_members = re.match(r'\s*"[^"\n]*"\s*:\s*[{\[]', source)
    try:
        return yaml_text.load(f"{{{source}}}" if is_members else source, name)[0]
    except InvalidYaml as error:
        cause = Text("{name} cannot be read as JSON at line {line}", name=name, line=_line_of(error))
        raise BadInput(cause, "check its brackets, quotes and commas, and that no name is there twice") from error


def explained(error: InvalidYaml, source: str, name: str) -> BadInput:
    """The error of a YAML file, in other words if JSON that was pasted into it is the cause."""
    failed_at = _line_of(error)
    starts = [_line(source, found) for found in _SNIPPET.finditer(source)]
    content = re.sub(r"(?m)^[ \t]*#.*", "", _without_comments(source)).strip()
    is_alone = len(starts) == 1 and content.startswith("{") and not re.search(r"(?m)^[\w.-]+:", content)
    if starts and starts[0] <= failed_at and not is_alone:
        line = max(start for start in starts if start <= failed_at)
        cause = Text("{name} has a JSON snippet at line {line}, beside its other settings", name=name, line=line)
        return BadInput(cause, _USE_PASTE)
    comments = [_line(source, found) for found in _STRING_OR_COMMENT.finditer(source) if found["comment"]]
    if comments and comments[0] <= failed_at < _fails_at(_without_comments(source), name):
        line = max(comment for comment in comments if comment <= failed_at)
        cause = Text("{name} has a JSON comment at line {line}, which YAML does not allow", name=name, line=line)
        return BadInput(cause, "delete the comment, or begin it with # instead")
    return error


def _without_comments(source: str) -> str:
    """Every line keeps its number."""
    return _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n") if found["comment"] else found[0], source)


def _fails_at(source: str, name: str) -> float:
    try:
        yaml_text.load(source, name)
    except InvalidYaml as error:
        return _line_of(error)
    return float("inf")


def _line(source: str, found: re.Match[str]) -> int:
    return source.count("\n", 0, found.start()) + 1


def _line_of(error: InvalidYaml) -> int:
    mark = getattr(error.__cause__, "problem_mark", None)
    return int(mark.line) + 1 if mark else 1
