"""The `file` toolset."""

import hashlib
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from agent.backends.base import FileMissing, Search, name_paths
from agent.config.keys import HIDDEN
from agent.tools import notebooks, patch_matching, pictures, tables
from agent.tools.context import Context
from agent.tools.registry import Ask, tool
from board import text
from board.errors import Problem, ToolError
from board.runs import changed_files
from board.translatable import Text

USUAL_LINES, LONG_TABLE, TABLE_LINES = 2_000, 500, 21
_LOOSE = " old_string differed from the file in whitespace or look-alike characters; the file's own style was kept."
_NO_ROOM = "; the results of one step share its room, and no more fit"
_UNREAD = "unread "  # Before the digest of a file that was only patched.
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
    context: Context,
    path: str,
    offset: Annotated[int, "First line, from 1"] = 1,
    limit: int = USUAL_LINES,
    encoding: str = "",
) -> str:
    """Read a text, PDF, Word, Excel or notebook file, or look at a picture. The N| before a line is not its text."""
    [place] = await context.backend.locate([path])
    data = await context.backend.read(path)
    if pictures.is_picture(data):
        can_see = not (context.has_a_tiny_model or context.is_in_a_script) and await pictures.show(context, path, data)
        return f"{path} is a picture. {'It follows.' if can_see else pictures.CANNOT_SEE}"
    content, form = await _text_of(path, data, encoding)
    with context.journal.write(False, is_a_step=True):  # The call's result, stored next, takes this to the disk.
        changed_files.saw(context.store, context.journal.card_id, place.path, _digest(data))
    if not content:
        return "(empty file)"
    lines = text.unix(content).removesuffix("\n").split("\n")
    first = max(offset, 1)
    if first > len(lines):
        raise ToolError(f"{path} has only {len(lines)} lines.")
    is_plain = context.is_in_a_script or context.has_a_tiny_model
    is_partial = len(lines) > min(limit, LONG_TABLE) or len(content.encode()) > context.room
    shape = tables.shape(path, lines) if first == 1 and is_partial and not is_plain else ""
    wanted = lines[first - 1 : first - 1 + (TABLE_LINES if shape and limit == USUAL_LINES else max(limit, 1))]
    if not (is_plain or tables.is_workbook(lines)):
        wanted = [f"{number}|{line}" for number, line in enumerate(wanted, first)]
    for_notes = 100 + (0 if is_plain else len(_NO_ROOM)) + len(_guess_note(form)) + len(shape.encode())
    context = await context.with_room_for(sum(len(line.encode()) + 1 for line in wanted) + for_notes)
    room, shown = context.room - for_notes, list[str]()
    for line in wanted:
        room -= len(line.encode()) + 1
        if room < 0 and shown:
            break
        shown.append(line)
    last = first + len(shown) - 1
    why = "" if room >= 0 or is_plain else _NO_ROOM
    more = f"\n[Lines {first}-{last} of {len(lines)}{why}. Go on with offset={last + 1}.]" if last < len(lines) else ""
    return shape + "\n".join(shown) + more + _guess_note(form)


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
    if old and path.lower().endswith(".ipynb") and notebooks.as_text(old) and not notebooks.as_text(data):
        raise ToolError(f"That is not a notebook's JSON, so nothing was written; edit the cells of {path} with patch.")
    was_seen = await _save(context, path, old, data, before, content, whole=True)
    return f"Wrote {len(data)} bytes to {path}.{'' if was_seen else _unseen(before)}{_guess_note(form)}"


class Edit(TypedDict):
    old_string: str
    new_string: str
    replace_all: NotRequired[bool]


@tool(
    "file",
    doing="Editing {path}",
    did="Edited {path}",
    tiny=True,
    guard=guard_write,
    writes_one_file=True,
    usual_arguments=("old_string", "new_string"),
)
async def patch(
    context: Context,
    path: str,
    old_string: Annotated[str | None, "Exact text, with enough around it to be unique"] = None,
    new_string: str | None = None,
    replace_all: bool = False,
    edits: Annotated[list[Edit] | None, "Several instead, made in order: all or none"] = None,
    encoding: str = "",
) -> str:
    """Replace text in a file."""
    if (old_string is None) != (new_string is None) or (old_string is None and not edits):
        raise ToolError("Give old_string and new_string, or edits.")
    first = [Edit(old_string=old_string or "", new_string=new_string or "", replace_all=replace_all)]
    edits = [*(first if old_string or not edits else []), *(edits or [])]
    old = await context.backend.read(path)
    content, form = _decode(path, old, encoding)
    if _encode(path, content, form, "") != old:
        raise ToolError(f"An edit as {form.encoding} would change other bytes of {path}; pass its exact `encoding`.")
    if path.lower().endswith(".ipynb") and notebooks.as_text(old):
        made = _edited(notebooks.sources(content), edits, text.Form())
        after = form.lines(notebooks.with_sources(content, made[-1].text))
    else:
        made = _edited(content, edits, form)
        after = made[-1].text
    data = _encode(path, after, form, "".join(edit["new_string"] for edit in edits))
    is_sure = all(each.is_exact and each.places == 1 for each in made)
    await _save(context, path, old, data, content, after, is_sure=is_sure)
    count, remark = sum(each.places for each in made), "" if all(each.is_exact for each in made) else _LOOSE
    return f"Replaced {count} {'place' if count == 1 else 'places'} in {path}.{remark}{_guess_note(form)}"


