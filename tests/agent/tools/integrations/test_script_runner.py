import pytest

from agent.config import config_file
from board.db import events
from board.runs import changed_files
from board.statuses import Status
from tests.support.scripted import call
from tests.support.waiting import is_alive


@pytest.fixture
def script(use, folder):
    def run(code, toolsets="code_execution file terminal clarify todo", **more):
        return use(toolsets, call("execute_code", code=code, **more), folder=str(folder), in_place=True)[0]

    return run


@pytest.mark.parametrize("backend", ["local", "sandbox"])
def test_a_script_calls_the_cards_tools_and_only_what_it_prints_comes_back(backend, script, use, model, store, folder):
    config_file.change(store.home, {"terminal.backend": backend})
    (folder / "long.txt").write_text("".join(f"줄 {number} {'x' * 300}\n" for number in range(400)))
    said = script("""
import subprocess
from concurrent.futures import ThreadPoolExecutor
from hermes_tools import read_file, terminal, todo, write_file
noise = subprocess.Popen("for i in $(seq 50); do printf .; done", shell=True)
with ThreadPoolExecutor(4) as pool:
    texts = list(pool.map(read_file, ["long.txt"] * 4))
write_file("copy.txt", content=texts[0] + "\\n")
todo([{"content": "Count", "status": "completed"}])
noise.wait()
print(len(texts[3].splitlines()), terminal("echo 한글"))
""")
    assert said == "." * 50 + "400 한글" and "xxx" not in str(model.requests)
    assert (folder / "copy.txt").read_bytes() == (folder / "long.txt").read_bytes()
    assert changed_files.of(store, use.card.id) == {"copy.txt": "made"} and use.card.plan
    assert "From its script: Wrote copy.txt" in [each.data.get("text") for each in events.after(store, 0, use.card.id)]


def test_in_the_sandbox_a_script_cannot_write_outside(script, store, tmp_path):
    config_file.change(store.home, {"terminal.backend": "sandbox"})
    assert "FileNotFoundError" in script(f"open({str(store.home.state)!r})")
    script(f"open({str(tmp_path / 'decoy')!r}, 'w').close()")
    assert not (tmp_path / "decoy").exists()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "terminal('rm -r kept')",
            "permission (Asks to delete a whole folder), so it did not run; call terminal directly",
        ),
        ("clarify('Which?')", "call it directly"),
        ("read_file('nothing')", "ToolError"),
        ("read_file(colour='red')", "takes: path"),
        ("skills_list()", "NameError"),
        ("input()", "EOFError"),
        ("print(1 / 0)", 'File "script.py", line 2, in <module>\n    print(1 / 0)'),
    ],
)
def test_what_fails_is_told_to_the_model_and_the_run_goes_on(line, said, script, use, folder):
    (folder / "kept").mkdir()
    assert said in script(f"from hermes_tools import *\n{line}")
    assert use.card.status is Status.REVIEW and (folder / "kept").exists()


def test_a_script_that_overruns_is_ended_with_the_call_that_it_is_in(script, folder):
    said = script("from hermes_tools import *\nprint('begun')\nterminal('echo $$ > pid; sleep 60')", timeout=1)
    assert said == "begun\n[stopped after 1 s]" and not is_alive(int((folder / "pid").read_text()))


def test_it_is_off_until_it_is_turned_on_in_general_or_for_a_profile(cli):
    def is_on(*scope):
        return {each["name"]: each["enabled"] for each in cli.json("tools", "list", *scope)}["code_execution"]

    cli.json("tools", "enable", "code_execution", "--profile", "ops")
    assert [is_on(), is_on("--profile", "ops"), is_on("--profile", "dev")] == [False, True, False]
    cli.json("tools", "enable", "code_execution")
    assert [is_on("--profile", "dev"), is_on("--profile", "pkm"), is_on("--platform", "slack")] == [True, False, False]


def test_files_named_like_standard_modules_do_no_harm(use, folder):
    for name in ("token", "json", "mine"):
        (folder / f"{name}.py").write_text("ANSWER = 42")
    assert use("code_execution", call("execute_code", code="import mine; print(mine.ANSWER)"), folder=str(folder)) == [
        "42"
    ]
