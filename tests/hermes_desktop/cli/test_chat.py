import os
import signal
import subprocess
import sys
import time
from functools import partial

import pexpect
import pytest

from board import cards
from board.statuses import Status
from tests.support.scripted import Say, call
from tests.support.waiting import eventually, is_alive, pids_in


@pytest.fixture
def terminal():
    started = []

    def start(*arguments):
        command = ["-P", "-m", "hermes_desktop", "chat", *map(str, arguments)]
        variables = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        hangs_up = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # Also when the tests run under nohup.
        started.append(
            pexpect.spawn(sys.executable, command, env=variables, encoding="utf-8", timeout=30, preexec_fn=hangs_up)
        )
        started[-1].expect_exact("ends the chat")
        return started[-1]

    yield start
    for each in started:
        each.close(force=True)


def type_in(chat, keys, then):
    chat.expect_exact("\x1b[?2004h")  # The prompt has the keyboard.
    chat.send(keys + "\r")
    chat.expect_exact(then)


def end(chat):
    chat.expect_exact("\x1b[?2004h")
    chat.sendeof()
    chat.expect(pexpect.EOF)
    assert chat.wait() == 0 and "Traceback" not in chat.before


def said(request):
    return [each["content"] for each in request["messages"][2:]]


def test_a_chat_streams_is_interrupted_resumed_and_found(terminal, model, cli, store):
    model.script = ["Hello there.", Say("Pelicans can hold", hold=model.hold()), "Eleven litres.", "Still eleven."]
    chat = terminal()
    type_in(chat, "ello\x01H", "Hello there.")  # Ctrl+A goes to the start of the line.
    type_in(chat, "Tell me of the pelican's pouch", "can hold")
    chat.sendintr()
    chat.expect_exact("Interrupted.")
    type_in(chat, "/usage", "tokens")
    end(chat)
    [card] = cli.json("list", "--kind", "chat")
    assert (card["title"], card["status"]) == ("Hello", "done") and f"--resume {card['id']}" in chat.before

    chat = terminal("--resume", card["id"])
    chat.expect_exact("> Tell me of the pelican's pouch")
    type_in(chat, "How much?", "Eleven litres.")
    type_in(chat, "\x1b[A", "Still eleven.")  # Up brings back the last line.
    end(chat)
    assert said(model.requests[-1])[2:] == [
        "Pelicans can hold [Interrupted]",
        "How much?",
        "Eleven litres.",
        "How much?",
    ]
    assert model.requests[-1]["messages"][:4] == model.requests[1]["messages"]
    assert [each["card"] for each in cli.json("search", "pouch")] == [card["id"]]


def test_approvals_and_questions_are_answered_in_place(terminal, model, folder, store):
    (folder / "old").mkdir()
    sleep = call("terminal", command="echo $$ > pid; sleep 60")
    model.script = [
        call("terminal", command="rm -rf old"),
        call("clarify", question="Next?", choices=["A", "B"]),
        sleep,
    ]
    chat = terminal("--dir", folder, "--toolsets", "terminal,clarify")
    type_in(chat, "Clean up", "Allow it? y or n")
    assert (folder / "old").exists()
    type_in(chat, "y", "2. B")
    type_in(chat, "2", "sleep 60")
    [pid] = pids_in(folder / "pid", 1)
    chat.kill(signal.SIGINT)
    chat.expect_exact("Interrupted.")
    eventually(lambda: not is_alive(pid))
    assert not (folder / "old").exists() and said(model.requests[-1])[-1] == "B"
    type_in(chat, "/card Sweep the yard", "Added #2 to Backlog")
    type_in(chat, "/run 2", "It waits in Ready until")
    type_in(chat, "/stop 2", "Stopped #2")
    type_in(chat, "/nonsense", "There is no command")
    type_in(chat, "/new", "A new chat begins.")
    end(chat)
    assert [cards.get(store, each).status for each in (1, 2)] == [Status.DONE, Status.BACKLOG]
    assert cards.get(store, 2).folder == str(folder)


def test_one_question_prints_only_its_answer(cli, model, act):
    model.script = [call("todo", todos=[]), "Four.", call("clarify", question="Which?")]
    assert cli("chat", "-q", "Two and two?").stdout == "Four.\n"
    asked = cli("chat", "-q", "And then?", "--resume", 1)
    assert (asked.returncode, asked.stdout) == (1, "") and "Which?" in asked.stderr
    assert cli.json("chat", "-q", "Again")["result"] == "Four."
    assert "Four." in cli("chat", input="Piped in\n").stdout
    for bad, cause in ((["--resume", act.add("Task").id], "not a chat"), (["-q", " "], "empty"), (["--json"], "-q")):
        assert (refused := cli("chat", *bad)).returncode == 2 and cause in refused.stderr


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_closing_the_terminal_ends_the_chat_and_its_command(terminal, model, folder, store, number):
    model.script = [call("terminal", command="echo $$ > pid; sleep 60")]
    chat = terminal("--dir", folder)
    type_in(chat, "Wait", "sleep 60")
    [pid] = pids_in(folder / "pid", 1)
    chat.kill(number)
    chat.expect(pexpect.EOF)
    assert chat.wait() == 130 and not is_alive(pid) and cards.get(store, 1).status is Status.DONE


def test_ctrl_c_does_not_wait_for_piped_input(spawn, model):
    def as_in_a_terminal():  # Tests that run as a background job inherit an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    chat = spawn("chat", preexec_fn=as_in_a_terminal, **pipes)
    chat.stdin.buffer.write(b"Caf\xe9\n/usage\n")
    chat.stdin.flush()
    assert chat.stdout.readline() == "Done.\n" and "tokens" in chat.stdout.readline()
    time.sleep(1)  # Until it reads again, Ctrl+C only interrupts the turn.
    chat.send_signal(signal.SIGINT)
    assert chat.wait(10) == 130 and "Fatal" not in chat.stderr.read()
