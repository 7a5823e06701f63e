"""A card's own model and reasoning effort."""

import pytest

from agent.actions.cards import Actions
from agent.config import config_file, keys
from agent.config.config_file import Config
from agent.config.services import SERVICES
from board import cards
from board.cards import transcripts
from board.cards.run_settings import ModelChoice
from board.db.events import Actor
from board.errors import BadInput
from board.statuses import Status
from tests.support.scripted import by_title, call, refusal


def sessions(store, card):
    return store.value("SELECT count(*) FROM sessions WHERE card_id = ?", card.id)


def test_a_card_keeps_its_model_and_not_the_defaults_window(act, model, work, store):
    model.pages["/v1/models"] = {"data": [{"id": "other", "max_model_len": 65536}]}
    card = work(act.move(act.add("Card", model_name="other").id, Status.READY))
    work(act.move(card.id, Status.READY))
    assert [request["model"] for request in model.requests] == ["other", "other"]
    assert transcripts.session(store, card.id).window == 65536
    assert act.duplicate(card.id).settings.model_name == "other"


def test_another_server_gets_no_key_and_goes_on_with_the_conversation(act, model, server, work, home):
    config_file.change(home, {"model.api_key": "the-default-servers-key"})
    model.script = "First answer."
    card = work(act.add("Card", ready=True))
    act.edit(card.id, model_name=f"{server.url} other")
    assert work(act.move(card.id, Status.READY)).status is Status.REVIEW
    assert "First answer." in str(server.requests[0]) and server.headers[0]["Authorization"] is None
    act.edit(card.id, model_name="")
    work(act.move(card.id, Status.READY))
    assert (len(model.requests), len(server.requests)) == (2, 1)


def test_a_change_in_mid_run_applies_from_the_next_run(act, model, work, store):
    card = act.add("Card", ready=True)

    def script(request):
        store.run_and_close(lambda own: Actions(own).edit(card.id, model_name="other"))
        return [call("terminal", command="true"), call("clarify", question="Which?"), "Done."]

    model.script = script
    work(card)
    assert work(act.comment(card.id, "That one.")).status is Status.REVIEW
    assert [request["model"] for request in model.requests] == ["scripted", "scripted", "other"]


def test_subagents_and_scheduled_runs_inherit(act, model, server, work, home, store):
    config_file.change(home, {"delegation.model": "only-on-the-default-server"})
    server.script = by_title({"Parent": [call("delegate_task", goal="Child"), "Done."]})
    own = {"model_name": f"{server.url} other", "reasoning_effort": "high"}
    run = work(act.schedules.run_now(act.add("Parent", schedule={"typed": "daily at 9am"}, **own).id))
    used = transcripts.session(store, run.subagents[0].id).model
    assert (used.name, used.reasoning_effort, model.requests) == ("other", "high", [])


@pytest.mark.parametrize("by_profile", [False, True])
def test_a_wrong_key_on_a_cards_own_server_holds_no_other_card(act, model, server, work, home, by_profile):
    config_file.change(home, {"engine.max_running": 1, "profiles.dev.model": f"{server.url} other"})
    server.key = "not-given"
    fields = {"profile": "dev"} if by_profile else {"model_name": f"{server.url} other"}
    own, other = act.add("Own", ready=True, **fields), act.add("Other", ready=True)
    assert (work(own).wait.kind, cards.get(act.store, other.id).status) == ("model", Status.REVIEW)
    keys.save(home, server.url, "not-given")
    assert work(act.move(own.id, Status.READY)).status is Status.REVIEW


def test_the_configured_server_keeps_its_protocol_however_it_is_named():
    configured = Config({"model.provider": "openai", "model.default": "a", "model.api_mode": "chat_completions"})
    assert configured.model_named("openai b").api_mode == "chat_completions"
    assert configured.model_named("anthropic b").api_mode == "anthropic_messages"


@pytest.mark.parametrize("address", ["https://api.deepseek.com/anthropic", "http://localhost:8080"])
def test_a_gateway_under_anthropics_name_speaks_its_protocol_at_any_address(address):
    configured = Config({"model.provider": "anthropic", "model.default": "a", "model.base_url": address})
    assert configured.model().api_mode == "anthropic_messages"


