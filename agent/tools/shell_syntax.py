"""Just enough of the shell's grammar to tell which programs a command line runs, and where it redirects."""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""(?P<space>[ \t]+|\\\n|\#[^\n]*)
      | (?P<here><<-?[ \t]*(?P<quote>['"\\]?)(?P<end>\w+)['"]?)
      | (?P<copy>\d*[<>]&(?:\d+|-))
      | (?P<write>(?:\d*|&)>[>|&]?)
      | (?P<read>\d*<+)
      | (?P<pipe>\|(?!\|)&?)
      | (?P<stop>\|\||&&|[;&\n()`]|\$\()
      | (?P<word>(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|\$(?!\()|[^\s;&|()<>`'"\\$])+)
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_PART = re.compile(r"""'(?P<single>[^']*)'|"(?P<double>(?:\\.|[^"\\])*)"|\\(?P<escaped>.)""", re.DOTALL)
_SUBSTITUTION = re.compile(r"\$\(((?:[^()]|\([^()]*\))*)\)|`([^`]*)`")


@dataclass
class SimpleCommand:
    """One program with its arguments."""

    words: list[str] = field(default_factory=list)
    writes: list[str] = field(default_factory=list)  # The targets of its redirections.
    piped: bool = False  # Its input comes from the one before.
    document: str = ""  # Its here-document.
    depth: int = 0  # How many subshells it is inside.


def split(command: str) -> list[SimpleCommand]:
    found = [SimpleCommand()]
    inner: list[str] = []  # Substitutions inside double quotes and here-documents.
    documents: list[tuple[SimpleCommand, re.Match[str]]] = []
    at, previous = 0, ""
    while token := _TOKEN.match(command, at):
        at, kind = token.end(), token.lastgroup or ""
        if kind == "here":
            documents.append((found[-1], token))
        elif kind in ("pipe", "stop"):
            depth = found[-1].depth + token[0].endswith("(") - (token[0] == ")")
            found.append(SimpleCommand(piped=kind == "pipe", depth=max(depth, 0)))
        elif kind == "word":
            inner += [part["double"] for part in _PART.finditer(token[0]) if part["double"]]
            if previous != "read":
                (found[-1].writes if previous == "write" else found[-1].words).append(_unquoted(token[0]))
        while token[0] == "\n" and documents:
            owner, opening = documents.pop(0)
            closing = re.compile(rf"(?m)^\t*{opening['end']}$").search(command, at)
            if closing:  # Otherwise it was a shift, as in $((1<<4)).
                owner.document, at = command[at : closing.start()], closing.end()
                inner += [] if opening["quote"] else [owner.document]
        previous = previous if kind == "space" else kind
    nested = [simple for text in inner for part in _SUBSTITUTION.findall(text) for simple in split("".join(part))]
    return [simple for simple in found + nested if simple.words or simple.writes]


def _unquoted(word: str) -> str:
    return _PART.sub(lambda part: part["single"] or part["double"] or part["escaped"] or "", word)
