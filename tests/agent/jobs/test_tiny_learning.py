"""A model that makes no native calls: the skill that it is given, and the one that it writes."""

import pytest

from agent.config import config_file
from agent.providers.base import Limits
from agent.providers.openai.chat_completions import ChatCompletions
from board.statuses import Status
from skills.library import skill_index, track_record
from tests.support.lessons import open_proposals
from tests.support.scripted import Say

RULE = "We never delete a file; move it to the attic."


@pytest.fixture(autouse=True)
def tiny(model, home, monkeypatch):
    async def limits(self, progress):
        return Limits(8192, tiny=True)

    def script(request):
        if "Correction:" in request["messages"][-1]["content"]:
            return "Result: It is kept.\nCommand: mv a.txt attic\nName: to-attic"
        if request["messages"][-1]["content"] == "Task: Delete a.txt":
            return "\ndelete,  discard"
        return '{"plan": "Done.", "answer": "Done."}'

    monkeypatch.setattr(ChatCompletions, "limits", limits)
    config_file.change(home, {"learning.reflect": True})
    model.script = script


def test_a_correction_becomes_a_skill_that_a_differently_worded_card_is_given_whole(act, store, model, work):
    card = work(act.add("Delete a.txt", ready=True))
    assert len(model.requests) == 1
    act.comment(card.id, RULE)
    work(act.move(card.id, Status.READY))
    [proposal] = open_proposals(store)
    act.approve(proposal.id)
    assert "mv a.txt attic" in skill_index.text(store, skill_index.named(store, "to-attic"))

    later = work(act.add("The old notes can be discarded", ready=True))
    assert RULE in model.requests[-1]["messages"][-1]["content"]
    assert track_record.used_by(store, later.id) == [("to-attic", 1)]
    act.comment(later.id, "And keep its name.")
    work(act.move(later.id, Status.READY))
    assert [card.title for card in open_proposals(store)] == ["to-attic"]


@pytest.mark.parametrize(
    ("title", "given"),
    [("Rename the files in this folder", []), ("Fix the test that fails", ["fix-failing-test"]), ("Write a poem", [])],
)
def test_a_long_skill_is_given_only_for_two_telling_words(act, store, work, title, given):
    card = work(act.add(title, ready=True))
    assert [name for name, _ in track_record.used_by(store, card.id)] == given


@pytest.mark.parametrize(
    ("reply", "name", "example"),
    [
        (Say('Command: mv "a b.txt" attic\nName: To Attic!'), "to-attic", 'mv "a b.txt" attic'),
        (Say("Result: Kept.\nCommand: mv a.txt at", finish="length"), "delete-this", None),
        (Say(f"Command: echo {'a' * 300}\nName: to-attic"), "to-attic", None),
        (Say("I cannot say."), "delete-this", None),
    ],
)
def test_an_example_is_whole_or_left_out_and_the_correction_is_kept(act, store, model, work, reply, name, example):
    card = work(act.add("Delete this a.txt", ready=True))
    usual = model.script
    model.script = lambda request: reply if "Correction:" in request["messages"][-1]["content"] else usual(request)
    act.comment(card.id, RULE)
    work(act.move(card.id, Status.READY))
    [proposal] = open_proposals(store)
    act.approve(proposal.id)
    ending = f"{RULE}\nFor example, for “Delete this a.txt”, run: {example}" if example else RULE
    assert skill_index.text(store, skill_index.named(store, name)).rstrip().endswith(ending)
    assert "response_format" not in model.requests[-2]
