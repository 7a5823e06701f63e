import json
import os
import plistlib
import shlex
import shutil
import subprocess
import sys

import pytest

from board.errors import Problem
from board.home import VARIABLE, Home
from hermes_desktop import autostart
from tests.support.waiting import eventually

AWKWARD = """it's "a" $HOME `id` 100%f \\ 안녕;"""


def test_each_home_has_an_entry_of_its_own(home, tmp_path):
    autostart.set_enabled(home, True)
    [entry] = (tmp_path / "config" / "autostart").iterdir()
    assert autostart.is_on(home) and not autostart.is_on(Home(tmp_path / "other"))
    assert f"{VARIABLE}={home.root}" in entry.read_text()
    entry.write_text(entry.read_text() + "Hidden=true\n")
    assert not autostart.is_on(home)
    autostart.set_enabled(home, False)
    assert not entry.exists()


def test_the_usual_home_is_not_named(home, tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE)
    autostart.set_enabled(home, True)
    assert VARIABLE not in (tmp_path / "config" / "autostart" / "hermes-desktop.desktop").read_text()


@pytest.mark.skipif(not shutil.which("gio"), reason="It takes GLib's gio to start a desktop entry.")
def test_a_desktop_starts_the_entry_with_awkward_paths_intact(tmp_path):
    python, said, entry = tmp_path / AWKWARD, tmp_path / "said", tmp_path / "app.desktop"
    python.write_text(
        f"#!{sys.executable}\nimport json, os, sys\nprint(json.dumps([os.environ[{VARIABLE!r}], *sys.argv[1:]]))"
    )
    python.chmod(0o755)
    entry.write_bytes(autostart.desktop_entry(str(python), f"/{AWKWARD}\n"))
    with said.open("w") as output:
        subprocess.run(["gio", "launch", entry], stdout=output, check=True)
    assert json.loads(eventually(said.read_text)) == [f"/{AWKWARD}\n", "-P", "-m", "hermes_desktop", "--hidden"]


def test_a_folder_that_cannot_be_written_is_explained(home, tmp_path):
    (tmp_path / "config").write_text("A file is in the way.")
    with pytest.raises(Problem, match="Start at login cannot be changed"):
        autostart.set_enabled(home, True)


def test_the_launch_agent():
    agent = plistlib.loads(autostart.launch_agent("label", "/a <b>/python", AWKWARD))
    assert agent["RunAtLoad"] and agent["EnvironmentVariables"] == {VARIABLE: AWKWARD}
    assert agent["ProgramArguments"] == ["/a <b>/python", "-P", "-m", "hermes_desktop", "--hidden"]


def test_the_run_line_sets_the_home_and_fits(tmp_path_factory):
    assert (
        autostart.run_line(r"C:\My Apps\pythonw.exe", None) == r'"C:\My Apps\pythonw.exe" -P -m hermes_desktop --hidden'
    )
    home = tmp_path_factory.mktemp("it's 100%")
    _, *arguments = shlex.split(autostart.run_line("pythonw.exe", str(home)))
    screenless = os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": "xcb"}
    done = subprocess.run([sys.executable, *arguments], env=screenless, capture_output=True, text=True)
    assert "no screen" in done.stderr and (home / "logs").is_dir()
    with pytest.raises(Problem, match="260 characters"):
        autostart.run_line("pythonw.exe", "x" * 200)
