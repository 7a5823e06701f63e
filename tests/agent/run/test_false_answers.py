"""A garbled call, a made-up result or a copy of the prompt is never a card's result."""

import asyncio

import pytest

import resources
from agent.config import config_file
from agent.providers.base import ModelError, NoProgress
from agent.run import model_check
from board.statuses import Status
from tests.support.scripted import call, in_turn

WRITE = '{"name": "write_file", "arguments": {"path": "a.txt", "content": "hi"}}'
FALSE = {
    "after a sentence": f"I will save it. Here is the command:\n\n{WRITE}",
    "in a fence after a sentence": f"Here it is:\n```json\n{WRITE}\n```\nThat saves it.",
    "before a made-up result": f"{WRITE}\n\nThe output of the command is:\n```\nWrote 2 bytes\n```",
    "in single quotes": WRITE.replace('"', "'"),
    "tagged, with more after it": f"<tool_call>\n{WRITE}\n</tool_call>\nThe file is written.",
    "as Python": 'write_file(path="a.txt", content="hi")',
    "a made-up result": "<tool_response>\nWrote 2 bytes to a.txt.\n</tool_response>\nDone.",
}


@pytest.fixture
def card(act, work, folder):
    return lambda: work(act.add("Write hi to a.txt", ready=True, folder=str(folder), in_place=True))


def check(home):
    return asyncio.run(model_check.check(home, config_file.load(home).model(), NoProgress()))


@pytest.mark.parametrize("said", FALSE.values(), ids=FALSE)
def test_the_model_is_asked_again_and_held_to_a_call(card, model, folder, said):
    model.script = in_turn(said, call("write_file", path="a.txt", content="hi"), "Done.")
    assert card().result == "Done." and (folder / "a.txt").read_text() == "hi"
    assert [request.get("tool_choice") for request in model.requests[:3]] == [None, "required", None]
    assert not any(message.get("content") == said for message in model.requests[2]["messages"])


@pytest.mark.parametrize(
    "said",
    [resources.text("prompts/system.md"), None, FALSE["before a made-up result"]],
    ids=["the system prompt", "the opening", "a garbled call"],
)
def test_a_model_that_never_gets_it_right_needs_the_person(card, model, said):
    model.script = lambda request: said or request["messages"][1]["content"]
    blocked = card()
    assert (blocked.status, blocked.result, len(model.requests)) == (Status.BLOCKED, None, 4)
    assert "again and again" in blocked.reason


def test_forced_calls_between_false_answers_do_not_keep_a_card_going(card, model):
    model.script = lambda request: call("search_files", pattern="a") if "tool_choice" in request else f"So:\n{WRITE}"
    assert (card().status, len(model.requests)) == (Status.BLOCKED, 7)


@pytest.mark.parametrize(
    "report",
    [
        f"The log has this call:\n```json\n{WRITE}\n```",
        "The parser now reads `<tool_call>{}` and `<tool_response>`.",
        'The package is {"name": "shop", "parameters": 3}.',
        "I used write_file (once).",
        "Write hi to a.txt",
    ],
)
def test_a_report_may_speak_of_such_things(card, model, report):
    model.script = [call("search_files", pattern="a"), report]
    assert card().result == report


def test_the_model_test_takes_a_cards_path(home, card, model):
    tagged = '\n<tool_call>\n{"name": "read_file", "arguments": {"path": "plan.md"}}\n</tool_call>'
    model.script = in_turn(FALSE["after a sentence"], tagged, "Done.")
    assert "makes tool calls" in check(home)
    card()
    tested, asked_again, worked = model.requests[:3]
    assert asked_again["tool_choice"] == "required"
    assert (tested["tools"], tested["messages"][0]) == (worked["tools"], worked["messages"][0])


def test_the_model_test_fails_a_model_that_only_garbles(home, model):
    model.script = lambda request: FALSE["before a made-up result"]
    with pytest.raises(ModelError, match="without a tool call"):
        check(home)


@pytest.mark.parametrize(("window", "is_small"), [(4096, True), (64_000, False)])
def test_a_window_too_small_for_the_tools_is_said_with_its_remedy(home, card, model, window, is_small):
    config_file.change(home, {"model.context_length": window})
    model.script = [call("read_file", path="plan.md"), "Done."]
    for said in (check(home), card().warning or ""):
        assert ("4,096 tokens has room for only 4 of" in said and "raise model.context_length" in said) is is_small
        assert ("has room for" in said) is is_small


@pytest.mark.parametrize(
    "answer", ["Use:\n```python\npatch(target='os.getcwd')\n```", "It comes back inside a `<tool_response>` tag."]
)
def test_an_answer_that_needed_no_call_may_hold_code(card, model, answer):
    model.script = [answer]
    assert card().result == answer
