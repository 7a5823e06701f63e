import asyncio
import base64
import hashlib
import socket
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from agent.config import config_file, keys
from agent.config.options.spotify import TOKEN
from agent.tools.integrations import spotify_account
from tests.support.scripted import Raw, call

SONG = {"name": "Song", "uri": "spotify:track:a1", "artists": [{"name": "Band"}]}


@pytest.fixture(autouse=True)
def account(home, standin, monkeypatch):
    def rotate(asked):
        number = len(standin.asked)
        return {"access_token": f"access-{number}", "refresh_token": f"refresh-{number}", "expires_in": 3600}

    monkeypatch.setattr(spotify_account, "_access", {})
    addresses = {"spotify.base_url": standin.url, "spotify.accounts_url": standin.url}
    config_file.change(home, {"spotify.client_id": "mine", "profiles.dj.unasked": ["spotify"], **addresses})
    keys.save_named(home, TOKEN, "refresh-0")
    standin.routes["POST /api/token"] = rotate


def test_looking_pages_and_a_change_waits(use, standin):
    standin.routes |= {
        "GET /me/player": Raw("", 204),
        "GET /me/player/devices": {"devices": [{"name": "Den", "id": "d", "is_active": True}]},
        "GET /search": {"tracks": {"items": [None, SONG], "next": "more", "offset": 0, "limit": 10, "total": 12}},
        "GET /playlists/p/items": {"items": [{"item": SONG}, {"item": None}]},
        "GET /albums/b/tracks": {"items": [SONG]},
        "GET /me/tracks": {"items": [{"track": SONG}]},
        "GET /me/player/queue": {"queue": [SONG]},
    }
    now, devices, *lists = use(
        "spotify",
        call("spotify_playback", action="get"),
        call("spotify_devices", action="list"),
        call("spotify_search", query="song"),
        call("spotify_playlists", action="tracks", playlist="https://open.spotify.com/playlist/p?si=1"),
        call("spotify_albums", action="tracks", uri="spotify:album:b"),
        call("spotify_library", action="list"),
        call("spotify_queue", action="get"),
        call("spotify_playback", action="pause"),
    )
    assert "Nothing is playing" in now and "Den (d), active" in devices and "offset 10" in lists[0]
    assert ["Song by Band" in each for each in lists] == [True] * 5
    assert use.card.status == "blocked" and len(standin.asked) == 8


def test_changes_and_their_errors(use, standin):
    replies = [Raw({}, 401), Raw("", 200)]
    standin.routes |= {
        "PUT /me/player/play": Raw({"error": {"message": "Player command failed: No active device found"}}, 404),
        "POST /me/player/next": Raw({"error": {"message": "Player command failed: Premium required"}}, 403),
        "PUT /me/player/pause": Raw({}, 429, headers={"Retry-After": "99"}),
        "PUT /me/library": lambda asked: replies.pop(0),
    }
    told = use(
        "spotify",
        *[call("spotify_playback", action=each) for each in ("play", "next", "pause")],
        call("spotify_albums", action="get", uri="spotify:album:../me"),
        call("spotify_library", action="save", uris=[SONG["uri"]]),
        profile="dj",
    )
    expected = ["No device is active", "only with Premium", "rate limit", "Give a Spotify URI", "Done."]
    assert all(words in each for words, each in zip(expected, told, strict=True))
    assert standin.asked[-1].query == {"uris": SONG["uri"]}
    assert standin.asked[-1].headers["Authorization"] != standin.asked[1].headers["Authorization"]


def test_two_at_once_refresh_once_and_keep_the_rotated_token(home, standin):
    async def both():
        return await asyncio.gather(spotify_account.access_token(home), spotify_account.access_token(home))

    assert asyncio.run(both()) == ["access-1"] * 2
    assert keys.value(home, TOKEN) == "refresh-1"


def test_signing_in_proves_the_challenge_and_ignores_another_state(home, standin):
    with socket.create_server(("127.0.0.1", 0)) as free:
        config_file.change(home, {"spotify.port": free.getsockname()[1]})
    asked = {}

    def browse(address):
        asked.update(parse_qsl(urlsplit(address).query))
        for state, code in [("other", "wrong"), (asked["state"], "right")]:
            httpx.get(asked["redirect_uri"], params={"state": state, "code": code}, trust_env=False)

    asyncio.run(spotify_account.sign_in(home, browse))
    form = dict(parse_qsl(standin.asked[0].body.decode()))
    digest = hashlib.sha256(form["code_verifier"].encode()).digest()
    assert base64.urlsafe_b64decode(asked["code_challenge"] + "=") == digest
    assert form["code"] == "right" and keys.value(home, TOKEN) == "refresh-1"


def test_each_change_is_the_request_that_spotify_documents(use, standin):
    song, listed = SONG["uri"], "spotify:playlist:p"
    wanted = {
        "PUT /me/player/play": call("spotify_playback", action="play", uris=["spotify:album:b"]),
        "PUT /me/player/volume": call("spotify_playback", action="volume", value="40"),
        "PUT /me/player": call("spotify_devices", action="transfer", device_id="d"),
        "POST /me/player/queue": call("spotify_queue", action="add", uri=song),
        "POST /me/playlists": call("spotify_playlists", action="create", name="Mix"),
        "POST /playlists/p/items": call("spotify_playlists", action="add", playlist=listed, uris=[song]),
        "DELETE /playlists/p/items": call("spotify_playlists", action="remove", playlist=listed, uris=[song]),
        "DELETE /me/library": call("spotify_library", action="remove", uris=[song]),
    }
    standin.routes |= dict.fromkeys(wanted, Raw("", 204))
    assert not [each for each in use("spotify", *wanted.values(), profile="dj") if "Error" in each]
    assert [each.query or each.json for each in standin.asked[1:]] == [
        {"context_uri": "spotify:album:b"},
        {"volume_percent": "40"},
        {"device_ids": ["d"]},
        {"uri": song},
        {"name": "Mix", "public": False},
        {"uris": [song]},
        {"items": [{"uri": song}]},
        {"uris": song},
    ]
