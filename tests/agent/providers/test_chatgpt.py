import asyncio
import json
import logging
import os
import threading
import time
from contextlib import closing
from dataclasses import replace

import httpx
import keyring
import pytest

from agent import providers
from agent.actions.cards import Actions
from agent.config import config_file, keys
from agent.config.services import CHATGPT
from agent.providers import discovery, reply_limit
from agent.providers.base import AccountError, ModelError, NoProgress, Request, TransientError, Unreachable, UsageLimit
from agent.providers.chatgpt import oauth, stored_account
from agent.providers.chatgpt import sign_in as chatgpt_sign_in
from board import cards
from board.cards.messages import Message
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import OUTER, VARIABLE, Home
from board.statuses import Status
from tests.support import responses
from tests.support.chatgpt import REVOKE, TOKEN, failure, standing_in
from tests.support.scripted import Raw, call, in_turn

SETTINGS = {"model.provider": "chatgpt", "model.default": "large", "learning.reflect": False}
SETTINGS |= {"terminal.backend": "local"}


@pytest.fixture
def plan(monkeypatch):
    with standing_in(monkeypatch) as started:
        yield started


@pytest.fixture
def signed_in(plan, home):
    config_file.change(home, SETTINGS)
    return sign_in(plan, home)


def sign_in(plan, home, browse=None, **options):
    def show(address):
        threading.Thread(target=browse or plan.browse, args=[address], daemon=True).start()

    return asyncio.run(chatgpt_sign_in.sign_in(home, show, **options))


def expire(home, seconds_left=0):
    stored_account.save(home, replace(stored_account.load(home), expires_at=time.time() + seconds_left))


def ask(home):
    provider = providers.connect(config_file.load(home).model(), home, "an API key")
    request = Request("Work.", [], [Message("user", "Hi")], temperature=0.1, max_output=100)
    return asyncio.run(provider.complete(request, NoProgress())).message.text


class TestSigningIn:
    def test_the_app_registers_once_and_the_host_keeps_its_name(self, plan, home, signed_in):
        assert signed_in.email == "pat@home.invalid" and ask(home) == "Done."
        assert chatgpt_sign_in.sign_out(home)
        sign_in(plan, home)
        first, second = plan.authorizations
        assert (first["client_id"], first["agent_name_hint"]) == ("dynamic_agent_client", "Hermes Desktop")
        assert (second["client_id"], second["login_hint"]) == ("oaiapp_1", "pat@home.invalid")
        assert first["ext_agent_host_id"] == second["ext_agent_host_id"] and "prompt" not in second
        assert all(first[name] != second[name] for name in ("state", "nonce", "code_challenge"))

    def test_a_redirect_with_another_state_is_ignored(self, plan, home):
        strays = []

        def browse(address):
            redirect = httpx.URL(address).params["redirect_uri"]
            strays.append(httpx.get(f"{redirect}?state=桂&error=access_denied", trust_env=False).status_code)
            plan.browse(address)

        sign_in(plan, home, browse)
        assert strays == [404] and stored_account.is_signed_in(home)

    @pytest.mark.parametrize(
        ("bent", "cause"),
        [
            ({"redirect": {"error": "access_denied"}}, "access_denied"),
            ({"redirect": {"client_id": ""}}, "client ID"),
            ({"signer": "forged"}, "could not be verified"),
            ({"claims": {"nonce": "another"}}, "could not be verified"),
            ({"claims": {"aud": "another"}}, "could not be verified"),
            ({"claims": {"iss": "https://elsewhere.invalid"}}, "could not be verified"),
            ({"claims": {"exp": 1}}, "could not be verified"),
        ],
    )
    def test_a_bad_answer_signs_nobody_in(self, plan, home, bent, cause):
        vars(plan).update(bent)
        with pytest.raises(Problem, match=cause):
            sign_in(plan, home)
        assert not keys.saved(home)

    def test_one_who_withheld_the_plan_is_asked_again(self, plan, home):
        whole, plan.scope = plan.scope, "openid profile email"
        with pytest.raises(Problem, match="not allowed to use"):
            sign_in(plan, home)
        assert not keys.saved(home)
        plan.scope = whole
        sign_in(plan, home)
        assert [query.get("prompt") for query in plan.authorizations] == [None, "consent"]

    def test_a_registration_outlasts_a_refused_code(self, plan, home):
        usual, plan.auth.routes[TOKEN] = plan.auth.routes[TOKEN], Raw({"error": "invalid_grant"}, 400)
        with pytest.raises(AccountError, match="invalid_grant"):
            sign_in(plan, home)
        plan.auth.routes[TOKEN] = usual
        assert sign_in(plan, home).client_id == "oaiapp_1"

    def test_another_account_needs_its_own_registration(self, plan, home, signed_in):
        plan.claims = {"sub": "user-2"}
        with pytest.raises(Problem, match="another ChatGPT account"):
            sign_in(plan, home)
        with pytest.raises(BadInput, match="sign out first"):
            sign_in(plan, home, new_account=True)
        chatgpt_sign_in.sign_out(home)
        other = sign_in(plan, home, new_account=True)
        assert (other.subject, other.client_id, other.host_id) == ("user-2", "oaiapp_3", signed_in.host_id)

    def test_tokens_go_to_the_keyring_where_there_is_one(self, plan, home, monkeypatch):
        held = {}
        monkeypatch.setattr(keyring, "set_password", lambda service, name, value: held.update({name: value}))
        monkeypatch.setattr(keyring, "get_password", lambda service, name: held.get(name))
        monkeypatch.setattr(keyring, "delete_password", lambda service, name: held.pop(name))
        sign_in(plan, home)
        assert set(held.values()) == set(plan.issued[:2]) and all(keys.saved(home).values())
        chatgpt_sign_in.sign_out(home)
        assert not held


