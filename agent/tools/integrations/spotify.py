"""Spotify's Web API, and its objects as lines of text."""

import re
from typing import Any

from agent.tools.context import Context
from agent.tools.integrations import service, spotify_account
from board.errors import ToolError

_NO_DEVICE = "No device is active; open Spotify on one, or pick one with spotify_devices."
_NAMED = re.compile(r"(?:spotify:|https://open\.spotify\.com/(?:intl-[\w-]+/)?)([a-z]+)[:/]([A-Za-z0-9]+)(?:\?.*)?")


def uri(given: str) -> str:
    if not (found := _NAMED.fullmatch(given.strip())):
        raise ToolError("Give a Spotify URI or link, such as spotify:track:ID; spotify_search finds them.")
    return f"spotify:{found[1]}:{found[2]}"


def uris(given: list[str] | None, most: int) -> list[str]:
    if not given or len(given) > most:
        raise ToolError(f"Give from 1 to {most} `uris`.")
    return [uri(text) for text in given]


def id_of(kind: str, given: str) -> str:
    _, named, found = uri(given).split(":")
    if named != kind:
        raise ToolError(f"Give a URI like spotify:{kind}:ID.")
    return found


async def get(context: Context, path: str, **query: Any) -> dict[str, Any]:
    """Empty for a 204."""
    reply = await _send(context, service.json, "GET", path, None, query)
    return reply if isinstance(reply, dict) else {}


async def create(context: Context, path: str, body: dict[str, Any]) -> str:
    return f"Made {line(await _send(context, service.json, 'POST', path, body, {}) or {})}"


async def change(context: Context, method: str, path: str, body: Any = None, **query: Any) -> str:
    await _send(context, service.request, method, path, body, query)  # The player's replies are not always JSON.
    return "Done."


def line(item: dict[str, Any]) -> str:
    artists = ", ".join(artist["name"] for artist in item.get("artists") or [])
    return f"{item.get('name')}{f' by {artists}' if artists else ''} ({item.get('uri')})"


def page(found: dict[str, Any]) -> str:
    """Playlists and the library wrap each entry, and what is no longer available is null."""
    entries = filter(None, found.get("items") or [])
    items = (
        entry if "uri" in entry else entry.get("item") or entry.get("track") or entry.get("album") for entry in entries
    )
    lines = [line(item) for item in items if item]
    if found.get("next"):
        lines.append(f"{found.get('total')} in all; for more, use offset {found['offset'] + found['limit']}.")
    return "\n".join(lines) or "Nothing found."


async def _send(context: Context, how: Any, method: str, path: str, body: Any, query: dict[str, Any]) -> Any:
    context.require_network()
    url, token = f"{context.configured.spotify_base_url}/{path}", ""
    params = {name: value for name, value in query.items() if value != ""}
    while True:
        is_retry, token = bool(token), await spotify_account.access_token(context.home, refused=token)
        headers = {"Authorization": f"Bearer {token}"}
        try:
            return await how("Spotify", method, url, headers=headers, params=params, json=body)
        except service.ServiceError as error:
            if "no active device" in str(error).lower():
                raise ToolError(_NO_DEVICE) from error
            if "premium" in str(error).lower():
                raise ToolError("Spotify allows this only with Premium; tell the person.") from error
            if error.status != 401 or is_retry:
                raise
