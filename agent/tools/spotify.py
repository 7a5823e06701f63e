"""The `spotify` toolset."""

import re
from typing import Annotated, Any, Literal

from agent.config import keys
from agent.config.config_file import Config
from agent.config.options.spotify import TOKEN
from agent.tools import registry
from agent.tools.context import Context
from agent.tools.registry import tool
from board.errors import ToolError
from board.home import Home
from board.translatable import Text

_NO_DEVICE = "No device is active; open Spotify on one, or pick one with spotify_devices."
_NAMED = re.compile(r"(?:spotify:|https://open\.spotify\.com/(?:intl-[\w-]+/)?)([a-z]+)[:/]([A-Za-z0-9]+)(?:\?.*)?")


def _needs(home: Home, configured: Config) -> str | None:
    if configured.spotify_client_id and keys.is_set(home, TOKEN):
        return None
    return Text("a sign-in; enter your app's client ID under Settings › Services, and sign in there")


registry.describe(
    "spotify",
    on="named",
    about="Searches Spotify, and controls playback, playlists and the library.",
    tried="Only against a local stand-in, never the live service.",
    needs=_needs,
)


def _changes(arguments: dict[str, Any]) -> bool:
    return arguments["action"] not in ("get", "list", "tracks")


@tool("spotify", doing="Playback: {action}", did="Playback: {action}", acts=_changes, untrusted=True)
async def spotify_playback(
    context: Context,
    action: Literal["get", "play", "pause", "next", "previous", "seek", "volume", "shuffle", "repeat"],
    uris: Annotated[list[str] | None, "Tracks, or one album, artist or playlist"] = None,
    value: Annotated[str, "seek: ms; volume: 0-100; shuffle: true/false; repeat: track/context/off"] = "",
) -> str:
    """See or control what Spotify plays. `play` without `uris` resumes."""
    if action == "get":
        if not (now := await _get(context, "me/player", additional_types="episode")).get("item"):
            return "Nothing is playing."
        state = "Playing" if now["is_playing"] else "Paused"
        return f"{state} on {now['device']['name']}, at {now.get('progress_ms')} ms: {_line(now['item'])}"
    body, query = None, {}
    if action == "play" and uris:
        named = _uris(uris, 100)
        is_whole = len(named) == 1 and named[0].split(":")[1] not in ("track", "episode")
        body = {"context_uri": named[0]} if is_whole else {"uris": named}
    if name := {"seek": "position_ms", "volume": "volume_percent", "shuffle": "state", "repeat": "state"}.get(action):
        if not value:
            raise ToolError(f"{action} needs a `value`; give one.")
        query[name] = value.lower()
    method = "POST" if action in ("next", "previous") else "PUT"
    return await _change(context, method, f"me/player/{action}", body, **query)


@tool("spotify", doing="Devices: {action}", did="Devices: {action}", acts=_changes, untrusted=True)
async def spotify_devices(context: Context, action: Literal["list", "transfer"], device_id: str = "") -> str:
    """List Spotify's devices, or move playback to one."""
    if action == "transfer":
        return await _change(context, "PUT", "me/player", {"device_ids": [device_id]})
    devices = (await _get(context, "me/player/devices")).get("devices", [])
    lines = [f"{device['name']} ({device['id']}){', active' if device['is_active'] else ''}" for device in devices]
    return "\n".join(lines) or "No devices; the person must open Spotify on one."


@tool("spotify", doing="Queue: {action}", did="Queue: {action}", acts=_changes, untrusted=True)
async def spotify_queue(context: Context, action: Literal["get", "add"], uri: str = "") -> str:
    """See Spotify's queue, or add a track to it."""
    if action == "add":
        return await _change(context, "POST", "me/player/queue", uri=_uri(uri))
    return _page({"items": (await _get(context, "me/player/queue")).get("queue")})


@tool("spotify", doing="Searching Spotify for {query}", did="Searched Spotify for {query}", reads=True, untrusted=True)
async def spotify_search(
    context: Context,
    query: str,
    kind: Literal["track", "album", "artist", "playlist", "show", "episode"] = "track",
    offset: int = 0,
) -> str:
    """Search Spotify. Gives URIs."""
    found = await _get(context, "search", q=query, type=kind, limit=10, offset=offset)
    return _page(found.get(f"{kind}s", {}))


