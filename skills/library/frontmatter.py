"""Reading a SKILL.md's frontmatter as people save it. Every value is text: `1.10` is not `1.1`, nor `no` false."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from board.errors import BadInput
from board.limits import LEVELS
from skills.library.folders import MAIN

LIMIT = 1_000_000
MOST_VALUES = 5_000
_LONG = 10_000
Fields = dict[str, Any]
STANDARD = ("name", "description", "license", "compatibility", "allowed-tools", "metadata")
OPENING = re.compile(r"\s*+---+[^\S\n]*+\n")
CLOSING = re.compile(r"^(?:---+|\.\.\.)[^\S\n]*+$\n?", re.MULTILINE)
KEY = re.compile(r"""( *+)("[^"\n]*+"|'[^'\n]*+'|[^\s#:\-\[{][^:\n]*+) *:(?=\s|$)""")
_PLAIN_LINE = re.compile(r"((?:  ){0,8})([A-Za-z][\w-]{0,80}):(?: +(.*))?")
PLAIN_TEXT = re.compile(r"\w(?:[^:#]|:(?=\S)|(?<=\S)#)*+")
_PLAIN_LIST = re.compile(r"\[\w[\w ./+-]*+(?:, *\w[\w ./+-]*+)*+\]")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')(\s+#.*)?""")


def parts_of(text: str) -> tuple[str, str, str, str]:
    """The opening line, the frontmatter, the closing line and the body, which together are the whole text."""
    if not text.strip():
        raise BadInput(f"{MAIN} is empty; write a name, a description and the instructions in it.")
    if not (opening := OPENING.match(text)):
        raise BadInput(f"{MAIN} has no frontmatter; begin it with `name:` and `description:` between two --- lines.")
    if not (closing := CLOSING.search(text, opening.end())):
        raise BadInput(f"The frontmatter of {MAIN} is not closed; add a --- line after its last field.")
    return opening[0], text[opening.end() : closing.start()], closing[0], text[closing.end() :]


def read(head: str) -> Fields:
    if head.count("\n") > MOST_VALUES:
        raise _too_large()
    if (plain := read_plain(head)) is not None:
        return plain
    if not re.search(r"(?m)^description: +\w.* #\S", head):  # “Fixes #12” is not meant as a comment.
        with suppress(BadInput):
            return _yaml(head)
    return _yaml(_mended(head))


def read_plain(head: str, lists: bool = True) -> Fields | None:
    """Most frontmatter is simple enough to be read without the YAML parser, which is fifty times slower."""
    if head.count(",") > MOST_VALUES:
        return None
    levels: list[Fields] = [{}]
    bare = ""  # The last key, if it had no value and so may open a level.
    for line in filter(None, head.split("\n")):
        if not line.isprintable() or not (found := _PLAIN_LINE.fullmatch(line)):
            return None
        depth, key, value = len(found[1]) // 2, found[2], (found[3] or "").rstrip()
        if bare and depth == len(levels):
            levels[-1][bare] = {}
            levels.append(levels[-1][bare])
        del levels[depth + 1 :]
        if depth >= len(levels) or key in levels[-1]:
            return None
        if not value or PLAIN_TEXT.fullmatch(value):
            levels[-1][key] = value
        elif re.fullmatch(r""""[^"\\]*"|'[^']*'""", value):
            levels[-1][key] = value[1:-1]
        elif lists and _PLAIN_LIST.fullmatch(value):
            levels[-1][key] = [each.strip() for each in value[1:-1].split(",")]
        else:
            return None
        bare = "" if value else key
    return levels[0]


def _yaml(head: str) -> Fields:
    events, refusal = _events(head)
    try:
        first = next((each for each in events if not type(each).__name__.startswith(("Stream", "Document"))), None)
        fields = _Builder(events).value(first, 0) if first else {}
        list(events)
    except (refusal, ValueError, OverflowError, AssertionError) as error:
        if "nesting depth" in str(error):  # LibYAML looks ahead, and has a limit of its own.
            raise _too_deep() from error
        mark = getattr(error, "problem_mark", None)
        where = f" at its line {mark.line + 1}" if mark else ""
        cause = " ".join(str(getattr(error, "problem", None) or error).split())[:200]
        raise BadInput(f"The frontmatter of {MAIN} is not valid YAML{where} ({cause}); correct it.") from error
    if not isinstance(fields, dict):
        raise BadInput(f"The frontmatter of {MAIN} must hold `name: value` lines; correct it.")
    return fields


def _events(head: str) -> tuple[Iterator[Any], type[Exception]]:
    """A parser's events, and what it raises. The more forgiving one would take seconds over a long or deep head."""
    if len(head) > _LONG or head.count("[") + head.count("{") > LEVELS:
        import yaml

        return yaml.parse(head, getattr(yaml, "CBaseLoader", yaml.BaseLoader)), yaml.YAMLError
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    return YAML(typ="base", pure=True).parse(head), YAMLError


class _Builder:
    """Makes values from the parser's events, counting each alias as all that it stands for."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.anchors: dict[str, Any] = {}
        self.count = self.size = 0

    def value(self, event: Any, depth: int) -> Any:
        kind = type(event).__name__
        if kind == "AliasEvent":
            if event.anchor not in self.anchors:
                raise ValueError(f"*{event.anchor} refers to nothing")
            self.charge(self.anchors[event.anchor], depth)
            return self.anchors[event.anchor]
        value: Any = encodable(event.value) if kind == "ScalarEvent" else []
        self.charge(value, depth)
        if kind != "ScalarEvent":
            while not type(inner := next(self.events)).__name__.endswith("EndEvent"):
                value.append(self.value(inner, depth + 1))
        if kind == "MappingStartEvent":
            value = dict(zip(map(as_line, value[::2]), value[1::2], strict=True))
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def charge(self, value: Any, depth: int) -> None:
        if depth >= LEVELS and not isinstance(value, str):
            raise _too_deep()
        self.count += 1
        self.size += len(value) if isinstance(value, str) else 0
        if self.count > MOST_VALUES or self.size > LIMIT:
            raise _too_large()
        if not isinstance(value, str):
            for each in [*value, *value.values()] if isinstance(value, dict) else value:
                self.charge(each, depth + 1)


def _too_deep() -> BadInput:
    return BadInput(f"The frontmatter of {MAIN} is nested past the limit of {LEVELS} levels; flatten it.")


def _too_large() -> BadInput:
    return BadInput(
        f"The frontmatter of {MAIN} is over the limit of {MOST_VALUES:,} values or 1 MB, with its aliases written out;"
        " make it shorter."
    )


def _mended(head: str) -> str:
    """Frontmatter as it was meant: indented with spaces, and with quotes around text that YAML would trip over."""
    head = re.sub(r"(?m)^[ \t\xa0\u3000]+", lambda found: " " * len(found[0].expandtabs(2)), head)
    head = re.sub(r"(?m)^(name|description)[:：][^\S\n]*", r"\1: ", head)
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
    if key == "description":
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
        return ", ".join(f"{key}: {as_line(each)}" for key, each in value.items())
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
