"""Searching a folder by ripgrep's rules: ignore files are obeyed unless the path is named, and globs are git's."""

import codecs
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from pathlib import Path

from pathspec import GitIgnoreSpec

from agent.backends.local.folder_scan import SKIPPED
from board import text
from board.errors import Problem

LARGEST_DECODED = 20_000_000  # A larger file is read line by line, as UTF-8.
LONGEST_LINE = 300
GAP = "--"  # The first line of a hit with context that does not join the one before.
_IGNORE_FILES = (".gitignore", ".ignore", ".rgignore")
_NEVER_NAMED = SKIPPED - {"node_modules", ".venv"}
_LOGS = (".log", ".txt", ".csv", ".tsv", ".jsonl", ".out")  # These stay text after a crash has left zeros in them.

Rules = list[tuple[str, GitIgnoreSpec]]  # Each with its folder, the outermost first.


def search(
    root: Path, top: Path, *, pattern: str, target: str, file_glob: str, context: int, offset: int, limit: int
) -> tuple[list[str], bool, list[str]]:
    """A page of hits, whether there are more, and the paths that were passed over."""
    top.stat()
    glob, skipped = pattern if target == "files" else file_glob, list[str]()
    paths = _files(_named_by(glob, top), skipped) if top.is_dir() else iter([str(top)])
    for wanted in filter(None, [file_glob, as_glob(pattern) if target == "files" else ""]):
        paths = filter(matcher(wanted, root.as_posix(), top.as_posix()), paths)

    def shown(path: str) -> str:
        return path.removeprefix(f"{root}{os.sep}").replace(os.sep, "/")

    if target == "files":
        hits: Iterator[str] = map(shown, paths)
    else:
        try:
            expression = re.compile(pattern)
        except re.error as error:
            raise Problem("The pattern is not a regular expression: {error}", error=error) from error
        hits = (
            hit for path in paths for hit in _hits(path, shown(path), expression, context, path == str(top), skipped)
        )
    page = list(islice(hits, offset, offset + limit + 1))
    return (
        page[:limit],
        len(page) > limit,
        sorted(map(shown, skipped), key=lambda path: (not path.endswith("/"), path.count("/"))),
    )


def as_glob(pattern: str) -> str:
    """A plain word is a part of a name."""
    return pattern if re.search(r"[*?\[/]", pattern) else f"*{pattern}*"


def matcher(glob: str, *tops: str) -> Callable[[str], bool]:
    """A glob with a slash may start at any folder. Its brackets may also be meant as they are, as in `app/[id]`."""
    forms = [
        form
        for each in _without_braces(glob.removeprefix("./"))
        for form in (each, re.sub(r"[\[\]]", r"\\\g<0>", each))
    ]
    is_excluding = glob.startswith("!")
    spec = GitIgnoreSpec.from_lines(f"**/{form.lstrip('!/')}" for form in forms)

    def matches(path: str) -> bool:
        path = path.replace(os.sep, "/")
        if "/" not in glob:
            path = path.rpartition("/")[2]
        elif not glob.startswith("/"):
            path = next((path.removeprefix(f"{top}/") for top in tops if path.startswith(f"{top}/")), path)
        return spec.match_file(path) != is_excluding

    return matches


def _without_braces(glob: str) -> list[str]:
    if braces := re.fullmatch(r"(.*)\{([^{}]*)\}(.*)", glob):
        return [form for choice in braces[2].split(",") for form in _without_braces(braces[1] + choice + braces[3])]
    return [glob]


def _named_by(glob: str, top: Path) -> Path:
    """The folder with which a glob begins, so that it is searched even if it is ignored."""
    start = top.joinpath(*takewhile(lambda part: not re.search(r"[*?{!]", part), glob.split("/")[:-1]))
    return start if start.is_dir() and _is_passed_over(start, top) else top


def _is_passed_over(folder: Path, top: Path) -> bool:
    on_the_way = [path for path in (folder, *folder.parents) if path != top and path.is_relative_to(top)]
    return any(path.name in SKIPPED or _is_ignored(_rules_above(path), str(path), True) for path in on_the_way)


