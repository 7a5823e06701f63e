import json
import unicodedata

import pytest

from agent.tools import patch_matching
from board import text
from board.errors import Problem
from tests.support.decoys import put
from tests.support.scripted import call

CODE = "def f():\n    if a:\n        x = 1\n    return x\n"


def replaced(content, old, new):
    return patch_matching.replace(content, old, new, False, text.decode(content.encode())[1]).text


@pytest.mark.parametrize(
    ("content", "old", "new", "wanted"),
    [
        (
            CODE,
            "if a:\n    x = 1",
            "if a:\n    if b:\n        x = 2",
            CODE.replace("x = 1", "if b:\n            x = 2"),
        ),
        (CODE, "  if a:\n    x = 1\n", "  if a:\n    x = 1\n  y = 2\n", CODE.replace("1\n", "1\n    y = 2\n")),
        (CODE, "\t\tx = 1\n", "", "def f():\n    if a:\n    return x\n"),
        ("{\r\n\ta()\r\n\tb()\r\n}", "    a()\n    b()", "    if c:\n        b()", "{\r\n\tif c:\r\n\t\tb()\r\n}"),
        ("  y = f(a,\n      b)  \n", "f(a,\nb)", "g(a,\nc)", "  y = g(a,\n      c)  \n"),
        ("Say “hi” – now\xa0then.\n", 'Say "hi" - now then', 'Say "bye" - now then', "Say “bye” – now\xa0then.\n"),
    ],
)
def test_a_near_match_is_replaced_in_the_files_own_style(content, old, new, wanted):
    assert replaced(content, old, new) == wanted


@pytest.mark.parametrize(
    ("content", "old", "why"),
    [
        ("a\nx = 1\nb\nx = 1\n", "x = 1", "at the lines 2, 4"),
        ("  a\n  b\nc\n\ta\n\tb\n", "a\nb", "at the lines 1, 4"),
        (CODE, "  if a:\n  x = 1\n  return x", "not in the file"),
        ("max = 1\n", "\tx = 1", "not in the file"),
    ],
)
def test_it_never_guesses(content, old, why):
    with pytest.raises(Problem, match=why):
        replaced(content, old, "new")


def test_several_edits_are_made_all_or_none(use, folder):
    file, good = put(folder / "a.py", CODE), [{"old_string": "x = 1", "new_string": "y = 1"}]
    failed, worked = use(
        call("patch", path="a.py", edits=[*good, {"old_string": "nowhere", "new_string": ""}]),
        call("patch", path="a.py", edits=[*good, {"old_string": "\treturn x", "new_string": "\treturn y"}]),
    )
    assert "Edit 2 of 2 failed, so none" in failed and "Replaced 2 places" in worked and "own style" in worked
    assert file.read_text() == CODE.replace("x", "y")


def test_in_a_changed_file_only_an_exact_match_is_replaced(use, folder):
    told = use(
        call("write_file", path="a", content="a = 1\n  b = 1\n"),
        call("terminal", command="sed -i 's/a = 1/a = 2/' a"),
        call("patch", path="a", old_string="\tb = 1", new_string="\tb = 3"),
        call("patch", path="a", old_string="b = 1", new_string="b = 2"),
        call("write_file", path="a", content="a = 1\n"),
    )
    assert ["changed since" in each for each in told[2:]] == [True, False, True]
    assert (folder / "a").read_text() == "a = 2\n  b = 2\n"


def test_replacing_an_unread_file_says_how_it_began(use, folder):
    put(folder / "a", "precious\n" * 200)
    first, second = use(*[call("write_file", path="a", content="new")] * 2)
    assert (
        "200 lines which you had not opened with read_file. It began:\nprecious" in first
        and second == "Wrote 3 bytes to a."
    )


def test_a_name_is_found_in_another_composition_or_with_a_special_space(use, folder):
    put(folder / unicodedata.normalize("NFD", "회의") / "9.41\u202fAM.txt", "old")
    use(call("patch", path="회의/9.41 AM.txt", old_string="old", new_string="new"))
    assert [path.read_text() for path in folder.glob("*/*")] == ["new"]


@pytest.mark.parametrize(
    ("content", "old", "new", "expected"),
    [
        ("limit = 100\n", "limit = 10 ", "limit = 20 ", None),
        ("\tlimit = 100\n", "    limit = 10", "    limit = 20", None),
        ("max_count = 1\n", "count = 1 \n", "count = 2\n", None),
        ("  }\n  }\n  }\n", "  }\n  }\n", "", None),
        ("a\r\nb\r\n", "a\n\nb", "c", None),
        ("def f():\n    x = 1\n", "  x = 1 ", "  x = 1\n\ndef g():\n  return 2", None),
        ("x = “a” + b\n", 'x = "a" + ', 'x = "c" + ', "x = “c” + b\n"),
        ("if a:\n        x = 1\n        y = 2\n", "    x = 1\n", "", "if a:\n        y = 2\n"),
        ("\tf(a)\n", "    f(a)", "    f(a,\n     b)\n    if x:\n        y", "\tf(a,\n\tb)\n\tif x:\n\t\ty\n"),
    ],
)
def test_a_near_match_is_made_rightly_or_not_at_all(content, old, new, expected):
    try:
        assert patch_matching.replace(content, old, new, False, text.Form()).text == expected
    except Problem:
        assert expected is None


def test_a_notebook_is_edited_as_it_is_read_and_stays_a_notebook(use, folder):
    cells = [{"cell_type": "code", "source": ["x = 1\n", "print(x)"]}, {"cell_type": "markdown", "source": "é"}]
    (folder / "a.ipynb").write_text(before := json.dumps({"cells": cells}, indent=1, ensure_ascii=False) + "\n")
    _, refused = use(
        call("patch", path="a.ipynb", old_string="1\nprint(x)", new_string='1\nprint("x", x)'),
        call("write_file", path="a.ipynb", content="print(x)"),
    )
    assert (folder / "a.ipynb").read_text() == before.replace("print(x)", r"print(\"x\", x)") and "Error" in refused


def test_a_patch_is_no_reading_of_the_whole_file(use, folder):
    (folder / "a").write_text("precious\nother\n")
    told = use(call("patch", path="a", old_string="other", new_string="z"), call("write_file", path="a", content="x"))
    assert "It began:\nprecious" in told[1]
