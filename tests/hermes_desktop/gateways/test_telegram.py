"""The Telegram adapter, with the real library, against the stand-in."""

import asyncio
import logging
import threading
import traceback
from contextlib import closing

import psutil
import pytest

from board.errors import Problem
from hermes_desktop.gateways.adapters.telegram import adapter
from hermes_desktop.gateways.base import Button, Credentials, RateLimited, Refused
from tests.support.gateways.telegram import BOT, TOKEN, Rejected, StandIn
from tests.support.waiting import eventually

CHAT = "1001"


class Host:
    """A listener, and a loop on another thread for the adapter to run in."""

    def __init__(self, phone):
        self.phone, self.heard, self.name, self.fails_at = phone, [], None, None
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()

    def connected(self, bot):
        self.name = bot

    async def receive(self, incoming):
        if incoming.text == self.fails_at:
            raise OSError("The disk is full.")
        self.heard.append(incoming)

    def last_received(self):
        return {}

    def start(self, token=TOKEN):
        self.adapter = adapter(Credentials({"TELEGRAM_BOT_TOKEN": token}, self.phone.url + "/"))
        self.listening = asyncio.run_coroutine_threadsafe(self.adapter.listen(self), self.loop)
        return self.listening

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(20)

    def send(self, text, buttons=()):
        return self.run(self.adapter.send(CHAT, text, buttons))

    def hears(self, count):
        eventually(lambda: len(self.heard) >= count)
        return self.heard

    def stop(self):
        self.listening.cancel()
        eventually(lambda: not asyncio.all_tasks(self.loop))

    def close(self):
        self.stop()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


@pytest.fixture
def phone():
    with closing(StandIn()) as phone:
        yield phone


@pytest.fixture
def idle(phone):
    with closing(Host(phone)) as host:
        yield host


@pytest.fixture
def host(phone, idle):
    """It has heard, and forgotten, a greeting from user 1."""
    phone.say(1, "/start")
    idle.start()
    eventually(lambda: not phone.waiting)
    idle.heard.clear()
    return idle


def test_messages_with_one_number_in_two_chats_have_their_own_refs(phone, idle):
    phone.say(1, "<b>안녕</b> & 🙂")
    phone.say(2, "hello")
    phone.redeliver()
    idle.start()
    first, second, again = idle.hears(3)
    assert idle.name == "@hermes_bot"
    assert (first.user, first.name, first.chat, first.text) == (CHAT, "user1", CHAT, "<b>안녕</b> & 🙂")
    assert first.ref != second.ref
    assert again == second


def test_a_reply_names_the_message_that_was_sent(phone, host):
    ref = host.send("Which one?")
    phone.say(1, "The red", reply_to=phone.seen_by(1)[0])
    assert host.hears(1)[0].reply_to == ref == phone.seen_by(1)[0].ref


def test_a_press_is_heard_even_when_too_late_to_answer(phone, host):
    buttons = [Button("桂" * 69 + str(n), str(n) * 40) for n in range(5)]
    host.send("Pick", buttons)
    [seen] = phone.seen_by(1)
    assert seen.buttons == dict(buttons)
    phone.press(1, seen, buttons[3].label)
    phone.redeliver()
    phone.press(2, seen, buttons[3].label)
    press, again, other = host.hears(3)
    assert (press.button, press.user, other.user) == ("3" * 40, CHAT, "1002")
    assert press.ref == again.ref != other.ref
    eventually(lambda: not phone.spinning)


def test_groups_channels_bots_edits_and_notices_are_ignored(phone, host):
    phone.say(1, "group", in_group=True)
    phone.deliver(channel_post=phone.message(1, text="channel", chat={"id": -5, "type": "channel"}))
    phone.deliver(message=phone.message(1, text="bot") | {"from": BOT})
    phone.deliver(edited_message=phone.message(1, text="edit"))
    phone.deliver(message=phone.message(1, pinned_message=phone.message(1, text="pin")))
    phone.say(1, "direct")
    assert [incoming.text for incoming in host.hears(1)] == ["direct"]


@pytest.mark.parametrize("token", ["4242:" + "x" * 35, "no/such\ntoken"])
def test_a_wrong_token_is_refused_and_not_quoted(idle, token):
    failure = idle.start(token).exception(20)
    assert isinstance(failure, Refused)
    assert "BotFather" in str(failure)
    assert token not in "".join(traceback.format_exception(failure))
    assert idle.name is None


