"""Signing in to a real MCP server, and what cards then make of it."""

import asyncio
import io
import json
import socket
import subprocess
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from agent.config import config_file, keys, mcp_servers, mcp_sign_ins
from agent.tools import toolsets
from agent.tools.integrations import mcp_client, mcp_oauth
from board.db import events
from board.errors import BadInput, Problem
from board.statuses import Status
from hermes_desktop.cli import mcp as commands
from hermes_desktop.cli import parsing
from hermes_desktop.transfer import exporter
from tests.support.mcp_oauth_server import OAuthServer, browse
from tests.support.scripted import call, replies_in, results
from tests.support.waiting import eventually

WHOAMI = call("mcp__wiki__whoami")


@pytest.fixture(autouse=True)
def _no_browser(monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: pytest.fail("A browser was opened"))


@pytest.fixture
def wiki(act, request):
    with closing(OAuthServer(**getattr(request, "param", {}))) as started:
        toolsets.put_server(act, "wiki", {"url": started.url})
        yield started


def entry(home):
    return mcp_servers.named(config_file.load(home), "wiki")


def sign_in(home):
    def show(address):
        threading.Thread(target=browse, args=[address]).start()

    return asyncio.run(mcp_oauth.sign_in(home, entry(home), show))


def notes(store, card):
    return " ".join(event.data["text"] for event in events.after(store, 0, card.id) if event.kind == "note")


def test_the_command_line_signs_in_and_out(wiki, home, store, capsys, monkeypatch):
    def run(*words):
        arguments = parsing.build("mcp").parse_args(["mcp", *words, "--json"])
        getattr(commands, arguments.handler.removeprefix("mcp."))(store, arguments)
        return json.loads(capsys.readouterr().out)

    monkeypatch.setattr(webbrowser, "open", browse)
    run("remove", "wiki")
    [added] = run("add", "wiki", wiki.url)
    assert added["signed_in"] is False and "mcp login" in added["lacks"]
    assert run("login", "wiki") == {"signed_in": True}
    [listed] = run("list")
    assert (listed["signed_in"], listed["lacks"], listed["tools"][0]) == (True, None, "whoami")
    assert run("logout", "wiki") == {"revoked": True} and not wiki.authority.refresh
    assert run("list")[0]["signed_in"] is False


def test_two_processes_share_one_refresh(wiki, home, spawn):
    server = sign_in(home)
    wiki.authority.access.clear()
    wiki.authority.may_refresh.clear()
    other = spawn("mcp", "test", "wiki", stdout=subprocess.PIPE)
    eventually(lambda: wiki.authority.refreshes, 30)
    with ThreadPoolExecutor() as threads:
        ours = threads.submit(mcp_client.check, home, server)
        eventually(lambda: len(wiki.bearers) == 2)  # It too has been refused, while the other is still refreshing.
        wiki.authority.may_refresh.set()
    assert ours.result() and "whoami" in other.stdout.read()
    assert (wiki.authority.refreshes, wiki.authority.reuses) == (1, 0)


def test_a_card_goes_on_while_signed_out_then_picks_up_a_sign_in_and_shows_no_token(
    wiki, act, model, work, home, store
):
    search, who = call("mcp_search", query="whoami"), call("mcp_call", name="mcp__wiki__whoami")
    before_step = {1: lambda: sign_in(home), 3: wiki.authority.access.clear}

    def script(request):
        before_step.pop(replies_in(request), lambda: None)()
        return [search, search, who, who, "Ada."]

    model.script = script
    card = work(act.add("Who am I?", ready=True))
    assert card.status is Status.REVIEW and "not signed in to the MCP server wiki; sign in under" in notes(store, card)
    signed_out, found, *answers = results(model.requests[-1])
    assert "not signed in" in signed_out and "mcp__wiki__whoami" in found and "not signed in" not in found
    assert [answer.splitlines()[1] for answer in answers] == ["Ada, with [secret]"] * 2
    assert wiki.authority.refreshes == 1
    exporter.write(store, exported := io.BytesIO())
    store.close()  # Reading its file would drop an open connection's locks.
    stored = b"".join([exported.getvalue(), *(path.read_bytes() for path in home.root.rglob("*") if path.is_file())])
    assert b"Ada, with" in stored and not [token for token in wiki.authority.issued if token.encode() in stored]
    key = keys.value(home, mcp_oauth.ENCRYPTION_KEY)
    assert key and keys.Mask.of(home, config_file.load(home), "")(key) == keys.HIDDEN
    mcp_servers.remove(home, "wiki")
    assert not mcp_sign_ins.folder(home, "wiki").exists()


