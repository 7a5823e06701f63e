"""A reader who types the guide's commands, in order, sees what the guide prints."""

import io
import json
import logging
import os
import re
import shlex
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from agent.providers.builtin import catalog
from agent.providers.builtin import server as model_server
from board.home import Home
from hermes_desktop.cli import main
from tests.support import guide
from tests.support.paths import PROJECT
from tests.support.real_model import real_model_home

CHAPTERS = sorted(PROJECT.glob("docs/guide/*.md"))
VARYING = {
    r"\b[0-9a-f]{8}\b": "COMMIT",
    r"Since \d\d:\d\d( on \d+ \w+)?": "Since THEN",
    r"(?m) · (now|\d+ min)$": " · AGO",
}


def run_ours(line):
    """In this process, as starting Python for each command would take most of the test's time."""
    arguments = [os.path.expanduser(word) for word in shlex.split(line)[1:]]
    with redirect_stdout(printed := io.StringIO()), redirect_stderr(printed):
        status = main(arguments)
    assert status == 0, f"{line}\n{printed.getvalue()}"
    return printed.getvalue()


def run_in_a_shell(lines):
    """Later commands start in the folder where these end."""
    done = subprocess.run(["bash", "-ec", f"{lines}\npwd"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{lines}\n{done.stderr}"
    *printed, folder = done.stdout.splitlines(keepends=True)
    os.chdir(folder.strip())
    return "".join(printed)


def run(commands):
    parts = filter(str.strip, re.split(r"(?m)^(hermes-desktop .*)$", commands))
    printed = "".join(run_ours(part) if part.startswith("hermes-desktop") else run_in_a_shell(part) for part in parts)
    return printed.replace(str(Path.home()), "/home/you")


def steady(output):
    for pattern, name in VARYING.items():
        output = re.sub(pattern, name, output)
    return output


@pytest.fixture
def reader(tmp_path, monkeypatch, server):
    """The home folder of someone who has just installed the app and chosen a model, and has never set up git."""
    (home := tmp_path.resolve() / "you").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("HERMES_DESKTOP_HOME", str(home / ".local/share/hermes-desktop"))
    monkeypatch.setattr(logging, "raiseExceptions", logging.raiseExceptions)  # The command line changes it.
    monkeypatch.chdir(home)
    server.script = guide.script
    run(f"hermes-desktop model use {server.url} scripted")
    return home


def test_the_guide_leads_to_a_merged_card_and_an_approved_skill(reader):
    for chapter in CHAPTERS:
        for block in guide.blocks(chapter):
            if not block.is_run:
                assert block.output is None, f"{chapter.name} shows output that nothing checks"
                continue
            printed = run(block.commands)
            if block.output is not None:
                assert steady(printed) == steady(block.output), f"{chapter.name}: {block.commands}"

    assert_the_work_is_merged()
    skills = run("hermes-desktop skills list")
    assert "new-shell-script" in skills and "bump-version" in skills


@pytest.mark.real_model
@pytest.mark.timeout(3600)
def test_the_built_in_model_does_the_cards_of_the_first_four_chapters(reader):
    home = real_model_home(Home.find(), catalog.MODELS[0])
    run(f"hermes-desktop model builtin {catalog.MODELS[0].name}")
    try:
        for block in (block for chapter in CHAPTERS[:4] for block in guide.blocks(chapter) if block.is_run):
            run(block.commands)
    finally:
        model_server.stop(home)

    assert_the_work_is_merged()
    proposal = json.loads(run("hermes-desktop show 6 --json"))
    assert (proposal["kind"], proposal["status"]) == ("skill", "done") and "chmod +x" in str(proposal["proposal"])


def assert_the_work_is_merged():
    files = run("cd ~/greeter; git status --short; git ls-tree --name-only main").split()
    assert files == ["README.md", "bye.sh", "greet.sh", "test.sh", "version.txt"]
    printed = run("sh greet.sh; ./bye.sh; echo $(cat README.md); echo $(cat version.txt)")
    assert printed == "Hello, world\nGoodbye\nGreeter\n1\n"
