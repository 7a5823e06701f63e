"""The packaged app's logic, without building it. `make package-test` uses the real thing."""

import ast
import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from agent.tools import requirements
from board.db import migrations
from hermes_desktop import autostart

ROOT = Path(__file__).parents[1]
ENTRY = ROOT / "packaging" / "app" / "entry.py"
entry = SimpleNamespace(**runpy.run_path(str(ENTRY)))
contents = SimpleNamespace(**runpy.run_path(str(ENTRY.with_name("contents.py"))))


def started(*arguments, given="", **variables):
    command = [sys.executable, "-P", ENTRY, *arguments]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8", env=os.environ | variables)


def test_a_module_gets_its_own_arguments_and_input():
    assert started("-P", "-m", "json.tool", "--compact", given='{"a": 1}').stdout == '{"a":1}\n'


def test_code_gets_its_arguments_and_sets_the_exit_code():
    done = started("-I", "-c", "import sys; print(__name__, sys.argv); sys.exit(3)", "-m", "x")
    assert (done.stdout, done.returncode) == ("__main__ ['-c', '-m', 'x']\n", 3)


def test_utf8_is_obeyed():
    assert started("-X", "utf8", "-c", "print(len(input()))", given="안녕", PYTHONIOENCODING="latin-1").stdout == "2\n"


@pytest.mark.parametrize("words", [[], ["--hidden"], ["add", "-m", "x"], ["-m"], ["-P"], ["-X", "dev", "-m", "x"]])
def test_other_arguments_are_the_apps(words):
    assert entry.as_child(words) is None


def test_the_command_line_is_reached():
    assert started("list", "--json").stdout.strip() == "[]"


def test_every_child_of_ours_is_understood():
    found = []
    for file in (file for name in contents.OURS for file in (ROOT / name).rglob("*.py")):
        source = file.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if "sys.executable" in source else []:
            words = getattr(node, "elts", None) or (node.args if isinstance(node, ast.Call) else [])
            if words[1:] and ast.unparse(words[0]) == "sys.executable":
                rest = [getattr(each, "value", "…") for each in getattr(words[1], "elts", words[1:])]
                found += [(file.name, rest)] if str(rest[0]).startswith("-") and file.name != "child_process.py" else []
        for node in ast.walk(ast.parse(source)) if "child_process.run(" in source else []:  # It adds the -P.
            words = [getattr(word, "value", "…") for word in node.elts] if isinstance(node, ast.List) else []
            found += [(file.name, ["-P", *words])] if "-m" in words else []
    assert len(found) >= 10 and not [each for each in found if not entry.as_child(each[1])]


@pytest.mark.parametrize(
    ("given", "left"),
    [
        ({"LD_LIBRARY_PATH": "/app", "_PYI_ARCHIVE_FILE": "/x", "QT_PLUGIN_PATH": "/app/Qt"}, {}),
        ({"LD_LIBRARY_PATH": "/app:/own:", "LD_LIBRARY_PATH_ORIG": "/own:"}, {"LD_LIBRARY_PATH": "/own:"}),
        ({"PATH": "/app:/apple:/bin", "QT_PLUGIN_PATH": "/own"}, {"PATH": "/apple:/bin", "QT_PLUGIN_PATH": "/own"}),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="These are POSIX paths.")
def test_only_the_bundles_variables_are_taken_out(given, left):
    entry.restore(given, "/app")
    assert given == left


def test_plugins_migrations_and_scripts_are_collected():
    modules, data = contents.ours()
    assert {
        "agent.tools.browser",
        "agent.tools.integrations.readers.__main__",
        "agent.config.options",
        "resources",
    } <= set(modules)
    assert {*map(str, migrations.STEPS), str(ROOT / "resources/shell/run_code.py")} <= {file for file, _ in data}


def test_a_bundle_does_not_advise_a_pip_that_it_lacks(monkeypatch):
    assert "pip install '.[modal]'" in requirements.extra("modal", "no_such_module")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert "the packaged app cannot add it" in requirements.extra("modal", "no_such_module")


def test_windows_starts_the_bundles_windowless_program_at_login(monkeypatch):
    assert Path(autostart.windowless()).name == "pythonw.exe"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert Path(autostart.windowless()).name == "hermes-desktopw.exe"
