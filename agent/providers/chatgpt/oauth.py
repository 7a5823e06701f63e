"""The OAuth requests of Sign in with ChatGPT, as developers.openai.com/siwc gives them for open-source apps.

Each one blocks, and is meant for a thread.
"""

import asyncio
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import httpx
from authlib.oauth2.client import OAuth2Client
from joserfc import jwk, jwt
from joserfc.errors import JoseError

from agent.providers import failures, http
from agent.providers.base import AccountError, ModelError, TransientError, Unreachable
from board.translatable import Text

ISSUER = "https://auth.openai.com"
RESOURCE = "https://api.openai.com/v1"
APP_NAME = "Hermes Desktop"
NEW_CLIENT = "dynamic_agent_client"  # A first sign-in registers the app, and brings back a client ID of its own.
PLAN_SCOPE = "chatgpt.tokens.use.direct"
SCOPE = f"openid profile email offline_access resource.invoke {PLAN_SCOPE}"
TIMEOUT = 30.0  # Seconds.
CLOCK_SKEW = 300


class Denied(AccountError):
    """OpenAI refused a code or a refresh token."""

    def __init__(self, code: str) -> None:
        remedy = Text("check that the ChatGPT plan is eligible, and sign in again")
        super().__init__("OpenAI refused the sign-in ({code})", remedy, code=code)
        self.code = code


@dataclass(frozen=True, repr=False)
class Tokens:
    access: str
    refresh: str
    identity: str  # The ID token.
    expires_at: float
    may_use_plan: bool


@dataclass(frozen=True, repr=False)
class Attempt:
    """One sign-in, from the browser's address to the tokens."""

    redirect: str
    state: str
    nonce: str = field(default_factory=secrets.token_urlsafe)
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(64))

    def address(self, client_id: str, host_id: str, email: str, ask_again: bool) -> str:
        """Without a `client_id`, it registers the app. `ask_again` shows the consent page to one who has declined."""
        hints = {"agent_name_hint": not client_id and APP_NAME, "login_hint": email, "prompt": ask_again and "consent"}
        address, _ = _client(client_id or NEW_CLIENT).create_authorization_url(
            f"{ISSUER}/api/accounts/authorize",
            state=self.state,
            code_verifier=self.verifier,
            nonce=self.nonce,
            redirect_uri=self.redirect,
            scope=SCOPE,
            resource=RESOURCE,
            ext_agent_host_id=host_id,
            **{name: value for name, value in hints.items() if value},
        )
        return str(address)

    def redeem(self, client_id: str, code: str) -> Tokens:
        grant = {"code": code, "code_verifier": self.verifier, "redirect_uri": self.redirect, "resource": RESOURCE}
        return _tokens(_client(client_id).fetch_token(_token_url(), grant_type="authorization_code", **grant))

    def identify(self, client_id: str, tokens: Tokens) -> tuple[str, str]:
        """The account's subject and email address, from an ID token that OpenAI signed for this attempt."""
        expected = {"iss": ISSUER, "aud": client_id, "nonce": self.nonce}
        claims: dict[str, Any] = {name: {"essential": True, "value": value} for name, value in expected.items()}
        claims |= {"sub": {"essential": True}, "exp": {"essential": True}}
        published = _json(_send("GET", _endpoint("jwks_uri")))
        try:
            token = jwt.decode(tokens.identity, jwk.KeySet.import_key_set({"keys": published["keys"]}), ["RS256"])
            jwt.JWTClaimsRegistry(leeway=CLOCK_SKEW, **claims).validate(token.claims)
        except (JoseError, ValueError, LookupError, TypeError):
            remedy = Text("check this machine's clock, and sign in again")
            raise AccountError("The sign-in could not be verified", remedy) from None
        return str(token.claims["sub"]), str(token.claims.get("email") or "")


def refresh(client_id: str, token: str) -> Tokens:
    """`token` is spent by it."""
    return _tokens(_client(client_id).refresh_token(_token_url(), token, resource=RESOURCE))


def revoke(client_id: str, token: str) -> None:
    _client(client_id).revoke_token(_endpoint("revocation_endpoint"), token, "refresh_token")


class _Session:
    """Sends Authlib's requests with the proxy and the certificates that every other request uses."""

    def post(self, url: str, data: dict[str, Any], headers: dict[str, str], auth: Any) -> httpx.Response:
        url, headers, form = auth.prepare("POST", url, dict(headers), urlencode(data, doseq=True))
        response = _send("POST", url, headers, form)
        if not response.is_success:
            error = _json(response).get("error")
            raise Denied(str((error.get("code") if isinstance(error, dict) else error) or response.status_code)[:60])
        if "grant_type" in data and "error" in _json(response):  # A revocation's answer is empty.
            raise _unreadable()
        return response


def _client(client_id: str) -> Any:
    return OAuth2Client(_Session(), client_id, code_challenge_method="S256")


def _token_url() -> str:
    return f"{ISSUER}/api/accounts/oauth/token"


def _endpoint(name: str) -> str:
    url = _json(_send("GET", f"{ISSUER}/.well-known/openid-configuration")).get(name)
    if not isinstance(url, str) or not url.startswith(f"{ISSUER}/"):
        raise _unreadable()
    return url


def _send(method: str, url: str, headers: dict[str, str] | None = None, form: str | None = None) -> httpx.Response:
    async def send() -> httpx.Response:
        async with asyncio.timeout(TIMEOUT), http.client(url) as client:
            return await client.request(method, url, headers=headers, content=form)

    try:
        response = asyncio.run(send())
    except (httpx.HTTPError, TimeoutError) as error:
        failure: ModelError = failures.unreachable(url, error)
        if isinstance(failure, Unreachable):
            failure = Unreachable("OpenAI's sign-in service could not be reached", "check the network")
        raise failure from None
    if response.status_code == 429 or response.is_server_error:
        raise TransientError("OpenAI's sign-in service answered {code}", "retry later", code=response.status_code)
    return response


def _json(response: httpx.Response) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(page := response.json(), dict):
            return page
    raise _unreadable()


def _tokens(granted: dict[str, Any]) -> Tokens:
    access, refresh, identity = (str(granted.get(f"{kind}_token") or "") for kind in ("access", "refresh", "id"))
    # OAuth leaves the scope out when it is the one that was asked for.
    may_use_plan = PLAN_SCOPE in str(granted.get("scope", SCOPE)).split()
    if may_use_plan and not (access and refresh):
        raise _unreadable()
    return Tokens(access, refresh, identity, granted.get("expires_at") or time.time() + 3600, may_use_plan)


def _unreadable() -> TransientError:
    return TransientError("OpenAI's sign-in service sent an answer that cannot be read", "check the network, and retry")
