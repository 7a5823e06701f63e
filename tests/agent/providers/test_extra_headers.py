"""`model.headers`."""

import pytest

from agent.config import config_file, keys
from agent.jobs.trials import home_setup, temporary_homes
from agent.providers import extra_headers
from board.errors import BadInput
from tests.support.scripted import call, refusal, results

SECRET = "gateway-secret-0123456789"


@pytest.fixture
def headers(home, model, monkeypatch):
    monkeypatch.setenv("GATEWAY", SECRET)
    config_file.change(home, {"model.headers": {"X-Gateway": "Bearer ${GATEWAY}", "X-Title": "An ordinary title"}})
    return {"X-Gateway": f"Bearer {SECRET}", "X-Title": "An ordinary title"}


def test_they_go_only_to_the_configured_server_and_are_masked(headers, act, model, server, work, store):
    model.script = server.script = [call("terminal", command=f"echo {SECRET} An ordinary title"), "Done."]
    act.add("Elsewhere", ready=True, model_name=f"{server.url} other")
    work(act.add("Card", ready=True))
    assert {name: model.headers[0][name] for name in headers} == headers and server.headers[0]["X-Gateway"] is None
    assert results(model.requests[-1]) == results(server.requests[-1]) == ["[secret] An ordinary title"]


def test_commands_do_not_get_their_variables(headers, act, model, work):
    model.script = [call("terminal", command="echo ${#GATEWAY} characters"), "Done."]
    work(act.add("Card", ready=True))
    assert results(model.requests[-1]) == ["0 characters"]


def test_a_refusal_that_quotes_one_is_masked(headers, act, model, work, home):
    model.script = refusal(400, f"Unknown gateway {SECRET}")
    assert "Unknown gateway [secret]" in work(act.add("Card", ready=True)).reason
    assert not any(SECRET.encode() in path.read_bytes() for path in home.root.glob("state.db*"))


def test_a_variable_may_be_a_stored_key_and_must_be_set(headers, home, model, monkeypatch):
    monkeypatch.delenv("GATEWAY")
    with pytest.raises(BadInput, match=r"X-Gateway in model\.headers needs GATEWAY"):
        extra_headers.for_server(home, model.url)
    monkeypatch.setenv("GATEWAY", "one\nX-Other: two")
    with pytest.raises(BadInput, match="cannot have"):
        extra_headers.for_server(home, model.url)
    keys.save_named(home, "GATEWAY", SECRET)
    assert extra_headers.for_server(home, model.url) == headers


@pytest.mark.parametrize(
    "written",
    [{"Two words": SECRET}, {"X": f"{SECRET}\nY: z"}, {"X": "é"}, {"X": ""}, {"X": "a", "x": "b"}, SECRET, [SECRET]],
)
def test_bad_ones_are_refused_without_their_values(home, written):
    with pytest.raises(BadInput, match=r"model\.headers must be") as refused:
        config_file.change(home, {"model.headers": written})
    assert SECRET not in str(refused.value)


def test_they_go_with_their_server(headers, home, model, server):
    config_file.choose_model(home, "custom", "other", model.url)
    assert extra_headers.for_server(home, model.url) == headers
    config_file.choose_model(home, "custom", "other", server.url)
    assert extra_headers.for_server(home, server.url) == {}


def test_a_trial_borrows_them(headers, home, model, act, store):
    with temporary_homes.temporary(home) as borrowed:
        config_file.change(borrowed, home_setup.Setup.of(store, act.add("Past"), None, False).settings)
        assert "GATEWAY" not in borrowed.config.read_text()
        assert extra_headers.for_server(borrowed, model.url) == headers


def test_they_are_never_printed_or_exported(cli, model, tmp_path):
    printed = cli("config", "set", "model.headers", f"X-Team={SECRET}").stdout + cli("config", "get").stdout
    assert printed.count("X-Team=[secret]") == 2 and SECRET not in printed
    exported = cli("export")
    assert exported.returncode == 0 and "model.default" in exported.stdout and SECRET not in exported.stdout
