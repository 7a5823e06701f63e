"""The text of a SKILL.md: reading it as people save it, and writing it as the agentskills.io standard asks."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field

from board.errors import BadInput
from board.text import Form, NotText, decode, parse, unix, unquoted
from board.translatable import Text
from board.yaml_text import LIMIT
from skills.library import frontmatter, frontmatter_writer, skill_extraction
from skills.library.folders import MAIN, checked_path

LONGEST_NAME = 64
LONGEST_DESCRIPTION = 1024
_GIVE_A_NAME = Text("give a name such as run-db-migrations")


@dataclass(frozen=True)
class Document:
    name: str
    description: str
    body: str
    platforms: list[str] = field(default_factory=list)


def read(data: bytes) -> Document:
    return _document(text_of(data))


def completed(data: bytes, folder: str) -> bytes:
    """With what Claude Code lets a skill leave out: its folder names it, and its first paragraph describes it.

    One that cannot be read even so stays as it is.
    """
    with suppress(BadInput):
        text = text_of(data)
        is_bare = not frontmatter.OPENING.match(text)
        opening, head, closing, body = ("---\n", "", "---\n", text) if is_bare else frontmatter.parts_of(text)
        given = {key.lower() for key, value in frontmatter.read(head).items() if frontmatter.as_line(value)}
        paragraph = " ".join(re.split(r"\n\s*\n", body.strip(), maxsplit=1)[0].lstrip("#").split())
        implied = {"name": folder, "description": paragraph[:LONGEST_DESCRIPTION]}
        if added := [frontmatter_writer.to_yaml(key, value) for key, value in implied.items() if key not in given]:
            whole = _loadable(_clean("".join([opening, head, *added, closing, body])))
            return saved_like(data, whole)
    return data


def text_of(data: bytes) -> str:
    return parse(data, MAIN, LIMIT)[0].lstrip("\ufeff")


def saved_like(old: bytes | None, text: str) -> bytes:
    """The text in the encoding and line ends of the file that it replaces."""
    text = _clean(text)
    try:
        before, form = decode(old or b"")
    except NotText:
        before, form = "", Form()
    if old and before and _clean(before) == text:
        return old
    return form.rewrite(text, MAIN)


def checked_name(name: str) -> str:
    """The name for a new skill: lower-case letters and digits, with single hyphens between them."""
    name = unicodedata.normalize("NFKC", name)
    if re.search(r"[/\\]|\.\.", name):
        raise BadInput("{name} is a path, not a skill's name", _GIVE_A_NAME, name=f"{name[:100]!r}")
    lower = unicodedata.normalize("NFKC", name.lower())
    tidy = "-".join(re.findall(r"[^\W_]+", "".join(c for c in lower if unicodedata.category(c)[0] != "M")))
    tidy = unicodedata.normalize("NFKC", tidy)
    if not tidy:
        raise BadInput("The skill's name has no letters or digits", _GIVE_A_NAME)
    if len(tidy) > LONGEST_NAME:
        raise BadInput("The skill's name is over the limit of {most} characters", "make it shorter", most=LONGEST_NAME)
    return checked_path(tidy)


def conformed(text: str, name: str, author: str, description: str = "") -> str:
    """A new skill as a model wrote it, made to pass the standard. `description` serves if the text has none."""
    text = skill_extraction.fenced_off(skill_extraction.unwrapped(_within_limit(text)))
    _, head, _, body = frontmatter.parts_of(text) if skill_extraction.has_frontmatter(text) else ("", "", "", text)
    written = frontmatter.read(head).items()
    fields = {key.lower() if key.lower() in frontmatter.STANDARD else key: value for key, value in written}
    fields["name"] = checked_name(name)
    fields["description"] = frontmatter.as_line(fields.get("description", "")) or _clean(description)
    fields = frontmatter_writer.within_standard(fields, {})
    ours = {"version": "1", "author": frontmatter.as_line(_clean(author))}
    fields["metadata"] = ours | {key: value for key, value in fields.get("metadata", {}).items() if key not in ours}
    head = "".join(frontmatter_writer.to_yaml(key, fields[key]) for key in frontmatter.STANDARD if key in fields)
    return _loadable(f"---\n{head}---\n\n" + body.lstrip("\n").rstrip() + "\n")


def revised(old: str, new: str) -> str:
    """An edit of a skill. `new` is its whole text, or a body alone."""
    old, new = _clean(old), skill_extraction.unwrapped(_within_limit(new))
    try:
        had_body = bool(_document(old).body.strip())
    except BadInput:  # The edit repairs a skill that does not load, which has no fields to keep.
        return _loadable(new)
    opening, head, closing, old_body = frontmatter.parts_of(old)
    if skill_extraction.has_frontmatter(new):
        _, new_head, _, body = frontmatter.parts_of(new)
        head = frontmatter_writer.revised_head(head, new_head)
    else:
        body = old_body[: len(old_body) - len(old_body.lstrip("\n"))] + new.lstrip("\n")
    if body and not closing.endswith("\n"):
        closing += "\n"
    return _loadable(opening + head + closing + body, needs_body=had_body)


def with_version(text: str, number: int) -> str:
    """Set `metadata.version`, if it is there as a whole number."""
    with suppress(BadInput):
        opening, head, closing, body = frontmatter.parts_of(text)
        fields = frontmatter.read(head)
        if not frontmatter.is_counted(fields):
            return text
        wanted = fields | {"metadata": fields["metadata"] | {"version": str(number)}}
        for found in list(re.finditer(r"""\bversion["']? *:\s+["']?([0-9]+)""", head))[:20]:
            changed = head[: found.start(1)] + str(number) + head[found.end(1) :]
            if frontmatter.read(changed) == wanted:
                return opening + changed + closing + body
    return text


def _document(text: str) -> Document:
    _, head, _, body = frontmatter.parts_of(text)
    fields = frontmatter.read(head)
    fields = {key.lower(): value for key, value in fields.items()} | fields
    for key in ("name", "description"):
        if not frontmatter.as_line(fields.get(key, "")):
            raise BadInput("SKILL.md has no {key}", "add a `{key}:` line to its frontmatter", key=key)
    name, description = (unquoted(frontmatter.as_line(fields[key])) for key in ("name", "description"))
    platforms = fields.get("platforms") or frontmatter.metadata_of(fields).get("platforms", "")
    return Document(name, description, body, re.findall(r"[\w-]+", frontmatter.as_line(platforms).lower()))


def _clean(text: str) -> str:
    return unix(frontmatter.encodable(text)).lstrip("\ufeff")


def _within_limit(text: str) -> str:
    if len(text) > LIMIT:
        raise BadInput("{name} is over the limit of {mb} MB", "make it shorter", name=MAIN, mb=LIMIT // 1_000_000)
    return _clean(text)


def _loadable(text: str, needs_body: bool = True) -> str:
    if not read(text.encode()).body.strip() and needs_body:
        raise BadInput("SKILL.md has no instructions", "write them below the frontmatter")
    return text
