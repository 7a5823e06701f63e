"""Slack: events come by Socket Mode, and the rest is its Web API. A ref is a conversation and a timestamp."""

import asyncio
import html
import json
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import starmap
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.response import SocketModeResponse
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from agent.providers.http import is_local
from board.errors import Problem
from board.translatable import Text
from hermes_desktop.gateways.base import Adapter, Button, Credentials, Incoming, Listener, RateLimited, Refused

Json = dict[str, Any]

LONGEST = 3000
MESSAGE_SUBTYPES = {None, "file_share", "thread_broadcast", "me_message"}  # Other subtypes are edits and notices.
REVOKED = {"token_revoked", "token_expired", "account_inactive"}
BAD_TOKEN = {"invalid_auth", "not_authed", "not_allowed_token_type", *REVOKED}
TEMPORARY = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "team_added_to_org"}
SILENT = logging.Logger(__name__, logging.CRITICAL + 1)  # The library logs the socket's address, which is a secret.


class BadToken(Problem):
    """It ends listening for good, but a message that met it can still be sent with a new token."""


class Gone(Refused):
    """The conversation or thread no longer exists."""


class Socket(SocketModeClient):
    """Hands over envelopes in order. The library would handle them all at once, and reconnect without catching up."""

    def __init__(self, token: str, web: AsyncWebClient) -> None:
        super().__init__(token, SILENT, web, auto_reconnect_enabled=False, ping_interval=10)
        self.proxy = web.proxy
        self._envelopes: asyncio.Queue[Json] = asyncio.Queue()

    async def enqueue_message(self, message: str) -> None:
        self._envelopes.put_nowait(json.loads(message))

    async def open(self, address: str) -> None:
        self.wss_uri = address
        try:
            async with asyncio.timeout(10):  # It would try the same address for ever.
                await self.connect()  # type: ignore[no-untyped-call]
        except TimeoutError:
            raise Problem("Slack's socket did not open", "check the network") from None

    async def next(self) -> Json:
        while not self._envelopes.empty() or await self.is_connected():
            with suppress(TimeoutError):
                async with asyncio.timeout(0.5):  # The library tells nobody of a dropped connection.
                    return await self._envelopes.get()
        raise Problem("The connection to Slack was lost", "check the network")


class Slack:
    largest_file = 50_000_000  # Slack takes 1 GB, but a file is held in memory and sent within one time limit.

    def __init__(self, access: Credentials) -> None:
        self._app_token = access.keys["SLACK_APP_TOKEN"].strip()
        self._web = _client(access, timeout=30)
        self._uploads = _client(access, timeout=600)
        self._names: dict[str, str] = {}

    async def listen(self, listener: Listener) -> None:
        try:
            bot = (await _answer(self._web.auth_test()))["user"]
            while True:
                await self._listen_until_renewal(listener, bot)
        except BadToken as error:
            raise Refused(error.cause, error.remedy) from None

    async def _listen_until_renewal(self, listener: Listener, bot: str) -> None:
        opened = await _answer(self._web.apps_connections_open(app_token=self._app_token), "SLACK_APP_TOKEN")
        socket = Socket(self._app_token, self._web)
        try:
            await socket.open(opened["url"])
            while (envelope := await socket.next())["type"] != "disconnect":
                if envelope["type"] == "hello":
                    listener.connected(bot)
                    for chat, ref in dict(listener.last_received()).items():
                        await self._catch_up(listener, chat, ref.split(":")[1])
                elif "envelope_id" in envelope:
                    await self._on_payload(listener, envelope["payload"])
                    await socket.send_socket_mode_response(SocketModeResponse(envelope["envelope_id"]))
            if envelope.get("reason") == "link_disabled":
                raise Refused("Socket Mode is off for this Slack app", "turn it on in the app's settings at Slack")
        finally:
            await socket.close()  # type: ignore[no-untyped-call]

    async def _on_payload(self, listener: Listener, payload: Json) -> None:
        event = payload.get("event", {})
        if event.get("type") == "message" and event.get("channel_type") == "im":
            await self._on_message(listener, event["channel"], event)
        elif payload.get("type") == "block_actions" and payload.get("channel", {}).get("id", "").startswith("D"):
            chat, user, action = payload["channel"]["id"], payload["user"]["id"], payload["actions"][0]
            ref, under = f"{chat}:{action['action_ts']}:{user}", f"{chat}:{payload['container']['message_ts']}"
            await listener.receive(
                Incoming(ref, user, await self._name(user), chat, reply_to=under, button=action["value"])
            )

    async def _on_message(self, listener: Listener, chat: str, message: Json) -> None:
        if not _by_person(message):
            return
        user, stamp = message["user"], message["ts"]
        thread, text = message.get("thread_ts", stamp), _as_typed(message.get("text", ""))
        who, reply_to = (user, await self._name(user), chat), None if thread == stamp else f"{chat}:{thread}"
        await listener.receive(Incoming(f"{chat}:{stamp}", *who, text, reply_to, has_files=bool(message.get("files"))))

    async def _name(self, user: str) -> str:
        if user not in self._names:
            with suppress(Problem):  # A message is worth receiving without one.
                self._names[user] = (await _answer(self._web.users_info(user=user)))["user"]["name"]
        return self._names.get(user, user)

    async def _catch_up(self, listener: Listener, chat: str, since: str) -> None:
        # One reading takes several requests, so it can hold a message and lack an earlier one. Two that agree cannot.
        missed: dict[str, Json] = {}
        while (again := await self._written_after(chat, since)).keys() != missed.keys():
            missed = again
        for stamp in sorted(missed, key=Decimal):
            await self._on_message(listener, chat, missed[stamp])

    async def _written_after(self, chat: str, since: str) -> dict[str, Json]:
        """The history leaves out replies, and a message of any age may have a new one, so all of it is read."""
        found = []
        async for message in _messages(self._web.conversations_history, channel=chat):
            if Decimal(message["ts"]) > Decimal(since):
                found.append(message)
            if Decimal(message.get("latest_reply", 0)) > Decimal(since):
                thread = _messages(self._web.conversations_replies, channel=chat, ts=message["ts"], oldest=since)
                found += [reply async for reply in thread if Decimal(reply["ts"]) > Decimal(since)]
        return {message["ts"]: message for message in found if _by_person(message)}

    def fits(self, text: str) -> bool:
        return len(html.escape(text, quote=False).encode("utf-16-le", "surrogatepass")) <= 2 * LONGEST

    async def send(self, chat: str, text: str, buttons: Sequence[Button]) -> str:
        # Rich text is shown exactly as it is. The escaped copy is for notifications.
        section = {"type": "rich_text_section", "elements": [{"type": "text", "text": text}]}
        blocks: list[Json] = [{"type": "rich_text", "elements": [section]}]
        if buttons:
            blocks.append({"type": "actions", "elements": list(starmap(_button, enumerate(buttons)))})
        plain: Json = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
        posting = self._web.chat_postMessage(channel=chat, text=html.escape(text, quote=False), blocks=blocks, **plain)
        return f"{chat}:{(await _answer(posting))['ts']}"

    async def send_file(self, chat: str, name: str, data: bytes) -> None:
        if not data:
            raise Refused("Slack takes no empty file")
        await _answer(self._uploads.files_upload_v2(channel=chat, filename=name, file=data))

    async def show_typing(self, chat: str) -> None:
        """Slack's Web API has no such sign for a plain conversation."""


