"""The scripted model that all contestants talk to. It notes when each request had come and each reply had gone."""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Call = tuple[str, dict[str, Any]]
HOLD: Call = ("hold", {})  # No reply, until the workload ends.
MODEL = "mock-model"


@dataclass
class Exchange:
    came: float
    size: int
    card: str  # The id in its first user message; empty for a request that is no step of a card.
    step: int
    left: float = 0.0


@dataclass
class Workload:
    calls: list[Call]
    exchanges: list[Exchange] = field(default_factory=list)
    last_results: list[str] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)

    def at_step(self, step: int) -> list[Exchange]:
        return [each for each in self.exchanges if each.card and each.step == step]


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.workload = f"http://127.0.0.1:{self.server_port}/v1", Workload([])
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def begin(self, calls: list[Call]) -> Workload:
        self.workload.ended.set()
        self.workload = Workload(calls)
        return self.workload


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True
    server: Server

    def log_message(self, *_: Any) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        listed = {"data": [{"id": MODEL, "context_length": 1_000_000}]}
        self._send("application/json", json.dumps(listed), 200 if self.path.endswith("/v1/models") else 404)

    def do_POST(self) -> None:
        body, workload = self.rfile.read(int(self.headers["Content-Length"])), self.server.workload
        came = time.monotonic()
        if not self.path.endswith(("/chat/completions", "/responses")):
            self._send("application/json", "{}", 404)
            return
        card, step, results = _read(request := json.loads(body))
        workload.exchanges.append(exchange := Exchange(came, len(body), card, step))
        if card:
            workload.last_results = results
        call = workload.calls[step] if card and step < len(workload.calls) else None
        if call == HOLD:
            workload.ended.wait()
            return
        if "input" in request:
            kind, reply = "text/event-stream", _response(call, step, len(body) // 4)
        else:
            kind, reply = _reply(call, step, len(body) // 4, bool(request.get("stream")))
        exchange.left = time.monotonic()
        self._send(kind, reply)

    def _send(self, kind: str, text: str, status: int = 200) -> None:
        head = f"HTTP/1.0 {status} OK\r\nContent-Type: {kind}\r\nContent-Length: {len(text)}\r\n\r\n"
        self.wfile.write((head + text).encode())


def _read(request: dict[str, Any]) -> tuple[str, int, list[str]]:
    """Its card, its step, and the results that it brings."""
    if "input" in request:
        results = [str(item["output"]) for item in request["input"] if item.get("type") == "function_call_output"]
        return request["prompt_cache_key"] if request.get("tools") else "", len(results), results
    messages = request["messages"]
    card = request.get("tools") and re.search(r"# Card \d+|\bt_[0-9a-f]{8}\b", str(messages[1:2]))
    results = [str(message["content"]) for message in messages if message["role"] == "tool"]
    return card[0] if card else "", sum(message["role"] == "assistant" for message in messages), results


def _response(call: Call | None, step: int, tokens: int) -> str:
    """For the Responses API."""
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Nothing more to do."}]}
    if call:
        item = {"type": "function_call", "call_id": f"call_{step}", "name": call[0], "arguments": json.dumps(call[1])}
    usage = {"input_tokens": tokens, "output_tokens": 10, "total_tokens": tokens + 10}
    events = [
        {"type": "response.created", "response": {"id": f"resp_{step}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{step}", "usage": usage}},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _reply(call: Call | None, step: int, tokens: int, streams: bool) -> tuple[str, str]:
    message: dict[str, Any] = {"role": "assistant", "content": None if call else "Nothing more to do."}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        message["tool_calls"] = [{"index": 0, "id": f"call_{step}", "type": "function", "function": function}]
    choice = {"index": 0, "delta" if streams else "message": message, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10}
    whole = json.dumps({"id": "reply", "created": 0, "model": MODEL, "choices": [choice], "usage": usage})
    return ("text/event-stream", f"data: {whole}\n\ndata: [DONE]\n\n") if streams else ("application/json", whole)
