"""A server that sends for as long as it is read."""

import asyncio
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agent import providers
from agent.providers import context_window, exchange, reply_limit
from agent.providers.base import ModelError, NoProgress, Request
from board.cards.messages import Message
from board.cards.run_settings import ModelChoice
from tests.support import anthropic, ollama
from tests.support.scripted import Say, chunk

WINDOW = 4096
WORDS = "again " * 50
EVENTS = "text/event-stream"


def data(*events):
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        status, content_type, first, again = self.server.reply
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        if self.path == "/api/show":
            self.wfile.write(b"{}")
            return
        with suppress(ConnectionError):
            self.wfile.write(first.encode())
            while not self.server.over.wait(self.server.pause):
                self.wfile.write(again.encode())


@pytest.fixture
def ask(home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.over = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def run(again, first="", mode="chat_completions", content_type=EVENTS, status=200, pause=0, **asked):
            server.reply, server.pause = (status, content_type, first, again), pause
            choice = ModelChoice("m", f"http://127.0.0.1:{server.server_port}/v1", mode, WINDOW)
            request = Request("", [], [Message("user", "Hi")], **asked)
            return asyncio.run(providers.connect(choice, home, "").complete(request, NoProgress()))

        yield run
        server.over.set()
        server.shutdown()


@pytest.mark.parametrize(
    "stream",
    [
        {"again": data(chunk({"content": WORDS}))},
        {"again": data(chunk({"reasoning_content": WORDS}))},
        {"again": data(chunk({"tool_calls": [{"index": 0, "function": {"arguments": WORDS}}]}))},
        {"again": data(chunk({}))},
        {"again": WORDS, "first": "data: "},
        {"again": f": {WORDS}\n\n"},
        {"again": WORDS, "first": '{"choices": "', "content_type": "application/json"},
        {"again": json.dumps(ollama.line(content=WORDS)) + "\n", "mode": "ollama"},
    ],
    ids=["text", "thinking", "arguments", "empty events", "one line", "comments", "not streamed", "ollama"],
)
def test_it_is_cut_off_at_the_window_and_not_asked_for_again(ask, stream):
    with pytest.raises(ModelError, match="limit of 4,096 tokens") as raised:
        ask(**stream)
    assert type(raised.value) is ModelError


def test_the_output_limit_comes_before_the_window(ask):
    *opening, delta = anthropic.events([anthropic.text("again")])[:4]
    with pytest.raises(ModelError, match="limit of 500 tokens"):
        ask(data(delta), data(*opening), "anthropic_messages", max_output=500)


def test_only_the_beginning_of_an_endless_error_is_read(ask):
    with pytest.raises(ModelError, match=r"answered 400 \(again"):
        ask(WORDS, status=400)


def test_keep_alives_do_not_hold_a_request_for_ever(ask, monkeypatch):
    monkeypatch.setattr(exchange, "LONGEST_SILENCE", 0.1)
    with pytest.raises(ModelError, match="without replying"):
        ask(data(chunk({})), pause=0.05)


def test_a_finished_reply_counts_though_its_stream_stays_open(ask, monkeypatch):
    monkeypatch.setattr(exchange, "AFTER_FINISH", 0.1)
    assert ask(": waiting\n\n", data(chunk({"content": "Done."}, "stop")), pause=0.05).message.text == "Done."


def test_a_reply_as_long_as_the_window_is_whole(server, home):
    server.script = [Say("twelve bytes" * WINDOW)]
    provider = providers.connect(ModelChoice("m", server.url, context_length=WINDOW), home, "")
    reply = asyncio.run(provider.complete(Request("", [], [Message("user", "Hi")]), NoProgress()))
    assert reply.message.text == "twelve bytes" * WINDOW


@pytest.mark.parametrize("mode", ["chat_completions", "responses"])
def test_a_window_that_the_server_names_is_the_limit_but_a_guess_is_not(server, home, monkeypatch, mode):
    def answer(name):
        provider = providers.connect(ModelChoice(name, server.url, mode), home, "")
        asyncio.run(provider.limits(NoProgress()))
        return asyncio.run(provider.complete(Request("", [], [Message("user", "Hi")]), NoProgress())).message.text

    monkeypatch.setattr(context_window, "_known", {})
    monkeypatch.setattr(context_window, "CAUTIOUS", 256)
    monkeypatch.setattr(reply_limit, "SPARE_EVENTS", 0)
    server.pages["/v1/models"] = {"data": [{"id": "listed", "max_model_len": 256}]}
    server.script = ["twelve bytes" * 300]
    assert answer("unlisted") == "twelve bytes" * 300
    with pytest.raises(ModelError, match="limit of 256 tokens"):
        answer("listed")
