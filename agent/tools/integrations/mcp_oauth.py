"""Signing in to an MCP server with OAuth, staying signed in, and signing out.

The SDK does the protocol. It stores expiry and endpoints with the tokens, under the server's exact address, and lets
one process at a time refresh them. Its file is encrypted with a key that is kept as the other keys are.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import httpx2
from filelock import FileLock
from mcp.client import oauth

from agent.config import config_file, keys, mcp_servers, mcp_sign_ins
from agent.config.mcp_servers import Server
from agent.config.mcp_sign_ins import SignIn
from agent.providers import http
from agent.system.oauth_redirect import WAIT_MINUTES
from board import remedies
from board.errors import BadInput, Problem
from board.home import Home
from board.translatable import Text

ENCRYPTION_KEY = "HERMES_DESKTOP_MCP_SIGN_IN_SECRET"
_KEY_BYTES = 32


class SignInNeeded(Problem):
    """Only the person can mend this, in a browser."""


class Account:
    """One server's sign-in. Its `auth` adds the token to requests and refreshes it, and never opens a browser."""

    def __init__(self, home: Home, server: Server, filled: Server, mask: keys.Mask) -> None:
        self._home, self._server, self._filled = home, server, filled
        self.url, self.store = filled.url or "", _Store(home, server.name, mask)
        self.auth = self.auth_at(filled.oauth_issuer)

    def auth_at(self, issuer: str | None) -> oauth.UserAuth:
        """A client that the person registered is used only with the authorization server that is its `issuer`."""
        server, client = self._filled, None
        if server.oauth_client_id and issuer:
            secret = server.oauth_client_secret or None
            client = oauth.RegisteredClient(issuer=issuer, client_id=server.oauth_client_id, client_secret=secret)
        any_client = f"http://127.0.0.1:{server.oauth_redirect_port or 0}/{{issuer_hash}}/callback"
        settings = oauth.ServerSettings(
            client=client,
            scopes=server.oauth_scope.split() if server.oauth_scope else None,
            redirect_uri=server.redirect_uri if client else any_client,
            allow_fixed_redirect_uri=client is not None,
        )
        web = partial(httpx2.AsyncClient, verify=http.tls(), trust_env=not http.is_local(self.url))
        app = oauth.OAuthApp(
            "Hermes Desktop", store=self.store, server_settings={self.url: settings}, http_client_factory=web
        )
        return app.auth(self.url, user_id="person")

    async def note_started(self) -> None:
        known = mcp_servers.sign_in(self._home, self._server)
        known = known if known.needed == "for_a_call" else SignIn()
        self.note(replace(known, has_tokens=await self.auth.get_tokens() is not None))

    def note(self, sign_in: SignIn) -> None:
        mcp_sign_ins.save(self._home, self._server.name, self._server.url, sign_in)

    def refusal(self, error: oauth.OAuthError, is_starting: bool) -> Problem:
        """Why a request failed. If a sign-in would mend it, that is noted for Settings and `mcp list`."""
        server = self._server
        if not isinstance(error, oauth.AuthorizationRequiredError):
            cause = Text("The sign-in to {name} could not be renewed ({why})", name=server.name, why=_why(error))
            if error.reason == "store_failed":
                return Problem(cause, "sign out, then sign in again")
            is_passing = isinstance(error, oauth.OAuthUnavailableError)
            return Problem(cause, Text("try again later") if is_passing else remedies.SIGN_IN_TO_SERVER)
        challenge = error.challenge.params if error.challenge else {}
        has_tokens = error.reason != "no_tokens"
        if server.headers and not (has_tokens or server.expects_sign_in or "resource_metadata" in challenge):
            cause = Text("it refused the key; check its headers")
            return Problem("The MCP server {name} did not start: {cause}", name=server.name, cause=cause)
        self.note(SignIn(has_tokens, "to_start" if is_starting else "for_a_call", challenge))
        if error.reason == "insufficient_scope":
            cause = Text("The MCP server {name} needs more access than you gave it", name=server.name)
        elif has_tokens:
            cause = Text("The sign-in to the MCP server {name} has ended", name=server.name)
        else:
            cause = Text("You are not signed in to the MCP server {name}", name=server.name)
        return SignInNeeded(cause, remedies.SIGN_IN_TO_SERVER)


