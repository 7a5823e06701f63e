"""A project's secrets, in a plain folder and in a clone, under default settings. Every key here is made up."""

import re
import subprocess

import pytest

from agent.config import config_file
from board.cards import boards, secret_files
from board.statuses import Status
from tests.support.decoys import put, user_home
from tests.support.repository import Repository
from tests.support.scripted import call, results

KEY = "sk_live_madeup1234567890abcdef"
ENV = f"STRIPE_KEY={KEY}\nDB_PASSWORD=postgres\nPORT=3000\n"
IS_REAL = "grep -c madeup .env"


def sh(command):
    return call("terminal", command=command)


@pytest.fixture(autouse=True)
def _sandboxed(tmp_path, monkeypatch, home, model, folder):
    user_home(tmp_path, monkeypatch)
    config_file.change(home, {"terminal.backend": None})
    put(folder / ".env", ENV)
    pick = model.pick
    model.pick = lambda script, request: step(request) if callable(step := pick(script, request)) else step


@pytest.fixture(params=["folder", "clone", "clone that does not ignore it"])
def project(request, folder):
    put(folder / "db.py", "import postgres\n")
    if request.param != "folder":
        Repository(folder).commit(
            "Second", **{"db.py": "import postgres\n", ".gitignore": ".env\n" * (request.param == "clone")}
        )
    return folder


def placeholder(request):
    return re.search(r"secret-placeholder-\w+", str(request))[0]


def test_nothing_sees_the_value_and_the_card_says_so(use, project, model, home, cli):
    put(project / "deep" / "er" / "id_rsa", f"-----BEGIN PRIVATE KEY-----\n{KEY}2\n-----END PRIVATE KEY-----\n")
    told = use(
        call("read_file", path=".env"),
        call("search_files", pattern="STRIPE"),
        sh("cat .env deep/er/id_rsa | rev; git log -p --all 2>&- | rev; ln .env hard 2>&-; rev hard 2>&-; rm -f hard"),
        sh("cat db.py"),
    )
    assert re.fullmatch(r"STRIPE_KEY=secret-placeholder-\w+\nDB_PASSWORD=secret-placeholder-\w+\nPORT=3000", told[0])
    assert told[-1] == "import postgres" and "madeup"[::-1] not in told[2] and use.card.status is Status.REVIEW
    assert subprocess.run(["grep", "-rq", "madeup", home.root, "--exclude-dir=checkpoints"]).returncode == 1
    assert "madeup" not in str(model.requests) + cli("export").stdout + cli("search", "STRIPE_KEY").stdout
    assert cli.json("show", use.card.id)["secret_files"] == [
        {"path": path, "shown": "placeholders"} for path in (".env", "deep/er/id_rsa")
    ]
    assert cli("approve", use.card.id).returncode == 0 and (project / ".env").read_text() == ENV


@pytest.mark.parametrize("grant", ["card", "board", "profile"])
def test_a_grant_gives_commands_the_values_still_masked(act, model, work, store, home, project, grant):
    model.script = [sh(IS_REAL), call("clarify", question="May I?"), sh(f"{IS_REAL}; cat .env db.py"), "Done."]
    card = work(act.add("Card", ready=True, folder=str(project), profile="dev"))
    if grant == "card":
        act.access.give_secrets(card.id)
    elif grant == "board":
        act.boards.set_up_board(boards.every(store)[0], copied=[".env"])
    else:
        config_file.change(home, {"profiles.dev.files": [".env"]})
    card = work(act.comment(card.id, "Yes"))
    before, _, after = results(model.requests[-1])
    assert (
        before.startswith("0") and after == "1\nSTRIPE_KEY=[secret]\nDB_PASSWORD=postgres\nPORT=3000\nimport postgres"
    )
    assert secret_files.of(store, card) == {".env": "real"}


def test_a_grant_is_taken_back_from_the_command_line(act, model, work, project, cli):
    model.script = [sh(IS_REAL), "Done.", sh(IS_REAL), "Done again."]
    card = act.add("Card", folder=str(project))
    for flag in ("--real-secrets", "--no-real-secrets"):
        cli.json("edit", card.id, flag)
        work(act.move(card.id, Status.READY))
    assert [told[0] for told in results(model.requests[-1])] == ["1", "0"]


