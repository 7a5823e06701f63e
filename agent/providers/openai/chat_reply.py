"""A Chat Completions reply, put together from its chunks."""

import json
import math
from dataclasses import dataclass, field
from typing import Any

from agent.providers import arguments, exchange, turns
from agent.providers.base import Progress, Reply
from agent.providers.failures import ErrorResponse
from agent.providers.openai.chat_request import Dialect
from board.cards.messages import Call, Message, Usage
from board.translatable import Text


@dataclass
class _Call:
    ref: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)
    signature: Any = None

    def is_over(self, ref: str, name: str, piece: str) -> bool:
        """Whether this part begins another call. Some servers number every call 0, and some repeat the name."""
        if name and ((ref and self.ref and ref != self.ref) or (self.name and name != self.name)):
            return True
        so_far = "".join(self.pieces).rstrip() if piece.lstrip().startswith("{") else ""
        return so_far.endswith("}") and arguments.is_whole(so_far)


class ReplyBuilder(exchange.ReplyBuilder):
    sender = Text("an OpenAI-compatible server")

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        self._reasoning: list[str] = []
        self._details: list[dict[str, Any]] = []
        self._signature: Any = None
        self._calls: list[_Call] = []
        self._by_index: dict[int, _Call] = {}

    def add(self, event: dict[str, Any]) -> None:
        if usage := event.get("usage"):
            self._usage = _usage(usage)
        if (read := event.get("prompt_progress")) and read.get("total"):
            percent = 100 * read.get("processed", 0) // read["total"]
            self._progress.status(Text("Reading the prompt, {percent}%", percent=percent))
        for choice in (event.get("choices") or [])[:1]:
            finish = choice.get("finish_reason")
            if error := choice.get("error"):
                raise ErrorResponse.in_stream(error)
            if finish in ("error", "insufficient_system_resource", "network_error"):
                raise ErrorResponse(500, Text("the reply ended with “{finish}”", finish=finish))
            self._add_delta(choice.get("delta") or choice.get("message") or {})
            self.finish = finish or self.finish or ("stop" if "message" in choice and "delta" not in choice else "")

    def reply(self, dialect: Dialect, afresh: bool) -> Reply:
        calls = [Call(call.ref, call.name, "".join(call.pieces)) for call in self._calls]
        signatures = [call.signature for call in self._calls]
        extra = turns.extra(
            dialect.author,
            afresh,
            reasoning_content="".join(self._reasoning),
            reasoning_details=self._details,
            extra_content=self._signature,
            calls=any(signatures) and signatures,
        )
        cut = self.finish in ("length", "max_tokens", "model_length")
        return Reply(Message("assistant", self._text.end(), calls, extra), self._usage, cut)

    def _add_delta(self, delta: dict[str, Any]) -> None:
        if thought := delta.get("reasoning_content") or delta.get("reasoning"):
            self._reasoning.append(str(thought))
            self._show_thinking()
        for detail in delta.get("reasoning_details") or []:
            self._add_detail(detail)
        self._signature = delta.get("extra_content") or self._signature
        content = delta.get("content") or delta.get("refusal") or []
        for part in content if isinstance(content, list) else [content]:
            if isinstance(part, str):
                self._text.add(part)
            elif part.get("type") in ("text", "output_text", None):
                self._text.add(part.get("text") or "")
        for place, part in enumerate(delta.get("tool_calls") or []):
            self._add_call(place if part.get("index") is None else part["index"], part)

    def _add_detail(self, detail: dict[str, Any]) -> None:
        """OpenRouter streams a block of reasoning in pieces, its signature last, and wants it back whole."""
        last = self._details[-1] if self._details else {}
        words = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(detail.get("type", ""))
        if words and not last.get("signature") and all(last.get(key) == detail.get(key) for key in ("type", "index")):
            whole = (last.get(words) or "") + (detail.get(words) or "")
            last |= {key: value for key, value in detail.items() if value} | {words: whole}
        else:
            self._details.append(detail)

    def _add_call(self, index: int, part: dict[str, Any]) -> None:
        ref, function = str(part.get("id") or ""), part.get("function") or {}
        name, piece = str(function.get("name") or ""), function.get("arguments")
        if not isinstance(piece, str):
            piece = "" if piece is None else json.dumps(piece, ensure_ascii=False)
        call = self._by_index.get(index)
        if call and ref and ref != call.ref:
            call = next((earlier for earlier in self._calls if earlier.ref == ref and not name), call)
        if call and call.pieces == ["{}"] and piece.startswith("{") and not name:
            call.pieces.clear()  # A placeholder, sent ahead of the real arguments.
        if call is None or call.is_over(ref, name, piece):
            call = _Call(name=name or (call.name if call else ""))
            self._calls.append(call)
        self._by_index[index] = call
        call.ref, call.name = call.ref or ref, call.name or name
        call.signature = part.get("extra_content") or call.signature
        if piece:
            call.pieces.append(piece)
        self._show_call(call.name)


def _usage(usage: dict[str, Any]) -> Usage:
    details = usage.get("prompt_tokens_details") or {}
    read, written = int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0)
    cached = details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or usage.get("cached_tokens")
    cost = usage.get("cost")
    if not isinstance(cost, int | float) or not math.isfinite(cost) or cost < 0:
        cost = None
    elif usage.get("is_byok"):  # With one's own key behind OpenRouter, `cost` is only its fee.
        cost += (usage.get("cost_details") or {}).get("upstream_inference_cost") or 0
    return Usage(
        input_tokens=read,
        cached_tokens=int(cached or 0),
        # Gemini counts thinking, which it bills as output, only in the total.
        output_tokens=max(written, int(usage.get("total_tokens") or 0) - read),
        cost=cost,
        cache_write_tokens=int(details.get("cache_write_tokens") or usage.get("cache_creation_input_tokens") or 0),
    )
