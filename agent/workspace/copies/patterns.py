"""Which ignored files a copy gets: those that its board's patterns match, and those in `.worktreeinclude`."""

import fnmatch
import os
import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from agent.backends.local.folder_scan import SKIPPED
from agent.workspace.copies.git import Git

INCLUDE_FILE = ".worktreeinclude"
_EXCLUDING = re.compile(r":(?:[!^]|\(exclude\))(.*)")
_MAGIC = re.compile(r"^:(?:\(.*?\)|/)")


class Matched(NamedTuple):
    paths: list[str]  # Files; or, where a pattern names one, a folder that holds nothing that git tracks.
    unmatched: list[str]  # Patterns.


def of_board(theirs: Git, inner: str, patterns: list[str]) -> Matched:
    """Each is a pathspec, from the repository's top and from the card's folder."""
    found, unmatched = list[str](), []
    excluding = [spec for pattern in patterns if _EXCLUDING.match(pattern) for spec in _pathspecs(pattern, inner)]
    for pattern in (pattern for pattern in patterns if not _EXCLUDING.match(pattern)):
        specs = _pathspecs(pattern, inner)
        is_wild = bool(excluding or re.search(r"[*?\[:]", pattern))
        options = [f"--exclude={name}/" for name in SKIPPED if name not in pattern] if is_wild else ["--directory"]
        listed = [
            path.rstrip("/") for path in theirs.listed("ls-files", "--others", *options, "--", *specs, *excluding)
        ]
        for path in listed:  # Git names the outermost folder that it does not track.
            inside = [] if is_wild else [spec for spec in specs if spec.startswith(f"{path}/")]
            found += [spec for spec in inside if os.path.lexists(f"{theirs.folder}/{spec}")] if inside else [path]
        if not (any(path for path in found if matches([pattern], inner, path)) or theirs("ls-files", "--", *specs)):
            unmatched.append(pattern)
    return Matched(list(dict.fromkeys(found)), unmatched)


def of_include_file(theirs: Git) -> Matched:
    """It is written as `.gitignore` is."""
    if not (file := Path(theirs.folder, INCLUDE_FILE)).is_file():
        return Matched([], [])
    found = [path.rstrip("/") for path in theirs.listed("ls-files", "--others", "--ignored", f"--exclude-from={file}")]
    lines = (line.strip() for line in file.read_text("utf-8-sig", "replace").splitlines())
    wanted = (line for line in lines if line and line[0] not in "#!")
    unmatched = [line for line in wanted if not any(matches([f"**/{line.strip('/')}"], ".", path) for path in found)]
    return Matched(found, unmatched)


def matches(patterns: list[str], inner: str, path: str) -> bool:
    """The same rules as `of_board`, for a path that is known."""

    def one(pattern: str) -> bool:
        folded = str.lower if "icase" in "".join(_MAGIC.findall(pattern)) else str
        pattern = _MAGIC.sub("", pattern)
        forms = {form for each in (pattern, re.sub(r"(^|/)\*\*/", r"\1", pattern)) for form in _from_both(each, inner)}
        ends = ("", "/*")
        return any(
            f"{path}/".startswith(f"{form}/") or fnmatch.fnmatchcase(folded(path), folded(form + end))
            for form in forms
            for end in ends
        )

    excluding = [found[1] for pattern in patterns if (found := _EXCLUDING.match(pattern))]
    return any(one(pattern) for pattern in patterns if not _EXCLUDING.match(pattern)) and not any(map(one, excluding))


def _pathspecs(pattern: str, inner: str) -> list[str]:
    """Only with git's `glob` does `**/` match no folder, too."""
    if excluded := _EXCLUDING.match(pattern):
        return [f":(exclude){form}" for form in _from_both(excluded[1], inner)]
    if pattern.startswith(":"):
        return [pattern]
    forms = _from_both(pattern, inner)
    return forms + [f":(glob){form}" for form in forms if "**" in form]


def _from_both(pattern: str, inner: str) -> list[str]:
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(start, pattern)) for start in (".", inner)))
