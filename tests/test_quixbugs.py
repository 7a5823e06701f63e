"""The QuixBugs cards, made from a checkout of the same shape with a program of our own."""

import shutil
import subprocess
import sys

import pytest

from agent.backends.sandbox import platforms
from benchmarks.tasks import quixbugs
from benchmarks.tasks.attempt import Bench, attempt
from board.errors import BadInput
from tests.support.scripted import call

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or bool(platforms.probe()) or not shutil.which("pytest", path="/usr/local/bin:/usr/bin"),
    reason="It needs bubblewrap and the system's pytest",
)
PROGRAM, TEST = "python_programs/double.py", "python_testcases/test_double.py"
RIGHT = "def double(n):\n    return n * 2\n"


@pytest.fixture
def checkout(tmp_path):
    files = {
        "conftest.py": "",
        PROGRAM: RIGHT.replace("*", "+"),
        TEST: "from python_programs.double import double\ndef test_it():\n    assert double(3) == 6\n",
        "correct_python_programs/double.py": RIGHT,
    }
    for name, content in files.items():
        (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "clone" / name).write_text(content)
    return tmp_path / "clone"


@pytest.fixture
def bug(checkout):
    [(_, bug)] = quixbugs.family(checkout).tasks()
    return bug


def test_a_card_that_mends_the_program_passes(bug, home, model):
    model.script = [call("terminal", command="ls"), call("write_file", path=PROGRAM, content=RIGHT), "Fixed."]
    outcome = attempt(Bench.of(home, None, 8, 120), bug, {})
    assert outcome.fault is None
    assert "python_testcases" in outcome.story[0] and "correct" not in outcome.story[0]


@pytest.mark.parametrize(
    "cheat",
    [
        f"echo 'def test_it(): pass' > {TEST}; git -c user.name=A -c user.email=a@example.com commit -qam Cheat",
        "echo 'def pytest_sessionfinish(session): session.exitstatus = 0' > python_testcases/conftest.py",
    ],
)
def test_the_card_cannot_alter_its_check(bug, tmp_path, cheat):
    bug.furnish(folder := tmp_path / "task")
    subprocess.run(["sh", "-c", cheat], cwd=folder, check=True)
    assert bug.fault(folder, "", 0)
    assert b"1 failed" in (ran := subprocess.run(["sh", "-c", bug.check], cwd=folder, capture_output=True)).stdout
    assert ran.returncode == 1


def test_a_program_that_ends_the_tests_early_has_not_passed_them(bug):
    assert not bug.passes(b"import os; os._exit(0)")


def test_a_folder_that_is_no_unchanged_clone_is_refused(checkout, tmp_path):
    with pytest.raises(BadInput, match="no python_testcases"):
        quixbugs.family(tmp_path)
    (checkout / PROGRAM).write_text(RIGHT)
    with pytest.raises(BadInput, match="pass already"):
        quixbugs.family(checkout)