def test_the_token_reaches_no_log_or_error(phone, idle, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(phone, "answer", lambda path, _: Rejected(502, f"No route to {path}").body)
    failure = idle.start().exception(20)
    assert type(failure) is Problem
    for text in (caplog.text, "".join(traceback.format_exception(failure))):
        assert "/botTOKEN/getMe" in text
        assert TOKEN not in text


def test_a_webhook_is_named_as_the_cause(phone, idle):
    phone.has_webhook = True
    assert "webhook takes this bot's messages" in str(idle.start().exception(20))


def test_a_proxy_does_not_capture_loopback(phone, idle, monkeypatch):
    with closing(StandIn()) as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        phone.say(1, "direct")
        idle.start()
        assert idle.hears(1)[0].text == "direct"


def test_hostile_text_is_shown_as_it_is(phone, host):
    texts = [
        "*bold* _it_ [a](https://example.com) `code` \\ <b>x</b> &amp; <a href='tg://user?id=1'>y</a>",
        "🙂🙂 @everyone, 桂 (@someone) me@example.com",
        " ".join(["@everyone"] * 101),
    ]
    for text in [*texts, "half \ud83d"]:
        host.send(text)
    assert [seen.text for seen in phone.seen_by(1)] == [*texts, "half ?"]


@pytest.mark.parametrize("longest", ["桂" * 4096, "🙂" * 2048, "<" * 4096], ids=["cjk", "emoji", "html"])
def test_length_is_counted_in_utf16_units(phone, host, longest):
    assert host.adapter.fits(longest)
    assert not host.adapter.fits(longest + "a")
    host.send(longest, [Button("Yes", "y")])
    with pytest.raises(Refused, match="too long"):
        host.send(longest + "a")
    assert [seen.text for seen in phone.seen_by(1)] == [longest]


def test_the_rate_limit_says_how_long_to_wait(phone, host):
    phone.limit_next(7)
    with pytest.raises(RateLimited) as limit:
        host.send("first")
    assert limit.value.seconds == 7
    host.send("second")
    assert [seen.text for seen in phone.seen_by(1)] == ["second"]


def test_a_blocked_bot_is_refused(phone, host):
    phone.blocked_by.add(1)
    with pytest.raises(Refused, match="blocked"):
        host.send("hello")


def test_a_revoked_token_does_not_condemn_the_message(phone, host, monkeypatch):
    monkeypatch.setattr(phone, "answer", lambda *_: Rejected(401, "Unauthorized").body)
    with pytest.raises(Problem, match="BotFather") as failure:
        host.send("hello")
    assert not isinstance(failure.value, Refused)


def test_files_are_sent_and_noticed(phone, host):
    data = bytes(range(256)) + b"\r\n"
    host.run(host.adapter.send_file(CHAT, "桂林 report.bin", data))
    for unfit, cause in ((b"", "non-empty"), (bytes(host.adapter.largest_file + 1), "50 MB")):
        with pytest.raises(Refused, match=cause):
            host.run(host.adapter.send_file(CHAT, "unfit", unfit))
    assert [seen.file for seen in phone.seen_by(1)] == [("桂林 report.bin", data)]
    phone.deliver(message=phone.message(1, caption="Read it", document={"file_id": "a", "file_unique_id": "b"}))
    [incoming] = host.hears(1)
    assert (incoming.text, incoming.has_files) == ("Read it", True)


def test_typing_is_shown(phone, host):
    host.run(host.adapter.show_typing(CHAT))
    assert phone.typing == [1]


def test_what_was_said_in_an_outage_is_heard_in_order(phone, host):
    phone.down = True
    assert type(host.listening.exception(20)) is Problem
    with pytest.raises(Problem) as failure:
        host.send("hello")
    assert failure.type is Problem
    texts = [str(n) for n in range(150)]
    for text in texts:
        phone.say(1, text)
    phone.down = False
    host.start()
    assert [incoming.text for incoming in host.hears(150)] == texts


def test_a_message_that_was_not_stored_comes_again(phone, host):
    host.fails_at = "keep me"
    phone.say(1, "keep me")
    assert isinstance(host.listening.exception(20), OSError)
    host.fails_at = None
    host.start()
    assert host.hears(1)[0].text == "keep me"


def test_cancelling_leaves_no_task_or_connection(phone, host):
    def connections():
        port = int(phone.url.rpartition(":")[2])
        return [each for each in psutil.Process().net_connections() if each.raddr and each.raddr.port == port]

    assert connections()
    host.stop()
    eventually(lambda: not connections())
