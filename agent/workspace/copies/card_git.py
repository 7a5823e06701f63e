"""The `.git` that a copy of a repository is given, for the card's own commands."""

import os
import re
import shutil
from pathlib import Path

from agent.workspace.copies import bare_repository
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.copies.git import Git
from board.cards.copies import Copy


def free_branch(theirs: Git, name: str) -> str | None:
    """`hermes/NAME`; or `hermes-NAME`, as a branch `hermes` leaves no room for that. None if it is taken."""
    branches = theirs("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").casefold().splitlines()
    branch = f"hermes-{name}" if "hermes" in branches else f"hermes/{name}"
    return None if any(f"{other}/".startswith(f"{branch.casefold()}/") for other in branches) else branch


def borrowed_objects(theirs: Git) -> list[str]:
    objects = theirs.path("objects").resolve()
    listed = objects / "info" / "alternates"
    lines = os.fsdecode(listed.read_bytes()).splitlines() if listed.is_file() else []
    return [str(objects), *(str((objects / line).resolve()) for line in lines if line and not line.startswith("#"))]


def make(bare: BareRepository, copy: Copy, folder: Path) -> Path:
    """On the card's branch, with the starting index. Only until it is handed over do we run git in it."""
    bare.theirs("clone", "--quiet", "--shared", "--no-checkout", "--template=", "--origin=origin", ".", str(folder))
    made = Git(str(folder))
    made("remote", "remove", "origin")
    refspecs = (f"+refs/{kind}/*:refs/{kind}/*" for kind in ("heads", "remotes"))
    made("fetch", "--quiet", "--update-head-ok", copy.original, *refspecs)
    if address := bare.theirs.maybe("config", "remote.origin.url"):
        made("remote", "add", "--", "origin", re.sub(r"^(https?://)[^/]*@", r"\1", address))
        if bare.theirs.maybe("config", "--get-regexp", r"^remote\..*\.promisor$", "true"):
            made(
                "config", "remote.origin.promisor", "true"
            )  # Else a commit fails for the files that were never fetched.
    bare_repository.copy_settings(bare.theirs, made)
    for name, value in bare.theirs.identity().items():
        made("config", "--", name, value)
    with (folder / ".git/info/exclude").open("ab") as file:
        given = map(os.fsencode, (*copy.copied, *copy.dependencies))
        file.writelines(b"\n/" + re.sub(rb"[\\*?\[ ]", rb"\\\g<0>", path) for path in given)
    if copy.base != copy.head:
        bare.git.send(made, [copy.base], copy.head, even_borrowed=True)
    made("update-ref", f"refs/heads/{copy.branch}", copy.base)
    made("symbolic-ref", "HEAD", f"refs/heads/{copy.branch}")
    shutil.copy2(bare.index, folder / ".git/index")
    return folder / ".git"
