"""Showing a card's copy at the path of the person's folder, with their dependencies under it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from agent.backends.base import CopySpec
from agent.backends.sandbox.view import Overlay, View, is_under

BORROWED = "/.borrowed-objects"


def add(view: View, copy: CopySpec, alternates: Path) -> None:
    """The copy covers the person's `.git`, so its git is told of another way to those objects, in `alternates`."""
    view.moved = copy.root, copy.original
    listed = f"{copy.root}/.git/objects/info/alternates"
    if any(is_under(folder, copy.original) for folder in copy.objects) and _is_plainly_there(listed):
        view.elsewhere = _borrowed(copy) | {f"{copy.original}/.git/objects/info/alternates": str(alternates)}


def prepare(copy: CopySpec, alternates: Path) -> None:
    alternates.write_text("".join(f"{place}\n" for place in _borrowed(copy)))


def overlays(copy: CopySpec) -> list[Overlay]:
    """Call it while nothing runs in the card's sandbox."""
    found = []
    for folder in copy.overlaid:
        place, lower = f"{copy.root}/{folder.path}", f"{copy.original}/{folder.path}"
        if all(_is_plainly_there(path) and os.path.isdir(path) for path in (place, lower)):
            with suppress(OSError):
                *earlier, own = folder.layers
                for part in ("upper", "work"):
                    (own / part).mkdir(parents=True, exist_ok=True)
                below = [str(layer / "upper") for layer in earlier if (layer / "upper").is_dir()]
                found.append(Overlay(place, (lower, *below), str(own / "upper"), str(own / "work")))
    return found


def interpreters(copy: CopySpec) -> Iterator[str]:
    """The folders of the Pythons from which the person's virtual environments were made."""
    for folder in copy.dependencies:
        if os.path.islink(link := f"{copy.original}/{folder}/bin/python"):
            for python in (os.path.join(os.path.dirname(link), os.readlink(link)), os.path.realpath(link)):
                if os.path.basename(programs := os.path.dirname(python)) == "bin" and not is_under(
                    programs, copy.original
                ):
                    yield programs


def _borrowed(copy: CopySpec) -> dict[str, str]:
    return {f"{BORROWED}/{number}": folder for number, folder in enumerate(copy.objects)}


def _is_plainly_there(path: str) -> bool:
    """A command may have put a link on the way."""
    return os.path.exists(path) and os.path.realpath(path) == path
