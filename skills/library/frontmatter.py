"""Reading a SKILL.md's frontmatter as people save it. Every value is text: `1.10` is not `1.1`, nor `no` false."""

import json
import re
import textwrap
from contextlib import suppress
from typing import Any

from board import yaml_text
from board.errors import BadInput
from board.translatable import Text

Fields = dict[str, Any]
_NAME = Text("The frontmatter of SKILL.md")
STANDARD = ("name", "description", "license", "compatibility", "allowed-tools", "metadata")
OPENING = re.compile(r"\s*+---+[^\S\n]*+\n")
CLOSING = re.compile(r"^(?:---+|\.\.\.)[^\S\n]*+$\n?", re.MULTILINE)
KEY = re.compile(r"""( *+)("[^"\n]*+"|'[^'\n]*+'|[^\s#:\-\[{][^:\n]*+) *:(?=\s|$)""")
PLAIN_TEXT = re.compile(r"\w(?:[^:#]|:(?=\S)|(?<=\S)#)*+")
# Valid YAML that is not meant as such: “Fixes #12” holds no comment, and a skill may be called null.
_MISREAD = re.compile(r"(?m)^description: +\w.* #\S|(?i:^ *(name|description): +(~|null) *(#.*)?$)")
_SURROGATES = re.compile(r"\\\\|((?:\\u[dD][89a-fA-F][0-9a-fA-F]{2})+)")  # An emoji as JSON escapes it.
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')(\s+#.*)?""")


def parts_of(text: str) -> tuple[str, str, str, str]:
    """The opening line, the frontmatter, the closing line and the body, which together are the whole text."""
    if not text.strip():
        raise BadInput("SKILL.md is empty", "write a name, a description and the instructions in it")
    if not (opening := OPENING.match(text)):
        raise BadInput("SKILL.md has no frontmatter", "begin it with `name:` and `description:` between two --- lines")
    if not (closing := CLOSING.search(text, opening.end())):
        raise BadInput("The frontmatter of SKILL.md is not closed", "add a --- line after its last field")
    return opening[0], text[opening.end() : closing.start()], closing[0], text[closing.end() :]


def read(head: str) -> Fields:
    if head.count("\n") > yaml_text.MOST_VALUES:
        raise yaml_text.too_large(_NAME)
    if not _MISREAD.search(head):
        with suppress(BadInput):
            return _fields(head)
    return _fields(_repaired(head))


def _fields(head: str) -> Fields:
    fields = _as_text(yaml_text.parse(head, _NAME, lenient=True) or {})
    if not isinstance(fields, dict):
        raise BadInput("The frontmatter of SKILL.md must hold `name: value` lines", "correct it")
    return fields


def _as_text(value: Any) -> Any:
    """The standard knows no null, so a missing value is empty text."""
    if isinstance(value, dict):
        return {as_line(key): _as_text(inner) for key, inner in value.items()}
    return list(map(_as_text, value)) if isinstance(value, list) else value or ""


def _repaired(head: str) -> str:
    """Frontmatter as it was meant: indented with spaces, and with quotes around text that YAML would trip over."""
    head = re.sub(r"(?m)^[ \t\xa0\u3000]+", lambda found: " " * len(found[0].expandtabs(2)), head)
    head = re.sub(r"(?m)^(name|description)[:：][^\S\n]*", r"\1: ", head)
    head = _SURROGATES.sub(lambda found: encodable(json.loads(f'"{found[1]}"')) if found[1] else found[0], head)
    lines = textwrap.dedent(head).split("\n")
    at = 0
    while at < len(lines):
        found, end = KEY.match(lines[at]), at + 1
        if found and (value := lines[at][found.end() :].strip()) and not re.fullmatch(r"#.*|[&!]\S*", value):
            while end < len(lines) and (lines[end].startswith(found[1] + " ") or not lines[end].strip()):
                end += 1
            whole = " ".join([value, *(line.strip() for line in lines[at + 1 : end])]).strip()
            if not re.fullmatch(r"[|>][-+\d]*( +#.*)?", value) and _trips(found[2], whole):
                whole = re.sub(r"""^(["'])(.*)\1$""", r"\2", whole)
                lines[at:end] = [f"{found[0]} {quoted(whole)}", *[""] * (end - at - 1)]
        at = end
    return "\n".join(lines)


def _trips(key: str, value: str) -> bool:
    if _QUOTED.fullmatch(value):
        return value[0] == '"' and bool(re.search(r'\\(?![0abtnvfre "/]|x\w\w|[uU][0-9a-fA-F]{4})', value))
    if key == "description" or _MISREAD.match(f"{key}: {value}"):
        return True
    if re.fullmatch(r"[\[{].*[\]}]", value) and re.search(r"[\[{,] *:|:[\]},]", value):  # As in `[:tada:]`.
        return True
    if re.match(r"[\[{\"']|&\w+ |\*\w+$", value):
        return bool(re.fullmatch(r"\[[^\[\]]*+\] +[^#\s].*", value))  # As in `argument-hint: [file] [line]`.
    return not PLAIN_TEXT.fullmatch(value.partition(" #")[0]) or not value.isprintable()


def metadata_of(fields: Fields) -> Fields:
    metadata = fields.get("metadata")
    return metadata if isinstance(metadata, dict) else {}


def is_counted(fields: Fields) -> bool:
    return bool(re.fullmatch(r"[0-9]+", str(metadata_of(fields).get("version"))))


def as_line(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_line(inner)}" for key, inner in value.items())
    return ", ".join(map(as_line, value)) if isinstance(value, list) else " ".join(value.split())


def encodable(text: str) -> str:
    """Text that can be encoded: halves of a surrogate pair are joined, and a lone one is replaced."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def quoted(text: str) -> str:
    """The validator ends the frontmatter at the first three hyphens, even within quotes."""
    escaped = "".join(
        "\\" + c if c in '"\\' else c if c.isprintable() else c.encode("unicode_escape").decode() for c in text
    )
    return '"' + escaped.replace("---", r"--\x2d") + '"'
