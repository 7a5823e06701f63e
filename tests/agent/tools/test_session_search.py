import json
import re

import pytest

from agent.config import config_file
from agent.tools import registry
from board.search import fulltext
from tests.support import talk
from tests.support.scripted import call, results


@pytest.fixture
def ask(act, model, work):
    def run(*calls):
        model.script = [*(call("session_search", **each) for each in calls), "Done."]
        work(act.add("Look for the walrus", ready=True, toolsets=("session_search",)))
        return results(model.requests[-1])

    return run


def test_its_schema_is_small():
    assert len(json.dumps(registry.every()["session_search"].spec()).encode()) < 400


def test_it_finds_another_card_and_reads_around_the_hit(ask, act, store):
    card = act.add("Zoo", body="Feed them all.", board="Elsewhere")
    steps = [talk.say(store, card, f"Step {at}.") for at in range(6)]
    act.comment(card.id, "Use herring.")
    fed = talk.use(store, card, "terminal", "The walrus ate.", command="feed")
    hits, stretch, whole = ask({"query": "walrus"}, {"card_id": card.id, "message_id": fed.id}, {"card_id": card.id})
    assert hits == f"card_id={card.id} message_id={fed.id} [backlog] Zoo\n  feed → The walrus ate."
    assert stretch.splitlines()[1:] == [
        f"[{steps[-1].id}] agent: Step 5.",
        f"[{steps[-1].id}] person: Use herring.",
        f"[{fed.id}] terminal: feed → The walrus ate.",
    ]
    assert "Feed them all." in whole and "Step 0." in whole and "The walrus ate." in whole


def test_a_long_conversation_comes_in_pages_that_fit(ask, act, store, home):
    config_file.change(home, {"model.context_length": 8192})
    card = act.add("Long", body="가" * 9000)
    for at in range(30):
        talk.say(store, card, f"Step {at} " + "바다코끼리 " * 500)
    [first] = ask({"card_id": card.id})
    following = int(re.search(r"message_id=(\d+)\)$", first)[1])
    [second], [hits] = ask({"card_id": card.id, "message_id": following}), ask({"query": "코끼리"})
    assert f"[{following}]" not in first and f"[{following}]" in second
    assert "bytes left out" not in first + second + hits


@pytest.mark.parametrize("kind", ["skill", "memory"])
def test_unapproved_lessons_never_reach_the_model(ask, act, store, model, kind):
    proposal, source = act.add("Lesson: SECRET", body="A lesson, SECRET"), act.add("Source")
    store.update("cards", proposal.id, kind=kind)
    act.comment(proposal.id, "This lesson is SECRET")
    for tool in ("skill_manage", "memory", "session_search", "functions.Memory", "kanban_show"):
        talk.use(store, source, tool, "lesson SECRET", content="lesson SECRET")
    hits, read, _ = ask({"query": "lesson"}, {"card_id": proposal.id}, {"card_id": source.id})
    assert hits.startswith("Nothing") and "is a proposal" in read
    assert "SECRET" not in str(model.requests)
    assert {hit.card for hit in fulltext.find(store, "secret")} == {proposal.id}


def test_it_leaves_out_what_the_model_already_has(ask):
    hits, own = ask({"query": "walrus"}, {"card_id": 1})
    assert hits.startswith("Nothing") and own == "#1 [running] Look for the walrus"


def test_bad_arguments_are_explained(ask):
    nothing, missing = ask({}, {"card_id": 99})
    assert "Give a query" in nothing and "no card 99" in missing
