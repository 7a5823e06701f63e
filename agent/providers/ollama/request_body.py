"""The body of a request to Ollama's /api/chat."""

import json
from base64 import b64encode
from typing import Any

from agent.providers import schemas, turns
from agent.providers.base import Request
from board.cards.messages import Message


def body(request: Request, author: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if tools := [tool | {"parameters": schemas.parameters(tool.get("parameters"))} for tool in request.tools]:
        fields["tools"] = [{"type": "function", "function": tool} for tool in tools]
    if request.schema is not None:
        fields["format"] = request.schema
    elif request.must_call and tools:  # Ollama has no `tool_choice`, so the text is held to the form of a call.
        fields["format"] = {"anyOf": [_call_schema(tool) for tool in tools]}
    messages: list[dict[str, Any]] = [{"role": "system", "content": request.system}]
    for message, echo in turns.prepared(request.messages, author):
        messages += _messages(message, echo)
    return fields | {"messages": messages}


def options(request: Request) -> dict[str, Any]:
    asked = {"temperature": request.temperature, "num_predict": request.max_output}
    return {name: value for name, value in asked.items() if value is not None}


def _call_schema(tool: dict[str, Any]) -> dict[str, Any]:
    # A reference starts from the top of the tool's own schema, and would lead nowhere in this one.
    arguments = {"type": "object"} if '"$ref"' in json.dumps(tool["parameters"]) else tool["parameters"]
    return schemas.exactly({"name": {"const": tool["name"]}, "arguments": arguments})


def _messages(message: Message, echo: dict[str, Any]) -> list[dict[str, Any]]:
    """The message, then one for each call's result."""
    text = message.text if message.calls else turns.filled(message.text)
    sent: list[dict[str, Any]] = [{"role": message.role, "content": text}]
    if message.pictures:
        sent[0]["images"] = [b64encode(picture).decode() for picture in message.pictures]
    if "thinking" in echo:
        sent[0]["thinking"] = echo["thinking"]
    for call in message.calls:
        function = {"name": call.name, "arguments": json.loads(call.arguments)}
        sent[0].setdefault("tool_calls", []).append({"id": call.ref, "function": function})
        sent.append({"role": "tool", "content": call.result, "tool_name": call.name, "tool_call_id": call.ref})
    return sent
