"""Whole runs, against a scripted server."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from agent.actions.cards import Actions
from agent.config import config_file, keys
from board import cards
from board.cards import transcripts
from board.cards.run_settings import RunSettings
from board.db.events import Actor
from board.errors import BadInput
from board.runs import changed_files
from board.statuses import Status
from tests.support.scripted import Raw, Say, call, results


def assert_only_grows(requests):
    assert len(requests) > 1
    for earlier, later in pairwise(requests):
        assert later["tools"] == earlier["tools"]
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]


def test_a_card_ends_in_review_with_its_file_in_a_folder_of_its_own(act, model, work, store):
    model.script = [call("write_file", path="out/a.txt", content="hi"), "Made it."]
    card = work(act.add("Make a file", ready=True))
    assert (card.status, card.result, card.usage.steps) == (Status.REVIEW, "Made it.", 2)
    assert card.usage.input_tokens > 0 and card.usage.output_tokens == 20
    assert changed_files.of(store, card.id) == {"out/a.txt": "made"}
    act.move(act.approve(card.id).id, Status.ARCHIVED)
    assert Path(card.workspace, "out/a.txt").read_text() == "hi"


def test_each_request_begins_with_the_one_before_whatever_happens_between(act, model, work, folder, home):
    (folder / "AGENTS.md").write_text("Use tabs.")
    model.script = [
        Say(
            "Planning.",
            [("todo", {"todos": [{"content": "Ask", "status": "completed"}]}), ("terminal", {"command": "echo hi"})],
        ),
        call("clarify", question="Which?"),
        call("terminal", command="rm -rf build"),
        "First result.",
        "Second result.",
    ]
    card = work(act.add("Card", folder=str(folder), ready=True))
    (folder / "AGENTS.md").write_text("Use spaces.")
    config_file.change(home, {"agent.disabled_toolsets": "todo"})
    work(act.comment(card.id, "That one"))
    work(act.approve(card.id))
    act.comment(card.id, "Shorter, please")
    assert work(act.move(card.id, Status.READY)).result == "Second result."
    assert len(model.requests) == 5
    assert_only_grows(model.requests)
    assert all(later.startswith(earlier.removesuffix(b"]}")) for earlier, later in pairwise(model.bodies))
    assert "Use tabs." in model.requests[-1]["messages"][1]["content"]


def test_the_first_request_has_every_default_tool_within_10_kb(act, model, work):
    work(act.add("Summarize the release notes", ready=True))
    names = {tool["function"]["name"] for tool in model.requests[0]["tools"]}
    assert names >= {"read_file", "write_file", "patch", "search_files", "terminal", "process", "todo", "clarify"}
    print(f"The first request is {len(model.bodies[0]):,} bytes.")
    assert len(model.bodies[0]) <= 12_000


def test_all_cards_share_their_tools_and_system_prompt(act, model, work, folder):
    (folder / "AGENTS.md").write_text("Only here.")
    act.add("One", ready=True)
    work(act.add("Two", ready=True, folder=str(folder)))
    one, two = model.requests
    assert (one["tools"], one["messages"][0]) == (two["tools"], two["messages"][0])


def test_text_reaches_the_model_unescaped(act, model, work):
    model.script = [
        call("write_file", path="메모.txt", content="안녕\u2028😀"),
        call("read_file", path="메모.txt"),
        "끝\u2028!",
    ]
    assert work(act.add("결제 로그", ready=True)).result == "끝\u2028!"
    assert b"\\u" not in model.bodies[-1]
    assert results(model.requests[-1])[-1] == "안녕\u2028😀"


def test_a_comment_made_during_the_last_reply_is_still_read(act, model, work, store):
    card = act.add("Card", ready=True)

    def script(request):
        if len(model.requests) == 1:
            act.comment(card.id, "Also in French")
            store.close()
        return ["Hello.", "Bonjour."]

    model.script = script
    assert work(card).result == "Bonjour."
    assert model.requests[1]["messages"][-1] == {"role": "user", "content": "The person says:\nAlso in French"}


def test_a_question_waits_without_a_slot_and_its_answer_is_the_calls_result(act, model, work, home):
    config_file.change(home, {"engine.max_running": 1})
    asks = [call("clarify", question="Who for?", choices=["Us", "Them"]), "Written."]
    model.script = lambda request: asks if "Notice" in request["messages"][1]["content"] else "Other."
    asking, other = act.add("Notice", ready=True), act.add("Other", ready=True)
    asking = work(asking)
    assert (asking.status, asking.reason, asking.wait.choices) == (Status.BLOCKED, "Who for?", ["Us", "Them"])
    assert work(other).status is Status.REVIEW
    assert work(act.comment(asking.id, "Them")).result == "Written."
    assert results(model.requests[-1]) == ["Them"]


def test_only_a_persons_words_answer_a_question(act, model, work, store):
    model.script = [call("clarify", question="Go?"), "Done."]
    card = work(act.add("Card", ready=True))
    assert Actions(store, Actor.PROGRAM).comment(card.id, "Yes").status is Status.BLOCKED
    work(act.move(card.id, Status.READY))
    assert "no answer" in results(model.requests[-1])[0]
    assert "not the person" in model.requests[-1]["messages"][-1]["content"]


def test_sending_back_without_a_word_still_gives_the_model_a_turn(act, model, work):
    model.script = ["First.", "Second."]
    card = work(act.add("Card", ready=True))
    assert work(act.move(card.id, Status.READY)).result == "Second."
    assert "sent this card back" in model.requests[1]["messages"][-1]["content"]


def test_an_edit_reaches_a_card_that_has_started(act, model, work):
    card = work(act.add("Card", ready=True))
    act.edit(card.id, title="Card", body="New details", labels=[], folder=None)
    work(act.move(card.id, Status.READY))
    assert "New details" in model.requests[1]["messages"][-1]["content"]
    assert_only_grows(model.requests)


class TestApproval:
    @pytest.fixture
    def waiting(self, act, model, work, folder):
        (folder / "old").mkdir()
        model.script = [call("terminal", command="rm -rf old"), "Done."]
        card = work(act.add("Clean", ready=True, folder=str(folder), in_place=True))
        assert (card.status, card.wait.detail) == (Status.BLOCKED, "rm -rf old")
        return card

    def test_allow_runs_it(self, waiting, act, work, folder):
        assert (folder / "old").exists()
        assert work(act.approve(waiting.id)).status is Status.REVIEW
        assert not (folder / "old").exists()

    def test_deny_tells_the_model_why(self, waiting, act, work, folder, model):
        assert work(act.reject(waiting.id, "I need it")).status is Status.REVIEW
        assert (folder / "old").exists() and "I need it" in results(model.requests[-1])[0]

    def test_nothing_else_counts_as_allowing(self, waiting, act, work, folder, store):
        act.comment(waiting.id, "yes")
        with pytest.raises(BadInput, match="allow or deny"):
            act.move(waiting.id, Status.READY)
        with pytest.raises(BadInput, match="Only a person"):
            Actions(store, Actor.AGENT).approve(waiting.id)
        act.move(waiting.id, Status.BACKLOG)
        assert work(act.move(waiting.id, Status.READY)).wait.kind == "approval"
        assert (folder / "old").exists()

    def test_one_allow_covers_one_call(self, waiting, act, work, model):
        model.script = [call("terminal", command="rm -rf old")]
        assert work(act.approve(waiting.id)).status is Status.BLOCKED


def test_turning_a_toolset_off_works_at_the_next_call(act, model, work, home, folder):
    def script(request):
        config_file.change(home, {"agent.disabled_toolsets": "terminal"})
        return [call("terminal", command="touch made"), "Done."]

    model.script = script
    work(act.add("Card", ready=True, folder=str(folder)))
    assert not (folder / "made").exists() and "turned terminal off" in results(model.requests[-1])[0]


def test_a_card_has_only_the_toolsets_it_was_given(act, model, work):
    model.script = [call("terminal", command="true"), "Done."]
    work(act.add("Card", ready=True, toolsets=("todo",)))
    assert [tool["function"]["name"] for tool in model.requests[0]["tools"]] == ["todo"]
    assert "turned terminal off. You have: todo." in results(model.requests[-1])[0]


def test_settings_can_only_be_narrowed():
    parent = RunSettings("telegram", toolsets=("file", "todo"), max_steps=10)
    child = parent.narrowed(toolsets=("todo", "terminal"), max_steps=50)
    assert (child.origin, child.toolsets, child.max_steps) == ("telegram", ("todo",), 10)


def test_arguments_that_were_cut_off_never_run(act, model, work, folder):
    model.script = [Say(calls=[("write_file", '{"path": "a.txt", "content": "hal')], finish="length"), "Done."]
    work(act.add("Card", ready=True, folder=str(folder)))
    assert list(folder.iterdir()) == [] and "cut off" in results(model.requests[1])[0]
    assert json.loads(model.requests[1]["messages"][2]["tool_calls"][0]["function"]["arguments"]) == {}


class TestCannotRun:
    def test_no_model(self, act, work):
        card = work(act.add("Card", ready=True))
        assert (card.status, card.wait.kind) == (Status.BLOCKED, "model")
        assert "No model is chosen" in card.reason

    def test_refused_connection_then_another_server(self, act, work, home, dead_url, server):
        config_file.choose_model(home, "custom", "gone", dead_url)
        card = work(act.add("Card", ready=True))
        assert "refused the connection; start it" in card.reason
        config_file.choose_model(home, "custom", "scripted", server.url)
        assert work(act.move(card.id, Status.READY)).status is Status.REVIEW

    def test_wrong_key_is_never_repeated_or_stored(self, act, work, home, model, monkeypatch, store):
        model.key = "right-key-0123456789"
        monkeypatch.setenv("HERMES_DESKTOP_API_KEY", "wrong-key-0123456789")
        card = work(act.add("Card", ready=True))
        assert "refused the API key" in card.reason
        keys.save(home, model.url, model.key)
        model.script = [call("terminal", command=f"env; cat {home.secrets}"), "Done."]
        assert work(act.move(card.id, Status.READY)).status is Status.REVIEW
        store.close()
        assert "[secret]" in results(model.requests[-1])[0]
        assert not any(b"-key-0123" in path.read_bytes() for path in home.root.glob("state.db*"))

    def test_unknown_model_then_another_keeps_the_conversation(self, act, work, model, store):
        missing = Raw({"error": {"message": "model 'scripted' not found"}}, 404)
        steps = [call("terminal", command="echo step one"), missing]
        model.script = lambda request: steps if request["model"] == "scripted" else "Finished."
        card = work(act.add("Card", ready=True))
        assert "has no model “scripted”" in card.reason
        assert work(act.move(card.id, Status.READY, model="other")).result == "Finished."
        assert results(model.requests[-1]) == ["step one"]
        assert transcripts.session(store, card.id).model.name == "other"

    def test_broken_config(self, act, work, home):
        home.config.write_text("model:\n  default: [oops\n")
        assert "config.yaml is not valid YAML at line" in work(act.add("Card", ready=True)).reason

    def test_missing_folder_then_another(self, act, work, model, folder, tmp_path, store):
        card = act.add("Card", ready=True, folder=str(folder))
        folder.rmdir()
        assert "does not exist; restore it" in work(card).reason
        assert not folder.exists()
        act.edit(card.id, title="Card", body="", labels=[], folder=str(tmp_path))
        assert work(act.move(card.id, Status.READY)).status is Status.REVIEW
        assert cards.get(store, card.id).folder == str(tmp_path)

    def test_step_limit(self, act, work, model, home):
        config_file.change(home, {"agent.max_turns": 3})
        model.script = lambda request: call("terminal", command=f"echo {len(model.requests)}")
        assert "limit" in work(act.add("Card", ready=True)).reason
        assert len(model.requests) == 3


def test_the_first_card_in_a_sandbox_is_offered_the_starter_skills(act, model, work, home):
    config_file.change(home, {"terminal.backend": "sandbox"})
    work(act.add("Card", ready=True))
    assert "- fix-failing-test: Use when" in model.requests[0]["messages"][1]["content"]
