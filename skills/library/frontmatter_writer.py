"""Writing frontmatter that the standard's validator reads, leaving untouched fields as they were written."""

import re
import textwrap
from contextlib import suppress
from typing import Any

from board import yaml_text
from board.errors import BadInput
from skills.library import frontmatter
from skills.library.frontmatter import Fields

_LONGEST = {"description": 1024, "compatibility": 500}
_TYPED = re.compile(r"\d[\w.:+-]*|null|yes|no|on|off", re.IGNORECASE)  # Other readers would not take these for text.
_PLAIN_LINE = re.compile(rf"""(  )*[A-Za-z][\w-]*:( +({frontmatter.PLAIN_TEXT.pattern}|"[^"\\]*"|'[^']*'))? *""")


def within_standard(fields: Fields, had: Fields) -> Fields:
    """The fields within the standard's bounds, and all others under `metadata`. What `had` holds is left alone."""
    kept = {key: value for key, value in fields.items() if key in frontmatter.STANDARD}
    for key, value in kept.items():
        if key != "metadata" and value != had.get(key):
            words = value if key == "allowed-tools" and isinstance(value, list) else [value]
            line = " ".join(map(frontmatter.as_line, words))
            kept[key] = line if len(line) <= _LONGEST.get(key, len(line)) else line[: _LONGEST[key] - 1] + "…"
    before, metadata = frontmatter.metadata_of(had), dict(frontmatter.metadata_of(fields))
    if fields.get("metadata") and not metadata and fields["metadata"] != had.get("metadata"):
        metadata["note"] = fields["metadata"]
    for key, value in fields.items():
        is_free = key not in metadata or (key != "version" and metadata[key] == before.get(key))
        if key not in frontmatter.STANDARD and is_free:
            metadata[key] = value
    for key, value in metadata.items():
        if isinstance(value, list) and value != before.get(key) and all(isinstance(item, str) for item in value):
            metadata[key] = frontmatter.as_line(value)
    return kept | {"metadata": metadata} if metadata else kept


def revised_head(head: str, new_head: str) -> str:
    had, given = frontmatter.read(head), frontmatter.read(new_head)
    spelling = {key.lower(): key for key in had}
    wanted = _merged(had, {key if key in had else spelling.get(key.lower(), key): given[key] for key in given})
    wanted[spelling["name"]] = had[spelling["name"]]
    if frontmatter.as_line(wanted[about := spelling["description"]]) == frontmatter.as_line(had[about]):
        wanted[about] = had[about]
    if frontmatter.is_counted(had):
        wanted["metadata"] = frontmatter.metadata_of(wanted) | {"version": had["metadata"]["version"]}
    strict = had.keys() <= set(frontmatter.STANDARD)
    if strict:
        wanted = within_standard(wanted, had)
    spliced = _spliced(head, had, wanted, new_head, given, strict)
    if given == wanted and _bare(new_head) == _bare(spliced) and not (strict and _unsafe_comments(new_head)):
        spliced = new_head  # The edit only added or changed comments besides.
    with suppress(BadInput):
        if frontmatter.read(spliced) == _as_read(wanted, frontmatter.read(spliced)):
            return spliced
    return "".join(to_yaml(key, value) for key, value in wanted.items())


def _bare(head: str) -> list[str]:
    return [line for line in head.split("\n") if line and not line.startswith("#")]


def _unsafe_comments(head: str) -> bool:
    return any("---" in line or not line.isprintable() for line in head.split("\n") if line.startswith("#"))


def _as_read(wanted: Any, got: Any) -> Any:
    """The standard has no way to spell an empty list or mapping, so those may come back as empty text."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        return {key: _as_read(value, got.get(key)) for key, value in wanted.items()}
    if isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        return list(map(_as_read, wanted, got))
    return "" if not wanted and got == "" else wanted


def _merged(had: Fields, given: Fields) -> Fields:
    nested = {key for key in given if isinstance(had.get(key), dict) and isinstance(given[key] or {}, dict)}
    return had | {key: _merged(had[key], value or {}) if key in nested else value for key, value in given.items()}


def _spliced(source: str, had: Fields, wanted: Fields, new_source: str, given: Fields, strict: bool) -> str:
    """The old lines of each field that stays; for the others the edit's own lines if they will do, or else ours."""
    indent, blocks = _blocks(source)
    new_indent, new_blocks = _blocks(new_source)
    # The validator wants the mappings of one level indented alike.
    nested = (_blocks(blocks.get(key, "").partition("\n")[2])[0] for key in had if isinstance(had[key], dict))
    step = next(nested, "")[len(indent) :] or "  "
    written = [blocks.get(None, "")]
    for key, value in wanted.items():
        block, offered = blocks.get(key, ""), new_blocks.get(key, "")
        first, _, inner = block.partition("\n")
        if key in had and value == had[key]:
            written.append(block)
        elif isinstance(value, dict) and isinstance(had.get(key), dict) and re.fullmatch(r"[^:]*: *(#.*)?", first):
            theirs = given[key] if isinstance(given.get(key), dict) else {}
            written += [first, "\n", _spliced(inner, had[key], value, offered.partition("\n")[2], theirs, strict)]
        else:
            safe = not strict or _is_plain(textwrap.dedent(offered), {key: value})
            aligned = new_indent == indent and (step == "  " or not strict or isinstance(value, str))
            fits = offered and safe and aligned and value == given.get(key)
            ours = to_yaml(key, value, indent, step)
            written.append(offered if fits else ours + "".join(re.findall(r"(?m)^#.*\n", block)))
    return "".join(written)


def _is_plain(source: str, fields: Fields) -> bool:
    """Whether these lines say just that, in YAML so simple that the validator reads it too."""
    lines = filter(None, source.split("\n"))
    if "---" not in source and all(line.isprintable() and _PLAIN_LINE.fullmatch(line) for line in lines):
        with suppress(BadInput):
            return bool(yaml_text.parse(source, "The edit") == fields)
    return False


def _blocks(source: str) -> tuple[str, dict[str | None, str]]:
    """The indent of the fields, and the lines of each. Under None are those before the first."""
    indent, key = None, None
    blocks: dict[str | None, list[str]] = {}
    for line in source.split("\n")[:-1]:
        if (found := frontmatter.KEY.match(line)) and indent in (None, found[1]):
            indent, key = found[1], found[2].strip().strip("\"'")
        blocks.setdefault(key, []).append(line + "\n")
    return indent or "", {key: "".join(lines) for key, lines in blocks.items()}


def to_yaml(key: str | None, value: Any, indent: str = "", step: str = "  ") -> str:
    """A field, or with no key an item of a list, in the narrow YAML that the standard's validator reads."""
    label = indent + ("-" if key is None else _scalar(key) + ":")
    if not value or isinstance(value, str):
        return f"{label} {_scalar(value or '')}\n"
    items = value.items() if isinstance(value, dict) else [(None, item) for item in value]
    return label + "\n" + "".join(to_yaml(inner, item, indent + step) for inner, item in items)


def _scalar(text: str) -> str:
    plain = frontmatter.PLAIN_TEXT.fullmatch(text) and text.isprintable() and text == text.strip() and "---" not in text
    return text if plain and not _TYPED.fullmatch(text) else frontmatter.quoted(text)
