"""Signing in to Spotify (OAuth with PKCE), and staying signed in."""

import asyncio
import base64
import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import parse_qsl, urlencode

from filelock import FileLock, Timeout

from agent.config import config_file, keys
from agent.config.options.spotify import TOKEN
from agent.tools.integrations import service
from board.errors import BadInput, Problem
from board.home import Home
from board.translatable import Text

SCOPES = (
    "user-read-playback-state user-modify-playback-state user-read-currently-playing playlist-read-private"
    " playlist-read-collaborative playlist-modify-private playlist-modify-public user-library-read user-library-modify"
)
_access: dict[str, tuple[str, float]] = {}  # By refresh token, with the time at which it lapses.


async def sign_in(home: Home, show: Callable[[str], object]) -> str:
    """`show` gets the address for the person to open. Says where the token went."""
    configured = config_file.load(home)
    if not configured.spotify_client_id:
        raise BadInput("Spotify needs your app's client ID", "enter it under Settings › Services")
    verifier, state, port = secrets.token_urlsafe(64), secrets.token_urlsafe(16), configured.spotify_port
    answer: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()

    async def on_redirect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError):
            target = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").partition("?")[2].partition(" ")[0]
            given = dict(parse_qsl(target))
            if given.get("state") == state and not answer.done():
                writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\n\r\nGo back to Hermes Desktop.")
                answer.set_result(given)
            else:
                writer.write(b"HTTP/1.0 404 Not Found\r\n\r\n")

    try:
        server = await asyncio.start_server(on_redirect, "127.0.0.1", port)
    except (OSError, OverflowError) as error:
        remedy = Text("change spotify.port, and your app's redirect URI")
        raise Problem("Port {port} cannot be used", remedy, port=port) from error
    with closing(server):
        redirect = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/spotify/callback"
        query = {
            "client_id": configured.spotify_client_id,
            "response_type": "code",
            "redirect_uri": redirect,
            "scope": SCOPES,
            "state": state,
            "code_challenge_method": "S256",
            "code_challenge": base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"="),
        }
        await asyncio.to_thread(show, f"{configured.spotify_accounts_url}/authorize?{urlencode(query)}")
        try:
            given = await asyncio.wait_for(answer, 300)
        except TimeoutError as error:
            raise Problem("Nobody signed in within five minutes", "sign in again") from error
    if "code" not in given:
        raise Problem("Access to Spotify was not granted", "sign in again, and allow access")
    grant = {"grant_type": "authorization_code", "code": given["code"], "redirect_uri": redirect}
    return await asyncio.to_thread(_exchange, home, grant | {"code_verifier": verifier})


async def access_token(home: Home, refused: str = "") -> str:
    # In a thread, which stopping the card does not interrupt: a rotated token that is not stored is lost for good.
    return await asyncio.to_thread(_access_token, home, refused)


def _lock(home: Home) -> FileLock:
    return FileLock(home.outer.folder("run") / "spotify.lock", timeout=90)


def _exchange(home: Home, grant: dict[str, str]) -> str:
    with _lock(home):
        return keys.save_named(home, TOKEN, _granted(home, grant)[1])


def _access_token(home: Home, refused: str) -> str:
    try:
        with _lock(home):
            kept = keys.value(home, TOKEN)  # Read under the lock, as another engine may just have rotated it.
            access, lapses = _access.get(kept, ("", 0))
            if access == refused or lapses < time.time():
                access, rotated = _granted(home, {"grant_type": "refresh_token", "refresh_token": kept})
                if rotated != kept:
                    keys.save_named(home, TOKEN, rotated)
            return access
    except Timeout as error:
        raise Problem("Another card is still renewing the Spotify sign-in", "try again later") from error


def _granted(home: Home, grant: dict[str, str]) -> tuple[str, str]:
    """The access token and the refresh token."""
    configured = config_file.load(home)
    url, form = f"{configured.spotify_accounts_url}/api/token", grant | {"client_id": configured.spotify_client_id}
    try:
        reply = asyncio.run(service.json("Spotify", "POST", url, data=form, seconds=30))
    except service.ServiceError as error:
        if error.status in (400, 401):
            remedy = Text("check the client ID, and sign in again under Settings › Services")
            raise Problem("Spotify refused the sign-in", remedy) from error
        raise
    if not isinstance(reply, dict) or not reply.get("access_token"):
        raise Problem("Spotify sent no token", "check spotify.accounts_url")
    refresh = reply.get("refresh_token") or grant.get("refresh_token", "")
    _access[refresh] = reply["access_token"], time.time() + reply.get("expires_in", 3600) - 60
    return reply["access_token"], refresh
