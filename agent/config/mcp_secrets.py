"""What of an MCP server's entry may be a secret: the one rule for whatever shows or exports an entry."""

import re
from itertools import pairwise
from typing import Any

from agent.config.keys import HIDDEN

_STORED = r"(?:(?:Bearer|Basic|Token|bearer|token) )?\$\{(?:input:[^}]+|(?:env:)?\w+(?::-)?)\}"
_NAME = (
    r"(?i:key|token|secret|passw(?:or)?d|passphrase|pwd|auth(?!ors?\b)\w{0,30}|bearer|credentials?|cookie|signature"
    r"|(?<![a-z])(?:pass|pat|sig))"
)
_FLAG = re.compile(rf"-[\w.-]*{_NAME}")
_LABELLED = tuple(
    re.compile(rf"({label})(?!{_STORED}|{re.escape(HIDDEN)}){secret}", re.DOTALL)
    for label, secret in (
        (r"://[^/\s:@]*:(?!\d+/)", r"\S{1,2000}(?=@)"),  # An address's password,
        (r"://", r"[^/\s:@?]+(?=@)"),  # or a token in place of its user.
        (rf"""{_NAME}\\?["']? *[=:] *\\?(?P<quote>["'])""", r"(?:(?!(?P=quote))(?:\\.|.))+"),
        (rf"""{_NAME}["']? *[=:] *+(?!\\?["']|//|\d+/|-\}})""", r"(?:(?![&;][\w ]+=| -).)+"),
        (rf"(?<!\S)-[\w.-]*{_NAME} ++(?!-)", r"""(?:"[^"]*"|'[^']*'|\S+)"""),  # In a line for a shell.
    )
)
# A variable's name, a file's path and a pinned commit or image may look like a key too.
_WORD = re.compile(
    rf"{_STORED}|(?<![^\s=])(?:[/~.]|[A-Za-z]:[\\/])\S*|@(?:sha256:)?[0-9a-f]{{40,}}|(?P<long>[\w+-]{{16,}}=*)",
    re.ASCII,
)
_HEXADECIMAL_OR_UNBROKEN = re.compile(r"[0-9a-f-]{32}|(?=[A-Za-z]{0,15}\d)[A-Za-z0-9]{16}")
_CHANGE_OF_KIND = re.compile(r"[a-z](?=[A-Z])|[A-Za-z](?=\d)|\d(?=[A-Za-z])")


def hidden(value: Any) -> Any:
    """One of an entry's settings, with `HIDDEN` for each secret. A `${NAME}` is none.

    Every variable and header counts as one. Elsewhere it is what is labelled as one, or looks like a key.
    """
    if isinstance(value, dict):
        return {name: written if re.fullmatch(_STORED, written) else HIDDEN for name, written in value.items()}
    if isinstance(value, list):
        return [_argument(before, argument) for before, argument in pairwise(["", *value])]
    return _in_text(value) if isinstance(value, str) else value


def _argument(before: str, argument: str) -> str:
    is_flagged = _FLAG.fullmatch(before) and not re.fullmatch(rf"--.*|-\w|{_STORED}", argument)
    return HIDDEN if is_flagged else _in_text(argument)


def _in_text(written: str) -> str:
    for pattern in _LABELLED:
        written = pattern.sub(lambda found: found[1] + HIDDEN, written)
    return _WORD.sub(lambda found: HIDDEN if _looks_random(found["long"] or "") else found[0], written)


def _looks_random(word: str) -> bool:
    return bool(_HEXADECIMAL_OR_UNBROKEN.search(word)) or len(_CHANGE_OF_KIND.findall(word)) > 5