def test_in_place_an_edit_is_written_back_around_the_real_values_and_can_be_undone(use, folder, cli):
    use(call("patch", path=".env", old_string="3000", new_string="4000"), sh("echo DEBUG=1 >> .env"))
    assert (folder / ".env").read_text() == ENV.replace("3000", "4000") + "DEBUG=1\n" and use.card.files == 1
    assert cli("reject", use.card.id).returncode == 0 and (folder / ".env").read_text() == ENV


@pytest.mark.parametrize(
    "edit", ["s/STRIPE_KEY=.*/STRIPE_KEY=[secret]/", "s/DB_PASSWORD/NAME/", "s/-[0-9a-f]*$/-00000000/"]
)
def test_an_edit_that_would_lose_or_expose_a_value_is_undone(use, folder, model, edit):
    use(sh(f"edited=$(sed '{edit}' .env); echo \"$edited\" > .env"), sh("cat .env"))
    assert (folder / ".env").read_text() == ENV and "Your edit of .env was undone" in str(model.requests[-1])
    assert "postgres" not in str(model.requests)


def test_a_placeholder_is_kept_out_of_other_files(use, project, model):
    told = use(
        sh("cp .env copied.txt; cat .env"),
        lambda request: call("write_file", path="settings.py", content=f"KEY = '{placeholder(request)}'"),
        "Done too soon.",
        sh("rm copied.txt"),
    )
    assert "nothing was written" in told[1] and "is left in: copied.txt" in str(model.requests[-1])
    assert (use.card.status, use.card.result, use.card.files) == (Status.REVIEW, "Done.", 0)


def test_a_card_that_insists_on_a_placeholder_does_not_reach_review(use):
    use(sh("cp .env copied.txt"))
    assert use.card.status is Status.BLOCKED and "placeholders for secrets in copied.txt" in use.card.reason


def test_a_mask_is_not_written_to_a_file(use, act, store, folder):
    act.boards.set_up_board(boards.every(store)[0], copied=[".env"])
    told = use(sh("cat .env"), call("write_file", path="moved.txt", content="KEY=[secret]"))
    assert "nothing was written" in told[1] and not (folder / "moved.txt").exists()


def test_what_the_person_saves_in_mid_run_is_hidden_too(use, folder):
    def save(request):
        put(folder / "draft", ENV.replace("abcdef", "fedcba")).replace(folder / ".env")
        put(folder / ".env.local", f"TOKEN={KEY}3\n")
        return sh("cat .env .env.local | rev")

    _, told, server = use(sh("sleep 300 &"), save, call("process", action="poll", session_id="p1"))
    assert told.count("placeholder"[::-1]) == 3 and "the sandbox had to start again" in server


def test_a_cards_own_file_stays_as_it_wrote_it(act, model, work):
    model.script = [sh("echo SECRET=development > .env"), call("clarify", question="So?"), sh("cat .env"), "Done."]
    work(act.comment(work(act.add("Card", ready=True)).id, "Go on"))
    assert results(model.requests[-1])[-1] == "SECRET=development"


def test_a_file_that_git_tracks_is_left_as_it_is_and_masked(use, folder, store):
    Repository(folder).commit("Fixture", **{"test.env": f"TOKEN={KEY}4\n"})
    assert use(sh("git status --short; cat test.env; git show HEAD:test.env")) == ["TOKEN=[secret]\nTOKEN=[secret]"]
    assert secret_files.of(store, use.card) == {".env": "placeholders", "test.env": "exposed"}


def test_without_a_sandbox_the_values_are_masked(use, home, store):
    config_file.change(home, {"terminal.backend": "local"})
    assert use(call("read_file", path=".env")) == ["STRIPE_KEY=[secret]\nDB_PASSWORD=[secret]\nPORT=3000"]
    assert secret_files.of(store, use.card) == {".env": "exposed"}
