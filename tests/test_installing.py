"""The ways in which people get the app."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import screen
from tests.support.scripted import call
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[1]


def output(*command, **options):
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True, **options).stdout


@pytest.mark.skipif(bool(screen.missing()), reason="A real window needs Xvfb and xdotool.")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_opens_the_window_and_works_a_card(source, tmp_path, model, folder):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout.")
    # The dependencies are borrowed from this environment. Its link to the checkout is not followed.
    venv.create(tmp_path / "env")
    [packages] = tmp_path.glob("env/lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    what = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        output(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
        [what] = tmp_path.glob("*.whl")
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    output(tmp_path / "env/bin/python", "-m", "pip", "install", *options, what, cwd=tmp_path)

    app = tmp_path / "env/bin/hermes-desktop"
    model.script = [call("terminal", command="echo installed > a.txt"), "Done."]
    with screen.xvfb() as display:
        seen = {"env": os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "WAYLAND_DISPLAY": ""}}
        with subprocess.Popen([app], cwd=tmp_path, **seen) as window:
            try:
                output("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Hermes Desktop$", timeout=60, **seen)
                output(app, "add", "Card", "--ready", "--dir", folder, "--in-place", cwd=tmp_path)
                eventually(lambda: json.loads(output(app, "list", "--status", "review", "--json", cwd=tmp_path)))
            finally:
                window.terminate()
    assert window.returncode == 0 and (folder / "a.txt").read_text() == "installed\n"


def test_without_a_screen_the_app_says_what_to_do(cli):
    done = cli(env=os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": "xcb"})
    assert done.returncode == 1 and "hermes-desktop run" in done.stderr


def test_a_library_that_wayland_needs_is_named(cli, tmp_path):
    (tmp_path / "wayland-0").touch()
    (tmp_path / "libwayland-cursor.so.0").touch()  # Found before the system's, and cannot be loaded.
    desktop = {"DISPLAY": "", "WAYLAND_DISPLAY": "wayland-0", "XDG_RUNTIME_DIR": str(tmp_path), "QT_QPA_PLATFORM": ""}
    done = cli(env=os.environ | desktop | {"LD_LIBRARY_PATH": str(tmp_path)})
    assert done.returncode == 1 and "needs the system library" in done.stderr and "libwayland-cursor" in done.stderr


def test_make_hands_a_title_over_as_it_was_typed(tmp_path):
    title = """it's "$HOME" $(shell echo x) `id`; 안녕"""
    (tmp_path / "python").write_text('#!/bin/sh\nprintf %s "$CARD"\n')
    (tmp_path / "python").chmod(0o755)
    assert output("make", "-s", "run", f"PYTHON={tmp_path}/python", f"CARD={title}", cwd=ROOT) == title