class TestRenewing:
    def test_only_near_expiry_and_with_the_rotated_token(self, plan, home, signed_in):
        ask(home)
        assert not plan.refreshes
        for _ in range(2):
            expire(home, 30)
            assert ask(home) == "Done."
        assert len(set(plan.refreshes)) == len(plan.refreshes) == 2

    def test_a_refused_token_is_renewed_once(self, plan, home, signed_in):
        plan.api.key = "another"
        assert ask(home) == "Done."
        plan.script = failure(401, "subscription_sharing_invalid_user")
        with pytest.raises(AccountError, match="model login"):
            ask(home)
        assert len(plan.refreshes) == 2

    def test_a_sign_in_that_has_ended_is_forgotten(self, plan, home, signed_in):
        plan.valid_refresh_token = None
        expire(home)
        with pytest.raises(AccountError, match="has ended"):
            ask(home)
        assert not stored_account.is_signed_in(home)

    @pytest.mark.parametrize("trouble", [Raw("Down", 503), Raw("<html>", 403), Raw("<html>"), Raw({})])
    def test_a_passing_fault_loses_nothing(self, plan, home, signed_in, trouble):
        plan.auth.first = [trouble, trouble]
        expire(home, 100)
        assert ask(home) == "Done."
        expire(home)
        with pytest.raises(TransientError):
            ask(home)
        assert ask(home) == "Done."

    def test_being_offline_loses_nothing(self, home, signed_in, monkeypatch, dead_url):
        monkeypatch.setattr(oauth, "ISSUER", dead_url)
        expire(home)
        with pytest.raises(Unreachable):
            ask(home)
        assert stored_account.is_signed_in(home)

    def test_two_engines_never_refresh_at_once(self, plan, home, signed_in, tmp_path):
        """Each has a board of its own, as a trial does, so that each is sure to work a card."""
        second = Home(tmp_path / "second")
        config_file.change(second, SETTINGS)
        (second.root / OUTER).symlink_to(home.root)
        for place in (home, second):
            with closing(Store(place)) as store:
                Actions(store).add("Card", ready=True)
        expire(home)
        plan.may_refresh.clear()
        announce = (
            "from agent.providers.chatgpt import sign_in as module\n"
            "usual = module._access_token\n"
            "module._access_token = lambda *given: print('needs a token', flush=True) or usual(*given)"
        )
        engines = [
            plan.start("run", prelude=announce, env=os.environ | {VARIABLE: str(place.root)})
            for place in (home, second)
        ]
        for engine in engines:
            assert any("needs a token" in line for line in engine.stdout)
        plan.may_refresh.set()
        for engine, place in zip(engines, (home, second), strict=True):
            engine.communicate()
            with closing(Store(place)) as store:
                assert [card.status for card in cards.select(store)] == [Status.REVIEW]
        assert len(plan.refreshes) == 1


