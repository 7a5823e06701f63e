"""Which files hold secrets, and where in their text the secret values are."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

_NAME = re.compile(
    r"\.env([._-].+)?|.+\.env|\.envrc|\.flaskenv|\.dev\.vars|\.npmrc|\.yarnrc\.yml|\.pypirc|[._]netrc|\.pgpass"
    r"|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)[\w-]*|.+\.(pem|key|p8|ppk|tfvars|p12|pfx|jks|keystore)|credentials"
    r"|\.?(secrets?|credentials)\.(json|ya?ml|toml|ini)|(client_secret|.*service[-_]?account|.*adminsdk).*\.json",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"(^|[._-])(example|sample|template|tmpl|dist|schema)([._-]|$)|\.(md|[jt]s|py)$", re.IGNORECASE)
MOST_SPANS = 500  # A file with so many is secret as a whole.
KEY_STORES = (".p12", ".pfx", ".jks", ".keystore")  # Binary, and secret as a whole.

_PRIVATE_KEY = re.compile(
    r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n){0,99}((?:(?!-----).)+?)(?:\s|\\n){0,99}-----END"
    r"|Private-Lines: \d+\s+(.+?)\s+Private-MAC"
)
_ASSIGNMENT = re.compile(
    r"""(?<![\w.-])(?P<name>[\w.-]+)["']?[ \t]*(?:=|:(?=[ \t"']))[ \t]*"""
    r"""(?:"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>[^']*)'|(?P<bare>(?:(?<![ \t])#|[^\s#]|[ \t]+(?=[^\s#]))*))"""
)
_BLOCK = re.compile(r"(?m)^( *)([\w.-]+): *[|>][+-]?\r?\n\1 +(\S.*(?:\n\1 +.*)*?)(?=\r?\n(?!\1 )|\s*\Z)")  # In YAML.
_IN_ADDRESS = re.compile(
    r"://[^/\s:@]*:(?!\d+/)([^\s'\"]{1,300})@|\w:([^\s'\"]{1,300})@(?:tcp|unix)\("
    r"|(?i:(?<=[?&; '\"])(?<!export )(?:password|pwd|token|secret|key)=)([^\s&;'\"]+)"
)
_BY_POSITION = {"netrc": re.compile(r"\bpassword\s+(\S+)"), "pgpass": re.compile(r"(?m)^(?:[^:\n]*:){4}(\S+)")}
_SECRET_WORDS = re.compile(
    r"(SECRETS?|PASS(WORDS?|WD|PHRASE)?|TOKEN|KEYS?|PWD|MNEMONIC|CREDENTIALS?|(^|_)(PW|SALT|PIN|SEED))(_|\d|$)|AUTH$"
)
_HARMLESS_NAME = re.compile(
    r"_(URL|URI|PATH|FILE|DIR|HOST|NAME|TYPE|ALGORITHM|HEADER|PREFIX)$|BYPASS|(HOT|SORT_?|MON)KEY"
)
_MAY_BE_A_NUMBER = re.compile(r"(PASS(WORD|WD)?|PWD?|PIN)$")
_NUMBER = re.compile(r"\d{1,7}([smhd]|ms)?")
_HARMLESS_VALUE = re.compile(
    r"(?i:true|false|yes|no|on|off|null|none)|\$\{\w+\}|\$[A-Z_][A-Z_0-9]*|\$\(.*\)|[|>{\[][+-]?"
    r"|(\.{1,2}|~)/\S+|[\w./-]+\.(pem|key|crt|json|p8|p12|pub)"
)
_TOKEN = re.compile(r"[\w+-]+(?:=+(?![\w\"']))?", re.ASCII)
_RANDOM = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{16}")


class Span(NamedTuple):
    start: int
    end: int
    label: str  # The name of its variable, if it has one.
    is_guess: bool = False  # Only its look marks it, so it may be a public identifier.


def is_secret_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _EXAMPLE.search(name)


def looks_random(value: str) -> bool:
    return bool(_RANDOM.search(value))


def secret_spans(name: str, text: str) -> list[Span]:
    """In order, and not overlapping. Lines that are commented out count too."""
    kept: list[Span] = []
    for span in islice(_candidates(name, text), 3 * MOST_SPANS):
        if span.start < span.end and all(span.end <= other.start or other.end <= span.start for other in kept):
            kept.append(span)
    return sorted(kept)


def _candidates(name: str, text: str) -> Iterator[Span]:
    """The surest first."""
    for found in _PRIVATE_KEY.finditer(text):
        yield Span(*found.span(found.lastindex or 0), "private key")
    if "-----BEGIN " in text and name.lower().endswith((".pem", ".key")):
        return  # The rest is certificates, which are public.
    for found in _ASSIGNMENT.finditer(text):
        group = found.lastgroup or "bare"
        if _is_secret(found["name"], found[group]):
            yield Span(*found.span(group), found["name"])
    for found in _BLOCK.finditer(text):
        if _is_secret(found[2], found[3]):
            yield Span(*found.span(3), found[2])
    for pattern in (_IN_ADDRESS, *filter(None, [_BY_POSITION.get(name.lstrip("._"))])):
        for found in pattern.finditer(text):
            if not _HARMLESS_VALUE.fullmatch(found[found.lastindex or 0]):
                yield Span(*found.span(found.lastindex or 0), _line_label(text, found.start()))
    for found in _TOKEN.finditer(text):
        if looks_random(found[0]) and not text.startswith("=", found.end()):
            yield Span(*found.span(), _line_label(text, found.start()), is_guess=True)


def _is_secret(name: str, value: str) -> bool:
    name = re.sub(r"[.-]|(?<=[a-z])(?=[A-Z])", "_", name).upper()
    if not _SECRET_WORDS.search(name) or _HARMLESS_NAME.search(name) or _HARMLESS_VALUE.fullmatch(value):
        return False
    return not _NUMBER.fullmatch(value) or bool(_MAY_BE_A_NUMBER.search(name))


def _line_label(text: str, at: int) -> str:
    found = re.search(r"[\w.-]+(?=[\"']? *[=:])", text[text.rfind("\n", 0, at) + 1 : at + 1][:200])
    return found[0] if found else ""