class _Store:
    """The SDK's file, which a server that nobody has signed in to goes without. Every token read from it is masked."""

    def __init__(self, home: Home, name: str, mask: keys.Mask) -> None:
        self._home, self._name, self._mask = home, name, mask
        self._file: oauth.FileOAuthStore | None = None

    async def open(self, creating: bool = False) -> None:
        folder = mcp_sign_ins.folder(self._home, self._name)
        if self._file is None and (creating or any(folder.glob("*.sqlite3"))):
            key = await asyncio.to_thread(_encryption_key, self._home.outer, creating)
            self._file = oauth.FileOAuthStore(folder, encryption_key=key) if key else None

    async def get(self, key: oauth.StoreKey, /) -> str | None:
        await self.open()
        value = await self._file.get(key) if self._file else None
        if value and key.kind == "tokens" and (tokens := oauth.StoredTokens.model_validate_json(value).tokens):
            client_secret = tokens.client.client_secret if tokens.client else None
            self._mask.add(filter(None, [tokens.access_token, tokens.refresh_token, client_secret]))
        return value

    async def compare_and_set(
        self, key: oauth.StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        await self.open(creating=True)
        assert self._file
        return await self._file.compare_and_set(key, expected, value, ttl)


async def sign_in(home: Home, server: Server, show: Callable[[str], object]) -> Server:
    """`show` gets the address for the person to open in a browser. Returns the server as it is afterwards."""

    async def open_url(address: str) -> None:
        show(address)

    if not server.url:
        raise BadInput("{name} is a program, which has no sign-in", "give it a key under env", name=server.name)
    if not server.can_sign_in:
        cause = Text("{name} has a key in its Authorization header or its address", name=server.name)
        raise BadInput(cause, "take that out to sign in instead")
    if missing := mcp_servers.missing_setting(home, server):
        raise BadInput("{name} needs {missing}", name=server.name, missing=missing)
    filled, mask = await asyncio.to_thread(mcp_servers.with_keys, home, server)
    asked, issuer = mcp_servers.sign_in(home, server).challenge, filled.oauth_issuer
    try:
        account = Account(home, server, filled, mask)
        await account.store.open(creating=True)  # Now, as the SDK would not wait for a keyring to be unlocked.
        if filled.oauth_client_id and not issuer:
            issuer = (await account.auth.discover()).authorization_server.issuer
        challenge = oauth.Challenge(server_url=account.url, params=asked) if asked else None
        auth = account.auth_at(issuer)
        await oauth.authorize_in_browser(auth, challenge, open_url=open_url, timeout=WAIT_MINUTES * 60)
    except oauth.OAuthError as error:
        raise _failure(server, error, mask) from None
    if issuer != filled.oauth_issuer:
        config_file.change(home, {f"mcp_servers.{server.name}.oauth.issuer": issuer})
    account.note(SignIn(has_tokens=True))
    return mcp_servers.named(config_file.load(home), server.name)


async def sign_out(home: Home, server: Server) -> bool:
    """The tokens are removed in any case. False if the server did not confirm that it has revoked them."""
    known = mcp_servers.sign_in(home, server)
    try:
        account = Account(home, server, *await asyncio.to_thread(mcp_servers.with_keys, home, server))
        await account.store.open()
        is_revoked = await account.auth.delete_tokens()
    except (oauth.OAuthError, Problem):
        is_revoked = False
    mcp_sign_ins.forget(home, server.name)
    if known.has_tokens or known.needed:
        mcp_sign_ins.save(home, server.name, server.url, SignIn(needed="to_start"))
    return is_revoked


def _encryption_key(home: Home, creating: bool) -> str:
    """Empty if there is none. Never from the environment, which the window and the engine may not share."""
    with FileLock(home.folder("run") / "mcp-sign-in.lock"):
        key = keys.value(home, ENCRYPTION_KEY) if ENCRYPTION_KEY in keys.saved(home) else ""
        if len(key) < _KEY_BYTES and creating:
            keys.save_named(home, ENCRYPTION_KEY, key := secrets.token_hex(_KEY_BYTES))
        return key if len(key) >= _KEY_BYTES else ""


def _failure(server: Server, error: oauth.OAuthError, mask: keys.Mask) -> Problem:
    name = server.name
    if isinstance(error, oauth.PreRegistrationRequiredError):
        remedy = Text(
            "register a client there with the redirect URI {uri} and enter its ID, or give the server a key in its"
            " headers",
            uri=server.redirect_uri,
        )
        return Problem("{name} does not let apps register themselves", remedy, name=name)
    if error.error_code in ("invalid_client", "unauthorized_client"):
        return Problem("{name} refused the client ID or its secret", "check both", name=name)
    match error.reason:
        case "access_denied":
            return Problem("Access to {name} was not granted", "sign in again, and allow access", name=name)
        case "expired":
            return Problem("Nobody signed in within {minutes} minutes", "sign in again", minutes=WAIT_MINUTES)
        case "insecure_server_url":
            return Problem("A sign-in is not sent over plain HTTP", "use the server's https address")
        case "port_unavailable":
            remedy = Text("close what listens on it, or set mcp_servers.{name}.oauth.redirect_port", name=name)
            return Problem("The port for the sign-in cannot be opened", remedy)
        case "issuer_not_listed":
            cause = Text(
                "{name} does not sign in at {issuer}, where its client is registered",
                name=name,
                issuer=server.oauth_issuer,
            )
            return Problem(cause, "check its address, or enter another client ID")
    return Problem(
        "The sign-in to {name} failed ({why})",
        "check its address and its settings, then try again",
        name=name,
        why=mask(_why(error)),
    )


def _why(error: oauth.OAuthError) -> str:
    """The SDK's first sentence. The rest is advice for programmers."""
    return " ".join(str(error).partition(". ")[0].split())[:300]
