"""Signing in with ChatGPT, staying signed in, and signing out."""

import asyncio
import time
import uuid
from collections.abc import Callable
from dataclasses import replace

from agent.providers.base import AccountError, ModelError, TransientError, Unreachable
from agent.providers.chatgpt import oauth, stored_account
from agent.providers.chatgpt.oauth import Attempt, Denied
from agent.providers.chatgpt.stored_account import ACCESS_TOKEN, REFRESH_TOKEN, Account
from agent.system import oauth_redirect
from board import remedies
from board.errors import BadInput, Problem
from board.home import Home
from board.translatable import Text

CALLBACK = "/auth/callback"
RENEW_WITHIN = 120.0  # Seconds before the access token expires.
# OpenAI's codes for a refresh token that will never work again.
_ENDED = {"invalid_grant", "invalid_refresh_token", "token_expired"}
_ENDED |= {"refresh_token_expired", "refresh_token_invalidated", "refresh_token_reused"}


async def sign_in(home: Home, show: Callable[[str], object], new_account: bool = False) -> Account:
    """`show` gets the address for the person to open in a browser."""
    if new_account and stored_account.is_signed_in(home):
        raise BadInput(
            "A ChatGPT account is already signed in",
            remedies.SIGN_OUT,
        )
    account = await asyncio.to_thread(_with_host_id, home)
    if new_account:
        account = Account(account.host_id)
    async with oauth_redirect.listening(CALLBACK) as listener:
        attempt = Attempt(listener.address, listener.state)
        show(attempt.address(account.client_id, account.host_id, account.email, account.declined))
        answer = await listener.answer()
    if "error" in answer or "code" not in answer:
        why = answer["error"][:60] if "error" in answer else Text("no code")
        raise Problem("The sign-in was not completed ({why})", "sign in again, and agree", why=why)
    client_id = answer.get("client_id", account.client_id)
    if client_id in ("", oauth.NEW_CLIENT) or account.client_id not in ("", client_id):
        raise Problem("The sign-in came back without this app's client ID", "sign in again")
    return await asyncio.to_thread(_finish, home, replace(account, client_id=client_id), attempt, answer["code"])


def sign_out(home: Home) -> bool:
    """The tokens are removed in any case. False if OpenAI did not confirm that it has revoked them."""
    with stored_account.locked(home) as account:
        try:
            if token := stored_account.token(home, REFRESH_TOKEN):
                oauth.revoke(account.client_id, token)
        except ModelError:
            return False
        finally:
            stored_account.forget_tokens(home)
    return True


async def access_token(home: Home, refused: str = "") -> str:
    """One that is valid, and not the one that the server has just `refused`."""
    # In a thread, which stopping the card does not interrupt: a rotated token that is not stored is lost for good.
    return await asyncio.to_thread(_access_token, home, refused)


def _access_token(home: Home, refused: str) -> str:
    with stored_account.locked(home) as account:  # Another engine may just have renewed it.
        access, refresh = (stored_account.token(home, name) for name in (ACCESS_TOKEN, REFRESH_TOKEN))
        if not (refresh and account.client_id):
            raise AccountError("No ChatGPT account is signed in", remedies.SIGN_IN)
        seconds_left = 0 if access in ("", refused) else account.expires_at - time.time()
        if seconds_left > RENEW_WITHIN:
            return access
        try:
            return _renew(home, account, refresh)
        except (TransientError, Unreachable):
            if seconds_left > 0:
                return access
            raise


def _renew(home: Home, account: Account, refresh: str) -> str:
    try:
        tokens = oauth.refresh(account.client_id, refresh)
    except Denied as denied:
        if denied.code not in _ENDED:
            raise
        tokens = None
    if not (tokens and tokens.may_use_plan):
        stored_account.forget_tokens(home)
        raise AccountError("The ChatGPT sign-in has ended", remedies.SIGN_IN)
    stored_account.keep(home, replace(account, expires_at=tokens.expires_at), tokens.access, tokens.refresh)
    return tokens.access


def _with_host_id(home: Home) -> Account:
    with stored_account.locked(home) as account:
        if not account.host_id:
            account = replace(account, host_id=uuid.uuid4().urn)
            stored_account.save(home, account)
        return account


def _finish(home: Home, account: Account, attempt: Attempt, code: str) -> Account:
    with stored_account.locked(home) as stored:
        if stored.client_id != account.client_id:  # The app is registered now, even if the rest fails.
            stored_account.forget_tokens(home)
            stored_account.save(home, account)
    tokens = attempt.redeem(account.client_id, code)
    subject, email = attempt.identify(account.client_id, tokens)
    if account.subject not in ("", subject):
        raise Problem("That is another ChatGPT account than last time", "sign out, then sign in with another account")
    account = Account(account.host_id, account.client_id, subject, email, tokens.expires_at, not tokens.may_use_plan)
    with stored_account.locked(home):
        if account.declined:
            stored_account.forget_tokens(home)
            stored_account.save(home, account)
            raise Problem("The app was not allowed to use the ChatGPT plan", "sign in again, and allow it")
        stored_account.keep(home, account, tokens.access, tokens.refresh)
    return account
