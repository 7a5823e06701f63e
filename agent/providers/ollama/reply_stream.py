"""A reply of Ollama's /api/chat, put together from its lines."""

import json
from contextlib import suppress
from typing import Any

from agent.providers import exchange, turns
from agent.providers.base import Progress, Reply
from board.cards.messages import Call, Message, Usage


class ReplyBuilder(exchange.ReplyBuilder):
    sender = "Ollama"

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        self._thinking: list[str] = []
        self._calls: list[Call] = []

    def add(self, event: dict[str, Any]) -> None:
        message = event["message"]
        if thought := message.get("thinking"):
            self._thinking.append(str(thought))
            self._show_thinking()
        if piece := message.get("content"):
            self._text.add(piece)
        for made in message.get("tool_calls") or []:  # Each comes whole.
            self._calls.append(_call(made["function"], made.get("id")))
            self._show_call(self._calls[-1].name)
        if event.get("done"):
            read, written = (int(event.get(name) or 0) for name in ("prompt_eval_count", "eval_count"))
            self._usage = Usage(input_tokens=read, output_tokens=written)
            self.finish = event.get("done_reason") or "stop"

    def reply(self, author: str, text_is_a_call: bool) -> Reply:
        text, calls = self._text.end(), self._calls
        if text_is_a_call and not calls:
            with suppress(ValueError, LookupError, TypeError, RecursionError):  # It may have been cut off.
                text, calls = "", [_call(json.loads(text))]
        extra = turns.extra(author, False, thinking="".join(self._thinking))
        return Reply(Message("assistant", text, calls, extra), self._usage, cut=self.finish == "length")


def _call(function: dict[str, Any], ref: str | None = None) -> Call:
    name = str(function["name"])
    return Call(str(ref or ""), name, json.dumps(function.get("arguments") or {}, ensure_ascii=False))
