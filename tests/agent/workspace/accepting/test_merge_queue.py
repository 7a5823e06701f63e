import json
import signal
import subprocess
import sys
import threading

import pytest

from agent.actions.cards import Actions
from agent.workspace.accepting.queue import Worker
from agent.workspace.copies import git, project_check
from board import cards
from board.cards import copies, merge_queue
from board.cards.merge_queue import Options
from board.errors import BadInput, Problem
from board.statuses import Status
from hermes_desktop.wording import card_wording
from tests.support.decoys import put
from tests.support.repository import LINES, change
from tests.support.scripted import call
from tests.support.waiting import eventually

NOT_BOTH = "! { test -e one && test -e two && echo clash; }"


def refused(act, card, options=None, match=None):
    with pytest.raises(Problem, match=match):
        act.accepting.accept(card.id, options)
    return cards.get(act.store, card.id)


@pytest.mark.parametrize("backend", ["local", "sandbox"])
def test_two_cards_that_pass_alone_do_not_both_land(backend, run, act, repo, again, model, home, request):
    if backend == "sandbox":
        request.getfixturevalue("sandboxed")
    one, two = (run(f"touch {name}", check=NOT_BOTH) for name in ("one", "two"))
    act.approve(one.id)
    before = repo.everything()
    two = refused(act, two, match="fails once it is combined")
    assert (two.status, two.refusal) == (Status.REVIEW, "check") and repo.everything() == before
    assert not list(home.root.glob("*/accepting-*"))
    assert again(two, "mv two three").refusal is None and "clash\\n[exit 1]" in str(model.requests[-2])
    assert act.approve(two.id).commit == repo("rev-parse", "HEAD") and (repo / "three").exists()


def test_the_same_in_a_plain_folder_and_past_it_by_force(plain, act, folder):
    one, two = (plain(f"touch {name}", check=NOT_BOTH) for name in ("one", "two"))
    act.approve(one.id)
    assert refused(act, two).refusal == "check" and not (folder / "two").exists()
    assert "without its check" in act.accepting.accept(two.id, Options(force=True)).delivery
    assert (folder / "two").exists()


def test_the_check_is_skipped_only_for_exactly_the_files_that_passed(run, act, repo, tmp_path, board):
    board(check=f"echo >> {tmp_path}/runs")
    act.approve(run("touch one").id)
    assert (tmp_path / "runs").read_text() == "\n"
    card = run("touch two")
    repo.commit("Mine", mine="")
    act.approve(card.id)
    assert (tmp_path / "runs").read_text() == "\n" * 3


def test_an_empty_folder_cannot_make_the_check_pass(run, act):
    assert refused(act, run("mkdir out; touch one", check="test ! -e one || test -d out")).refusal == "check"


@pytest.mark.parametrize("hack", ["node_modules/kit/ok", "build/ok"])
def test_what_is_not_delivered_cannot_make_the_check_pass(hack, run, act, repo, sandboxed, board):
    repo.commit("Ignore", **{".gitignore": "node_modules/\nbuild/\n"})
    put(repo / "node_modules/kit/index.js", "")
    card = run(f"touch one; mkdir -p build; touch {hack}", check=f"test ! -e one || test -e {hack}")
    said = " ".join(line for line, _ in card_wording.findings(card))
    assert ("on fresh dependencies" in said) == ("node_modules" in hack) and refused(act, card).refusal == "check"
    board(set_up=f"mkdir -p build; touch {hack}")
    assert act.approve(card.id).accepted and not (repo / hack).exists()


def test_a_check_that_already_fails_is_named_as_such(run, act, repo):
    card = run("touch one", check="test ! -e broken")
    repo.commit("Mine", broken="")
    assert refused(act, card, match="already does without this card").refusal == "check_unusable"


def test_a_test_that_the_card_adds_says_nothing_of_the_base(run, act, repo):
    card = run("echo test -e b.txt > its.sh", check="sh its.sh")
    repo("rm", "-q", "b.txt")
    assert refused(act, card).refusal == "check"


