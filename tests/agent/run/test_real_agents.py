"""The real agents, as they are by default, against stand-in models. `make test-agents` runs these."""

import pytest

from board import cards
from board.cards import boards, transcripts
from board.runs import changed_files
from board.statuses import Status
from tests.support import agents
from tests.support.repository import Repository
from tests.support.scripted import in_turn, refusal

pytestmark = pytest.mark.timeout(400)


@pytest.fixture(params=agents.REAL, ids=lambda agent: agent.name)
def agent(request, tmp_path, monkeypatch, act, store, home, server):
    agents.require_no_way_out()
    monkeypatch.setenv("HOME", str(user := tmp_path / "user"))
    monkeypatch.delenv("XDG_CONFIG_HOME")
    (user / "project").mkdir(parents=True)
    request.param.set_up(home, user, server, monkeypatch, asks=False)
    settings = {"folder": str(Repository(user / "project").folder), "allowed_hosts": [f"localhost:{server.port}"]}
    act.boards.set_up_board(boards.every(store)[0], agent=request.param.name, **settings)
    return request.param


def test_it_works_unasked_in_its_copy_uses_our_tools_and_leaves_the_home_alone(
    agent, act, work, store, server, tmp_path
):
    user = tmp_path / "user"
    before = {path: path.read_bytes() for path in user.rglob("*") if path.is_file()}
    script = in_turn(
        agent.writes(user / "project" / "new.txt", "Hello\n"),
        agent.runs("sleep 1; cat new.txt; exit 3"),
        agent.uses("memory", content="Greetings are kept in new.txt.", reason="It came up."),
        "Wrote the greeting.",
    )
    agents.stand_in_for(server, agent, script)
    card = work(act.add("Write a greeting", ready=True))
    assert (card.status, card.result) == (Status.REVIEW, "Wrote the greeting."), card.reason
    written, ran, proposed = (call for message in transcripts.messages(store, card.id) for call in message.calls)
    assert (written.title, proposed.title) == ("Edited new.txt", "Proposed a memory")
    assert ran.title == "Ran sleep 1; cat new.txt; exit 3" and "Hello" in ran.result
    assert ran.failed or agent.name == "gemini"  # It reports no exit code.
    assert changed_files.of(store, card.id) == {"new.txt": "made"} and len(cards.select(store, kind="memory")) == 1
    assert card.usage.input_tokens and bool(card.usage.cost) == (agent.name in ("opencode", "claude"))
    assert {path: path.read_bytes() for path in user.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("status", [400, 401])
def test_a_request_that_its_model_refuses_is_no_result(agent, status, act, work, server):
    agents.stand_in_for(server, agent, lambda asked: refusal(status, "This cannot be served"))
    card = work(act.add("Write a greeting", ready=True))
    assert card.status is Status.BLOCKED and card.wait.kind == "failure", card.result
    assert "This cannot be served" in card.reason or "not signed in" in card.reason
