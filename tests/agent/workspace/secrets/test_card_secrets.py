"""A project's secrets, in a plain folder and in a clone, under default settings. Every key here is made up."""

import re
import subprocess
import time
from pathlib import Path

import pytest

from agent.config import config_file
from agent.workspace.secrets import discovery
from board.cards import boards, run_state, secret_files
from board.statuses import Status
from tests.support.decoys import put, user_home
from tests.support.repository import Repository
from tests.support.scripted import call, results
from tests.support.waiting import eventually

KEY = "sk_live_madeup1234567890abcdef"
ENV = f"STRIPE_KEY={KEY}\nDB_PASSWORD=postgres\nPORT=3000\n"
IS_REAL = "grep -c madeup .env"


def sh(command, **more):
    return call("terminal", command=command, **more)


@pytest.fixture(autouse=True)
def _sandboxed(tmp_path, monkeypatch, home, model, folder):
    user_home(tmp_path, monkeypatch)
    config_file.change(home, {"terminal.backend": None})
    put(folder / ".env", ENV)
    pick = model.pick
    model.pick = lambda script, request: step(request) if callable(step := pick(script, request)) else step


@pytest.fixture(params=["in place", "folder", "clone", "clone that does not ignore it"])
def project(request, folder, act, store, use):
    put(folder / "db.py", "import postgres\n")
    use.in_place = request.param == "in place"
    act.boards.set_up_board(boards.every(store)[0], in_place=use.in_place)
    if "clone" in request.param:
        Repository(folder).commit(
            "Second", **{"db.py": "import postgres\n", ".gitignore": ".env\n" * (request.param == "clone")}
        )
    return folder


def placeholder(request):
    return re.search(r"secret-placeholder-[0-9a-f]+", str(request))[0]


def test_nothing_sees_the_value_and_the_card_says_so(use, project, model, home, cli):
    put(project / "deep" / "er" / "id_rsa", f"-----BEGIN PRIVATE KEY-----\n{KEY}2\n-----END PRIVATE KEY-----\n")
    told = use(
        call("read_file", path=".env"),
        call("search_files", pattern="STRIPE"),
        sh("cat .env deep/er/id_rsa | rev; git log -p --all 2>&- | rev; ln .env hard 2>&-; rev hard 2>&-; rm -f hard"),
        sh("cat db.py"),
    )
    assert re.fullmatch(r"STRIPE_KEY=secret-placeholder-\w+\nDB_PASSWORD=secret-placeholder-\w+\nPORT=3000", told[0])
    assert "each secret-placeholder-… stands for a real secret" in str(model.requests[0])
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
    assert (
        cli("reject", use.card.id, "--contested", "overwrite").returncode == 0 and (folder / ".env").read_text() == ENV
    )


