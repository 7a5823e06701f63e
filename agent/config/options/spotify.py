"""Spotify."""

from agent.config.options import SERVICES, Area, later, parsers

TOKEN = "SPOTIFY_REFRESH_TOKEN"


class SpotifyOptions:
    _spotify = Area(SERVICES, later("Spotify"), keys=(TOKEN,))
    spotify_client_id = _spotify.add(
        "spotify.client_id", later("Client ID"), later("Of your own app at developer.spotify.com."), parsers.text
    )
    spotify_port = _spotify.add(
        "spotify.port", later("Sign-in port"), later("As in your app's redirect URI."), parsers.whole, 43827
    )
    spotify_base_url = _spotify.add(
        "spotify.base_url",
        later("Spotify address"),
        later("Its Web API."),
        parsers.web_address,
        "https://api.spotify.com/v1",
    )
    spotify_accounts_url = _spotify.add(
        "spotify.accounts_url",
        later("Sign-in address"),
        later("Its accounts."),
        parsers.web_address,
        "https://accounts.spotify.com",
    )
