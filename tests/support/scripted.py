"""A scripted model behind a real HTTP server that speaks Chat Completions and the Responses API.

Every request, and every reply but a `Raw` one, is checked against the types of OpenAI's SDK.
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support import openai_types, responses

CHAT, RESPONSES, MESSAGES = "/v1/chat/completions", "/v1/responses", "/v1/messages"


@dataclass
class Say:
    """A streamed reply. With `hold`, it stops after its text until that event is set."""

    text: str = ""
    calls: list = field(default_factory=list)
    hold: threading.Event | None = None
    finish: str | None = None
    delta: dict = field(default_factory=dict)
    usage: dict | None = None


@dataclass
class Raw:
    body: bytes | str | dict
    status: int = 200
    content_type: str = "application/json"
    headers: dict = field(default_factory=dict)


def call(tool, /, **arguments):
    return Say(calls=[(tool, arguments)])


def chunk(delta, finish=None):
    head = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def results(request):
    """Without the numbers that `read_file` puts before its lines."""
    told = (message["content"] for message in request["messages"] if message["role"] == "tool")
    return [re.sub(r"(?m)^\d+\|", "", each) if isinstance(each, str) else each for each in told]


def replies_in(request):
    if "input" in request:
        return responses.replies_in(request)
    return sum(message["role"] == "assistant" for message in request["messages"])


def title_of(request):
    return re.search(r"(?m)^# Card \d+: (.*)", request["messages"][1]["content"])[1]


def by_title(scripts):
    """A script for each card. One that is not named just says that it is done."""
    return lambda request: scripts.get(title_of(request), f"{title_of(request)} is done.")


def in_turn(*replies):
    """One reply for each request, retries included; the last is repeated."""
    left = list(replies)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


def costing(reply, dollars):
    reply = Say(reply) if isinstance(reply, str) else reply
    return replace(reply, usage={"prompt_tokens": 900, "completion_tokens": 100, "cost": dollars})


def refusal(status, message, **headers):
    error = {"message": message, "type": "server_error" if status >= 500 else "invalid_request_error"}
    return Raw({"error": error}, status, headers={k.replace("_", "-"): v for k, v in headers.items()})


class ScriptedServer:
    """Answers with `script`: a list, taken by how many replies the conversation already has, or a function."""

    def __init__(self, port=0):
        self.script = ["Done."]
        self.key = None
        listed = {"id": "scripted", "object": "model", "created": 1, "owned_by": "tests"}
        self.pages = {"/v1/models": {"object": "list", "data": [listed]}}
        self.paths = {CHAT, RESPONSES, MESSAGES}
        self.mismatches = []  # With the SDK's types. They fail the test when the server closes.
        openai_types.load()
        self.requests, self.bodies, self.headers = [], [], []
        self._holds = []
        self._server = _Server(("127.0.0.1", port), _Handler)
        self._server.owner = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def hold(self):
        """An event for `Say.hold`, which is set when the server closes at the latest."""
        self._holds.append(threading.Event())
        return self._holds[-1]

    def close(self):
        for event in self._holds:
            event.set()
        self._server.shutdown()
        self._server.server_close()
        assert not self.mismatches, self.mismatches[0]

    def of(self, title):
        """The requests of one card."""
        return [request for request in self.requests if title_of(request) == title]

    def reply_to(self, request):
        return self.pick(self.script(request) if callable(self.script) else self.script, request)

    @staticmethod
    def pick(reply, request):
        if isinstance(reply, list):
            reply = reply[min(replies_in(request), len(reply) - 1)]
        return Say(reply) if isinstance(reply, str) else reply


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        if self._admitted():
            page = self.server.owner.pages.get(self.path.partition("?")[0])
            self._raw(Raw(page) if page else Raw("Not found", 404))

    def do_POST(self):
        owner = self.server.owner
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length or not self._admitted():
            return
        if self.path not in owner.paths:
            self.do_GET()
            return
        request = json.loads(body)
        owner.bodies.append(body)
        owner.headers.append(self.headers)
        owner.requests.append(request)
        if self.path != MESSAGES:
            self._check(openai_types.check_request, request)
        if self.path == RESPONSES and (fault := responses.fault(request)):
            self._raw(refusal(400, fault))
        elif isinstance(reply := owner.reply_to(request), Raw):
            self._raw(reply)
        elif self.path == RESPONSES:
            self._stream_response(reply, request)
        else:
            self._stream(reply, len(body), len(request["messages"]))

    def _check(self, check, value):
        try:
            check(value)
        except AssertionError as mismatch:
            self.server.owner.mismatches.append(str(mismatch))

    def _admitted(self):
        key = self.server.owner.key
        if key and self.headers["Authorization"] != f"Bearer {key}" and self.headers["x-api-key"] != key:
            self._raw(Raw({"error": {"message": f"Incorrect API key: {self.headers['Authorization']}"}}, 401))
            return False
        return True

    def _raw(self, reply):
        body = json.dumps(reply.body) if isinstance(reply.body, dict) else reply.body
        self._head(reply.status, {"Content-Type": reply.content_type, **reply.headers})
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _stream(self, reply, size, turn):
        self._head(200, {"Content-Type": "text/event-stream"})
        self._event(chunk({"role": "assistant", **reply.delta}))
        for start in range(0, len(reply.text), 12):
            self._event(chunk({"content": reply.text[start : start + 12]}))
        if reply.hold:
            reply.hold.wait()
        for index, (name, arguments) in enumerate(reply.calls):
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            head = {"index": index, "id": f"call-{turn}-{index}", "function": {"name": name, "arguments": text[:5]}}
            self._event(chunk({"tool_calls": [head | {"type": "function"}]}))
            self._event(chunk({"tool_calls": [{"index": index, "function": {"arguments": text[5:]}}]}))
        self._event(chunk({}, reply.finish or ("tool_calls" if reply.calls else "stop")))
        usage = {"prompt_tokens": 0, "completion_tokens": 0}
        usage |= reply.usage or {"prompt_tokens": size // 4, "completion_tokens": 10}
        usage.setdefault("total_tokens", usage["prompt_tokens"] + usage["completion_tokens"])
        self._event(chunk({}) | {"choices": [], "usage": usage})
        self.wfile.write(b"data: [DONE]\n\n")

    def _stream_response(self, reply, request):
        self._head(200, {"Content-Type": "text/event-stream"})
        for event in responses.events(responses.items(reply, request), reply.finish, reply.usage):
            if reply.hold and event["type"] in ("response.completed", "response.incomplete"):
                reply.hold.wait()
            self.wfile.write(f"event: {event['type']}\n".encode())
            self._event(event)

    def _event(self, value):
        self._check(openai_types.check_event, value)
        self.wfile.write(f"data: {json.dumps(value, ensure_ascii=False)}\n\n".encode())
