"""A project's instructions for agents: those from its top down to the card's folder, and deeper ones on the way."""

import asyncio
import os
import posixpath
from pathlib import Path

from agent.backends.base import name_paths
from agent.system import files
from agent.tools import token_budget
from agent.tools.context import RunContext
from agent.workspace import listing
from board import text
from board.cards import comments
from board.errors import Problem
from board.translatable import Text

NAMES = (
    ".hermes.md",
    "HERMES.md",
    "AGENTS.md",
    "agents.md",
    "CLAUDE.md",
    "claude.md",
    "CLAUDE.local.md",
    ".cursorrules",
)
MOST_BYTES = 32_000
_PROSE = (".md", ".mdc", ".markdown", ".txt", ".rst", ".adoc")
_LARGEST_READ = 1_000_000


async def at_the_start(context: RunContext, room: int) -> str:
    """For a new session. It has the deeper ones that an earlier session was given, too."""
    project = _Project(context)
    earlier = [posixpath.dirname(path) for path in context.journal.recall("instructions") or []]
    found = await asyncio.to_thread(project.read, [*_on_the_way(project.inner), *earlier])
    project.note(found)
    upper = {path: found[path] for path in found if posixpath.dirname(path) in _on_the_way(project.inner)}
    deeper = {path: found[path] for path in found if path not in upper}
    return f"{project.worded(upper, min(room, MOST_BYTES))}\n\n{project.worded(deeper, room)}".strip()


async def on_entering(context: RunContext, paths: list[str]) -> None:
    """A call has worked at these paths, as the backend sees them. The model hears of new ones before its next step."""
    project, seen = _Project(context), context.state.instructed_folders
    inside = (posixpath.relpath(posixpath.join(context.backend.folder, path), context.backend.folder) for path in paths)
    places = (posixpath.normpath(f"{project.inner}/{path}") for path in inside)
    ways = (folder for place in places if not place.startswith("..") for folder in _on_the_way(place))
    known = _on_the_way(project.inner)  # Those are read for each session.
    folders = [
        folder
        for folder in dict.fromkeys(ways)
        if folder not in seen and folder not in known and "node_modules" not in folder.split("/")
    ]
    seen.update(folders)
    if not (folders := [folder for folder in folders if project.has_any(folder)]):
        return
    given = context.journal.recall("instructions") or []
    found = await asyncio.to_thread(project.read, folders, is_strict=False)
    with context.journal.write():
        if new := {path: written for path, written in found.items() if path not in given}:
            room = min(token_budget.room(context.session, 0.1), MOST_BYTES)
            comments.notify(context.store, context.journal.card_id, project.worded(new, room))
        project.note(new)


class _Project:
    """Paths count from its top. One that git ignores is not in a copy, so it is read from the person's folder."""

    def __init__(self, context: RunContext) -> None:
        self._context, spec = context, context.spec
        top = spec.copy.root if spec.copy else spec.checkout.top if spec.checkout else spec.workspace
        self._tops = [os.path.realpath(folder) for folder in (top, *([spec.copy.original] if spec.copy else []))]
        self.inner = Path(os.path.relpath(spec.workspace, top)).as_posix()
        self._refused: list[str] = []

    def has_any(self, folder: str) -> bool:
        return any(os.path.lexists(f"{top}/{folder}/{name}") for top in self._tops for name in NAMES)

    def read(self, folders: list[str], is_strict: bool = True) -> dict[str, str]:
        """The same text under a second name, as with a link, counts once. It blocks."""
        found: dict[str, str] = {}
        for path in (posixpath.join(folder, name) for folder in dict.fromkeys(folders) for name in NAMES):
            if (top := next((top for top in self._tops if os.path.lexists(f"{top}/{path}")), None)) is None:
                continue
            try:
                if (written := self._text(top, path)) and written not in found.values():
                    found[path] = written
            except (OSError, text.NotText) as error:
                why = error.strerror if isinstance(error, OSError) else Text("it is not text")
                if is_strict:
                    raise Problem("{path} cannot be read ({why})", "fix it, then retry", path=path, why=why) from error
        return found

    def note(self, found: dict[str, str]) -> None:
        """Tell the person of each once."""
        journal = self._context.journal
        given, refused = (journal.recall(name) or [] for name in ("instructions", "refused_instructions"))
        if new := [path for path in found if path not in given]:
            journal.keep("instructions", given + new)
            journal.note(Text("Was given the instructions in {paths}", paths=", ".join(new)))
        if new := [path for path in self._refused if path not in refused]:
            journal.keep("refused_instructions", refused + new)
            note = Text(
                "Was not given {paths}, a link that leads out of the project; attach the file to give it",
                paths=name_paths(new),
            )
            journal.note(note)

    def worded(self, found: dict[str, str], room: int) -> str:
        """The shortest are given whole, and the others share what room is left."""
        parts = {}
        for place, (path, written) in enumerate(sorted(found.items(), key=lambda pair: len(pair[1]))):
            name, data = posixpath.relpath(f"/{path}", f"/{self.inner}"), self._context.mask(written).encode()
            kept = data[: room // (len(found) - place)]
            room -= len(kept)
            rest = f"\n[Cut here. Read the rest of {name} before you go on.]" if kept != data else ""
            parts[path] = f"The project's {name} says:\n{kept.decode(errors='ignore')}{rest}"
        return "\n\n".join(parts[path] for path in found)

    def _text(self, top: str, path: str) -> str:
        real = Path(os.path.realpath(f"{top}/{path}"))
        is_ours = real.is_relative_to(self._context.home.root) and not Path(top).is_relative_to(self._context.home.root)
        if is_ours or not any(map(real.is_relative_to, self._tops)):
            self._refused.append(path)
            return ""
        if top == self._tops[0] and real.name not in NAMES:  # A command may have made the link.
            real = Path(os.path.realpath(self._context.spec.in_copy(str(real))))
            if not real.is_file() or not real.is_relative_to(top):
                self._refused.append(path)
                return ""
        if not real.is_file() or not (real.name in NAMES or real.suffix in _PROSE):  # Never `.env`.
            return ""
        with files.opened(real) as file:
            return text.unix(text.decode(file.read(_LARGEST_READ) or b"")[0]).strip()


def _on_the_way(folder: str) -> list[str]:
    return [""] if folder == "." else ["", *listing.above(f"{folder}/")]