@pytest.mark.parametrize(
    "edit", ["s/STRIPE_KEY=.*/STRIPE_KEY=[secret]/", "s/DB_PASSWORD/NAME/", "s/-[0-9a-f]*$/-00000000/", "/STRIPE/d"]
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


def test_a_build_with_a_placeholder_is_put_back_whole(act, model, work, folder):
    put(folder / "dist" / "old.js", "the person's build")
    card = work(
        act.add(
            "Card",
            ready=True,
            folder=str(folder),
            in_place=True,
            check="rm dist/*; (seq 300000; cat .env) > dist/new.js",
        )
    )
    assert card.status is Status.REVIEW and card.warning == "Put back, as they held placeholders for secrets: dist"
    assert [path.read_text() for path in (folder / "dist").iterdir()] == ["the person's build"]


def test_no_other_file_is_ever_put_back(use, folder):
    put(folder / "notes.md", "the person's\n")
    use(sh("echo work >> notes.md; cat .env >> notes.md"))
    assert use.card.status is Status.BLOCKED and (folder / "notes.md").read_text().startswith("the person's\nwork\n")


def test_git_neither_commits_a_stand_in_nor_writes_one_over_the_real_file(use, folder, store):
    told = use(
        sh("git init -q; touch a; git add -A; git commit -qm One; git ls-files; git add -f .env; git commit -qm Two")
    )
    use(sh("git stash; git checkout HEAD -- .env; true"))
    assert told == ["a"] and (folder / ".env").read_text() == ENV
    assert secret_files.of(store, use.card) == {".env": "placeholders"}


def test_a_key_that_a_nested_repository_tracks_is_left_as_it_is(use, folder):
    (folder / "inner").mkdir()
    Repository(folder / "inner").commit("Fixture", **{"test.key": f"{KEY}5"})
    assert use(sh("git -C inner status --short")) == ["(no output)"]


def test_asking_git_about_a_file_runs_nothing_that_its_settings_name(folder, tmp_path):
    git = Repository(folder)
    git("update-index", "--add", "--cacheinfo", f"100644,{'1' * 40},.env")
    for name, value in {"url": ".", "promisor": "true", "uploadpack": f"touch {tmp_path}/sprung; false"}.items():
        git("config", f"remote.origin.{name}", value)
    discovery.is_tracked(folder / ".env")
    assert not (tmp_path / "sprung").exists()


def test_a_linked_file_can_be_edited(use, folder):
    (folder / "web").mkdir()
    (folder / "web" / ".env").symlink_to("../.env")
    assert "madeup"[::-1] not in use(sh("echo MORE=1 >> .env; rev web/.env"))[0]
    assert (folder / ".env").read_text() == f"{ENV}MORE=1\n"


def test_what_the_card_wrote_does_not_make_a_password_an_ordinary_word(act, model, work, folder):
    put(folder / ".env", "DB_PASSWORD=Correct-Horse-77\n")
    model.script = [sh("cp .env resolved.conf"), "Done.", sh("cat .env"), "Done again."]
    act.access.give_secrets((card := act.add("Card", folder=str(folder), in_place=True)).id)
    for _ in range(2):
        work(act.move(card.id, Status.READY))
    assert results(model.requests[-1])[-1] == "DB_PASSWORD=[secret]"


def test_the_file_that_a_set_up_command_makes_is_the_cards(use, act, store, folder):
    (folder / ".env").unlink()
    Repository(folder).commit("Example", **{".env.example": "DB_PASSWORD=devpassword\n"})
    act.boards.set_up_board(boards.every(store)[0], set_up="cp .env.example .env")
    use.in_place = False
    assert use(sh("cat .env")) == ["DB_PASSWORD=devpassword"]


def test_a_deep_file_that_the_person_adds_between_commands_is_the_persons(use, folder):
    def save(request):
        put(folder / "api" / ".env", f"TOKEN={KEY}6\n")
        time.sleep(0.1)
        return sh("true")

    assert "placeholder" in use(sh("true"), save, sh("cat api/.env"))[-1]


def test_a_granted_folders_secrets_and_a_remotes_token_are_masked(act, model, work, home, folder, tmp_path):
    config_file.change(
        home, {"profiles.dev.folders": [str(put(tmp_path / "lib" / ".env", f"A_KEY=x{KEY[::-1]}").parent)]}
    )
    Repository(folder)("remote", "add", "origin", "https://pat:token-madeup@git.invalid/a")
    model.script = [sh("cat ../lib/.env; git remote get-url origin"), "Done."]
    work(act.add("Card", ready=True, folder=str(folder), profile="dev", in_place=True))
    assert results(model.requests[-1]) == ["A_KEY=[secret]https://pat:[secret]@git.invalid/a"]


def test_a_clone_with_a_placeholder_does_not_reach_review_but_its_build_does_not_count(use, folder):
    Repository(folder)
    use.in_place = False
    use(sh("cp .env copied.txt; mkdir build; cp .env build/app.js"))
    assert use.card.status is Status.BLOCKED and "placeholders for secrets in copied.txt;" in use.card.reason


def test_a_mask_that_a_command_writes_into_source_is_caught_and_a_public_id_is_not_masked(use, folder, model):
    public = "0x5FbDB2315678afecb367f032d93F642f64180aa3"
    put(folder / ".env", f"{ENV}CONTRACT={public}\n")
    Repository(folder).commit("Second", **{"settings.js": f"{public}\n{KEY}\n", "notes.md": "[secret]\n"})
    told = use(sh("cat settings.js"), sh(f"printf '{public}\\n[secret]\\n' > settings.js; echo more >> notes.md"))
    assert told[0] == f"{public}\n[secret]" and "placeholders for secrets in settings.js;" in use.card.reason


def test_a_file_that_the_card_began_and_the_person_filled_in_is_the_persons(act, model, work, project):
    (project / ".env").unlink()
    model.script = [
        sh("echo DB_PASSWORD=changeme > .env"),
        call("clarify", question="Fill it in"),
        sh("rev .env"),
        "Done.",
    ]
    card = work(act.add("Card", ready=True, folder=str(project)))
    Path(card.workspace, ".env").write_text("DB_PASSWORD=Correct-Horse-77\n")
    work(act.comment(card.id, "Done"))
    assert "placeholder"[::-1] in results(model.requests[-1])[-1]


def test_a_key_that_the_person_replaces_reaches_the_clone_and_neither_is_shown(act, model, work, store, folder):
    Repository(folder)
    act.boards.set_up_board(boards.every(store)[0], copied=[".env"])
    model.script = [call("clarify", question="It has expired"), sh("cat .env; grep -c fedcba .env"), "Done."]
    card = work(act.add("Card", ready=True, folder=str(folder), in_place=True))
    put(folder / ".env", ENV.replace("abcdef", "fedcba"))
    work(act.comment(card.id, "Replaced"))
    assert results(model.requests[-1])[-1].endswith("\n1") and "madeup" not in str(model.requests)


def test_variables_from_the_file_follow_the_grant_and_are_stored_as_placeholders(act, model, work, store, project):
    put(project / ".env", "API_KEY='made$up-12345'\n")
    ask, length = call("clarify", question="So?"), sh("echo ${#API_KEY}")
    model.script = [sh("set -a; . ./.env"), length, ask, length, sh("COPY=$API_KEY"), ask, sh("echo ${#COPY}"), "Done."]
    card = work(act.add("Card", ready=True, folder=str(project)))
    act.access.give_secrets(card.id)
    work(act.comment(work(act.comment(card.id, "Given")).id, "Go on"))
    assert [told for told in results(model.requests[-1]) if told.isdigit()] == ["27", "13", "13"]
    assert "12345" not in str(run_state.get(store, card.id, "shell"))


def test_a_builds_copy_can_be_cleaned_and_a_servers_own_key_is_left_alone(use, folder):
    put(folder / "target" / "classes" / "test.p12", "binary")
    pem = "printf -- '-----BEGIN PRIVATE KEY-----\\n%s\\n-----END PRIVATE KEY-----' $RANDOM > key.pem"

    def once_it_is_there(request):
        eventually((folder / "key.pem").exists)
        return sh("rm target/classes/test.p12; grep -c placeholder key.pem; pgrep -c sleep")

    assert use(sh(f"sleep 0.3; {pem}; sleep 300", background=True), once_it_is_there)[1] == "0\n1"


def test_a_mask_is_not_written_to_a_file(use, act, store, folder):
    act.boards.set_up_board(boards.every(store)[0], copied=[".env"])
    told = use(sh("cat .env"), call("write_file", path="moved.txt", content="KEY=[secret]"))
    assert "nothing was written" in told[1] and not (folder / "moved.txt").exists()


def test_what_the_person_saves_in_mid_run_is_hidden_too(use, folder):
    def save(request):
        put(folder / "draft", ENV.replace("abcdef", "fedcba")).replace(folder / ".env")
        put(folder / ".env.local", f"TOKEN={KEY}3\n")
        return sh("cat .env .env.local | rev")

    assert use(sh("true"), save)[1].count("placeholder"[::-1]) == 3


def test_a_background_process_is_ended_when_a_save_uncovers_the_file(use, folder):
    def save(request):
        put(folder / "draft", ENV).replace(folder / ".env")
        return call("process", action="wait", session_id="p1")

    assert "the sandbox had to start again" in use(sh("sleep 300 &"), save)[1]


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
