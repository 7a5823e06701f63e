import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from skills_ref import validate
from skills_ref.parser import parse_frontmatter

from board import yaml_text
from board.errors import BadInput
from skills.library import document, folders, frontmatter
from skills.library.document import checked_name, conformed, read, revised, saved_like, text_of, with_version
from tests.support.paths import TESTS

DATA = TESTS / "data" / "skills"
CASES = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))
OURS = '---\nname: tag\ndescription: Use when tagging.\nmetadata:\n  version: "3"\n  author: Ann\n---\n\nTag it.\n'
HERMES = (DATA / "extra-fields" / "SKILL.md").read_text(encoding="utf-8")
EXAMPLES = settings(max_examples=int(os.environ.get("SKILL_EXAMPLES", 150)))


def skill(head, body="Tag it.\n"):
    return f"---\n{head}\n---\n{body}"


def faults(text, name="tag"):
    with tempfile.TemporaryDirectory() as root:
        Path(root, name).mkdir()
        Path(root, name, folders.MAIN).write_bytes(text.encode())
        return validate(Path(root, name))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["folder"])
def test_skills_as_people_save_them(case):
    data = folders.read(DATA, case["folder"])[folders.MAIN]
    assert saved_like(data, text_of(data)) == data
    if case.get("problem"):
        with pytest.raises(
            BadInput, match={"unclosed": "not closed", "empty": "empty"}.get(case["folder"], "no front")
        ):
            read(data)
        return
    loaded, text = read(data), text_of(data)
    assert (loaded.name, loaded.description) == (case["name"], case["description"])
    assert loaded.body.startswith("# When to Use\n")
    assert revised(text, text) == text
    edit = text.replace("Run the tests", "Run all tests")
    assert revised(text, edit) == edit


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("description: |\n  One: a\n  two", "One: a two"),
        ("description: Use when: a\n  and b: c", "Use when: a and b: c"),
        ("description:\n  Use it\n  often", "Use it often"),
        ("description:\n  Use when: tagging", "Use when: tagging"),
        ("description: Fix bug #12 first", "Fix bug #12 first"),
        ("description: Tag it  # a comment", "Tag it"),
        ("description: `git tag` helps", "`git tag` helps"),
        ("description: [Beta] tagging", "[Beta] tagging"),
        ("description: *Always* tag", "*Always* tag"),
        ('description: "Tag" means: mark', '"Tag" means: mark'),
        ("description: 'It's a tag'", "It's a tag"),
        ('description: "In C:\\Users"', "In C:\\Users"),
        ('description: "\\ud83d\\ude00"', "😀"),
        ('description: "a \\ud83d"', "a \ufffd"),
        ("description: Tag it\ntags: [:tada:, b:]", "Tag it"),
        ("description: |\n  用途：标签", "用途：标签"),
        ("description: a --- b", "a --- b"),
        ("description: no", "no"),
        ("description:\tTag it", "Tag it"),
        ("description:Tag it", "Tag it"),
        ("description:\xa0Tag\xa0it", "Tag it"),
        ("Description: Tag it", "Tag it"),
        ("description: Tag it\nmetadata:\n\tauthor: @ann", "Tag it"),
        ("description: Tag it\nargument-hint: [file] [line]", "Tag it"),
        ("summary: &s Tag it\ndescription: *s", "Tag it"),
        ("description: Tag it\nx: !!python/object/apply:os.getcwd []", "Tag it"),
    ],
)
def test_descriptions_are_read_as_they_were_meant(written, meant):
    assert read(skill(f"name: tag\n{written}").encode()).description == meant


@pytest.mark.parametrize(
    "written", ["platforms: [macos, Linux]", "platforms:\n- macos\n- linux", "metadata:\n  platforms: macos, linux"]
)
def test_platforms(written):
    assert read(skill(f"name: a\ndescription: b\n{written}").encode()).platforms == ["macos", "linux"]


