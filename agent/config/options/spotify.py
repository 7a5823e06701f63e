"""Spotify."""

from agent.config.options import SERVICES, Area, Option, later, parsers

TOKEN = "SPOTIFY_REFRESH_TOKEN"

AREAS = [
    Area(
        SERVICES,
        later("Spotify"),
        {
            "spotify.client_id": Option(
                later("Client ID"), later("Of your own app at developer.spotify.com."), parsers.text
            ),
            "spotify.port": Option(
                later("Sign-in port"), later("As in your app's redirect URI."), parsers.whole, 43827
            ),
            "spotify.base_url": Option(
                later("Spotify address"), later("Its Web API."), parsers.web_address, "https://api.spotify.com/v1"
            ),
            "spotify.accounts_url": Option(
                later("Sign-in address"), later("Its accounts."), parsers.web_address, "https://accounts.spotify.com"
            ),
        },
        keys=(TOKEN,),
    )
]