def _edited(content: str, edits: list[Edit], form: text.Form) -> list[patch_matching.Replaced]:
    made: list[patch_matching.Replaced] = []
    for number, edit in enumerate(edits, 1):
        before, everywhere = made[-1].text if made else content, edit.get("replace_all", False)
        try:
            made.append(patch_matching.replace(before, edit["old_string"], edit["new_string"], everywhere, form))
        except Problem as error:
            if len(edits) == 1:
                raise
            raise ToolError(f"Edit {number} of {len(edits)} failed, so none was made. {error}") from error
    return made


def _unseen(before: str) -> str:
    if not (lines := text.unix(before).strip("\n").split("\n"))[0]:
        return ""
    beginning = "\n".join(line[:200] for line in lines[:5])
    return (
        f" That replaced a file of {len(lines):,} lines which you had not opened with read_file. It began:\n{beginning}"
    )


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
    hits, more, skipped = await run.backend.search(search)
    lines = ["\n".join(hits).removeprefix("--\n") or "Nothing found."]
    lines += [f"[There is more. Go on with offset={offset + len(hits)}.]"] if more else []
    if skipped:
        named = name_paths(list(skipped))
        lines.append(f"[Not searched, as ignored, binary or unreadable: {named}. To search one, pass it as path.]")
    return "\n".join(lines)


async def _text_of(path: str, data: bytes, encoding: str) -> tuple[str, text.Form]:
    from agent.tools.integrations import readers

    if path.lower().endswith(".ipynb") and (cells := notebooks.as_text(data)):
        return cells, text.Form()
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
    context: Context,
    path: str,
    old: bytes | None,
    data: bytes,
    before: str,
    after: str,
    whole: bool = False,
    is_sure: bool = False,
) -> bool:
    """An edit that `is_sure` of its place may be made in a changed file. Returns whether the model had seen it."""
    [place] = await context.backend.locate([path])
    journal = context.journal
    seen = changed_files.last_seen(journal.store, journal.card_id, place.path)
    was_read = seen is not None and not seen.startswith(_UNREAD)
    has_changed = old is not None and seen is not None and seen.removeprefix(_UNREAD) != _digest(old)
    _refuse_placeholders(context, path, place.path, before, after)
    if has_changed and not is_sure:
        raise ToolError(f"{path} has changed since you read it, so nothing was written; read it again.")
    if (
        old is not None
        and seen is None
        and whole
        and changed_files.seen_in_tree(journal.store, context.card.root, place.path)
    ):
        raise ToolError(f"Another agent is working on {path}, so nothing was written; read it first.")
    _refuse_a_masked_secret(context, path, before, after)
    await context.backend.write(place.path, data, over="" if old is None else _digest(old))
    with journal.write(durable=False):
        if not has_changed:  # Else a later write of the whole would undo what it has still not seen.
            mark = "" if whole or was_read else _UNREAD
            changed_files.saw(journal.store, journal.card_id, place.path, mark + _digest(data))
        journal.note_files({place.inside or place.path: "made" if old is None else "changed"})
    await context.update_secrets([place.inside or ""], are_its_own=True)
    return was_read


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


def _refuse_a_masked_secret(context: Context, path: str, before: str, new: str) -> None:
    """A write must not undo a secret that was hidden from the model."""
    secrets_before, secrets_after = (context.mask(body).count(HIDDEN) - body.count(HIDDEN) for body in (before, new))
    has_new_mask = new.count(HIDDEN) > (0 if secrets_after < secrets_before else before.count(HIDDEN))
    if secrets_before and has_new_mask:
        raise ToolError(f"{HIDDEN} stands for a real value in {path}, so nothing was written; patch around that value.")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
