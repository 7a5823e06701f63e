"""The `file` toolset."""

import hashlib
from typing import Annotated, Any, Literal

from agent.backends.base import FileMissing, Search
from agent.config.keys import HIDDEN
from agent.tools import patch_matching
from agent.tools.context import Context
from agent.tools.registry import Ask, tool
from board import text
from board.errors import Problem, ToolError
from board.runs import changed_files
from board.translatable import Text

_GUESSED = "\n[The encoding {} is a guess. If the text looks wrong, read the file with another `encoding`.]"


async def guard_write(context: Context, arguments: dict[str, Any]) -> Ask | None:
    [place] = await context.backend.locate([arguments["path"]])
    if place.inside is None:  # The sandbox does not have to ask: it refuses what the profile has not granted.
        return (
            None
            if context.is_sandboxed
            else Ask("approval", Text("Asks to write outside its folder"), place.path, can_run_code=True)
        )
    if ".git" in place.inside.lower().split("/"):  # Hooks and settings there run as the user.
        return Ask("approval", Text("Asks to change git's own files"), place.path, can_run_code=True)
    return None


@tool("file", doing="Reading {path}", did="Read {path}", reads=True, tiny=True)
async def read_file(
    context: Context, path: str, offset: Annotated[int, "First line, from 1"] = 1, limit: int = 500, encoding: str = ""
) -> str:
    """Read a text, PDF, Word or Excel file."""
    [place] = await context.backend.locate([path])
    data = await context.backend.read(path)
    content, form = await _text_of(path, data, encoding)
    with context.journal.write(durable=False):  # The call's result, stored next, takes this to the disk.
        changed_files.saw(context.store, context.journal.card_id, place.path, _digest(data))
    if not content:
        return "(empty file)"
    lines = text.unix(content).removesuffix("\n").split("\n")
    first = max(offset, 1)
    if first > len(lines):
        raise ToolError(f"{path} has only {len(lines)} lines.")
    shown: list[str] = []
    room = context.room - 100 - len(_guess_note(form))
    for line in lines[first - 1 : first - 1 + max(limit, 1)]:
        room -= len(line.encode()) + 1
        if room < 0 and shown:
            break
        shown.append(line)
    last = first + len(shown) - 1
    more = f"\n[Lines {first}-{last} of {len(lines)}. Go on with offset={last + 1}.]" if last < len(lines) else ""
    return "\n".join(shown) + more + _guess_note(form)


@tool("file", doing="Writing {path}", did="Wrote {path}", tiny=True, guard=guard_write, writes_one_file=True)
async def write_file(context: Context, path: str, content: str, encoding: str = "") -> str:
    """Create a file, or replace all of it. Missing folders are made."""
    old: bytes | None
    try:
        old = await context.backend.read(path)
    except FileMissing:
        old, before, form = None, "", text.Form(text.checked_encoding(encoding or "utf-8"))
    else:
        before, form = _decode(path, old, encoding)
    data = _encode(path, form.lines(content), form, content)
    await _save(context, path, old, data, before, content, whole=True)
    return f"Wrote {len(data)} bytes to {path}.{_guess_note(form)}"


@tool("file", doing="Editing {path}", did="Edited {path}", tiny=True, guard=guard_write, writes_one_file=True)
async def patch(
    context: Context,
    path: str,
    old_string: Annotated[str, "Exact text, with enough around it to be unique"],
    new_string: str,
    replace_all: bool = False,
    encoding: str = "",
) -> str:
    """Replace text in a file."""
    old = await context.backend.read(path)
    content, form = _decode(path, old, encoding)
    if _encode(path, content, form, "") != old:
        raise ToolError(f"An edit as {form.encoding} would change other bytes of {path}; pass its exact `encoding`.")
    edited, count = patch_matching.replace(content, old_string, new_string, replace_all, form)
    await _save(context, path, old, _encode(path, edited, form, new_string), content, edited)
    return f"Replaced {count} {'place' if count == 1 else 'places'} in {path}.{_guess_note(form)}"


