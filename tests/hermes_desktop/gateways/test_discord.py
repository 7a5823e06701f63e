"""The Discord adapter, with discord.py, against the stand-in."""

import asyncio
import functools
import logging
import threading
import traceback
from contextlib import asynccontextmanager, closing

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from hermes_desktop.gateways.adapters.discord import adapter
from hermes_desktop.gateways.base import Button, Credentials, Incoming, RateLimited, Refused
from tests.support.gateways.discord import BOT, TOKEN, StandIn, chat_of, shown

CHAT = chat_of(1)
BUTTONS = [Button("Allow", "allow:7"), Button("Deny", "deny:7")]


class Listener:
    def __init__(self, last=None):
        self.bot, self.heard, self.last = None, [], last or {}
        self.open = asyncio.Event()
        self.open.set()

    def connected(self, bot):
        self.bot = bot

    async def receive(self, incoming):
        self.heard.append(incoming)
        await self.open.wait()
        self.last[incoming.chat] = incoming.ref

    def last_received(self):
        return self.last


def in_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 20))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


@asynccontextmanager
async def running(phone, listener=None):
    bot, listener = adapter(Credentials(phone.keys, phone.url)), listener or Listener()
    task = asyncio.create_task(bot.listen(listener))
    try:
        await until(lambda: listener.bot or task.done())
        assert listener.bot, task.exception()
        yield bot, listener, task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


