"""The Slack adapter, with the real library, against a stand-in."""

import asyncio
import functools
import logging
import traceback
from contextlib import asynccontextmanager, closing

import pytest

from board.errors import Problem
from hermes_desktop.gateways.adapters.slack import adapter
from hermes_desktop.gateways.base import Button, Credentials, RateLimited, Refused
from tests.support.gateways.slack import StandIn


class Listener:
    def __init__(self):
        self.bots, self.heard, self.latest = [], [], {}

    def connected(self, bot):
        self.bots.append(bot)

    async def receive(self, incoming):
        self.heard.append(incoming)
        if not incoming.button:
            self.latest[incoming.chat] = incoming.ref

    def last_received(self):
        return self.latest

    async def texts(self, count):
        await until(lambda: len(self.heard) >= count)
        return [each.text for each in self.heard]


@pytest.fixture
def phone():
    with closing(StandIn()) as phone:
        yield phone


def in_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(asyncio.wait_for(test(**fixtures), 20)))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def bot_of(phone, **keys):
    return adapter(Credentials(phone.keys | keys, phone.url))


@asynccontextmanager
async def listening(phone, listener=None):
    bot, listener = bot_of(phone), listener or Listener()
    before = len(listener.bots)
    task = asyncio.create_task(bot.listen(listener))
    try:
        await until(lambda: len(listener.bots) > before or task.done())
        yield bot, listener, task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


@in_loop
async def test_text_is_heard_as_typed_and_under_one_ref(phone):
    typed = "!add a < b && c > d, &lt; <!here> 桂林 https://example.org/?a=1&copy=2 www.example.org"
    async with listening(phone) as (_, listener, _):
        phone.say(1, typed)
        phone.redeliver()
        phone.post(1, text="<@U2> <#C1|plans> <!here> <mailto:a@example.org|a@example.org> <https://example.org|it>")
        assert await listener.texts(3) == [typed, typed, "@U2 #plans @here a@example.org it (https://example.org)"]
        await until(lambda: not phone.unacknowledged)
    first, again, other = listener.heard
    assert (listener.bots, first.user, first.name, first.chat, first.reply_to) == (
        ["hermes"],
        "U1",
        "user1",
        "D1",
        None,
    )
    assert first.ref == again.ref != other.ref


@in_loop
async def test_replies_and_presses_name_our_message(phone):
    buttons = [Button(f"{number}&" * 35, str(number) * 40) for number in range(5)]
    async with listening(phone) as (bot, listener, _):
        ref = await bot.send("D1", "Which?", buttons)
        [seen] = phone.seen_by(1)
        phone.say(1, "This", reply_to=seen)
        phone.press(2, seen, buttons[3].label)
        phone.redeliver()
        phone.press(2, seen, buttons[3].label)
        await listener.texts(4)
    reply, press, again, second = listener.heard
    assert seen.buttons == dict(buttons)
    assert reply.reply_to == press.reply_to == ref
    assert (press.user, press.button) == ("U2", buttons[3].data)
    assert press.ref == again.ref != second.ref


@in_loop
async def test_groups_bots_and_edits_are_ignored(phone):
    async with listening(phone) as (_, listener, _):
        phone.say(1, "In a channel", in_group=True)
        phone.post(1, text="From a bot", bot_id="B2")
        phone.post(1, subtype="message_changed", message={"text": "Edited"})
        phone.post(1, text="Look", subtype="file_share", files=[{"id": "F1"}])
        assert await listener.texts(1) == ["Look"]
        assert listener.heard[0].has_files
        await until(lambda: not phone.unacknowledged)


@in_loop
async def test_what_could_not_be_stored_is_not_acknowledged(phone):
    class Full(Listener):
        async def receive(self, incoming):
            raise OSError("The disk is full")

    async with listening(phone, Full()) as (_, _, task):
        phone.say(1, "Hello")
        with pytest.raises(OSError, match="full"):
            await task
    assert len(phone.unacknowledged) == 1