@tool("file", doing="Searching for {pattern}", did="Searched for {pattern}", reads=True)
async def search_files(
    run: Context,
    pattern: Annotated[str, "A regular expression for content, a glob for files"],
    target: Literal["content", "files"] = "content",
    path: str = ".",
    file_glob: str = "",
    context: Annotated[int, "Lines around each hit"] = 0,
    offset: int = 0,
    limit: int = 50,
) -> str:
    """Search inside files, or list files by name."""
    offset = max(offset, 0)
    search = Search(pattern, path, target, file_glob, min(max(context, 0), 20), offset, min(max(limit, 1), 1000))
    hits, more = await run.backend.search(search)
    found = ("\n--\n" if context > 0 else "\n").join(hits) or "Nothing found."
    return found + (f"\n[There is more. Go on with offset={offset + len(hits)}.]" if more else "")


async def _text_of(path: str, data: bytes, encoding: str) -> tuple[str, text.Form]:
    from agent.tools.integrations import readers

    if not (kind := readers.kind_of(path, data)):
        return _decode(path, data, encoding)
    try:
        return await readers.document(kind, data), text.Form()
    except Problem as error:
        raise ToolError(f"{path} cannot be read. {error}") from error


def _decode(path: str, data: bytes, encoding: str) -> tuple[str, text.Form]:
    from agent.tools.integrations import readers

    if kind := readers.kind_of(path, data):  # Some PDFs are all ASCII, and an edit would still break their offsets.
        cause = f"Editing {path} as text would ruin it, so nothing was written"
        raise ToolError(f"{cause}; use a library for {kind} files.")
    try:
        return text.decode(data, encoding)
    except text.NotText as error:
        if encoding:
            raise ToolError(f"{path} is not {encoding} text; pass another `encoding`, or none.") from error
        raise ToolError(f"{path} is a binary file of {len(data):,} bytes; use a command to work on it.") from error


def _guess_note(form: text.Form) -> str:
    return _GUESSED.format(form.encoding) if form.guessed_text else ""


def _encode(path: str, content: str, form: text.Form, added: str) -> bytes:
    if form.guessed_text and not added.isascii():
        raise ToolError(
            f"The encoding of {path} is only a guess ({form.encoding}) and the new text is not ASCII, so nothing was"
            " written; pass the file's `encoding`, or ask for the file to be saved as UTF-8."
        )
    try:
        return form.encode(content)
    except UnicodeEncodeError as error:
        missing = content[error.start]
        raise ToolError(f"{path} is in {form.encoding}, which has no “{missing}”; nothing was written.") from error


async def _save(
    context: Context, path: str, old: bytes | None, data: bytes, before: str, after: str, whole: bool = False
) -> None:
    [place] = await context.backend.locate([path])
    journal = context.journal
    _refuse_placeholders(context, path, place.path, before, after)
    if old is not None:
        _refuse_a_loss(context, path, place.path, old, before, after, whole)
    await context.backend.write(place.path, data, over="" if old is None else _digest(old))
    with journal.write(durable=False):
        changed_files.saw(journal.store, journal.card_id, place.path, _digest(data))
        journal.note_files({place.inside or place.path: "made" if old is None else "changed"})
    await context.update_secrets([place.inside or ""], are_its_own=True)


def _refuse_placeholders(context: Context, path: str, real: str, before: str, after: str) -> None:
    added = {found for found in context.secrets.values if found in after and found not in before}
    if context.secrets.may_hold_placeholders(context.spec.in_copy(real)):
        added.clear()
    if after.count(HIDDEN) > before.count(HIDDEN) and context.has_seen_a_mask:
        added.add(HIDDEN)
    if added:
        raise ToolError(
            f"{min(added)} stands for a real value, so nothing was written to {path}; patch around that value, or"
            " have the code read it from its usual place."
        )


def _refuse_a_loss(context: Context, path: str, real: str, old: bytes, before: str, new: str, whole: bool) -> None:
    """A write must not undo what the model has not seen: someone else's edit, or a secret that was hidden from it."""
    store = context.store
    seen = changed_files.last_seen(store, context.journal.card_id, real)
    if seen is not None and seen != _digest(old):
        raise ToolError(f"{path} has changed since you read it, so nothing was written; read it again.")
    if seen is None and whole and changed_files.seen_in_tree(store, context.card.root, real):
        raise ToolError(f"Another agent is working on {path}, so nothing was written; read it first.")
    secrets_before, secrets_after = (context.mask(body).count(HIDDEN) - body.count(HIDDEN) for body in (before, new))
    has_new_mask = new.count(HIDDEN) > (0 if secrets_after < secrets_before else before.count(HIDDEN))
    if secrets_before and has_new_mask:
        raise ToolError(f"{HIDDEN} stands for a real value in {path}, so nothing was written; patch around that value.")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
