"""The packaged app's logic, without building it. `make package-test` uses the real thing."""

import ast
import json
import os
import runpy
import subprocess
import sys
from importlib.metadata import Distribution
from pathlib import Path, PurePath
from types import SimpleNamespace

import pytest

from agent.tools import requirements
from board.db import migrations
from hermes_desktop import autostart

ROOT = Path(__file__).parents[1]
ENTRY = ROOT / "packaging" / "app" / "entry.py"
entry = SimpleNamespace(**runpy.run_path(str(ENTRY)))
contents = SimpleNamespace(**runpy.run_path(str(ENTRY.with_name("contents.py"))))
notices = SimpleNamespace(**runpy.run_path(str(ENTRY.with_name("notices.py"))))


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


def test_only_qts_translations_that_the_window_loads_stay():
    qts = [f"PySide6/Qt/translations/{name}.qm" for name in ("qtbase_ko", "qtbase_zz", "qt_help_ko")]
    kept = [place for place in [*qts, "resources/translations/ko.qm"] if not contents.is_unused_data(place)]
    assert kept == [qts[0], "resources/translations/ko.qm"]


def test_libraries_that_patchelf_rewrote_are_not_stripped():
    places = ["playwright/driver/node", "libssl.so.3", "numpy.libs/libgfortran.so.5", "PIL/_imaging.so", "a/b.json"]
    assert [place for place in places if contents.can_be_stripped(PurePath(place))] == places[:2]


@pytest.fixture
def notices_for(tmp_path):
    """The notices of a bundle that has one installed package, `otter`, with these files of it."""

    def generate(metadata, *files, kind="PYMODULE", crate_license="MIT"):
        crate = {"name": "paw", "version": "2", "purl": "pkg:cargo/paw@2", "licenses": [{"expression": crate_license}]}
        installed = dict.fromkeys(["otter.py", *files], "") | {
            "otter-1.dist-info/METADATA": f"Name: otter\nVersion: 1\nHome-page: https://otter.invalid\n{metadata}\n",
            "otter-1.dist-info/licenses/LICENSE": "Copyright the otters",
            "otter-1.dist-info/sboms/rust.json": json.dumps({"components": [crate]}),
        }
        for name, text in (installed | {"otter-1.dist-info/RECORD": "\n".join(installed)}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        entries = [(name, str(tmp_path / name), kind) for name in files or ["otter.py"]]
        return notices.generate(entries, [Distribution.at(tmp_path / "otter-1.dist-info")], [])

    return generate


def test_the_notices_have_a_package_what_it_vendors_and_the_licences_texts(notices_for):
    text = notices_for("License: Apache 2.0", "otter.libs/libquadmath-96973f99.so.0", kind="BINARY")
    assert "otter 1\nLicence: Apache-2.0\nSource: https://otter.invalid" in text and "Copyright the otters" in text
    assert "paw 2 (Rust)\nLicence: MIT" in text and "File: otter.libs/libquadmath-96973f99.so.0" in text
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text and "Mozilla Public License" not in text


@pytest.mark.parametrize(
    ("metadata", "named"),
    [
        ("License-Expression: GPL-3.0-or-later", "GPL-3.0-or-later"),
        ("License-Expression: MIT AND AGPL-3.0-only", "AGPL"),
        ("License: GPL-2.0-only\nClassifier: License :: OSI Approved :: MIT License", "GPL-2.0-only"),
        ("License: Free (for now) for friends", "for friends"),
        ("Classifier: License :: OSI Approved :: BSD License", "BSD License"),
        ("", "none is stated"),
    ],
)
def test_a_forbidden_or_unknown_licence_fails_the_build(notices_for, metadata, named):
    with pytest.raises(notices.CannotShip, match=f"otter 1 has a licence that we cannot ship .*{named}"):
        notices_for(metadata)


def test_a_forbidden_licence_inside_an_extension_fails_the_build(notices_for):
    with pytest.raises(notices.CannotShip, match=r"paw 2 .*GPL-3\.0"):
        notices_for("License: MIT", crate_license="GPL-3.0-only")


@pytest.mark.parametrize("library", ["otter.libs/libx264-3d1f6fe9.so.165", "PySide6/Qt/lib/libQt6VirtualKeyboard.so.6"])
def test_a_vendored_library_does_not_pass_under_its_wheels_licence(notices_for, library):
    with pytest.raises(notices.CannotShip, match=f"The licence of {library} is unknown"):
        notices_for("License: MIT", library, kind="BINARY")


def test_a_library_from_the_system_must_be_known(tmp_path):
    assert "OpenSSL\nLicence: Apache-2.0" in notices.generate([("libssl.so.3", str(tmp_path / "a"), "BINARY")], [], [])
    with pytest.raises(notices.CannotShip, match="libreadline"):
        notices.generate([("libreadline.so.8", str(tmp_path / "b"), "BINARY")], [], [])


def test_lgpl_code_must_stay_replaceable(notices_for):
    metadata = "License-Expression: GPL-2.0-only OR LGPL-3.0-only"
    assert "otter 1\nLicence: LGPL-3.0\n" in notices_for(metadata, kind="DATA")
    with pytest.raises(notices.CannotShip, match="add otter to REPLACEABLE"):
        notices_for(metadata)


def test_every_licence_that_we_list_can_be_shipped():
    stated = [*notices.KNOWN["packages"].values(), *(part["license"] for part in notices.KNOWN["parts"])]
    assert stated and not [expression for expression in stated if not notices.chosen(expression)]
