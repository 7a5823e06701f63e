"""The `spotify` toolset."""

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


def _needs(home: Home, configured: Config) -> str | None:
    if configured.spotify_client_id and keys.is_set(home, TOKEN):
        return None
    return Text(
        "a sign-in; enter your app's client ID under Settings › Services, and run `hermes-desktop spotify login`"
    )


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
    from agent.tools.integrations import spotify

    if action == "get":
        if not (now := await spotify.get(context, "me/player", additional_types="episode")).get("item"):
            return "Nothing is playing."
        state = "Playing" if now["is_playing"] else "Paused"
        return f"{state} on {now['device']['name']}, at {now.get('progress_ms')} ms: {spotify.line(now['item'])}"
    body, query = None, {}
    if action == "play" and uris:
        named = spotify.uris(uris, 100)
        is_whole = len(named) == 1 and named[0].split(":")[1] not in ("track", "episode")
        body = {"context_uri": named[0]} if is_whole else {"uris": named}
    if name := {"seek": "position_ms", "volume": "volume_percent", "shuffle": "state", "repeat": "state"}.get(action):
        if not value:
            raise ToolError(f"{action} needs a `value`; give one.")
        query[name] = value.lower()
    method = "POST" if action in ("next", "previous") else "PUT"
    return await spotify.change(context, method, f"me/player/{action}", body, **query)


@tool("spotify", doing="Devices: {action}", did="Devices: {action}", acts=_changes, untrusted=True)
async def spotify_devices(context: Context, action: Literal["list", "transfer"], device_id: str = "") -> str:
    """List Spotify's devices, or move playback to one."""
    from agent.tools.integrations import spotify

    if action == "transfer":
        return await spotify.change(context, "PUT", "me/player", {"device_ids": [device_id]})
    devices = (await spotify.get(context, "me/player/devices")).get("devices", [])
    lines = [f"{device['name']} ({device['id']}){', active' if device['is_active'] else ''}" for device in devices]
    return "\n".join(lines) or "No devices; the person must open Spotify on one."


@tool("spotify", doing="Queue: {action}", did="Queue: {action}", acts=_changes, untrusted=True)
async def spotify_queue(context: Context, action: Literal["get", "add"], uri: str = "") -> str:
    """See Spotify's queue, or add a track to it."""
    from agent.tools.integrations import spotify

    if action == "add":
        return await spotify.change(context, "POST", "me/player/queue", uri=spotify.uri(uri))
    return spotify.page({"items": (await spotify.get(context, "me/player/queue")).get("queue")})


@tool("spotify", doing="Searching Spotify for {query}", did="Searched Spotify for {query}", reads=True, untrusted=True)
async def spotify_search(
    context: Context,
    query: str,
    kind: Literal["track", "album", "artist", "playlist", "show", "episode"] = "track",
    offset: int = 0,
) -> str:
    """Search Spotify. Gives URIs."""
    from agent.tools.integrations import spotify

    found = await spotify.get(context, "search", q=query, type=kind, limit=10, offset=offset)
    return spotify.page(found.get(f"{kind}s", {}))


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
    from agent.tools.integrations import spotify

    if action == "list":
        return spotify.page(await spotify.get(context, "me/playlists", limit=50, offset=offset))
    if action in ("create", "rename") and not name:
        raise ToolError(f"{action} needs a `name`; give one.")
    if action == "create":
        return await spotify.create(context, "me/playlists", {"name": name, "public": False})
    path = f"playlists/{spotify.id_of('playlist', playlist)}"
    if action == "tracks":
        return spotify.page(await spotify.get(context, f"{path}/items", limit=50, offset=offset))
    if action == "rename":
        return await spotify.change(context, "PUT", path, {"name": name})
    named = spotify.uris(uris, 100)
    if action == "add":
        return await spotify.change(context, "POST", f"{path}/items", {"uris": named})
    return await spotify.change(context, "DELETE", f"{path}/items", {"items": [{"uri": uri} for uri in named]})


@tool("spotify", doing="Looking at an album", did="Looked at an album", reads=True, untrusted=True)
async def spotify_albums(context: Context, action: Literal["get", "tracks"], uri: str, offset: int = 0) -> str:
    """See an album, or its tracks."""
    from agent.tools.integrations import spotify

    path = f"albums/{spotify.id_of('album', uri)}"
    if action == "tracks":
        return spotify.page(await spotify.get(context, f"{path}/tracks", limit=50, offset=offset))
    if not (album := await spotify.get(context, path)):
        return "Nothing found."
    return f"{spotify.line(album)}, {album.get('release_date')}, {album.get('total_tracks')} tracks"


@tool("spotify", doing="Library: {action}", did="Library: {action}", acts=_changes, untrusted=True)
async def spotify_library(
    context: Context,
    action: Literal["list", "save", "remove"],
    kind: Literal["tracks", "albums"] = "tracks",
    uris: list[str] | None = None,
    offset: int = 0,
) -> str:
    """See or change the person's saved tracks and albums."""
    from agent.tools.integrations import spotify

    if action == "list":
        return spotify.page(await spotify.get(context, f"me/{kind}", limit=50, offset=offset))
    method = "PUT" if action == "save" else "DELETE"
    return await spotify.change(context, method, "me/library", uris=",".join(spotify.uris(uris, 40)))
