"""A Responses reply, put together from its events."""

import json
import math
from collections import defaultdict
from typing import Any

from agent.providers import exchange, thinking, turns
from agent.providers.base import Progress, Reply
from agent.providers.failures import ErrorResponse
from agent.providers.openai.responses_request import BETWEEN_MESSAGES, Item
from board.cards.messages import Call, Message, Usage
from board.translatable import Text

_ENDS = ("response.completed", "response.incomplete", "response.failed")
_TEXT = ("response.output_text.delta", "response.refusal.delta")
_REASONING = ("type", "id", "summary", "content", "encrypted_content")
# An error inside a stream has a code in place of a status. These are the request's own fault.
_BAD_REQUEST = ("invalid_", "image_", "unsupported_", "context_length", "_policy", "_mismatch")


class ReplyBuilder(exchange.ReplyBuilder):
    sender = Text("a server with OpenAI's Responses API")

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        self._items: dict[int, Item] = {}
        self._done: set[int] = set()
        self._texts: defaultdict[int, list[str]] = defaultdict(list)
        self._arguments: defaultdict[int, list[str]] = defaultdict(list)

    def add(self, event: dict[str, Any]) -> None:
        kind, index = event.get("type"), int(event.get("output_index") or 0)
        if kind == "error":
            raise _refusal(event)
        if kind == "response.output_item.added":
            self._begin(index, event["item"])
        elif kind == "response.output_item.done":
            self._complete(index, event["item"])
        elif kind in _TEXT:
            self._items.setdefault(index, {"type": "message"})
            self._write(index, event["delta"])
        elif kind == "response.function_call_arguments.delta":
            self._arguments[index].append(str(event["delta"]))
        elif kind in _ENDS:
            self._end(event["response"], kind.removeprefix("response."))
        elif event.get("object") == "response":  # From a server that does not stream.
            self._end(event, event["status"])

    def reply(self, author: str, afresh: bool) -> Reply:
        self._text.end()
        texts: list[str] = []
        calls: list[Call] = []
        layout: list[Item] = []
        is_whole = True  # Without its reasoning, an item's id would make the server look for that in its store.
        for index, item in sorted(self._items.items()):
            labels = ("type", "id", "status") if is_whole and index in self._done else ("type",)
            if item["type"] == "reasoning":
                if is_whole := index in self._done and bool(item.get("encrypted_content") or item.get("content")):
                    layout.append({"summary": []} | _only(item, *_REASONING))
            elif item["type"] == "function_call":
                ref = str(item.get("call_id") or "")
                calls.append(Call(ref, str(item.get("name") or ""), "".join(self._arguments[index])))
                layout.append(_only(item, *labels) | {"call_id": ref})
            elif text := "".join(self._texts[index]):
                texts.append(text)
                layout.append(_only(item, *labels, "phase") | {"length": len(text)})
        text = thinking.strip(BETWEEN_MESSAGES.join(texts))
        message = Message("assistant", text, calls, turns.extra(author, afresh, items=layout))
        return Reply(message, self._usage, cut=self.finish != "completed")

    def _begin(self, index: int, item: Item) -> None:
        self._items[index] = item
        if item["type"] == "reasoning":
            self._show_thinking()
        elif item["type"] == "function_call":
            self._show_call(item.get("name"))

    def _write(self, index: int, piece: str) -> None:
        if not piece:
            return
        if self._texts and index not in self._texts:
            self._text.add(BETWEEN_MESSAGES)
        self._text.add(piece)
        self._texts[index].append(piece)

    def _complete(self, index: int, item: Item) -> None:
        """The finished item counts for more than its pieces."""
        self._items[index] = item
        self._done.add(index)
        if item["type"] == "function_call" and item.get("arguments"):
            self._arguments[index] = [str(item["arguments"])]
        elif item["type"] == "message":
            text = "".join(part.get("text") or part.get("refusal") or "" for part in item.get("content") or [])
            if text and index in self._texts:
                self._texts[index] = [text]
            else:
                self._write(index, text)

    def _end(self, response: dict[str, Any], status: str) -> None:
        if status not in ("completed", "incomplete"):
            unexplained = ErrorResponse(500, Text("the reply ended as “{status}”", status=str(status)[:60]))
            raise _refusal(response["error"]) if response.get("error") else unexplained
        for index, item in enumerate(response.get("output") or []):
            if index not in self._done:
                self._complete(index, item)
        self._usage = _usage(response.get("usage") or {})
        self.finish = (response.get("incomplete_details") or {}).get("reason") or status


def _only(item: Item, *names: str) -> Item:
    return {name: item[name] for name in names if item.get(name) is not None}


def _refusal(error: dict[str, Any]) -> ErrorResponse:
    code = str(error.get("code"))
    if "limit" in code:
        return ErrorResponse(429, json.dumps(error, ensure_ascii=False))
    if any(words in code for words in _BAD_REQUEST):
        return ErrorResponse(400, json.dumps(error, ensure_ascii=False))
    return ErrorResponse.in_stream(error)


def _usage(usage: dict[str, Any]) -> Usage:
    details, cost = usage.get("input_tokens_details") or {}, usage.get("cost")  # OpenRouter adds the cost.
    return Usage(
        input_tokens=int(usage.get("input_tokens") or 0),
        cached_tokens=int(details.get("cached_tokens") or 0),
        output_tokens=int(usage.get("output_tokens") or 0),
        cost=cost if isinstance(cost, int | float) and 0 <= cost < math.inf else None,
        cache_write_tokens=int(details.get("cache_write_tokens") or 0),
    )