adapter: Callable[[Credentials], Adapter] = Slack


def _client(access: Credentials, timeout: int) -> AsyncWebClient:
    client = AsyncWebClient(access.keys["SLACK_BOT_TOKEN"], access.base_url, timeout, logger=SILENT, retry_handlers=[])
    if is_local(access.base_url):
        client.proxy = None
    return client


async def _answer(request: Awaitable[AsyncSlackResponse], key: str = "SLACK_BOT_TOKEN") -> AsyncSlackResponse:
    """The library's errors carry the request, token included, so ours take their place."""
    try:
        return await request
    except SlackApiError as error:
        raise _problem(error.response, key) from None
    except (SlackClientError, aiohttp.ClientError, OSError) as error:
        raise Problem("Slack could not be reached ({error})", "check the network", error=type(error).__name__) from None


def _problem(response: object, key: str) -> Problem:
    if not isinstance(response, AsyncSlackResponse):
        return Problem("Slack's answer could not be read", "check the API address")
    body = response.data if isinstance(response.data, dict) else {}
    code = body.get("error")
    if response.status_code == 429 or code in ("ratelimited", "rate_limited"):
        return RateLimited(float(response.headers.get("Retry-After", 30)))
    if code in BAD_TOKEN:
        return BadToken(
            "Slack refused {key} ({code})", "copy it again from the app's settings at Slack", key=key, code=code
        )
    if not code or code in TEMPORARY or response.status_code >= 500:
        return Problem("Slack is not working ({code})", "wait for it to recover", code=code or response.status_code)
    if code == "missing_scope":
        need = body.get("needed")
        return Refused("{key} lacks the scope {need}", "add it at Slack and install the app again", key=key, need=need)
    kind = Gone if code in ("channel_not_found", "thread_not_found") else Refused
    return kind(Text("Slack refused the request ({code})", code=code))


async def _messages(method: Callable[..., Awaitable[AsyncSlackResponse]], **query: str) -> AsyncIterator[Json]:
    """Waits out the rate limit, as starting over might never get past it."""
    cursor = None
    while True:
        try:
            page = await _answer(method(**query, limit=500, cursor=cursor))
        except RateLimited as limit:
            await asyncio.sleep(limit.seconds)
            continue
        except Gone:
            return
        for message in page["messages"]:
            yield message
        if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
            return


def _by_person(message: Json) -> bool:
    user = message.get("user", "USLACKBOT")
    return message.get("subtype") in MESSAGE_SUBTYPES and not message.get("bot_id") and user != "USLACKBOT"


def _button(place: int, button: Button) -> Json:
    label = {"type": "plain_text", "text": button.label, "emoji": False}
    return {"type": "button", "action_id": str(place), "text": label, "value": button.data}


def _as_typed(text: str) -> str:
    text = re.sub(r"<([^<>|]+)(?:\|([^<>]*))?>", _without_markup, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _without_markup(match: re.Match[str]) -> str:
    target, label = match[1], match[2]
    if target[0] in "@#!":
        return target[0].replace("!", "@") + (label or target[1:]).removeprefix("@")
    if not label or target in (label, f"http://{label}", f"https://{label}", f"mailto:{label}", f"tel:{label}"):
        return label or target
    return f"{label} ({target})"