def test_a_refusal_after_a_crash_takes_back_what_was_written(run, act, repo, monkeypatch):
    card, start = run(f"touch one; {change(1, 'its')}", check=NOT_BOTH), git.run
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(git, "run", lambda argv, *rest: sys.exit() if "-m" in argv else start(argv, *rest))
        act.approve(card.id)
    put(repo / "two", "")
    assert refused(act, card).refusal == "check" and repo.status() == ["?? two"]


def test_a_commit_that_passes_only_with_uncommitted_work_is_not_made(run, act, repo):
    put(repo / "helper", "")
    card = act.approve(run("touch user", check="test ! -e user || test -e helper").id)
    assert "passes only with your uncommitted work" in card.delivery and card.commit is None
    assert repo.subjects() == ["First"] and (repo / "user").exists()


def test_a_commit_made_during_the_check_is_checked_too(run, act, repo, tmp_path):
    sneak = f"cd {repo.folder} && touch two && git add two && git commit -qm Meanwhile"
    card = run("touch one", check=f"{NOT_BOTH} && if rm {tmp_path}/now 2>&-; then {sneak}; fi")
    repo.commit("Mine", mine="")
    put(tmp_path / "now", "")
    assert refused(act, card).refusal == "check" and repo.subjects()[0] == "Meanwhile"


@pytest.mark.parametrize("how", ["check", "gave_up"])
def test_a_failed_card_takes_an_override_even_after_it_was_stopped(how, act, model, work, repo, cli):
    ending = "Done." if how == "check" else call("kanban_block", reason="No")
    model.script = [call("write_file", path="half", content=""), ending]
    card = work(act.add("Work", ready=True, folder=str(repo.folder), check="false"))
    assert card.wait.kind == how and cli("approve", card.id).returncode == cli("move", card.id, "done").returncode != 0
    with pytest.raises(BadInput, match="Accept anyway"):
        act.move(act.move(card.id, Status.BACKLOG).id, Status.DONE)
    assert not (repo / "half").exists() and cli.json("approve", card.id, "--force")["status"] == "done"
    assert (repo / "half").exists()


def test_cards_go_in_the_order_of_accepting_and_a_kill_loses_none(run, store, repo, spawn, cli, tmp_path, home):
    check = f"if test -e {tmp_path}/slow; then touch {tmp_path}/began; sleep 60; fi"
    one, two = (run(f"touch {name}", title=name, check=check) for name in ("One", "Two"))
    repo.commit("Mine", mine="")
    put(tmp_path / "slow", "")
    approving = spawn("approve", two.id, stderr=subprocess.DEVNULL)
    eventually((tmp_path / "began").exists)
    assert Actions(store, delivers=False).approve(one.id).reason == "In the merge queue"
    assert cards.get(store, two.id).reason.startswith("Checking: if test")
    approving.send_signal(signal.SIGKILL)
    approving.wait()
    assert [card["status"] for card in cli.json("list")] == ["review"] * 2  # It does not wait for a check.
    (tmp_path / "slow").unlink()
    assert cli.json("approve", one.id)["commit"] and repo.subjects() == ["One", "Two", "Mine", "First"]
    assert not list(home.root.glob("*/accepting-*")) and not store.rows("SELECT * FROM commands")


def test_a_card_can_be_taken_out_of_the_queue_while_it_is_checked(run, store, act, repo, tmp_path):
    card = run("touch one", check=f"if test -e mine; then touch {tmp_path}/began; sleep 60; fi")
    repo.commit("Mine", mine="")
    Actions(store, delivers=False).approve(card.id)
    (worker := threading.Thread(target=store.run_and_close, args=[lambda _: Worker(store).finish()])).start()
    eventually((tmp_path / "began").exists)
    act.accepting.cancel(card.id)
    worker.join(30)
    card = cards.get(store, card.id)
    assert (card.status, card.warning) == (Status.REVIEW, None) and not (repo / "one").exists()
    assert not (worker.is_alive() or merge_queue.card_ids(store))


