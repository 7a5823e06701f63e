"""Spotify."""

from agent.config.options import SERVICES, Area, later
from agent.config.options.parsers import text, web_address, whole

TOKEN = "SPOTIFY_REFRESH_TOKEN"


class SpotifyOptions:
    _spotify = Area(SERVICES, later("Spotify"), keys=(TOKEN,))
    spotify_client_id = _spotify.option(
        "spotify.client_id", "Client ID", "From your own app at developer.spotify.com.", text
    )
    spotify_port = _spotify.option("spotify.port", "Sign-in port", "As in your app's redirect URI.", whole, 43827)
    spotify_base_url = _spotify.option(
        "spotify.base_url",
        "Spotify address",
        "The address of Spotify's Web API.",
        web_address,
        "https://api.spotify.com/v1",
    )
    spotify_accounts_url = _spotify.option(
        "spotify.accounts_url",
        "Sign-in address",
        "The address of Spotify's sign-in service.",
        web_address,
        "https://accounts.spotify.com",
    )
