"""Discord, on discord.py's HTTP client and gateway socket.

`Client.connect` is not used: it dials Discord's own gateway whatever the API's address is, and reconnects by itself.
Events are read raw, so a button needs no view in memory and outlives a restart.
"""

import asyncio
import io
import logging
import re
import secrets
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import HTTPClient, Route, handle_message_parameters
from yarl import URL

from board.translatable import Text
from hermes_desktop.gateways.base import Adapter, Button, Credentials, Incoming, Listener, RateLimited, Refused

LONGEST = 2000
PAGE = 100
PLAIN, REPLY = 0, 19  # Types of message. The others are notices, as of a pin or a call.
DIRECT = 1  # A type of channel.
PRESS = 3  # A type of interaction.

# A backslash inside a link would break it, so links go in angle brackets instead, which Discord does not show.
MARKUP = re.compile(
    r"(?P<link>https?://[\w.~:/?#@&=%+,;-]*[\w/=](?:\(\w+\))?)|[\\*_~`|<>\[\]#@:-]|(?<=\d)\.(?=\s)", re.ASCII
)

# Below this level the library logs addresses and events that hold an interaction's token.
logging.getLogger("discord").setLevel(logging.ERROR)


class _WrongToken(Refused):
    def __init__(self) -> None:
        super().__init__("Discord does not accept the token", "reset it in the Developer Portal and store the new one")


def _escaped(text: str) -> str:
    text = MARKUP.sub(lambda found: f"<{found[0]}>" if found["link"] else f"\\{found[0]}", text)
    if text[:1].isspace():
        text = "\N{ZERO WIDTH SPACE}" + text  # Discord would trim the indentation.
    return text.encode(errors="replace").decode()


class _Api(HTTPClient):
    """Sends every request to one address. The library's own setting for that is shared by the whole process."""

    def __init__(self, base_url: str) -> None:
        super().__init__(asyncio.get_running_loop(), max_ratelimit_timeout=30)  # It waits out shorter limits itself.
        self.base_url = base_url.rstrip("/")

    async def request(self, route: Route, **options: Any) -> Any:
        route.url = self.base_url + route.url.removeprefix(Route.BASE)
        return await super().request(route, allow_redirects=False, timeout=aiohttp.ClientTimeout(120), **options)


