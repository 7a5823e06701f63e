"""One file of secrets: its values, and its content with a placeholder for each."""

import hashlib
import os
import re
import stat
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from agent.workspace.secrets import formats
from board import text

LARGEST = 1_000_000
PREFIX = "secret-placeholder-"
PLACEHOLDER = re.compile(rf"{PREFIX}[0-9a-f]{{8}}")


@dataclass(frozen=True)
class SecretFile:
    data: bytes
    hidden: bytes  # The same, with placeholders.
    values: dict[str, str]  # By placeholder.
    guesses: frozenset[str] = frozenset()  # The values that only look like keys.

    @property
    def has_secrets(self) -> bool:
        return self.hidden != self.data

    def to_mask(self) -> set[str]:
        """A key of several lines may be printed line by line."""
        lines = {line.strip() for value in self.values.values() for line in re.split(r"\n|\\n", value)}
        return {*self.values.values(), *(line for line in lines if len(line) >= 16)}


def parse(path: str, data: bytes) -> SecretFile:
    """A placeholder is made from the file's and the variable's names, so it tells nothing of the value, and lasts."""
    whole = SecretFile(data, f"{_placeholder(path, '', 0)}\n".encode() if data else b"", {})
    if path.lower().endswith(formats.KEY_STORES):
        return whole
    try:
        content, form = text.decode(data)
    except text.NotText:
        return SecretFile(data, data, {})
    pieces, values, seen, at = [], dict[str, str](), Counter[str](), 0
    spans = formats.secret_spans(os.path.basename(path), content)
    if len(spans) >= formats.MOST_SPANS:
        return whole
    for start, end, label, _ in spans:
        if not PLACEHOLDER.search(content[start:end]):
            seen[label] += 1
            values[placeholder := _placeholder(path, label, seen[label])] = content[start:end]
            pieces += [content[at:start], placeholder]
            at = end
    hidden = "".join([*pieces, content[at:]])
    for placeholder, value in values.items():  # The same key again, under a name that does not give it away.
        hidden = hidden.replace(value, placeholder) if formats.looks_random(value) else hidden
    guesses = {*values.values()} - {content[span.start : span.end] for span in spans if not span.is_guess}
    return SecretFile(data, form.encode(hidden) if values else data, values, frozenset(guesses))


def placeholders_in(data: bytes) -> set[str]:
    """In whatever encoding."""
    return set(PLACEHOLDER.findall(data.replace(b"\0", b"").decode("latin-1")))


def restored(data: bytes, values: Mapping[str, str]) -> bytes:
    """With the real values in place of these placeholders."""
    with suppress(text.NotText, UnicodeError):
        content, form = text.decode(data)
        return form.encode(PLACEHOLDER.sub(lambda found: values.get(found[0], found[0]), content))
    return data


def read(path: Path) -> bytes | None:
    """None unless it is an ordinary file of a likely size."""
    with suppress(OSError), open(open_safely(path, os.O_RDONLY), "rb") as file:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode) and len(data := file.read(LARGEST + 1)) <= LARGEST:
            return data
    return None


def overwrite(path: Path, data: bytes) -> None:
    """In the same file, as a sandbox's mount would not follow a new one."""
    with open(open_safely(path, os.O_WRONLY | os.O_CREAT), "wb") as file:
        file.write(data)
        file.truncate()


def stamp(path: Path) -> list[int]:
    """What tells that a file has changed, and can be stored without telling anything of its content."""
    try:
        info = path.stat()
    except OSError:
        return []
    return [info.st_ino, info.st_size, info.st_mtime_ns]


def open_safely(path: Path, flags: int) -> int:
    """A command may have put a link or a pipe in its place."""
    if path.parent.resolve() != path.parent:
        raise FileNotFoundError(path)
    return os.open(path, flags | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY")), 0o600)


def _placeholder(path: str, label: str, number: int) -> str:
    return f"{PREFIX}{hashlib.sha256(os.fsencode(f'{path} {label} {number}')).hexdigest()[:8]}"
