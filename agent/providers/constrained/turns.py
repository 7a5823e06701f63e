"""A request with tools, rewritten as plain chat turns. Each request begins with the one before it."""

import json
from functools import cache
from typing import Any

import resources
from agent.providers.base import FAILED_CHECK, Request
from agent.providers.constrained.situation import READING, dump, step_of
from board.cards.messages import Message

HEAD, TAIL = 500, 400  # Characters of a command's output. A processor reads a few dozen of them a second.


def plain(request: Request) -> Request:
    """Examples teach a small model more than descriptions do, so only tools without an example are described."""
    offered = {tool["name"] for tool in request.tools}
    examples = [example for example in _examples() if _tools_of(example) <= offered]
    shown = {name for example in examples for name in _tools_of(example)}
    described = [
        f"Tool {tool['name']}({', '.join(tool['parameters'].get('properties', {}))}): {tool['description']}"
        for tool in request.tools
        if tool["name"] not in shown
    ]
    worked = [
        Message("user", turn) if isinstance(turn, str) else Message("assistant", dump(turn))
        for example in examples
        for turn in example
    ]
    return Request("\n".join([request.system.rstrip(), *described]), [], worked + _turns(request.messages))


@cache
def _examples() -> list[list[Any]]:
    """In each, a string is the user's turn and an object is the model's."""
    examples: list[list[Any]] = json.loads(resources.text("prompts/tiny_examples.json"))
    return examples


def _tools_of(example: list[Any]) -> set[str]:
    return {turn["tool"] for turn in example if isinstance(turn, dict) and "tool" in turn}


def _turns(messages: list[Message]) -> list[Message]:
    turns = []
    for message in messages:
        if message.role == "user":
            is_check = FAILED_CHECK in message.extra
            turns.append(Message("user", _short(message.text) if is_check else f"Task: {message.text}"))
        elif not message.calls:
            turns.append(Message("assistant", step_of(message, None)))
        for call in message.calls:
            result = call.result if call.name in READING else _short(call.result)
            turns += [Message("assistant", step_of(message, call)), Message("user", f"Result:\n{result}")]
    return turns


def _short(output: str) -> str:
    return output if len(output) <= HEAD + TAIL else f"{output[:HEAD]}\n[…]\n{output[-TAIL:]}"
