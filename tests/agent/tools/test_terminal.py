import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from agent.backends.local import shells
from board.runs import changed_files
from board.statuses import Status
from tests.support.scripted import call
from tests.support.waiting import is_alive


def sh(command, **more):
    return call("terminal", command=command, **more)


def test_directory_variables_and_functions_carry_over(use, monkeypatch):
    monkeypatch.setenv("DOOMED", "here")
    told = use(
        sh("mkdir '하위 폴더'; cd 하*; export A=$'x\\n\"y'; B=b; L=(1 2); unset DOOMED; hi() { echo hi; }; exit 3"),
        sh("set -eux; trap 'true' EXIT; C=kept"),
        sh("cd ..; pwd >/dev/null", workdir="/"),
        sh('echo "${PWD##*/}|$(printenv A)|$B|${L[1]}|${DOOMED-gone}|$(hi)|$C"'),
    )
    assert re.fullmatch(r"\(no output\)\n\[exit 3\]\n\[Now in .*/하위 폴더\]", told[0]) and "__hd" not in told[1]
    assert told[3] == '하위 폴더|x\n"y|b|2|gone|hi|kept'


def test_a_removed_directory_does_not_break_later_commands(use, folder):
    assert use(sh("mkdir d; cd d; rmdir ../d"), sh("pwd"))[1].endswith(f"{folder}\n[Now in {folder}]")


def test_a_command_that_reads_input_does_not_hang(use):
    assert use(sh("cat; echo after")) == ["after"]


def test_a_child_that_holds_the_output_open_does_not_hang_and_ends_with_the_card(use):
    told, listed = use(sh("sleep 300 & echo $!"), call("process", action="list"))
    assert not is_alive(int(told.split()[0])) and listed == "p1 [running] sleep 300 & echo $!"


def test_at_its_time_limit_a_command_goes_on_in_the_background(use):
    slow = sh("echo begun; until [ -e go ]; do sleep 0.02; done; echo ended", timeout=1)
    told, _, waited = use(slow, sh("touch go"), call("process", action="wait", session_id="p1"))
    assert told.startswith("begun\n[Still running after 1 s, now as process p1") and waited == "ended\n[exit 0]"


def test_a_background_command_can_have_a_terminal(use):
    asking = sh("test -t 0 && read word && echo \"got 'it' $word\"; exit 3", background=True, pty=True)
    typed = call("process", action="submit", session_id="p1", data="yes")
    told = use(asking, typed, call("process", action="wait", session_id="p1"))
    assert "got 'it' yes" in "".join(told) and told[-1].endswith("[exit 3]")


def test_long_output_is_cut_for_the_model_and_kept_whole_in_a_file(use):
    [told] = use(sh("seq 200000"))
    assert told.startswith("1\n2\n") and told.endswith("\n200000") and len(told) <= 32768 // 2
    assert Path(re.search(r"is in (.*)\]", told)[1]).read_text().split() == [str(n) for n in range(1, 200001)]


def test_colours_progress_bars_and_stray_bytes_become_plain_text(use):
    assert use(sh(r"printf '\033[31mred\033[0m\r\n1%%\r99%%\n\377'")) == ["red\n99%\n\ufffd"]


def test_commands_never_see_keys(use, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "short")
    monkeypatch.setenv("HERMES_DESKTOP_API_KEY", "other")
    monkeypatch.setenv("EDITOR", "ed")
    assert use(sh("echo $OPENAI_API_KEY$HERMES_DESKTOP_API_KEY$EDITOR")) == ["ed"]


def test_commands_get_the_login_shells_path(use, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "mine").write_text("#!/bin/sh\necho found\n")
    (tmp_path / "bin" / "mine").chmod(0o755)
    (tmp_path / ".bash_profile").write_text('printf "Welcome"; export PATH="$HOME/bin:$PATH"\n')
    for name, value in {"HOME": str(tmp_path), "SHELL": shutil.which("bash"), "PATH": "/usr/bin:/bin"}.items():
        monkeypatch.setenv(name, value)
    assert use(sh("mine")) == ["found"]


def test_what_a_command_does_to_files_is_on_the_card(use, folder, store):
    for name in ("untouched", "edited", "removed"):
        (folder / name).write_text("old")
    use(sh("echo more >> edited; rm removed; touch new; mkdir .git; touch .git/noise"))
    assert changed_files.of(store, use.card.id) == {"edited": "changed", "new": "made", "removed": "deleted"}


def test_talking_to_a_background_command(use):
    assert use(
        sh("read name; echo hello $name; cat", background=True),
        call("process", action="submit", session_id="p1", data="you"),
        call("process", action="close", session_id="p1"),
        call("process", action="wait", session_id="p1"),
        call("process", action="log", session_id="p1"),
        sh("sleep 300", background=True),
        call("process", action="kill", session_id="p6"),
    )[4::2] == ["hello you\n[exit 0]", "(no new output)\n[killed]"]


def test_a_write_outside_is_judged_from_where_the_shell_stands(use, tmp_path):
    use(sh("cd .."), sh("echo x > outside.txt"))
    assert use.card.reason == "Asks to write outside its folder" and not (tmp_path / "outside.txt").exists()


def test_the_agent_cannot_accept_its_own_card_through_the_command_line(use):
    [told] = use(sh(f"{sys.executable} -P -m hermes_desktop move 1 done"))
    assert "Only a person" in told and use.card.status is Status.REVIEW


def test_windows_takes_git_bash_before_powershell(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert shells.on_windows().name == "PowerShell"
    (tmp_path / "Git/bin").mkdir(parents=True)
    (tmp_path / "Git/bin/bash.exe").touch()
    assert shells.on_windows() == shells.Bash(os.path.join(tmp_path, "Git/bin/bash.exe"), "Git Bash")


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
def test_powershell_carries_state_and_is_named_to_the_model(use, model, monkeypatch):
    monkeypatch.setattr(shells, "find", lambda: shells.PowerShell(shutil.which("pwsh")))
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    monkeypatch.setenv("POWERSHELL_UPDATECHECK", "Off")
    told = use(
        sh("New-Item -Type Directory sub | Out-Null; cd sub; $env:A = 'it''s 안녕'; $n = 41"),
        sh('"$(Split-Path -Leaf $PWD) $env:A $($n + 1)"'),
        sh("Get-Item nothing"),
        sh("'before'; exit 7"),
    )
    assert re.fullmatch(r"\(no output\)\n\[Now in .*sub\]", told[0]) and told[1] == "sub it's 안녕 42"
    assert told[2].endswith("[exit 1]") and told[3] == "before\n[exit 7]"
    assert "Commands run in PowerShell" in model.requests[0]["messages"][1]["content"]
