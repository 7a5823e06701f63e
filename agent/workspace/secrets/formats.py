"""Which files hold secrets, and where in their text the secret values are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NAME = re.compile(
    r"\.env([._-].+)?|.+\.env|\.envrc|\.flaskenv|\.dev\.vars|\.npmrc|\.yarnrc\.yml|\.pypirc|[._]netrc|\.pgpass"
    r"|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)[\w-]*|.+\.(pem|key|p8|ppk|tfvars|p12|pfx|jks|keystore)|credentials"
    r"|\.?(secrets?|credentials)\.(json|ya?ml|toml|ini)|(client_secret|.*service[-_]?account|.*adminsdk).*\.json",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"(^|[._-])(example|sample|template|tmpl|dist|schema)([._-]|$)|\.(md|[jt]s|py)$", re.IGNORECASE)
KEY_STORES = (".p12", ".pfx", ".jks", ".keystore")  # Binary, and secret as a whole.

_PRIVATE_KEY = re.compile(
    r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n)*(.+?)(?:\s|\\n)*-----END"
    r"|Private-Lines: \d+\s+(.+?)\s+Private-MAC"
)
_ASSIGNMENT = re.compile(
    r"""(?<![\w.-])(?P<name>[\w.-]+)["']?[ \t]*(?:=|:(?=[ \t"']))[ \t]*"""
    r"""(?:"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>[^']*)'|(?P<bare>[^\r\n]*?)(?=[ \t]+#|[ \t]*(?:[\r\n]|\Z)))"""
)
_IN_ADDRESS = re.compile(r"://[^/\s:@]*:([^\s/]+)@|(?i:[?&;](?:password|pwd|token|secret|key)=)([^\s&;'\"]+)")
_BY_POSITION = {"netrc": re.compile(r"\bpassword\s+(\S+)"), "pgpass": re.compile(r"(?m)^(?:[^:\n]*:){4}(\S+)")}
_SECRET_WORDS = re.compile(
    r"(^|_)(\w*(SECRET|PASSWORD|PASSWD|TOKEN|APIKEY)|KEY|PASS(PHRASE)?|PWD|PW|SALT|PIN)(_|\d|$)|AUTH$"
)
_HARMLESS_NAME = re.compile(
    r"_(URL|URI|PATH|FILE|DIR|HOST|PORT|NAME|TYPE|TTL|TIMEOUT|LENGTH|SIZE|LIMIT|ENABLED|ALGORITHM|HEADER|PREFIX|EXPIR\w+)$"
)
_HARMLESS_VALUE = re.compile(
    r"(?i)true|false|yes|no|on|off|null|none|\$\{?\w+\}?|\$\(.*\)|[|>{\[][+-]?|(\.{1,2}|~)/\S+"
)
_TOKEN = re.compile(r"[\w+-]+(?:=+(?![\w\"']))?", re.ASCII)
_RANDOM = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{16}")


class Span(NamedTuple):
    start: int
    end: int
    label: str  # The name of its variable, if it has one.


def is_secret_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _EXAMPLE.search(name)


def looks_random(value: str) -> bool:
    return bool(_RANDOM.search(value))


def secret_spans(name: str, text: str) -> list[Span]:
    """In order, and not overlapping. Lines that are commented out count too."""
    kept: list[Span] = []
    for span in _candidates(name, text):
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
        label = re.sub(r"[.-]|(?<=[a-z])(?=[A-Z])", "_", found["name"]).upper()
        is_named = _SECRET_WORDS.search(label) and not _HARMLESS_NAME.search(label)
        if is_named and not _HARMLESS_VALUE.fullmatch(found[group]):
            yield Span(*found.span(group), label)
    for pattern in (_IN_ADDRESS, *filter(None, [_BY_POSITION.get(name.lstrip("._"))])):
        for found in pattern.finditer(text):
            if not _HARMLESS_VALUE.fullmatch(found[found.lastindex or 0]):
                yield Span(*found.span(found.lastindex or 0), _line_label(text, found.start()))
    for found in _TOKEN.finditer(text):
        if looks_random(found[0]) and not text.startswith("=", found.end()):
            yield Span(*found.span(), _line_label(text, found.start()))


def _line_label(text: str, at: int) -> str:
    found = re.search(r"[\w.-]+(?=[\"']? *[=:])", text[text.rfind("\n", 0, at) + 1 : at + 1])
    return found[0] if found else ""