class Discord:
    largest_file = 10 * 1024 * 1024
    _api: _Api

    def __init__(self, access: Credentials) -> None:
        self._token = access.keys["DISCORD_BOT_TOKEN"].strip()
        self._base_url = access.base_url

    async def listen(self, listener: Listener) -> None:
        if not re.fullmatch(r"[!-~]+", self._token):
            raise _WrongToken()
        events: deque[tuple[str, Any]] = deque()
        async with discord.Client(intents=discord.Intents(dm_messages=True)) as client:
            client.http = self._api = _Api(self._base_url)
            with self._plain_errors():
                async with asyncio.timeout(60):
                    await self._api.static_login(self._token)
                    client.ws = await DiscordWebSocket.from_client(client, initial=True, gateway=await self._gateway())
            client.ws._discord_parsers = {
                kind: lambda data, kind=kind: events.append((kind, data))
                for kind in ("READY", "MESSAGE_CREATE", "INTERACTION_CREATE")
            }
            while True:  # One event at a time: live ones wait in the socket while the history is fetched.
                with self._plain_errors():
                    await client.ws.poll_event()
                while events:
                    await self._handle(listener, *events.popleft())

    def fits(self, text: str) -> bool:
        return len(_escaped(text).encode("utf-16-le")) // 2 <= LONGEST

    async def send(self, chat: str, text: str, buttons: Sequence[Button]) -> str:
        row = [{"type": 2, "style": 2, "label": button.label, "custom_id": button.data} for button in buttons]
        message = {
            "content": _escaped(text),
            "components": [{"type": 1, "components": row}] if row else [],
            "allowed_mentions": {"parse": []},
            "flags": discord.MessageFlags(suppress_embeds=True).value,
            "nonce": secrets.token_hex(12),  # The library repeats a request after a server's error.
            "enforce_nonce": True,
        }
        return str((await self._call(_messages("POST", chat), json=message))["id"])

    async def send_file(self, chat: str, name: str, data: bytes) -> None:
        file = discord.File(io.BytesIO(data), re.sub(r'[\x00-\x1f\x7f"\\/]', "_", name))
        with handle_message_parameters(file=file, nonce=secrets.token_hex(12)) as message:
            await self._call(_messages("POST", chat), files=message.files, form=message.multipart)

    async def show_typing(self, chat: str) -> None:
        await self._call(Route("POST", "/channels/{channel_id}/typing", channel_id=chat))

    async def _gateway(self) -> URL:
        offer = await self._api.request(Route("GET", "/gateway/bot"))
        gateway, host = URL(offer["url"]), URL(self._base_url).host
        if host != URL(Route.BASE).host and gateway.host != host:
            remedy = Text("have it serve the gateway too")
            raise Refused("The server at {host} names a gateway on another host", remedy, host=host)
        starts = offer["session_start_limit"]
        if starts["remaining"] < 1:  # Discord resets the token of a bot that connects once more.
            raise RateLimited(starts["reset_after"] / 1000)
        return gateway

    async def _handle(self, listener: Listener, kind: str, data: Any) -> None:
        if kind == "READY":
            listener.connected(data["user"]["username"])
            for chat, ref in dict(listener.last_received()).items():
                await self._catch_up(listener, chat, ref)
        elif data.get("guild_id"):
            return
        elif kind == "MESSAGE_CREATE":
            await self._on_message(listener, data)
        elif data["type"] == PRESS and data["channel"]["type"] == DIRECT:
            await self._on_press(listener, data)

    async def _catch_up(self, listener: Listener, chat: str, after: str) -> None:
        """A press's ref serves as well as a message's: all of Discord's ids rise with time."""
        while True:
            try:
                page = await self._call(_messages("GET", chat), params={"after": after, "limit": PAGE})
            except Refused:
                return  # One closed conversation must not silence the others.
            for message in sorted(page, key=lambda message: int(message["id"])):
                await self._on_message(listener, message)
                after = message["id"]
            if len(page) < PAGE:
                return

    async def _on_message(self, listener: Listener, message: Any) -> None:
        author = message["author"]
        if author.get("bot") or author.get("system") or message["type"] not in (PLAIN, REPLY):
            return
        who = (author["id"], author["username"], message["channel_id"])
        reply_to = message["message_reference"].get("message_id") if message["type"] == REPLY else None
        has_files = bool(message["attachments"])
        await listener.receive(Incoming(message["id"], *who, message["content"], reply_to, has_files=has_files))

    async def _on_press(self, listener: Listener, press: Any) -> None:
        user, data = press["user"], press["data"]["custom_id"]
        chat, under = press["channel"]["id"], press["message"]["id"]
        await listener.receive(Incoming(press["id"], user["id"], user["username"], chat, reply_to=under, button=data))
        route = Route("POST", "/interactions/{id}/{token}/callback", id=press["id"], token=press["token"])
        with suppress(Refused, RateLimited):  # Too late after three seconds, but the press is stored.
            await self._call(route, json={"type": discord.InteractionResponseType.deferred_message_update.value})

    async def _call(self, route: Route, **options: Any) -> Any:
        with self._plain_errors(refusals=(400, 403, 404, 413)):
            return await self._api.request(route, **options)

    @contextmanager
    def _plain_errors(self, refusals: Sequence[int] = ()) -> Iterator[None]:
        """The library's errors carry their request, token included, so none is passed on."""
        try:
            yield
        except discord.LoginFailure:
            raise _WrongToken() from None
        except discord.RateLimited as error:
            raise RateLimited(error.retry_after) from None
        except discord.HTTPException as error:
            if error.status == 429:  # From Cloudflare, which stands before the API.
                wait = error.response.headers.get("Retry-After", "")
                raise RateLimited(int(wait) if wait.isdecimal() else 60) from None
            if error.status in refusals:
                why = " ".join(error.text.replace(self._token, "…").split())[:200]
                raise Refused("Discord refused it ({status}): {why}", status=error.status, why=why) from None
            raise ConnectionError(Text("Discord answered with status {status}.", status=error.status)) from None
        except (discord.ConnectionClosed, ReconnectWebSocket) as error:
            if getattr(error, "code", None) == 4004:
                raise _WrongToken() from None
            raise ConnectionError(Text("The connection to Discord was closed.")) from None
        except (aiohttp.ClientError, OSError) as error:
            raise ConnectionError(Text("Discord cannot be reached ({kind}).", kind=type(error).__name__)) from None


def _messages(method: str, chat: str) -> Route:
    return Route(method, "/channels/{channel_id}/messages", channel_id=chat)


adapter: Callable[[Credentials], Adapter] = Discord