class TestSigningOut:
    def test_the_token_is_revoked_and_removed(self, plan, home, signed_in):
        assert chatgpt_sign_in.sign_out(home)
        assert plan.valid_refresh_token is None and not keys.saved(home)
        with pytest.raises(AccountError, match="No ChatGPT account"):
            ask(home)
        assert not plan.api.requests

    def test_it_says_when_openai_did_not_confirm(self, plan, home, signed_in):
        plan.auth.routes[REVOKE] = Raw("Down", 503)
        assert not chatgpt_sign_in.sign_out(home) and not keys.saved(home)


class TestThePlan:
    def test_its_models_and_their_windows(self, home, signed_in):
        assert [offer.service for offer in asyncio.run(discovery.offers(home))] == [CHATGPT]
        assert asyncio.run(discovery.available(home, CHATGPT.base_url)) == ["large", "small"]
        provider = providers.connect(config_file.load(home).model(), home, "")
        assert asyncio.run(provider.limits(NoProgress())).window == 272_000

    def test_a_plan_and_a_key_are_never_mixed_up(self, home, signed_in):
        configured = config_file.load(home)
        assert configured.model_named("openai large").api_mode == "responses"
        assert keys.for_server(home, configured, "https://api.openai.com/v1") == ""
        keyed = config_file.Config({"model.provider": "openai", "model.default": "large"})
        assert keyed.model_named("chatgpt large").api_mode == "chatgpt"
        with pytest.raises(BadInput, match="takes no key"):
            keys.save(home, configured.base_url, "sk-a-key")

    def test_its_usage_limit(self, plan, home, signed_in):
        code = "subscription_sharing_usage_limit_exceeded"
        failed = {"type": "response.failed", "response": responses.response("failed", error={"code": code})}
        in_stream = Raw(f"data: {json.dumps(failed)}\n\n", 200, "text/event-stream")
        plan.script = in_turn(failure(429, code, **{"Retry-After": "7200"}), failure(429, code), in_stream)
        for kind in (UsageLimit, AccountError, AccountError):
            with pytest.raises(AccountError, match="settings/usage") as raised:
                ask(home)
            assert raised.type is kind

    @pytest.mark.parametrize(
        ("status", "code", "kind"),
        [(403, "user_not_eligible", AccountError), (503, "usage_unavailable", TransientError)],
    )
    def test_its_other_refusals(self, plan, home, signed_in, status, code, kind):
        plan.script = failure(status, f"subscription_sharing_{code}")
        with pytest.raises(kind):
            ask(home)
        assert not plan.refreshes

    def test_no_token_reaches_the_model_the_state_a_log_or_an_export(
        self, plan, home, act, work, cli, tmp_path, caplog
    ):
        caplog.set_level(logging.DEBUG)
        config_file.change(home, SETTINGS | {"model.context_length": 32768})
        sign_in(plan, home)
        expire(home)  # So that the tokens change after the run has begun.
        plan.script = [call("terminal", command=f"cat {home.secrets}"), "Done."]
        card = work(act.add("Card", ready=True))
        assert (card.status, card.usage.cost, len(plan.refreshes)) == (Status.REVIEW, 0, 1)
        made, result = plan.api.requests[-1]["input"][-2:]
        assert made["namespace"] == "hermes" and result["output"].count(keys.HIDDEN) == 2

        cli.json("export", tmp_path / "export.json")
        seen = [(tmp_path / "export.json").read_bytes()]
        seen += [path.read_bytes() for path in home.root.rglob("*") if path.is_file() and path != home.secrets]
        seen += [caplog.text.encode(), *plan.api.bodies]
        assert not [token for token in plan.issued for data in seen if token.encode() in data]


def test_on_the_command_line(plan, home):
    def run(*arguments):
        process = plan.start(*arguments, "--json")
        if arguments[1] == "login":
            assert plan.browse(process.stderr.readline().split()[-1]).text == "Go back to Hermes Desktop."
        printed, noted = process.communicate()
        return json.loads(printed) if process.returncode == 0 else noted

    assert run("model", "login")["name"] == "large" and config_file.load(home).model().api_mode == "chatgpt"
    assert run("model", "list") == ["large", "small"]
    assert run("model", "logout") == {"revoked": True}
    assert "model login" in run("model", "list")


def test_a_reply_is_cut_off_at_the_listed_window(signed_in, home, monkeypatch):
    monkeypatch.setattr(reply_limit, "SPARE_EVENTS", -272_000)
    provider = providers.connect(config_file.load(home).model(), home, "")
    asyncio.run(provider.limits(NoProgress()))
    with pytest.raises(ModelError, match="limit of 272,000 tokens"):
        asyncio.run(provider.complete(Request("Work.", [], [Message("user", "Hi")]), NoProgress()))
