"""The body of a Responses request. The server stores nothing, so each one holds the whole conversation."""

import hashlib
import re
from dataclasses import dataclass
from typing import Any

from agent.providers import schemas, turns
from agent.providers.base import Request
from board.cards.messages import Call, Message

BETWEEN_MESSAGES = "\n\n"  # A reply may hold several messages, which are stored as one text.
SMALLEST_OUTPUT = 16  # Tokens. The API refuses a lower limit.
_CALL_ID = re.compile(r"[\w-]{1,64}", re.ASCII)

Item = dict[str, Any]


@dataclass(frozen=True)
class Dialect:
    author: str  # The server and the model.
    dropped: frozenset[str] = frozenset()  # Fields of the body that the server does not take.
    namespace: str = ""  # For a server that takes tools only inside one.


def body(request: Request, model: str, effort: str | None, dialect: Dialect, afresh: bool = False) -> dict[str, Any]:
    conversation = turns.prepared(request.messages, dialect.author, afresh)
    items: list[Item] = []
    for message, echo in conversation:
        if message.role == "user":
            items.append({"role": "user", "content": _from_the_user(message)})
        else:
            items += _step(message, echo.get("items", []), dialect)
    fields = {
        "model": model,
        "stream": True,
        "store": False,
        "include": ["reasoning.encrypted_content"],
        "prompt_cache_key": _cache_key(request.system, conversation[0][0]),
        "reasoning": {"effort": effort} if effort else None,
        "temperature": request.temperature,
        "max_output_tokens": max(request.max_output, SMALLEST_OUTPUT) if request.max_output else None,
        "text": None if request.schema is None else {"format": _format(request.schema)},
        "tool_choice": "required" if request.must_call and request.tools else None,
        "tools": _tools(request.tools, dialect) if request.tools else None,
        "instructions": turns.filled(request.system),
        "input": items,
    }
    return {name: value for name, value in fields.items() if value is not None and name not in dialect.dropped}


def _from_the_user(message: Message) -> str | list[Item]:
    shown = [{"type": "input_image", "image_url": turns.data_url(each), "detail": "auto"} for each in message.pictures]
    text = turns.filled(message.text)
    return [*shown, {"type": "input_text", "text": text}] if shown else text


def _cache_key(system: str, opening: Message) -> str:
    """The same for each step of a session, which sends them all to the machine that has its cache."""
    return hashlib.sha256(f"{system}\n{opening.text}".encode(errors="replace")).hexdigest()[:32]


def _format(schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "json_schema", "name": "reply", "schema": schema, "strict": False}


def _tools(tools: list[dict[str, Any]], dialect: Dialect) -> list[dict[str, Any]]:
    """Strict is the API's default, and would make the model fill in every optional argument."""
    functions = [
        tool | {"type": "function", "parameters": schemas.parameters(tool.get("parameters")), "strict": False}
        for tool in tools
    ]
    if not dialect.namespace:
        return functions
    about = "The tools for working on the card."
    return [{"type": "namespace", "name": dialect.namespace, "description": about, "tools": functions}]


def _step(message: Message, layout: list[Item], dialect: Dialect) -> list[Item]:
    """A reply's items in the order in which they came, then each call's result.

    `layout` has the reasoning whole, and only the labels of messages and calls, whose content may have been repaired.
    """
    texts = iter(_texts(message.text, [item["length"] for item in layout if item["type"] == "message"]))
    calls = {call.ref: call for call in message.calls}
    items: list[Item] = []
    reasoning: list[Item] = []  # The API refuses it without the item that it led to.
    for item in layout:
        if item["type"] == "reasoning":
            reasoning.append(item)
            continue
        if item["type"] == "message":
            if text := next(texts):
                items += [*reasoning, _message(text, item)]
        elif call := calls.pop(item["call_id"], None):
            items += [*reasoning, item | _call(call, dialect)]
        reasoning = []
    if not any(item.get("role") for item in items) and (message.text.strip() or not message.calls):
        items.insert(0, _message(turns.filled(message.text), {}))
    items += [_call(call, dialect) for call in calls.values()]
    return items + [
        {"type": "function_call_output", "call_id": turns.valid_ref(call.ref, _CALL_ID), "output": call.result}
        for call in message.calls
    ]


def _texts(whole: str, lengths: list[int]) -> list[str]:
    """Each message's own text. If the text has been changed since, the last message has all of it."""
    texts, start = [], 0
    for length in lengths:
        texts.append(whole[start : start + length])
        start += length + len(BETWEEN_MESSAGES)
    return texts if BETWEEN_MESSAGES.join(texts) == whole else [""] * (len(lengths) - 1) + [whole]


def _message(text: str, labels: Item) -> Item:
    message = {"type": "message", "role": "assistant"} | ({"phase": labels["phase"]} if "phase" in labels else {})
    if "id" not in labels:
        return message | {"content": text}
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return message | {"id": labels["id"], "status": labels.get("status", "completed"), "content": content}


def _call(call: Call, dialect: Dialect) -> Item:
    ref = turns.valid_ref(call.ref, _CALL_ID)
    made = {"type": "function_call", "call_id": ref, "name": call.name, "arguments": call.arguments}
    return made | {"namespace": dialect.namespace} if dialect.namespace else made
