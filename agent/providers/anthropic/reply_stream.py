"""A reply of Anthropic's Messages API, put together from its events."""

import json
from dataclasses import dataclass, field
from typing import Any

from agent.providers import exchange, turns
from agent.providers.base import Progress, Reply
from board.cards.messages import Call, Message, Usage


@dataclass
class _Block:
    start: dict[str, Any]
    pieces: list[str] = field(default_factory=list)  # Of its text, its thinking or its arguments.
    signature: str = ""


class ReplyBuilder(exchange.ReplyBuilder):
    sender = "Anthropic's Messages API"

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        self._blocks: dict[int, _Block] = {}
        self._counts: dict[str, int] = {}

    def add(self, event: dict[str, Any]) -> None:
        match event.get("type"):
            case "message_start":
                self._count(event["message"])
            case "content_block_start":
                self._start(event["index"], event["content_block"])
            case "content_block_delta":
                self._extend(self._blocks[event["index"]], event["delta"])
            case "message_delta":
                self._count(event)
                self.finish = event["delta"].get("stop_reason") or self.finish
            case "message_stop":
                self.finish = self.finish or "end_turn"
            case "message":  # Not streamed.
                for index, block in enumerate(event["content"]):
                    self._start(index, block)
                self._count(event)
                self.finish = event.get("stop_reason") or "end_turn"

    def reply(self, author: str, afresh: bool) -> Reply:
        calls: list[Call] = []
        layout: list[dict[str, Any] | int | None] = []
        for block in self._blocks.values():
            start, whole = block.start, "".join(block.pieces)
            if start["type"] == "text":
                layout.append(len(whole))
            elif start["type"] == "tool_use":
                given = json.dumps(start["input"], ensure_ascii=False) if start.get("input") else ""
                calls.append(Call(start.get("id") or "", start.get("name") or "", whole or given))
                layout.append(None)
            elif start["type"] == "thinking" and block.signature:
                layout.append({"type": "thinking", "thinking": whole, "signature": block.signature})
            elif start["type"] == "redacted_thinking":
                layout.append(start)
        extra = turns.extra(author, afresh, layout=any(isinstance(part, dict) for part in layout) and layout)
        cut = self.finish in ("max_tokens", "model_context_window_exceeded")
        return Reply(Message("assistant", self._text.end(), calls, extra), self._usage, cut)

    def _start(self, index: int, start: dict[str, Any]) -> None:
        self._blocks[index] = _Block(start)
        if start["type"] == "tool_use":
            self._show_call(start.get("name"))
        elif start["type"] != "text":
            self._show_thinking()
        self._extend(self._blocks[index], start)

    def _extend(self, block: _Block, delta: dict[str, Any]) -> None:
        block.signature += delta.get("signature") or ""
        if piece := delta.get("text") or delta.get("thinking") or delta.get("partial_json"):
            block.pieces.append(piece)
            if block.start["type"] == "text":
                self._text.add(piece)

    def _count(self, holder: dict[str, Any]) -> None:
        """Later counts are totals, not additions."""
        self._counts |= {name: n for name, n in (holder.get("usage") or {}).items() if isinstance(n, int) and n}
        kinds = ("input", "cache_read_input", "cache_creation_input", "output")
        fresh, read, written, output = (self._counts.get(f"{kind}_tokens", 0) for kind in kinds)
        self._usage = Usage(fresh + read + written, read, output, cache_write_tokens=written)