BOMB = "a0: &a0 [x, x]\n" + "\n".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 50))
REFUSED = {
    "no name": skill("description: b"),
    "no description": skill("name: a\ndescription:"),
    "`name: value`": skill("- a\n- b"),
    "not valid YAML": skill("name: a\ndescription: b\ntags: [a"),
    "refers to nothing": skill("name: a\ndescription: b\nx: &x [*x]"),
    "100 levels": skill("name: a\ndescription: b\nx: " + "[" * 400_000),
    "aliases": skill(f"name: a\ndescription: b\n{BOMB}"),
    "20,000 values": skill("name: a\ndescription: b\nx: [" + "a, " * 300_000 + "a]"),
    "limit of 1 MB": skill("name: a\ndescription: b", "x" * 1_000_000),
    "not a text file": "\0\0\0\1\2\3",
    "no frontmatter": "\n" * 900_000 + "x",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_is_quick_and_names_its_cause(cause):
    began = time.process_time()
    with pytest.raises(BadInput, match=cause):
        read(REFUSED[cause].encode())
    assert time.process_time() - began < 5


def test_common_frontmatter_needs_no_slow_yaml_parser():
    code = f"import sys, skills.library.document as d; d.read({HERMES.encode()}); d.read({OURS.encode()})"
    code += "; print(*sys.modules)"
    assert "ruamel" not in subprocess.check_output([sys.executable, "-c", code], cwd=DATA.parents[2], text=True)


def test_saving_keeps_the_form_of_the_file():
    assert saved_like(b"\xef\xbb\xbfa\r\n", "b\nc\n") == b"\xef\xbb\xbfb\r\nc\r\n"
    assert saved_like("a\n".encode("utf-16"), "한\n") == "한\n".encode("utf-16")
    assert saved_like(b"caf\xe9 noir\r\n", "café noir\ntea\n") == b"caf\xe9 noir\r\ntea\r\n"
    for added in ("thé noir\n", "한\n"):
        with pytest.raises(BadInput, match="only a guess"):
            saved_like(b"caf\xe9 noir\r\n", added)
    assert saved_like(None, "한\n") == saved_like(b"\0\0\0\1", "한\n") == "한\n".encode()


def test_names_are_tidied():
    assert checked_name(" Run DB_migrations! ") == "run-db-migrations"
    assert checked_name("주간 보고") == "주간-보고"


@pytest.mark.parametrize("name", ["", "--", "a/b", "a\\b", "..", "a／b", "CON", "lpt1", "x" * 65])
def test_names_that_are_refused(name):
    with pytest.raises(BadInput):
        checked_name(name)


HEAD, BODY = "name: Other\ndescription: Use when: tagging\n", "# Steps\n```sh\ngit tag\n```\n\n---\n\nDone.\n"


@pytest.mark.parametrize(
    "draft",
    [
        f"---\n{HEAD}---\n{BODY}",
        f"```markdown\n---\n{HEAD}---\n{BODY}```",
        f"Here it is:\n\n````\n---\n{HEAD}---\n{BODY}````\nI hope that it helps.",
        f"```yaml\n---\n{HEAD}---\n```\n{BODY}",
        f"```yaml\n{HEAD}```\n{BODY}",
        f"---\n{HEAD}\n{BODY}",
        f"---\n{HEAD}{BODY}",
        f"{HEAD}---\n{BODY}",
        f"\ufeff\n---\n{HEAD}---\n{BODY}".replace("\n", "\r\n"),
    ],
)
def test_drafts_as_models_write_them(draft):
    text = conformed(draft, "tag", "Ann")
    assert faults(text) == []
    assert read(text.encode()) == document.Document("tag", "Use when: tagging", "\n" + BODY)


def test_other_fields_move_under_metadata():
    text = conformed(
        skill("description: a --- b\nversion: 2.0\nauthor: X\ntags: [a, b]\nplatforms: [linux]"), "t", "Ann"
    )
    fields, _ = parse_frontmatter(text)
    assert fields["description"] == "a --- b"
    assert fields["metadata"] == {"version": "1", "author": "Ann", "tags": "a, b", "platforms": "linux"}
    assert read(text.encode()).platforms == ["linux"]


@pytest.mark.parametrize(
    "body", [BODY, "```\nls\n```\nThen:\n```\npwd\n```\n", "---\n\n# Steps\nNote: tag.\n\n---\nEnd.\n"]
)
def test_a_body_alone(body):
    assert read(conformed(body, "tag", "Ann", "Use it.").encode()).body == "\n" + body
    assert revised(OURS, body) == OURS.replace("Tag it.\n", body)


def test_a_draft_needs_a_description_and_a_body():
    with pytest.raises(BadInput, match="no description"):
        conformed("Tag it.", "tag", "Ann")
    with pytest.raises(BadInput, match="no instructions"):
        conformed(skill("description: a", " \n"), "tag", "Ann")


def test_a_rewrite_keeps_what_it_left_out_or_only_respelled():
    new = skill('description: Use it.\nname: other\nversion: "1.10"\nmetadata:\n  hermes:\n    more: x', "New.\n")
    head = HERMES.split("---")[1].replace("Use when tagging a release.", "Use it.")
    assert revised(HERMES, new) == f"---{head}    more: x\n---\nNew.\n"


def test_an_edit_keeps_its_own_spelling_and_comments():
    for edit in (HERMES.replace("[git, release]", "[git]"), HERMES.replace("author:", "# Ask first.\nauthor:")):
        assert revised(HERMES, edit) == edit


def test_an_edit_leaves_our_version_and_the_standard_alone():
    text = revised(OURS, skill("description: Use when: x\nversion: 9\ntags: [a]\nmetadata: {version: 1.0.0}"))
    assert faults(text) == []
    assert parse_frontmatter(text)[0]["metadata"] == {"version": "3", "author": "Ann", "tags": "a"}


@pytest.mark.parametrize("new", ["", "---\nname: tag\nBody", skill("description: ''"), skill("x: [")])
def test_an_edit_that_would_not_load_is_refused(new):
    with pytest.raises(BadInput):
        revised(OURS, new)


def test_an_edit_can_mend_a_broken_skill():
    assert revised("---\nname: tag\n", OURS) == OURS


def test_only_a_whole_version_under_metadata_is_set():
    assert with_version(OURS, 12) == OURS.replace('"3"', '"12"')
    head = "name: a\ndescription: 'version: 3'\nversion: 3\nmetadata:\n  x:\n    version: 3\n  version: {} # ours"
    assert with_version(skill(head.format(3)), 4) == skill(head.format(4))
    for text in (HERMES, skill(head.format("1.10")), "no frontmatter"):
        assert with_version(text, 4) == text


bits = st.sampled_from([*"ab1 :#-'\"\\[]{},&*!|>%@`=~?\t\n\x85\u2028é한😀", "---", ": ", " #", "<<", "null", "x" * 600])
words = st.one_of(st.lists(bits, max_size=6).map("".join), st.text(max_size=8), st.sampled_from(["Tag it", "1.10"]))
keys = st.sampled_from([*frontmatter.STANDARD, "version", "author", "tags", "hermes", "License", "<<", "a b", "a---b"])
values = st.recursive(
    words, lambda v: st.lists(v, max_size=3) | st.dictionaries(keys | words, v, max_size=3), max_leaves=5
)
lines = st.one_of(
    st.builds("{}: {}".format, keys, words),
    st.builds("{}: {}".format, keys, values.map(lambda value: json.dumps(value, ensure_ascii=False))),
    st.builds("{}:\n    {}: {}".format, keys, keys, words),
    st.builds("{}: >\n  {}".format, keys, words),
    st.builds("# {}".format, words),
)
drafts = st.builds(skill, st.lists(lines, max_size=4).map("\n".join), words.map("Body {}".format)) | words


@EXAMPLES
@given(drafts, st.text(min_size=1, max_size=12) | st.just("tag"), words, words)
def test_whatever_is_conformed_passes_the_validator(draft, name, author, description):
    try:
        name = checked_name(name)
        text = conformed(draft, name, author, "Use " + description)
    except BadInput:
        return
    assert faults(text, name) == []
    assert parse_frontmatter(text)[0]["metadata"]["version"] == "1"
    assert revised(text, text) == text


VALID = [
    OURS,
    skill("name: tag\ndescription: >\n  Use it\n  often.\n# Why.\nmetadata:\n    a:\n        b: c\n    d:\n    - e"),
    skill("  name: tag\n  description: 'Use it.'\n  allowed-tools:\n  - Bash\n  metadata:"),
]


@EXAMPLES
@given(st.sampled_from(VALID), st.lists(drafts, min_size=1, max_size=3))
def test_a_valid_skill_stays_valid_through_edits(text, edits):
    for edit in edits:
        try:
            text = revised(text, edit)
        except BadInput:
            continue
        assert faults(text) == []


@pytest.mark.parametrize("line", ["a: “b c”", "“a”: [‘b’, c]", "a: 1.10", "null: no", "a: &a {b: c}\nd: {<<: *a}"])
def test_skills_and_settings_read_yaml_alike(line):
    assert frontmatter.read(line) == yaml_text.load(line, "config.yaml")[0]


def test_a_tilde_is_no_value_and_the_last_duplicate_counts():
    assert frontmatter.read("a: ~\nb: 1\nb: 2\nc: [“d, e”]") == {"a": "", "b": "2", "c": ["“d", "e”"]}
    assert read(skill("name: null\ndescription: ~").encode()) == document.Document("null", "~", "Tag it.\n")