def test_the_checks_output_is_masked(run, act, repo, store):
    put(repo / ".env", f"API_TOKEN={(token := 'k3J9xQ7pL2mN8vB4zR6t')}\n")
    card = run("touch one", check=f"test ! -e mine || ! cat {repo.folder}/.env")
    repo.commit("Mine", mine="")
    refused(act, card)
    assert "API_TOKEN=" in (printed := copies.find(store, card.id).refusal_output) and token not in printed


def test_the_base_is_fixed_when_a_card_is_queued_and_can_be_changed(act, model, work, repo, board):
    model.script = [call("terminal", command="ls > seen"), "Done."]
    card = act.add("Work", ready=True, folder=str(repo.folder))
    repo("branch", "release")
    repo("switch", "-qc", "other")
    repo.commit("Other", other="")
    assert work(card).base == "main"
    with pytest.raises(BadInput, match=r"no branch “nope”.*release"):
        act.edit(card.id, base="nope")
    act.approve(act.edit(card.id, base="release").id)
    assert [len(repo.subjects(name)) for name in ("main", "release")] == [1, 2] and not repo.status()
    assert "other" not in repo("show", "release:seen")
    board(base="release")
    assert act.add("Next", ready=True, folder=str(repo.folder)).base == "release"


def test_the_person_writes_the_message_and_leaves_files_out(run, repo, cli):
    card = run(f"{change(1, 'its')}; git commit -qam Its; mkdir notes; touch notes/x new")
    wrong = cli("approve", card.id, "--without", "nope")
    assert wrong.returncode == 1 and "nope is not among" in wrong.stderr
    told = cli.json("approve", card.id, "--message", "Mine\n\nWhy", "--without", "notes/", "--without", "a.txt")
    assert repo("log", "--format=%B", "--name-only", "-1").split() == ["Mine", "Why", "new"]
    assert (repo / "a.txt").read_text() == LINES and "Left out: notes, a.txt" in told["delivery"] and not repo.status()


@pytest.mark.parametrize(
    ("history", "report", "subject"),
    [
        (["fix(api): drop it", "feat: add it", "docs: say it"], "Done.", "fix: mend the crash"),
        (["fix(api): drop it", "feat: add it"], "Done.\n\nCommit: `fix(io): close files`", "fix(io): close files"),
        (["net: Drop it.", "disk: Add it."], "Done.", "src: Mend the crash."),
        (["Drop it", "Add it"], "Done.\n**Commit:** close files", "Close files"),
        (["Drop it", "Add it"], "Commit: none (left for review)", "Mend the crash"),
    ],
)
def test_the_default_message_is_in_the_repositorys_style(history, report, subject, act, model, work, repo):
    for number, earlier in enumerate(history):
        repo.commit(earlier, **{str(number): ""})
    model.script = [call("write_file", path="src/x", content=""), report]
    act.approve(work(act.add("Mend the crash", ready=True, folder=str(repo.folder))).id)
    assert repo.subjects()[0] == subject and history[-1] in str(model.requests[0])


def test_a_boards_check_is_for_cards_in_its_folder(act, board, folder, tmp_path, cli):
    put(folder / "package.json", json.dumps({"scripts": {"test": "vitest run"}}))
    assert cli.json("board", "set", "Home", "--dir", folder)["suggested_check"] == "npm test"
    board(check="make")
    added = [act.add("A"), act.add("B", check="own"), act.add("C", folder=str(tmp_path))]
    assert [card.check_to_run for card in added] == ["make", "own", None]


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"Makefile": "all:\ntest: all\n", "go.mod": ""}, "make test"),
        ({"package.json": '\ufeff{"scripts": {"test": "x"}}', "pnpm-lock.yaml": ""}, "pnpm test"),
        ({"package.json": '{"scripts": {"test": "echo no test specified"}}'}, None),
        ({"package.json": "[", "tests/test_a.py": ""}, "pytest"),
        ({"Cargo.toml": ""}, "cargo test"),
    ],
)
def test_a_check_is_worked_out_from_the_project(files, command, folder):
    for name, text in files.items():
        put(folder / name, text)
    assert project_check.suggest(str(folder)) == command