@pytest.mark.parametrize(("service", "protocol"), [("openai", "responses"), ("ollama", "ollama")])
def test_a_model_that_was_stored_with_chat_completions_gets_its_services_protocol(service, protocol):
    stored = ModelChoice("a", SERVICES[service].base_url, "chat_completions")
    chosen = {"model.provider": service, "model.default": "a", "model.base_url": stored.base_url}
    assert Config(chosen).with_protocol(stored).api_mode == Config({}).with_protocol(stored).api_mode == protocol
    assert Config(chosen | {"model.api_mode": "chat_completions"}).with_protocol(stored) == stored


def test_a_card_that_waits_goes_on_in_its_servers_present_protocol(act, model, work, home):
    model.script = [call("clarify", question="Which?"), "Done."]
    card = work(act.add("Card", ready=True))
    config_file.change(home, {"model.api_mode": "responses"})
    assert work(act.comment(card.id, "That one.")).status is Status.REVIEW
    assert "messages" in model.requests[0] and "That one." in str(model.requests[1]["input"])


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"model_name": "http://127.0.0.1:9/v1"}, "no model after it"),
        ({"model_name": "http://me:password@127.0.0.1:9/v1 name"}, "no password"),
        ({"model_name": "builtin nope"}, "no built-in model"),
        ({"reasoning_effort": "very high"}, "one word"),
    ],
)
def test_bad_input_adds_no_card(act, model, store, fields, said):
    with pytest.raises(BadInput, match=said):
        act.add("Card", **fields)
    assert cards.select(store) == []


def test_an_agent_cannot_choose_a_model(store, model):
    with pytest.raises(BadInput, match="Only a person"):
        Actions(store, Actor.AGENT).add("Card", model_name="other")


@pytest.mark.parametrize(
    ("fields", "effort"),
    [
        ({}, "low"),
        ({"profile": "dev"}, "medium"),
        ({"profile": "dev", "reasoning_effort": "High"}, "high"),
        ({"reasoning_effort": "default"}, None),
    ],
)
def test_the_cards_effort_is_over_the_profiles_over_the_setting(act, model, work, home, fields, effort):
    config_file.change(home, {"model.reasoning_effort": "low", "profiles.dev.reasoning_effort": "medium"})
    work(act.add("Card", ready=True, **fields))
    assert model.requests[0].get("reasoning_effort") == effort


def test_correcting_a_refused_effort_mends_the_card_in_the_same_session(act, model, work, home, store):
    config_file.change(home, {"model.reasoning_effort": "minimal"})
    model.script = lambda request: "Done." if request.get("reasoning_effort") == "high" else refusal(400, "Bad value")
    card = work(act.add("Card", ready=True))
    assert card.status is Status.BLOCKED
    config_file.change(home, {"model.reasoning_effort": "high"})
    assert work(act.move(card.id, Status.READY)).status is Status.REVIEW and sessions(store, card) == 1


@pytest.mark.parametrize(
    ("protocol", "field", "complaint"),
    [
        ("responses", "reasoning", "Unsupported parameter: 'reasoning.effort' is not supported with this model."),
        ("chat_completions", "reasoning_effort", "Unrecognized request argument supplied: reasoning_effort"),
    ],
)
def test_a_model_that_does_not_reason_goes_without_the_effort(act, model, work, home, protocol, field, complaint):
    config_file.change(home, {"model.api_mode": protocol, "model.reasoning_effort": "low"})
    model.script = lambda request: refusal(400, complaint) if field in request else "Done."
    assert work(act.add("Card", ready=True, model_name="no-reasoning")).status is Status.REVIEW
    assert [field in request for request in model.requests] == [True, False]


def test_hermes_agents_name_for_the_effort_is_read(home):
    home.root.mkdir(exist_ok=True)
    home.config.write_text("agent:\n  reasoning_effort: false\n")
    assert config_file.load(home)["model.reasoning_effort"] == "none"


def test_the_command_line(cli, model):
    card = cli.json("run", "Card", "--model", "other", "--reasoning-effort", "low")
    assert (card["model"], card["reasoning_effort"], model.requests[0]["model"]) == ("other", "low", "other")
    assert "other · effort: low" in cli("show", 1).stdout
    assert cli.json("edit", 1, "--model", "")["model"] is None
    assert cli.json("schedule", "set", 1, "daily at 9am", "--model", "third")["model"] == "third"


def test_cards_that_name_their_servers_need_no_default_model(cli, act, server, home, dead_url, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", dead_url)
    act.add("Card", ready=True, model_name=f"{server.url} other")
    done = cli("run")
    assert (done.returncode, len(server.requests)) == (0, 1) and "No model is chosen" not in done.stderr
    assert not config_file.load(home).has_model