def test_an_outage_keeps_the_sign_in_and_a_revoked_one_is_said_to_have_ended(wiki, use, home, store):
    mcp_client.check(home, sign_in(home))
    wiki.authority.end_all()
    assert "sign-in to the MCP server wiki has ended" in use("mcp-wiki", WHOAMI)[0]
    assert "has ended" in notes(store, use.card) and mcp_servers.missing_requirement(home, entry(home))
    sign_in(home)
    wiki.authority.access.clear()
    wiki.token_endpoint_is_down = True
    with pytest.raises(Problem, match=r"could not be renewed \(.*503.*\); try again later"):
        mcp_client.check(home, entry(home))
    assert mcp_servers.sign_in(home, entry(home)) == mcp_sign_ins.SignIn(has_tokens=True)


def test_another_address_gets_no_token(wiki, act, home):
    sign_in(home)
    with closing(OAuthServer()) as other:
        for url in (other.url, f"{wiki.url}?other"):
            with pytest.raises(mcp_oauth.SignInNeeded):
                mcp_client.check(home, toolsets.put_server(act, "wiki", {"url": url}, is_new=False))
        assert not other.bearers and not wiki.bearers
    assert mcp_client.check(home, toolsets.put_server(act, "wiki", {"url": wiki.url}, is_new=False))


def test_the_next_sign_in_asks_for_the_scope_that_a_call_lacked(wiki, use, home):
    sign_in(home)
    wiki.scope_for_calls = "write"
    assert "needs more access" in use("mcp-wiki", WHOAMI)[0]
    sign_in(home)
    assert wiki.authority.refresh[wiki.authority.issued[-1]].scopes == ["read", "write"]
    assert not mcp_servers.missing_requirement(home, entry(home))


@pytest.mark.parametrize("wiki", [{"registers": False}], indirect=True)
def test_a_client_that_the_person_registered_stays_with_its_authorization_server(wiki, act, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        toolsets.put_server(act, "wiki", {"oauth.client_id": "mine", "oauth.redirect_port": port}, is_new=False)
        with pytest.raises(Problem, match="port for the sign-in cannot be opened"):
            sign_in(home)
    toolsets.put_server(act, "wiki", {"oauth.client_id": None}, is_new=False)
    with pytest.raises(Problem, match=f"redirect URI http://127.0.0.1:{port}/callback and enter its ID"):
        sign_in(home)
    wiki.authority.register("mine", "the-right-one", entry(home).redirect_uri)
    client = {"oauth.client_id": "mine", "oauth.client_secret": "a-wrong-one", "oauth.scope": "read, write"}
    toolsets.put_server(act, "wiki", client, is_new=False)
    with pytest.raises(Problem, match="refused the client ID or its secret"):
        sign_in(home)
    toolsets.put_server(act, "wiki", {"oauth.client_secret": "the-right-one"}, is_new=False)
    sign_in(home)
    wiki.authority.access.clear()
    assert mcp_client.check(home, entry(home)) and "the-right-one" not in home.config.read_text()
    assert [token.scopes for token in wiki.authority.refresh.values()] == [["read", "write"]]
    with closing(OAuthServer()) as other:
        toolsets.put_server(act, "wiki", {"url": other.url}, is_new=False)
        with pytest.raises(Problem, match=f"does not sign in at {wiki.origin}"):
            sign_in(home)


@pytest.mark.parametrize("wiki", [{"sse": True}], indirect=True)
def test_the_older_transport_signs_in_too(wiki, act, home):
    with pytest.raises(mcp_oauth.SignInNeeded):
        mcp_client.check(home, toolsets.put_server(act, "wiki", {"transport": "sse"}, is_new=False))
    assert mcp_client.check(home, sign_in(home))[0]["name"] == "whoami"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"command": "serve"}, "is a program"),
        ({"url": "https://wiki.invalid/mcp", "headers": {"authorization": "Bearer k"}}, "has a key in"),
        ({"url": "https://wiki.invalid/${NOT_SET}"}, "needs NOT_SET"),
        ({"url": "http://wiki.invalid/mcp"}, "not sent over plain HTTP"),
    ],
)
def test_what_cannot_be_signed_in_to_says_why(act, home, settings, cause):
    toolsets.put_server(act, "wiki", settings)
    with pytest.raises(Problem, match=cause):
        sign_in(home)


def test_a_pasted_client_is_read_but_never_a_secret_itself(home):
    home.create()
    theirs = {"clientId": "mine", "callbackPort": 8080, "scopes": ["read", "write"]}
    home.config.write_text(json.dumps({"mcpServers": {"wiki": {"url": "https://wiki.invalid", "oauth": theirs}}}))
    server = entry(home)
    assert (server.oauth_client_id, server.oauth_scope, server.oauth_redirect_port) == ("mine", "read write", 8080)
    assert "a sign-in" in mcp_servers.missing_requirement(home, server)
    with pytest.raises(BadInput, match="the name of a stored key"):
        config_file.change(home, {"mcp_servers.wiki.oauth.client_secret": "in-the-open"})
