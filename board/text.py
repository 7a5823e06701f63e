"""Text files as people save them: finding a file's encoding and line ends, and writing them back the same."""

import codecs
import json
import os
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from board import limits
from board.errors import BadInput, unreadable
from board.translatable import Text

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]
OPENING_QUOTES, CLOSING_QUOTES = "“”„‘’«", "”“’‘»"
_ONLY_A_GUESS = Text(
    "The encoding of {name} is only a guess ({encoding}), so text that is not ASCII cannot be written to it"
)
_CORRECT_IT = Text("correct it, or export it again")
_LINE_END = re.compile(r"\r\n|\r|\n")
_SURROGATE = re.compile(r"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F]\w\w))")


class NotText(Exception):
    """The bytes are not text in any encoding."""


@dataclass(frozen=True)
class Form:
    """How a file spells its text."""

    encoding: str = "utf-8"
    mark: bytes = b""
    newline: str | None = None  # The commonest line end, if there is any.
    guessed_text: str = field(default="", repr=False)  # What the file says, if its encoding is only a guess.

    def lines(self, text: str) -> str:
        """The text with this file's line ends."""
        return _LINE_END.sub(self.newline, text) if self.newline else text

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)

    def rewrite(self, text: str, name: str) -> bytes:
        """The file's new content. On a guess, lines that are not ASCII may stay, but none may be added or changed."""
        if self.guessed_text:
            added = {*map(str.strip, text.splitlines())} - {*map(str.strip, self.guessed_text.splitlines())}
            if "\ufffd" in text or not all(line.isascii() for line in added):
                cause = Text(_ONLY_A_GUESS, name=name, encoding=self.encoding)
                raise BadInput(cause, "save the file as UTF-8 first")
        if text.startswith("\ufeff") and not self.mark:  # Or it would be read back as the mark.
            text = "\ufeff" + text
        return self.encode(self.lines(text))


def checked_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise BadInput(
            "“{name}” is not an encoding", "give a name such as utf-8, cp1251 or gbk", name=name[:60]
        ) from error
    return codecs.lookup(name).name


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Form]:
    """The text, with its line ends untouched, and its form.

    A byte order mark decides the encoding, then the caller. Without either, what is not UTF-8 is left to chardet.
    """
    stated = encoding and checked_encoding(encoding)
    mark, stated = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", stated))
    encoding, guessed_text = stated or "utf-8", ""
    try:
        text = data[len(mark) :].decode(encoding)
    except UnicodeError as error:
        if stated:
            raise NotText from error
        text = None
    if text is None or (not stated and "\0" in text):
        encoding = _guess(data)
        text = guessed_text = data.decode(encoding, errors="replace")
    pairs = text.count("\r\n")
    counts = {"\n": text.count("\n") - pairs, "\r\n": pairs, "\r": text.count("\r") - pairs}
    commonest = max(counts, key=counts.__getitem__)
    return text, Form(encoding, mark, commonest if counts[commonest] else None, guessed_text)


def unix(text: str) -> str:
    return _LINE_END.sub("\n", text) if "\r" in text else text


def unquoted(text: str) -> str:
    """Without the curly quotes that a word processor puts in place of straight ones."""
    is_quoted = len(text) > 1 and text[0] in OPENING_QUOTES and text[-1] in CLOSING_QUOTES
    return text[1:-1] if is_quoted and text[0] not in text[1:-1] else text


def user_path(typed: str) -> Path:
    """A path as a person types it. `Path.expanduser` would raise for an unknown ~name."""
    return Path(os.path.expanduser(typed))


def read(path: Path, limit: int, encoding: str | None = None) -> tuple[str, Form]:
    """One of the user's own files, such as `config.yaml`, with Unix line ends."""
    try:
        with path.open("rb") as file:
            return parse(file.read(4 * limit + 5), str(path), limit, encoding)
    except OSError as error:
        raise unreadable(path, error) from error


def parse(data: bytes, name: str, limit: int, encoding: str | None = None) -> tuple[str, Form]:
    """`data` may be cut short anywhere past four times the limit, which is enough for the widest encoding."""
    too_long = BadInput("{name} is over the limit of {mb} MB", "make it shorter", name=name, mb=limit // 1_000_000)
    if len(data) > 4 * limit + 4:
        raise too_long
    try:
        text, form = decode(data, encoding)
    except NotText as error:
        if encoding:
            raise BadInput(
                "{name} is not {encoding} text throughout", "choose another encoding", name=name, encoding=encoding
            ) from error
        raise BadInput("{name} is not a text file", "save it as UTF-8 text", name=name) from error
    text = unix(text)
    if len(text.encode()) > limit:
        raise too_long
    return text, form


def load_json(text: str, name: str) -> Any:
    """JSON within the nesting limit. Half of an escaped emoji, which no file or database takes, becomes U+FFFD."""
    if "\\ud" in text or "\\uD" in text:
        text = _SURROGATE.sub(lambda found: "\\ufffd" if found[1] else found[0], text)
    try:
        value = json.loads(text.removeprefix("\ufeff"), strict=False)
    except RecursionError as error:
        raise limits.too_deep(name) from error
    except json.JSONDecodeError as error:
        where = Text("line {line:,}, column {column:,}", line=error.lineno, column=error.colno)
        why = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BadInput(
            "{name} is not valid JSON at {where} ({why})", _CORRECT_IT, name=name, where=where, why=why
        ) from error
    except ValueError as error:
        raise BadInput("{name} holds a number with thousands of digits", _CORRECT_IT, name=name) from error
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(limits.LEVELS):
        inside = (parent.values() if isinstance(parent, dict) else parent for parent in level)
        level = [child for children in inside for child in children if type(child) in (list, dict)]
    if level:
        raise limits.too_deep(name)
    return value


def replace_file(path: Path, data: bytes, mode: int) -> None:
    """Write a file so that a crash leaves the old content or the new, never a part."""
    path = path.resolve()
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".writing-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        os.chmod(draft, mode)
        os.replace(draft, path)
    except BaseException:
        os.unlink(draft)
        raise


def _guess(data: bytes) -> str:
    import chardet  # Takes a sixth of a second to get ready, which UTF-8 files are spared.

    found = chardet.detect(data, max_bytes=len(data), encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
    if not found["encoding"]:
        raise NotText
    return codecs.lookup(found["encoding"]).name