@tool("spotify", doing="Playlists: {action}", did="Playlists: {action}", acts=_changes, untrusted=True)
async def spotify_playlists(
    context: Context,
    action: Literal["list", "tracks", "create", "rename", "add", "remove"],
    playlist: Annotated[str, "Its URI"] = "",
    name: str = "",
    uris: list[str] | None = None,
    offset: int = 0,
) -> str:
    """See or change the person's playlists. New ones are private."""
    if action == "list":
        return _page(await _get(context, "me/playlists", limit=50, offset=offset))
    if action in ("create", "rename") and not name:
        raise ToolError(f"{action} needs a `name`; give one.")
    if action == "create":
        made = await _send(context, "POST", "me/playlists", {"name": name, "public": False}, {})
        return f"Made {_line(made or {})}"
    path = f"playlists/{_id_of('playlist', playlist)}"
    if action == "tracks":
        return _page(await _get(context, f"{path}/items", limit=50, offset=offset))
    if action == "rename":
        return await _change(context, "PUT", path, {"name": name})
    named = _uris(uris, 100)
    if action == "add":
        return await _change(context, "POST", f"{path}/items", {"uris": named})
    return await _change(context, "DELETE", f"{path}/items", {"items": [{"uri": uri} for uri in named]})


@tool("spotify", doing="Looking at an album", did="Looked at an album", reads=True, untrusted=True)
async def spotify_albums(context: Context, action: Literal["get", "tracks"], uri: str, offset: int = 0) -> str:
    """See an album, or its tracks."""
    path = f"albums/{_id_of('album', uri)}"
    if action == "tracks":
        return _page(await _get(context, f"{path}/tracks", limit=50, offset=offset))
    if not (album := await _get(context, path)):
        return "Nothing found."
    return f"{_line(album)}, {album.get('release_date')}, {album.get('total_tracks')} tracks"


@tool("spotify", doing="Library: {action}", did="Library: {action}", acts=_changes, untrusted=True)
async def spotify_library(
    context: Context,
    action: Literal["list", "save", "remove"],
    kind: Literal["tracks", "albums"] = "tracks",
    uris: list[str] | None = None,
    offset: int = 0,
) -> str:
    """See or change the person's saved tracks and albums."""
    if action == "list":
        return _page(await _get(context, f"me/{kind}", limit=50, offset=offset))
    method = "PUT" if action == "save" else "DELETE"
    return await _change(context, method, "me/library", uris=",".join(_uris(uris, 40)))


def _uri(given: str) -> str:
    if not (found := _NAMED.fullmatch(given.strip())):
        raise ToolError("Give a Spotify URI or link, such as spotify:track:ID; spotify_search finds them.")
    return f"spotify:{found[1]}:{found[2]}"


def _uris(given: list[str] | None, most: int) -> list[str]:
    if not given or len(given) > most:
        raise ToolError(f"Give from 1 to {most} `uris`.")
    return [_uri(text) for text in given]


def _id_of(kind: str, given: str) -> str:
    _, named, found = _uri(given).split(":")
    if named != kind:
        raise ToolError(f"Give a URI like spotify:{kind}:ID.")
    return found


async def _get(context: Context, path: str, **query: Any) -> dict[str, Any]:
    """Empty for a 204."""
    reply = await _send(context, "GET", path, None, query)
    return reply if isinstance(reply, dict) else {}


async def _change(context: Context, method: str, path: str, body: Any = None, **query: Any) -> str:
    await _send(context, method, path, body, query, is_json=False)  # The player's replies are not always JSON.
    return "Done."


def _line(item: dict[str, Any]) -> str:
    artists = ", ".join(artist["name"] for artist in item.get("artists") or [])
    return f"{item.get('name')}{f' by {artists}' if artists else ''} ({item.get('uri')})"


def _page(found: dict[str, Any]) -> str:
    """Playlists and the library wrap each entry, and what is no longer available is null."""
    entries = filter(None, found.get("items") or [])
    items = (row if "uri" in row else row.get("item") or row.get("track") or row.get("album") for row in entries)
    lines = [_line(item) for item in items if item]
    if found.get("next"):
        lines.append(f"{found.get('total')} in all; for more, use offset {found['offset'] + found['limit']}.")
    return "\n".join(lines) or "Nothing found."


async def _send(
    context: Context, method: str, path: str, body: Any, query: dict[str, Any], is_json: bool = True
) -> Any:
    from agent.tools.integrations import service, spotify_account

    send = service.json if is_json else service.request
    context.require_network()
    url, token = f"{context.configured.spotify_base_url}/{path}", ""
    params = {name: value for name, value in query.items() if value != ""}
    while True:
        is_retry, token = bool(token), await spotify_account.access_token(context.home, refused=token)
        headers = {"Authorization": f"Bearer {token}"}
        try:
            return await send("Spotify", method, url, headers=headers, params=params, json=body)
        except service.ServiceError as error:
            if "no active device" in str(error).lower():
                raise ToolError(_NO_DEVICE) from error
            if "premium" in str(error).lower():
                raise ToolError("Spotify allows this only with Premium; tell the person.") from error
            if error.status != 401 or is_retry:
                raise
