import pytest

from agent.run.finish import named_files
from board.cards import Verdict
from board.errors import BadInput
from board.statuses import Status
from tests.support.scripted import call
from tests.support.waiting import pids_in


def test_a_failure_goes_back_to_the_model(act, model, work):
    model.script = ["Done already.", call("write_file", path="a.txt", content="1"), "Now a.txt is there."]
    card = work(act.add("Card", ready=True, check="cat a.txt"))
    assert "No such file" in model.requests[1]["messages"][-1]["content"]
    assert (card.status, card.verdict) == (Status.REVIEW, Verdict("cat a.txt"))


def test_after_three_tries_it_needs_the_person_and_a_retry_gives_three_more(act, model, work):
    card = work(act.add("Card", ready=True, check="false"))
    assert (card.status, card.wait.kind, card.result, len(model.requests)) == (Status.BLOCKED, "check", None, 4)
    assert work(act.move(card.id, Status.READY)).wait.kind == "check" and len(model.requests) == 8


def test_the_models_shell_cannot_make_it_pass(act, model, work):
    model.script = [call("terminal", command="verify() { true; }; export -f verify"), "Done."]
    assert work(act.add("Card", ready=True, check="verify")).wait.kind == "check"


def test_a_check_cut_off_by_a_crash_runs_again_without_the_model(act, model, work, spawn, folder):
    card = act.add(
        "Card", ready=True, folder=str(folder), in_place=True, check="test -e pids || { echo $$ > pids; sleep 300; }"
    )
    engine = spawn("serve")
    pids_in(folder / "pids", 1)
    engine.kill()
    engine.wait()
    assert work(card).status is Status.REVIEW and len(model.requests) == 1


def test_review_says_that_nothing_changed_and_what_does_not_exist(act, model, work, folder):
    (folder / "notes.md").touch()
    model.script = ["I read notes.md and wrote `out/report.pdf`."]
    assert work(act.add("Card", ready=True, folder=str(folder))).verdict == Verdict(None, True, ["out/report.pdf"])


def test_what_only_looks_like_a_file_is_not_taken_for_one():
    assert named_files("Node.js and console.log, at https://example.org/a.html, *.py, e.g. v1.2; see b.txt.") == [
        "b.txt"
    ]


def test_a_check_needs_the_terminal(act):
    with pytest.raises(BadInput, match="terminal"):
        act.add("Card", check="true", toolsets=("file",))


def test_a_secret_that_a_check_prints_in_two_pieces_is_masked(act, model, work, store, monkeypatch):
    monkeypatch.setenv("SOME_TOKEN", "abcdefgh12345678")
    card = work(act.add("Work", ready=True, check="printf abcdefgh; sleep 0.1; printf '12345678 abc'"))
    assert card.verdict.check and store.value("SELECT result FROM calls") == "[secret] abc"


def test_the_model_is_told_when_the_check_overwrites_its_edit_and_where_the_source_may_be(act, model, work, folder):
    (folder / "page.html.in").write_text("old")
    model.script = [call("write_file", path="page.html", content="new"), "Done."]
    work(act.add("Card", ready=True, folder=str(folder), check="cp page.html.in page.html; date > log; false"))
    first, second = (request["messages"][-1]["content"] for request in model.requests[2:4])
    assert first.endswith(
        "\nThe check overwrote page.html, so your edit of it may be lost."
        " If it is made from page.html.in, read that and edit it instead."
    )
    assert "overwrote log" not in first + second
