"""The process that touches files for the engine. A request and its answer are each a JSON part and a bytes part."""

import errno
import hashlib
import json
import os
import re
import signal
import stat
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from agent.backends.local import folder_scan
from board import text
from board.errors import Problem
from board.translatable import with_templates

READ_LIMIT = 64_000_000


def resolve(root: str, path: str) -> Path:
    if sys.platform == "win32" and len(path) > 2 and path[0] == path[2] == "/":  # Git Bash spells C:\ as /c/.
        path = f"{path[1]}:{path[2:]}"
    path = re.sub(r"^\$(TMPDIR|\{TMPDIR\})(?=/|$)", lambda _: tempfile.gettempdir(), path)  # As a model writes it.
    whole = Path(root, os.path.expanduser(path))
    return Path(os.path.realpath(whole if path.isascii() and " " not in path else _as_spelled(whole)))


def _as_spelled(path: Path) -> Path:
    """If nothing has this name: the one that differs from it only in Unicode composition, or in a special space."""
    if os.path.lexists(path) or path.parent == path:
        return path
    parent, alike = _as_spelled(path.parent), []
    with suppress(OSError):
        alike = [name for name in os.listdir(parent) if _plain(name) == _plain(path.name)]
    return parent / (alike[0] if len(alike) == 1 else path.name)


def _plain(name: str) -> str:
    return " ".join(re.split(r"[^\S\t\r\n]", unicodedata.normalize("NFC", name)))


def locate(root: str, paths: list[str]) -> list[tuple[str, str | None]]:
    top = resolve(root, ".")
    found = [resolve(root, path) for path in paths]
    return [(str(path), path.relative_to(top).as_posix() if path.is_relative_to(top) else None) for path in found]


def read(path: Path) -> bytes:
    if _ordinary(path).st_size > READ_LIMIT:
        limit = READ_LIMIT // 1_000_000
        raise Problem("{path} is over {limit} MB", "read a part of it with a command", path=path, limit=limit)
    return path.read_bytes()


def write(path: Path, data: bytes, over: str | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _locked(path.parent):
        if over is not None and over != (hashlib.sha256(read(path)).hexdigest() if path.exists() else ""):
            raise Problem("{name} was changed a moment ago, so nothing was written", "read it again", name=path.name)
        _write(path, data)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One worker at a time writes in a folder, where the system can lock one."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                held.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _write(path: Path, data: bytes) -> None:
    if not path.exists():
        mask = os.umask(0)
        os.umask(mask)
        text.replace_file(path, data, 0o666 & ~mask)
        return
    info = _ordinary(path)
    someone_elses = sys.platform != "win32" and info.st_uid != os.geteuid()
    if info.st_nlink > 1 or someone_elses or not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        path.write_bytes(data)  # Replacing it would break its links, change its owner or ignore its permissions.
        return
    try:
        text.replace_file(path, data, stat.S_IMODE(info.st_mode))
    except OSError as error:
        if error.errno != errno.EBUSY:
            raise
        path.write_bytes(data)  # It is mounted there, as the stand-in for a file of secrets is.


def _ordinary(path: Path) -> os.stat_result:
    info = path.stat()
    if stat.S_ISDIR(info.st_mode):
        raise Problem("{path} is a folder, not a file", path=path)
    if not stat.S_ISREG(info.st_mode):
        raise Problem("{path} is not an ordinary file", path=path)
    return info


def answer(data: bytes, operation: str, root: str, **arguments: Any) -> tuple[Any, bytes]:
    match operation:
        case "locate":
            return locate(root, **arguments), b""
        case "read":
            return None, read(resolve(root, **arguments))
        case "write":
            write(resolve(root, arguments["path"]), data, arguments["over"])
            return None, b""
        case "bring":
            return folder_scan.copy_files(resolve(root, "."), Path(arguments.pop("path")), **arguments), b""
        case "absent":
            unfound = [name for name in arguments["names"] if not os.path.lexists(resolve(root, name))]
            return folder_scan.absent(resolve(root, "."), unfound), b""
        case _:
            from agent.backends.local import searching  # Its library takes a while to import.

            return searching.search(resolve(root, "."), resolve(root, arguments.pop("path")), **arguments), b""


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the engine, which then ends this.
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    while head := source.read(int.from_bytes(source.read(8))):
        request = json.loads(head)
        size = int.from_bytes(source.read(8))
        if len(data := source.read(size)) < size:
            return  # The engine died in mid-request, and a part of a file must not be written.
        try:
            value, data = answer(data, **request)
            reply = {"value": value}
        except Problem as error:
            reply, data = with_templates({"error": error.cause, "remedy": error.remedy, "missing": False}), b""
        except (OSError, ValueError) as error:
            message = f"{request.get('path')}: {error.strerror}." if isinstance(error, OSError) else str(error)
            reply, data = {"error": message, "missing": isinstance(error, FileNotFoundError)}, b""
        try:
            for part in (json.dumps(reply).encode(), data):
                sink.write(len(part).to_bytes(8) + part)
            sink.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
