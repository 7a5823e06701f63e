"""Fetching the files at a git URL, or at the address of a folder's page."""

import os
import re
import subprocess
import tempfile
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from board.errors import BadInput, Problem
from board.translatable import Text
from skills.library import folders

GIT_SECONDS = 120.0

_PAGE = re.compile(r"(https?://[^/]+/[^/]+/.+?)(?:/-)?/(?:tree|blob)/(.+)")
_QUIET_GIT = {
    "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",
}
_OTHER_REPOSITORY = re.compile(r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|\w*OBJECT_DIRECTOR\w+)")


class Zipped(NamedTuple):
    path: Path
    name: str  # Of the folder that the URL names.
    start: tuple[str, ...]  # Where that folder is in the zip.
    submodules: list[str]  # They are not in it.


@contextmanager
def zipped(url: str) -> Iterator[Zipped]:
    """No working tree is made: git hands the files over as a zip, so no hook, filter or submodule comes into play."""
    with tempfile.TemporaryDirectory(prefix="skills-", ignore_cleanup_errors=True) as folder:
        git = partial(_git, Path(folder), url, time.monotonic() + GIT_SECONDS)
        remote, ref, path = url, "HEAD", ""
        git("init", "--quiet", "--bare", "--template=")
        if page := _PAGE.fullmatch(re.split(r"[?#]", url)[0]):
            remote = page[1]
            ref, path = _ref_and_path(unquote(page[2]), git("ls-remote", "--heads", "--tags", "--", remote))
        git("fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--", remote, ref)
        Path(folder, "info").mkdir(exist_ok=True)
        as_stored = b"* -text -eol -filter -ident -working-tree-encoding -export-ignore -export-subst\n"
        Path(folder, "info", "attributes").write_bytes(as_stored)
        tree = f"FETCH_HEAD:{path}"
        listing = git("ls-tree", "-r", "-z", tree)
        submodules = re.findall(r"(?:^|\x00)160000 commit \w+\t([^\x00]+)", listing)
        has_links = "120000 blob " in listing  # They may lead anywhere in the repository.
        git("archive", "--format=zip", "-1", "--output=skills.zip", "FETCH_HEAD:" if has_links else tree)
        start = tuple(filter(None, unicodedata.normalize("NFC", path).split("/"))) if has_links else ()
        name = f"{remote.rstrip('/').removesuffix('.git')}/{path}".rstrip("/").rpartition("/")[2]
        yield Zipped(Path(folder, "skills.zip"), name, start, submodules)


def _ref_and_path(rest: str, listing: str) -> tuple[str, str]:
    """A branch's name may hold slashes, so only the repository can tell where it ends and the path begins."""
    parts, refs = rest.strip("/").split("/"), set(listing.split())
    if folders.is_main(parts[-1]) and parts[1:]:
        parts.pop()
    for count in range(len(parts), 0, -1):
        for kind in ("heads", "tags"):
            if (ref := "/".join(["refs", kind, *parts[:count]])) in refs:
                return ref, "/".join(parts[count:])
    if not re.fullmatch(r"HEAD|[0-9a-f]{40}", parts[0]):
        raise BadInput("The repository has no branch or tag named {name}", "check the URL", name=repr(parts[0]))
    return parts[0], "/".join(parts[1:])


def _git(folder: Path, url: str, deadline: float, *arguments: str) -> str:
    environment = {name: value for name, value in os.environ.items() if not _OTHER_REPOSITORY.fullmatch(name)}
    if os.name == "nt":  # Elsewhere a session of its own leaves ssh no terminal to ask on.
        environment.setdefault("GIT_SSH_COMMAND", "ssh -o BatchMode=yes")
    try:
        process = subprocess.Popen(
            ["git", "--git-dir=.", "-c", f"core.hooksPath={os.devnull}", *arguments],
            cwd=folder,
            env=environment | _QUIET_GIT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise Problem("git is not installed", "install it, or download the skill as a zip") from error
    except ValueError as error:
        raise BadInput("{url} is not a git URL", "check its spelling", url=repr(shown(url))) from error
    with process:
        try:
            output, errors = process.communicate(timeout=max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired as error:
            cause = Text("{url} did not come within the limit of {n} seconds", url=shown(url), n=f"{GIT_SECONDS:g}")
            raise Problem(cause, "clone it and give the folder") from error
        finally:
            if process.poll() is None:
                _kill_tree(process.pid)
    if process.returncode:
        why = shown(next(filter(str.strip, errors.splitlines()), "").removeprefix("fatal: ")) or Text("git failed")
        if arguments[0] == "ls-tree" and "object" in why:
            why = Text("it has no such folder")
        remedy = Text("check the URL and that git can reach it unasked")
        raise BadInput("{url} cannot be fetched ({why})", remedy, url=shown(url), why=why)
    return output


def _kill_tree(pid: int) -> None:
    import psutil  # Slow to import.

    with suppress(psutil.Error):
        git = psutil.Process(pid)
        for process in [git, *git.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()


def shown(words: str) -> str:
    """Without the password or token that a URL may hold."""
    return re.sub(r"(https?://)[^/\s]*@", r"\1", words)[:300]
