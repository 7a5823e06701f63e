import json

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from board.errors import BadInput
from skills import memory
from skills.library import document, frontmatter

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]
pieces = st.sampled_from([*"\n\t :#-[]{},&*!|>'\"“”§é차\xa0", "name", "description", ": ", "---"])
awkward = st.lists(pieces | st.text(st.characters(codec="utf-8"), max_size=3), max_size=10).map("".join)
names = st.text("abc", min_size=1, max_size=3)
values = st.recursive(awkward, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3))


@given(awkward, st.booleans())
def test_any_frontmatter_is_read_or_refused_with_a_remedy(head, is_long):
    try:
        read = document.read(f"---\nname: a\ndescription: b\n{'#' * 20_000 * is_long}\n{head}\n---\nBody".encode())
    except BadInput as error:
        assert "; " in str(error)
    else:
        assert read.name and read.body.endswith("Body")


@given(st.dictionaries(names, values, max_size=3), st.booleans())
def test_fields_are_read_as_they_were_written(fields, is_long):
    def spelled(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{json.dumps(name)}: {spelled(each)}" for name, each in value.items()) + "}"
        return f"[{', '.join(map(spelled, value))}]" if isinstance(value, list) else frontmatter.quoted(value)

    head = "".join(f"{name}: {spelled(value)}\n" for name, value in fields.items())
    assert frontmatter.read(head + "#" * 20_000 * is_long) == fields


def test_curly_quotes_are_no_part_of_a_name():
    read = document.read("---\nName: “notes”\nDescription: “Use it: often.”\n---\nBody".encode("cp1252"))
    assert (read.name, read.description) == ("notes", "Use it: often.")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(awkward, max_size=4), st.sampled_from(ENCODINGS), st.sampled_from(["\n", "\r\n"]))
def test_memories_come_back_as_written_whatever_the_file_was_saved_as(home, typed, encoding, newline):
    try:
        held = list(dict.fromkeys(map(memory.checked, typed)))
    except BadInput:
        assume(False)
    home.folder("memories")
    memory.path(home, memory.USER).write_text("Likes café.\n§\nAnd tea.", encoding, newline=newline)
    assert memory.entries(home, memory.USER) == ["Likes café.", "And tea."]
    memory.write(home, memory.USER, held)
    assert memory.entries(home, memory.USER) == held


@pytest.mark.parametrize("entry", ["Ã©", "€€ ½ ×÷"])
def test_a_memory_is_not_saved_in_a_code_page_that_would_be_misread(home, entry):
    (home.folder("memories") / memory.USER).write_text("Likes café.", "cp1252")
    with pytest.raises(BadInput, match="only a guess"):
        memory.write(home, memory.USER, [entry])
    assert memory.entries(home, memory.USER) == ["Likes café."]


@given(st.lists(st.text("ab", min_size=1), unique=True), st.integers(0, 40))
def test_what_fits_never_passes_the_cap(held, cap):
    kept = memory.fitting(held, cap)
    assert memory.size(kept) <= cap and (kept == held) == (memory.size(held) <= cap)