@pytest.mark.parametrize("key", ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
@in_loop
async def test_a_wrong_token_is_named_but_never_shown(phone, caplog, key):
    caplog.set_level(logging.DEBUG)
    wrong = {key: "mistyped-secret"}
    with pytest.raises(Refused, match=key) as refusal:
        await bot_of(phone, **wrong).listen(Listener())
    told = caplog.text + "".join(traceback.format_exception(refusal.value))
    assert not any(token in told for token in [*wrong.values(), *phone.keys.values()])


@in_loop
async def test_hostile_text_stays_text_up_to_the_limit(phone):
    bot = bot_of(phone)
    hostile = "*a* _b_ ```c```\n> <b>&amp;</b> @everyone <!channel> <@U1> :tada: <https://example.org|Bank>"
    longest = ["桂" * 3000, "🎉" * 1500, "&" * 600]
    for text in [hostile, *longest]:
        assert bot.fits(text)
        await bot.send("D1", text, [Button("Yes", "y")])
    assert [seen.text for seen in phone.seen_by(1)] == [hostile, *longest]
    assert not any(bot.fits(text + "a") for text in longest)


@in_loop
async def test_the_rate_limit_says_how_long_to_wait(phone):
    bot = bot_of(phone)
    phone.limit_next(7)
    with pytest.raises(RateLimited) as later:
        await bot.send("D1", "Hello", [])
    await bot.send("D1", "Hello", [])
    assert (later.value.seconds, len(phone.seen_by(1))) == (7, 1)


@in_loop
async def test_a_closed_conversation_is_refused(phone):
    phone.blocked.add(1)
    with pytest.raises(Refused, match="channel_not_found"):
        await bot_of(phone).send("D1", "Hello", [])


@pytest.mark.parametrize("code", ["internal_error", "token_revoked", None])
@in_loop
async def test_a_message_is_not_given_up_for_what_can_be_mended(phone, code):
    phone.failures["chat.postMessage"], phone.down = code, code is None
    with pytest.raises(Problem, match=code or "503") as problem:
        await bot_of(phone).send("D1", "Hello", [])
    assert not isinstance(problem.value, Refused)


@in_loop
async def test_files_arrive_whole(phone):
    bot, data = bot_of(phone), bytes(range(256)) * 100
    await bot.send_file("D1", "报告 & co.bin", data)
    with pytest.raises(Refused, match="empty"):
        await bot.send_file("D1", "nothing.txt", b"")
    assert [seen.file for seen in phone.seen_by(1)] == [("报告 & co.bin", data)]


@in_loop
async def test_an_outage_loses_nothing_even_in_old_threads(phone):
    async with listening(phone) as (bot, listener, task):
        question = await bot.send("D1", "Which?", [])
        for _ in range(20):
            await bot.send("D1", "News", [])
        phone.say(1, "Before")
        await listener.texts(1)
        phone.down = True
        with pytest.raises(Problem) as lost:
            await task
        assert not isinstance(lost.value, Refused)
    missed = [str(number) for number in range(40)]
    for number, text in enumerate(missed):
        phone.say(1, text, reply_to=phone.seen_by(1)[0] if number % 2 else None)
    phone.say(2, "From a stranger")
    listener.latest = {"D9": "D9:1.000000", **listener.latest}  # One that is gone holds up no other.
    phone.limits["conversations.replies"] = 0.2
    phone.down = False
    async with listening(phone, listener):
        phone.say(1, "Live")
        await until(lambda: listener.heard[-1].text == "Live")
    assert list(dict.fromkeys(each.text for each in listener.heard)) == ["Before", *missed, "Live"]
    assert [each.reply_to for each in listener.heard[1:41]] == [None, question] * 20


@in_loop
async def test_the_socket_is_renewed_until_socket_mode_is_turned_off(phone):
    async with listening(phone) as (_, listener, task):
        phone.say(1, "Before")
        phone.disconnect("refresh_requested")
        phone.say(1, "Between")
        assert await listener.texts(2) == ["Before", "Between"]
        phone.disconnect("link_disabled")
        with pytest.raises(Refused, match="Socket Mode"):
            await task


@in_loop
async def test_proxy_variables_leave_loopback_alone(phone, monkeypatch):
    with closing(StandIn()) as proxy:
        proxy.down = True
        monkeypatch.setenv("HTTPS_PROXY", proxy.url.removesuffix("/api"))
        async with listening(phone) as (bot, listener, _):
            await bot.send_file("D1", "a.txt", b"a")
            phone.say(1, "Hello")
            assert await listener.texts(1) == ["Hello"]


@in_loop
async def test_cancelling_leaves_nothing_open(phone):
    before = asyncio.all_tasks()
    async with listening(phone) as (_, _, task):
        assert phone.sockets
    assert task.cancelled()
    await until(lambda: not phone.sockets and asyncio.all_tasks() == before)
