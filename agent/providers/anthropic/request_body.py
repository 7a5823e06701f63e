"""The body of a request to Anthropic's Messages API."""

import json
import re
from base64 import b64encode
from typing import Any

from agent.providers import schemas, turns
from agent.providers.base import Request
from board.cards.messages import Call, Message

_REF = re.compile(r"[A-Za-z0-9_-]{1,64}")

Block = dict[str, Any]


def body(request: Request, author: str, afresh: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {"stream": True}
    if request.tools:
        fields["tools"] = [_tool(tool) for tool in request.tools]
    if system := _text(request.system):
        fields["system"] = system
    if fixed := system or fields.get("tools"):  # Tools come first in the prompt, so one mark covers both.
        turns.mark(fixed)
    messages: list[dict[str, Any]] = []
    for message, echo in turns.prepared(request.messages, author, afresh, results_are_user=True):
        if request.tools or not message.calls:
            content, results = _blocks(message, echo), [_result(call) for call in message.calls]
        else:  # Blocks of calls are refused in a request without tools.
            content = _text("\n".join([message.text, *(f"{call.name}({call.arguments})" for call in message.calls)]))
            results = _text("\n".join(f"Result of {call.name}: {call.result}" for call in message.calls))
        messages.append({"role": message.role, "content": [*map(_picture, message.pictures), *content]})
        if results:
            messages.append({"role": "user", "content": results})
    turns.mark_cache(messages)
    return fields | {"messages": messages}


def _tool(tool: dict[str, Any]) -> dict[str, Any]:
    schema = schemas.parameters(tool.get("parameters"))
    return {"name": tool["name"], "description": tool.get("description", ""), "input_schema": schema}


def _picture(jpeg: bytes) -> Block:
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": b64encode(jpeg).decode()}}


def _text(text: str) -> list[Block]:
    """The API refuses a blank block."""
    return [{"type": "text", "text": text}] if text and not text.isspace() else []


def _blocks(message: Message, echo: dict[str, Any]) -> list[Block]:
    """Thinking goes back where it was. `layout` has those blocks, the length of each text, and None for each call."""
    text, calls = message.text if message.calls else turns.filled(message.text), map(_use, message.calls)
    layout = echo.get("layout", [])
    if sum(part for part in layout if isinstance(part, int)) != len(text):
        layout = [*(part for part in layout if isinstance(part, dict)), len(text)]
    blocks: list[Block] = []
    for part in layout:
        if isinstance(part, int):
            blocks, text = blocks + _text(text[:part]), text[part:]
        elif block := part or next(calls, None):
            blocks.append(block)
    return [*blocks, *calls]


def _use(call: Call) -> Block:
    ref = turns.valid_ref(call.ref, _REF)
    return {"type": "tool_use", "id": ref, "name": call.name, "input": json.loads(call.arguments)}


def _result(call: Call) -> Block:
    ref = turns.valid_ref(call.ref, _REF)
    block: Block = {"type": "tool_result", "tool_use_id": ref, "content": turns.filled(call.result)}
    return block | {"is_error": True} if call.failed else block