@pytest.fixture
def phone():
    with closing(StandIn()) as phone:
        yield phone


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch):
    """Stands where the library's default hosts and a proxy would be. No test may reach it."""
    with closing(StandIn()) as other:
        monkeypatch.setattr(Route, "BASE", other.url.replace("127.0.0.1", "localhost"))
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(other.gateway))
        for name in ("http_proxy", "https_proxy", "ws_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url.removesuffix("/api/v10"))
        monkeypatch.delenv("no_proxy", raising=False)
        monkeypatch.delenv("NO_PROXY", raising=False)
        yield other
        assert other.requests == []


@in_loop
async def test_hears_messages_replies_and_files(phone):
    async with running(phone) as (bot, listener, _):
        ref = await bot.send(CHAT, "Which one?", [])
        first = phone.say(1, "**hello** <@900>")
        phone.say(1, "The second", reply_to=phone.seen_by(1)[0], attachments=[{"id": "1", "filename": "a.png"}])
        phone.redeliver()
        await until(lambda: len(listener.heard) == 3)
        await bot.show_typing(CHAT)
    assert listener.bot == "hermes"
    assert listener.heard[0] == Incoming(first["id"], "1001", "user1", CHAT, "**hello** <@900>")
    assert (listener.heard[1].reply_to, listener.heard[1].has_files) == (ref, True)
    assert listener.heard[2] == listener.heard[1]
    assert phone.typing == [CHAT]


@in_loop
async def test_ignores_servers_bots_notices_and_edits(phone):
    async with running(phone) as (_, listener, _):
        said = phone.say(1, "in a server", in_group=True)
        phone.say(1, "from a bot", author=BOT | {"id": "901"})
        phone.say(1, "pinned", type=6)
        phone.emit("MESSAGE_UPDATE", said | {"guild_id": None, "channel_id": CHAT})
        phone.emit("INTERACTION_CREATE", {"type": 3, "channel": {"id": "5", "type": 3}})
        phone.say(1, "direct")
        await until(lambda: listener.heard)
    assert [incoming.text for incoming in listener.heard] == ["direct"]


@in_loop
async def test_a_button_outlives_a_restart_and_is_acknowledged_once_heard(phone):
    async with running(phone) as (bot, _, _):
        ref = await bot.send(CHAT, "May I?", BUTTONS)
    async with running(phone) as (_, listener, _):
        listener.open.clear()
        phone.press(2, phone.seen_by(1)[0], "Deny")
        await until(lambda: listener.heard)
        await asyncio.sleep(0.05)
        assert phone.acknowledged == []
        listener.open.set()
        phone.redeliver()  # Its second acknowledgement is turned away.
        phone.say(1, "still there?")
        await until(lambda: len(listener.heard) == 3)
    press = listener.heard[0]
    assert (press.user, press.button, press.reply_to) == ("1002", "deny:7", ref)
    assert phone.acknowledged == [press.ref]


@pytest.mark.parametrize("token", ["wrong.secret", "wrong\nsecret", "sécret", ""])
@in_loop
async def test_a_wrong_token_is_refused_without_being_shown(phone, token):
    with pytest.raises(Refused, match="does not accept the token") as caught:
        await adapter(Credentials({"DISCORD_BOT_TOKEN": token}, phone.url)).listen(Listener())
    assert "cret" not in "".join(traceback.format_exception(caught.value))


@in_loop
async def test_a_message_is_not_given_up_when_the_token_is_reset(phone):
    async with running(phone) as (bot, _, _):
        phone.token = "another"
        with pytest.raises(ConnectionError, match="401"):
            await bot.send(CHAT, "Done", [])


@in_loop
async def test_no_token_is_logged(phone, caplog):
    caplog.set_level(logging.DEBUG)
    async with running(phone) as (bot, _, _):
        await bot.send(CHAT, "May I?", BUTTONS)
        phone.press(1, phone.seen_by(1)[0], "Allow")
        await until(lambda: phone.acknowledged)
    assert TOKEN not in caplog.text
    assert "press-token" not in caplog.text


@pytest.mark.parametrize("content", ["**a**", "# a", "a\n- b", "<@1>", "@everyone", "[a](b)", "||a||", "\\\\`a`"])
def test_the_stand_in_notices_markup(content):
    with pytest.raises(ValueError, match="formatting"):
        shown(content)


@in_loop
async def test_hostile_text_is_shown_as_it_is(phone):
    texts = [
        "**b** _i_ __u__ ~~s~~ ||hidden|| `c` ```py\nx\n``` \\* \\",
        "# Title\n-# small\n> quote\n>>> all\n- item\n  * item\n1. first",
        "@everyone @here <@1001> <@&5> <#701> </add:1> <t:0:R> <:cat:1> :smile: <b>&amp;</b>",
        "[bank](https://example.com/a_b_c), <https://example.com> \\https://example.com/*x* https://é_a_",
        "    indented\n-old\n+new 👩‍👩‍👧 桂林",
    ]
    async with running(phone) as (bot, _, _):
        for text in texts:
            await bot.send(CHAT, text, [])
        await bot.send(CHAT, "half \ud83d", [])
    assert [seen.text for seen in phone.seen_by(1)] == [*texts, "half ?"]


@pytest.mark.parametrize(("letter", "most"), [("桂", 2000), ("😀", 1000), ("*", 1000)])
@in_loop
async def test_what_fits_is_what_discord_takes(phone, letter, most):
    buttons = [Button(str(n) * 70, str(n) * 40) for n in range(5)]
    async with running(phone) as (bot, _, _):
        assert bot.fits(letter * most)
        assert not bot.fits(letter * (most + 1))
        await bot.send(CHAT, letter * most, buttons)
        with pytest.raises(Refused, match="2000"):
            await bot.send(CHAT, letter * (most + 1), [])
    assert [(seen.text, seen.buttons) for seen in phone.seen_by(1)] == [(letter * most, dict(buttons))]


@in_loop
async def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_reported(phone):
    async with running(phone) as (bot, _, _):
        phone.limit_next(0.05)
        await bot.send(CHAT, "one", [])
        phone.limit_next(90)
        with pytest.raises(RateLimited) as caught:
            await bot.send(CHAT, "two", [])
        await bot.send(CHAT, "three", [])
    assert caught.value.seconds == 90
    assert [seen.text for seen in phone.seen_by(1)] == ["one", "three"]


@in_loop
async def test_does_not_connect_past_the_daily_limit(phone):
    phone.starts_left = 0
    with pytest.raises(RateLimited) as caught:
        await adapter(Credentials(phone.keys, phone.url)).listen(Listener())
    assert caught.value.seconds == 3600
    assert "/" not in phone.requests


@in_loop
async def test_a_blocked_bot_is_refused(phone):
    phone.blocked.add(1)
    async with running(phone) as (bot, _, _):
        with pytest.raises(Refused, match="Cannot send messages to this user"):
            await bot.send(CHAT, "Hello", [])


@in_loop
async def test_sends_files_up_to_the_limit(phone):
    async with running(phone) as (bot, _, _):
        largest = bytes(bot.largest_file)
        phone.limit_next(0.01)
        await bot.send_file(CHAT, '桂林 "a"\r\n.csv', b"a,b\xff")
        await bot.send_file(CHAT, "large.bin", largest)
        with pytest.raises(Refused, match="too large"):
            await bot.send_file(CHAT, "larger.bin", largest + b"!")
    assert [seen.file for seen in phone.seen_by(1)] == [("桂林 _a___.csv", b"a,b\xff"), ("large.bin", largest)]


@in_loop
async def test_catches_up_in_order_after_an_outage(phone):
    async with running(phone) as (bot, listener, task):
        await bot.send(CHAT, "May I?", BUTTONS)
        phone.press(1, phone.seen_by(1)[0], "Allow")
        await until(lambda: phone.acknowledged)
        await bot.send(CHAT, "The bot's own", [])
        phone.down = True
        with pytest.raises(ConnectionError):
            await task
    missed = [f"missed {n}" for n in range(230)]
    for text in missed:
        phone.say(1, text)
    with pytest.raises(ConnectionError, match="503"):
        await adapter(Credentials(phone.keys, phone.url)).listen(Listener())
    phone.down = False
    listener = Listener({"404": "1", **listener.last})
    listener.open.clear()
    async with running(phone, listener):
        await until(lambda: listener.heard)
        phone.say(1, "live")
        listener.open.set()
        await until(lambda: len(listener.heard) > len(missed))
    assert [incoming.text for incoming in listener.heard][:231] == [*missed, "live"]


@in_loop
async def test_a_message_that_could_not_be_stored_is_fetched_again(phone):
    async def fail(incoming):
        raise OSError("The disk is full.")

    last = {CHAT: phone.say(1, "before")["id"]}
    async with running(phone, Listener(last)) as (_, listener, task):
        listener.receive = fail
        phone.say(1, "precious")
        with pytest.raises(OSError, match="disk is full"):
            await task
    async with running(phone, Listener(last)) as (_, listener, _):
        await until(lambda: listener.heard)
    assert [incoming.text for incoming in listener.heard] == ["precious"]


@pytest.mark.parametrize("order", [{"op": 7, "d": None}, {"op": 9, "d": False}])
@in_loop
async def test_an_ended_session_does_not_fall_back_on_the_default_gateway(phone, order):
    async with running(phone) as (_, _, task):
        phone.order(order)
        with pytest.raises(ConnectionError, match="closed"):
            await task


@in_loop
async def test_a_gateway_on_another_host_is_not_dialled(phone, elsewhere):
    for phone.gateway in (elsewhere.gateway.replace("127.0.0.1", "localhost"), ""):
        with pytest.raises(Refused, match="another host"):
            await adapter(Credentials(phone.keys, phone.url)).listen(Listener())


@in_loop
async def test_cancelling_leaves_nothing_behind(phone):
    tasks, threads = asyncio.all_tasks(), set(threading.enumerate())
    async with running(phone) as (_, _, task):
        assert phone.sockets
    assert task.cancelled()
    await until(lambda: not phone.sockets and set(threading.enumerate()) <= threads)
    assert asyncio.all_tasks() == tasks