def _files(top: Path, skipped: list[str]) -> Iterator[str]:
    """In a fixed order, and without following links."""
    is_named = any(_is_ignored(_rules_above(path), str(path), True) for path in (top, *top.parents))
    folders = [(str(top), [] if is_named else _rules_above(top))]
    while folders:
        folder, rules = folders.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            skipped.append(folder + os.sep)
            continue
        if not is_named and any(entry.name in _IGNORE_FILES for entry in entries):
            rules = rules + _rules_in(Path(folder))
        inner = []
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            is_generated = is_folder and (entry.name in SKIPPED or os.path.lexists(f"{entry.path}/pyvenv.cfg"))
            if is_generated or _is_ignored(rules, entry.path, is_folder):
                skipped += [] if entry.name in _NEVER_NAMED else [entry.path + (os.sep if is_folder else "")]
            elif is_folder:
                inner.append((entry.path, rules))
            else:
                yield entry.path
        folders += reversed(inner)


def _rules_above(path: Path) -> Rules:
    """Up to the top of its repository; none if it is in no repository, or is the top of one."""
    for count, folder in enumerate((path, *path.parents)):
        if os.path.lexists(folder / ".git"):
            return [rule for above in reversed(path.parents[:count]) for rule in _rules_in(above)]
    return []


def _rules_in(folder: Path) -> Rules:
    found = []
    for name in (".git/info/exclude", *_IGNORE_FILES):
        with suppress(OSError, ValueError):
            if (folder / name).is_file():
                lines = (folder / name).read_text("utf-8-sig", "replace").splitlines()
                found.append((str(folder), GitIgnoreSpec.from_lines(lines)))
    return found


def _is_ignored(rules: Rules, path: str, is_folder: bool) -> bool:
    for folder, spec in reversed(rules):
        if (verdict := spec.check_file(path[len(folder) + 1 :] + ("/" if is_folder else "")).include) is not None:
            return verdict
    return False


def _hits(
    path: str, shown: str, wanted: re.Pattern[str], context: int, is_named: bool, skipped: list[str]
) -> Iterator[str]:
    try:
        for lines in _readings(path, is_named) if os.path.isfile(path) else ():
            hits = _in_lines(lines, shown, wanted, context)
            if (first := next(hits, None)) is not None:
                yield first
                yield from hits
                return
    except (OSError, text.NotText):
        skipped.append(path)


def _readings(path: str, is_named: bool) -> Iterator[Iterable[str]]:
    """A file that is not plainly text is also read as damaged UTF-8, which is what a cut log is."""
    with open(path, "rb") as file:
        start = file.read(8_000)
        is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if b"\0" in start and not (is_wide or is_named or path.lower().endswith(_LOGS)):
            raise text.NotText
        if os.fstat(file.fileno()).st_size <= LARGEST_DECODED:
            with suppress(text.NotText):
                content, form = text.decode(start + file.read())
                yield text.unix(content).removesuffix("\n").split("\n")
                if not form.guessed_text:
                    return
    with open(path, encoding="utf-16" if is_wide else "utf-8-sig", errors="replace") as damaged:
        yield (line.rstrip("\n").replace("\0", "") for line in iter(lambda: damaged.readline(1_000_000), ""))


def _in_lines(lines: Iterable[str], shown: str, wanted: re.Pattern[str], context: int) -> Iterator[str]:
    """Each hit with the lines around it that no other hit has."""
    before, hit, after = deque[str](maxlen=context), list[str](), 0
    last = -1  # The number of the last line that a hit has.
    for number, line in enumerate(lines, 1):
        if found := wanted.search(line):
            yield from ["\n".join(hit)] if hit else []
            start = max(0, found.start() - LONGEST_LINE // 2) if len(line) > LONGEST_LINE else 0
            gap = [GAP] if context and number - len(before) > last + 1 else []
            hit, after = [*gap, *before, f"{shown}:{number}:{line[start : start + LONGEST_LINE]}"], context
            last = number + context
            before.clear()
        elif context:
            (hit if after else before).append(f"{shown}-{number}-{line[:LONGEST_LINE]}")
            after = max(after - 1, 0)
    yield from ["\n".join(hit)] if hit else []
